"""The desk: the current state of one workspace, and what is known about each board in it."""

import contextlib
import datetime as dt
import getpass
import logging
import os
from collections.abc import Callable, Iterable, Iterator

from editor.desk.core import checks, rulings
from editor.desk.core.archive import Archive
from editor.desk.core.conflicts import Conflict, ConflictFinder, Kind
from editor.desk.core.days import local_now, may_be_live
from editor.desk.core.draft_writer import DraftWriter
from editor.desk.core.learner import Learner
from editor.desk.core.review import Assessment, Review
from editor.exchange.boards.reader import BoardReader
from editor.games.abilities import TeamListed
from editor.games.catalog import Catalog
from editor.games.context import Context
from editor.games.history import History
from editor.games.protocol import Check, Edit, Evaluation, Level, Mode
from editor.messages.errors import BadInput, HandcapError, Refused, did_you_mean, errors_about
from editor.messages.phrases import quoted, valid_unicode
from editor.store.claims import Claims
from editor.store.draft_copies import LooseDrafts
from editor.store.drafts import Draft, DraftFolder, draft_file, draft_name
from editor.store.finds import FindsFolder
from editor.store.formats import CONFLICT
from editor.store.house_changes import HouseFolder
from editor.store.ledger import Ledger, slot_chain
from editor.store.plans import PlanFolder
from editor.store.preferences import load_preferences
from editor.store.proposals import Problem, Proposal, QueueFolder
from editor.store.puzzles import Slot
from editor.store.record_index import RecordIndex
from editor.store.settings import Settings, load_settings
from editor.store.team_lists import TeamLists
from editor.store.workspace import NO_FILE, Stamp, Workspace, names_in, stamp_of
from editor.words.house import KIDS_LISTS, HouseList, HouseValues
from editor.words.taste import Taste
from editor.words.vocabulary import Vocabulary, load_vocabulary

logger = logging.getLogger(__name__)

# A draft with one of these faults will not come right by waiting or by upgrading.
_DAMAGE = ("bad_json", "bad_file", "bad_letters", "empty_file", "not_text")
_LEVEL_ORDER = {level: position for position, level in enumerate(Level)}  # errors first


