"""Opens the window, or says why it cannot. Qt is imported only once there is a display."""

from pathlib import Path

from editor.store.workspace import find_workspace
from editor.ui import display


def launch(folder: Path | None, editor: str | None) -> int:
    workspace = find_workspace(folder, may_be_new=True)
    display.require_display()
    try:
        from editor.ui.app import run_window
    except ImportError as error:
        raise display.cannot_start(str(error)) from error
    return run_window(workspace, editor)
