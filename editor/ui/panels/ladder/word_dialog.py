"""Asks for one word, and says as it is typed what it would do."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.sitting import Sitting
from editor.errors import HandcapError
from editor.games.ladder.steps import LENGTH
from editor.ui.controller import Controller
from editor.ui.dialogs.base import ActionDialog
from editor.ui.widgets import named


class WordDialog(ActionDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        accept: str,
        preview: Callable[[str], str],
        act: Callable[[Sitting, str], str],
    ) -> None:
        """`preview` raises HandcapError for a word that will not do."""
        self._preview, self._act = preview, act
        self.word = named(QLineEdit(maxLength=40), "Word")
        super().__init__(parent, controller, title, self.word, accept=accept)
        self.word.textChanged.connect(self._read)
        self._read("")

    def _read(self, text: str) -> None:
        if len(text.strip()) < LENGTH:
            self.say("Type a word of four letters.", blocks=True, is_fault=False)
            return
        try:
            self.say(self._preview(text))
        except HandcapError as error:
            self.say(error.message, blocks=True)

    def act(self, sitting: Sitting) -> str:
        return self._act(sitting, self.word.text())
