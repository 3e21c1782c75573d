"""The only ways into `editor.ui` from the commands. Each says why, if Qt cannot start.

Importing this module loads neither Qt nor the desk, so every function imports what it needs.
"""

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

from editor.messages.errors import Refused
from editor.ui import display

if TYPE_CHECKING:
    from editor.desk.core.desk import Desk
    from editor.desk.kids.word_survey import Survey


def launch(folder: Path | None, editor: str | None) -> int:
    """Opens the window, and returns the exit code once it is closed."""
    from editor.store.preferences import is_first_launch
    from editor.store.workspace import find_workspace

    workspace = find_workspace(folder, may_be_new=True)
    display.require_display()
    try:
        from editor.ui.app import run_window
    except ImportError as error:
        raise display.cannot_start(str(error)) from error
    is_named = folder or os.environ.get("HANDCAP_WORKSPACE")
    return run_window(workspace, editor, welcomes=not is_named and is_first_launch())


def show_failure(message: str) -> None:
    """Says in a dialog why the window did not open, if Qt can do that much."""
    with contextlib.suppress(Refused, ImportError):
        display.require_display()
        from editor.ui.app import run_failure_dialog

        run_failure_dialog(message)


def export_pdf(desk: "Desk", survey: "Survey", path: Path) -> None:
    """Writes the Kids PDF, which needs Qt but no display."""
    try:
        from editor.ui.kids.pdf import write_pdf_without_a_window
    except ImportError as error:
        raise display.cannot_start(str(error)) from error
    write_pdf_without_a_window(desk, survey, path)
