"""The shortest routes between two anchors, the most convincing first."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from editor.games.bridge.graph import Graph
from editor.games.models import Rating
from editor.words.similarity.model import SimilarityModel

KEPT = 5
_MIDDLING_ROUTES = (1, 3, 32, 150, 600)  # by par: longer bridges have many more ways across
_CHANCE = 0.36  # a link with less support than this is likelier chance than meaning


class Link(NamedTuple):
    first: str
    second: str
    score: float
    support: float

    @property
    def is_spelt_alike(self) -> bool:
        return are_spelt_alike(self.first, self.second)

    @property
    def is_chance(self) -> bool:
        return self.support < _CHANCE

    @property
    def strain(self) -> float:
        """What it costs a route. That rises steeply as support falls: the worst link counts."""
        return (1 - self.support) ** 16 + self.is_chance + self.is_spelt_alike


class Route(NamedTuple):
    links: tuple[Link, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return self.links[0].first, *(link.second for link in self.links)

    @property
    def scores(self) -> tuple[float, ...]:
        return tuple(link.score for link in self.links)

    @property
    def par(self) -> int:
        return len(self.links) - 1


class Routes(NamedTuple):
    par: int
    total: int  # how many routes meet par
    best: tuple[Route, ...]
    strain: float  # of the first of those

    @property
    def difficulty(self) -> Rating:
        """The rating: each word to find adds to it, and each doubling of the routes takes away."""
        doublings = math.log2(self.total / _MIDDLING_ROUTES[min(self.par, 4)])
        score = min(max(round(50 + 15 * (self.par - 2) - 20 * doublings), 0), 100)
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


def measured(pairs: Iterable[tuple[str, str]], model: SimilarityModel) -> list[Link]:
    wanted = list(pairs)
    supports = zip(wanted, model.supports(wanted), strict=True)
    return [Link(*pair, model.score(*pair), support) for pair, support in supports]


def routes_through(layers: list[list[str]], graph: Graph, model: SimilarityModel) -> Routes:
    [start], [target] = layers[0], layers[-1]
    ways = Counter([start])
    best: defaultdict[str, list[tuple[float, tuple[Link, ...]]]] = defaultdict(list)
    best[start].append((0.0, ()))
    for before, layer in pairwise(layers):
        behind = graph.mask(before)
        pairs = (
            (each, word) for word in layer for each in graph.named(graph.around(word) & behind)
        )
        for link in measured(pairs, model):
            ways[link.second] += ways[link.first]
            strain = link.strain
            arrivals = [(cost + strain, (*links, link)) for cost, links in best[link.first]]
            best[link.second] = sorted(best[link.second] + arrivals)[:KEPT]
    strains, routes = zip(*best[target], strict=True)
    return Routes(len(layers) - 2, ways[target], tuple(map(Route, routes)), strains[0])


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
