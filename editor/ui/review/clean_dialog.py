"""The page that shows every clean board's lists, before they are approved in one step."""

import datetime as dt
from collections.abc import Sequence

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QWidget

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment
from editor.desk.review import clean_boards
from editor.desk.session import EditorSession
from editor.messages.phrases import counted, full_day
from editor.ui.shell.controller import Controller
from editor.ui.widgets import theme
from editor.ui.widgets.dialogs import Dialog, Lines, tell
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
        self._parent, self._desk = parent, desk
        self._clean, left = clean_boards.find(desk, *days, modes)
        self.page = Lines("The boards and their lists")
        self.page.setMinimumSize(860, 440)
        boards = counted(len(self._clean), "board")
        title = f"Approve {boards} with nothing left to check?" if self._clean else "None is clean"
        super().__init__(parent, title, (self.page, 1), accept=f"&Approve {boards}", risky=True)
        for shown in self._clean:
            self._add_board(shown)
        for each in left:
            self._add_heading(each.id, "stays in the queue")
            self._add(each.why, "warning")
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        staying = f" At the end: {counted(len(left), 'board')} that cannot go yet." * bool(left)
        remark = f"One undo takes them all back.{staying}"
        empty = (
            "Each board says what it waits for." if left else "No board is queued for these days."
        )
        self.say(remark if self._clean else empty, blocks=not self._clean, is_fault=False)
        self.accepted.connect(lambda: controller.run(self._approve))

    def _add_board(self, shown: Assessment) -> None:
        puzzle = shown.preview()
        self._add_heading(shown.review.id, " / ".join(map("".join, puzzle.tile_rows)).upper())
        for verdict, tone in ((Verdict.LISTED, "text"), (Verdict.BONUS, "muted")):
            if words := [word for word, given in puzzle.words.items() if given is verdict]:
                self._add(f"{len(words)} {verdict}: {', '.join(words)}", tone)
        for check in shown.checks:
            self._add(check.message, "muted")

    def _add_heading(self, proposal_id: str, detail: str) -> None:
        review = self._desk.reviews[proposal_id]
        parts = full_day(review.date), self._desk.catalog.label(review.mode), detail
        if not self.page.document().isEmpty():
            self._add("", "text")
        self._add("  ·  ".join(filter(None, parts)), "text", QFont.Weight.DemiBold)

    def _add(self, text: str, tone: str, weight: QFont.Weight = QFont.Weight.Normal) -> None:
        style, cursor = QTextCharFormat(), self.page.textCursor()
        style.setForeground(theme.colour(tone))
        style.setFontWeight(weight)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not self.page.document().isEmpty():
            cursor.insertBlock(QTextBlockFormat())
        cursor.insertText(text, style)

    def _approve(self, session: EditorSession) -> str:
        approved, left = session.approve_clean(self._clean)
        summary = f"Approved {counted(len(approved), 'board')}."
        if left:
            lines = (f"{each.id}: {each.why}" for each in left)
            tell(self._parent, "Some boards stay in the queue", summary, lines)
        return summary
