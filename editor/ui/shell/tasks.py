"""Slow work on another thread. It is given plain data, and the window looks in on it."""

import sys
import threading
from collections.abc import Callable
from typing import Any

# A repaint takes the interpreter lock hundreds of times, and may wait this long for a job each
# time. With no job it stays long, so that the draft writer works in the window's gaps.
_BRIEF_TURN, _USUAL_TURN = 0.0002, sys.getswitchinterval()


def share_the_interpreter(*, with_a_task: bool) -> None:
    sys.setswitchinterval(_BRIEF_TURN if with_a_task else _USUAL_TURN)


class Task:
    def __init__(self, title: str, work: Callable[["Task"], Any], *, cancellable: bool) -> None:
        self.title = title
        self.cancellable = cancellable
        self.progress = (0, 0)
        self.result: Any = None
        self.error: Exception | None = None
        self.cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(work,), name=title)
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def report(self, title: str, done: int, total: int) -> None:
        self.title, self.progress = title, (done, total)

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def stop(self) -> None:
        self.cancelled.set()
        self._thread.join()

    def _run(self, work: Callable[["Task"], Any]) -> None:
        try:
            self.result = work(self)
        except Exception as error:
            self.error = error
