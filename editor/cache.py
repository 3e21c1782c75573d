"""Derived data in the user's cache folder. A stale or damaged entry reads as a missing one."""

import contextlib
import re
import uuid
import zlib
from collections.abc import Callable

from editor.locations import cache_folder

_HEADER = re.compile(rb"[\w.-]+ [0-9a-f]{8}")
_LONGEST_HEADER = 200
_damaged: list[str] = []


def _header(key: str, content: bytes) -> bytes:
    return f"{key} {zlib.crc32(content):08x}".encode()


def read(name: str, key: str) -> bytes | None:
    try:
        with (cache_folder() / name).open("rb", buffering=0) as file:
            header = file.read(_LONGEST_HEADER).partition(b"\n")[0]
            file.seek(len(header) + 1)  # so that megabytes are read once, and not copied
            content = file.readall()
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
    _damaged.append(name)


def take_damage_report() -> str:
    """A sentence on the entries found damaged since this was last asked, or nothing."""
    names, _damaged[:] = ", ".join(_damaged[:3]), []
    return f"Damaged cache files were set aside and rebuilt: {names}." if names else ""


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
