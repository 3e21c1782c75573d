"""The dialog that shows how much of a school's word list can be used, and then loads it."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from editor.desk.core.desk import Desk
from editor.desk.kids import school_list
from editor.desk.session import EditorSession
from editor.messages.errors import HandcapError
from editor.store.house_changes import WordChange
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import ReportBox, form
from editor.ui.widgets.fields import Choice
from editor.words.verdict import ReadingLevel

_EFFECT = (
    "Kids boards will require these words, and new boards will be built from them as far as they "
    "go. Each word still has to be read."
)


class SchoolDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, desk: Desk, path: Path) -> None:
        self._desk = desk
        self._path = path
        self._lines: list[WordChange] = []
        self.level = Choice("Taught to")
        levels = {level: f"{level.title()} readers, of {level.ages}" for level in ReadingLevel}
        self.level.offer(levels, ReadingLevel.FLUENT)
        self.replaces = QCheckBox("&Replace the list that is loaded for those readers")
        self.report = ReportBox("What the list holds")
        fields = form(("&Taught to", self.level), ("", self.replaces))
        body = label(_EFFECT, "muted", wrap=True), fields, (self.report, 1)
        super().__init__(parent, controller, f"Load {path.name}", *body, accept="Load the list")
        self.level.currentIndexChanged.connect(self._read)
        self.replaces.toggled.connect(self._read)
        self._read()

    def _read(self) -> None:
        level, replaces = ReadingLevel(self.level.value), self.replaces.isChecked()
        try:
            loaded = school_list.read(self._desk, self._path, level, replaces=replaces)
        except HandcapError as error:
            self.report.show_lines([error.message])
            self.say("Nothing can be loaded until this problem is fixed.", blocks=True)
            return
        self._lines = loaded.lines
        *details, summary = loaded.describe()
        self.report.show_lines(details)
        self.say(summary, blocks=not loaded.lines, is_error=False)

    def act(self, session: EditorSession) -> str:
        return session.change_house(self._lines, f"Load the school list {self._path.name}")
