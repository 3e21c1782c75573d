"""The workspace's lock, which keeps out other processes and other threads."""

import contextlib
import errno
import logging
from collections.abc import Iterator
from pathlib import Path

import filelock

from editor.messages.errors import Refused
from editor.store import files

logger = logging.getLogger(__name__)

# The errors from a drive that has no locks. A macOS share says ENOTSUP, and NFS says ENOLCK.
# filelock copes with ENOSYS by itself.
_NO_LOCKS = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK)


class Lock:
    """The system's lock on a file, or a marker file on a drive that has no locks.

    A thread that holds it may take it again.
    """

    def __init__(self, path: Path, seconds: float) -> None:
        self._folder = path.parent
        self._marker = path.with_suffix(".held")
        self._native = filelock.FileLock(path, seconds)
        self._soft = filelock.SoftFileLock(self._marker, seconds)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Holds the lock for a block. Raises Refused if another holds it for too long."""
        with files.writing(self._folder):
            files.make_folder(self._folder)
            try:
                lock = self._acquire()
            except TimeoutError as error:
                raise self._busy() from error
        try:
            yield
        finally:
            lock.release()

    def _acquire(self) -> filelock.BaseFileLock:
        try:
            _wait_for(self._native)
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            _wait_for(self._soft)
            return self._soft
        return self._native

    def _busy(self) -> Refused:
        message = "Another Handcap is busy writing to this workspace. Try again in a moment."
        if self._marker.exists():
            # If a marker's holder is killed, only a Handcap on the same machine can tell.
            message += f" If none is running on any machine, delete {self._marker}."
        return Refused("busy", message)


def _wait_for(lock: filelock.BaseFileLock) -> None:
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        logger.info("Waiting up to %g seconds for the lock, %s.", lock.timeout, lock.lock_file)
        lock.acquire()
