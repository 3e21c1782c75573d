"""Ranks the shortest routes between two anchors, the most convincing first.

A score above the threshold does not always mean that a person would see a connection. The model
also links some words by chance, which shows as low support (see `SimilarityModel.supports`), and
some because they are spelt alike. Each link is given a "strain" for these, and the route with the
least total strain is the one that ships, unless the editor chooses another.
"""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from editor.games.bridge.graph import Graph
from editor.games.models import SCORES, Rating
from editor.words.similarity.model import SimilarityModel

ROUTES_KEPT = 5  # how many of the best routes are kept
USUAL_PAR = 3
SOUND_SUPPORT = 0.42  # A link with this much support is seldom chance.
_CHANCE_BELOW_SUPPORT = 0.36  # A link with less support is more likely chance than meaning.
# Strain rises so steeply as support falls that a route is judged mostly by its weakest link.
_STRAIN_EXPONENT = 16
_SUSPECT_LINK_STRAIN = 1  # far more than any sound link has
_KEPT_WORD_RELIEF = 1000  # far more than any route's strain

# Points of difficulty, out of 100.
_MIDDLING_POINTS = 50
_POINTS_PER_WORD = 15
_POINTS_OFF_PER_DOUBLING = 20  # of the number of routes
_MIDDLING_ROUTES = (1, 3, 32, 220, 600)  # for par 0, 1, 2, 3, and 4 or more

_PREFIX_LETTERS = 3
_LEAST_SHARED_LETTERS = 3
_LEAST_SPELLING_MATCH = 0.7


class Link(NamedTuple):
    first: str
    second: str
    score: float
    support: float

    @property
    def words(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def is_spelt_alike(self) -> bool:
        return are_spelt_alike(self.first, self.second)

    @property
    def is_chance(self) -> bool:
        return self.support < _CHANCE_BELOW_SUPPORT

    @property
    def strain(self) -> float:
        """How unconvincing the link is."""
        strain = (1 - self.support) ** _STRAIN_EXPONENT
        if self.is_chance:
            strain += _SUSPECT_LINK_STRAIN
        if self.is_spelt_alike:
            strain += _SUSPECT_LINK_STRAIN
        return strain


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
        """How many words lie between its ends."""
        return len(self.links) - 1

    def is_convincing(self, least_support: float) -> bool:
        """Whether each link has this much support, and none rests on spelling. 0 asks nothing."""
        return not least_support or all(
            link.support >= least_support and not link.is_spelt_alike for link in self.links
        )


class Routes(NamedTuple):
    par: int
    total: int  # how many routes meet par
    best: tuple[Route, ...]  # up to KEPT of them, the most convincing first
    strain: float  # of the first of those

    @property
    def difficulty(self) -> Rating:
        """A bridge is harder if par is higher, or if it has fewer routes than is usual for par.

        One below the usual par is never hard, however few routes it has.
        """
        usual_total = _MIDDLING_ROUTES[min(self.par, len(_MIDDLING_ROUTES) - 1)]
        doublings = math.log2(self.total / usual_total)
        points = (
            _MIDDLING_POINTS
            + _POINTS_PER_WORD * (self.par - USUAL_PAR)
            - _POINTS_OFF_PER_DOUBLING * doublings
        )
        _, most = SCORES["medium" if self.par < USUAL_PAR else "hard"]
        return Rating.of(min(max(round(points), 0), most))


@functools.lru_cache(maxsize=50_000)
def are_spelt_alike(first: str, second: str) -> bool:
    """Whether two words look alike.

    The model scores such words, like CARD and CART, as closer than their meanings are.
    """
    if first in second or second in first:
        return True
    if first[:_PREFIX_LETTERS] == second[:_PREFIX_LETTERS] or first[1:] == second[1:]:
        return True
    shared_letters = set(first) & set(second)
    return (
        len(shared_letters) >= _LEAST_SHARED_LETTERS
        and SequenceMatcher(None, first, second).ratio() >= _LEAST_SPELLING_MATCH
    )


def measure_links(pairs: Iterable[tuple[str, str]], model: SimilarityModel) -> list[Link]:
    """Each pair as a `Link` with its score and support, whether or not it reaches a threshold."""
    pair_list = list(pairs)
    return [
        Link(first, second, model.score(first, second), support)
        for (first, second), support in zip(pair_list, model.supports(pair_list), strict=True)
    ]


def routes_through(
    layers: list[list[str]], graph: Graph, model: SimilarityModel, kept: Container[str] = ()
) -> Routes:
    """Counts the routes through these layers, and finds those with the least strain.

    Having more of the `kept` words counts before strain does.

    There may be far too many routes to list. So it goes forward a layer at a time, and keeps for
    each word only how many ways lead to it and the best KEPT of them. Nothing is lost, because a
    route that is among the best overall must start with one of the best ways to each of its words.
    """
    [start] = layers[0]
    [target] = layers[-1]
    way_counts = Counter({start: 1})
    # Each way is its total strain and its links.
    best_ways: defaultdict[str, list[tuple[float, tuple[Link, ...]]]] = defaultdict(list)
    best_ways[start].append((0.0, ()))
    for previous_layer, layer in pairwise(layers):
        previous_mask = graph.mask(previous_layer)
        pairs = (
            (previous, word)
            for word in layer
            for previous in graph.words_in(graph.neighbour_mask(word) & previous_mask)
        )
        for link in measure_links(pairs, model):
            way_counts[link.second] += way_counts[link.first]
            strain = link.strain - (_KEPT_WORD_RELIEF if link.second in kept else 0)
            new_ways = [(total + strain, (*links, link)) for total, links in best_ways[link.first]]
            best_ways[link.second] = sorted(best_ways[link.second] + new_ways)[:ROUTES_KEPT]
    least_strain, _ = best_ways[target][0]
    return Routes(
        par=len(layers) - 2,
        total=way_counts[target],
        best=tuple(Route(links) for _, links in best_ways[target]),
        strain=least_strain,
    )


def near_misses(
    graph: Graph, looser: Graph, start: str, target: str, barred: frozenset[str], par: int | None
) -> list[tuple[str, str, int]]:
    """The pairs of words that just fail to link, and that would lower par if they did.

    `looser` has the same words as `graph`, linked at a lower threshold. Suppose that it links a
    word i steps from the start to one j steps from the target. That would make a route with i + j
    words between the anchors. If that is under par, `graph` cannot have the link, so it is a near
    miss. With no route, `par` is None and any such pair counts.

    Each result is the word on the start's side, the word on the target's side, and the new par.
    """
    barred_mask = graph.mask(barred - {start, target})
    target_rings = graph.rings(target, barred_mask)
    misses = []
    for from_start, start_ring in enumerate(graph.rings(start, barred_mask)):
        for from_target, target_ring in enumerate(target_rings):
            new_par = from_start + from_target
            if par is not None and new_par >= par:
                continue
            for first in graph.words_in(start_ring & ~barred_mask):
                seconds = graph.words_in(looser.neighbour_mask(first) & target_ring & ~barred_mask)
                misses += [(first, second, new_par) for second in seconds]
    return misses
