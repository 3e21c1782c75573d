"""A sheet of player reports, answered. Unsure readings come first, to be corrected in place."""

from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer
from editor.desk.reports import keeping
from editor.desk.reports.answering import answer_sheet
from editor.desk.reports.sheet import Report, Reports
from editor.desk.session import EditorSession
from editor.desk.solves.refusals import refused_tries
from editor.exchange.dates import DateOrder
from editor.ui.qa.reply_card import ReplyCard
from editor.ui.qa.why_page import TONES
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice
from editor.ui.shell.tasks import Task
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, label, named, row
from editor.ui.widgets.dialogs import SHEET_FILE_FILTER, ReportBox, choose_file, choose_new_file
from editor.ui.widgets.fields import Choice, DateField
from editor.ui.widgets.table import Column, Table, muted

_DETAILS_HEIGHT = 170
_ABOUT_A_TICKET = (0, 1, 6)  # the columns that testers' tries do not have


def _answer_and_keep(path: Path, order: DateOrder | None, desk: Desk, task: Task) -> Reports:
    reports = answer_sheet(desk, path, order, task.report_or_stop)
    keeping.keep(desk, reports.rows)
    return reports


def _word(report: Report) -> str:
    return report.answer.word.upper() if report.answer else ""


def _tone(report: Report) -> str:
    if report.answer:
        return TONES[report.answer.explanation.blame]
    return "danger" if report.problem else "muted"


def _reading(report: Report) -> str:
    if report.unsure:
        return "? Unsure"
    return "✓ Checked" if report.source.is_corrected else ""


class ReportsPage(QWidget):
    answer_activated = Signal(Answer)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._path: Path | None = None
        self.reports: Reports | None = None
        self._alike: Counter[tuple[str, str]] = Counter()  # reports, by word and cause
        self.summary = ElidedLabel("muted")
        self.order = date_order_choice()
        self.order.activated.connect(self._load_again)
        self.table = Table(
            "Player reports", self._columns(), lambda report: (report.row.number, _word(report))
        )
        self.table.empty_text = (
            "Load or drop your support tool's export of tickets, as CSV or xlsx. "
            "A sheet with the columns word, date and mode will do too."
        )
        self.table.picked.connect(self._show_report)
        self.table.activated.connect(self._open_answer)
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
        self.details = self._make_details()
        self.setLayout(
            column(top, self.summary, (self.table.in_card(), 1), self.details, spacing=10)
        )

    def _columns(self) -> list[Column[Report]]:
        def alike(report: Report) -> int:
            return self._alike[_word(report), report.cause] if report.answer else 0

        return [
            Column("Ticket", 100, lambda r: r.title, muted, order=lambda r: r.row.number),
            Column("Reading", 95, _reading, lambda r: "warning" if r.unsure else "muted"),
            Column("Word", 120, _word, bold=True),
            Column("Puzzle", 230, self._puzzle, order=lambda r: str(r.answer and r.answer.slot)),
            Column("Cause", 320, lambda report: report.cause, _tone),
            Column("Reports", 70, lambda report: str(alike(report) or ""), order=alike),
            Column(
                "They wrote",
                100,
                lambda r: " · ".join(filter(None, r.source.text[:200].splitlines())),
                muted,
            ),
        ]

    def _make_details(self) -> QWidget:
        """What the player wrote, the reply, and the fields that correct the reading."""
        self.wrote = ReportBox("What the player wrote", is_small=True)
        self.reply = ReplyCard(self._controller)
        self.words = named(
            QLineEdit(placeholderText="No word", maxLength=200), "The ticket's words"
        )
        self.date = DateField(None, "The puzzle's date")
        self.mode = Choice("The puzzle's mode")
        self.mode.setMinimumWidth(130)
        self.confirm = Button("Confirm the &reading", self._correct)
        for field in (self.words, self.date.text):
            field.returnPressed.connect(self.confirm.click)
        fields = row(
            label("It is about", "muted"), (self.words, 1), (self.date, 1), self.mode, self.confirm
        )
        self._correcting = frame(fields)
        texts = row((self.wrote, 1), (self.reply, 1))
        details = frame(column((texts, 1), row((self._correcting, 3), STRETCH, self.reply.copy)))
        details.setFixedHeight(_DETAILS_HEIGHT)
        details.hide()
        return details

    def _puzzle(self, report: Report) -> str:
        session, answer = self._controller.session, report.answer
        return (
            session.desk.catalog.title(*answer.slot) if session and answer and answer.slot else ""
        )

    def load(self, path: Path) -> None:
        """Answers a sheet, and adds its reports to the log."""
        work = partial(_answer_and_keep, path, self.order.value)
        self._controller.in_background("Answering reports", work, partial(self._show, path))

    def _load_refused_tries(self) -> None:
        self._controller.in_background(
            "Answering refused tries",
            lambda desk, _: refused_tries(desk),
            partial(self._show, None),
        )

    def _load_again(self) -> None:
        if self._path:
            self.load(self._path)

    def _show(self, path: Path | None, reports: Reports) -> None:
        self._path, self.reports = path, reports
        self._alike = Counter((_word(report), report.cause) for report in reports.rows)
        self.summary.setText(f"{reports.trouble} {reports.summary} {reports.findings}".strip())
        for number in _ABOUT_A_TICKET:
            self.table.setColumnHidden(number, path is None)
        self.table.clearSelection()
        self.table.scrollToTop()
        self.table.show_rows(reports.to_work_through, select_first=True)
        self.export.setEnabled(True)
        self.table.setFocus()

    def _show_report(self) -> None:
        report, session = self.table.current, self._controller.session
        self.details.setVisible(report is not None)
        if not (report and self.reports and session):
            return
        answer = report.answer
        self.wrote.setPlainText(report.source.text)
        self.wrote.setVisible(bool(report.source.text))
        self.reply.show_answer(answer, report.detail)
        self._correcting.setVisible(self._path is not None and not report.problem)
        self.words.setText(", ".join(self.reports.words_of(report)).upper())
        self.date.text.setText(str(answer.date or "") if answer else "")
        modes = {mode.name: mode.label for mode in session.desk.modes}
        self.mode.offer({"": "Any mode", **modes}, answer.mode if answer else "")

    def _correct(self) -> None:
        report, sheet = self.table.current, self.reports
        if not (report and sheet):
            return
        typed = self.words.text(), self.date.text.text(), self.mode.value

        def show(corrected: Reports) -> None:
            self._show(self._path, corrected)
            if not any(each.unsure for each in corrected.rows) or not report.unsure:
                rows = (each for each in corrected.rows if each.row == report.row)
                self.table.select([(each.row.number, _word(each)) for each in rows][:1])

        self._controller.in_background(
            "Answering the ticket",
            lambda desk, _: keeping.correct(desk, sheet, report, *typed),
            show,
        )

    def _open_answer(self) -> None:
        """A tester may have played a board that is still queued, and that opens in Review."""
        answer = self.table.current.answer if self.table.current else None
        if answer and answer.queued_as:
            self._controller.open_board(answer.queued_as)
        elif answer:
            self.answer_activated.emit(answer)
        else:
            self.words.setFocus()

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
