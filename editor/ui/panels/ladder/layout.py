"""Where each word of the route graph goes."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from PySide6.QtCore import QRect, QSize

Layers = Sequence[Sequence[str]]
HEADING = 30
TWO_LINES, _ONE_LINE = 44, 25
_MARGIN = 14
_NARROWEST, _WIDEST = 84, 168
_LEAST_GAP, _WORD_SHARE = 15, 0.76  # of a column; the links have the rest
_LEAST_SPACING, _MOST_SPACING = 4, 18
_SWEEPS = 4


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


def least_size(layers: Layers) -> QSize:
    """Any smaller, and the graph scrolls."""
    tallest = max(map(len, layers), default=0)
    return QSize(
        len(layers) * (_NARROWEST + _LEAST_GAP) - _LEAST_GAP + 2 * _MARGIN,
        HEADING + tallest * (_ONE_LINE + _LEAST_SPACING) + _MARGIN,
    )


def boxes(layers: Layers, room: QSize) -> dict[str, QRect]:
    """A column for each step. Words give up their second line before the graph has to scroll."""
    if len(layers) < 2:
        return {}
    across, down = room.width() - 2 * _MARGIN, room.height() - HEADING - _MARGIN
    width = min(max(round(_WORD_SHARE * across / len(layers)), _NARROWEST), _WIDEST)
    stride = min((across - width) / (len(layers) - 1), 2 * _WIDEST)
    left = (room.width() - width - stride * (len(layers) - 1)) / 2
    pitch = down // max(map(len, layers))
    height = TWO_LINES if pitch >= TWO_LINES + _LEAST_SPACING else _ONE_LINE
    pitch = min(pitch, height + _MOST_SPACING)
    found = {}
    for step, layer in enumerate(layers):
        top = HEADING + 2 + (down - pitch * len(layer) + pitch - height) // 2
        for row, word in enumerate(layer):
            found[word] = QRect(round(left + step * stride), top + row * pitch, width, height)
    return found
