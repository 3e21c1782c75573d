"""The system's lock on a file, which keeps out other processes and other threads."""

import contextlib
import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import filelock

from editor.store import files

_EXISTING_FILE = os.O_RDWR | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Lock(threading.local):
    """A thread that holds it may take it again."""

    def __init__(self, path: Path, seconds: float) -> None:
        self._path, self._seconds = path, seconds
        self._releases: list[Callable[[], object]] = []

    def acquire(self) -> None:
        """Raises TimeoutError if another holds it for too long."""
        if self._releases:
            self._releases.append(lambda: None)
        else:
            self._releases.append(self._at_once() or self._patiently())

    def release(self) -> None:
        self._releases.pop()()

    def _at_once(self) -> Callable[[], None] | None:
        """The usual case, in a quarter of FileLock's system calls: every move waits for this."""
        try:
            descriptor = os.open(self._path, _EXISTING_FILE)
        except OSError:
            return None
        with contextlib.suppress(OSError):
            is_taken = filelock.lock_descriptor(descriptor, blocking=False)
            if is_taken and os.fstat(descriptor).st_nlink:  # A removed file keeps nobody out.
                return partial(_let_go, descriptor)
        os.close(descriptor)
        return None

    def _patiently(self) -> Callable[[], None]:
        """Makes the file, waits for another holder, and copes with drives that have no locks."""
        files.make_folder(self._path.parent)
        lock = filelock.FileLock(self._path, timeout=self._seconds)
        lock.acquire()
        return lock.release


def _let_go(descriptor: int) -> None:
    try:
        filelock.unlock_descriptor(descriptor)
    finally:
        os.close(descriptor)
