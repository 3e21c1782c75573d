"""Draws a word's path so that its order cannot be misread."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.ui.widgets import theme
from editor.ui.widgets.theme import CENTRE

RING = 0.285  # of a cell's side
# Where a step number may sit around its ring, the most natural first.
_CORNERS = [cmath.rect(1, math.radians(angle)) for angle in (225, 315, 135, 45)]


def _point(z: complex) -> QPointF:
    return QPointF(z.real, z.imag)


def free_corners(centres: Sequence[complex], step: int) -> list[complex]:
    """The ways from a step's centre to the corners that no arrow uses. There are at least two."""
    centre = centres[step]
    arrows = [other - centre for other in centres[max(step - 1, 0) : step + 2] if other != centre]
    return [c for c in _CORNERS if all(abs(c - way / abs(way)) > 0.3 for way in arrows)]


def draw_path(painter: QPainter, centres: Sequence[complex], cell: float) -> None:
    """Draws a numbered ring on each letter, the first one filled, and arrows between them."""
    width = max(cell * 0.045, 2.2)
    for start, end in pairwise(centres):
        _draw_arrow(painter, start, end, RING * cell, width)
    for step, centre in enumerate(centres):
        _draw_step(painter, centre, step, free_corners(centres, step)[0], cell, width)


def _draw_step(
    painter: QPainter, centre: complex, step: int, corner: complex, cell: float, width: float
) -> None:
    colours = theme.colours()
    painter.setPen(QPen(QColor(colours.accent), width * 0.75))
    painter.setBrush(QColor(colours.surface if step else colours.accent))
    painter.drawEllipse(_point(centre), RING * cell, RING * cell)
    _draw_badge(painter, centre + corner * cell * 0.385, str(step + 1), cell, colours.text)


def draw_break(painter: QPainter, centres: Sequence[complex], cell: float) -> None:
    """Draws a cross on the last step of a path that can go no further."""
    corner = free_corners(centres, len(centres) - 1)[-1]
    _draw_badge(
        painter, centres[-1] + corner * cell * 0.385, "✗", cell * 1.3, theme.colours().danger
    )


def _draw_arrow(
    painter: QPainter, start: complex, end: complex, radius: float, width: float
) -> None:
    colours = theme.colours()
    way = (end - start) / abs(end - start)
    tail, tip = start + way * radius, end - way * (radius + width * 0.5)
    neck = tip - way * width * 3
    # The casing cuts a gap in any earlier arrow, so a crossing reads as a bridge and not a fork.
    if abs(way.real * way.imag) > 0.1:
        middle = (start + end) / 2
        painter.setPen(QPen(QColor(colours.window), width * 3.2, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(_point(middle - way * width * 1.5), _point(middle + way * width * 1.5))
    painter.setPen(QPen(QColor(colours.accent), width))
    painter.drawLine(_point(tail), _point(neck))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.accent))
    wing = way * 1j * width * 1.8
    painter.drawPolygon([_point(tip), _point(neck + wing), _point(neck - wing)])


def _draw_badge(painter: QPainter, centre: complex, text: str, cell: float, colour: str) -> None:
    colours, radius = theme.colours(), max(cell * 0.115, 7.5)
    painter.setPen(QPen(QColor(colours.surface), 1.2))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(_point(centre), radius, radius)
    painter.setPen(QColor(colours.surface))
    painter.setFont(theme.font(radius * (1.3 if len(text) == 1 else 1.1), bold=True))
    painter.drawText(
        QRectF(centre.real - radius, centre.imag - radius, 2 * radius, 2 * radius),
        CENTRE,
        text,
    )
