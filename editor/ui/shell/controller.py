"""Runs every desk operation for the window, and tells the views when to look again."""

import contextlib
import datetime as dt
import functools
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from editor import cache
from editor.crash_log import log_unexpected
from editor.desk.core.days import local_now
from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.desk.core.review import Review
from editor.desk.proposals import generating, proposing
from editor.desk.proposals.generating import GenerationResult
from editor.desk.session import EditorSession
from editor.errors import HandcapError
from editor.phrases import counted
from editor.store.preferences import preferences_problem, remember_workspace
from editor.store.puzzles import Slot
from editor.store.scribe import Scribe
from editor.store.workspace import Workspace
from editor.ui.shell.tasks import Task, share_the_interpreter
from editor.words.vocabulary import load_vocabulary

if TYPE_CHECKING:
    pass

# Longer than any double press, and than the wait before a held key repeats.
SETTLE_SECONDS = 0.8
# Between looks at a job or a save. Each look takes the interpreter from it, and repaints.
_PULSE_MILLISECONDS = 40
_T = TypeVar("_T")


def _take_a_seat(
    workspace: Workspace, editor: str | None, now: Callable[[], dt.datetime], task: Task
) -> EditorSession:
    """Seconds of work the first time, and for an archive that this machine has not indexed."""
    task.report("Preparing the word lists", 0, 0)
    load_vocabulary().warm()
    task.report("Reading the workspace", 0, 0)
    if not workspace.exists:
        workspace.initialise()
    return EditorSession(Desk(workspace, editor, now=now, scribe=Scribe()))


