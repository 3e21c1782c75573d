"""Paths as people type them, and the names that Windows and macOS treat specially."""

import glob
import os
import re
from pathlib import Path, PurePath

_CLUTTER = re.compile(
    # Hidden files, Office's lock files, and what Explorer and the Finder leave in a folder.
    r"\..*|~\$.*|desktop\.ini|(eh)?thumbs\.db|icon\r|__macosx|.*:zone\.identifier"
    # What sync tools and browsers call a file while it arrives.
    r"|.*\.(~?tmp|part|partial|filepart|crdownload|download|!sync)",
    re.I | re.S,
)
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud", re.S)
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|$)", re.I)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')


def is_clutter(name: str) -> bool:
    """Whether a system or another program put this in a folder, unasked and mostly unseen."""
    return bool(_CLUTTER.fullmatch(name))


def placeholder_of(path: Path) -> Path:
    """The stub that iCloud leaves in place of a file that it has moved off this computer."""
    return path.parent / f".{path.name}.icloud"


def real_name(name: str) -> str:
    """The name of the file that an iCloud stub stands for. Any other name stands for itself."""
    stub = _PLACEHOLDER.fullmatch(name)
    return stub[1] if stub else name


def is_there(path: Path) -> bool:
    """Whether a folder has this file, even as a broken link or a stub that cannot be read."""
    return os.path.lexists(path) or os.path.lexists(placeholder_of(path))


def with_home(path: Path) -> Path:
    """Reads a leading ~ as the home folder. A name such as ~draft.csv is left as it is."""
    return path.expanduser() if path.parts[:1] == ("~",) else path


def expand(path: Path) -> list[Path]:
    """What a Unix shell makes of ~, * and ?, which Windows' shells pass on as they were typed.

    A name that exists, or that matches nothing, stands for itself.
    """
    path = with_home(path)
    if os.path.lexists(path):
        return [path]
    # Only * and ? are wild on Windows, where brackets are common in names.
    matches = map(Path, glob.glob(str(path).replace("[", "[[]")))  # noqa: PTH207, may be absolute
    return sorted(match for match in matches if not is_clutter(match.name)) or [path]


def windows_fault(path: PurePath) -> str:
    """Why Windows cannot have a file at this path, or nothing.

    Windows would often not say so itself: it sends nul.csv to a device, and hides a:b.csv in a.
    """
    names = path.parts[1:] if path.anchor else path.parts
    for name in names:
        if device := _DEVICE.match(name):
            return f"Windows keeps the name {device[1].upper()} for a device"
        if character := _FORBIDDEN.search(name):
            return f"Windows does not allow {character[0]!r} in a name"
        if name != ".." and name.endswith((".", " ")):
            return "Windows does not allow a name to end in a dot or a space"
    return ""
