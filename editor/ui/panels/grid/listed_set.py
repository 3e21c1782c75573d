"""Every listed word at once, set as small as it must be to fit."""

import functools
from bisect import bisect_left, bisect_right
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from editor.games.grid.standing import Standing
from editor.ui import theme
from editor.ui.painting import Widths, covers_itself, fill_rounded, ink
from editor.ui.panels.grid.word_flow import Flow
from editor.ui.widgets import styled
from editor.words.verdict import Verdict

_TYPE_SIZES = (15, 14, 13, 12, 11, 10)
_SCROLL_BAR = 10
_AREA_A_WORD = 900  # square pixels, in a comfortable size
_BETWEEN = "  "
_MOST_SPOKEN = 150  # words; a screen reader can go through more on the Listed tab


class _Line(NamedTuple):
    pixels: int
    words: tuple[str, ...]
    changed: frozenset[str]


@functools.cache
def _widths(pixels: int) -> Widths:
    return Widths(theme.font(pixels), _BETWEEN)


class ListedSet(QAbstractScrollArea):
    word_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "The listed words")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The Listed tab is its keyboard form.
        self._room_for = 0
        self._board: Standing | None = None
        self.words: list[str] = []
        self._changed: frozenset[str] = frozenset()
        self._current: str | None = None
        self._pixels = _TYPE_SIZES[0]
        self._flows: dict[int, Flow] = {}
        self._breaks = [0]  # the first word of each line, and then the number of words
        covers_itself(self.viewport())

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 44)

    def sizeHint(self) -> QSize:
        width = max(self.width(), 200)
        wanted = self._room_for * _AREA_A_WORD // width + 26
        return QSize(200, min(wanted, self.window().height() * 23 // 100))

    def make_room_for(self, words: int) -> None:
        """Asked once a board, so that the cap's slider stays put while it is dragged."""
        self._room_for = words
        self.updateGeometry()

    def show_words(self, board: Standing, current: str | None) -> None:
        was_marked = self.area(self._current or "")
        if board is not self._board:
            before = self._lines_in(self.viewport().rect())
            self._board, self.words = board, board.words(Verdict.LISTED)
            self._changed = frozenset(board.changed)
            self.setAccessibleDescription(", ".join(self.words[:_MOST_SPOKEN]))
            self._fit()
            after = self._lines_in(self.viewport().rect())
            if before.keys() != after.keys():
                self.viewport().update()
            for top, line in after.items():
                if line != before.get(top):
                    self.viewport().update(0, top, self.width(), self._line_height)
        if (area := self.area(current or "")) != was_marked:
            for each in (was_marked, area):
                self.viewport().update(each.adjusted(-1, -1, 1, 1))
        self._current = current

    @property
    def _line_height(self) -> int:
        return round(self._pixels * 1.42)

    def area(self, word: str) -> QRect:
        """Where a word is in the viewport; nowhere if it is not listed."""
        index = bisect_left(self.words, word)
        if self.words[index : index + 1] != [word]:
            return QRect()
        line = bisect_right(self._breaks, index) - 1
        widths = _widths(self._pixels)
        left = sum(map(widths.__getitem__, self.words[self._breaks[line] : index]))
        top = line * self._line_height - self.verticalScrollBar().value()
        return QRect(round(left), top, round(widths[word]), self._line_height)

    def _lines_in(self, area: QRect) -> dict[int, _Line]:
        """By where their tops are in the viewport."""
        top, height, lines = self.verticalScrollBar().value(), self._line_height, {}
        first, last = ((y + top) // height for y in (area.top(), area.bottom()))
        for line in range(max(first, 0), min(last + 1, len(self._breaks) - 1)):
            words = tuple(self.words[self._breaks[line] : self._breaks[line + 1]])
            lines[line * height - top] = _Line(
                self._pixels, words, self._changed.intersection(words)
            )
        return lines

    def _fit(self) -> None:
        room = self.width() - _SCROLL_BAR
        # No size can fit more words than this, so a vast list is not laid out six times over.
        hopeless = len(self.words) * 400 > self.width() * self.height()
        for self._pixels in _TYPE_SIZES[-1:] if hopeless else _TYPE_SIZES:
            flow = self._flows.get(self._pixels)
            if flow is None or flow.room != room:
                flow = self._flows[self._pixels] = Flow(_widths(self._pixels).__getitem__, room)
            self._breaks = flow.breaks(self.words)
            height = (len(self._breaks) - 1) * self._line_height
            if height <= self.height():
                break
        bar = self.verticalScrollBar()
        bar.setRange(0, max(height - self.height(), 0))
        bar.setPageStep(self.height())
        bar.setSingleStep(self._pixels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if word := next((word for word in self.words if self.area(word).contains(point)), None):
            self.word_chosen.emit(word)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, widths, stale = theme.colours(), _widths(self._pixels), event.region()
        margin, baseline = widths[""] / 2, round(widths.baseline_in(self._line_height))
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), ink(colours.surface))
            fill_rounded(painter, self.area(self._current or ""), colours.accent_soft, 4)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setFont(theme.font(self._pixels))
            for top, line in self._lines_in(event.rect()).items():
                if stale.intersects(QRect(0, top, self.width(), self._line_height)):
                    _paint_line(painter, line, margin, top + baseline)


def _paint_line(painter: QPainter, line: _Line, margin: float, baseline: int) -> None:
    """In runs of one colour. The words that the editor changed are underlined."""
    colours, widths, left = theme.colours(), _widths(line.pixels), margin
    for changed, run in groupby(line.words, line.changed.__contains__):
        together, colour = list(run), ink(colours.accent if changed else colours.text)
        painter.setPen(colour)
        painter.drawText(QPointF(left, baseline), _BETWEEN.join(together))
        for width in map(widths.__getitem__, together):
            if changed:
                painter.fillRect(round(left), baseline + 1, round(width - 2 * margin), 1, colour)
            left += width
