"""Every shortest route as a layered graph, in which one word is selected."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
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
from editor.ui.games.ladder import wording
from editor.ui.widgets import theme
from editor.ui.widgets.basic import styled, tooltip
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import CENTRE, RIGHT

Layers = Sequence[Sequence[str]]
HEADING = 30
_NAME_HEIGHT = 25
_SENSE_PIXELS, _PADDING = 11, 6
_MARGIN = 14
_NARROWEST, _WIDEST = 92, 168
_LEAST_GAP, _WORD_SHARE = 15, 0.8  # of a column; the links have the rest
_LEAST_SPACING, _MOST_SPACING = 4, 18
_SWEEPS = 4
_ROOM_FOR_A_WHOLE_RANK = 116
_ACROSS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_DOWN = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def untangled(layers: Layers, onward: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Moves each word towards those that it is linked to, so that few links cross."""
    ordered = [list(layer) for layer in layers]
    for _ in range(_SWEEPS):
        steps = range(1, len(ordered))
        for index, fixed in [*((i, i - 1) for i in steps), *((i - 1, i) for i in reversed(steps))]:
            others = list(enumerate(ordered[fixed]))
            pull = {
                word: fmean(row for row, o in others if o in onward[word] or word in onward[o])
                for word in ordered[index]
            }
            ordered[index].sort(key=pull.__getitem__)
    return ordered


def _box_width(layers: Layers, room: QSize) -> int:
    across = room.width() - 2 * _MARGIN
    return min(max(round(_WORD_SHARE * across / max(len(layers), 1)), _NARROWEST), _WIDEST)


def box_heights(ladder: LadderState, room: QSize) -> dict[str, int]:
    """Each word's height. One that is taller than its name holds its usual sense, whole.

    Every word shows its sense if they all fit, or else those of the route shown do, or else none.
    """
    font, width = theme.font(_SENSE_PIXELS), _box_width(ladder.layers, room) - 2 * _PADDING
    bare = dict.fromkeys(ladder.words, _NAME_HEIGHT)
    tall = {
        word: height + wording.wrapped_height(wording.usual_sense(ladder, word), font, width) + 4
        for word, height in bare.items()
    }
    for heights in (tall, bare | {word: tall[word] for word in ladder.route}):
        if minimum_size(ladder.layers, heights).height() <= room.height():
            return heights
    return bare


def minimum_size(layers: Layers, heights: Mapping[str, int]) -> QSize:
    """The smallest size at which the graph need not scroll."""
    columns = (sum(heights[word] + _LEAST_SPACING for word in layer) for layer in layers)
    return QSize(
        len(layers) * (_NARROWEST + _LEAST_GAP) - _LEAST_GAP + 2 * _MARGIN,
        HEADING + max(columns, default=0) + _MARGIN,
    )


