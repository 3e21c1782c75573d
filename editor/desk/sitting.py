"""One person's sitting at the desk: what they do from their place in the queue, with undo."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import TypeVar

from editor.desk import calendar, decisions, house, proposing, revisions
from editor.desk.desk import Desk
from editor.desk.listing import QueueFilter, state_of
from editor.desk.place import Place
from editor.desk.review import Assessment, Review
from editor.desk.steps import Decision, Edit, HouseChange, Step, Steps
from editor.errors import HandcapError, Refused
from editor.games.protocol import Level
from editor.phrases import counted, full_day, short_day
from editor.store.formats import Record
from editor.store.house import Line
from editor.store.reading import storable
from editor.store.settings import Settings, save_settings
from editor.words.verdict import Verdict

_T = TypeVar("_T")


class Sitting(Place):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.steps = Steps()

    # Edits

    def edit(self, edit: object, *, continues: bool = False) -> str:
        """`continues` folds it into the edit before, so that one drag is one undo."""
        review, name = self.open_board.edited(edit)
        return self._change([review], name, continues)

    def set_date(self, date: dt.date) -> str:
        moved = calendar.redated(self.desk, self.open_board.review, date)
        return self._change([moved], f"Change the date to {full_day(date)}")

    def move_to(self, date: dt.date, proposal_id: str) -> str:
        """It changes places with a proposal that already has that slot."""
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
        noted = self.open_board.review.changed(note=storable(note))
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
            self.steps.add(Edit(name, before, tuple(after)), continues=continues)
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
        self.steps.forget_edits()
        self.desk.refresh()
        self.catch_up()

    def add(self, review: Review) -> None:
        proposal_id = proposing.add(self.desk, review)
        self.desk.refresh()
        self._show(proposal_id)

    def change_settings(self, wanted: Settings) -> None:
        """Only what differs from the settings on screen, so a colleague's change is kept."""
        save_settings(self.desk.workspace, self.desk.catalog, wanted, self.desk.settings)
        self.refresh()

    def change_house(self, lines: Sequence[Line], name: str) -> str:
        file = self._on_disk(lambda: house.change(self.desk, lines))
        if file is None:
            return "That is how it already stands."
        self.steps.add(HouseChange(name, tuple(lines), file))
        return name

    def _on_disk(self, change: Callable[[], _T]) -> _T:
        try:
            return change()
        finally:
            self.catch_up()

    # Decisions

    def warnings_to_accept(self) -> list[str]:
        """Raises if the open board cannot be approved at all."""
        decisions.refuse_errors(self.open_board)
        return [check.message for check in self.open_board.at_level(Level.WARNING)]

    def approve(self, shown: Assessment, *, accept_warnings: bool = False) -> Record:
        """`shown` is what the person was looking at when they asked."""
        step = self._decide(shown, None, accept_warnings)
        self.steps.add(step)
        return step.record

    def reject(self, shown: Assessment, reason: str) -> Record:
        step = self._decide(shown, reason)
        self.steps.add(step)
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

    def amend(self, date: dt.date, mode: str, word: str, to: Verdict, reason: str) -> str:
        record = self._on_disk(lambda: revisions.amend(self.desk, date, mode, word, to, reason))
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
            return self.steps.replay(act, forward=forward)
        except HandcapError:
            self.catch_up()
            raise

    def _taken_back(self, step: Step) -> Step:
        if isinstance(step, Edit):
            self._swap(step.after, step.before)
        elif isinstance(step, HouseChange):
            self._on_disk(lambda: house.change(self.desk, (), undoes=step.file))
        else:
            # An edit to the replacement must reach the disk before the undo looks for one.
            self.desk.writer.wait()
            self._show(decisions.undo(self.desk, step.record).restored_as)
        return step

    def _redone(self, step: Step) -> Step:
        if isinstance(step, Edit):
            self._swap(step.before, step.after)
            return step
        if isinstance(step, HouseChange):
            file = self._on_disk(lambda: house.change(self.desk, step.lines))
            return HouseChange(step.name, step.lines, file or step.file)
        self._show(step.shown.review.id)
        return self._decide(step.shown, step.record.reason or None)
