"""One person's work at the desk: the open board, moving through the queue, and edits with undo."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from editor.desk.colleagues import Colleagues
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
from editor.desk.schedule import calendar, planning
from editor.desk.summaries import BoardSummaries
from editor.desk.undo_stack import (
    Approvals,
    Decision,
    DiskStep,
    EditStep,
    HouseChange,
    Step,
    UndoStack,
)
from editor.desk.week import aligning
from editor.desk.words import house
from editor.games.models import Model
from editor.games.protocol import Edit
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import counted, full_day, short_day
from editor.store.claims import Claim
from editor.store.formats import Record
from editor.store.house_changes import WordChange
from editor.store.settings import Settings, save_settings
from editor.words.verdict import Audience, Verdict

_T = TypeVar("_T")


def _approvals_step(outcome: clean_boards.Outcome) -> Approvals:
    return Approvals(f"Approve {counted(len(outcome.approved), 'board')}", tuple(outcome.approved))


class EditorSession:
    """What one editor has open in the window, and the operations on it.

    `entries` is the whole queue, and `selected` is the entry that the editor is on. `shown` is that
    entry's board with its checks, or None if the entry cannot be reviewed (it is approved, or it
    is a problem). An operation that returns text returns a line for the status bar.
    """

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.undo_stack = UndoStack()
        self.filter = QueueFilter()
        self.entries: list[QueueEntry] = []
        self.selected: QueueEntry | None = None
        self.shown: Assessment | None = None
        self.closed_because = ""  # why the open board left the queue, if someone else removed it
        self.colleagues = Colleagues(desk)
        self._held_up = HeldUpBoards(desk)
        self._summaries = BoardSummaries(desk, self._held_up)
        self._taste_held_for: tuple[str | None, Settings] | None = None  # entry ID and settings
        self._show(None)

    @property
    def has_only_adopted(self) -> bool:
        """Whether a game has been moved in, and no board has been queued or decided since."""
        records = self.desk.records.latest.values()
        return bool(records) and not self.desk.reviews and all(r.action == "adopt" for r in records)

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
        editor = self.desk.context.editor
        decided = self.desk.records.decisions.values()
        return any(record.editor == editor for records in decided for record in records)

    @property
    def day_in_hand(self) -> dt.date:
        """The date of the selected board, or else today."""
        return (self.selected and self.selected.date) or self.desk.today

    @property
    def _open_id(self) -> str | None:
        return self.shown.review.id if self.shown else None

    @property
    def _selected_id(self) -> str | None:
        return self.selected.id if self.selected else None

    def has_summary(self, proposal_id: str) -> bool:
        """Whether `summary` can answer at once, without solving the board."""
        return self._summaries.is_current(proposal_id)

    def summary(self, proposal_id: str) -> BoardSummary:
        return self._summaries.of(proposal_id, self.shown)

    # Other people

    @property
    def other_claim(self) -> Claim | None:
        """Someone else's claim on the open board."""
        return self.colleagues.claims.get(self.shown.review.id) if self.shown else None

    def take_over(self) -> str:
        return self.colleagues.take_over(self.open_board.review.id)

    def settle(self, conflict_id: str, keep: str, *, both: bool = False) -> str:
        return self._on_disk(lambda: settling.settle(self.desk, conflict_id, keep, both=both))

    def close(self) -> None:
        """Finishes saving, and gives up the claim on the open board."""
        self.desk.writer.wait()
        self.colleagues.claim(None)

    def refresh(self) -> bool:
        """Reads what others have changed on disk. Returns whether anything has changed."""
        changed = self.desk.refresh()
        if changed:
            self.catch_up()
        self.colleagues.claim(self._open_id)
        return self.colleagues.refresh() or changed

    def start_afresh(self) -> None:
        """Reads the workspace again, and opens the first waiting board, as a new session would."""
        self.desk.refresh()
        self.filter = QueueFilter()
        self.closed_because = ""
        self._show(None)

    def catch_up(self) -> None:
        """Shows the selected entry afresh, after the desk has changed.

        If the open board has left the queue, nothing is shown and `closed_because` says why.
        """
        self._summaries.forget_unrated()
        was_open = self._open_id
        closed_because = self.closed_because
        self._show(self._selected_id)
        if was_open and self._selected_id != was_open:
            closed_because = self.desk.fate(was_open) or f"queue/{was_open}.json has been removed."
        if closed_because:
            # No other board opens in its place, or the next key would land on that one.
            self.selected = None
            self.shown = None
            self.closed_because = closed_because
            self.colleagues.claim(self._open_id)

    # Moving through the queue

    def select(self, entry_id: str) -> None:
        self._show(entry_id)

    def set_filter(self, wanted: QueueFilter) -> None:
        self.filter = wanted
        if not (self.selected and wanted.admits(self.selected)):
            self._show(None)

    def skip(self, step: int = 1) -> None:
        """Opens the next board that is waiting, or the previous one if `step` is -1."""
        next_id = self._next_waiting(step)
        if next_id is None:
            raise Refused("nothing_waits", "No other board is waiting.")
        self._show(next_id)

    def _waits_for_me(self, entry: QueueEntry) -> bool:
        """Whether a board needs review, and neither a colleague nor the Kids producer has it."""
        return (
            entry.waits
            and not self.colleagues.editor_on(entry.id)
            and self.desk.reviews[entry.id] not in self._held_up
        )

    def _next_waiting(self, step: int = 1) -> str | None:
        """The ID of the next other board that waits for this editor. The search wraps around."""
        candidates = self.visible[::step]
        if self.selected:
            position = candidates.index(self.selected)
            candidates = candidates[position + 1 :] + candidates[:position]
        return next((entry.id for entry in candidates if self._waits_for_me(entry)), None)

    def _entry_or_first_waiting(self, entry_id: str | None) -> QueueEntry | None:
        for entry in self.entries:
            if entry.id == entry_id:
                return entry
        for entry in self.entries:
            if self.filter.admits(entry) and self._waits_for_me(entry):
                return entry
        return None

    def _show(self, entry_id: str | None, *, relist: bool = True) -> None:
        """Selects an entry and opens its board. If there is no such entry, opens the first waiting.

        Pass `relist=False` to skip rebuilding `entries` when no date or state has changed.
        """
        if relist:
            self.entries = queue_entries(self.desk)
        self.selected = self._entry_or_first_waiting(entry_id)
        # The taste is updated only for another board or new settings, so that colleagues' reviews
        # do not change the suggestions on a board while this editor is working on it.
        opening = self._selected_id, self.desk.settings
        if self.shown is None or opening != self._taste_held_for:
            self._taste_held_for = opening
            self.desk.hold_taste()
        self.shown = None
        self.closed_because = ""
        if self.selected and self.selected.is_open:
            self.shown = self.desk.assess(self.desk.reviews[self.selected.id])
        self.colleagues.claim(self._open_id)

    # Edits

    def edit(self, edit: Edit, *, continues: bool = False) -> str:
        """Edits the open board.

        `continues` merges this edit with the previous one, so that a whole drag is one undo step.
        """
        review, name = self.open_board.edited(edit)
        return self._change([review], name, continues)

    def edit_again(self, first: Assessment, edit: Edit) -> str:
        """Edits the open board as it was in `first`, in place of whatever has been done since.

        However often that is repeated, it is one undo step.
        """
        edited, name = first.edited(edit)
        now = self.open_board.review
        if now.id != edited.id:
            raise Refused("changed_elsewhere", f"{edited.id} is no longer the open board.")
        done = self._change([now.changed(work=edited.draft.work)], name, now != first.review)
        return done if edited != first.review else "The board is as it was."

    def change_day(self, change: planning.DayChange, name: str) -> str:
        self.colleagues.require_unclaimed(change.boards_before, "rebuilt")
        apply = partial(planning.apply, self.desk)
        self._take(DiskStep(name, partial(apply, change), partial(apply, change.reversed())))
        return change.summary

    def align(self, alignments: Sequence[aligning.Alignment]) -> str:
        """Brings approved puzzles into line with the latest rulings, as one step."""
        name = f"Bring {counted(len(alignments), 'puzzle')} into line"
        apply, back = partial(aligning.apply, self.desk), [each.reversed() for each in alignments]
        self._take(DiskStep(name, partial(apply, alignments), partial(apply, back)))
        return f"Done: {name}"

    def _take(self, step: DiskStep) -> None:
        self._on_disk(step.do)
        self.undo_stack.add(step)

    def set_date(self, date: dt.date) -> str:
        moved = calendar.redated(self.desk, self.open_board.review, date)
        return self._change([moved], f"Change the date to {full_day(date)}")

    def move_to(self, date: dt.date, proposal_id: str) -> str:
        """Moves a proposal to a date, swapping with any proposal of that mode already there."""
        review = self.desk.review(proposal_id)
        moved = calendar.swapped(self.desk, review, date)
        self.colleagues.require_unclaimed(moved, "moved")
        name = self._change(moved, f"Move {self._title(review)} to {short_day(date)}")
        return f"{name}, a day that has passed" if date < self.desk.today else name

    def date_the_undated(self) -> str:
        dated = calendar.with_free_dates(self.desk, calendar.undated(self.desk))
        if not dated:
            raise Refused("nothing_waits", "Every proposal has a date.")
        return self._change(dated, f"Give {counted(len(dated), 'proposal')} the next free dates")

    def set_note(self, note: str, *, continues: bool = False) -> str:
        noted = self.open_board.review.noted(note, self.desk.editor, self.desk.now())
        return self._change([noted], "Edit the note", continues)

    def clear_unsigned_note(self) -> str:
        """Removes the open board's unsigned note. It belongs to nobody, so anyone may."""
        cleared = self.open_board.review.without_note_by("")
        return self._change([cleared], "Clear the unsigned note")

    def toggle_hold(self) -> str:
        """Holds the open board and moves on to the next, or releases it if it is held."""
        review = self.open_board.review
        next_id = self._next_waiting()
        held = not review.draft.held
        name = f"{'Hold' if held else 'Release'} {self._title(review)}"
        self._change([review.changed(held=held)], name)
        if held and next_id:
            self._show(next_id)
        return name

    def _change(self, after: Sequence[Review], name: str, continues: bool = False) -> str:
        """Saves edited reviews as one undo step, unless nothing changed. Returns what to say."""
        before = tuple(self.desk.reviews[review.id] for review in after)
        if tuple(after) != before:
            self.undo_stack.add(EditStep(name, before, tuple(after)), continues=continues)
            self._swap(before, after)
        return f"Done: {name}"

    def _swap(self, expected: Sequence[Review], wanted: Sequence[Review]) -> None:
        """Replaces `expected` with `wanted`. Refuses if the desk no longer has `expected`."""
        for review in expected:
            if self.desk.reviews.get(review.id) != review:
                message = f"{review.id} has changed since that edit, so it stays as it is."
                raise Refused("changed_elsewhere", message)
        for review in wanted:
            self.desk.keep(review)
        queue_changed = any(
            old.date != new.date or state_of(old) != state_of(new)
            for old, new in zip(expected, wanted, strict=True)
        )
        self._show(wanted[0].id, relist=queue_changed)

    def drop_unsaved(self) -> None:
        """Discards the edits that could not be saved, and goes back to what is on disk."""
        self.desk.writer.abandon_failed()
        self.undo_stack.forget_edits()
        self.desk.refresh()
        self.catch_up()

    def add(self, review: Review) -> None:
        proposal_id = proposing.add(self.desk, review)
        self.desk.refresh()
        self._show(proposal_id)

    def change_settings(self, wanted: Settings) -> None:
        """Saves only the settings that were changed here, so that a colleague's change is kept."""
        save_settings(self.desk.workspace, self.desk.catalog, wanted, self.desk.settings)
        self.refresh()

    def change_house(self, lines: Sequence[WordChange], name: str) -> str:
        file = self._on_disk(lambda: house.change(self.desk, lines))
        if file is None:
            return "Nothing was changed, because it was already set that way."
        self.undo_stack.add(HouseChange(name, tuple(lines), file))
        return f"Done: {name}"

    def rule(self, word: str, audience: Audience, verdict: Verdict) -> str:
        name = f"Rule {word.upper()} {verdict}"
        return self.change_house([house.new_ruling(self.desk, word, audience, verdict)], name)

    def _on_disk(self, change: Callable[[], _T]) -> _T:
        """Runs an operation that writes to the workspace, then catches up even if it failed."""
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
            self.undo_stack.add(_approvals_step(outcome))
        return outcome

    def _approve_each(self, boards: Sequence[Assessment]) -> clean_boards.Outcome:
        self.desk.writer.wait()
        try:
            return clean_boards.approve(self.desk, boards)
        finally:
            self._show(self._selected_id)

    def reject(self, shown: Assessment, reason: str, replacement: Model | None) -> Record:
        """Rejects a board. A `Replacement` finds one to queue in its place, which takes time."""
        step = self._decide(shown, reason, replacement=replacement)
        self.undo_stack.add(step)
        return step.record

    def _decide(
        self,
        shown: Assessment,
        rejection: str | None,
        accept_warnings: bool = True,
        replacement: Model | None = None,
    ) -> Decision:
        """Approves a board, or rejects it if `rejection` gives a reason, then opens the next."""
        review = shown.review
        next_id = self._next_waiting()
        self.desk.writer.require_saved(review)
        try:
            if rejection is None:
                record = decisions.approve(self.desk, review, shown, accept_warnings)
            else:
                record = decisions.reject(self.desk, review, rejection, lambda _: replacement)
        except HandcapError:
            self.catch_up()
            raise
        self._show(record.replacement.id if record.replacement else next_id)
        return Decision(
            f"{record.action.title()} {self._title(review)}", shown, record, replacement
        )

    def reopen(self, date: dt.date, mode: str) -> str:
        record = self._on_disk(lambda: revisions.reopen(self.desk, date, mode))
        self.filter = QueueFilter()
        self._show(record.restored_as)
        return f"Reopened {self.desk.catalog.title(date, mode)}."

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
        record = self._on_disk(
            lambda: revisions.amend(
                self.desk,
                date,
                mode,
                word,
                to,
                reason,
                add_to_lexicon=add_to_lexicon,
                accept_warnings=accept_warnings,
            )
        )
        return f"{self.desk.catalog.title(date, mode)} is now at revision {record.revision}."

    def _title(self, review: Review) -> str:
        label = self.desk.catalog.label(review.mode)
        return f"{label} for {short_day(review.date)}" if review.date else label

    # Undo

    def undo(self) -> str:
        return self._replay(self._undo_step, forward=False)

    def redo(self) -> str:
        return self._replay(self._redo_step, forward=True)

    def _replay(self, act: Callable[[Step], Step], forward: bool) -> str:
        try:
            return self.undo_stack.replay(act, forward=forward)
        except HandcapError:
            self.catch_up()
            raise

    def _undo_step(self, step: Step) -> Step:
        if isinstance(step, EditStep):
            self._swap(step.after, step.before)
        elif isinstance(step, HouseChange):
            self._on_disk(lambda: house.change(self.desk, (), undoes=step.file))
        elif isinstance(step, DiskStep):
            self._on_disk(step.undo)
        elif isinstance(step, Approvals):
            self._on_disk(lambda: clean_boards.undo(self.desk, step.approved))
        else:
            # Undoing a rejection checks whether its replacement was edited, so finish saving first.
            self.desk.writer.wait()
            self._show(decisions.undo(self.desk, step.record).restored_as)
        return step

    def _redo_step(self, step: Step) -> Step:
        """Does a step again. Returns the step to undo next, which refers to any new records."""
        if isinstance(step, EditStep):
            self._swap(step.before, step.after)
            return step
        if isinstance(step, HouseChange):
            file = self._on_disk(lambda: house.change(self.desk, step.lines))
            return HouseChange(step.name, step.lines, file or step.file)
        if isinstance(step, DiskStep):
            self._on_disk(step.do)
            return step
        if isinstance(step, Approvals):
            outcome = self._approve_each([approval.shown for approval in step.approved])
            if not outcome.approved:
                raise Refused("changed_elsewhere", outcome.left[0].why)
            return _approvals_step(outcome)
        self._show(step.shown.review.id)
        return self._decide(step.shown, step.record.reason or None, replacement=step.replacement)
