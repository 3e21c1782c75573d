"""The desk: one workspace as it stands, and what is known about each board in it."""

import contextlib
import datetime as dt
import getpass
import os
from collections.abc import Callable, Iterator

from editor.desk import memory
from editor.desk.review import Assessment, Review
from editor.desk.schedule import local_now, may_be_live
from editor.desk.writer import DraftWriter
from editor.errors import BadInput, HandcapError, Refused, did_you_mean
from editor.games.catalog import Catalog
from editor.games.history import History
from editor.games.protocol import Check, Context, Evaluation, Level
from editor.phrases import full_day, quoted
from editor.store.drafts import DraftFolder, draft_file
from editor.store.preferences import load_preferences
from editor.store.proposals import Problem, Proposal, QueueFolder
from editor.store.reading import naming, storable
from editor.store.record_index import RecordIndex
from editor.store.records import Ledger, slot_chain
from editor.store.settings import Settings, load_settings
from editor.store.workspace import Workspace, list_folder, stamp_of
from editor.words.vocabulary import load_vocabulary


class Desk:
    def __init__(
        self,
        workspace: Workspace,
        editor: str | None = None,
        catalog: Catalog | None = None,
        now: Callable[[], dt.datetime] = local_now,
    ) -> None:
        self.workspace = workspace
        self.catalog = catalog or Catalog()
        self.now = now
        self.queue = QueueFolder(workspace, self.catalog)
        self.drafts = DraftFolder(workspace)
        self.ledger = Ledger(workspace, self.queue)
        self.records = RecordIndex(workspace)
        self.writer = DraftWriter(self._save)
        self.settings = Settings()
        self.reviews: dict[str, Review] = {}
        self.problems: list[Problem] = []
        self._named_editor = editor
        self._context: Context | None = None
        self._stamps: dict[str, object] = {}
        self._puzzle_names: set[str] = set()
        self.refresh()

    @property
    def editor(self) -> str:
        name = self._named_editor or os.environ.get("HANDCAP_EDITOR")
        name = name or load_preferences().editor or self.settings.editor
        with contextlib.suppress(OSError, KeyError):
            name = name or getpass.getuser()
        return storable(name or "unknown")

    @property
    def context(self) -> Context:
        if self._context is None:
            outcomes = self.records.standing
            self._context = Context(
                vocabulary=load_vocabulary(),
                strictness=self.settings.strictness,
                bands=self.settings.bands,
                rulings=memory.rulings(outcomes),
                history=History(memory.past_boards(outcomes)),
            )
        return self._context

    @property
    def is_new(self) -> bool:
        return not (self.reviews or self.problems or self.records.latest or self._puzzle_names)

    def refresh(self) -> bool:
        """Takes in what changed on disk, keeping unsaved drafts. Returns whether anything did."""
        settings = load_settings(self.workspace, self.catalog)
        problems, unfinished = [], None
        try:
            self.ledger.finish_pending()
        except HandcapError as error:
            unfinished = f"A decision is recorded, but is not yet carried out. {error.message}"
            problems.append(Problem("queue/pending", "unfinished", unfinished))
        before = self.settings, self.reviews, self.problems, self._puzzle_names
        records_changed = self.records.refresh()
        if records_changed or settings != self.settings:
            self.settings, self._context = settings, None
        names = (entry.name for entry in list_folder(self.workspace.approved))
        self._puzzle_names = {name for name in names if name.endswith(".json")}
        reviews = {}
        for item in self.queue.scan():
            found = self._review_of(item) if isinstance(item, Proposal) else item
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
        self.reviews, self.problems = reviews, [*problems, *self.records.damaged.values()]
        return records_changed or before != (
            self.settings,
            reviews,
            self.problems,
            self._puzzle_names,
        )

    def _review_of(self, proposal: Proposal) -> Review | Problem:
        known = self.reviews.get(proposal.id)
        if known and known.proposal != proposal:
            is_same_board = known.proposal.file.hash == proposal.file.hash
            known = Review(known.game, proposal, known.draft) if is_same_board else None
        if known and self.writer.is_unsaved(known):
            return known
        path = draft_file(self.workspace, proposal.file)
        stamp = stamp_of(path)
        if known and self._stamps.get(proposal.id) == stamp:
            return known
        try:
            game, draft = self.catalog.game(proposal.mode), self.drafts.load(proposal)
            review = Review(game, proposal, draft) if draft else Review.untouched(game, proposal)
            if review.draft.work and review != known:
                with naming(self.workspace.relative(path)):
                    self.evaluate(review)
        except BadInput as error:
            mend = (
                ""
                if error.code == "newer_format"
                else " Mend that draft, or delete it to start afresh."
            )
            return Problem(proposal.id, error.code, error.message + mend)
        self._stamps[proposal.id] = stamp
        return known if known and known == review else review

    def keep(self, review: Review) -> None:
        """Makes an edited review the current one at once, and has the writer save it."""
        self.reviews = self.reviews | {review.id: review}
        self._stamps.pop(review.id, None)
        self.writer.submit(review)

    def edit_and_save(self, proposal_id: str, edit: object) -> str:
        """Returns the edit's name once its draft is on disk."""
        with self.workspace.locked():
            self.refresh()
            review, name = self.assess(self.review(proposal_id)).edited(edit)
            self._save(review)
        self.refresh()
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
            self.drafts.save(file, review.draft_to_store)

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
        for outcome in reversed(self.records.standing):
            if outcome.id == proposal_id:
                done = "approved" if outcome.action == "approve" else "rejected"
                return f"{proposal_id} has been {done} by {outcome.editor}."
        return None

    def evaluate(self, review: Review) -> Evaluation:
        evaluation: Evaluation = review.game.evaluate(review.board, self.context)
        return evaluation

    def assess(self, review: Review) -> Assessment:
        evaluation = self.evaluate(review)
        checks = [*self._desk_checks(review), *evaluation.checks]
        return Assessment(
            review, evaluation, sorted(checks, key=lambda c: list(Level).index(c.level))
        )

    def is_taken(self, date: dt.date, mode: str) -> bool:
        """By a puzzle file, or by a standing approval whose file has been moved away."""
        chain = slot_chain(date, mode)
        outcome = self.records.latest.get(chain)
        return (
            self.workspace.puzzle_file(date, mode).name in self._puzzle_names
            or (outcome is not None and outcome.action == "approve")
            or chain in self.records.damaged
        )

    def _desk_checks(self, review: Review) -> Iterator[Check]:
        date = review.date
        if date is None:
            yield Check("no_date", Level.ERROR, "The board has no date. Give it one.")
        elif self.is_taken(date, review.mode):
            slot = f"{full_day(date)} already has an approved {self.catalog.label(review.mode)}"
            yield Check("slot_taken", Level.ERROR, f"{slot}. Choose another date.")
        elif may_be_live(date, self.settings.look_ahead_days, self.now()):
            message = "Games may fetch this date as soon as it is approved."
            yield Check("already_live", Level.NOTE, message)
        if damaged := list(self.records.damaged.values()):
            # A newer release's records are sure to hold rulings that this one would ship against.
            newer = [problem for problem in damaged if problem.error_code == "newer_format"]
            message = f"Rulings and past boards may be missing. {(newer or damaged)[0].message}"
            yield Check("unreadable_record", Level.ERROR if newer else Level.WARNING, message)
        if keys := review.proposal.unknown_keys:
            shown = ", ".join(map(quoted, keys[:5]))
            yield Check("unknown_key", Level.NOTE, f"Kept in the record, but not used: {shown}.")
