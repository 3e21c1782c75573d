"""Runs every desk operation for the window, and tells the views when to refresh.

Changes. A view passes an operation to `Controller.run`, which calls it with the session, shows
its message or its error, and emits `changed`. The window then refreshes the view in front.

Saving. An edit takes effect in memory at once, and the desk's `DraftWriter` saves it on its own
thread. The writer emits `save_state_changed` when it has nothing left to do, and only then does
the status bar say Saved, or that saving failed.

Polling. Colleagues may change the workspace at any time, and a shared drive sends no notice of
it. So a timer calls `reload` every second, except while an edit is being saved.

Threads. The session is used only on the main thread, once it is open. Slow work runs on another
thread with a new `Desk`, and the session picks up what it wrote by reloading. There are two kinds,
and one of each can run at a time. A task (`in_background`), such as generating boards, shows its
progress in the status bar. A look (`look_in_background`), such as fetching what players are
served, only reads and is not shown. The bench's searches (`board_search`, `letter_search`)
need no desk, and run beside both. None may hold a Qt object, even through a closure: Qt can crash
if the object's last reference is dropped on that thread.
"""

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

from editor.desk import first_week
from editor.desk.core.days import local_now
from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.desk.core.review import Review
from editor.desk.proposals import generating, proposing
from editor.desk.session import EditorSession
from editor.desk.words.lookup import dictionary_address
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import counted
from editor.store.preferences import preferences_problem, remember_workspace
from editor.store.puzzles import Slot
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace
from editor.system.crash_log import log_unexpected
from editor.ui.shell.tasks import LatestRunner, Task, TaskRunner
from editor.words.vocabulary import load_vocabulary

# How long Approve is ignored after the open board changes unasked. It is longer than a double
# press, and than the wait before a held key repeats.
SETTLE_SECONDS = 0.8
_POLL_MILLISECONDS = 1000
_T = TypeVar("_T")


def _open_session(
    workspace: Workspace, editor: str | None, now: Callable[[], dt.datetime], task: Task
) -> EditorSession:
    """Opens a workspace, creating it if need be. With an empty cache this takes seconds."""
    task.report("Preparing the word lists", 0, 0)
    load_vocabulary().preload()
    task.report("Reading the workspace", 0, 0)
    if not workspace.exists:
        start_workspace(workspace)
    desk = Desk(workspace, editor, now=now)
    desk.archive.read_words()  # The first board's card needs them.
    return EditorSession(desk)


def _generate(slots: Sequence[Slot], desk: Desk, task: Task) -> generating.GenerationResult:
    return generating.generate(desk, slots, None, task.report, task.cancelled.is_set)


class _LogForwarder(logging.Handler):
    """Shows Handcap's logged warnings, such as that the cache was rebuilt, to the user."""

    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__(logging.WARNING)
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show(record.getMessage())


