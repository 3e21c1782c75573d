"""A chain of words, one under another, with the score of each step."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.games.bridge.scenes import Stone
from editor.ui import theme
from editor.ui.painting import draw_text
from editor.ui.panels.bridge.drawing import draw_line, draw_word
from editor.ui.widgets import named

_CLOSEST, _FARTHEST = 46, 76


class ChainView(QWidget):
    word_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "The chain")
        self.stones: Sequence[Stone] = ()

    def show_stones(self, stones: Sequence[Stone]) -> None:
        self.stones = stones
        self.setMinimumHeight(_CLOSEST * len(stones))
        said = (f"{stone.score} {stone.word or 'a gap'}".strip() for stone in stones)
        self.setAccessibleDescription(", ".join(said))
        self.update()

    def area(self, index: int) -> QRect:
        pitch, width = (
            min(self.height() // len(self.stones), _FARTHEST),
            min(self.width() - 24, 190),
        )
        height = min(pitch - 18, 38)
        middle = self.height() / 2 + (index - (len(self.stones) - 1) / 2) * pitch
        return QRect((self.width() - width) // 2, round(middle - height / 2), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            for index, stone in enumerate(self.stones):
                area = self.area(index)
                if index:
                    x, top = area.center().x() + 1, self.area(index - 1).bottom() + 1
                    ink = {True: colours.accent, False: colours.danger, None: colours.faint}[
                        stone.is_linked
                    ]
                    ends = QPointF(x, top), QPointF(x, area.top())
                    draw_line(painter, *ends, ink, 1.6, broken=not stone.is_linked)
                    beside = QRect(x + 10, top, self.width() // 2 - 12, area.top() - top)
                    text = f"✗ {stone.score}" if stone.is_linked is False else stone.score
                    draw_text(painter, beside, text, ink, 12)
                draw_word(painter, area, stone.word or "?", stone.kind, 14)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, stone in enumerate(self.stones):
            is_hit = self.area(index).contains(event.position().toPoint())
            if is_hit and stone.word and event.button() == Qt.MouseButton.LeftButton:
                self.word_clicked.emit(stone.word)
                return
