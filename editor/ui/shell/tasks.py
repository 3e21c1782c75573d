"""Runs slow work on another thread, and signals its progress and its end.

The work is a function that takes a `Task`. It calls `Task.report` as it goes, and what it returns
or raises is stored on the task. Qt queues the signals that are emitted from the worker thread, so
everything connected to a `TaskRunner` runs on the main thread.

A thread cannot be interrupted. Cancelling only sets `Task.cancelled`, and work that never checks
it runs to its end.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from editor.messages.errors import HandcapError, Refused
from editor.system.crash_log import log_unexpected

_T = TypeVar("_T")


@dataclass(eq=False)
class Task:
    """One run of slow work. It is the only thing that the work and the window share."""

    title: str
    cancellable: bool
    on_progress: Callable[[], None]
    progress: tuple[int, int] = 0, 0  # steps done, and the total, which is 0 if unknown
    cancelled: threading.Event = field(default_factory=threading.Event)
    result: Any = None
    error: Exception | None = None

    def report(self, title: str, done: int, total: int) -> None:
        """Tells the window of progress. The work calls this, on its own thread."""
        self.title = title
        self.progress = done, total
        self.on_progress()

    def report_or_stop(self, title: str, done: int, total: int) -> None:
        """Like `report`, but raises Refused once the task is cancelled, which ends the work."""
        if self.cancelled.is_set():
            raise Refused("cancelled", "Stopped.")
        self.report(title, done, total)

    @property
    def description(self) -> str:
        done, total = self.progress
        return f"{self.title}: {done:,} of {total:,}" if total else f"{self.title}…"


class TaskRunner(QObject):
    """Runs one task at a time. Call `start` only while `task` is None."""

    progress_changed = Signal()
    finished = Signal(Task)
    _ended = Signal(Task)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.task: Task | None = None
        self._thread = threading.Thread()
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def start(self, title: str, work: Callable[[Task], object], *, cancellable: bool) -> None:
        self.task = Task(title, cancellable, self.progress_changed.emit)
        self._thread = threading.Thread(target=self._run, args=(self.task, work), name=title)
        self._thread.start()

    def wait(self, seconds: float | None) -> None:
        """Blocks for up to this long, and signals `finished` at once if the task ends by then.

        With None, it blocks until the task ends.
        """
        if task := self.task:
            self._thread.join(seconds)
            if not self._thread.is_alive():
                self._finish(task)

    def stop(self) -> None:
        """Cancels the task and blocks until it ends. `finished` is not signalled for it."""
        if self.task:
            self.task.cancelled.set()
            self._thread.join()
            self.task = None

    def _run(self, task: Task, work: Callable[[Task], object]) -> None:
        try:
            task.result = work(task)
        except Exception as error:
            task.error = error
        self._ended.emit(task)

    def _finish(self, task: Task) -> None:
        # The queued signal still arrives for a task that `wait` or `stop` has already dealt with.
        if task is self.task:
            self._thread.join()
            self.task = None
            self.finished.emit(task)


class _Question(NamedTuple):
    ask: Callable[[], Any]
    show: Callable[[Any], object]
    show_failure: Callable[[str], object]


class LatestRunner(QObject):
    """Answers slow questions on another thread, where only the latest question matters.

    One that is asked while another is running waits for it, in place of any that was waiting, and
    the running one's answer is dropped.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runner = TaskRunner(self)
        self._runner.finished.connect(self._finished)
        self._running: _Question | None = None  # None if its answer is no longer wanted
        self._waiting: _Question | None = None

    @property
    def is_busy(self) -> bool:
        return self._runner.task is not None

    def run(
        self,
        ask: Callable[[], _T],
        show: Callable[[_T], object],
        show_failure: Callable[[str], object],
    ) -> None:
        """`ask` must hold nothing of Qt's. The other two are called on the main thread."""
        self._running, self._waiting = None, _Question(ask, show, show_failure)
        self._start_waiting()

    def forget(self) -> None:
        """Drops every answer that is still to come, without waiting for it."""
        self._running = self._waiting = None

    def stop(self) -> None:
        self.forget()
        self._runner.stop()

    def _start_waiting(self) -> None:
        if self._waiting and not self.is_busy:
            self._running, self._waiting = self._waiting, None
            ask = self._running.ask
            self._runner.start("Looking", lambda _: ask(), cancellable=False)

    def _finished(self, task: Task) -> None:
        question, self._running = self._running, None
        if question is None:
            self._start_waiting()
        elif isinstance(task.error, HandcapError):
            question.show_failure(task.error.message)
        elif task.error:
            question.show_failure(log_unexpected(task.error))
        else:
            question.show(task.result)
