"""The dialog that plans a theme for a date's empty slots."""

import datetime as dt

from PySide6.QtWidgets import QCheckBox, QWidget

from editor.desk.schedule import planning
from editor.desk.session import EditorSession
from editor.games.themes import NO_THEME
from editor.messages.errors import Refused
from editor.messages.phrases import full_day
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, column, label, row
from editor.ui.widgets.dialogs import form
from editor.ui.widgets.fields import ThemeFields

_EFFECT = "Each board generated for this day will include as many of these words as fit."
_FULL = "This day already has all of its boards. To give one a theme, open it and press Shift+E."


class PlanThemeDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, session: EditorSession, date: dt.date
    ) -> None:
        self._date = date
        desk = session.desk
        planned = planning.planned(desk, date)
        empty_modes = planning.open_modes(desk, date)
        # The day's modes may have different themes. Start from the one with the most words.
        self.fields = ThemeFields(
            max(planned.values(), key=lambda theme: len(theme.words), default=NO_THEME)
        )
        self.modes = {mode: QCheckBox(desk.catalog.label(mode)) for mode in empty_modes}
        for mode, box in self.modes.items():
            box.setChecked(mode in planned or not planned)
        self.remove = Button("Take the theme off", self._remove, "flat")
        boxes = column(*self.modes.values(), margins=(0, 4, 0, 0))
        fields = form(*self.fields.rows)
        if empty_modes:
            fields.addRow("Modes", boxes)
        body = label(_EFFECT, "muted", wrap=True), fields, row(self.remove, STRETCH)
        super().__init__(parent, controller, f"Theme for {full_day(date)}", *body, accept="Plan it")
        self.remove.setVisible(bool(planned))
        if not empty_modes:
            self.say(_FULL, blocks=True, is_error=False)

    def act(self, session: EditorSession) -> str:
        chosen = [mode for mode, box in self.modes.items() if box.isChecked()]
        if not chosen:
            raise Refused("usage", "Choose at least one mode.")
        desk = session.desk
        lines = planning.plan_theme(desk, self._date, self.fields.theme, chosen)
        unticked = self.modes.keys() - chosen
        if dropped := [mode for mode in planning.planned(desk, self._date) if mode in unticked]:
            planning.clear_theme(desk, self._date, dropped)
        return " ".join(lines)

    def _remove(self) -> None:
        if self._controller.run(lambda session: planning.clear_theme(session.desk, self._date)):
            self.reject()
