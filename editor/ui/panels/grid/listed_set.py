"""Every listed word at once, set as small as it must be to fit."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from editor.games.grid.entries import Entry
from editor.ui import theme
from editor.ui.widgets import CENTRE, fill_rounded, styled

_TYPE_SIZES = (15, 14, 13, 12, 11, 10)
_SCROLL_BAR = 10
_AREA_A_WORD = 900  # square pixels, in a comfortable size


class ListedSet(QAbstractScrollArea):
    word_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "The listed words")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The Listed tab is its keyboard form.
        self.areas: dict[str, QRect] = {}
        self._room_for = 0
        self._words: list[str] = []
        self._changed: set[str] = set()
        self._current: str | None = None
        self._pixels = _TYPE_SIZES[0]
        self._widths: dict[tuple[int, str], int] = {}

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

    def show_words(self, listed: Sequence[Entry], current: str | None) -> None:
        words = [entry.word for entry in listed]
        self._changed, self._current = {entry.word for entry in listed if entry.changed}, current
        if words != self._words:
            self._words = words
            self.setAccessibleDescription(", ".join(words))
            self._fit()
        self.viewport().update()

    def _lay_out(self, pixels: int) -> tuple[dict[str, QRect], int]:
        metrics = QFontMetrics(theme.font(pixels))
        line, padding, room = round(pixels * 1.42), round(pixels * 0.62), self.width() - _SCROLL_BAR
        areas, x, y = {}, 0, 0
        for word in self._words:
            if (pixels, word) not in self._widths:
                self._widths[pixels, word] = metrics.horizontalAdvance(word) + padding
            width = self._widths[pixels, word]
            if x and x + width > room:
                x, y = 0, y + line
            areas[word] = QRect(x, y, width, line)
            x += width
        return areas, y + line

    def _fit(self) -> None:
        # No size can fit more words than this, so a vast list is not laid out six times over.
        hopeless = len(self._words) * 400 > self.width() * self.height()
        for pixels in _TYPE_SIZES[-1:] if hopeless else _TYPE_SIZES:
            self._pixels, (self.areas, height) = pixels, self._lay_out(pixels)
            if height <= self.height():
                break
        self.verticalScrollBar().setRange(0, max(height - self.height(), 0))
        self.verticalScrollBar().setPageStep(self.height())
        self.verticalScrollBar().setSingleStep(self._pixels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y() + self.verticalScrollBar().value()
        if word := next(
            (word for word, area in self.areas.items() if area.contains(int(x), int(y))), None
        ):
            self.word_chosen.emit(word)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, top = theme.colours(), self.verticalScrollBar().value()
        in_sight = self.viewport().rect().translated(0, top)
        plain, underlined = theme.font(self._pixels), theme.font(self._pixels)
        underlined.setUnderline(True)
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -top)
            for word, area in self.areas.items():
                if area.intersects(in_sight):
                    if word == self._current:
                        fill_rounded(painter, area, colours.accent_soft, 4)
                    painter.setFont(underlined if word in self._changed else plain)
                    painter.setPen(
                        QColor(colours.accent if word in self._changed else colours.text)
                    )
                    painter.drawText(area, CENTRE, word)
