"""Draws a word's path so that its order cannot be misread.

A plain line through the tiles is ambiguous: it shows neither where the word starts nor which way it
goes where it crosses itself. So each letter gets a ring, the first one filled, and a badge with its
step number. Arrows join the rings. Where two diagonals cross, the later passes over the earlier.

Points and directions are complex numbers, x + yj, with y growing downwards as it does on screen.
So `b - a` is the vector from a to b, `abs` is its length, and multiplying by 1j turns it through a
right angle. A "direction" has length 1. Sizes are in proportion to `cell`, a tile's side in pixels.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.ui.widgets import theme
from editor.ui.widgets.theme import CENTRE

_RING_RADIUS = 0.285  # as a share of a cell's side
_BADGE_DISTANCE = 0.385  # from the middle of the cell, likewise

# The directions from the middle of a cell to its corners.
_TOP_LEFT = cmath.rect(1, math.radians(225))
_TOP_RIGHT = cmath.rect(1, math.radians(315))
_BOTTOM_LEFT = cmath.rect(1, math.radians(135))
BOTTOM_RIGHT = cmath.rect(1, math.radians(45))
_CORNERS = (_TOP_LEFT, _TOP_RIGHT, _BOTTOM_LEFT, BOTTOM_RIGHT)  # the best for a step number first
# Directions on a grid are either the same or 45° apart or more, which is a distance of 0.77.
_SAME_DIRECTION = 0.3


def _point(z: complex) -> QPointF:
    return QPointF(z.real, z.imag)


def _direction(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start)


def free_corners(centres: Sequence[complex], step: int) -> list[complex]:
    """Returns the directions to those corners of a step's tile that its own arrows do not cross.

    `centres` are the middles of the path's tiles, in order. A step has at most two arrows, one in
    and one out, so at least two corners are free. The first is for the step's number, which leaves
    the last for a heat map's count or a cross.
    """
    arrows = [
        _direction(centres[step], centres[neighbour])
        for neighbour in (step - 1, step + 1)
        if 0 <= neighbour < len(centres) and centres[neighbour] != centres[step]
    ]
    return [
        corner
        for corner in _CORNERS
        if all(abs(corner - arrow) > _SAME_DIRECTION for arrow in arrows)
    ]


def draw_path(painter: QPainter, centres: Sequence[complex], cell: float) -> None:
    """Draws a numbered ring on each letter, the first one filled, and arrows between them."""
    width = max(cell * 0.045, 2.2)
    for start, end in pairwise(centres):
        _draw_arrow(painter, start, end, _RING_RADIUS * cell, width)
    for step, centre in enumerate(centres):
        _draw_step(painter, centre, step, free_corners(centres, step)[0], cell, width)


def _draw_step(
    painter: QPainter, centre: complex, step: int, corner: complex, cell: float, width: float
) -> None:
    colours = theme.colours()
    painter.setPen(QPen(QColor(colours.accent), width * 0.75))
    painter.setBrush(QColor(colours.accent if step == 0 else colours.surface))
    painter.drawEllipse(_point(centre), _RING_RADIUS * cell, _RING_RADIUS * cell)
    _draw_badge(
        painter, centre + corner * cell * _BADGE_DISTANCE, str(step + 1), cell, colours.text
    )


def draw_break(painter: QPainter, centres: Sequence[complex], cell: float) -> None:
    """Draws a cross on the last step of a path that can go no further."""
    corner = free_corners(centres, len(centres) - 1)[-1]
    centre = centres[-1] + corner * cell * _BADGE_DISTANCE
    _draw_badge(painter, centre, "✗", cell * 1.3, theme.colours().danger)  # larger than a number


def _draw_arrow(
    painter: QPainter, start: complex, end: complex, radius: float, width: float
) -> None:
    """Draws an arrow between two rings of this `radius`, with a line of this `width`."""
    colours = theme.colours()
    direction = _direction(start, end)
    tail = start + direction * radius
    tip = end - direction * (radius + width * 0.5)
    neck = tip - direction * width * 3  # where the line meets the arrowhead
    is_diagonal = abs(direction.real * direction.imag) > 0.1  # 0.5 if so, and otherwise 0
    if is_diagonal:
        # Only diagonals cross, and only at their middles. A patch of the background colour there
        # cuts a gap in any earlier arrow, so the crossing looks like a bridge and not a fork.
        middle = (start + end) / 2
        reach = direction * width * 1.5
        painter.setPen(QPen(QColor(colours.window), width * 3.2, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(_point(middle - reach), _point(middle + reach))
    painter.setPen(QPen(QColor(colours.accent), width))
    painter.drawLine(_point(tail), _point(neck))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.accent))
    wing = direction * 1j * width * 1.8  # sideways from the neck to a corner of the arrowhead
    painter.drawPolygon([_point(tip), _point(neck + wing), _point(neck - wing)])


def _draw_badge(painter: QPainter, centre: complex, text: str, cell: float, colour: str) -> None:
    """Draws a small disc with a number or a symbol on it."""
    colours = theme.colours()
    radius = max(cell * 0.115, 7.5)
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
