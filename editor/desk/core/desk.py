"""The desk: the current state of one workspace, and what is known about each board in it."""

import contextlib
import datetime as dt
import getpass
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
from editor.exchange.reading import valid_unicode
from editor.games.catalog import Catalog
from editor.games.history import History
from editor.games.protocol import Check, Context, Edit, Evaluation, Level, Mode
from editor.messages.errors import BadInput, HandcapError, Refused, did_you_mean, errors_about
from editor.messages.phrases import quoted
from editor.store.claims import Claims
from editor.store.draft_copies import LooseDrafts
from editor.store.drafts import Draft, DraftFolder, draft_file, draft_name
from editor.store.formats import CONFLICT
from editor.store.house_changes import HouseFolder
from editor.store.ledger import Ledger, slot_chain
from editor.store.plans import PlanFolder
from editor.store.preferences import load_preferences
from editor.store.proposals import Problem, Proposal, QueueFolder
from editor.store.puzzles import Slot
from editor.store.record_index import RecordIndex
from editor.store.settings import Settings, load_settings
from editor.store.workspace import Workspace, names_in, stamp_of
from editor.words.house import KIDS_LISTS, HouseList, HouseValues
from editor.words.taste import Taste
from editor.words.vocabulary import Vocabulary, load_vocabulary

# A draft with one of these faults will not come right by waiting or by upgrading.
_DAMAGE = ("bad_json", "bad_file", "bad_letters", "empty_file", "not_text")
_GRAVITY = {level: place for place, level in enumerate(Level)}
_NONE = (0, 0, 0)  # the stamp of no file


