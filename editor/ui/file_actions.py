"""Opens the File menu's dialogs, and chooses what to do with a file or folder that is dropped.

Each dialog is imported when it is needed, since the readers behind them are slow to load.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.core.days import monday_of
from editor.desk.session import EditorSession
from editor.ui.shell.controller import Controller
from editor.ui.widgets.dialogs import choose_file

_BOARDS = "Boards (*.json *.jsonl *.csv *.tsv *.xlsx *.txt);;All files (*)"
_FILES_LOOKED_INTO = 3  # to tell what kind a drop of many is


class FileActions:
    def __init__(
        self, window: QWidget, controller: Controller, move_game: Callable[[Path], None]
    ) -> None:
        self._window = window
        self._controller = controller
        self._move_game = move_game

    def choose_import(self) -> None:
        choose_file(
            self._window, "Import boards", _BOARDS, lambda path: self.open_paths([path], "review")
        )

    def open_paths(self, paths: Sequence[Path], view: str) -> None:
        """Handles files that were chosen, or dropped on the window while `view` was in front.

        A folder starts the guided move, and testers' results are imported in any view. Kids, QA
        and Words each read other files in their own way. Elsewhere they are imported as boards.
        """
        from editor.desk.solves.importing import holds_finds

        if len(paths) == 1 and paths[0].is_dir():
            self._move_game(paths[0])
        elif any(map(holds_finds, paths[:_FILES_LOOKED_INTO])):
            self.import_finds(paths)
        elif view not in ("kids", "qa", "words"):
            self._import(paths)
        elif len(paths) == 1:
            self._controller.navigated.emit(view, paths[0])
        else:
            self._controller.failed.emit("Drop one file at a time here.")

    def _import(self, paths: Sequence[Path]) -> None:
        from editor.ui.shell.import_dialog import ImportDialog

        ImportDialog(self._window, self._controller, paths).ask()

    def import_finds(self, paths: Sequence[Path] = ()) -> None:
        from editor.ui.week.solve_dialogs import FindsDialog

        FindsDialog(self._window, self._controller, paths).ask()

    def export_for_testers(self, session: EditorSession) -> None:
        from editor.ui.week.solve_dialogs import ExportDialog

        monday = monday_of(session.day_in_hand)
        ExportDialog(self._window, self._controller, session.desk, monday).ask()

    def read_through(self, session: EditorSession) -> None:
        from editor.ui.week.read_through_dialog import ReadThroughDialog

        ReadThroughDialog(self._window, self._controller, monday_of(session.day_in_hand)).ask()
