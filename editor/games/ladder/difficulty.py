"""How hard a ladder is to finish at par."""

import math

from editor.games.ladder.dictionary import Dictionary
from editor.games.models import Rating

SHORTEST_GOOD_PAR = 3
_MIDDLING_PAR, _POINTS_A_STEP = 5, 15
_FOR_ONE_ROUTE, _OFF_EACH_DOUBLING, _FOR_MANY_ROUTES = 4, 3, -4
_FOR_A_NEEDED_RARITY = 12


def rate(dictionary: Dictionary, start: str, target: str) -> Rating:
    """Par counts most; then how few routes reach it, and whether they all need a rare word."""
    routes = dictionary.routes_to(target)
    scarcity = _FOR_ONE_ROUTE - _OFF_EACH_DOUBLING * math.log2(routes.route_count[start])
    points = (
        50
        + _POINTS_A_STEP * (routes.par[start] - _MIDDLING_PAR)
        + max(scarcity, _FOR_MANY_ROUTES)
        + _FOR_A_NEEDED_RARITY * (not dictionary.has_everyday_par(start, target))
    )
    score = min(max(round(points), 0), 100)
    return Rating.of(score)
