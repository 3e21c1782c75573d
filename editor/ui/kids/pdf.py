"""The producer's sheet on paper: the words with boxes to tick, then each board with its lists."""

import os
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
)
from PySide6.QtWidgets import QApplication

from editor.desk.core.desk import Desk
from editor.desk.kids.word_survey import KidsBoard, KidsWord, Survey
from editor.errors import BadInput
from editor.phrases import counted, full_day
from editor.store import files
from editor.ui.widgets import theme
from editor.words.facts import Mark
from editor.words.verdict import Verdict

# In points, on paper that is both A4 and US Letter: the width of one and the height of the other.
_WIDTH, _HEIGHT = 500, 700
_ROW, _TILE, _LISTS_LEFT = 17, 30, 140
_BOX_COLUMNS = (92, 132, 180)
_INK, _GREY, _RULE = "#000000", "#555555", "#c8c8c8"
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def write_pdf_without_a_window(desk: Desk, survey: Survey, path: Path) -> None:
    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["handcap"])
        theme.add_fonts()
    write_pdf(desk, survey, path)


def write_pdf(desk: Desk, survey: Survey, path: Path) -> None:
    if not path.parent.is_dir():
        raise BadInput("unreadable", f"{path}: The folder {path.parent} does not exist.")
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle("Kids words")
    writer.setResolution(72)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(47, 40, 47, 40), QPageLayout.Unit.Point)
    with QPainter(writer) as painter:
        pages = _Pages(writer, painter)
        pages.words(survey)
        for number, board in enumerate(survey.boards):
            pages.board(desk.catalog.label(board.mode), board, survey, on_new_page=number == 0)
    files.export(path, bytes(content.data().data()))


class _Pages:
    """Lays the sheet out from top to bottom, starting pages as it needs them."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter = writer, painter
        self._y, self._number = 0.0, 1
        self._footer()

    def _text(
        self, x: float, width: float, text: str, size: int = 9, ink: str = _INK, bold: bool = False
    ) -> None:
        self._painter.setFont(theme.font(size, bold=bold))
        self._painter.setPen(QColor(ink))
        shown = self._painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(width)
        )
        self._painter.drawText(QRectF(x, self._y, width + 4, _ROW + 3), _MIDDLE, shown)

    def _footer(self) -> None:
        self._y = _HEIGHT + 8
        self._text(0, _WIDTH, f"Kids words · page {self._number}", 8, _GREY)
        self._y = 0

    def _make_room(self, height: float) -> bool:
        """Starts a new page if this much will not fit, and returns whether it did."""
        if self._y == 0 or self._y + height <= _HEIGHT:
            return False
        self._writer.newPage()
        self._number += 1
        self._footer()
        return True

    def _rule(self) -> None:
        self._painter.setPen(QPen(QColor(_RULE), 0.4))
        self._painter.drawLine(0, int(self._y) + 1, _WIDTH, int(self._y) + 1)

    def words(self, survey: Survey) -> None:
        dates = [board.date for board in survey.boards if board.date]
        span = f", {full_day(dates[0])} to {full_day(dates[-1])}" if dates else ""
        self._text(0, _WIDTH, f"Kids words{span}", 15, bold=True)
        self._y += 22
        counts = f"{counted(len(survey.words), 'word')} on {counted(len(survey.boards), 'board')}"
        self._text(0, _WIDTH, f"{counts}; {survey.unvetted:,} unvetted.", ink=_GREY)
        self._text(290, 210, "Vetted by ______________  on __________", ink=_GREY)
        self._y += 26
        self._headings()
        for word in survey.words:
            if self._make_room(_ROW):
                self._headings()
            self._word(word)

    def _headings(self) -> None:
        marks = zip(_BOX_COLUMNS, (mark.capitalize() for mark in Mark), strict=True)
        for x, heading in [(0, "Word"), *marks, (236, "Verdict"), (280, "Meaning")]:
            self._text(x, 60, heading, 8, _GREY, bold=True)
        self._y += _ROW

    def _word(self, word: KidsWord) -> None:
        self._rule()
        self._text(0, 90, word.word.upper(), bold=True)
        for x, mark in zip(_BOX_COLUMNS, Mark, strict=True):
            self._painter.setPen(QPen(QColor(_GREY), 0.6))
            self._painter.drawRect(QRectF(x + 4, self._y + 5, 9, 9))
            if word.mark == mark:
                self._text(x + 4.5, 12, "✓")
        self._text(236, 44, word.verdict.value, 8)
        self._text(280, _WIDTH - 280, word.definition or word.reason, 8, _GREY)
        self._y += _ROW

    def board(self, mode: str, board: KidsBoard, survey: Survey, *, on_new_page: bool) -> None:
        rows = board.published.tile_rows
        side = min(_TILE, (_LISTS_LEFT - 8) // max(len(rows), 1))
        lines = list(self._wrapped(board, {word.word for word in survey.words if word.mark}))
        height = max(len(rows) * side, len(lines) * 13) + 44
        self._make_room(_HEIGHT if on_new_page else height)
        self._rule()
        self._y += 6
        state = "queued" if board.id else "approved"
        self._text(0, _WIDTH, f"{full_day(board.date)} · {mode} · {state}", 11, bold=True)
        self._y += 24
        top = self._y
        for down, letters in enumerate(rows):
            for across, letter in enumerate(letters):
                tile = QRectF(across * side, top + down * side, side - 3, side - 3)
                self._painter.setFont(
                    theme.font(side * min(0.47, 1 / len(letter) - 0.1), bold=True)
                )
                self._painter.setPen(QPen(QColor(_GREY), 0.6))
                self._painter.drawRoundedRect(tile, 4, 4)
                self._painter.setPen(QColor(_INK))
                self._painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, letter.title())
        self._y -= 5
        for line, is_heading in lines:
            top = 0 if self._make_room(13) else top
            self._text(_LISTS_LEFT, _WIDTH - _LISTS_LEFT + 20, line, 9, bold=is_heading)
            self._y += 13
        self._y = max(self._y, top + len(rows) * side) + 14

    def _wrapped(self, board: KidsBoard, vetted: set[str]) -> Iterator[tuple[str, bool]]:
        """Each line beside the board, and whether it is a heading."""
        paragraphs = [(warning, True) for warning in board.warnings]
        for verdict in Verdict:
            words = sorted(word for word, given in board.words.items() if given is verdict)
            if words:
                unvetted = sum(word not in vetted for word in words)
                heading = f"{verdict.title()}: {len(words)}" + f" ({unvetted} unvetted)" * bool(
                    unvetted
                )
                paragraphs += [(heading, True), (", ".join(words), False)]
        for text, is_heading in paragraphs:
            self._painter.setFont(theme.font(9, bold=is_heading))
            line, metrics = "", self._painter.fontMetrics()
            for word in text.split():
                if line and metrics.horizontalAdvance(f"{line} {word}") > _WIDTH - _LISTS_LEFT:
                    yield line, is_heading
                    line = ""
                line = f"{line} {word}".strip()
            yield line, is_heading
