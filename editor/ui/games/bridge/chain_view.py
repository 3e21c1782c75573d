"""A chain of words, one under another, with the score of each step."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.games.bridge.chain_items import ChainItem
from editor.ui.games.bridge.drawing import draw_line, draw_word
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named
from editor.ui.widgets.painting import draw_text

# The pitch is the distance from one word down to the next.
_SMALLEST_PITCH = 46
_LARGEST_PITCH = 76
_WIDEST_WORD = 190
_TALLEST_WORD = 38
_ROOM_FOR_A_SCORE = 18  # between two words


class ChainView(QWidget):
    word_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "The chain")
        self.items: Sequence[ChainItem] = ()

    def show_items(self, items: Sequence[ChainItem]) -> None:
        self.items = items
        self.setMinimumHeight(_SMALLEST_PITCH * len(items))
        descriptions = (f"{item.score} {item.word or 'a gap'}".strip() for item in items)
        self.setAccessibleDescription(", ".join(descriptions))
        self.update()

    def area(self, index: int) -> QRect:
        """The box of one word. The chain is centred in the widget."""
        pitch = min(self.height() // len(self.items), _LARGEST_PITCH)
        width = min(self.width() - 24, _WIDEST_WORD)
        height = min(pitch - _ROOM_FOR_A_SCORE, _TALLEST_WORD)
        middle = self.height() / 2 + (index - (len(self.items) - 1) / 2) * pitch
        return QRect((self.width() - width) // 2, round(middle - height / 2), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, item in enumerate(self.items):
                if index > 0:
                    self._draw_link(painter, item, self.area(index - 1), self.area(index))
                draw_word(painter, self.area(index), item.word or "?", item.kind, 14)

    def _draw_link(self, painter: QPainter, item: ChainItem, above: QRect, area: QRect) -> None:
        """Draws the line down to an item from the word above it, with its score beside it."""
        colours = theme.colours()
        text = item.score
        if item.is_linked is None:  # not yet played
            ink = colours.faint
        elif item.is_linked:
            ink = colours.accent
        else:
            ink = colours.danger
            text = f"✗ {item.score}"
        x = area.center().x() + 1
        top = above.bottom() + 1
        bottom = area.top()
        draw_line(painter, QPointF(x, top), QPointF(x, bottom), ink, 1.6, dashed=not item.is_linked)
        beside = QRect(x + 10, top, self.width() // 2 - 12, bottom - top)
        draw_text(painter, beside, text, ink, 12)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, item in enumerate(self.items):
            is_hit = self.area(index).contains(event.position().toPoint())
            if is_hit and item.word and event.button() == Qt.MouseButton.LeftButton:
                self.word_clicked.emit(item.word)
                return
