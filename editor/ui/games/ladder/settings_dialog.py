"""The dialog for the team's own dictionary, and for whether the target varies."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from editor.games.ladder.settings import LadderSettings
from editor.games.ladder.team_words import account_of
from editor.messages.errors import BadInput
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Button, label, named, row
from editor.ui.widgets.dialogs import ReportBox, choose_file, form

_WORD_LISTS = "Word lists (*.txt *.csv *.tsv *.json *.xlsx *.dic);;All files (*)"
_BUILT_IN = "With no file, ladders accept the most familiar words of Handcap's lexicon."
_EFFECT = "These are shared with the workspace. Ladders that are already approved do not change."


class LadderSettingsDialog(ActionDialog):
    """Shows what a file gives before it is saved, and will not save one that cannot be read."""

    def __init__(self, parent: QWidget, controller: Controller, desk: Desk) -> None:
        self._desk = desk
        settings = desk.context.settings(LadderSettings)
        self.file = QLineEdit(settings.dictionary or "", placeholderText="Handcap's own")
        self.choose = Button("Choose…", self._choose)
        self.vary = QCheckBox(f"&Vary the target each day, in place of {settings.target.upper()}")
        self.vary.setChecked(settings.vary_target)
        self.account = ReportBox("What the dictionary has")
        file_row = row((named(self.file, "Dictionary"), 1), self.choose)
        super().__init__(
            parent,
            controller,
            "Dictionary and target",
            form(("Dictionary", file_row), ("Target", self.vary)),
            (self.account, 1),
            label(_EFFECT, "muted", wrap=True),
            accept="Save",
        )
        self.setMinimumWidth(640)
        self.file.editingFinished.connect(self._describe)
        self._describe()

    def _choose(self) -> None:
        def take(path: Path) -> None:
            self.file.setText(self._desk.team_lists.name_of(path))
            self._describe()

        choose_file(self, "Choose the ladder's dictionary", _WORD_LISTS, take)

    def _lines(self) -> list[str]:
        if name := self.file.text().strip():
            return account_of(self._desk.team_lists.get(name), self._desk.context.vocabulary)
        return [_BUILT_IN]

    def _describe(self) -> None:
        try:
            self.account.show_lines(self._lines())
        except BadInput as error:
            self.account.show_lines([error.message])

    def act(self, session: EditorSession) -> str:
        self._lines()  # Raises if the file cannot be read.
        desk = session.desk
        changes = {
            "dictionary": self.file.text().strip() or None,
            "vary_target": self.vary.isChecked(),
        }
        table = desk.context.settings(LadderSettings).model_copy(update=changes)
        session.change_settings(desk.settings.with_table(table))
        return "Settings saved."
