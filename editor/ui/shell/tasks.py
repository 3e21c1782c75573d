"""Runs slow work on another thread, and signals its progress and its end."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal


@dataclass(eq=False)
class Task:
    """One run of slow work. The work itself is handed this, and nothing else of the window's."""

    title: str
    cancellable: bool
    on_progress: Callable[[], None]
    progress: tuple[int, int] = 0, 0  # done, and in all; 0 in all if that is not known
    cancelled: threading.Event = field(default_factory=threading.Event)
    result: Any = None
    error: Exception | None = None

    def report(self, title: str, done: int, total: int) -> None:
        self.title, self.progress = title, (done, total)
        self.on_progress()


class TaskRunner(QObject):
    """Runs one task at a time. Its signals reach their slots on the window's thread."""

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

    def wait(self, seconds: float) -> None:
        """Blocks for up to this long, and signals `finished` at once if the task ends by then."""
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
        if task is self.task:
            self._thread.join()
            self.task = None
            self.finished.emit(task)
