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

_CLOSEST, _FARTHEST = 46, 76


class ChainView(QWidget):
    word_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "The chain")
        self.items: Sequence[ChainItem] = ()

    def show_items(self, items: Sequence[ChainItem]) -> None:
        self.items = items
        self.setMinimumHeight(_CLOSEST * len(items))
        descriptions = (f"{item.score} {item.word or 'a gap'}".strip() for item in items)
        self.setAccessibleDescription(", ".join(descriptions))
        self.update()

    def area(self, index: int) -> QRect:
        pitch, width = (
            min(self.height() // len(self.items), _FARTHEST),
            min(self.width() - 24, 190),
        )
        height = min(pitch - 18, 38)
        middle = self.height() / 2 + (index - (len(self.items) - 1) / 2) * pitch
        return QRect((self.width() - width) // 2, round(middle - height / 2), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            for index, item in enumerate(self.items):
                area = self.area(index)
                if index:
                    x, top = area.center().x() + 1, self.area(index - 1).bottom() + 1
                    ink = {True: colours.accent, False: colours.danger, None: colours.faint}[
                        item.is_linked
                    ]
                    ends = QPointF(x, top), QPointF(x, area.top())
                    draw_line(painter, *ends, ink, 1.6, broken=not item.is_linked)
                    beside = QRect(x + 10, top, self.width() // 2 - 12, area.top() - top)
                    text = f"✗ {item.score}" if item.is_linked is False else item.score
                    draw_text(painter, beside, text, ink, 12)
                draw_word(painter, area, item.word or "?", item.kind, 14)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, item in enumerate(self.items):
            is_hit = self.area(index).contains(event.position().toPoint())
            if is_hit and item.word and event.button() == Qt.MouseButton.LeftButton:
                self.word_clicked.emit(item.word)
                return
