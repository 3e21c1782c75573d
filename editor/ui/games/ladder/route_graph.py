"""The widget that draws every shortest route as a graph, in which one word is selected.

`route_layout.py` decides where each word goes.
"""

from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from editor.games.ladder.dictionary import Suitability
from editor.games.ladder.state import LadderState
from editor.ui.games.ladder import route_layout, wording
from editor.ui.games.ladder.route_layout import HEADING_HEIGHT, NAME_HEIGHT, PADDING, SENSE_PIXELS
from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled, tooltip
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE, RIGHT

_ROOM_FOR_A_WHOLE_RANK = 116  # A narrower box shows 12k in place of 12,345.
_ACROSS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_DOWN = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class RouteGraph(QWidget):
    """A column of words for each step, with a line wherever one word leads to the next.

    It belongs in a scroll area, since a ladder with many routes may not fit.
    """

    selection_changed = Signal()
    word_activated = Signal()  # the selected word was double-clicked

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "The shortest routes")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._ladder: LadderState | None = None
        self.layers: list[list[str]] = []
        self.word: str | None = None  # the selected one
        self.boxes: dict[str, QRect] = {}

    def show_ladder(self, ladder: LadderState, *, is_new_board: bool) -> None:
        """Shows a ladder. The selection is kept if it can be, and otherwise goes to the start."""
        self._ladder = ladder
        self.layers = route_layout.untangled(ladder.layers, ladder.routes.onward)
        names_only = dict.fromkeys(ladder.words, NAME_HEIGHT)
        self.setMinimumSize(route_layout.minimum_size(self.layers, names_only))
        self._lay_out()
        if not is_new_board and self.word in ladder.words:
            self.select(self.word)
        else:
            self.select(ladder.route[0] if ladder.route else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        if self._ladder:
            heights = route_layout.box_heights(self._ladder, self.size())
            self.boxes = route_layout.word_boxes(self.layers, heights, self.size())

    def select(self, word: str | None) -> None:
        self.word = word
        self.setAccessibleDescription(self._description(word))
        self.update()
        self.selection_changed.emit()

    def _description(self, word: str | None) -> str:
        return wording.description(self._ladder, word) if self._ladder and word else ""

    def _word_at(self, point: QPoint) -> str | None:
        return next((word for word, box in self.boxes.items() if box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if word := self._word_at(event.position().toPoint()):
            self.select(word)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if word := self._word_at(event.position().toPoint()):
            self.select(word)
            self.word_activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        ladder = self._ladder
        here = self.word
        is_arrow = key in _ACROSS or key in _DOWN
        if not (ladder and here and is_arrow):
            super().keyPressEvent(event)
            return
        step = next(step for step, layer in enumerate(self.layers) if here in layer)
        if key in _DOWN:
            layer = self.layers[step]
            row = layer.index(here) + _DOWN[key]
            self.select(layer[row] if 0 <= row < len(layer) else here)
            return
        step += _ACROSS[key]
        if 0 <= step < len(self.layers):
            # Follow a link to the next column, preferring the route that players see.
            linked = [word for word in self.layers[step] if word in ladder.dictionary.graph[here]]
            self.select(ladder.route[step] if ladder.route[step] in linked else linked[0])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            text = self._description(self._word_at(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ladder = self._ladder
        if ladder is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if ladder.problem:
                _, message = ladder.problem
                advice = "Type another start, put back a struck word, or reject the board."
                painter.setPen(QColor(theme.colours().muted))
                painter.drawText(self.rect(), CENTRE, f"{message}\n{advice}")
                return
            self._draw_links(painter, ladder)
            for word, box in self.boxes.items():
                self._draw_word(painter, ladder, word, box)
            self._draw_headings(painter, [self.boxes[layer[0]] for layer in self.layers])

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update()  # Scrolling moves this widget, and the headings must be redrawn at the top.

    def _draw_links(self, painter: QPainter, ladder: LadderState) -> None:
        """Draws every link faintly, then the selected word's, then the route that players see."""
        colours = theme.colours()
        all_links = [(word, after) for word in self.boxes for after in ladder.routes.onward[word]]
        selected_links = [link for link in all_links if self.word in link]
        for links, colour, width in (
            (all_links, colours.edge, 1.1),
            (selected_links, colours.muted, 1.5),
            (list(pairwise(ladder.route)), colours.accent, 3),
        ):
            pen = QPen(QColor(colour), width)
            for word, after in links:
                painter.strokePath(_curve(self.boxes[word], self.boxes[after]), pen)

    def _draw_headings(self, painter: QPainter, columns: list[QRect]) -> None:
        colours = theme.colours()
        top = -self.y()  # the top of the part that is scrolled into view
        fill_rounded(painter, QRect(0, top, self.width(), HEADING_HEIGHT - 2), colours.surface, 9)
        titles = ["Start", *(f"Step {step}" for step in range(1, len(columns) - 1)), "Target"]
        for title, box in zip(titles, columns, strict=True):
            area = QRect(box.x(), top + 6, box.width(), HEADING_HEIGHT - 10)
            draw_text(painter, area, title, colours.muted, 12, CENTRE, bold=True)

    def _draw_word(self, painter: QPainter, ladder: LadderState, word: str, box: QRect) -> None:
        """Draws a word's box with its name and rank, and its usual sense if the box is tall."""
        colours = theme.colours()
        suitability = ladder.suitability(word)
        is_on_route = word in ladder.route
        ink, fill, edge = {
            Suitability.EVERYDAY: (colours.text, colours.surface, colours.edge),
            Suitability.OBSCURE: (colours.warning, colours.warning_soft, colours.edge),
            Suitability.SENSITIVE: (colours.danger, colours.danger_soft, colours.edge),
        }[suitability]
        if is_on_route:
            edge = colours.accent
            if suitability is Suitability.EVERYDAY:  # The others keep their warning colour.
                fill = colours.accent_soft
        detail_ink = colours.muted
        if word == self.word and self.hasFocus():
            ink = detail_ink = colours.on_accent
            fill = edge = colours.accent
        elif word == self.word:
            edge = colours.text
        painter.setPen(QPen(QColor(edge), 2 if is_on_route or word == self.word else 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)

        is_wide = box.width() >= _ROOM_FOR_A_WHOLE_RANK
        inner = box.adjusted(PADDING, 0, -PADDING, 0)
        line = QRect(inner.x(), inner.y(), inner.width(), NAME_HEIGHT)
        if box.height() > NAME_HEIGHT:
            painter.setFont(theme.font(SENSE_PIXELS))
            painter.setPen(QColor(detail_ink))
            below = inner.adjusted(0, NAME_HEIGHT - 2, 0, 0)
            painter.drawText(below, Qt.TextFlag.TextWordWrap, wording.usual_sense(ladder, word))
        gap = " " if is_wide else ""
        name = word.upper() + gap + wording.MARKS[suitability]
        draw_text(painter, line, name, ink, 13 if is_wide else 12, bold=True)
        rank = ladder.context.vocabulary.facts(word).rank
        draw_text(
            painter, line, _rank_text(rank, is_wide), detail_ink, 11 if is_wide else 10, RIGHT
        )


def _rank_text(rank: int | None, is_wide: bool) -> str:
    if rank is None:
        return "–"
    return f"{rank:,}" if rank < 1000 or is_wide else f"{round(rank / 1000)}k"


def _curve(first: QRect, second: QRect) -> QPainterPath:
    """An S-shaped curve from the right edge of one box to the left edge of the next."""
    start = QPointF(first.right(), QRectF(first).center().y())
    end = QPointF(second.left() + 1, QRectF(second).center().y())
    middle = (start.x() + end.x()) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    return path
