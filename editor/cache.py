"""Derived data in the user's cache folder. A stale or damaged entry reads as a missing one."""

import contextlib
import uuid
import zlib
from collections.abc import Callable

from editor.locations import cache_folder


def _header(key: str, content: bytes) -> bytes:
    return f"{key} {zlib.crc32(content):08x}".encode()


def read(name: str, key: str) -> bytes | None:
    try:
        header, _, content = (cache_folder() / name).read_bytes().partition(b"\n")
    except OSError:
        return None
    return content if header == _header(key, content) else None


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
    content = read(name, key)
    if content is None:
        content = build()
        write(name, key, content)
    return content