def word_boxes(layers: Layers, heights: Mapping[str, int], room: QSize) -> dict[str, QRect]:
    """Each word's box, in a column for its step."""
    if len(layers) < 2:
        return {}
    across, down = room.width() - 2 * _MARGIN, room.height() - HEADING - _MARGIN
    width = _box_width(layers, room)
    stride = min((across - width) / (len(layers) - 1), 2 * _WIDEST)
    left = (room.width() - width - stride * (len(layers) - 1)) / 2
    found = {}
    for step, layer in enumerate(layers):
        spare = down - sum(heights[word] for word in layer)
        spacing = min(spare // len(layer), _MOST_SPACING)
        top = HEADING + 2 + (spare - spacing * (len(layer) - 1)) // 2
        for word in layer:
            found[word] = QRect(round(left + step * stride), top, width, heights[word])
            top += heights[word] + spacing
    return found


class RouteGraph(QWidget):
    selection_changed = Signal()
    word_activated = Signal()  # the selected word was double-clicked

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare", "The shortest routes")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._ladder: LadderState | None = None
        self.layers: list[list[str]] = []
        self.word: str | None = None
        self.boxes: dict[str, QRect] = {}

    def show_ladder(self, ladder: LadderState, *, is_another: bool) -> None:
        self._ladder, self.layers = ladder, untangled(ladder.layers, ladder.routes.onward)
        self.setMinimumSize(minimum_size(self.layers, dict.fromkeys(ladder.words, _NAME_HEIGHT)))
        self._lay_out()
        is_kept = not is_another and self.word in ladder.words
        self.select(self.word if is_kept else next(iter(ladder.route), None))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        if self._ladder:
            heights = box_heights(self._ladder, self.size())
            self.boxes = word_boxes(self.layers, heights, self.size())

    def select(self, word: str | None) -> None:
        self.word, ladder = word, self._ladder
        self.setAccessibleDescription(wording.description(ladder, word) if ladder and word else "")
        self.update()
        self.selection_changed.emit()

    def _word_at(self, event: QMouseEvent | QHelpEvent) -> str | None:
        point = event.position().toPoint() if isinstance(event, QMouseEvent) else event.pos()
        return next((word for word, box in self.boxes.items() if box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if word := self._word_at(event):
            self.select(word)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if word := self._word_at(event):
            self.select(word)
            self.word_activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, here, ladder = Qt.Key(event.key()), self.word, self._ladder
        if not (ladder and here and (key in _ACROSS or key in _DOWN)):
            super().keyPressEvent(event)
            return
        step = next(step for step, layer in enumerate(self.layers) if here in layer)
        if key in _DOWN:
            layer = self.layers[step]
            self.select(layer[min(max(layer.index(here) + _DOWN[key], 0), len(layer) - 1)])
        elif 0 <= (step := step + _ACROSS[key]) < len(self.layers):
            # Along a link, and along the route shown where there is the choice.
            linked = [word for word in self.layers[step] if word in ladder.dictionary.graph[here]]
            self.select(ladder.route[step] if ladder.route[step] in linked else linked[0])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            word, ladder = self._word_at(event), self._ladder
            text = wording.description(ladder, word) if ladder and word else ""
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ladder, boxes, colours = self._ladder, self.boxes, theme.colours()
        if ladder is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if ladder.problem:
                advice = "Type another start, put back a struck word, or reject the board."
                painter.setPen(QColor(colours.muted))
                painter.drawText(self.rect(), CENTRE, f"{ladder.problem[1]}\n{advice}")
                return
            links = [(word, nearer) for word in boxes for nearer in ladder.routes.onward[word]]
            for some, colour, width in (
                (links, colours.edge, 1.1),
                ([link for link in links if self.word in link], colours.muted, 1.5),
                (list(pairwise(ladder.route)), colours.accent, 3),
            ):
                for word, nearer in some:
                    painter.strokePath(
                        _curve(boxes[word], boxes[nearer]), QPen(QColor(colour), width)
                    )
            for word, box in boxes.items():
                self._draw_word(painter, ladder, word, box)
            self._draw_headings(painter, [boxes[layer[0]] for layer in self.layers])

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update()  # It has been scrolled, and the headings stay in sight.

    def _draw_headings(self, painter: QPainter, columns: list[QRect]) -> None:
        colours, top = theme.colours(), -self.y()
        fill_rounded(painter, QRect(0, top, self.width(), HEADING - 2), colours.surface, 9)
        titles = ["Start", *(f"Step {step}" for step in range(1, len(columns) - 1)), "Target"]
        for title, box in zip(titles, columns, strict=True):
            area = QRect(box.x(), top + 6, box.width(), HEADING - 10)
            draw_text(painter, area, title, colours.muted, 12, CENTRE, bold=True)

    def _draw_word(self, painter: QPainter, ladder: LadderState, word: str, box: QRect) -> None:
        colours, suitability, is_shown = (
            theme.colours(),
            ladder.suitability(word),
            word in ladder.route,
        )
        ink, fill, edge = {
            Suitability.EVERYDAY: (colours.text, colours.surface, colours.edge),
            Suitability.OBSCURE: (colours.warning, colours.warning_soft, colours.edge),
            Suitability.SENSITIVE: (colours.danger, colours.danger_soft, colours.edge),
        }[suitability]
        if is_shown:
            edge = colours.accent
            fill = colours.accent_soft if suitability is Suitability.EVERYDAY else fill
        quiet = colours.muted
        if word == self.word and self.hasFocus():
            ink = quiet = colours.on_accent
            fill = edge = colours.accent
        elif word == self.word:
            edge = colours.text
        painter.setPen(QPen(QColor(edge), 2 if is_shown or word == self.word else 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)

        is_wide = box.width() >= _ROOM_FOR_A_WHOLE_RANK
        inner = box.adjusted(_PADDING, 0, -_PADDING, 0)
        line = QRect(inner.x(), inner.y(), inner.width(), _NAME_HEIGHT)
        if box.height() > _NAME_HEIGHT:
            painter.setFont(theme.font(_SENSE_PIXELS))
            painter.setPen(QColor(quiet))
            below = inner.adjusted(0, _NAME_HEIGHT - 2, 0, 0)
            painter.drawText(below, Qt.TextFlag.TextWordWrap, wording.usual_sense(ladder, word))
        name = word.upper() + " " * is_wide + wording.MARKS[suitability]
        draw_text(painter, line, name, ink, 13 if is_wide else 12, bold=True)
        rank = ladder.context.vocabulary.facts(word).rank
        draw_text(painter, line, _rank_text(rank, is_wide), quiet, 11 if is_wide else 10, RIGHT)


def _rank_text(rank: int | None, is_wide: bool) -> str:
    if rank is None:
        return "–"
    return f"{rank:,}" if rank < 1000 or is_wide else f"{round(rank / 1000)}k"


def _curve(first: QRect, second: QRect) -> QPainterPath:
    start = QPointF(first.right(), QRectF(first).center().y())
    end = QPointF(second.left() + 1, QRectF(second).center().y())
    middle, path = (start.x() + end.x()) / 2, QPainterPath(start)
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    return path
