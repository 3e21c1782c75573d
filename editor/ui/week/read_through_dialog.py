"""The read-through of some days: what it found, and the step that brings puzzles into line."""

import datetime as dt
from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSpinBox, QWidget

from editor.desk.core.days import LONGEST_RUN
from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from editor.desk.week.findings import Kind, WeekFinding
from editor.desk.week.read_through import ReadThrough, read_through
from editor.games.history import WEEK
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.basic import STRETCH, Button, column, frame, label, named, popup_menu, row
from editor.ui.widgets.dialogs import Dialog, ReportBox
from editor.ui.widgets.fields import DateField
from editor.ui.widgets.table import Column, Table
from editor.words.verdict import Verdict

_SIZE = QSize(1100, 650)
_TO_RULE_ON = (Kind.CONTRADICTION, Kind.TESTED)
_COLUMNS: list[Column[WeekFinding]] = [
    Column(
        "Finding",
        150,
        lambda finding: finding.kind.heading,
        lambda finding: "warning" if finding.kind in _TO_RULE_ON else "muted",
    ),
    Column("Word", 120, lambda finding: (finding.word or "").upper(), bold=True),
    Column("Where", 200, lambda finding: finding.message),
]


def _identity(finding: WeekFinding) -> Hashable:
    """What keeps a row selected when the days are read again, though a ruling changes its text."""
    if finding.kind in _TO_RULE_ON:
        return finding.word, finding.boards[0].mode.audience
    return finding.message


class ReadThroughDialog(WorkingDialog):
    """Reads the days again after each ruling, and stays open until it is closed."""

    def __init__(
        self, parent: QWidget, controller: Controller, start: dt.date, days: int = WEEK
    ) -> None:
        self.start = DateField(start, "From")
        self.start.setFixedWidth(240)
        self.days = named(QSpinBox(minimum=1, maximum=LONGEST_RUN, value=days), "Days")
        self.again = Button("&Read these days", self._read)
        top = row(label("From"), self.start, label("Days"), self.days, self.again, STRETCH)
        super().__init__(parent, controller, "Read-through", _SIZE, top)
        self.found: ReadThrough | None = None
        self.summary = label(wrap=True)
        self.table = Table("Findings", _COLUMNS, _identity)
        self.table.picked.connect(self._show_selected)
        self.table.activated.connect(self._choose_board)
        self.detail = ReportBox("The finding, and what would change", is_small=True)
        self.detail.setFixedHeight(124)
        self.rule = {
            Verdict.LISTED: Button("Rule it &listed", partial(self._rule, Verdict.LISTED)),
            Verdict.BONUS: Button("Rule it &bonus", partial(self._rule, Verdict.BONUS)),
        }
        self.open_board = Button("&Open a board", self._choose_board)
        self.undo = Button("&Undo", self._undo)
        self._steps_taken = 0  # in this dialog, which are all that its Undo reaches
        self._buttons = *self.rule.values(), self.open_board, self.undo
        for place, button in enumerate(self._buttons):
            self.button_row.insertWidget(place, button)
        self._page = frame(column(self.summary, (self.table.in_card(), 1), self.detail))
        self.pages.addWidget(self._page)
        self.cancel_button.setText("Close")
        # Return opens a finding's board, and must not change puzzles by the way.
        self.accept_button.setDefault(False)
        self.put_last_in_tab_order(*self._buttons)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        # The window's own notices would be hidden behind this dialog.
        controller.failed.connect(self._show_remark)
        controller.status_message.connect(self._show_remark)
        self._read()

    def _read(self) -> None:
        if self.is_working or self._controller.session is None:
            return
        try:
            start, days = self.start.day, self.days.value()
        except HandcapError as error:
            self._show_failure(error)
            return

        def work(desk: Desk, task: Task) -> ReadThrough:
            return read_through(desk, start, days, task.report_or_stop)

        self._controller.session.desk.writer.wait()  # The work reads the boards from disk.
        self.work("Reading the boards", work, self._show_found, self._show_failure)
        self._show_selected()

    def _show_found(self, found: ReadThrough) -> None:
        # No row takes the place of a selected one that has gone, or a second click would rule it.
        is_first_reading, self.found = self.found is None, found
        self.summary.setText(found.summary)
        self.table.empty_text = found.fault or "Nothing to put right."
        self.table.show_rows(found.findings, select_first=is_first_reading)
        self.pages.setCurrentWidget(self._page)
        puzzles = counted(len(found.alignments), "puzzle") if found.alignments else "puzzles"
        self.accept_button.setText(f"Bring {puzzles} &into line")
        self.accept_button.setEnabled(bool(found.alignments))
        self.table.setFocus()

    def _show_failure(self, error: HandcapError) -> None:
        self._show_found(ReadThrough("those days", 0, [], [], [error.message]))
        self.summary.setText(error.message)

    def _show_selected(self) -> None:
        finding = None if self.is_working else self.table.current
        for button in self.rule.values():
            button.setEnabled(finding is not None and finding.kind in _TO_RULE_ON)
        self.open_board.setEnabled(finding is not None)
        self.undo.setEnabled(self._steps_taken > 0 and not self.is_working)
        paragraphs = [str(finding)] if finding else []
        if self.found and self.found.alignments:
            changes = "\n".join(map(str, self.found.alignments))
            paragraphs.append(f"Bringing puzzles into line would change:\n{changes}")
        self.detail.show_paragraphs([*paragraphs, *(self.found.unreadable if self.found else ())])

    def _rule(self, verdict: Verdict) -> None:
        finding = self.table.current
        if finding and finding.word:
            word, audience = finding.word, finding.boards[0].mode.audience
            self._take_step(lambda session: session.rule(word, audience, verdict))

    def _undo(self) -> None:
        self._take_step(lambda session: f"Undone: {session.undo()}", -1)

    def _take_step(self, operation: Callable[[EditorSession], str], count: int = 1) -> None:
        if self._controller.run(operation):
            self._steps_taken += count
        self._read()

    def _show_remark(self, text: str) -> None:
        self.remark.setText(text)
        self.remark.setVisible(bool(text))

    def _choose_board(self) -> None:
        menu = popup_menu(self)
        for board in self.table.current.boards if self.table.current else ():
            opening = partial(self._open, board.queued_as, board.date, board.mode.name)
            menu.addAction(str(board).replace("&", "&&"), opening)
        menu.popup(self.open_board.mapToGlobal(self.open_board.rect().topLeft()))

    def _open(self, queued_as: str | None, date: dt.date, mode: str) -> None:
        if queued_as:
            self.reject()
            self._controller.open_board(queued_as)
            return
        dialog = PuzzleDialog(self, self._controller, date, mode)
        dialog.finished.connect(self._read)
        dialog.page.reopened.connect(self.reject)
        dialog.ask()

    def accept(self) -> None:
        """Brings the puzzles into line, first asking about any warning that that would bring."""
        alignments = self.found.alignments if self.found else []
        align = partial(self._take_step, partial(EditorSession.align, alignments=alignments))
        if warned := [str(each) for each in alignments if each.warnings]:
            warnings = ReportBox("The new warnings")
            warnings.show_paragraphs(warned)
            title = f"Leave {counted(len(warned), 'puzzle')} with a new warning?"
            Dialog(self, title, (warnings, 1), accept="&Go ahead", risky=True).ask(align)
        else:
            align()