class Controller(QObject):
    changed = Signal()  # anything about the queue or the open board
    progress_changed = Signal()  # the save state, or a job's progress
    status_message = Signal(str)
    failed = Signal(str)
    navigated = Signal(str, object)  # to a view, with what it should show

    def __init__(
        self,
        parent: QObject,
        workspace: Workspace,
        editor: str | None,
        now: Callable[[], dt.datetime] = local_now,
    ) -> None:
        super().__init__(parent)
        self._now = now
        self.workspace = workspace
        self.session: EditorSession | None = None
        self.error_message = ""  # why the workspace cannot be read just now
        self.task: Task | None = None
        self._editor = editor
        self._after_task: Callable[[Any], None] = lambda result: None
        self._unsettled_until = 0.0
        self._pulse = QTimer(self, interval=_PULSE_MILLISECONDS)
        self._pulse.timeout.connect(self._look_in)
        # Polled rather than watched, since a shared drive sends no notice of others' changes.
        self._poll = QTimer(self, interval=1000)
        self._poll.timeout.connect(self._poll_between_edits)

    @property
    def save_state(self) -> SaveState:
        return self.session.desk.writer.state if self.session else SaveState.SAVED

    @property
    def _open_review(self) -> Review | None:
        return self.session.shown.review if self.session and self.session.shown else None

    def run(self, operation: Callable[[EditorSession], str | None], *, picks: bool = False) -> bool:
        """The one way in. What the operation returns is said in the status bar.

        `picks` marks one whose purpose is to open another board.
        """
        if self.session is None:
            return False
        before, writer = self._open_review, self.session.desk.writer
        try:
            self.status_message.emit(operation(self.session) or "")
        except HandcapError as error:
            self.failed.emit(error.message)
            return False
        finally:
            after = self._open_review
            if after and not picks and (before is None or before.id != after.id):
                self.unsettle()
            writer.follow_up()  # A held key puts off the pulse for ever.
            self.changed.emit()
            self.progress_changed.emit()
            self._pulse.start()
        return True

    def attempt(self, look: Callable[[EditorSession], _T]) -> _T | None:
        """For what changes nothing: its result, or None once its error has been shown."""
        try:
            return look(self.session) if self.session else None
        except HandcapError as error:
            self.failed.emit(error.message)
            return None

    def open_board(self, proposal_id: str) -> None:
        def operation(session: EditorSession) -> None:
            session.select(session.desk.review(proposal_id).id)

        if self.run(operation, picks=True):
            self.navigated.emit("review", None)

    def unsettle(self) -> None:
        """A board has opened by itself, so a decision that follows at once was not meant for it."""
        self._unsettled_until = monotonic() + SETTLE_SECONDS

    @property
    def is_settled(self) -> bool:
        return monotonic() >= self._unsettled_until

    def open(self, workspace: Workspace) -> None:
        self.close()
        self.workspace, self.session, self.error_message = workspace, None, ""
        work = functools.partial(_take_a_seat, workspace, self._editor, self._now)
        self._start(Task("Opening the workspace", work, cancellable=False), self._sit_down)

    def wait_for_task(self, seconds: float) -> None:
        if self.task:
            self.task.wait(seconds)
            self._look_in()

    def close(self) -> None:
        self._poll.stop()
        self._pulse.stop()
        if self.task:
            self.task.stop()
            if isinstance(self.task.result, EditorSession):
                self.task.result.leave()
            self.task = None
        if self.session:
            self.session.leave()

    def generate(self, slots: Sequence[Slot]) -> None:
        self.in_background(
            "Proposing boards",
            lambda desk, task: generating.generate(
                desk, slots, None, task.report, task.cancelled.is_set
            ),
            self._generated,
        )

    def in_background(
        self, title: str, work: Callable[[Desk, Task], _T], after: Callable[[_T], None]
    ) -> None:
        """The work gets a desk of its own on another thread, and must touch nothing of Qt's."""
        if self.task:
            self.failed.emit(f"Wait for this to finish, or cancel it: {self.task.title.lower()}.")
            return
        root, editor, now = self.workspace.root, self._editor, self._now
        task = Task(
            title, lambda task: work(Desk(Workspace(root), editor, now=now), task), cancellable=True
        )
        self._start(task, after)

    def _poll_between_edits(self) -> None:
        if self.task or not self._pulse.isActive():
            self.look_at_disk()
        if self.session and not self.task:
            self.session.desk.writer.get_ready()

    def look_at_disk(self) -> None:
        # What a dialog or menu is asking about must not change behind it.
        if (
            self.session is None
            or QApplication.activeModalWidget()
            or QApplication.activePopupWidget()
        ):
            return
        before, error_message = self._open_review, self.error_message
        try:
            changed, self.error_message = self.session.refresh(), ""
        except HandcapError as error:
            changed, self.error_message = False, error.message
        after = self._open_review
        if before and after and before.board != after.board:
            self.unsettle()
            self.failed.emit(
                "This board has just been changed elsewhere. It is shown as it now stands."
            )
        if changed or error_message != self.error_message:
            self.changed.emit()

    def _start(self, task: Task, after: Callable[[Any], None]) -> None:
        self.task, self._after_task = task, after
        self._pulse.start()
        self.changed.emit()
        self.progress_changed.emit()

    def _sit_down(self, session: EditorSession) -> None:
        self.session, problem = session, preferences_problem()
        with contextlib.suppress(HandcapError):
            remember_workspace(self.workspace.root)
        self._poll.start()
        self.status_message.emit(cache.take_damage_report())
        if problem:
            self.failed.emit(problem)
        if self.session.desk.is_new:
            self.generate(proposing.open_slots(self.session.desk))

    def _generated(self, made: GenerationResult) -> None:
        outcome = "Stopped after" if made.cancelled else "Proposed"
        self.status_message.emit(f"{outcome} {counted(len(made.ids), 'board')}.")
        if made.unfilled:
            self.failed.emit(made.shortfall)

    def _look_in(self) -> None:
        task = self.task
        if task and task.finished:
            self.task = None
            self._finish(task)
            self.changed.emit()
        elif task and task.progress[0] and self.session and not self.session.entries:
            self.look_at_disk()
        if self.session:
            self.session.desk.writer.follow_up()
        share_the_interpreter(with_a_task=self.task is not None)
        if self.task is None and self.save_state is not SaveState.SAVING:
            self._pulse.stop()
        self.progress_changed.emit()

    def _finish(self, task: Task) -> None:
        try:
            if task.error:
                raise task.error
            self.look_at_disk()
            self._after_task(task.result)
        except Exception as error:
            message = error.message if isinstance(error, HandcapError) else log_unexpected(error)
            if self.session:
                self.failed.emit(message)
            else:
                self.error_message = message
