"""Runs every desk operation for the window, and tells the views when to refresh."""

import contextlib
import datetime as dt
import functools
import logging
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from editor.desk.core.days import local_now
from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.desk.core.review import Review
from editor.desk.proposals import generating, proposing
from editor.desk.session import EditorSession
from editor.desk.words.lookup import dictionary_address
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted
from editor.store.preferences import preferences_problem, remember_workspace
from editor.store.puzzles import Slot
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace
from editor.system.crash_log import log_unexpected
from editor.ui.shell.tasks import Task, TaskRunner
from editor.words.vocabulary import load_vocabulary

# Longer than any double press, and than the wait before a held key repeats.
SETTLE_SECONDS = 0.8
_T = TypeVar("_T")


def _open_session(
    workspace: Workspace, editor: str | None, now: Callable[[], dt.datetime], task: Task
) -> EditorSession:
    """Opens a workspace, which takes seconds while the cache is cold."""
    task.report("Preparing the word lists", 0, 0)
    load_vocabulary().preload()
    task.report("Reading the workspace", 0, 0)
    if not workspace.exists:
        start_workspace(workspace)
    session = EditorSession(Desk(workspace, editor, now=now))
    if session.desk.context.taste:
        session.desk.context.vocabulary.preload_for_a_taste()
    return session


def _generate(slots: Sequence[Slot], desk: Desk, task: Task) -> generating.GenerationResult:
    made = generating.generate(desk, slots, None, task.report, task.cancelled.is_set)
    if desk.settings.learn and not made.cancelled:
        desk.context.vocabulary.preload_for_a_taste()
    return made


class _LogForwarder(logging.Handler):
    """Passes on what Handcap logs, such as word of a rebuilt cache."""

    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show(record.getMessage())


