"""Works out why Qt cannot open a window, since its own error can name the wrong library."""

import ctypes
import os
import sys

from editor.messages.errors import Refused

# What Qt loads on X11, and the Debian or Ubuntu package that has it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_WITHOUT_A_WINDOW = (
    "These commands need no window: generate, queue, show, move, approve, why, verify and all "
    'the others that "handcap --help" lists.'
)


def require_display() -> None:
    """Raises `Refused` if there is no display. Windows and macOS always have one."""
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, settings)):
        message = "There is no display to open the window on: DISPLAY is not set."
        raise Refused("no_display", f"{message} {_WITHOUT_A_WINDOW}")


def _can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages() -> list[str]:
    """Returns the Debian packages whose libraries Qt needs and this system lacks."""
    if not sys.platform.startswith("linux"):
        return []
    return [package for library, package in LIBRARIES.items() if not _can_load(library)]


def cannot_start(qt_says: str) -> Refused:
    """Returns the error to show when Qt has failed to start, given Qt's own message."""
    if packages := missing_packages():
        cause = (
            "The window needs system libraries that are missing. On Debian or Ubuntu, run:\n"
            f"  sudo apt-get install {' '.join(packages)}\n"
        )
    elif "could not connect to display" in qt_says:
        cause = f"The display {os.environ.get('DISPLAY', '')} does not answer. Check DISPLAY. "
    else:
        cause = f"The window could not start: {qt_says.strip().splitlines()[0].rstrip('.')}. "
    return Refused("no_display", cause + _WITHOUT_A_WINDOW)
