"""Where the bundled data and the user's own folders are."""

import os
import sys
from pathlib import Path

import platformdirs

from editor.system.file_names import with_home

IS_BUNDLE = hasattr(sys, "frozen")  # built by PyInstaller, for a computer with no Python
_PACKAGE = Path(__file__).parent.parent


def bundled(relative: str) -> Path:
    """A path under resources/, lexicons/ or docs/: in the installed data, else in the checkout."""
    in_wheel = _PACKAGE / "_data"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / relative


def cache_folder() -> Path:
    named = os.environ.get("HANDCAP_CACHE_DIR")
    return with_home(Path(named or platformdirs.user_cache_dir("handcap", False)))


def user_folder() -> Path:
    named = os.environ.get("HANDCAP_USER_DIR")
    return with_home(Path(named or platformdirs.user_data_dir("handcap", False)))
