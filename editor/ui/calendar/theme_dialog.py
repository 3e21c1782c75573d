"""The dialog that puts a theme on a whole day: on its queued boards, and on those still to come."""

import datetime as dt

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QWidget

from editor.desk.core.desk import Desk
from editor.desk.schedule import planning
from editor.desk.session import EditorSession
from editor.games.themes import NO_THEME
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import full_day, short_day
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.basic import STRETCH, Button, column, frame, label, row, styled
from editor.ui.widgets.dialogs import form, show_report
from editor.ui.widgets.fields import ThemeFields

_EFFECT = (
    "Each board will hold as many of these words as fit, so put the most important first. "
    "Undo takes it all back."
)
_ALL_APPROVED = "This day's boards are all approved. Reopen one to give it a theme."
_SIZE = QSize(560, 420)


class DayThemeDialog(WorkingDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, session: EditorSession, date: dt.date
    ) -> None:
        super().__init__(parent, controller, f"Theme for {full_day(date)}", _SIZE)
        self._date = date
        desk = session.desk
        self._planned = planning.planned(desk, date)
        empty = planning.open_modes(desk, date)
        queued = {review.mode: review for review in planning.queued_boards(desk, date)}
        # The day's modes may have different themes. Start from the one with the most words.
        themes = [*self._planned.values(), *(review.theme for review in queued.values())]
        self.fields = ThemeFields(max(themes, key=lambda theme: len(theme.words), default=NO_THEME))
        self.modes: dict[str, QCheckBox] = {}
        for mode in desk.modes:
            if mode.name in queued:
                # A board that someone has worked on is replaced only if they ask for that.
                review = queued[mode.name]
                is_wanted = not review.has_work
                effect = "new letters"
                if review.theme:
                    effect += ", in place of its theme"
                elif review.has_work:
                    effect += ", though it has been edited"
            elif mode.name in empty:
                is_wanted = mode.name in self._planned or not self._planned
                effect = "when it is generated"
            else:
                continue
            self.modes[mode.name] = QCheckBox(f"{mode.label}: {effect}")
            self.modes[mode.name].setChecked(is_wanted)
        self.remove = Button("Take the planned theme off", self._remove, "flat")
        fields = form(*self.fields.rows)
        if self.modes:
            fields.addRow("Modes", column(*self.modes.values(), margins=(0, 4, 0, 0)))
        self._form = frame(
            column(
                label(_EFFECT, "muted", wrap=True),
                fields,
                row(self.remove, STRETCH),
                STRETCH,
                spacing=12,
            )
        )
        self.pages.addWidget(self._form)
        self.remove.setVisible(bool(self._planned))
        self.accept_button.setText("Use this theme")
        for field in (self.fields.words, self.fields.title):
            field.textEdited.connect(lambda: self.remark.setVisible(not self.modes))
        self.put_last_in_tab_order()
        self._show_form()
        if not self.modes:
            self.say(_ALL_APPROVED, blocks=True, is_error=False)

    def _show_form(self, error: HandcapError | None = None) -> None:
        self.pages.setCurrentWidget(self._form)
        self.accept_button.setEnabled(True)
        self.fields.words.setFocus()
        if error:
            self.say(error.message)
            styled(self.remark, "error")

    def accept(self) -> None:
        date = self._date
        chosen = [mode for mode, box in self.modes.items() if box.isChecked()]
        dropped = [mode for mode in self._planned if mode in self.modes and mode not in chosen]
        try:
            theme = self.fields.theme
            if not chosen:
                raise Refused("usage", "Choose at least one mode.")
        except HandcapError as error:
            self._show_form(error)
            return

        def work(desk: Desk, task: Task) -> planning.DayChange:
            change = planning.theme_for_day(
                desk, date, theme, chosen, rebuild=True, progress=task.report_or_stop
            )
            return change.then(planning.without_theme(desk, date, dropped)) if dropped else change

        self.remark.hide()
        if session := self._controller.session:
            session.desk.writer.wait()  # The work reads the boards from disk.
        self.work("Building boards around the theme", work, self._apply, self._show_form)

    def _apply(self, change: planning.DayChange) -> None:
        name = f"Put a theme on {short_day(self._date)}"
        window = self.parentWidget()
        if not self._controller.run(lambda session: session.change_day(change, name)):
            self._show_form()
            return
        super().accept()
        if change.notes and window:
            show_report(
                window, "The theme is on, with some exceptions", change.summary, change.notes
            )

    def _remove(self) -> None:
        def operation(session: EditorSession) -> str:
            change = planning.without_theme(session.desk, self._date)
            return session.change_day(change, f"Take the theme off {short_day(self._date)}")

        if self._controller.run(operation):
            self.reject()
