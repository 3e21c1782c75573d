"""Asks for the words that a board should hold."""

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.sitting import Sitting
from editor.games.grid.asking import BuildAround
from editor.ui.controller import Controller
from editor.ui.dialogs.base import ActionDialog
from editor.ui.widgets import label, named


class BuildAroundDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        self.words = named(QLineEdit(placeholderText="SNOW SLEIGH", maxLength=80), "Words")
        effect = "This board gets new letters that hold these words. Undo brings the old ones back."
        body = label(effect, "muted", wrap=True), self.words
        super().__init__(parent, controller, "Build around words", *body, accept="Build")

    def act(self, sitting: Sitting) -> str:
        return sitting.edit(BuildAround([self.words.text()]))
