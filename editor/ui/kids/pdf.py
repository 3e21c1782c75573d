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

# In half points, on paper that is both A4 and US Letter: the width of one, the height of the other.
_WIDTH, _HEIGHT, _COLUMN, _TOP = 1076, 1470, 528, 66
_TEXT, _LINE, _BOX, _BOXES, _GRID = 14, 17, 13, 58, 104
_INK, _GREY, _RULE = "#000000", "#4a4a4a", "#c8c8c8"
_KEY = "Tick Fine, too Hard or Unsuitable, for all the forms in bold. ° is a bonus word."
_CREDIT = "Meanings are WordNet's or model-written."

_Run = tuple[str, str, bool]  # text, its ink, and whether it is bold


def write_pdf_without_a_window(desk: Desk, survey: Survey, path: Path) -> None:
    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["handcap"])
        theme.add_fonts()
    write_pdf(desk, survey, path)


def write_pdf(desk: Desk, survey: Survey, path: Path) -> None:
    """Prints the survey's families, and then its boards."""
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
            pages.word(word)
        if survey.boards:
            counts = (
                f"{counted(len(survey.words), 'word')} on {counted(len(survey.boards), 'board')}"
            )
            pages.begin(f"Kids boards{span}", f"{counts}; {len(unvetted):,} unvetted.")
        for board in survey.boards:
            pages.board(desk.catalog.label(board.mode), board, unvetted)
    exports.export(path, bytes(content.data().data()))


def _font(size: float, *, bold: bool = False) -> QFont:
    font = theme.font(size, bold=bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # Paper has no pixels.
    return font


def _paragraph(runs: Sequence[_Run], width: float) -> QTextLayout:
    """Plain text in several styles, wrapped to a width."""
    layout, styles, start = QTextLayout("".join(run[0] for run in runs), _font(_TEXT)), [], 0
    for text, ink, bold in runs:
        style, span = QTextCharFormat(), QTextLayout.FormatRange()
        style.setFont(_font(_TEXT, bold=bold))
        style.setForeground(QColor(ink))
        span.start, span.length, span.format = start, len(text), style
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
        self._writer, self._painter = writer, painter
        self._x, self._y, self._number = 0.0, 0.0, 0
        self._title, self._subtitle = "", ""

    def begin(self, title: str, subtitle: str) -> None:
        """Starts a part, on a new page. Each of its pages has this heading."""
        self._title, self._subtitle = title, subtitle
        self._new_page()

    def _new_page(self) -> None:
        if self._number:
            self._writer.newPage()
        self._number += 1
        heading, align = QRectF(0, 0, _WIDTH, 32), Qt.AlignmentFlag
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
            if self._x:
                self._new_page()
            else:
                self._x, self._y = _WIDTH - _COLUMN, _TOP

    def _start_item(self, height: float, gap: float) -> None:
        self._make_room(height + gap)
        self._painter.setPen(QPen(QColor(_RULE), 0.6))
        self._painter.drawLine(QPointF(self._x, self._y), QPointF(self._x + _COLUMN, self._y))
        self._y += gap

    def _flow(self, paragraph: QTextLayout, indent: float) -> None:
        for number in range(paragraph.lineCount()):
            self._make_room(_LINE)
            paragraph.lineAt(number).draw(self._painter, QPointF(self._x + indent, self._y))
            self._y += _LINE

    def _tile(self, box: QRectF, text: str, font: QFont, ink: str) -> None:
        self._painter.setPen(QPen(QColor(_GREY), 0.8))
        self._painter.drawRoundedRect(box, 2, 2)
        self._text(box, text, font, ink)

    def word(self, word: KidsWord) -> None:
        notes = [word.verdict.value] * (word.verdict is Verdict.DISCARD)
        notes += [word.reason] * (word.attention is not Attention.NONE)
        head = word.word.upper() + "°" * (word.verdict is Verdict.BONUS)
        runs = [
            (" ".join([head, *word.forms]), _INK, True),
            (f" ({'; '.join(notes)})" * bool(notes), _INK, False),
            ("  " + word.definition.removesuffix(" [model-written]"), _GREY, False),
        ]
        text = _paragraph(runs, _COLUMN - _BOXES)
        self._start_item(text.lineCount() * _LINE, 1)
        for place, mark in enumerate(Mark):
            box = QRectF(self._x + place * (_BOX + 5), self._y + 2, _BOX, _BOX)
            if word.mark == mark:
                self._tile(box, "✓", _font(_TEXT, bold=True), _INK)
            else:
                self._tile(box, "FHU"[place], _font(9), "#909090")
        self._flow(text, _BOXES)
        self._y += 1

    def board(self, mode: str, board: KidsBoard, unvetted: set[str]) -> None:
        state = "queued" if board.id else "approved"
        lines = [[(f"{full_day(board.date)} · {mode} · {state}", _INK, True)]]
        lines += [[(warning, _INK, True)] for warning in board.warnings]
        for verdict in Verdict:
            if words := sorted(word for word, given in board.words.items() if given is verdict):
                waiting = len(unvetted.intersection(words))
                heading = f"{len(words)} {verdict}" + f", {waiting} unvetted" * bool(waiting)
                ink = _INK if verdict is Verdict.LISTED else _GREY
                lines.append([(f"{heading}: ", ink, True), (", ".join(words), ink, False)])
        paragraphs = [_paragraph(runs, _COLUMN - _GRID) for runs in lines]
        rows = board.published.tile_rows
        side = min(24, (_GRID - 8) / max(len(rows), 1))
        spare = len(rows) * side - sum(each.lineCount() for each in paragraphs) * _LINE
        self._start_item(len(rows) * side - min(spare, 0), 6)
        for down, tiles in enumerate(rows):
            for across, tile in enumerate(tiles):
                box = QRectF(self._x + across * side, self._y + 2 + down * side, side - 2, side - 2)
                size = side * min(0.62, 1.1 / len(tile) - 0.1)
                self._tile(box, tile.title(), _font(size, bold=True), _INK)
        for paragraph in paragraphs:
            self._flow(paragraph, _GRID)
        self._y += max(spare, 0) + 8
