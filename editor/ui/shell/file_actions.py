"""Chooses what to do with a file or folder, from a menu or a drop.

The import dialog is imported when it is needed, since the readers behind it are slow to load.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.ui.shell.controller import Controller
from editor.ui.widgets.dialogs import choose_file

_BOARDS = "Boards (*.json *.jsonl *.csv *.tsv *.xlsx *.txt);;All files (*)"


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

        A folder starts the guided move. Kids, QA and Words each read a file in their own way. In
        the other views, files are imported as boards.
        """
        if len(paths) == 1 and paths[0].is_dir():
            self._move_game(paths[0])
        elif view not in ("kids", "qa", "words"):
            self._import(paths)
        elif len(paths) == 1:
            self._controller.navigated.emit(view, paths[0])
        else:
            self._controller.failed.emit("Drop one file at a time here.")

    def _import(self, paths: Sequence[Path]) -> None:
        from editor.ui.shell.import_dialog import ImportDialog

        ImportDialog(self._window, self._controller, paths).ask()
