"""Opens the window, or says why it cannot. Qt is imported only once there is a display."""

import builtins
import functools
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from editor.store.workspace import find_workspace
from editor.ui import display
from editor.words import bundled_data

if TYPE_CHECKING:
    from editor.desk.core.desk import Desk
    from editor.desk.kids.word_survey import Survey


@functools.cache
def start_loading() -> None:
    bundled_data.read_ahead()
    # PySide would read the source of every later import, for a feature that Handcap does not use.
    plain_import = builtins.__import__
    import_module("PySide6")
    builtins.__import__ = plain_import


def launch(folder: Path | None, editor: str | None) -> int:
    workspace = find_workspace(folder, may_be_new=True)
    display.require_display()
    try:
        start_loading()
        from editor.ui.app import run_window
    except ImportError as error:
        raise display.cannot_start(str(error)) from error
    return run_window(workspace, editor)


def export_pdf(desk: "Desk", survey: "Survey", path: Path) -> None:
    """Needs Qt, but no display."""
    try:
        from editor.ui.kids.pdf import write_pdf_without_a_window
    except ImportError as error:
        raise display.cannot_start(str(error)) from error
    write_pdf_without_a_window(desk, survey, path)
