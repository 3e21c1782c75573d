"""The dialog that shows the words of every board with nothing to check, then approves them all."""

import datetime as dt
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QWidget

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment
from editor.desk.review import clean_boards
from editor.desk.session import EditorSession
from editor.messages.phrases import counted, full_day
from editor.ui.shell.controller import Controller
from editor.ui.widgets import theme
from editor.ui.widgets.dialogs import Dialog, ReportBox, show_report
from editor.words.verdict import Verdict


class CleanBoardsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        desk: Desk,
        days: tuple[dt.date | None, dt.date | None] = (None, None),
        modes: Sequence[str] = (),
    ) -> None:
        self._parent = parent
        self._desk = desk
        self._clean, staying = clean_boards.find(desk, *days, modes)
        self.page = ReportBox("The boards and their words")
        self.page.setMinimumSize(860, 440)
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        boards = counted(len(self._clean), "board")
        if self._clean:
            title = f"Approve {boards} with nothing left to check?"
            remark = "One Undo takes all of these approvals back."
            if staying:
                remark += (
                    f" The list ends with {counted(len(staying), 'board')} "
                    "that cannot be approved yet."
                )
        else:
            title = "No board is ready to approve"
            if staying:
                remark = "The list says what each board is waiting for."
            else:
                remark = "No board is queued for these days."
        super().__init__(parent, title, (self.page, 1), accept=f"&Approve {boards}", risky=True)
        for shown in self._clean:
            self._add_board(shown)
        for board in staying:
            self._add_heading(board.id, "stays in the queue")
            self._add_line(board.why, "warning")
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self.say(remark, blocks=not self._clean, is_error=False)
        self.accepted.connect(lambda: controller.run(self._approve))

    def _add_board(self, shown: Assessment) -> None:
        puzzle = shown.preview()
        letters = " / ".join("".join(tiles) for tiles in puzzle.tile_rows)
        self._add_heading(shown.review.id, letters.upper())
        for verdict, tone in ((Verdict.LISTED, "text"), (Verdict.BONUS, "muted")):
            if words := [word for word, given in puzzle.words.items() if given is verdict]:
                self._add_line(f"{len(words)} {verdict}: {', '.join(words)}", tone)
        for check in shown.checks:
            self._add_line(check.message, "muted")

    def _add_heading(self, proposal_id: str, detail: str) -> None:
        review = self._desk.reviews[proposal_id]
        parts = [full_day(review.date), self._desk.catalog.label(review.mode)]
        if detail:  # A game without tiles has no letters to show.
            parts.append(detail)
        if not self.page.document().isEmpty():
            self._add_line("", "text")
        self._add_line("  ·  ".join(parts), "text", QFont.Weight.DemiBold)

    def _add_line(self, text: str, tone: str, weight: QFont.Weight = QFont.Weight.Normal) -> None:
        cursor = self.page.textCursor()
        style = QTextCharFormat()
        style.setForeground(theme.colour(tone))
        style.setFontWeight(weight)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not self.page.document().isEmpty():
            cursor.insertBlock(QTextBlockFormat())
        cursor.insertText(text, style)

    def _approve(self, session: EditorSession) -> str:
        approved, staying = session.approve_clean(self._clean)
        summary = f"Approved {counted(len(approved), 'board')}."
        if staying:
            lines = [f"{board.id}: {board.why}" for board in staying]
            show_report(self._parent, "Some boards stay in the queue", summary, lines)
        return summary
