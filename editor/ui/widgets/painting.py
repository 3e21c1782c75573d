"""For widgets that paint themselves: text that is shaped only once, and the ground beneath it."""

import functools
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QCursor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QStaticText,
    QTransform,
)
from PySide6.QtWidgets import QScrollBar, QWidget

from editor.ui.widgets import theme
from editor.ui.widgets.theme import CENTRE, LEFT, RIGHT

SPARE_ROOM_BEFORE = {LEFT: 0.0, CENTRE: 0.5, RIGHT: 1.0}
# By the role of a frame, the colour that the style sheet fills it with.
_GROUNDS = {"card": "surface", "sidebar": "sidebar", "status": "sidebar"}


class Shaped(NamedTuple):
    glyphs: QStaticText
    width: float
    height: float


def _shape(text: str, font: QFont, wrap_at: int = -1) -> Shaped:
    glyphs = QStaticText(text)
    glyphs.setTextFormat(Qt.TextFormat.PlainText)
    glyphs.setTextWidth(wrap_at)
    glyphs.prepare(QTransform(), font)
    size = glyphs.size()
    return Shaped(glyphs, size.width(), size.height())


@functools.lru_cache(maxsize=1000)
def _line(text: str, width: float, pixels: float, bold: bool) -> Shaped:
    text, font = text.replace("\n", " "), theme.font(pixels, bold=bold)
    shaped, metrics = _shape(text, font), _metrics(pixels, bold)
    if shaped.width > width:
        shaped = _shape(metrics.elidedText(text, Qt.TextElideMode.ElideRight, width), font)
    return shaped._replace(height=metrics.height())  # Its own is rounded up.


@functools.cache
def _metrics(pixels: float, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(theme.font(pixels, bold=bold))


@functools.lru_cache(maxsize=200)
def paragraph(text: str, width: int) -> Shaped:
    """Wrapped, in the usual type."""
    return _shape(text.replace("\n", "\N{LINE SEPARATOR}"), theme.font(13), max(width, 1))


class Widths(dict[str, float]):
    """Of pieces of text in one font, each measured once, with the `gap` that follows it."""

    def __init__(self, font: QFont, gap: str = "") -> None:
        super().__init__()
        self.metrics, self._gap = QFontMetricsF(font), gap
        self._rise = self.metrics.ascent() - self.metrics.descent()

    def baseline_in(self, height: int) -> float:
        return (height + self._rise) / 2

    def of_letters(self, text: str) -> float:
        """Far quicker than measuring the whole, and the same unless its letters join."""
        return sum(map(self.__getitem__, text))

    def __missing__(self, text: str) -> float:
        width = self[text] = self.metrics.horizontalAdvance(text + self._gap)
        return width


@functools.cache
def _named_colour(name: str) -> QColor:
    return QColor(name)


def ink(colour: str | QColor) -> QColor:
    """Shared: do not change it. Making one takes longer than most of what is drawn with it."""
    return _named_colour(colour) if isinstance(colour, str) else colour


def draw_text(
    painter: QPainter,
    area: QRect | QRectF,
    text: str,
    colour: str | QColor,
    pixels: float = 13,
    alignment: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = False,
) -> None:
    painter.setFont(theme.font(pixels, bold=bold))
    painter.setPen(ink(colour))
    width = area.width()
    line = _line(text, width, pixels, bold)
    left = area.x() + SPARE_ROOM_BEFORE[alignment] * (width - line.width)
    painter.drawStaticText(QPointF(left, area.y() + (area.height() - line.height) / 2), line.glyphs)


def fill_rounded(painter: QPainter, area: QRect, colour: str | QColor, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink(colour))
    painter.drawRoundedRect(area, radius, radius)


def pointer_in(widget: QWidget) -> QPoint | None:
    return widget.mapFromGlobal(QCursor.pos()) if widget.underMouse() else None


def covers_itself(widget: QWidget) -> None:
    """For one that paints its whole background, so that Qt need not paint what is behind it."""
    widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)


class Ground:
    """Lets a widget cover itself in the colour of the frame that it stands on."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        covers_itself(widget)

    @functools.cached_property
    def _colour_name(self) -> str:
        frame: QWidget | None = self._widget
        while frame and frame.property("role") not in _GROUNDS:
            frame = None if frame.isWindow() else frame.parentWidget()
        return _GROUNDS[frame.property("role")] if frame else "window"

    def fill(self, painter: QPainter, area: QRect) -> None:
        painter.fillRect(area, ink(getattr(theme.colours(), self._colour_name)))


class ScrollBar(QScrollBar):
    """One that covers itself. Under the usual one, the style paints every frame that it is in."""

    def __init__(self) -> None:
        super().__init__()
        self._ground = Ground(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        covers_itself(self)  # Each change of theme undoes this.
        with QPainter(self) as painter:
            self._ground.fill(painter, event.rect())
        super().paintEvent(event)
