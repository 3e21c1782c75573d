"""The dialogs that export boards for testers, and that import what they found."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.solves import exporting, importing
from editor.desk.solves.outcome import outcome_for
from editor.desk.solves.refusals import refusal_lines, refused_tries
from editor.desk.window_wording import without_flags
from editor.games.history import WEEK
from editor.messages.errors import HandcapError
from editor.ui.shell.board_dialogs import DaysAndModes
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.basic import Button, column, frame, label, styled
from editor.ui.widgets.dialogs import (
    SHEET_FILE_FILTER,
    Dialog,
    ReportBox,
    choose_file,
    choose_new_file,
    form,
    show_report,
)

_PURPOSE = "One page that plays these days' grids offline, on a phone or a laptop."
_HOW_TO_IMPORT = (
    "Paste what testers sent back, or choose a file: a tester's, or a sheet of counts with the "
    "columns word, date, mode, found and players. You can also drop several files on the window."
)


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, desk: Desk, start: dt.date) -> None:
        self._window = parent
        self._controller = controller
        grids = exporting.grid_modes(desk)
        offered = [mode for mode in desk.modes if mode.name in grids]
        self.fields = DaysAndModes(start, WEEK, offered, grids)
        body = label(_PURPOSE, wrap=True), self.fields.form
        super().__init__(parent, "Export for testers", *body, accept="Save as…")
        self.fields.on_change(self._check)
        self.accepted.connect(self._choose_file)
        desk.writer.wait()  # The work reads the boards from disk.
        self._check()

    def _check(self) -> None:
        try:
            self.fields.chosen()
        except HandcapError as error:
            self.say(without_flags(error.message), blocks=True)
        else:
            self.say(exporting.HOLDS_THE_ANSWERS)

    def _choose_file(self) -> None:
        # These are copied, since the dialog is gone by the time that a file has been chosen.
        window, controller = self._window, self._controller
        start, days, modes = self.fields.chosen()

        def show(done: exporting.Exported) -> None:
            show_report(window, "The page for testers is ready", done.summary, done.left_out)

        def write(path: Path) -> None:
            def work(desk: Desk, task: Task) -> exporting.Exported:
                return exporting.export(desk, path, start, days, modes, task.report_or_stop)

            controller.in_background("Writing the page", work, show)

        choose_new_file(window, f"test-solves-{start}.html", write)


class FindsDialog(WorkingDialog):
    """Takes pasted text or files, imports them, and then shows what the counts have found."""

    def __init__(self, parent: QWidget, controller: Controller, paths: Sequence[Path] = ()) -> None:
        super().__init__(parent, controller, "Import testers' results", QSize(820, 560))
        self._paths = paths
        self._is_done = False
        self.pasted = styled(QPlainTextEdit(tabChangesFocus=True), "lines", "The testers' text")
        self.pasted.textChanged.connect(self._text_changed)
        self.order = date_order_choice()
        dates = form(("&Dates such as 04/01/2027", self.order))
        self._asking = frame(column(label(_HOW_TO_IMPORT, wrap=True), (self.pasted, 1), dates))
        self.outcome = ReportBox("What the counts show")
        self.choose = Button("Choose a &file…", self._choose_file)
        self.button_row.insertWidget(0, self.choose)
        self.pages.addWidget(self._asking)
        self.pages.addWidget(self.outcome)
        self.put_last_in_tab_order(self.choose)
        self.accept_button.setText("Import")
        self.pages.setCurrentWidget(self._asking)
        self.pasted.setFocus()
        self._text_changed()
        if paths:
            self.accept()

    def _text_changed(self) -> None:
        self._paths = () if self.pasted.toPlainText() else self._paths
        self.accept_button.setEnabled(bool(self._paths or self.pasted.toPlainText().strip()))

    def _choose_file(self) -> None:
        choose_file(self, "Choose testers' results", SHEET_FILE_FILTER, self._take_file)

    def _take_file(self, path: Path) -> None:
        self._paths = [path]
        self.accept()

    def accept(self) -> None:
        if self._is_done:
            super().accept()
            return
        paths, pasted, order = self._paths, self.pasted.toPlainText(), self.order.value

        def work(desk: Desk, _: Task) -> list[str]:
            reading = importing.read(desk, paths, pasted, order)
            importing.save(desk, reading)
            outcome = outcome_for(desk, reading.boards)
            refusals = refusal_lines(refused_tries(desk, outcome.counts))
            remarks = reading.summary, *reading.left_out, *reading.uncounted
            return [*remarks, *outcome.describe(desk), *refusals]

        self.choose.setEnabled(False)
        self.remark.hide()
        self.work("Importing the results", work, self._show_outcome, self._show_failure)

    def _show_outcome(self, lines: list[str]) -> None:
        self._is_done = True
        self.outcome.show_lines(lines)
        self.pages.setCurrentWidget(self.outcome)
        self.choose.hide()
        self.cancel_button.hide()
        self.accept_button.setText("Close")
        self.accept_button.setEnabled(True)
        self.accept_button.setFocus()

    def _show_failure(self, error: HandcapError) -> None:
        """Goes back to the question. The first few faults are enough to mend the file by."""
        lines = without_flags(error.message).splitlines()
        self.pages.setCurrentWidget(self._asking)
        self.choose.setEnabled(True)
        self.say("\n".join(lines if len(lines) <= 5 else [*lines[:3], "…", lines[-1]]), blocks=True)
        self._text_changed()
