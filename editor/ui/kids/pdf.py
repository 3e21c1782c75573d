"""The producer's sheet on paper: the words with boxes to tick, then each board with its lists."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QApplication

from editor.desk.core.desk import Desk
from editor.desk.kids.attention import Attention
from editor.desk.kids.kids_words import KidsBoard, KidsWord
from editor.desk.kids.word_survey import Survey
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, full_day
from editor.store import exports
from editor.ui.widgets import theme
from editor.words.facts import Mark
from editor.words.verdict import Verdict

# Sizes are in half points. A page's content fits both A4 and US Letter paper: it is no wider than
# the first, and no taller than the second.
_WIDTH = 1076
_HEIGHT = 1470
_COLUMN = 528  # the width of each of the two columns
_TOP = 66  # where the columns start, under the heading
_TEXT = 14  # the size of the type
_LINE = 17
_BOX = 13  # the side of a box to tick
_BOXES = 76  # the width of a word's four boxes
_GRID = 104  # the width that is left for a board's tiles
_INK = "#000000"
_GREY = "#4a4a4a"
_FAINT = "#909090"
_RULE = "#c8c8c8"
_KEY = "Tick F (fine), H (too hard), O (leave out) or U (unsuitable). ° is a bonus word."
_CREDIT = "Meanings are model-written unless marked."

_Run = tuple[str, str, bool]  # text, its ink, and whether it is bold


def write_pdf_without_a_window(desk: Desk, survey: Survey, path: Path) -> None:
    """Like `write_pdf`, but starts Qt without a display if it is not running."""
    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["handcap"])
        theme.add_fonts()
    write_pdf(desk, survey, path)


def write_pdf(desk: Desk, survey: Survey, path: Path) -> None:
    """Writes a PDF of the survey: a row for each of its `families`, and then its boards."""
    if not path.parent.is_dir():
        raise BadInput("unreadable", f"{path}: The folder {path.parent} does not exist.")
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle("Kids words")
    writer.setResolution(144)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(28, 28, 28, 28), QPageLayout.Unit.Point)
    dates = [board.date for board in survey.boards if board.date]
    span = f", {full_day(dates[0])} to {full_day(dates[-1])}" if dates else ""
    unvetted = {word.word for word in survey.words if word.awaits_vetting}
    with QPainter(writer) as painter:
        pages = _Pages(writer, painter)
        rows = counted(len(survey.families), "row")
        pages.begin(f"Kids words{span}", f"{rows}. {_KEY} {_CREDIT} Vetted by {'_' * 14}")
        for word in survey.families:
            pages.add_word(word)
        if survey.boards:
            counts = (
                f"{counted(len(survey.words), 'word')} on {counted(len(survey.boards), 'board')}"
            )
            pages.begin(f"Kids boards{span}", f"{counts}; {len(unvetted):,} unvetted.")
        for board in survey.boards:
            pages.add_board(desk.catalog.label(board.mode), board, unvetted)
    exports.export(path, bytes(content.data().data()))


def _font(size: float, *, bold: bool = False) -> QFont:
    font = theme.font(size, bold=bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # Paper has no pixels.
    return font


def _paragraph(runs: Sequence[_Run], width: float) -> QTextLayout:
    """Lays out runs of text in their styles as one paragraph, wrapped to a width."""
    layout = QTextLayout("".join(text for text, _, _ in runs), _font(_TEXT))
    styles = []
    start = 0
    for text, ink, bold in runs:
        style = QTextCharFormat()
        style.setFont(_font(_TEXT, bold=bold))
        style.setForeground(QColor(ink))
        span = QTextLayout.FormatRange()
        span.start = start
        span.length = len(text)
        span.format = style
        styles.append(span)
        start += len(text)
    layout.setFormats(styles)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


class _Pages:
    """Fills two columns to a page from top to bottom, starting pages as it needs them."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer = writer
        self._painter = painter
        self._x = 0.0  # the left edge of the column being filled
        self._y = 0.0  # how far down it is filled
        self._number = 0
        self._title = ""
        self._subtitle = ""

    def begin(self, title: str, subtitle: str) -> None:
        """Starts a section on a new page. Each of its pages has this heading."""
        self._title = title
        self._subtitle = subtitle
        self._new_page()

    def _new_page(self) -> None:
        if self._number > 0:  # The writer starts with a page.
            self._writer.newPage()
        self._number += 1
        heading = QRectF(0, 0, _WIDTH, 32)
        align = Qt.AlignmentFlag
        self._text(heading, self._title, _font(24, bold=True), _INK, align.AlignLeft)
        self._text(heading, f"Page {self._number}", _font(_TEXT), _GREY, align.AlignRight)
        self._text(heading.translated(0, 34), self._subtitle, _font(_TEXT), _GREY, align.AlignLeft)
        self._x, self._y = 0, _TOP

    def _text(
        self,
        box: QRectF,
        text: str,
        font: QFont,
        ink: str,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
    ) -> None:
        self._painter.setFont(font)
        self._painter.setPen(QColor(ink))
        self._painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)

    def _make_room(self, height: float) -> None:
        """Moves on to the next column if this much will not fit."""
        if self._y > _TOP and self._y + height > _HEIGHT:
            if self._x > 0:
                self._new_page()
            else:
                self._x, self._y = _WIDTH - _COLUMN, _TOP

    def _start_item(self, height: float, gap: float) -> None:
        """Makes room for a word or a board, and draws the rule above it."""
        self._make_room(height + gap)
        self._painter.setPen(QPen(QColor(_RULE), 0.6))
        self._painter.drawLine(QPointF(self._x, self._y), QPointF(self._x + _COLUMN, self._y))
        self._y += gap

    def _flow(self, paragraph: QTextLayout, indent: float) -> None:
        """Draws a paragraph line by line, so that it can run on into the next column."""
        for number in range(paragraph.lineCount()):
            self._make_room(_LINE)
            paragraph.lineAt(number).draw(self._painter, QPointF(self._x + indent, self._y))
            self._y += _LINE

    def _tile(self, box: QRectF, text: str, font: QFont, ink: str) -> None:
        self._painter.setPen(QPen(QColor(_GREY), 0.8))
        self._painter.drawRoundedRect(box, 2, 2)
        self._text(box, text, font, ink)

    def add_word(self, word: KidsWord) -> None:
        head = word.word.upper()
        if word.verdict is Verdict.BONUS:
            head += "°"
        notes = []
        if word.verdict is Verdict.DISCARD:
            notes.append(word.verdict.value)
        if word.attention is not Attention.NONE:
            notes.append(word.reason)
        runs = [(" ".join([head, *word.forms]), _INK, True)]
        if notes:
            runs.append((f" ({'; '.join(notes)})", _INK, False))
        runs.append(("  " + word.meaning, _GREY, False))
        text = _paragraph(runs, _COLUMN - _BOXES)
        self._start_item(text.lineCount() * _LINE, 1)
        for place, mark in enumerate(Mark):
            box = QRectF(self._x + place * (_BOX + 5), self._y + 2, _BOX, _BOX)
            if word.mark == mark:
                self._tile(box, "✓", _font(_TEXT, bold=True), _INK)
            else:
                self._tile(box, mark.letter, _font(9), _FAINT)
        self._flow(text, _BOXES)
        self._y += 1

    def add_board(self, mode: str, board: KidsBoard, unvetted: set[str]) -> None:
        state = "queued" if board.id else "approved"
        lines = [[(f"{full_day(board.date)} · {mode} · {state}", _INK, True)]]
        lines += [[(warning, _INK, True)] for warning in board.warnings]
        for verdict in Verdict:
            if words := sorted(word for word, given in board.words.items() if given is verdict):
                waiting = len(unvetted.intersection(words))
                heading = f"{len(words)} {verdict}"
                if waiting:
                    heading += f", {waiting} unvetted"
                ink = _INK if verdict is Verdict.LISTED else _GREY
                lines.append([(f"{heading}: ", ink, True), (", ".join(words), ink, False)])
        paragraphs = [_paragraph(runs, _COLUMN - _GRID) for runs in lines]
        rows = board.published.tile_rows
        side = min(24, (_GRID - 8) / max(len(rows), 1))
        tiles_height = len(rows) * side
        text_height = sum(paragraph.lineCount() for paragraph in paragraphs) * _LINE
        self._start_item(max(tiles_height, text_height), 6)
        for down, tiles in enumerate(rows):
            for across, tile in enumerate(tiles):
                box = QRectF(self._x + across * side, self._y + 2 + down * side, side - 2, side - 2)
                size = side * min(0.62, 1.1 / len(tile) - 0.1)
                self._tile(box, tile.title(), _font(size, bold=True), _INK)
        for paragraph in paragraphs:
            self._flow(paragraph, _GRID)
        self._y += max(tiles_height - text_height, 0) + 8
