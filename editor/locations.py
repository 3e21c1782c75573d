"""Where the bundled data and the user's own folders are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def bundled(relative: str) -> Path:
    """A path under resources/ or lexicons/: inside the wheel if installed, else in the checkout."""
    in_wheel = _PACKAGE / "_data"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / relative


def cache_folder() -> Path:
    return Path(
        os.environ.get("HANDCAP_CACHE_DIR") or platformdirs.user_cache_dir("handcap", False)
    )


def user_folder() -> Path:
    return Path(os.environ.get("HANDCAP_USER_DIR") or platformdirs.user_data_dir("handcap", False))
