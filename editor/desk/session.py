"""One person's work at the desk: the open board, moving through the queue, and edits with undo."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.kids.sign_off import HeldUpBoards
from editor.desk.proposals import proposing
from editor.desk.qa import revisions
from editor.desk.review import clean_boards, decisions, settling
from editor.desk.review.listing import (
    BoardSummary,
    QueueEntry,
    QueueFilter,
    queue_entries,
    state_of,
)
from editor.desk.schedule import calendar
from editor.desk.summaries import BoardSummaries
from editor.desk.undo_stack import Approvals, Decision, EditStep, HouseChange, Step, UndoStack
from editor.desk.words import house
from editor.games.protocol import Edit
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import counted, full_day, short_day
from editor.store.claims import Claim
from editor.store.formats import Record
from editor.store.house_changes import WordChange
from editor.store.settings import Settings, save_settings
from editor.words.verdict import Verdict

_T = TypeVar("_T")


def _approvals(outcome: clean_boards.Outcome) -> Approvals:
    return Approvals(f"Approve {counted(len(outcome.approved), 'board')}", (*outcome.approved,))


class EditorSession:
    """One editor's place at a desk: the open board, and all that can be done to it with undo."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.undo_stack = UndoStack()
        self.filter = QueueFilter()
        self.entries: list[QueueEntry] = []
        self.selected: QueueEntry | None = None
        self.shown: Assessment | None = None
        self.closed_because = ""  # what became of the open board, if it went while it was open
        self.claims = self._claims_of_others()
        self._held_up = HeldUpBoards(desk)
        self._summaries = BoardSummaries(desk, self._held_up)
        self._opened: object = None  # the open board's ID, with the settings
        self._show(None)

    @property
    def visible(self) -> list[QueueEntry]:
        if self.filter == QueueFilter():
            return self.entries
        # The open board stays in sight even when an edit takes it out of the filter.
        return [e for e in self.entries if self.filter.admits(e) or e == self.selected]

    @property
    def open_board(self) -> Assessment:
        if self.shown is None:
            raise Refused("no_board", "No board is open.")
        return self.shown

    @property
    def has_decided_a_board(self) -> bool:
        editor, decisions = self.desk.context.editor, self.desk.records.decisions.values()
        return any(record.editor == editor for each in decisions for record in each)

    def has_summary(self, proposal_id: str) -> bool:
        """Whether a board's summary is up to date.

        If not, `summary` will have to solve the board.
        """
        return self._summaries.is_current(proposal_id)

    def summary(self, proposal_id: str) -> BoardSummary:
        return self._summaries.of(proposal_id, self.shown)

    # Other people

    @property
    def other_claim(self) -> Claim | None:
        """Someone else's claim on the open board."""
        return self.claims.get(self.shown.review.id) if self.shown else None

    def take_over(self) -> str:
        other_claim = self.other_claim
        if other_claim and not other_claim.is_stale:
            raise Refused("claimed", f"{other_claim.editor} still has this board open.")
        self.desk.claims.clear(self.open_board.review.id)
        self.claims = self._claims_of_others()
        return f"Taken over from {other_claim.editor}." if other_claim else ""

    def settle(self, conflict_id: str, keep: str, *, both: bool = False) -> str:
        return self._on_disk(lambda: settling.settle(self.desk, conflict_id, keep, both=both))

    def close(self) -> None:
        """Finishes saving, and gives up the claim on the open board."""
        self.desk.writer.wait()
        self.desk.claims.hold(None, "", self.desk.now())

    def _claims_of_others(self) -> dict[str, Claim]:
        """Other people's claims. One's own, left by a crash, must not keep one from a board."""
        claims = self.desk.claims.of_others(self.desk.now())
        return {name: c for name, c in claims.items() if c.editor != self.desk.context.editor}

    def _claim(self) -> None:
        desk, open_id = self.desk, self.shown.review.id if self.shown else None
        desk.claims.hold(open_id, desk.context.editor if open_id else "", desk.now())

    def refresh(self) -> bool:
        """Takes in what others have changed on disk. Returns whether anything was."""
        changed = self.desk.refresh()
        if changed:
            self.catch_up()
        self._claim()
        before = self.claims, self.desk.claims.has_newer
        self.claims = self._claims_of_others()
        return changed or before != (self.claims, self.desk.claims.has_newer)

    def catch_up(self) -> None:
        """Shows the selected entry as the desk now has it, or what became of it."""
        self._summaries.forget_unrated()
        was_open, closed_because = self.shown.review.id if self.shown else None, self.closed_because
        self._show(self.selected.id if self.selected else None)
        if was_open and not (self.selected and self.selected.id == was_open):
            closed_because = self.desk.fate(was_open) or f"queue/{was_open}.json has been removed."
        if closed_because:
            # No other board opens in its place, or the next key would land on that one.
            self.selected, self.shown, self.closed_because = None, None, closed_because
            self._claim()

    # Moving through the queue

    def select(self, entry_id: str) -> None:
        self._show(entry_id)

    def set_filter(self, wanted: QueueFilter) -> None:
        self.filter = wanted
        if not (self.selected and wanted.admits(self.selected)):
            self._show(None)

    def skip(self, step: int = 1) -> None:
        following = self._following(step)
        if following is None:
            raise Refused("nothing_waits", "No other board is waiting.")
        self._show(following)

    def _waits_for_me(self, entry: QueueEntry) -> bool:
        claim = self.claims.get(entry.id)
        return (
            entry.waits
            and not (claim and not claim.is_stale)
            and self.desk.reviews[entry.id] not in self._held_up
        )

    def _following(self, step: int = 1) -> str | None:
        """The next board that waits for this editor, going round to the start."""
        order = self.visible[::step]
        at = order.index(self.selected) if self.selected else -1
        return next(
            (e.id for e in order[at + 1 :] + order[: max(at, 0)] if self._waits_for_me(e)), None
        )

    def _show(self, entry_id: str | None, *, relist: bool = True) -> None:
        """Opens that entry, or if it is gone the first board that waits."""
        if relist:
            self.entries = queue_entries(self.desk)
        self.selected = next(
            (entry for entry in self.entries if entry.id == entry_id), None
        ) or next(
            (e for e in self.entries if self.filter.admits(e) and self._waits_for_me(e)), None
        )
        # What colleagues teach must not change the board under this editor's hands.
        opened = self.selected and self.selected.id, self.desk.settings
        if self.shown is None or opened != self._opened:
            self._opened = opened
            self.desk.hold_taste()
        self.shown, self.closed_because = None, ""
        if self.selected and self.selected.is_open:
            self.shown = self.desk.assess(self.desk.reviews[self.selected.id])
        self._claim()

    # Edits

    def edit(self, edit: Edit, *, continues: bool = False) -> str:
        """Edits the open board.

        `continues` folds it into the edit before, so one drag is one undo.
        """
        review, name = self.open_board.edited(edit)
        return self._change([review], name, continues)

    def set_date(self, date: dt.date) -> str:
        moved = calendar.redated(self.desk, self.open_board.review, date)
        return self._change([moved], f"Change the date to {full_day(date)}")

    def move_to(self, date: dt.date, proposal_id: str) -> str:
        """Moves a proposal to a date. It changes places with one that already has that slot."""
        review = self.desk.review(proposal_id)
        moved = calendar.swapped(self.desk, review, date)
        for each in moved:
            if (claim := self.claims.get(each.id)) and not claim.is_stale:
                raise Refused("claimed", f"{claim.editor} has {each.id} open, so it stays put.")
        done = self._change(moved, f"Move {self._title(review)} to {short_day(date)}")
        return f"{done}, a day that has passed" if date < self.desk.today else done

    def date_the_undated(self) -> str:
        dated = calendar.with_free_dates(self.desk, calendar.undated(self.desk))
        if not dated:
            raise Refused("nothing_waits", "Every proposal has a date.")
        return self._change(dated, f"Give {counted(len(dated), 'proposal')} the next free dates")

    def set_note(self, note: str, *, continues: bool = False) -> str:
        noted = self.open_board.review.noted(note, self.desk.editor, self.desk.now())
        return self._change([noted], "Edit the note", continues)

    def toggle_hold(self) -> str:
        review, following = self.open_board.review, self._following()
        held = not review.draft.held
        name = f"{'Hold' if held else 'Release'} {self._title(review)}"
        self._change([review.changed(held=held)], name)
        if held and following:
            self._show(following)
        return name

    def _change(self, after: Sequence[Review], name: str, continues: bool = False) -> str:
        before = tuple(self.desk.reviews[review.id] for review in after)
        if tuple(after) != before:
            self.undo_stack.add(EditStep(name, before, tuple(after)), continues=continues)
            self._swap(before, after)
        return name

    def _swap(self, expected: Sequence[Review], wanted: Sequence[Review]) -> None:
        for review in expected:
            if self.desk.reviews.get(review.id) != review:
                message = f"{review.id} has changed since that edit, so it stays as it is."
                raise Refused("changed_elsewhere", message)
        for review in wanted:
            self.desk.keep(review)
        pairs = zip(expected, wanted, strict=True)
        is_relisted = any((a.date, state_of(a)) != (b.date, state_of(b)) for a, b in pairs)
        self._show(wanted[0].id, relist=is_relisted)

    def drop_unsaved(self) -> None:
        """Gives up the edits that could not be saved, for what is on disk."""
        self.desk.writer.abandon_failed()
        self.undo_stack.forget_edits()
        self.desk.refresh()
        self.catch_up()

    def add(self, review: Review) -> None:
        proposal_id = proposing.add(self.desk, review)
        self.desk.refresh()
        self._show(proposal_id)

    def change_settings(self, wanted: Settings) -> None:
        """Saves what differs from the settings on screen, so that a colleague's change is kept."""
        save_settings(self.desk.workspace, self.desk.catalog, wanted, self.desk.settings)
        self.refresh()

    def change_house(self, lines: Sequence[WordChange], name: str) -> str:
        file = self._on_disk(lambda: house.change(self.desk, lines))
        if file is None:
            return "That is how it already stands."
        self.undo_stack.add(HouseChange(name, tuple(lines), file))
        return name

    def _on_disk(self, change: Callable[[], _T]) -> _T:
        try:
            return change()
        finally:
            self.catch_up()

    # Decisions

    def warnings_to_accept(self, words_in_sight: Collection[str] = ()) -> list[str]:
        return decisions.warnings_to_ask_about(self.open_board, words_in_sight)

    def approve(self, shown: Assessment, *, accept_warnings: bool = False) -> Record:
        """Approves `shown`, which is what the person was looking at when they asked."""
        step = self._decide(shown, None, accept_warnings)
        self.undo_stack.add(step)
        return step.record

    def approve_clean(self, boards: Sequence[Assessment]) -> clean_boards.Outcome:
        """Approves these boards as they were shown, in one step that one undo takes back."""
        outcome = self._approve_each(boards)
        if outcome.approved:
            self.undo_stack.add(_approvals(outcome))
        return outcome

    def _approve_each(self, boards: Sequence[Assessment]) -> clean_boards.Outcome:
        self.desk.writer.wait()
        try:
            return clean_boards.approve(self.desk, boards)
        finally:
            self._show(self.selected.id if self.selected else None)

    def reject(self, shown: Assessment, reason: str) -> Record:
        step = self._decide(shown, reason)
        self.undo_stack.add(step)
        return step.record

    def _decide(
        self, shown: Assessment, rejection: str | None, accept_warnings: bool = True
    ) -> Decision:
        review, following = shown.review, self._following()
        self.desk.writer.require_saved(review)
        try:
            if rejection is None:
                record = decisions.approve(self.desk, review, shown, accept_warnings)
            else:
                record = decisions.reject(self.desk, review, rejection)
        except HandcapError:
            self.catch_up()
            raise
        self._show(record.replacement.id if record.replacement else following)
        return Decision(f"{record.action.title()} {self._title(review)}", shown, record)

    def reopen(self, date: dt.date, mode: str) -> str:
        record = self._on_disk(lambda: revisions.reopen(self.desk, date, mode))
        self.filter = QueueFilter()
        self._show(record.restored_as)
        return f"Reopened {revisions.title(self.desk, date, mode)}."

    def amend(
        self,
        date: dt.date,
        mode: str,
        word: str,
        to: Verdict,
        reason: str,
        *,
        add_to_lexicon: bool = False,
        accept_warnings: bool = False,
    ) -> str:
        asked = date, mode, word, to, reason
        record = self._on_disk(
            lambda: revisions.amend(
                self.desk, *asked, add_to_lexicon=add_to_lexicon, accept_warnings=accept_warnings
            )
        )
        return f"{revisions.title(self.desk, date, mode)} is now at revision {record.revision}."

    def _title(self, review: Review) -> str:
        label = self.desk.catalog.label(review.mode)
        return f"{label} for {short_day(review.date)}" if review.date else label

    # Undo

    def undo(self) -> str:
        return self._replay(self._taken_back, forward=False)

    def redo(self) -> str:
        return self._replay(self._redone, forward=True)

    def _replay(self, act: Callable[[Step], Step], forward: bool) -> str:
        try:
            return self.undo_stack.replay(act, forward=forward)
        except HandcapError:
            self.catch_up()
            raise

    def _taken_back(self, step: Step) -> Step:
        if isinstance(step, EditStep):
            self._swap(step.after, step.before)
        elif isinstance(step, HouseChange):
            self._on_disk(lambda: house.change(self.desk, (), undoes=step.file))
        elif isinstance(step, Approvals):
            self._on_disk(lambda: clean_boards.undo(self.desk, step.approved))
        else:
            # An edit to the replacement must reach the disk before the undo looks for one.
            self.desk.writer.wait()
            self._show(decisions.undo(self.desk, step.record).restored_as)
        return step

    def _redone(self, step: Step) -> Step:
        if isinstance(step, EditStep):
            self._swap(step.before, step.after)
            return step
        if isinstance(step, HouseChange):
            file = self._on_disk(lambda: house.change(self.desk, step.lines))
            return HouseChange(step.name, step.lines, file or step.file)
        if isinstance(step, Approvals):
            outcome = self._approve_each([each.shown for each in step.approved])
            if not outcome.approved:
                raise Refused("changed_elsewhere", outcome.left[0].why)
            return _approvals(outcome)
        self._show(step.shown.review.id)
        return self._decide(step.shown, step.record.reason or None)
