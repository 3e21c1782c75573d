"""Chooses what to do with a file or folder, from a menu or a drop.

Each dialog is imported when it is needed, since the readers behind them are slow to load.
"""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.ui.shell.controller import Controller
from editor.ui.widgets.dialogs import choose_file, choose_folder

_BOARDS = "Boards (*.json *.jsonl *.csv *.tsv *.xlsx *.txt);;All files (*)"


class FileActions:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window = window
        self._controller = controller

    def choose_import(self) -> None:
        choose_file(
            self._window, "Import boards", _BOARDS, lambda path: self.open_paths([path], "review")
        )

    def choose_archive(self) -> None:
        choose_folder(self._window, "Choose the folder of puzzles to adopt", self._adopt)

    def learn_format(self) -> None:
        from editor.ui.shell.format_dialog import FormatDialog

        FormatDialog(self._window, self._controller).ask()

    def open_paths(self, paths: Sequence[Path], view: str) -> None:
        """Handles files that were chosen, or dropped on the window while `view` was in front.

        A folder is adopted. Kids, QA and Words each read a file in their own way. In the other
        views, files are imported as boards.
        """
        if len(paths) == 1 and paths[0].is_dir():
            self._adopt(paths[0])
        elif view not in ("kids", "qa", "words"):
            self._import(paths)
        elif len(paths) == 1:
            self._controller.navigated.emit(view, paths[0])
        else:
            self._controller.failed.emit("Drop one file at a time here.")

    def _import(self, paths: Sequence[Path]) -> None:
        from editor.ui.shell.import_dialogs import ImportDialog

        ImportDialog(self._window, self._controller, paths).ask()

    def _adopt(self, folder: Path) -> None:
        from editor.ui.shell.import_dialogs import ask_to_adopt

        ask_to_adopt(self._window, self._controller, folder)
