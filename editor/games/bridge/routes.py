"""The shortest routes between two anchors, the most convincing first."""

import functools
import math
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from editor.games.bridge.graph import Graph
from editor.games.models import Rating
from editor.words.similarity.model import SimilarityModel

KEPT = 5
_MIDDLING_ROUTES = (1, 3, 20, 150, 600)  # by par: longer bridges have many more ways across
_VAGUENESS = 0.025  # taken off a link's score each time that one of its words' links double


class Link(NamedTuple):
    first: str
    second: str
    score: float

    @property
    def is_spelt_alike(self) -> bool:
        return are_spelt_alike(self.first, self.second)


class Route(NamedTuple):
    words: tuple[str, ...]
    scores: tuple[float, ...]

    @property
    def links(self) -> list[Link]:
        pairs = zip(pairwise(self.words), self.scores, strict=True)
        return [Link(first, second, score) for (first, second), score in pairs]


class Routes(NamedTuple):
    par: int
    total: int  # how many routes meet par
    best: tuple[Route, ...]
    strain: float  # of the first of those

    @property
    def difficulty(self) -> Rating:
        """The rating: each word to find adds to it, and each doubling of the routes takes away."""
        doublings = math.log2(self.total / _MIDDLING_ROUTES[min(self.par, 4)])
        score = min(max(round(50 + 20 * (self.par - 3) - 20 * doublings), 0), 100)
        return Rating.of(score)


@functools.lru_cache(maxsize=50_000)
def are_spelt_alike(first: str, second: str) -> bool:
    """Whether two words look alike.

    The model scores CARD and CART closer than their meanings are.
    """
    if first in second or second in first or first[:3] == second[:3] or first[1:] == second[1:]:
        return True
    shared = len(set(first) & set(second))
    return shared >= 3 and SequenceMatcher(None, first, second).ratio() >= 0.7


def _strain(link: Link, graph: Graph) -> float:
    """What a link costs a route. It rises steeply as the score falls, since the worst link counts.

    Vague words score well with anything (FOOD and KEYBOARD), so their scores count for less.
    """
    doublings = math.log2(graph.degree(link.first) * graph.degree(link.second) / 40**2)
    return (1 - link.score + _VAGUENESS * doublings) ** 10 + link.is_spelt_alike


def routes_through(layers: list[list[str]], graph: Graph, model: SimilarityModel) -> Routes:
    [start], [target] = layers[0], layers[-1]
    ways = {start: 1}
    best = {start: [(0.0, Route((start,), ()))]}
    for before, layer in pairwise(layers):
        behind = graph.mask(before)
        for word in layer:
            sources = graph.named(graph.around(word) & behind)
            ways[word] = sum(ways[source] for source in sources)
            arrivals = []
            for source in sources:
                link = Link(source, word, model.score(source, word))
                added = _strain(link, graph)
                arrivals += [
                    (cost + added, Route((*route.words, word), (*route.scores, link.score)))
                    for cost, route in best[source]
                ]
            best[word] = sorted(arrivals)[:KEPT]
    strains, routes = zip(*best[target], strict=True)
    return Routes(len(layers) - 2, ways[target], routes, strains[0])


def near_misses(
    graph: Graph, looser: Graph, start: str, target: str, barred: frozenset[str], par: int | None
) -> list[tuple[str, str, int]]:
    """Pairs linked only in the looser graph that would lower par, each with its par."""
    closed = graph.mask(barred - {start, target})
    found = []
    inward = graph.rings(target, closed)
    for gone, ring in enumerate(graph.rings(start, closed)):
        for left, far_ring in enumerate(inward):
            if par is None or gone + left < par:
                for first in graph.named(ring & ~closed):
                    seconds = graph.named(looser.around(first) & far_ring & ~closed)
                    found += [(first, second, gone + left) for second in seconds]
    return found
