"""Keeps the traceback of a fault in Handcap itself, and gives the sentence to show instead."""

import datetime as dt
import traceback

from editor import __version__
from editor.system.locations import user_folder


def log_unexpected(error: BaseException) -> str:
    path = user_folder() / "handcap.log"
    summary = f"Handcap met a fault of its own ({type(error).__name__}: {error})."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{dt.datetime.now(dt.UTC).isoformat()} handcap {__version__}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return summary
    return f"{summary} The details are in {path}."
