"""Opens the window, or says why it cannot. Qt is imported only once there is a display."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from editor.store.workspace import find_workspace
from editor.ui import display

if TYPE_CHECKING:
    from editor.desk.desk import Desk
    from editor.desk.kids import Survey


def load_the_desk() -> None:
    """Before Qt, which once loaded reads the source of every module that is imported after it."""
    import_module("editor.desk.sitting")
    import_module("editor.games.grid.game")


def launch(folder: Path | None, editor: str | None) -> int:
    workspace = find_workspace(folder, may_be_new=True)
    display.require_display()
    load_the_desk()
    try:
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
