"""The log of players' reports: the words that are reported most, and how each report stands."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from editor.desk.qa.why import Answer
from editor.desk.reports import keeping, log
from editor.desk.reports.log import Entry, Log, ReportedWord, Status
from editor.ui.qa.omissions_dialog import OmissionsDialog
from editor.ui.qa.reply_card import ReplyCard
from editor.ui.qa.why_page import TONES
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, row
from editor.ui.widgets.table import Column, Table, muted

_STATUSES = {
    Status.OPEN: ("● Open", "warning"),
    Status.ANSWERED: ("Answered", "muted"),
    Status.FIXED: ("✓ Fixed", "accent"),
}
_REPLY_HEIGHT = 110
_WORD_COLUMNS: list[Column[ReportedWord]] = [
    Column("Word", 130, lambda each: each.word.upper(), bold=True),
    Column("Reports", 75, lambda each: f"{len(each.entries):,}", order=lambda e: len(e.entries)),
    Column("Days", 60, lambda each: f"{len(each.days):,}", muted, lambda each: len(each.days)),
    Column(
        "Open",
        60,
        lambda each: f"{each.open:,}" if each.open else "",
        lambda _: "warning",
        lambda e: e.open,
    ),
]


class LogPage(QWidget):
    answer_activated = Signal(Answer)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.summary = ElidedLabel("muted")
        self.words = Table("Reported words", _WORD_COLUMNS, lambda each: each.word, many=True)
        self.words.picked.connect(self._show_reports)
        columns: list[Column[Entry]] = [
            Column("Ticket", 100, lambda entry: entry.ticket.id, muted),
            Column("Word", 110, lambda entry: entry.logged.word.upper(), bold=True),
            Column("Puzzle", 270, self._puzzle, order=lambda entry: str(entry.slot)),
            Column(
                "Status", 95, lambda e: _STATUSES[e.status][0], lambda e: _STATUSES[e.status][1]
            ),
            Column("Cause", 100, lambda entry: entry.cause.value, lambda e: TONES[e.cause]),
        ]
        self.reports = Table(
            "Their reports", columns, lambda e: (e.ticket.key, e.logged.word, e.slot), many=True
        )
        self.reports.picked.connect(self._show_reply)
        self.reports.activated.connect(self._open_answer)
        self.reply = ReplyCard(controller)
        self.reply.setFixedHeight(_REPLY_HEIGHT)
        self.missing = Button("&Amend in or leave out…", self._deal_with_the_words)
        self.mark = Button("Mark as a&nswered", self._mark_as_answered)
        left = column((self.words.in_card(), 1), row(self.missing, STRETCH), spacing=10)
        buttons = row(self.mark, STRETCH, self.reply.copy)
        right = column((self.reports.in_card(), 1), self.reply, buttons, spacing=10)
        self.setLayout(
            column(self.summary, (row((left, 3), (right, 7), spacing=14), 1), spacing=10)
        )
        # Queued, so that this look comes after the Calendar's: only the later of two is answered.
        controller.published.connect(self.read_again, Qt.ConnectionType.QueuedConnection)

    def _puzzle(self, entry: Entry) -> str:
        session = self._controller.session
        return entry.puzzle_text(session.desk) if session else ""

    def read_again(self) -> None:
        """Reads the log, and asks the site about it, if this page is in sight."""
        if self.isVisible():
            self.summary.setText("Reading the log, and checking what players are served…")
            self._controller.look_in_background(log.read_log, self._show)

    def _show(self, found: Log) -> None:
        self.summary.setText(" ".join([*found.faults, found.summary]))
        self.words.empty_text = "No reports yet. Every sheet of reports that you load is kept here."
        self.words.show_rows(found.words, select_first=True)

    def _entries(self) -> list[Entry]:
        return [entry for word in self.words.selected for entry in word.entries]

    def _show_reports(self) -> None:
        self.reports.show_rows(self._entries(), select_first=True)

    def _show_reply(self) -> None:
        entry = self.reports.current
        answer = entry.answer if entry else None
        self.reply.show_answer(answer, answer.detail if answer else "")
        self.mark.setEnabled(any(each.status is Status.OPEN for each in self.reports.selected))
        self.missing.setEnabled(entry is not None)

    def _open_answer(self) -> None:
        if (entry := self.reports.current) and entry.answer:
            self.answer_activated.emit(entry.answer)

    def _mark_as_answered(self) -> None:
        self._controller.run(lambda session: keeping.close(session.desk, self.reports.selected))
        self.read_again()

    def _deal_with_the_words(self) -> None:
        if missing := log.omissions_among(self._entries()):
            dialog = OmissionsDialog(self, self._controller, missing)
            dialog.finished.connect(self.read_again)
            dialog.ask()
        else:
            self._controller.status_message.emit(
                "The selected words count already, or cannot be played on their puzzles."
            )
