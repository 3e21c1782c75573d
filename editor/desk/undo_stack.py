"""The undo and redo stacks of one editor's session."""

from collections.abc import Callable
from typing import NamedTuple

from editor.desk.core.review import Assessment, Review
from editor.desk.review.clean_boards import Approved
from editor.games.models import Model
from editor.messages.errors import HandcapError, Refused
from editor.store.formats import Record
from editor.store.house_changes import WordChange


class EditStep(NamedTuple):
    """An edit to one or more boards in the queue."""

    name: str
    before: tuple[Review, ...]
    after: tuple[Review, ...]


class Decision(NamedTuple):
    """One approval or rejection."""

    name: str
    shown: Assessment
    record: Record
    replacement: Model | None = None  # the board that took a rejected one's place


class Approvals(NamedTuple):
    """Boards that were approved in one step."""

    name: str
    approved: tuple[Approved, ...]


class HouseChange(NamedTuple):
    name: str
    lines: tuple[WordChange, ...]
    file: str  # the name of the change's file, by which it is undone


class DiskStep(NamedTuple):
    """Several boards, plans or puzzles changed at once, such as by a day's theme."""

    name: str
    do: Callable[[], object]
    undo: Callable[[], object]


Step = EditStep | Decision | Approvals | HouseChange | DiskStep


class UndoStack:
    """The steps that can be undone, and those that can be redone."""

    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def next_is_on_a_board(self, *, forward: bool) -> bool:
        """Whether the next undo (or redo, if `forward`) can be seen only in the Review view."""
        steps = self._undone if forward else self._done
        if not steps:
            return False
        step = steps[-1]
        if isinstance(step, EditStep):
            # A change of date can be seen in the calendar too.
            return step.before[0].date == step.after[0].date
        return isinstance(step, Decision)

    def add(self, step: Step, *, continues: bool = False) -> None:
        """Adds a step. `continues` merges an edit with the previous one, as during a drag."""
        last = self._done[-1] if self._done else None
        if (
            continues
            and isinstance(last, EditStep)
            and isinstance(step, EditStep)
            and last.after == step.before
        ):
            step = EditStep(step.name, last.before, step.after)
            self._done.pop()
        if not (isinstance(step, EditStep) and step.before == step.after):
            self._done.append(step)
        self._undone.clear()

    def forget_edits(self) -> None:
        """Drops every edit from the undo stack, and everything from the redo stack."""
        self._done = [step for step in self._done if not isinstance(step, EditStep)]
        self._undone = []

    def replay(self, act: Callable[[Step], Step], *, forward: bool) -> str:
        """Undoes the last step (or redoes one, if `forward`) by calling `act`. Returns its name.

        What `act` returns goes on the other stack.
        """
        source, target = (self._undone, self._done) if forward else (self._done, self._undone)
        if not source:
            raise Refused(
                "nothing_to_undo", f"There is nothing to {'redo' if forward else 'undo'}."
            )
        step = source.pop()
        try:
            target.append(act(step))
        except HandcapError as error:
            # Keep the step only if trying again could work. Otherwise it would block the rest.
            if error.code in ("write_failed", "busy"):
                source.append(step)
            raise
        return step.name
