"""Derived data in the user's cache folder. A stale or damaged entry reads as a missing one.

An entry is one file. Its first line holds a key, which says what the content was derived from,
and a checksum of that content.
"""

import contextlib
import logging
import re
import uuid
import zlib
from collections.abc import Callable

from editor.system.locations import cache_folder

logger = logging.getLogger(__name__)

_HEADER = re.compile(rb"[\w.-]+ [0-9a-f]{8}")


def _header(key: str, content: bytes) -> bytes:
    return f"{key} {zlib.crc32(content):08x}".encode()


def read(name: str, key: str) -> bytes | None:
    """The entry of this name, if it was written under this key and is whole."""
    try:
        with (cache_folder() / name).open("rb") as file:
            header, content = file.readline().rstrip(b"\n"), file.read()
    except OSError:
        return None
    if header == _header(key, content):
        return content
    if header.startswith(f"{key} ".encode()) or not _HEADER.fullmatch(header):
        _set_aside(name)  # Another key would only be stale.
    return None


def _set_aside(name: str) -> None:
    path = cache_folder() / name
    with contextlib.suppress(OSError):
        path.replace(path.with_name(f"{name}.damaged"))
    logger.warning("A damaged cache file was set aside and rebuilt: %s.", name)


def write(name: str, key: str, content: bytes) -> None:
    folder = cache_folder()
    temporary = folder / f"{name}.{uuid.uuid4().hex}.tmp"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(_header(key, content) + b"\n" + content)
        temporary.replace(folder / name)
    except OSError:
        # A cache that cannot be written costs time and nothing else.
        with contextlib.suppress(OSError):
            temporary.unlink()


def cached(name: str, key: str, build: Callable[[], bytes]) -> bytes:
    """The entry of this name, which is built and written if it cannot be read."""
    content = read(name, key)
    if content is None:
        content = build()
        write(name, key, content)
    return content
