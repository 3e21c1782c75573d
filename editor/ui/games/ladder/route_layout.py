"""Decides where each word of the ladder's route graph goes.

The graph has one column, or "layer", for each step: the start, then every word that is one step
along some shortest route, and so on up to the target. Links only ever join neighbouring layers. The
layout has three stages:

1. `untangled` orders the words of each layer so that few links cross.
2. `box_heights` decides which words have room to show their meaning.
3. `word_boxes` turns that order and those heights into rectangles.

All sizes are in pixels. `room` is the size of the widget that the graph is drawn in.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from PySide6.QtCore import QRect, QSize

from editor.games.ladder.state import LadderState
from editor.ui.games.ladder import wording
from editor.ui.widgets import theme

Layers = Sequence[Sequence[str]]

HEADING_HEIGHT = 30  # the row that says Start, Step 1 and so on
NAME_HEIGHT = 25  # a box that shows only its word
SENSE_PIXELS = 11  # the font size of a meaning
PADDING = 6  # inside a box, at its left and right
_UNDER_A_SENSE = 4
_MARGIN = 14
_NARROWEST_BOX = 92
_WIDEST_BOX = 168
_BOX_SHARE = 0.8  # of a column's width; the links have the rest
_LEAST_COLUMN_GAP = 15
_LEAST_ROW_GAP = 4
_MOST_ROW_GAP = 18
_SWEEPS = 4


def untangled(layers: Layers, onward: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Reorders each layer so that few links cross. `onward` gives a word's links to the next layer.

    This is the barycentre method. Links cross less when each word is level with the words that it
    is linked to, so a layer is sorted by the average row of each word's links in a neighbouring
    layer. Sorting one layer changes the best order for the next, so a sweep goes from left to right
    and back again, and a few sweeps are made. The result is not always the best possible, but it is
    quick to find, and the same ladder always gets the same one.
    """
    ordered = [list(layer) for layer in layers]
    for _ in range(_SWEEPS):
        for step in range(1, len(ordered)):
            ordered[step] = _sorted_by_links(ordered[step], ordered[step - 1], onward)
        for step in reversed(range(len(ordered) - 1)):
            ordered[step] = _sorted_by_links(ordered[step], ordered[step + 1], onward)
    return ordered


def _sorted_by_links(
    layer: Sequence[str], neighbours: Sequence[str], onward: Mapping[str, Sequence[str]]
) -> list[str]:
    def average_row(word: str) -> float:
        # Every word is on a whole route, so it has at least one link to each neighbouring layer.
        return fmean(
            row
            for row, other in enumerate(neighbours)
            if other in onward[word] or word in onward[other]
        )

    return sorted(layer, key=average_row)


def _box_width(layers: Layers, room: QSize) -> int:
    across = room.width() - 2 * _MARGIN
    width = round(_BOX_SHARE * across / max(len(layers), 1))
    return min(max(width, _NARROWEST_BOX), _WIDEST_BOX)


def box_heights(ladder: LadderState, room: QSize) -> dict[str, int]:
    """Returns the height of each word's box. One taller than NAME_HEIGHT shows the word's meaning.

    A meaning is shown whole or not at all, and never at the cost of scrolling. So every word shows
    its meaning if they all fit. Failing that, only the words of the route that players see do, and
    failing that, none does.
    """
    font = theme.font(SENSE_PIXELS)
    text_width = _box_width(ladder.layers, room) - 2 * PADDING

    def height_with_sense(word: str) -> int:
        sense = wording.usual_sense(ladder, word)
        return NAME_HEIGHT + wording.wrapped_height(sense, font, text_width) + _UNDER_A_SENSE

    names_only = dict.fromkeys(ladder.words, NAME_HEIGHT)
    all_senses = {word: height_with_sense(word) for word in ladder.words}
    route_senses = names_only | {word: all_senses[word] for word in ladder.route}
    for heights in (all_senses, route_senses):
        if minimum_size(ladder.layers, heights).height() <= room.height():
            return heights
    return names_only


def minimum_size(layers: Layers, heights: Mapping[str, int]) -> QSize:
    """The smallest size at which the graph need not scroll."""
    column_heights = [sum(heights[word] + _LEAST_ROW_GAP for word in layer) for layer in layers]
    return QSize(
        len(layers) * _NARROWEST_BOX + (len(layers) - 1) * _LEAST_COLUMN_GAP + 2 * _MARGIN,
        HEADING_HEIGHT + max(column_heights, default=0) + _MARGIN,
    )


def word_boxes(layers: Layers, heights: Mapping[str, int], room: QSize) -> dict[str, QRect]:
    """Returns each word's box, or nothing if the ladder has no route.

    The columns are spread evenly across the room, and each is centred from top to bottom. The gaps
    have an upper limit both ways, so a small graph stays together in the middle.
    """
    if len(layers) < 2:
        return {}
    across = room.width() - 2 * _MARGIN
    down = room.height() - HEADING_HEIGHT - _MARGIN
    width = _box_width(layers, room)
    stride = min((across - width) / (len(layers) - 1), 2 * _WIDEST_BOX)  # from column to column
    left = (room.width() - width - stride * (len(layers) - 1)) / 2
    boxes = {}
    for step, layer in enumerate(layers):
        spare = down - sum(heights[word] for word in layer)
        gap = min(spare // len(layer), _MOST_ROW_GAP)
        top = HEADING_HEIGHT + 2 + (spare - gap * (len(layer) - 1)) // 2
        for word in layer:
            boxes[word] = QRect(round(left + step * stride), top, width, heights[word])
            top += heights[word] + gap
    return boxes
