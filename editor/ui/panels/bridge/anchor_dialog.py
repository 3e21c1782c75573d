"""Asks for a new anchor, and shows the par that it would give."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.review import Assessment
from editor.desk.sitting import Sitting
from editor.errors import HandcapError
from editor.games.bridge.edits import End, ReplaceAnchor
from editor.games.bridge.wording import LONGEST
from editor.ui.controller import Controller
from editor.ui.dialogs.base import ActionDialog, form

_PAUSE = 150  # milliseconds; each preview builds a graph, so not one for every key


class AnchorDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, shown: Assessment, end: End, offer: str
    ) -> None:
        self._shown, self._end = shown, end
        self.entry = QLineEdit(offer.upper(), maxLength=LONGEST)
        body = form((f"New &{end}", self.entry))
        super().__init__(parent, controller, f"Replace the {end}", body, accept="Replace")
        self.setMinimumWidth(540)
        pause = QTimer(self, singleShot=True, interval=_PAUSE)
        pause.timeout.connect(self._preview)
        self.entry.textEdited.connect(lambda: pause.start())
        self.entry.selectAll()
        self.entry.setFocus()
        self._preview()

    @property
    def _edit(self) -> ReplaceAnchor:
        return ReplaceAnchor(self._end, self.entry.text())

    def _preview(self) -> None:
        sitting = self._controller.sitting
        if sitting is None or not self.entry.text().strip():
            self.say("Type any word to see the par that it gives.")
            return
        try:
            self.say(sitting.desk.evaluate(self._shown.edited(self._edit)[0]).gist)
        except HandcapError as error:
            self.say(error.message)

    def act(self, sitting: Sitting) -> str:
        return sitting.edit(self._edit)
