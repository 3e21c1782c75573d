"""The board: tiles, the heat map, and the selected word's path."""

from collections.abc import Collection, Sequence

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

from editor.games.grid.tiles import EMPTY, Letters, Path, place, size_of, spelt, tile_rows
from editor.messages.phrases import counted
from editor.ui.games.grid.path_drawing import BOTTOM_RIGHT, draw_break, draw_path, free_corners
from editor.ui.widgets import theme
from editor.ui.widgets.basic import label
from editor.ui.widgets.theme import CENTRE

_RULER = 16  # pixels for the column letters above the board, and the row numbers beside it
_LARGEST_CELL = 132
# The font size as a share of a tile's side, by how many letters it has. They must fit in its ring.
_TEXT_HEIGHTS = {1: 0.36, 2: 0.3, 3: 0.24, 4: 0.19}
_STRONGEST_HEAT = 0.55  # how much of the accent colour the heat map gives its busiest tile
_ARROWS = {  # how many rows and columns each key moves
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def path_text(letters: Letters, path: Path) -> str:
    return " → ".join(place(tile, size_of(letters)) for tile in path)


class BoardView(QWidget):
    """A grid of tiles, any of which the mouse or the arrow keys can choose.

    Tiles are numbered from 0, row by row.
    """

    tile_chosen = Signal(int)
    cursor_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.letters: Letters = ()
        self.path: Path = ()
        self.marked: Sequence[int] = ()  # tiles to outline
        self.heat: Sequence[int] | None = None  # for the heat map: the listed words on each tile
        self.is_path_stuck = False  # whether the path is stuck, and so ends with a cross
        self.cursor_tile = 0
        # On the bench, the locked tiles. The cursor is then shown even without the keyboard.
        self.locked: Collection[int] | None = None
        # Empty labels laid over the painted tiles, which give a screen reader a child for each.
        self._tile_labels: list[QLabel] = []
        self.setMinimumSize(200, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw(
        self, letters: Letters, path: Path, marked: Sequence[int], heat: Sequence[int] | None
    ) -> None:
        self.letters = letters
        self.path = path
        self.marked = marked
        self.heat = heat
        self.cursor_tile = min(self.cursor_tile, len(letters) - 1)
        rows = [" ".join(row).upper() for row in tile_rows(letters)]
        self.setAccessibleName(f"Board: {', '.join(rows)}")
        route = ""
        if path:
            places = ", ".join(place(tile, size_of(letters)) for tile in path)
            route = f"{spelt(path, letters).upper()}: {places}. "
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
        letter = "Empty" if self.letters[tile] == EMPTY else self.letters[tile].upper()
        name = f"{letter} at {place(tile, size_of(self.letters))}"
        if tile in (self.locked or ()):
            name += ", locked"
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
        """A tile's square, with the gap around it. The board is centred in the widget."""
        size = size_of(self.letters)
        cell = min(
            (self.width() - 2 * _RULER) // size, (self.height() - _RULER) // size, _LARGEST_CELL
        )
        left = (self.width() - cell * size) // 2
        top = (self.height() - cell * size + _RULER) // 2
        row, column = divmod(tile, size)
        return QRectF(left + column * cell, top + row * cell, cell, cell)

    def tile_at(self, point: QPointF, reach: float = 0.5) -> int | None:
        """The tile whose middle is within `reach` of a point, as a share of a tile's side."""
        for tile in range(len(self.letters)):
            area = self.tile_area(tile)
            offset = point - area.center()
            if max(abs(offset.x()), abs(offset.y())) <= reach * area.width():
                return tile
        return None

    def move_cursor(self, tile: int) -> None:
        self.cursor_tile = tile
        self.update()
        self.cursor_moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (tile := self.tile_at(event.position())) is not None:
            self.cursor_tile = tile
            self.tile_chosen.emit(tile)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Does nothing. As a second click, it would clear the filter that the first one set."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        size = size_of(self.letters)
        key = Qt.Key(event.key())
        if key in _ARROWS:
            down, across = _ARROWS[key]
            row, column = divmod(self.cursor_tile, size)
            row = (row + down) % size  # The cursor wraps around at the edges.
            column = (column + across) % size
            self.move_cursor(row * size + column)
            QAccessible.updateAccessibility(
                QAccessibleEvent(self._tile_labels[self.cursor_tile], QAccessible.Event.Focus)
            )
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.tile_chosen.emit(self.cursor_tile)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.letters:
            return
        colours = theme.colours()
        areas = [self.tile_area(tile) for tile in range(len(self.letters))]
        points = [areas[tile].center() for tile in self.path]
        centres = [complex(point.x(), point.y()) for point in points]
        side = areas[0].width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_rulers(painter, areas)
            for tile, area in enumerate(areas):
                self._paint_tile(painter, tile, area)
            draw_path(painter, centres, side)
            if self.is_path_stuck and centres:
                draw_break(painter, centres, side)
            if self.heat is not None:
                self._paint_counts(painter, areas, centres, self.heat)
            # The letters go on last, over the path's rings. The first ring is filled.
            for tile, area in enumerate(areas):
                text = self.letters[tile].title()
                painter.setFont(theme.font(side * _TEXT_HEIGHTS[len(text)], bold=True))
                is_first = bool(self.path) and tile == self.path[0]
                ink = colours.faint if text == EMPTY else colours.text
                painter.setPen(QColor(colours.on_accent if is_first else ink))
                painter.drawText(area, CENTRE, text)

    def _paint_rulers(self, painter: QPainter, areas: list[QRectF]) -> None:
        size = size_of(self.letters)
        painter.setFont(theme.font(11))
        painter.setPen(QColor(theme.colours().muted))
        for index in range(size):
            # The tiles on the diagonal (A1, B2, C3…) name every column and every row.
            name = place(index * size + index, size)
            top_tile = areas[index]
            above = QRectF(top_tile.left(), top_tile.top() - _RULER, top_tile.width(), _RULER)
            painter.drawText(above, CENTRE, name[0])
            left_tile = areas[index * size]
            beside = QRectF(left_tile.left() - _RULER, left_tile.top(), _RULER, left_tile.height())
            painter.drawText(beside, CENTRE, name[1])

    def _paint_tile(self, painter: QPainter, tile: int, area: QRectF) -> None:
        colours = theme.colours()
        if self.heat is not None:
            share = _STRONGEST_HEAT * self.heat[tile] / max(*self.heat, 1)
            painter.setBrush(theme.blend(colours.surface, colours.accent, share))
        else:
            painter.setBrush(QColor(colours.accent_soft if tile in self.path else colours.surface))
        if tile == self.cursor_tile and self.hasFocus():
            painter.setPen(QPen(QColor(colours.text), 2, Qt.PenStyle.DashLine))
        elif tile == self.cursor_tile and self.locked is not None:
            painter.setPen(QPen(QColor(colours.muted), 2))
        elif tile in self.marked:
            painter.setPen(QPen(QColor(colours.warning), 2.5))
        else:
            painter.setPen(QPen(QColor(colours.edge), 1))
        gap = max(area.width() * 0.045, 2.5)
        radius = area.width() * 0.15
        painter.drawRoundedRect(area.adjusted(gap, gap, -gap, -gap), radius, radius)
        if tile in (self.locked or ()):
            self._paint_padlock(painter, area)

    def _paint_padlock(self, painter: QPainter, area: QRectF) -> None:
        unit = max(area.width() * 0.045, 2)
        body = QRectF(area.right() - 6 * unit, area.top() + 3.9 * unit, 3.4 * unit, 2.4 * unit)
        shackle = QRectF(body.left() + 0.7 * unit, body.top() - 1.5 * unit, 2 * unit, 3 * unit)
        colour = theme.colour("accent")
        painter.setPen(QPen(colour, 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(shackle, unit, unit)
        painter.fillRect(body, colour)

    def _paint_counts(
        self, painter: QPainter, areas: list[QRectF], centres: list[complex], heat: Sequence[int]
    ) -> None:
        """Writes the heat map's count in a corner of each tile, clear of the path."""
        painter.setFont(theme.font(max(areas[0].width() * 0.13, 10)))
        painter.setPen(QColor(theme.colours().text))
        for tile, area in enumerate(areas):
            corner = BOTTOM_RIGHT
            if tile in self.path:  # The step's number has the first free corner.
                corner = free_corners(centres, self.path.index(tile))[-1]
            across = Qt.AlignmentFlag.AlignRight if corner.real > 0 else Qt.AlignmentFlag.AlignLeft
            down = Qt.AlignmentFlag.AlignBottom if corner.imag > 0 else Qt.AlignmentFlag.AlignTop
            x, y = area.width() * 0.1, area.width() * 0.06
            painter.drawText(area.adjusted(x, y, -x, -y), across | down, str(heat[tile]))
