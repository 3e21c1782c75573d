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

_EFFECT = "When boards are generated for this day, each holds as many of these words as fit."
_FULL = "This day has no empty slot for a theme. Open a board, and press Shift+E to give it one."


class PlanThemeDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, session: EditorSession, date: dt.date
    ) -> None:
        desk, self._date = session.desk, date
        planned, empty = planning.planned(desk, date), planning.open_modes(desk, date)
        self.fields = ThemeFields(
            max(planned.values(), key=lambda t: len(t.words), default=NO_THEME)
        )
        self.modes = {mode: QCheckBox(desk.catalog.label(mode)) for mode in empty}
        for mode, box in self.modes.items():
            box.setChecked(mode in planned or not planned)
        self.remove = Button("Take the theme off", self._remove, "flat")
        boxes = column(*self.modes.values(), margins=(0, 4, 0, 0))
        body = (
            label(_EFFECT, "muted", wrap=True),
            form(*self.fields.rows, *([("Modes", boxes)] if empty else [])),
            row(self.remove, STRETCH),
        )
        super().__init__(parent, controller, f"Theme for {full_day(date)}", *body, accept="Plan it")
        self.remove.setVisible(bool(planned))
        if not empty:
            self.say(_FULL, blocks=True, is_fault=False)

    def act(self, session: EditorSession) -> str:
        chosen = [mode for mode, box in self.modes.items() if box.isChecked()]
        if not chosen:
            raise Refused("usage", "Choose at least one mode.")
        desk, date = session.desk, self._date
        lines = planning.plan_theme(desk, date, self.fields.theme, chosen)
        if dropped := [m for m in planning.planned(desk, date) if m in self.modes.keys() - chosen]:
            planning.clear_theme(desk, date, dropped)
        return " ".join(lines)

    def _remove(self) -> None:
        if self._controller.run(lambda session: planning.clear_theme(session.desk, self._date)):
            self.reject()
