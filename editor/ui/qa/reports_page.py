"""A sheet of player reports, answered and grouped, with the real faults first."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.desk.qa.why import Answer
from editor.desk.reports.sheet import Group, Reports, answer_sheet
from editor.desk.session import EditorSession
from editor.ui.qa.why_page import TONES, answer_title
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, label, row
from editor.ui.widgets.dialogs import SHEETS, Lines, choose_file, choose_new_file
from editor.ui.widgets.table import Column, Table, muted


def _rows(group: Group) -> str:
    return ", ".join(str(report.row.number) for report in group.reports[:30])


def _for_the_team(group: Group) -> str:
    first = group.reports[0]
    return first.doubt + first.likely[0].detail


_COLUMNS: list[Column[Group]] = [
    Column("Word", 110, lambda group: group.word.upper(), bold=True),
    Column("Answer", 130, lambda group: answer_title(group.answer)),
    Column("Cause", 310, lambda group: group.blame.value, lambda group: TONES[group.blame]),
    Column("Reports", 70, lambda group: str(len(group.reports)), order=lambda g: len(g.reports)),
    Column("Rows", 80, _rows, muted),
    Column("For the team", 220, _for_the_team, muted),
    Column("For the player", 100, lambda group: group.reports[0].likely[0].message, muted),
]


class ReportsPage(QWidget):
    answer_activated = Signal(Answer)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._path: Path | None = None
        self.reports: Reports | None = None
        self.summary, self.order = ElidedLabel("muted"), date_order_choice()
        self.order.activated.connect(lambda: self._path and self.load(self._path))
        self.table = Table(
            "Player reports", _COLUMNS, lambda group: (group.word, group.answer, group.blame)
        )
        self.table.empty_text = (
            "Load or drop a CSV or xlsx sheet with the columns word, date and mode."
        )
        self.table.activated.connect(self._choose)
        self.problems = Lines("What could not be answered or checked")
        self.problems.setMinimumHeight(0)
        self.problems.setFixedHeight(96)
        self.problems.hide()
        load = Button(
            "&Load a sheet…",
            lambda: choose_file(self, "Player reports", SHEETS, self.load),
            "primary",
        )
        self.export = Button("E&xport…", self._choose_export)
        self.export.setEnabled(False)
        top = row(
            load,
            self.export,
            STRETCH,
            label("Dates such as 04/01/2027", "muted"),
            self.order,
        )
        self.setLayout(
            column(top, self.summary, (self.table.in_card(), 1), self.problems, spacing=10)
        )

    def load(self, path: Path) -> None:
        self._path, order = path, self.order.value
        self._controller.in_background(
            "Answering reports", lambda desk, _: answer_sheet(desk, path, order), self._show
        )

    def _show(self, reports: Reports) -> None:
        self.reports = reports
        self.summary.setText(
            f"{reports.summary} {reports.findings} Double-click one to see it drawn."
        )
        self.table.show_rows(reports.groups, select_first=True)
        problems = [*filter(None, [reports.trouble]), *(each.problem for each in reports.problems)]
        self.problems.show_lines(problems)
        self.problems.setVisible(bool(problems))
        self.export.setEnabled(True)
        self.table.setFocus()

    def _choose(self) -> None:
        if group := self.table.current:
            self.answer_activated.emit(group.reports[0].likely[0])

    def _choose_export(self) -> None:
        assert self._path is not None
        suffix = ".xlsx" if self._path.suffix.lower() == ".xlsx" else ".csv"
        choose_new_file(self, f"{self._path.stem}-answered{suffix}", self.write)

    def write(self, path: Path) -> None:
        def operation(_session: EditorSession) -> str:
            assert self.reports is not None
            self.reports.export(path)
            return f"Wrote {path}."

        self._controller.run(operation)
