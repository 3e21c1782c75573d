"""Writes that happen wholly or not at all, and that survive a power cut.

A save on a thread takes the interpreter from the window at each system call, so these make few.
"""

import contextlib
import datetime as dt
import errno
import os
import time
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from editor.errors import Refused

BINARY: int = getattr(os, "O_BINARY", 0)  # or Windows would change line ends
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY
_RETRIES = 10
_T = TypeVar("_T")


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's complaint into a sentence. FileExistsError is left for the caller."""
    try:
        yield
    except FileExistsError as error:
        if path.is_file():
            raise
        raise _failed(path, error) from error
    except OSError as error:
        raise _failed(path, error) from error


def _failed(path: Path, error: OSError) -> Refused:
    cause = error.strerror or str(error)
    mend = "Check that the disk has room and the folder can be written, then try again."
    if error.errno == errno.EXDEV:
        mend = "Keep the whole workspace on one drive."
    return Refused("write_failed", f"Could not write {path}: {cause}. {mend}")


def make_folder(folder: Path) -> None:
    if not folder.is_dir():  # Nearly always it is, and looking costs far less than being refused.
        folder.mkdir(parents=True, exist_ok=True)


def in_folder(folder: Path, step: Callable[[], _T]) -> _T:
    """Takes a step that needs the folder, which is made only if the step finds it missing."""
    try:
        return step()
    except (FileNotFoundError, NotADirectoryError):
        make_folder(folder)
        return step()


def create(path: Path, content: bytes, scratch: Path) -> None:
    """Raises FileExistsError rather than replace a file."""
    with writing(path), _staged(content, scratch) as temporary:
        make_folder(path.parent)
        try:
            os.link(temporary, path)
        except FileExistsError:
            raise
        except OSError:
            # Some drives have no hard links. Windows refuses this rename if the file exists;
            # elsewhere the workspace lock keeps other desks out between the look and the rename.
            if os.path.lexists(path):
                raise FileExistsError(path) from None
            temporary.rename(path)
        _tidy(temporary)
        _sync_folder(path.parent)


def replace(path: Path, content: bytes, scratch: Path) -> None:
    with writing(path), _staged(content, scratch) as temporary:
        folder = path.parent
        in_folder(folder, partial(_patiently, partial(os.replace, temporary, path)))
        _sync_folder(folder)


def export(path: Path, content: bytes) -> None:
    """Replaces a file outside the workspace."""
    replace(path, content, path.parent)


def holds(path: Path, content: bytes) -> bool:
    with writing(path):
        return path.is_file() and path.read_bytes() == content


def remove(path: Path) -> None:
    with writing(path):
        _patiently(lambda: path.unlink(missing_ok=True))
        _sync_folder(path.parent)


def sweep(folder: Path, pattern: str, age: dt.timedelta) -> None:
    """Removes what killed processes left behind. A younger file may still be in use."""
    with contextlib.suppress(OSError):
        for path in folder.glob(pattern):
            with contextlib.suppress(OSError):
                if time.time() - path.lstat().st_mtime > age.total_seconds():
                    path.unlink()


@contextlib.contextmanager
def _staged(content: bytes, scratch: Path) -> Iterator[Path]:
    """A synced temporary file, which is removed if it cannot be put in its place."""
    temporary = scratch / f"{uuid.uuid4().hex}.tmp"
    try:
        descriptor = in_folder(scratch, lambda: os.open(temporary, _NEW_FILE, 0o666))
        try:
            rest = memoryview(content)
            while rest:
                rest = rest[os.write(descriptor, rest) :]
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
        yield temporary
    except BaseException:
        _tidy(temporary)
        raise


def _tidy(temporary: Path) -> None:
    with contextlib.suppress(OSError):
        temporary.unlink()


def _patiently(step: Callable[[], object]) -> None:
    # Windows refuses while another program, such as a virus scanner, holds the file.
    for _ in range(_RETRIES):
        with contextlib.suppress(PermissionError):
            step()
            return
        time.sleep(0.02)
    step()


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
