"""The best routes, one to a row between the anchors, with each link's score."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.games.bridge.evaluation import scored_chain
from editor.games.bridge.routes import ROUTES_KEPT, Route
from editor.games.bridge.text import percent
from editor.ui.games.bridge.drawing import draw_line, draw_score, draw_word
from editor.ui.widgets import theme
from editor.ui.widgets.basic import named

Cell = tuple[int, int]  # a row, which is a route, and a step along it from 0 at the start
_MARGIN = 6
_FAN = 34  # the room in which lines spread out from an anchor
_SCORE_WIDTH = 76
_NARROWEST_WORD = 44
_WIDEST_WORD = 150
_TALLEST_WORD = 34
_ANCHOR_HEIGHT = 44
_SMALLEST_PITCH = 32  # from one row down to the next
_LARGEST_PITCH = 56
_LEAST_ROW_GAP = 9
_ARROWS: dict[int, Cell] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class RouteDiagram(QWidget):
    """The routes as rows of words. The top row is the route that is published.

    Every route here is a shortest one, so all have the same number of steps. They share their
    anchors, which are drawn once, at the left and right, with lines that fan out to the rows. With
    no route, only the anchors are drawn.

    The arrow keys move a cursor over the cells. The selected word is ringed in every row that has
    it. It may be a word that no route has, and then the cursor stays where it was.
    """

    word_chosen = Signal(str)
    route_activated = Signal()  # by a double click on a word of the route at the cursor

    def __init__(self) -> None:
        super().__init__()
        named(self, "Routes")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(ROUTES_KEPT * _SMALLEST_PITCH)
        self._routes: Sequence[Route] = ()
        self._rows: Sequence[Sequence[str]] = [("", "")]
        self._cursor: Cell = (0, 0)
        self._word = ""

    def show_routes(self, anchors: tuple[str, str], routes: Sequence[Route]) -> None:
        self._routes = routes
        self._rows = [route.words for route in routes] or [anchors]
        self._cursor = self._clamped(*self._cursor)
        self.setAccessibleDescription(". ".join(map(scored_chain, routes)) or "There is no route.")
        self.update()

    def mark(self, word: str) -> None:
        """Rings a word, and moves the cursor to it if it is in the diagram."""
        self._word = word
        if self.word_at_cursor != word:
            for cell in self._cells():
                if self._word_in(cell) == word:
                    self._cursor = cell
                    break
        self.update()

    @property
    def word_at_cursor(self) -> str:
        return self._word_in(self._cursor)

    @property
    def route_at_cursor(self) -> tuple[str, ...]:
        row, _ = self._cursor
        return tuple(self._rows[row])

    def move_to_top_row(self, step: int) -> None:
        self._choose((0, step))

    @property
    def _last_step(self) -> int:
        return len(self._rows[0]) - 1

    def _clamped(self, row: int, step: int) -> Cell:
        """The nearest cell that exists."""
        return min(max(row, 0), len(self._rows) - 1), min(max(step, 0), self._last_step)

    def _word_in(self, cell: Cell) -> str:
        row, step = cell
        return self._rows[row][step]

    def _cells(self) -> list[Cell]:
        """The cells to draw: each anchor once, and every route's words between them."""
        steps = range(1, self._last_step)
        stones = [(row, step) for row in range(len(self._rows)) for step in steps]
        return [(0, 0), *stones, (0, self._last_step)]

    def area(self, cell: Cell) -> QRect:
        """The box of a cell's word. An anchor has the same box in every row."""
        row, step = cell
        last = self._last_step
        # Space the words evenly, with room for a score between each two.
        room = self.width() - 2 * (_MARGIN + _FAN)
        width = (room - last * _SCORE_WIDTH) // (last + 1)
        width = max(min(width, _WIDEST_WORD), _NARROWEST_WORD)
        left = _MARGIN + _FAN + step * (room - width) // last
        if step in (0, last):
            # An anchor is moved outwards, to leave room for its lines to fan out.
            left += -_FAN if step == 0 else _FAN
            return QRect(left, self.height() // 2 - _ANCHOR_HEIGHT // 2, width, _ANCHOR_HEIGHT)
        pitch = min(self.height() // len(self._rows), _LARGEST_PITCH)
        height = min(pitch - _LEAST_ROW_GAP, _TALLEST_WORD)
        middle = self.height() / 2 + (row - (len(self._rows) - 1) / 2) * pitch
        return QRect(left, round(middle - height / 2), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for row in reversed(range(len(self._routes))):  # so that the top route is on top
                self._draw_links(painter, row)
            if not self._routes:
                start, end = self._link_ends(0, 0)
                draw_line(painter, start, end, theme.colours().faint, 1.2, dashed=True)
            for cell in self._cells():
                self._draw_cell(painter, cell)

    def _draw_cell(self, painter: QPainter, cell: Cell) -> None:
        row, step = cell
        word = self._word_in(cell)
        is_anchor = step in (0, self._last_step)
        if is_anchor:
            kind = "anchor"
        elif row == 0:
            kind = "stone"
        else:
            kind = "plain"
        ring = 0
        if word == self._word:
            has_keyboard = self.hasFocus() and (is_anchor or cell == self._cursor)
            ring = 2 if has_keyboard else 1
        draw_word(painter, self.area(cell), word, kind, 15 if is_anchor else 13, ring=ring)

    def _link_ends(self, row: int, step: int) -> tuple[QPointF, QPointF]:
        here = self.area((row, step)).toRectF()
        there = self.area((row, step + 1)).toRectF()
        return QPointF(here.right(), here.center().y()), QPointF(there.left(), there.center().y())

    def _draw_links(self, painter: QPainter, row: int) -> None:
        colours = theme.colours()
        if row == 0:
            line, width, score_ink = colours.accent, 2.0, colours.text
        else:
            line, width, score_ink = colours.edge, 1.2, colours.muted
        for step, link in enumerate(self._routes[row].links):
            start, end = self._link_ends(row, step)
            # A link to an anchor curves to its row first, so that its score sits on a level line.
            if step == 0:
                bend = QPointF(start.x() + _FAN + 4, end.y())
                draw_line(painter, start, bend, line, width)
                start = bend
            if step == self._last_step - 1:
                bend = QPointF(end.x() - _FAN - 4, start.y())
                draw_line(painter, bend, end, line, width)
                end = bend
            if link.is_spelt_alike:
                mark = "≈ "
            elif link.is_chance:
                mark = "? "
            else:
                mark = ""
            draw_line(painter, start, end, line, width, dashed=bool(mark))
            ink = colours.warning if mark else score_ink
            draw_score(painter, (start + end) / 2, mark + percent(link.score), ink)

    def _choose(self, cell: Cell) -> None:
        self._cursor = cell
        self.word_chosen.emit(self._word_in(cell))

    def _cell_under(self, event: QMouseEvent) -> Cell | None:
        point = event.position().toPoint()
        return next((cell for cell in self._cells() if self.area(cell).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_under(event):
            self._choose(cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_under(event)):
            self._choose(cell)
            self.route_activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            down, across = _ARROWS[event.key()]
            row, step = self._cursor
            self._choose(self._clamped(row + down, step + across))
        else:
            super().keyPressEvent(event)
