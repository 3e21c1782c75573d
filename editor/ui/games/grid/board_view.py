"""The board: tiles, the heat map, and the selected word's path."""

from collections.abc import Collection, Hashable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.games.grid.tiles import Path, place, rows_of, size_of
from editor.ui.games.grid.path_drawing import draw_break, draw_path, free_corners
from editor.ui.widgets import theme
from editor.ui.widgets.painting import covers_itself, draw_text
from editor.ui.widgets.pictures import Pictures
from editor.ui.widgets.theme import CENTRE

_RULER = 16
_LARGEST_CELL = 132
_SPILL = 6  # pixels; a path's marks reach a little past their tiles
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def path_text(letters: str, path: Path) -> str:
    return " → ".join(place(tile, size_of(letters)) for tile in path)


class BoardView(QWidget):
    tile_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.letters = ""
        self.path: Path = ()
        self.marked: Sequence[int] = ()
        self.heat: Sequence[int] | None = None
        self.break_after = False  # whether the path ends because it cannot go on
        self.cursor_tile = 0
        self._pictures, self._steps = Pictures(self, most=2), Pictures(self, most=64)
        self._ahead = Pictures(self, most=1)
        covers_itself(self)
        self.setMinimumSize(200, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw(
        self, letters: str, path: Path, marked: Sequence[int], heat: Sequence[int] | None
    ) -> None:
        is_same_board = (letters, marked, heat) == (self.letters, self.marked, self.heat)
        stale = {*self.path, *path}
        self.letters, self.path, self.marked, self.heat = letters, path, marked, heat
        self.cursor_tile = min(self.cursor_tile, len(letters) - 1)
        self.setAccessibleName(
            f"Board: {', '.join(' '.join(row.upper()) for row in rows_of(letters))}"
        )
        word = "".join(letters[tile] for tile in path).upper()
        route = f"{word}: {path_text(letters, path).replace(' → ', ', ')}. " if path else ""
        self.setAccessibleDescription(
            f"{route}Arrow keys pick a tile, and Return shows the words that use it."
        )
        self.update(self._around(stale) if is_same_board and stale else self.rect())

    def _around(self, tiles: Collection[int]) -> QRect:
        size = size_of(self.letters)
        rows, columns = zip(*(divmod(tile, size) for tile in tiles), strict=True)
        first, last = (self.tile_area(end(rows) * size + end(columns)) for end in (min, max))
        return first.united(last).toRect().adjusted(-_SPILL, -_SPILL, _SPILL, _SPILL)

    def tile_area(self, tile: int) -> QRectF:
        size = size_of(self.letters)
        cell = min(
            (self.width() - 2 * _RULER) // size, (self.height() - _RULER) // size, _LARGEST_CELL
        )
        left, top = (self.width() - cell * size) // 2, (self.height() - cell * size + _RULER) // 2
        return QRectF(left + tile % size * cell, top + tile // size * cell, cell, cell)

    def tile_at(self, point: QPointF, reach: float = 0.5) -> int | None:
        """`reach` is how far from a tile's middle counts, as a share of its side."""
        for tile in range(len(self.letters)):
            area = self.tile_area(tile)
            offset = point - area.center()
            if max(abs(offset.x()), abs(offset.y())) <= reach * area.width():
                return tile
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (tile := self.tile_at(event.position())) is not None:
            self.cursor_tile = tile
            self.tile_chosen.emit(tile)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: as a second click it would take the tile's filter off again."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        size = size_of(self.letters)
        if step := _ARROWS.get(Qt.Key(event.key())):
            row, column = divmod(self.cursor_tile, size)
            self.cursor_tile = (row + step[0]) % size * size + (column + step[1]) % size
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.tile_chosen.emit(self.cursor_tile)
        else:
            super().keyPressEvent(event)

    @property
    def _look(self) -> Hashable:
        """All that the tiles' look depends on."""
        focus = self.cursor_tile if self.hasFocus() else None
        return self.letters, tuple(self.marked), tuple(self.heat or ()), focus

    def draw_ahead(self, path: Path) -> None:
        """Has the picture ready, should this be the next path."""
        self._ahead.get((self._look, path), self.size(), partial(self._paint, path))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.letters:
            return
        with QPainter(self) as painter:
            if ready := self._ahead.if_kept((self._look, self.path), self.size()):
                painter.drawPixmap(0, 0, ready)
            else:
                self._paint(self.path, painter)

    def _paint(self, path: Path, painter: QPainter) -> None:
        first, size = self.tile_area(0), size_of(self.letters)
        side, focus = first.width(), self.cursor_tile if self.hasFocus() else None
        areas = [first.translated(t % size * side, t // size * side) for t in range(size * size)]
        centres = [complex(areas[tile].center().x(), areas[tile].center().y()) for tile in path]
        bare = self._pictures.get(self._look, self.size(), partial(self._paint_bare, areas))
        painter.drawPixmap(0, 0, bare)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        at_origin = QRectF(0, 0, side, side)
        for tile in path if self.heat is None else ():
            key = "lit", tile == focus, tile in self.marked
            draw = partial(self._paint_lit, tile, at_origin)
            lit = self._steps.get(key, at_origin.size().toSize(), draw)
            painter.drawPixmap(areas[tile].topLeft(), lit)
        draw_path(painter, centres, side, self._steps)
        if self.break_after and centres:
            draw_break(painter, centres, side)
        if self.heat is not None:
            self._paint_counts(painter, areas, dict(zip(path, centres, strict=True)), self.heat)
        self._paint_letters(painter, areas, path, path[:1])

    def _paint_bare(self, areas: list[QRectF], painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(theme.colours().window))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_rulers(painter, areas)
        for tile, area in enumerate(areas):
            self._paint_tile(painter, tile, area, theme.colours().surface)
        self._paint_letters(painter, areas, range(len(areas)), ())

    def _paint_lit(self, tile: int, area: QRectF, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_tile(painter, tile, area, theme.colours().accent_soft)

    def _paint_letters(
        self, painter: QPainter, areas: list[QRectF], tiles: Sequence[int], filled: Path
    ) -> None:
        colours, pixels = theme.colours(), areas[0].width() * 0.36
        for tile in tiles:
            colour, letter = (
                colours.on_accent if tile in filled else colours.text,
                self.letters[tile],
            )
            draw_text(painter, areas[tile], letter.upper(), colour, pixels, CENTRE, bold=True)

    def _paint_rulers(self, painter: QPainter, areas: list[QRectF]) -> None:
        size = size_of(self.letters)
        painter.setFont(theme.font(11))
        painter.setPen(QColor(theme.colours().muted))
        for index in range(size):
            above, beside, name = areas[index], areas[index * size], place(index * (size + 1), size)
            painter.drawText(
                QRectF(above.left(), above.top() - _RULER, above.width(), _RULER), CENTRE, name[0]
            )
            painter.drawText(
                QRectF(beside.left() - _RULER, beside.top(), _RULER, beside.height()),
                CENTRE,
                name[1],
            )

    def _paint_tile(self, painter: QPainter, tile: int, area: QRectF, fill: str) -> None:
        colours, gap = theme.colours(), max(area.width() * 0.045, 2.5)
        face = area.adjusted(gap, gap, -gap, -gap)
        if self.heat is not None:
            painter.setBrush(
                theme.blend(
                    colours.surface, colours.accent, 0.55 * self.heat[tile] / max(*self.heat, 1)
                )
            )
        else:
            painter.setBrush(QColor(fill))
        if self.hasFocus() and tile == self.cursor_tile:
            painter.setPen(QPen(QColor(colours.text), 2, Qt.PenStyle.DashLine))
        else:
            painter.setPen(
                QPen(QColor(colours.warning), 2.5)
                if tile in self.marked
                else QPen(QColor(colours.edge), 1)
            )
        painter.drawRoundedRect(face, area.width() * 0.15, area.width() * 0.15)

    def _paint_counts(
        self, painter: QPainter, areas: list[QRectF], steps: dict[int, complex], heat: Sequence[int]
    ) -> None:
        painter.setFont(theme.font(max(areas[0].width() * 0.13, 10)))
        painter.setPen(QColor(theme.colours().text))
        path, centres = list(steps), list(steps.values())
        for tile, area in enumerate(areas):
            way = free_corners(centres, path.index(tile))[-1] if tile in path else 1 + 1j
            across = Qt.AlignmentFlag.AlignRight if way.real > 0 else Qt.AlignmentFlag.AlignLeft
            down = Qt.AlignmentFlag.AlignBottom if way.imag > 0 else Qt.AlignmentFlag.AlignTop
            x, y = area.width() * 0.1, area.width() * 0.06
            painter.drawText(area.adjusted(x, y, -x, -y), across | down, str(heat[tile]))
