"""Files and folders that people choose, or drop on the window."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from editor.ui.controller import Controller

SHEETS = "Sheets (*.csv *.tsv *.xlsx *.txt);;All files (*)"
_BOARDS = "Boards (*.json *.jsonl *.csv *.tsv *.xlsx *.txt);;All files (*)"


def _choose(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def choose_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _choose(dialog, then)


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _choose(dialog, then)


def choose_new_file(parent: QWidget, name: str, then: Callable[[Path], object]) -> None:
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, "Export", str(Path.home()), f"{suffix[1:].upper()} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    _choose(dialog, then)


class Files:
    """Its dialogs are imported late, since most sittings never need them."""

    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def choose_import(self) -> None:
        choose_file(self._window, "Import boards", _BOARDS, lambda f: self.take([f], "review"))

    def choose_archive(self) -> None:
        choose_folder(self._window, "The folder of puzzles to adopt", self._adopt)

    def choose_publishing_folder(self) -> None:
        from editor.ui.dialogs.transfers import publish

        title = "The folder that the web server reads"
        choose_folder(self._window, title, lambda f: publish(self._window, self._controller, f))

    def take(self, paths: Sequence[Path], view: str) -> None:
        """A folder is an archive. A file is what the view in front takes, or else boards."""
        from editor.ui.dialogs.transfers import ImportDialog

        if len(paths) == 1 and paths[0].is_dir():
            self._adopt(paths[0])
        elif view not in ("kids", "qa", "words"):
            ImportDialog(self._window, self._controller, paths).ask()
        elif len(paths) == 1:
            self._controller.went.emit(view, paths[0])
        else:
            self._controller.failed.emit("Drop one file at a time here.")

    def _adopt(self, folder: Path) -> None:
        from editor.ui.dialogs.transfers import ask_to_adopt

        ask_to_adopt(self._window, self._controller, folder)