class Desk:
    """One workspace's queue, records, house lists and settings, as they were last read.

    `refresh` reads what has changed, and is quick if nothing has. Anything that writes should do so
    inside `exclusively`. A desk belongs to one thread, apart from its `writer`.
    """

    def __init__(
        self,
        workspace: Workspace,
        editor: str | None = None,
        catalog: Catalog | None = None,
        now: Callable[[], dt.datetime] = local_now,
    ) -> None:
        self.workspace = workspace
        self.catalog = (catalog or Catalog()).configured([])
        self.now = now
        self.reader = BoardReader(self.catalog, Settings().modes)
        self.queue = QueueFolder(
            workspace, self.reader, lambda file: draft_file(workspace, file).exists()
        )
        self.drafts = DraftFolder(workspace)
        self.ledger = Ledger(workspace, self.queue)
        self.records = RecordIndex(workspace)
        self.house = HouseFolder(workspace)
        self.plans = PlanFolder(workspace)
        self.finds = FindsFolder(workspace)
        self.team_lists = TeamLists(workspace)
        self.claims = Claims(workspace)
        self.archive = Archive(workspace, self.catalog, self.records)
        self.learner = Learner(workspace, self.records)
        self.writer = DraftWriter(self.save)
        self.settings = Settings()
        self.reviews: dict[str, Review] = {}
        self.problems: list[Problem] = []
        self.conflicts: list[Conflict] = []
        self.set_aside: list[str] = []  # the names of damaged drafts
        self.version = 0  # rises whenever anything that the desk shows has changed
        self._named_editor = editor
        self._loose_drafts = LooseDrafts(workspace)
        self._context: Context | None = None
        self._vocabulary: Vocabulary | None = None
        self._is_taste_held = False
        self._held_taste: Taste | None = None
        self._draft_stamps: dict[str, Stamp] = {}  # as each was last read, by proposal ID
        self._log_settings()
        self.refresh()

    @property
    def editor(self) -> str:
        """The name that this desk's decisions are recorded under."""
        name = self._named_editor or os.environ.get("HANDCAP_EDITOR")
        name = name or load_preferences().editor or self.settings.editor
        with contextlib.suppress(OSError, KeyError):
            name = name or getpass.getuser()
        return valid_unicode(name or "unknown")

    @property
    def today(self) -> dt.date:
        return self.now().date()

    @property
    def modes(self) -> list[Mode]:
        """The modes that this team sees: an optional one only once it is turned on or in use."""
        in_use = {*self.settings.modes, *(review.mode for review in self.reviews.values())}
        return [m for m in self.catalog.modes.values() if not m.is_optional or m.name in in_use]

    @property
    def house_values(self) -> HouseValues:
        """The words and values of each house list that has any, except the lists of rulings."""
        lists = (name for name in HouseList if name not in rulings.RULING_LISTS.values())
        return {name: values for name in lists if (values := self.house.values(name))}

    def _current_vocabulary(self) -> Vocabulary:
        house = self.house_values
        if self._vocabulary is None or self._vocabulary.house != house:
            self._vocabulary = Vocabulary(house, self._vocabulary) if house else load_vocabulary()
        return self._vocabulary

    def learned_taste(self) -> Taste | None:
        """The taste that follows from the workspace as it is now."""
        if not self.settings.learn:
            return None
        # The Kids lists do not affect the taste. Leaving them out saves a new fit after each mark.
        lists = self.house_values
        house = {name: values for name, values in lists.items() if name not in KIDS_LISTS}
        vocabulary = Vocabulary(house) if house else load_vocabulary()
        return self.learner.taste(self.catalog, vocabulary, self.settings.strictness)

    def hold_taste(self) -> None:
        """Learns the taste now, and keeps that one until this is called again.

        This stops colleagues' reviews from changing the suggestions on a board that is open.
        """
        self._held_taste = self.learned_taste()
        self._is_taste_held = True
        if self._context and self._context.taste != self._held_taste:
            self._context = None

    @property
    def context(self) -> Context:
        """All that bears on a board from outside it. It is made again when that changes."""
        if self._context is None:
            taste = self._held_taste if self._is_taste_held else self.learned_taste()
            self._context = Context(
                vocabulary=self._current_vocabulary(),
                strictness=self.settings.strictness,
                rulings=rulings.LatestRulings(self.records, self.house),
                history=History(rulings.past_boards(self.records)),
                editor=self.editor,
                verdicts_to_sign_off=self.settings.verdicts_to_sign_off,
                game_settings=self.settings.games,
                taste=taste,
                finds=self.finds.counts,
                team_list=self.team_lists.get,
            )
        return self._context

    def team_list_accounts(self, modes: Iterable[str]) -> list[str]:
        """Lines on the team's own word lists for these modes. Raises BadInput for a bad one."""
        games = dict.fromkeys(map(self.catalog.game, modes))
        listed = (game for game in games if isinstance(game, TeamListed))
        return [line for game in listed for line in game.team_list_account(self.context)]

    @property
    def is_new(self) -> bool:
        """Whether the workspace has never had a board."""
        return not any((self.reviews, self.problems, self.records.latest, self.archive.files.names))

    def refresh(self) -> bool:
        """Reads what has changed on disk, keeping unsaved drafts. Returns whether anything had.

        Raises BadInput if the settings cannot be read. Any other damage is listed in `problems`.
        """
        settings = load_settings(self.workspace, self.catalog)
        unfinished = self._finish_pending()
        before = self.reviews, self.problems, self.conflicts
        changed = self._refresh_context(settings)
        changed |= self.archive.refresh()
        if changed:
            self.archive.use(self.catalog)
        changed |= self.plans.refresh()
        self._refresh_queue(unfinished)
        changed |= before != (self.reviews, self.problems, self.conflicts)
        if changed:
            self.version += 1
        return changed

    def _finish_pending(self) -> str | None:
        """Finishes any decision that was cut short. Returns a message if that fails."""
        try:
            self.ledger.finish_pending()
        except HandcapError as error:
            return f"A decision is recorded, but is not yet carried out. {error.message}"
        return None

    def _refresh_context(self, settings: Settings) -> bool:
        """Takes up these settings, and new records, house changes and finds. True if any is new."""
        changed = self.records.refresh()
        changed |= self.house.refresh()
        changed |= self.finds.refresh()
        changed |= self.team_lists.refresh()
        changed |= settings != self.settings
        changed |= self._context is not None and self._context.editor != self.editor
        if settings.games != self.settings.games:
            self.catalog = self.catalog.configured(settings.games)
        reader = BoardReader(self.catalog, settings.modes, settings.formats)
        if reader != self.reader:
            self.reader = reader
            self.queue.use(reader)
        if changed:
            self.settings = settings
            self._context = None
        return changed

    def _log_settings(self) -> None:
        path = self.workspace.settings_file
        if os.path.lexists(path):
            logger.info("Reading the settings from %s.", path)
        else:
            logger.info("There is no %s, so the settings are the defaults.", path)

    def _refresh_queue(self, unfinished: str | None) -> None:
        """Sets `reviews`, `problems` and `conflicts`. `unfinished` is from `_finish_pending`."""
        reviews = {}
        problems = []
        if unfinished:
            problems.append(Problem("queue/pending", "unfinished", unfinished))
        drafts = names_in(self.workspace.drafts)
        proposals = {}
        for item in self.queue.scan():
            if isinstance(item, Problem):
                problems.append(item)
                continue
            proposals[item.id] = item
            review = self._review_of(item, drafts)
            if isinstance(review, Problem):
                problems.append(review)
            elif unfinished and self.ledger.is_decided(review.proposal.file):
                problems.append(Problem(review.id, "unfinished", unfinished))
            else:
                reviews[review.id] = review
        self.set_aside = sorted(names_in(self.workspace.set_aside))
        self.reviews = reviews
        self.problems = [*problems, *self._other_problems()]
        self._find_conflicts(proposals, drafts)

    def _find_conflicts(self, proposals: dict[str, Proposal], drafts: set[str]) -> None:
        """Lists the conflicts, and puts each in the queue as a problem."""
        finder = ConflictFinder(self.workspace, self.catalog, self.records, self.archive)
        expected_drafts = {draft_name(proposal.file) for proposal in proposals.values()}
        loose = self._loose_drafts.among(drafts - expected_drafts)
        self.conflicts = [
            *finder.of_decisions(),
            *finder.of_drafts(loose, self.reviews),
            *finder.of_house_lists(self.house),
            *finder.of_second_copies(),
        ]
        listed = [Problem(conflict.id, CONFLICT, conflict.refusal) for conflict in self.conflicts]
        # A file with git's markers is among the problems already.
        self.conflicts += finder.unmerged(self.problems, proposals)
        self.problems += listed

    @property
    def conflicts_by_id(self) -> dict[str, Conflict]:
        return {conflict.id: conflict for conflict in self.conflicts}

    def conflict_over(self, slot: Slot | None = None, proposal_id: str = "") -> Conflict | None:
        """An unsettled conflict over this slot, or this board."""
        for conflict in self.conflicts:
            if slot in conflict.slots or (proposal_id and conflict.board == proposal_id):
                return conflict
        return None

    @property
    def settings_conflict(self) -> Conflict | None:
        return next(
            (conflict for conflict in self.conflicts if conflict.kind is Kind.SETTINGS), None
        )

    def require_settled(self, slot: Slot | None = None, proposal_id: str = "") -> None:
        if conflict := self.conflict_over(slot, proposal_id):
            raise Refused(CONFLICT, conflict.refusal)

    def time_of(self, words: Iterable[str]) -> dt.datetime:
        """Returns the time to give a new ruling, so that it wins over those on the same words."""
        vocabulary = self._current_vocabulary()
        family = {form for word in words for form in vocabulary.family(word)}
        now = self.now().astimezone(dt.UTC)
        return rulings.after_rulings(now, family, self.records, self.house)

    @contextlib.contextmanager
    def exclusively(self) -> Iterator[None]:
        """Holds the workspace's lock for a block, and refreshes before and after it."""
        with self.workspace.locked():
            self.ledger.finish_pending()  # This raises a failure, which a refresh would only list.
            self.refresh()
            try:
                yield
            finally:
                self.refresh()

    def _other_problems(self) -> Iterator[Problem]:
        yield from self.damaged
        yield from self.plans.damaged
        yield from self.finds.damaged
        yield from self.archive.omissions.damaged
        for name in map(valid_unicode, self.set_aside):
            message = "This saved work was damaged, so it was set aside and its board starts again."
            place = f"queue/damaged/{name}"
            yield Problem(place, "set_aside", f"{place}: {message} You can delete the file.")

    def _review_of(self, proposal: Proposal, drafts: set[str]) -> Review | Problem:
        """Returns a proposal with its draft. `drafts` has the names in queue/drafts/.

        This runs for every board at every refresh, so a draft is read only if its file has changed.
        An edit that is not yet saved is kept, whatever is on disk.
        """
        known = self.reviews.get(proposal.id)
        if known and known.proposal is not proposal and known.proposal != proposal:
            is_same_board = known.proposal.file.hash == proposal.file.hash
            known = Review(proposal, known.draft) if is_same_board else None
        # `keep` removes the stamp, since an edit's draft may be written after `drafts` was listed.
        had_no_draft = self._draft_stamps.get(proposal.id) == NO_FILE
        if known and had_no_draft and draft_name(proposal.file) not in drafts:
            return known
        if known and self.writer.is_unsaved(known):
            return known
        path = draft_file(self.workspace, proposal.file)
        stamp = stamp_of(path)
        if known and not had_no_draft and self._draft_stamps.get(proposal.id) == stamp:
            return known
        try:
            review = Review(proposal, self.drafts.load(proposal))
            if review.has_work and review != known:
                with errors_about(self.workspace.relative(path)):
                    self.evaluate(review)  # Raises if the work does not fit the board.
        except BadInput as error:
            if error.code not in _DAMAGE or not self._set_aside(proposal):
                return Problem(proposal.id, error.code, error.message)
            review = Review.untouched(proposal)
            stamp = NO_FILE
        self._draft_stamps[proposal.id] = stamp
        return known if known and known == review else review

    def _set_aside(self, proposal: Proposal) -> bool:
        """Moves a damaged draft away. Returns whether the board is now untouched."""
        with contextlib.suppress(HandcapError):
            self.drafts.set_aside(proposal.file)
            return self.drafts.load(proposal) == Draft.untouched(proposal)
        return False

    def keep(self, review: Review) -> None:
        """Makes an edited review the current one at once, and has the writer save it."""
        self.reviews = self.reviews | {review.id: review}
        self._draft_stamps.pop(review.id, None)
        self.version += 1
        self.writer.submit(review)

    def edit_and_save(self, proposal_id: str, edit: Edit) -> str:
        """Makes an edit and saves it at once. Returns the edit's name."""
        with self.exclusively():
            review, name = self.assess(self.review(proposal_id)).edited(edit)
            self.save(review)
        return name

    def save(self, review: Review) -> None:
        """Writes a review's draft. The writer's thread calls this too, so it changes no state."""
        with self.workspace.locked():
            file = review.proposal.file
            if not self.queue.holding(file) or self.ledger.is_decided(file):
                message = (
                    f"{review.id} has left the queue, or was replaced, since it was opened here."
                )
                raise Refused("changed_elsewhere", message)
            self.drafts.save(review.proposal, review.draft)

    def review(self, proposal_id: str) -> Review:
        """Returns a queued board. Raises, with the reason, if it cannot be reviewed."""
        if proposal_id in self.reviews:
            return self.reviews[proposal_id]
        for problem in self.problems:
            if problem.id == proposal_id:
                raise BadInput(problem.error_code, problem.message)
        if fate := self.fate(proposal_id):
            raise Refused("finished", fate)
        hint = did_you_mean(proposal_id, self.reviews) or ' "handcap queue" lists what waits.'
        raise BadInput(
            "unknown_id", f"No proposal {quoted(proposal_id)} is in {self.workspace.queue}.{hint}"
        )

    def fate(self, proposal_id: str) -> str | None:
        """How a proposal that has left the queue was decided, if it was."""
        for record in reversed(self.records.in_force):
            if record.id == proposal_id and record.action in ("approve", "reject"):
                return f"{proposal_id} has been {record.board.state} by {record.editor}."
        return None

    def evaluate(self, review: Review) -> Evaluation:
        return review.game.evaluate(review.board, self.context)

    def assess(self, review: Review) -> Assessment:
        evaluation = self.evaluate(review)
        all_checks = [*self._checks(review, evaluation), *evaluation.checks]
        all_checks.sort(key=lambda check: _LEVEL_ORDER[check.level])
        return Assessment(review, evaluation, all_checks)

    def _checks(self, review: Review, evaluation: Evaluation) -> Iterator[Check]:
        """The checks that hold for a board of any game."""
        date = review.date
        slot = (date, review.mode) if date else None
        # A conflict over the settings stops every board: the other version may have other rules.
        if conflict := self.conflict_over(slot, review.id) or self.settings_conflict:
            yield checks.in_conflict(conflict)
        if earlier := self.records.decision_on(review.proposal.file.hash):
            yield checks.decided_before(earlier)
        if date is None:
            yield checks.NO_DATE
        else:
            if self.is_taken(date, review.mode):
                yield checks.slot_taken(date, self.catalog.label(review.mode))
            elif self.may_be_live(date):
                yield checks.ALREADY_LIVE
            yield from checks.off_curve(date, evaluation.difficulty_label, self.settings.curve)
        yield from checks.unreadable_record(self.damaged)
        yield from checks.of_the_files(review.proposal, self.set_aside)

    @property
    def damaged(self) -> list[Problem]:
        """The records and house changes that cannot be read."""
        return [*self.records.damaged.values(), *self.house.damaged]

    def is_taken(self, date: dt.date, mode: str) -> bool:
        """Whether a slot has a puzzle file, or an approval whose file has been moved away."""
        chain = slot_chain(date, mode)
        last = self.records.latest.get(chain)
        return (
            self.archive.has(date, mode)
            or (last is not None and last.has_puzzle)
            or chain in self.records.damaged
        )

    def may_be_live(self, date: dt.date) -> bool:
        return may_be_live(date, self.settings.look_ahead_days, self.now())
