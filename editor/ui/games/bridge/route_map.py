"""The best routes, one to a row between the anchors, with each link's score."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.games.bridge.evaluation import scored_chain
from editor.games.bridge.routes import KEPT, Route
from editor.games.bridge.text import percent
from editor.ui.games.bridge.drawing import draw_line, draw_score, draw_word
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named

Cell = tuple[int, int]  # the route, and the step along it
_MARGIN = 6
_FAN = 34  # the room in which lines spread out from an anchor
_SCORE = 76
_WIDEST_WORD = 150
_ARROWS: dict[int, Cell] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class RouteDiagram(QWidget):
    word_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "Routes")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(KEPT * 32)
        self._routes: Sequence[Route] = ()
        self._rows: Sequence[Sequence[str]] = [("", "")]
        self._cell: Cell = (0, 0)
        self._word = ""

    def show_routes(self, anchors: tuple[str, str], routes: Sequence[Route]) -> None:
        self._routes, self._rows = routes, [route.words for route in routes] or [anchors]
        self._cell = self._within(*self._cell)
        self.setAccessibleDescription(". ".join(map(scored_chain, routes)) or "There is no route.")
        self.update()

    def mark(self, word: str) -> None:
        self._word = word
        if self._at(self._cell) != word:
            self._cell = next((c for c in self._cells() if self._at(c) == word), self._cell)
        self.update()

    @property
    def word_at_cursor(self) -> str:
        return self._at(self._cell)

    @property
    def _last(self) -> int:
        return len(self._rows[0]) - 1

    def _within(self, row: int, step: int) -> Cell:
        return min(max(row, 0), len(self._rows) - 1), min(max(step, 0), self._last)

    def _at(self, cell: Cell) -> str:
        return self._rows[cell[0]][cell[1]]

    def _cells(self) -> list[Cell]:
        stones = [(row, step) for row in range(len(self._rows)) for step in range(1, self._last)]
        return [(0, 0), *stones, (0, self._last)]

    def area(self, cell: Cell) -> QRect:
        (row, step), last = cell, self._last
        room = self.width() - 2 * (_MARGIN + _FAN)
        width = max(min((room - last * _SCORE) // (last + 1), _WIDEST_WORD), 44)
        left = _MARGIN + _FAN + step * (room - width) // last
        if step in (0, last):
            return QRect(left + (_FAN if step else -_FAN), self.height() // 2 - 22, width, 44)
        pitch = min(self.height() // len(self._rows), 56)
        height = min(pitch - 9, 34)
        middle = self.height() / 2 + (row - (len(self._rows) - 1) / 2) * pitch
        return QRect(left, round(middle - height / 2), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for row in reversed(range(len(self._routes))):
                self._draw_links(painter, row)
            if not self._routes:
                start, end = self._ends(0, 0)
                draw_line(painter, start, end, theme.colours().faint, 1.2, broken=True)
            for cell in self._cells():
                word, is_anchor = self._at(cell), cell[1] in (0, self._last)
                kind = "anchor" if is_anchor else "plain" if cell[0] else "stone"
                is_cursor = self.hasFocus() and (is_anchor or cell == self._cell)
                ring = (1 + is_cursor) * (word == self._word)
                draw_word(painter, self.area(cell), word, kind, 15 if is_anchor else 13, ring=ring)

    def _ends(self, row: int, step: int) -> tuple[QPointF, QPointF]:
        here, there = self.area((row, step)).toRectF(), self.area((row, step + 1)).toRectF()
        return QPointF(here.right(), here.center().y()), QPointF(there.left(), there.center().y())

    def _draw_links(self, painter: QPainter, row: int) -> None:
        colours = theme.colours()
        line, width = (colours.edge, 1.2) if row else (colours.accent, 2.0)
        for step, link in enumerate(self._routes[row].links):
            start, end = self._ends(row, step)
            if step == 0:
                bend = QPointF(start.x() + _FAN + 4, end.y())
                draw_line(painter, start, bend, line, width)
                start = bend
            if step == self._last - 1:
                bend = QPointF(end.x() - _FAN - 4, start.y())
                draw_line(painter, bend, end, line, width)
                end = bend
            mark = "≈ " if link.is_spelt_alike else "? " * link.is_chance
            draw_line(painter, start, end, line, width, broken=bool(mark))
            ink = colours.warning if mark else colours.muted if row else colours.text
            draw_score(painter, (start + end) / 2, mark + percent(link.score), ink)

    def _choose(self, cell: Cell) -> None:
        self._cell = cell
        self.word_chosen.emit(self._at(cell))

    def choose_at(self, point: QPoint) -> None:
        if cell := next((c for c in self._cells() if self.area(c).contains(point)), None):
            self._choose(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.choose_at(event.position().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _ARROWS.get(event.key()):
            self._choose(self._within(self._cell[0] + move[0], self._cell[1] + move[1]))
        else:
            super().keyPressEvent(event)
