"""The move's first step: which folder, or which file, holds the game's puzzles."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from editor.ui.widgets.basic import STRETCH, Button, column, label, row, styled
from editor.ui.widgets.dialogs import choose_file, choose_folder
from editor.ui.widgets.paragraph import Paragraph
from editor.ui.widgets.theme import CENTRE

_EXPLANATION = (
    "That is the folder from which your game loads its puzzles, or a copy of it.\n"
    "Handcap shows you how it reads them before it adopts any, and changes nothing in that folder."
)
_FILES = "Puzzles (*.json *.js *.mjs *.jsonl *.csv *.tsv *.xlsx *.txt);;All files (*)"


class ChoosePage(QFrame):
    chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "drop")
        self.folder = Button("Choose a &folder…", self._choose_folder, "primary")
        self.file = Button("Choose &one file…", self._choose_file)
        self.notice = Paragraph()
        title = label("Drop your game's folder here", "title")
        explanation = Paragraph(_EXPLANATION, "muted")
        one_file = Paragraph("If one file or sheet holds all the days, choose that.", "small")
        for text in (title, explanation, one_file, self.notice):
            text.setAlignment(CENTRE)
        buttons = row(STRETCH, self.folder, self.file, STRETCH, margins=(0, 8, 0, 0))
        parts = STRETCH, title, explanation, buttons, one_file, self.notice, STRETCH
        self.setLayout(column(*parts, spacing=12, margins=(40, 20, 40, 20)))

    def _choose_folder(self) -> None:
        choose_folder(self.window(), "Choose your game's folder", self.chosen.emit)

    def _choose_file(self) -> None:
        choose_file(self.window(), "Choose a file of your game's puzzles", _FILES, self.chosen.emit)
