"""Derived data in the user's cache folder. A stale or damaged entry reads as a missing one."""

import contextlib
import re
import threading
import uuid
import zlib
from collections.abc import Callable, Sequence

from editor.locations import cache_folder

_HEADER = re.compile(rb"[\w.-]+ [0-9a-f]{8}")
_LONGEST_HEADER = 200
_damaged: list[str] = []
_ahead: dict[tuple[str, str], Callable[[str], bytes | None]] = {}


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


def read_ahead(names: Sequence[str], key: str) -> None:
    """Reads large entries on another thread, for `cached` to hand over when it is first asked."""
    found: dict[str, bytes | None] = {}
    reader = threading.Thread(target=lambda: found.update((n, read(n, key)) for n in names))
    reader.start()

    def hand_over(name: str) -> bytes | None:
        reader.join()
        return found.pop(name, None)

    _ahead.update({(name, key): hand_over for name in names})


def cached(name: str, key: str, build: Callable[[], bytes]) -> bytes:
    hand_over = _ahead.pop((name, key), None)
    content = hand_over(name) if hand_over else None
    content = read(name, key) if content is None else content
    if content is None:
        content = build()
        write(name, key, content)
    return content