class Desk:
    """One workspace's queue, records, house lists and settings. `refresh` brings it up to date."""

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
            workspace, self.reader, lambda f: draft_file(workspace, f).exists()
        )
        self.drafts = DraftFolder(workspace)
        self.ledger = Ledger(workspace, self.queue)
        self.records = RecordIndex(workspace)
        self.house = HouseFolder(workspace)
        self.plans = PlanFolder(workspace)
        self.claims = Claims(workspace)
        self.archive = Archive(workspace, self.catalog, self.records)
        self.learner = Learner(workspace, self.records)
        self.writer = DraftWriter(self._save)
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
        self._held_taste: list[Taste | None] = []  # empty unless one is held
        self._stamps: dict[str, object] = {}
        self.refresh()

    @property
    def editor(self) -> str:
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
        # Without the producer's lists, which teach nothing, so that a mark costs no new fit.
        house = {name: v for name, v in self.house_values.items() if name not in KIDS_LISTS}
        vocabulary = Vocabulary(house) if house else load_vocabulary()
        return self.learner.taste(self.catalog, vocabulary, self.settings.strictness)

    def hold_taste(self) -> None:
        """Takes up all that can be learned now, and no more until this is called again."""
        self._held_taste = [self.learned_taste()]
        if self._context and self._context.taste != self._held_taste[0]:
            self._context = None

    @property
    def context(self) -> Context:
        if self._context is None:
            [taste] = self._held_taste or [self.learned_taste()]
            self._context = Context(
                vocabulary=self._current_vocabulary(),
                strictness=self.settings.strictness,
                rulings=rulings.LatestRulings(self.records, self.house),
                history=History(rulings.past_boards(self.records)),
                editor=self.editor,
                signed_off=self.settings.signed_off,
                game_settings=self.settings.games,
                taste=taste,
            )
        return self._context

    @property
    def is_new(self) -> bool:
        return not any((self.reviews, self.problems, self.records.latest, self.archive.files.names))

    def refresh(self) -> bool:
        """Takes in what changed on disk, keeping unsaved drafts. Returns whether anything did."""
        settings = load_settings(self.workspace, self.catalog)
        problems, unfinished = [], None
        try:
            self.ledger.finish_pending()
        except HandcapError as error:
            unfinished = f"A decision is recorded, but is not yet carried out. {error.message}"
            problems.append(Problem("queue/pending", "unfinished", unfinished))
        before = self.reviews, self.problems, self.conflicts
        changed = any([self.records.refresh(), self.house.refresh(), settings != self.settings])
        changed |= self._context is not None and self._context.editor != self.editor
        if settings.games != self.settings.games:
            self.catalog = self.catalog.configured(settings.games)
        if (reader := BoardReader(self.catalog, settings.modes, settings.formats)) != self.reader:
            self.reader = reader
            self.queue.use(reader)
        if changed:
            self.settings, self._context = settings, None
        changed |= self.archive.refresh()
        if changed:
            self.archive.use(self.catalog)
        changed |= self.plans.refresh()
        reviews, drafts = {}, names_in(self.workspace.drafts)
        items = self.queue.scan()
        for item in items:
            found = self._review_of(item, drafts) if isinstance(item, Proposal) else item
            if (
                unfinished
                and isinstance(found, Review)
                and self.ledger.is_decided(found.proposal.file)
            ):
                found = Problem(found.id, "unfinished", unfinished)
            if isinstance(found, Review):
                reviews[found.id] = found
            else:
                problems.append(found)
        self.set_aside = sorted(names_in(self.workspace.set_aside))
        self.reviews, self.problems = reviews, [*problems, *self._other_problems()]
        self._find_conflicts({p.id: p for p in items if isinstance(p, Proposal)}, drafts)
        changed |= before != (reviews, self.problems, self.conflicts)
        self.version += changed
        return changed

    def _find_conflicts(self, proposals: dict[str, Proposal], drafts: set[str]) -> None:
        """Lists the conflicts, and puts each in the queue as a problem."""
        finder = ConflictFinder(self.workspace, self.catalog, self.records, self.archive)
        loose = self._loose_drafts.among(drafts - {draft_name(p.file) for p in proposals.values()})
        self.conflicts = [
            *finder.of_decisions(),
            *finder.of_drafts(loose, self.reviews),
            *finder.of_house_lists(self.house),
            *finder.of_second_copies(),
        ]
        listed = [Problem(each.id, CONFLICT, each.refusal) for each in self.conflicts]
        self.conflicts += finder.unmerged(self.problems, proposals)
        self.problems += listed

    @property
    def conflicts_by_id(self) -> dict[str, Conflict]:
        return {conflict.id: conflict for conflict in self.conflicts}

    def conflict_over(self, slot: Slot | None = None, proposal_id: str = "") -> Conflict | None:
        """An unsettled conflict over this slot, or this board."""
        found = (c for c in self.conflicts if slot in c.slots or c.board == (proposal_id or None))
        return next(found, None)

    @property
    def settings_conflict(self) -> Conflict | None:
        return next((each for each in self.conflicts if each.kind is Kind.SETTINGS), None)

    def require_settled(self, slot: Slot | None = None, proposal_id: str = "") -> None:
        if conflict := self.conflict_over(slot, proposal_id):
            raise Refused(CONFLICT, conflict.refusal)

    def time_of(self, words: Iterable[str]) -> dt.datetime:
        """The time for a ruling on these words, at which it wins over all that this desk sees."""
        vocabulary = self._current_vocabulary()
        family = {each for word in words for each in vocabulary.family(word)}
        now = self.now().astimezone(dt.UTC)
        return rulings.after_rulings(now, family, self.records, self.house)

    @contextlib.contextmanager
    def exclusively(self) -> Iterator[None]:
        """Works on the files as they are now, with other desks kept out until it is done."""
        with self.workspace.locked():
            self.ledger.finish_pending()  # A refresh only reports a failure here; this stops.
            self.refresh()
            try:
                yield
            finally:
                self.refresh()

    def _other_problems(self) -> Iterator[Problem]:
        yield from self.damaged
        yield from self.plans.damaged
        for name in map(valid_unicode, self.set_aside):
            message = "This damaged draft was set aside, and its board starts afresh."
            place = f"queue/damaged/{name}"
            yield Problem(place, "set_aside", f"{place}: {message} Delete it once you have looked.")

    def _review_of(self, proposal: Proposal, drafts: set[str]) -> Review | Problem:
        known = self.reviews.get(proposal.id)
        if known and known.proposal is not proposal and known.proposal != proposal:
            is_same_board = known.proposal.file.hash == proposal.file.hash
            known = Review(proposal, known.draft) if is_same_board else None
        # An edit takes the stamp away, since its draft may be made after the folder was listed.
        is_untouched = self._stamps.get(proposal.id) == _NONE
        if known and is_untouched and draft_name(proposal.file) not in drafts:
            return known
        if known and self.writer.is_unsaved(known):
            return known
        path = draft_file(self.workspace, proposal.file)
        stamp = stamp_of(path)
        if known and not is_untouched and self._stamps.get(proposal.id) == stamp:
            return known
        try:
            review = Review(proposal, self.drafts.load(proposal))
            if review.has_work and review != known:
                with errors_about(self.workspace.relative(path)):
                    self.evaluate(review)
        except BadInput as error:
            if error.code not in _DAMAGE or not self._set_aside(proposal):
                return Problem(proposal.id, error.code, error.message)
            review, stamp = Review.untouched(proposal), _NONE
        self._stamps[proposal.id] = stamp
        return known if known and known == review else review

    def _set_aside(self, proposal: Proposal) -> bool:
        with contextlib.suppress(HandcapError):
            self.drafts.set_aside(proposal.file)
            return self.drafts.load(proposal) == Draft.untouched(proposal)
        return False

    def keep(self, review: Review) -> None:
        """Makes an edited review the current one at once, and has the writer save it."""
        self.reviews = self.reviews | {review.id: review}
        self._stamps.pop(review.id, None)
        self.version += 1
        self.writer.submit(review)

    def edit_and_save(self, proposal_id: str, edit: Edit) -> str:
        """Makes an edit and saves it at once. Returns the edit's name."""
        with self.exclusively():
            review, name = self.assess(self.review(proposal_id)).edited(edit)
            self._save(review)
        return name

    def _save(self, review: Review) -> None:
        # Runs on the writer's thread too, so it changes nothing that the desk shows.
        with self.workspace.locked():
            file = review.proposal.file
            if not self.queue.holding(file) or self.ledger.is_decided(file):
                message = (
                    f"{review.id} has left the queue, or was replaced, since it was opened here."
                )
                raise Refused("changed_elsewhere", message)
            self.drafts.save(review.proposal, review.draft)

    def review(self, proposal_id: str) -> Review:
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
        for outcome in reversed(self.records.in_force):
            if outcome.id == proposal_id and outcome.action in ("approve", "reject"):
                return f"{proposal_id} has been {outcome.board.state} by {outcome.editor}."
        return None

    def evaluate(self, review: Review) -> Evaluation:
        return review.game.evaluate(review.board, self.context)

    def assess(self, review: Review) -> Assessment:
        evaluation = self.evaluate(review)
        found = [*self._checks(review, evaluation), *evaluation.checks]
        return Assessment(review, evaluation, sorted(found, key=lambda c: _GRAVITY[c.level]))

    def _checks(self, review: Review, evaluation: Evaluation) -> Iterator[Check]:
        """The checks that hold for a board of any game."""
        date = review.date
        slot = (date, review.mode) if date else None
        # The other settings may ask for sign-off, or give the board other rules.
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
            yield from checks.off_curve(date, evaluation, self.settings.curve)
        yield from checks.unreadable_record(self.damaged)
        yield from checks.of_the_files(review.proposal, self.set_aside)

    @property
    def damaged(self) -> list[Problem]:
        """The records and house changes that cannot be read."""
        return [*self.records.damaged.values(), *self.house.damaged]

    def is_taken(self, date: dt.date, mode: str) -> bool:
        """Whether a slot has a puzzle file, or an approval whose file has been moved away."""
        chain = slot_chain(date, mode)
        outcome = self.records.latest.get(chain)
        return (
            self.archive.has(date, mode)
            or (outcome is not None and outcome.has_puzzle)
            or chain in self.records.damaged
        )

    def may_be_live(self, date: dt.date) -> bool:
        return may_be_live(date, self.settings.look_ahead_days, self.now())