class Controller(QObject):
    """The window's only way to the desk. It owns the session and any running task."""

    changed = Signal()  # The workspace, the queue or the open board may have changed.
    progress_changed = Signal()  # A task has started, made progress or ended.
    save_state_changed = Signal()
    published = Signal()  # What players are served may have changed.
    withdrawal_wanted = Signal(object)  # Asks to take a barred word out of an approved puzzle.
    command_wanted = Signal(str)  # Asks for one of the window's commands, by its id.
    status_message = Signal(str)  # for the status bar
    failed = Signal(str)  # an error message, for the notice at the top of the window
    navigated = Signal(str, object)  # Asks for a view by name, with what it should show or None.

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
        self._editor = editor
        self._now = now
        self._unsettled_until = 0.0
        self._on_success: Callable[[Any], None] = lambda result: None
        self._on_failure: Callable[[HandcapError], None] | None = None
        self.holds_first_week = False  # True while the welcome asks whether it is wanted
        self._log = _LogForwarder(self.status_message.emit)
        self._runner = TaskRunner(self)
        self._runner.progress_changed.connect(self._task_progressed)
        self._runner.finished.connect(self._task_finished)
        self._looks = LatestRunner(self)
        self.board_search = LatestRunner(self)
        self.letter_search = LatestRunner(self)
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._reload_between_edits)

    @property
    def task(self) -> Task | None:
        return self._runner.task

    @property
    def is_generating(self) -> bool:
        return self.task is not None and self._on_success in (self._generated, self._week_generated)

    @property
    def save_state(self) -> SaveState:
        return self.session.desk.writer.state if self.session else SaveState.SAVED

    @property
    def _open_review(self) -> Review | None:
        return self.session.shown.review if self.session and self.session.shown else None

    # Operations

    def run(
        self, operation: Callable[[EditorSession], str | None], *, opens_another_board: bool = False
    ) -> bool:
        """Runs an operation, and shows what it returns in the status bar, or else its error.

        Returns whether it succeeded. Pass `opens_another_board` if that is its purpose. When any
        other operation opens one, as approving does, Approve is ignored briefly: see
        `pause_approvals`.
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
            if after and not opens_another_board and (before is None or before.id != after.id):
                self.pause_approvals()
            self.changed.emit()
            self.save_state_changed.emit()
        return True

    def attempt(self, query: Callable[[EditorSession], _T]) -> _T | None:
        """Runs a query that changes nothing, and returns its result.

        If the query fails, this shows the error and returns None.
        It also returns None while no workspace is open.
        """
        try:
            return query(self.session) if self.session else None
        except HandcapError as error:
            self.failed.emit(error.message)
            return None

    def open_board(self, proposal_id: str) -> None:
        def operation(session: EditorSession) -> None:
            session.select(session.desk.review(proposal_id).id)

        if self.run(operation, opens_another_board=True):
            self.navigated.emit("review", None)

    def look_up_online(self, word: str) -> None:
        address = self.attempt(lambda session: dictionary_address(session.desk, word))
        if address and not QDesktopServices.openUrl(QUrl(address)):
            self.failed.emit(f"No browser could be opened. The address is {address}")

    def pause_approvals(self) -> None:
        """Makes `accepts_approvals` false for a moment, so that the Approve command does nothing.

        A doubled or held key must not approve a board that has only just appeared.
        """
        self._unsettled_until = monotonic() + SETTLE_SECONDS

    @property
    def accepts_approvals(self) -> bool:
        return monotonic() >= self._unsettled_until

    # The workspace

    def open(self, workspace: Workspace, then: Callable[[], object] | None = None) -> None:
        """Closes the current workspace, and starts to open this one in the background.

        `then` is called once it is open. Without `then`, a new workspace gets a week of boards.
        """
        self.close()
        logging.getLogger("editor").addHandler(self._log)
        self.workspace = workspace
        self.session = None
        self.error_message = ""
        self.holds_first_week = False
        self.save_state_changed.emit()
        work = functools.partial(_open_session, workspace, self._editor, self._now)
        opened = functools.partial(self._session_opened, then)
        self._start("Opening the workspace", work, opened, cancellable=False)

    def close(self) -> None:
        """Stops polling, cancels background work and waits for it, and closes the session."""
        self._poll.stop()
        task = self.task
        self._runner.stop()
        for runner in (self._looks, self.board_search, self.letter_search):
            runner.stop()
        self._on_failure = None
        logging.getLogger("editor").removeHandler(self._log)
        # If a workspace was still being opened, its session has not reached `self.session`.
        if task and isinstance(task.result, EditorSession):
            task.result.close()
        elif task and task.result and self._on_success == self._week_generated:
            self._remember_first_week(task.result)
        if self.session:
            self.session.close()

    def _session_opened(self, then: Callable[[], object] | None, session: EditorSession) -> None:
        self.session = session
        problem = preferences_problem()  # Asked first, as remembering a workspace rewrites them.
        session.desk.writer.on_idle = self.save_state_changed.emit
        with contextlib.suppress(HandcapError):
            remember_workspace(self.workspace.root)
        self._poll.start()
        if problem:
            self.failed.emit(problem)
        if then:
            then()
        elif not self.holds_first_week:
            self.start_first_week()

    def _reload_between_edits(self) -> None:
        if self.save_state is not SaveState.SAVING:
            self.reload()

    def reload(self) -> None:
        """Reads what others have changed in the workspace, and emits `changed` if need be."""
        # A dialog or menu may be asking about a board, which must not change behind it. An empty
        # queue is still read, so that the first boards appear behind one.
        is_asking = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if self.session is None or (is_asking and (self.session.entries or self._on_failure)):
            return
        self._read_changes(self.session)

    def _read_changes(self, session: EditorSession) -> None:
        before = self._open_review
        earlier_error = self.error_message
        try:
            changed = session.refresh()
        except HandcapError as error:
            changed = False
            self.error_message = error.message
        else:
            self.error_message = ""
        after = self._open_review
        if before and after and before.board != after.board:
            self.pause_approvals()
            self.failed.emit(
                "This board has just been changed elsewhere. You now see the latest version."
            )
        if changed or earlier_error != self.error_message:
            self.changed.emit()

    # Slow work

    def in_background(
        self,
        title: str,
        work: Callable[[Desk, Task], _T],
        on_success: Callable[[_T], None],
        on_failure: Callable[[HandcapError], None] | None = None,
    ) -> None:
        """Starts a task: `work` runs on another thread, with a desk of its own.

        `work` must not touch or hold any Qt object. Its result is passed to `on_success` on the
        main thread, after a reload. If a task is already running, this says so and starts nothing.

        A dialog that shows the task itself passes `on_failure`, and is given any error. The
        workspace is then read once, when the task ends, and not while it runs.
        """
        if self.task:
            if on_failure:
                on_failure(Refused("busy", self.why_busy))
            else:
                self.failed.emit(self.why_busy)
            return
        new_desk = self._desk_maker()
        self._on_failure = on_failure
        self._start(title, lambda task: work(new_desk(), task), on_success)

    @property
    def why_busy(self) -> str:
        """A message if a task is running, so that no other can start."""
        if self.task is None:
            return ""
        return f"Handcap is still {self.task.title.lower()}. Wait for that to finish, or cancel it."

    def look_in_background(self, look: Callable[[Desk], _T], show: Callable[[_T], None]) -> None:
        """Runs a slow query on another thread, and passes its result to `show` on the main thread.

        It can run while a task does. Only the latest look is answered.
        """
        new_desk = self._desk_maker()
        self._looks.run(lambda: look(new_desk()), show, self.status_message.emit)

    def _desk_maker(self) -> Callable[[], Desk]:
        """Returns a function that makes a desk for another thread."""
        # These are copied so that the function does not hold `self`, which is a Qt object.
        root, editor, now = self.workspace.root, self._editor, self._now
        return lambda: Desk(Workspace(root), editor, now=now)

    def generate(self, slots: Sequence[Slot]) -> None:
        self.in_background("Proposing boards", functools.partial(_generate, slots), self._generated)

    def start_first_week(self) -> None:
        """Generates a week of boards to try, if the workspace is open and has never had a board."""
        self.holds_first_week = False
        if self.session and self.session.desk.is_new and not self.task:
            work = functools.partial(_generate, proposing.open_slots(self.session.desk))
            self.in_background("Proposing boards", work, self._week_generated)

    def stop_first_week(self) -> None:
        """Stops generating the first week, if that is under way, and waits for the last board."""
        if self.task and self._on_success == self._week_generated:
            self.task.cancelled.set()
            self._runner.wait(None)

    def _week_generated(self, result: generating.GenerationResult) -> None:
        self._remember_first_week(result)
        self._generated(result)

    def _remember_first_week(self, result: generating.GenerationResult) -> None:
        with contextlib.suppress(HandcapError):
            first_week.remember(self.workspace.root, result.ids)

    def wait_for_task(self, seconds: float) -> None:
        self._runner.wait(seconds)

    def _generated(self, result: generating.GenerationResult) -> None:
        outcome = "Stopped after" if result.cancelled else "Proposed"
        self.status_message.emit(f"{outcome} {counted(len(result.ids), 'board')}.")
        if result.unfilled:
            self.failed.emit(result.shortfall)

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
        if self.is_generating and self.session and not self.session.entries:
            self.reload()  # The first board opens as soon as it is queued.
        self.progress_changed.emit()

    def _task_finished(self, task: Task) -> None:
        on_failure, self._on_failure = self._on_failure, None
        try:
            if on_failure and self.session:
                self._read_changes(self.session)  # The dialog in front is the task's own.
            elif not task.error:
                self.reload()
            if task.error:
                raise task.error
            self._on_success(task.result)
        except Exception as error:
            if isinstance(error, HandcapError):
                fault = error
            else:
                fault = Refused("unexpected", log_unexpected(error))
            if on_failure:
                on_failure(fault)
            elif self.session:
                self.failed.emit(fault.message)
            else:  # The workspace failed to open, which Review shows as a whole page.
                self.error_message = fault.message
        self.changed.emit()
        self.progress_changed.emit()
