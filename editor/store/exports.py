"""Writes exports, such as sheets, without replacing a file that someone may have worked on.

The cache remembers what was last exported under each name. A file that has not changed since may
be replaced. With no such memory, as on another computer, an export is refused more often.
"""

import datetime as dt
import hashlib
from collections.abc import Iterable
from pathlib import Path

from editor.messages.errors import Refused
from editor.store import files
from editor.system import cache
from editor.system.file_names import is_there

_CACHE_KEY = "1"  # not Handcap's version: an upgrade changes nothing that was exported
_DIGEST_LENGTH = 16
ADVICE = "Choose another name, or delete it first."


def export(path: Path, content: bytes) -> None:
    """Writes a file. Raises Refused if one is there that is not an untouched export."""
    if may_hold_work(path) and not files.has_content(path, content):
        message = f"{path} is not as Handcap exported it, so it may hold someone's work."
        raise Refused("file_exists", f"{message} {ADVICE}")
    overwrite(path, content)


def overwrite(path: Path, content: bytes, parts: Iterable[str] = ()) -> None:
    """Writes a file in place of any that is there.

    A digest of each of `parts`, such as the rows of a sheet, is remembered for `exported_parts`.
    """
    files.sweep(path.parent, files.TEMPORARY, dt.timedelta(minutes=10))
    files.replace(path, content, path.parent)
    digests = [_digest(content), *map(digest_of_part, parts)]
    cache.write(_cache_name(path), _CACHE_KEY, " ".join(digests).encode())


def may_hold_work(path: Path) -> bool:
    """Whether a file is there that is neither empty nor just as it was exported."""
    if not path.is_file():
        return is_there(path) and not path.is_dir()  # A folder gets its own error on writing.
    with files.writing(path), path.open("rb") as file:
        on_disk = hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]
    is_empty = on_disk == _digest(b"")
    return not is_empty and on_disk not in _remembered(path)[:1]


def exported_parts(path: Path) -> set[str]:
    """The digests of the parts, such as rows, that were last exported under this name."""
    return set(_remembered(path)[1:])


def digest_of_part(text: str) -> str:
    return _digest(text.encode(errors="replace"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGEST_LENGTH]


def _cache_name(path: Path) -> str:
    return f"export-{_digest(bytes(path.resolve()))}.txt"


def _remembered(path: Path) -> list[str]:
    """Returns the digest of the last export under this name, and then those of its parts."""
    return (cache.read(_cache_name(path), _CACHE_KEY) or b"").decode().split()
