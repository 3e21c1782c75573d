"""Every listed word at once, set as small as it must be to fit."""

import functools
from bisect import bisect_right
from collections.abc import Collection, Mapping
from itertools import groupby
from operator import itemgetter

from PySide6.QtCore import QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from editor.games.grid.state import BoardState
from editor.ui.games.grid.word_flow import Flow
from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled
from editor.ui.widgets.painting import ScrollBar, Widths, covers_itself, fill_rounded, ink
from editor.words.verdict import Verdict

_TYPE_SIZES = (15, 14, 13, 12, 11, 10)
_SCROLL_BAR = 10
_AREA_A_WORD = 900  # square pixels, in a comfortable size
_SLACK = 36  # pixels, about a word; left only in a list so long that it must scroll
_BETWEEN = "  "
_MOST_SPOKEN = 150  # words; a screen reader can go through more on the Listed tab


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
        self._board: BoardState | None = None
        self.words: list[str] = []
        self._changed: Mapping[str, object] = {}
        self._current: str | None = None
        self._pixels = _TYPE_SIZES[0]
        self._lines: list[list[str]] = []
        covers_itself(self.viewport())
        self.setVerticalScrollBar(ScrollBar())

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 44)

    def sizeHint(self) -> QSize:
        width = max(self.width(), 200)
        wanted = self._room_for * _AREA_A_WORD // width + 26
        return QSize(200, min(wanted, self.window().height() * 23 // 100))

    def make_room_for(self, words: int) -> None:
        """Asked once a board, so that the cap's slider stays put while it is dragged."""
        self._room_for, self._lines = words, []
        self.viewport().update()
        self.updateGeometry()

    def show_words(self, board: BoardState, current: str | None) -> None:
        marks = [self._current, current] if current != self._current else []
        self._current = current
        if board is not self._board:
            moved = {*self._changed, *board.changed}
            is_same_pool = self._board is not None and self._board.pool is board.pool
            marks += moved
            self._board, self._changed = board, board.changed
            self.words = board.words(Verdict.LISTED)
            self.setAccessibleDescription(", ".join(self.words[:_MOST_SPOKEN]))
            self._fit(moved if is_same_pool else None)
        for line in {self._line_of(word) for word in marks if word}:
            self._repaint_line(line)

    @property
    def _line_height(self) -> int:
        return round(self._pixels * 1.42)

    def _line_of(self, word: str) -> int | None:
        line = bisect_right(self._lines, word, key=itemgetter(0)) - 1
        return line if line >= 0 and word in self._lines[line] else None

    def _top_of(self, line: int) -> int:
        return line * self._line_height - self.verticalScrollBar().value()

    def _repaint_line(self, line: int | None) -> None:
        if line is not None:
            self.viewport().update(0, self._top_of(line), self.width(), self._line_height)

    def _lines_in(self, area: QRect) -> range:
        top, height = self.verticalScrollBar().value(), self._line_height
        return range((area.top() + top) // height, (area.bottom() + top) // height + 1)

    def area(self, word: str) -> QRect:
        """Where a word is in the viewport; nowhere if it is not listed."""
        if (line := self._line_of(word)) is None:
            return QRect()
        widths, words = _widths(self._pixels), self._lines[line]
        left = sum(map(widths.__getitem__, words[: words.index(word)]))
        return QRect(round(left), self._top_of(line), round(widths[word]), self._line_height)

    def _fit(self, moved: Collection[str] | None = None) -> None:
        """`moved` holds every word that may have come or gone, if that is known."""
        before, pixels, room = self._lines, self._pixels, self.height()
        # No size can fit more words than this, so a vast list is not laid out six times over.
        is_vast = len(self.words) * 400 > self.width() * room
        for self._pixels in _TYPE_SIZES[-1:] if is_vast else _TYPE_SIZES:
            flow = Flow(_widths(self._pixels), self.width() - _SCROLL_BAR, _SLACK * is_vast)
            is_steady = is_vast and self._pixels == pixels and moved is not None
            self._lines = flow.lines(self.words, before if is_steady else (), moved or ())
            height = len(self._lines) * self._line_height
            if height <= room:
                break
        bar = self.verticalScrollBar()
        bar.setRange(0, max(height - room, 0))
        bar.setPageStep(room)
        bar.setSingleStep(self._pixels)
        if self._pixels != pixels:
            self.viewport().update()
        for line in self._lines_in(self.viewport().rect()):
            if self._lines[line : line + 1] != before[line : line + 1]:
                self._repaint_line(line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
        self._lines = []
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if word := next((word for word in self.words if self.area(word).contains(point)), None):
            self.word_chosen.emit(word)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, stale = theme.colours(), event.region()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), ink(colours.surface))
            if area := self.area(self._current or ""):
                fill_rounded(painter, area, colours.accent_soft, 4)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setFont(theme.font(self._pixels))
            for line in self._lines_in(event.rect()):
                strip = QRect(0, self._top_of(line), self.width(), self._line_height)
                if line < len(self._lines) and stale.intersects(strip):
                    self._paint_line(painter, self._lines[line], strip.top())

    def _paint_line(self, painter: QPainter, words: list[str], top: int) -> None:
        """In runs of one colour. The words that the editor changed are underlined."""
        colours, widths = theme.colours(), _widths(self._pixels)
        gap, baseline = widths[""], top + round(widths.baseline_in(self._line_height))
        left = gap / 2
        for changed, run in groupby(words, self._changed.__contains__):
            together, colour = list(run), ink(colours.accent if changed else colours.text)
            painter.setPen(colour)
            painter.drawText(QPointF(left, baseline), _BETWEEN.join(together))
            for width in map(widths.__getitem__, together):
                if changed:
                    painter.fillRect(round(left), baseline + 1, round(width - gap), 1, colour)
                left += width
