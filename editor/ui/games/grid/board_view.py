"""The board: tiles, the heat map, and the selected word's path."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from editor.games.grid.tiles import Letters, Path, place, size_of, spelt, tile_rows
from editor.messages.phrases import counted
from editor.ui.games.grid.path_drawing import draw_break, draw_path, free_corners
from editor.ui.widgets import theme
from editor.ui.widgets.basic import label
from editor.ui.widgets.theme import CENTRE

_RULER = 16
_LARGEST_CELL = 132
_TEXT_HEIGHTS = {1: 0.36, 2: 0.3, 3: 0.24, 4: 0.19}  # by its letters, so that a tile fits its ring
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def path_text(letters: Letters, path: Path) -> str:
    return " → ".join(place(tile, size_of(letters)) for tile in path)


class BoardView(QWidget):
    """A grid of tiles, any of which the mouse or the arrow keys can choose."""

    tile_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.letters: Letters = ()
        self.long_tiles: Sequence[str] = ()  # those that an editor may put on it
        self.path: Path = ()
        self.marked: Sequence[int] = ()
        self.heat: Sequence[int] | None = None
        self.break_after = False  # whether the path ends because it cannot go on
        self.cursor_tile = 0
        # Empty labels laid over the painted tiles, which give a screen reader a child for each.
        self._tile_labels: list[QLabel] = []
        self.setMinimumSize(200, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw(
        self, letters: Letters, path: Path, marked: Sequence[int], heat: Sequence[int] | None
    ) -> None:
        self.letters, self.path, self.marked, self.heat = letters, path, marked, heat
        self.cursor_tile = min(self.cursor_tile, len(letters) - 1)
        self.setAccessibleName(
            f"Board: {', '.join(' '.join(row).upper() for row in tile_rows(letters))}"
        )
        word = spelt(path, letters).upper()
        route = f"{word}: {path_text(letters, path).replace(' → ', ', ')}. " if path else ""
        self.setAccessibleDescription(
            f"{route}Arrow keys pick a tile, and Return shows the words that use it."
        )
        self._name_tiles()
        self.update()

    def _name_tiles(self) -> None:
        if len(self._tile_labels) != len(self.letters):
            for old in self._tile_labels:
                old.setParent(None)
            self._tile_labels = [label() for _ in self.letters]
            for new in self._tile_labels:
                new.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
                new.setParent(self)
                new.show()
            self._place_tile_labels()
        for tile, tile_label in enumerate(self._tile_labels):
            tile_label.setAccessibleName(self._tile_name(tile))

    def _tile_name(self, tile: int) -> str:
        name = f"{self.letters[tile].upper()} at {place(tile, size_of(self.letters))}"
        if tile in self.path:
            name += f", step {self.path.index(tile) + 1} of {len(self.path)}"
        if self.heat is not None:
            name += f", in {counted(self.heat[tile], 'listed word')}"
        return name

    def _place_tile_labels(self) -> None:
        for tile, tile_label in enumerate(self._tile_labels):
            tile_label.setGeometry(self.tile_area(tile).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tile_labels()

    def tile_area(self, tile: int) -> QRectF:
        size = size_of(self.letters)
        cell = min(
            (self.width() - 2 * _RULER) // size, (self.height() - _RULER) // size, _LARGEST_CELL
        )
        left, top = (self.width() - cell * size) // 2, (self.height() - cell * size + _RULER) // 2
        return QRectF(left + tile % size * cell, top + tile // size * cell, cell, cell)

    def tile_at(self, point: QPointF, reach: float = 0.5) -> int | None:
        """The tile whose middle is within `reach` of a point, as a share of a tile's side."""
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
        """Ignores a double click, whose second click would take the tile's filter off again."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        size = size_of(self.letters)
        if step := _ARROWS.get(Qt.Key(event.key())):
            row, column = divmod(self.cursor_tile, size)
            self.cursor_tile = (row + step[0]) % size * size + (column + step[1]) % size
            self.update()
            QAccessible.updateAccessibility(
                QAccessibleEvent(self._tile_labels[self.cursor_tile], QAccessible.Event.Focus)
            )
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.tile_chosen.emit(self.cursor_tile)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.letters:
            return
        colours, path = theme.colours(), self.path
        areas = [self.tile_area(tile) for tile in range(len(self.letters))]
        centres = [complex(areas[tile].center().x(), areas[tile].center().y()) for tile in path]
        side = areas[0].width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_rulers(painter, areas)
            for tile, area in enumerate(areas):
                self._paint_tile(painter, tile, area)
            draw_path(painter, centres, side)
            if self.break_after and centres:
                draw_break(painter, centres, side)
            if self.heat is not None:
                self._paint_counts(painter, areas, dict(zip(path, centres, strict=True)), self.heat)
            for tile, area in enumerate(areas):
                text = self.letters[tile].title()
                painter.setFont(theme.font(side * _TEXT_HEIGHTS[len(text)], bold=True))
                painter.setPen(QColor(colours.on_accent if tile in path[:1] else colours.text))
                painter.drawText(area, CENTRE, text)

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

    def _paint_tile(self, painter: QPainter, tile: int, area: QRectF) -> None:
        colours, gap = theme.colours(), max(area.width() * 0.045, 2.5)
        face = area.adjusted(gap, gap, -gap, -gap)
        if self.heat is not None:
            painter.setBrush(
                theme.blend(
                    colours.surface, colours.accent, 0.55 * self.heat[tile] / max(*self.heat, 1)
                )
            )
        else:
            painter.setBrush(QColor(colours.accent_soft if tile in self.path else colours.surface))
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
