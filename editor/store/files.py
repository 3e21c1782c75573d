"""Writes that happen wholly or not at all, and that survive a power cut.

The content goes to a temporary file, which is flushed to the drive and only then given its real
name. The temporary file's folder, `scratch`, must be on the same drive as the real one.
"""

import contextlib
import datetime as dt
import errno
import logging
import os
import stat
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

from editor.messages.errors import Refused
from editor.system.file_names import windows_fault

logger = logging.getLogger(__name__)

TEMPORARY = "[0-9a-f]" * 32 + ".tmp"  # a glob for the files that are being written
_RETRIES = 10
_SECONDS_BETWEEN_RETRIES = 0.02
_ON_WINDOWS = sys.platform == "win32"
_LONGEST_ON_WINDOWS = 247  # characters in a folder's path; a file's may have 12 more


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns an OSError into Refused, with advice. FileExistsError passes if `path` is that file."""
    try:
        yield
    except FileExistsError as error:
        if path.is_file():
            raise
        raise _failed(path, error) from error
    except OSError as error:
        raise _failed(path, error) from error


def _failed(path: Path, error: OSError) -> Refused:
    cause = (error.strerror or str(error)).rstrip(".")
    return Refused("write_failed", f"Could not write {path}: {cause}. {_advice(path, error)}")


def _advice(path: Path, error: OSError) -> str:
    if error.errno == errno.EXDEV:
        return "Keep the whole workspace on one drive."
    if os.path.isdir(path) and error.filename2:  # noqa: PTH112, never raises
        return "A folder has that name. Choose another."
    if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
        return (
            "If it is open in another program, such as Excel, close it there and try again. "
            "Otherwise check that it and its folder are not read-only."
        )
    # Windows reports a path that is too long as one that is not found.
    length = max(len(str(Path(name).absolute())) for name in (path, error.filename or path))
    is_too_long = _ON_WINDOWS and error.errno == errno.ENOENT and length > _LONGEST_ON_WINDOWS
    if is_too_long or error.errno == errno.ENAMETOOLONG:
        return "The path is too long. Use a shorter name, or a folder nearer the top of the drive."
    return "Check that the disk has room and the folder can be written, then try again."


def _require_usable_name(path: Path) -> None:
    if _ON_WINDOWS and (fault := windows_fault(path)):
        raise Refused("write_failed", f"Could not write {path}: {fault}. Choose another name.")


def make_folder(folder: Path, *, is_public: bool = False) -> None:
    """Makes a folder and its parents. If it is public, anyone can read those that are new."""
    _require_usable_name(folder)
    to_share = []
    if is_public:
        to_share = [level for level in (folder, *folder.parents) if not level.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for level in to_share:
        let_anyone_read(level)


def let_anyone_read(path: Path) -> None:
    """Lets other accounts, such as a web server's, read a file or open a folder."""
    with contextlib.suppress(OSError):  # Some drives have no permissions to set.
        mode = path.stat().st_mode
        wanted = mode | (0o055 if stat.S_ISDIR(mode) else 0o044)
        if wanted != mode:
            path.chmod(stat.S_IMODE(wanted))


def create(path: Path, content: bytes, scratch: Path) -> None:
    """Writes a new file by way of `scratch`. Raises FileExistsError rather than replace one."""
    _require_usable_name(path)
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
        _finish("Created", path)


def replace(path: Path, content: bytes, scratch: Path, *, is_public: bool = False) -> None:
    """Writes a file by way of `scratch`, in place of any that is there.

    Anyone can read a public file, whatever the umask, from the moment that it has its name.
    """
    _require_usable_name(path)
    with writing(path), _staged(content, scratch) as temporary:
        make_folder(path.parent, is_public=is_public)
        if is_public:
            let_anyone_read(temporary)
        _with_retries(lambda: temporary.replace(path))
        _finish("Wrote", path)


def has_content(path: Path, content: bytes) -> bool:
    """Whether a file holds this, apart from its line ends, which git may have changed."""
    with writing(path):
        if not path.is_file():
            return False
        on_disk = path.read_bytes()
    return with_own_line_ends(on_disk) == with_own_line_ends(content)


def with_own_line_ends(content: bytes) -> bytes:
    """A file's content with the line ends that Handcap writes, whatever git has made of them."""
    return content.replace(b"\r\n", b"\n")


def remove(path: Path) -> None:
    """Removes a file. It is no error if there is none."""
    was_there = os.path.lexists(path)
    with writing(path):
        _with_retries(lambda: path.unlink(missing_ok=True))
        if was_there:
            _finish("Removed", path)
        else:
            _sync_folder(path.parent)


def sweep(folder: Path, pattern: str, age: dt.timedelta) -> None:
    """Removes the files that killed processes left behind.

    One younger than `age` may still be in use, and stays. An age of zero removes them all.
    """
    with contextlib.suppress(OSError):
        for path in folder.glob(pattern):
            with contextlib.suppress(OSError):
                if time.time() - path.lstat().st_mtime > age.total_seconds() or not age:
                    path.unlink()


@contextlib.contextmanager
def _staged(content: bytes, scratch: Path) -> Iterator[Path]:
    """Yields a temporary file with this content, flushed to the drive. It is removed afterwards."""
    temporary = scratch / f"{uuid.uuid4().hex}.tmp"
    try:
        make_folder(scratch)
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        yield temporary
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _with_retries(step: Callable[[], object]) -> None:
    # Windows refuses while another program, such as a virus scanner, holds the file.
    for _ in range(_RETRIES):
        with contextlib.suppress(PermissionError):
            step()
            return
        time.sleep(_SECONDS_BETWEEN_RETRIES)
    step()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. Some drives cannot do more.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise


def _finish(verb: str, path: Path) -> None:
    """Makes a change to a folder's files survive a power cut, and logs it."""
    _sync_folder(path.parent)
    logger.info("%s %s.", verb, path)


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
