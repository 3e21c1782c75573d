"""One person's sitting at the desk: the open board, what comes next, and undo."""

import datetime as dt
from dataclasses import dataclass

from editor.desk import decisions, proposing
from editor.desk.desk import Desk
from editor.desk.listing import QueueEntry, QueueFilter, queue_entries
from editor.desk.review import Assessment, Review
from editor.errors import HandcapError, Refused
from editor.games.protocol import Context, Level
from editor.phrases import full_day, short_day
from editor.store.formats import Record
from editor.store.reading import storable
from editor.store.settings import Settings, save_settings


@dataclass(frozen=True)
class _Edit:
    name: str
    before: Review
    after: Review


@dataclass(frozen=True)
class _Decision:
    name: str
    shown: Assessment
    record: Record


class Sitting:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.filter = QueueFilter()
        self.entries: list[QueueEntry] = []
        self.selected: QueueEntry | None = None
        self.shown: Assessment | None = None
        self.departure = ""  # what became of the open board, if it went while it was open
        self._done: list[_Edit | _Decision] = []
        self._undone: list[_Edit | _Decision] = []
        self._attention: dict[str, tuple[Review, Context, int]] = {}
        self._show(None)

    # The queue

    @property
    def visible(self) -> list[QueueEntry]:
        # The open board stays in sight even when an edit takes it out of the filter.
        return [e for e in self.entries if self.filter.admits(e) or e == self.selected]

    def attention(self, proposal_id: str) -> int:
        review, context = self.desk.reviews[proposal_id], self.desk.context
        if self.shown and self.shown.review is review:
            return self.shown.evaluation.attention
        known = self._attention.get(proposal_id)
        if known is None or known[0] is not review or known[1] is not context:
            known = self._attention[proposal_id] = (
                review,
                context,
                self.desk.evaluate(review).attention,
            )
        return known[2]

    def refresh(self) -> bool:
        """Takes in what others have changed on disk. Returns whether anything was."""
        changed = self.desk.refresh()
        if changed:
            self._catch_up()
        return changed

    def _catch_up(self) -> None:
        """Shows the selected entry as the desk now has it, or what became of it."""
        was_open, departure = self.shown.review.id if self.shown else None, self.departure
        self._show(self.selected.id if self.selected else None)
        if was_open and not (self.selected and self.selected.id == was_open):
            departure = self.desk.fate(was_open) or f"queue/{was_open}.json has been removed."
        if departure:
            # No other board opens in its place, or the next key would land on that one.
            self.selected, self.shown, self.departure = None, None, departure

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

    def _following(self, step: int = 1) -> str | None:
        """The next board that waits, going round to the start."""
        order = self.visible[::step]
        at = order.index(self.selected) if self.selected else -1
        return next((e.id for e in order[at + 1 :] + order[: max(at, 0)] if e.waits), None)

    def _show(self, entry_id: str | None) -> None:
        """Opens that entry, or if it is gone the first board that waits."""
        self.entries, self.departure = queue_entries(self.desk), ""
        first = next((e for e in self.entries if e.waits and self.filter.admits(e)), None)
        self.selected = next((entry for entry in self.entries if entry.id == entry_id), first)
        is_open = self.selected and self.selected.is_open
        self.shown = (
            self.desk.assess(self.desk.reviews[self.selected.id])
            if self.selected and is_open
            else None
        )

    # Edits

    @property
    def open_board(self) -> Assessment:
        if self.shown is None:
            raise Refused("no_board", "No board is open.")
        return self.shown

    def edit(self, edit: object, *, continues: bool = False) -> str:
        """`continues` folds it into the edit before, so that one drag is one undo."""
        return self._change(*self.open_board.edited(edit), continues)

    def set_date(self, date: dt.date) -> str:
        return self._change(
            self.open_board.review.changed(date=date), f"Change the date to {full_day(date)}"
        )

    def set_note(self, note: str, *, continues: bool = False) -> str:
        return self._change(
            self.open_board.review.changed(note=storable(note)), "Edit the note", continues
        )

    def toggle_hold(self) -> str:
        review, following = self.open_board.review, self._following()
        held = not review.draft.held
        name = self._change(
            review.changed(held=held), f"{'Hold' if held else 'Release'} {self._title(review)}"
        )
        if held and following:
            self._show(following)
        return name

    def _change(self, after: Review, name: str, continues: bool = False) -> str:
        before = self.open_board.review
        if after != before:
            last = self._done[-1] if self._done else None
            if continues and isinstance(last, _Edit) and last.after == before:
                before = last.before
                self._done.pop()
            self._did(_Edit(name, before, after))
            self._keep(after)
        return name

    def _keep(self, review: Review) -> None:
        self.desk.keep(review)
        self._show(review.id)

    def drop_unsaved(self) -> None:
        """Gives up the edits that could not be saved, for what is on disk."""
        self.desk.writer.abandon_failed()
        self._done, self._undone = [s for s in self._done if isinstance(s, _Decision)], []
        self.desk.refresh()
        self._catch_up()

    def add(self, review: Review) -> None:
        proposal_id = proposing.add(self.desk, review)
        self.desk.refresh()
        self._show(proposal_id)

    def change_settings(self, wanted: Settings) -> None:
        save_settings(self.desk.workspace, self.desk.catalog, wanted)
        self.refresh()

    # Decisions

    def warnings_to_accept(self) -> list[str]:
        """Raises if the open board cannot be approved at all."""
        decisions.refuse_errors(self.open_board)
        return [check.message for check in self.open_board.at_level(Level.WARNING)]

    def approve(self, shown: Assessment, *, accept_warnings: bool = False) -> Record:
        """`shown` is what the person was looking at when they asked."""
        step = self._decide(shown, None, accept_warnings)
        self._did(step)
        return step.record

    def reject(self, shown: Assessment, reason: str) -> Record:
        step = self._decide(shown, reason)
        self._did(step)
        return step.record

    def _decide(
        self, shown: Assessment, rejection: str | None, accept_warnings: bool = True
    ) -> _Decision:
        review, following = shown.review, self._following()
        self.desk.writer.require_saved(review)
        try:
            if rejection is None:
                record = decisions.approve(self.desk, review, shown, accept_warnings)
            else:
                record = decisions.reject(self.desk, review, rejection)
        except HandcapError:
            self._catch_up()
            raise
        self._show(record.replacement.id if record.replacement else following)
        return _Decision(f"{record.action.title()} {self._title(review)}", shown, record)

    def _title(self, review: Review) -> str:
        label = self.desk.catalog.label(review.mode)
        return f"{label} for {short_day(review.date)}" if review.date else label

    # Undo

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def _did(self, step: _Edit | _Decision) -> None:
        self._done.append(step)
        self._undone.clear()

    def undo(self) -> str:
        return self._replay(self._done, self._undone, forward=False)

    def redo(self) -> str:
        return self._replay(self._undone, self._done, forward=True)

    def _replay(
        self, source: list[_Edit | _Decision], target: list[_Edit | _Decision], forward: bool
    ) -> str:
        if not source:
            raise Refused(
                "nothing_to_undo", f"There is nothing to {'redo' if forward else 'undo'}."
            )
        step = source.pop()
        try:
            target.append(self._redone(step) if forward else self._taken_back(step))
        except HandcapError as error:
            # A step that can never be replayed is dropped, or it would bar every step behind it.
            if error.code in ("write_failed", "busy"):
                source.append(step)
            self._catch_up()
            raise
        return step.name

    def _taken_back(self, step: _Edit | _Decision) -> _Edit | _Decision:
        if isinstance(step, _Edit):
            self._swap(step.after, step.before)
        else:
            # An edit to the replacement must reach the disk before the undo looks for one.
            self.desk.writer.wait()
            self._show(decisions.undo(self.desk, step.record).restored_as)
        return step

    def _redone(self, step: _Edit | _Decision) -> _Edit | _Decision:
        if isinstance(step, _Edit):
            self._swap(step.before, step.after)
            return step
        self._show(step.shown.review.id)
        return self._decide(step.shown, step.record.reason or None)

    def _swap(self, expected: Review, wanted: Review) -> None:
        if self.desk.reviews.get(expected.id) != expected:
            raise Refused(
                "changed_elsewhere",
                f"{expected.id} has changed since that edit, so it stays as it is.",
            )
        self._keep(wanted)
