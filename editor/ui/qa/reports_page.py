"""A sheet of player reports, answered and grouped, with the real faults first."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.desk.qa.why import Answer
from editor.desk.reports.sheet import Group, Reports, answer_sheet
from editor.desk.session import EditorSession
from editor.desk.solves.refusals import refused_tries
from editor.ui.qa.why_page import TONES, answer_title
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, label, row
from editor.ui.widgets.dialogs import SHEET_FILE_FILTER, ReportBox, choose_file, choose_new_file
from editor.ui.widgets.table import Column, Table, muted

_MOST_ROW_NUMBERS = 30


def _row_numbers(group: Group) -> str:
    return ", ".join(str(report.row.number) for report in group.reports[:_MOST_ROW_NUMBERS])


def _for_the_team(group: Group) -> str:
    first = group.reports[0]
    return first.doubt + first.likely[0].detail


_COLUMNS: list[Column[Group]] = [
    Column("Word", 110, lambda group: group.word.upper(), bold=True),
    Column("Answer", 130, lambda group: answer_title(group.answer)),
    Column("Cause", 310, lambda group: group.blame.value, lambda group: TONES[group.blame]),
    Column(
        "Reports", 70, lambda group: str(len(group.reports)), order=lambda group: len(group.reports)
    ),
    Column("Sheet rows", 90, _row_numbers, muted),
    Column("For the team", 220, _for_the_team, muted),
    Column("For the player", 100, lambda group: group.reports[0].likely[0].message, muted),
]
_SHEET_ROWS = [each.heading for each in _COLUMNS].index("Sheet rows")


class ReportsPage(QWidget):
    answer_activated = Signal(Answer)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._path: Path | None = None
        self.reports: Reports | None = None
        self.summary = ElidedLabel("muted")
        self.order = date_order_choice()
        self.order.activated.connect(self._load_again)
        self.table = Table(
            "Player reports", _COLUMNS, lambda group: (group.word, group.answer, group.blame)
        )
        self.table.empty_text = (
            "Load or drop a CSV or xlsx sheet with the columns word, date and mode."
        )
        self.table.activated.connect(self._open_answer)
        self.problems = ReportBox("What could not be answered or checked")
        self.problems.setMinimumHeight(0)
        self.problems.setFixedHeight(96)
        self.problems.hide()
        load = Button(
            "&Load a sheet…",
            lambda: choose_file(
                self, "Choose a sheet of player reports", SHEET_FILE_FILTER, self.load
            ),
            "primary",
        )
        self.export = Button("E&xport…", self._choose_export)
        self.export.setEnabled(False)
        self.testers = Button("&Testers' refused tries", self._load_refused_tries)
        top = row(
            load,
            self.export,
            self.testers,
            STRETCH,
            label("Dates such as 04/01/2027", "muted"),
            self.order,
        )
        self.setLayout(
            column(top, self.summary, (self.table.in_card(), 1), self.problems, spacing=10)
        )

    def load(self, path: Path) -> None:
        self._path = path
        order = self.order.value  # Read here, since the other thread must not touch the widget.
        self._controller.in_background(
            "Answering reports", lambda desk, _: answer_sheet(desk, path, order), self._show
        )

    def _load_refused_tries(self) -> None:
        self._path = None
        self._controller.in_background(
            "Answering refused tries", lambda desk, _: refused_tries(desk), self._show
        )

    def _load_again(self) -> None:
        if self._path:
            self.load(self._path)

    def _show(self, reports: Reports) -> None:
        self.reports = reports
        self.summary.setText(
            f"{reports.summary} {reports.findings} Double-click a row to see its board."
        )
        self.table.setColumnHidden(_SHEET_ROWS, self._path is None)
        self.table.show_rows(reports.groups, select_first=True)
        problems = [report.problem for report in reports.problems]
        if reports.trouble:
            problems.insert(0, reports.trouble)
        self.problems.show_lines(problems)
        self.problems.setVisible(bool(problems))
        self.export.setEnabled(True)
        self.table.setFocus()

    def _open_answer(self) -> None:
        """A tester may have played a board that is still queued, and that opens in Review."""
        if group := self.table.current:
            answer = group.reports[0].likely[0]
            if answer.queued_as:
                self._controller.open_board(answer.queued_as)
            else:
                self.answer_activated.emit(answer)

    def _choose_export(self) -> None:
        path = self._path or Path("refused-tries.csv")
        suffix = ".xlsx" if path.suffix.lower() == ".xlsx" else ".csv"
        choose_new_file(self, f"{path.stem}-answered{suffix}", self.write)

    def write(self, path: Path) -> None:
        def operation(_session: EditorSession) -> str:
            assert self.reports is not None
            self.reports.export(path)
            return f"Wrote {path}."

        self._controller.run(operation)