class Controller(QObject):
    """The window's one way to the desk. It owns the session, and the task that is running."""

    changed = Signal()  # anything about the queue or the open board
    progress_changed = Signal()  # a task has started, moved on or ended
    save_state_changed = Signal()
    published = Signal()  # so what players are served may have changed
    withdrawal_wanted = Signal(object)  # of a barred word, from the puzzle that holds it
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
        self.workspace = workspace
        self.session: EditorSession | None = None
        self.error_message = ""  # why the workspace cannot be read just now
        self._editor, self._now = editor, now
        self._unsettled_until = 0.0
        self._on_success: Callable[[Any], None] = lambda result: None
        self._log = _LogForwarder(self.status_message.emit)
        self._runner = TaskRunner(self)
        self._runner.progress_changed.connect(self._task_progressed)
        self._runner.finished.connect(self._task_finished)
        self._looker = TaskRunner(self)
        self._looker.finished.connect(self._looked)
        self._looks: list[tuple[Callable[[Desk], Any], Callable[[Any], None]]] = []
        # The folder is polled, since a shared drive sends no notice of others' changes.
        self._poll = QTimer(self, interval=1000)
        self._poll.timeout.connect(self._reload_between_edits)

    @property
    def task(self) -> Task | None:
        return self._runner.task

    @property
    def save_state(self) -> SaveState:
        return self.session.desk.writer.state if self.session else SaveState.SAVED

    @property
    def _open_review(self) -> Review | None:
        return self.session.shown.review if self.session and self.session.shown else None

    # Operations

    def run(self, operation: Callable[[EditorSession], str | None], *, picks: bool = False) -> bool:
        """Runs an operation, and shows what it returns in the status bar, or else its error.

        `picks` marks one whose purpose is to open another board.
        """
        if self.session is None:
            return False
        before = self._open_review
        try:
            self.status_message.emit(operation(self.session) or "")
        except HandcapError as error:
            self.failed.emit(error.message)
            return False
        finally:
            after = self._open_review
            if after and not picks and (before is None or before.id != after.id):
                self.unsettle()
            self.changed.emit()
            self.save_state_changed.emit()
        return True

    def attempt(self, query: Callable[[EditorSession], _T]) -> _T | None:
        """Runs something that changes nothing. Returns None once its error has been shown."""
        try:
            return query(self.session) if self.session else None
        except HandcapError as error:
            self.failed.emit(error.message)
            return None

    def open_board(self, proposal_id: str) -> None:
        def operation(session: EditorSession) -> None:
            session.select(session.desk.review(proposal_id).id)

        if self.run(operation, picks=True):
            self.navigated.emit("review", None)

    def look_up_online(self, word: str) -> None:
        address = self.attempt(lambda session: dictionary_address(session.desk, word))
        if address and not QDesktopServices.openUrl(QUrl(address)):
            self.failed.emit(f"No browser could be opened. The address is {address}")

    def unsettle(self) -> None:
        """Ignores approvals for a moment, since a key just pressed was meant for another board."""
        self._unsettled_until = monotonic() + SETTLE_SECONDS

    @property
    def is_settled(self) -> bool:
        return monotonic() >= self._unsettled_until

    # The workspace

    def open(self, workspace: Workspace, then: Callable[[], object] | None = None) -> None:
        """Opens a workspace. A new one is given a week of boards, unless `then` is to fill it."""
        self.close()
        logging.getLogger("editor").addHandler(self._log)
        self.workspace, self.session, self.error_message = workspace, None, ""
        self.save_state_changed.emit()
        work = functools.partial(_open_session, workspace, self._editor, self._now)
        opened = functools.partial(self._session_opened, then)
        self._start("Opening the workspace", work, opened, cancellable=False)

    def close(self) -> None:
        self._poll.stop()
        task = self.task
        self._runner.stop()
        self._looker.stop()
        self._looks = []
        logging.getLogger("editor").removeHandler(self._log)
        for session in (task and task.result, self.session):
            if isinstance(session, EditorSession):
                session.close()

    def _session_opened(self, then: Callable[[], object] | None, session: EditorSession) -> None:
        self.session, problem = session, preferences_problem()
        session.desk.writer.on_idle = self.save_state_changed.emit
        with contextlib.suppress(HandcapError):
            remember_workspace(self.workspace.root)
        self._poll.start()
        if problem:
            self.failed.emit(problem)
        if then:
            then()
        elif session.desk.is_new:
            self.generate(proposing.open_slots(session.desk))

    def _reload_between_edits(self) -> None:
        if self.save_state is not SaveState.SAVING:
            self.reload()

    def reload(self) -> None:
        """Takes in what others have changed in the workspace."""
        # What a dialog or menu is asking about must not change behind it.
        is_asking = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if self.session is None or (is_asking and self.session.entries):
            return
        before, earlier_error = self._open_review, self.error_message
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
        if changed or earlier_error != self.error_message:
            self.changed.emit()

    # Slow work

    def in_background(
        self, title: str, work: Callable[[Desk, Task], _T], on_success: Callable[[_T], None]
    ) -> None:
        """Runs work on another thread, with a desk of its own. It must touch nothing of Qt's."""
        if self.task:
            self.failed.emit(f"Wait for this to finish, or cancel it: {self.task.title.lower()}.")
            return
        new_desk = self._desk_maker()
        self._start(title, lambda task: work(new_desk(), task), on_success)

    def look_in_background(self, look: Callable[[Desk], _T], show: Callable[[_T], None]) -> None:
        """Asks a slow question beside any task. Of those that must wait, only the last is asked."""
        self._looks[1:] = [(look, show)]
        if self._looker.task is None:
            new_desk = self._desk_maker()
            self._looker.start("Looking", lambda _: look(new_desk()), cancellable=False)

    def _desk_maker(self) -> Callable[[], Desk]:
        """Makes a desk for another thread, and holds nothing of Qt's."""
        root, editor, now = self.workspace.root, self._editor, self._now
        return lambda: Desk(Workspace(root), editor, now=now)

    def _looked(self, task: Task) -> None:
        (_, show), *waiting = self._looks
        self._looks = []
        if waiting:
            self.look_in_background(*waiting[0])
        elif isinstance(task.error, HandcapError):
            self.status_message.emit(task.error.message)
        elif task.error:
            self.failed.emit(log_unexpected(task.error))
        else:
            show(task.result)

    def generate(self, slots: Sequence[Slot]) -> None:
        self.in_background("Proposing boards", functools.partial(_generate, slots), self._generated)

    def wait_for_task(self, seconds: float) -> None:
        self._runner.wait(seconds)

    def _generated(self, made: generating.GenerationResult) -> None:
        outcome = "Stopped after" if made.cancelled else "Proposed"
        self.status_message.emit(f"{outcome} {counted(len(made.ids), 'board')}.")
        if made.unfilled:
            self.failed.emit(made.shortfall)

    def _start(
        self,
        title: str,
        work: Callable[[Task], _T],
        on_success: Callable[[_T], None],
        *,
        cancellable: bool = True,
    ) -> None:
        self._on_success = on_success
        self._runner.start(title, work, cancellable=cancellable)
        self.changed.emit()
        self.progress_changed.emit()

    def _task_progressed(self) -> None:
        if self.session and not self.session.entries:
            self.reload()  # The first board opens as soon as it is queued.
        self.progress_changed.emit()

    def _task_finished(self, task: Task) -> None:
        try:
            if task.error:
                raise task.error
            self.reload()
            self._on_success(task.result)
        except Exception as error:
            message = error.message if isinstance(error, HandcapError) else log_unexpected(error)
            if self.session:
                self.failed.emit(message)
            else:
                self.error_message = message
        self.changed.emit()
        self.progress_changed.emit()
