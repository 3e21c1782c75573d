"""A day's possible draws of helpers, and which of them would give a pair a lower par.

Most pairs have some short route in most draws, often by a chance link. So the generator makes many
draws, and a pair may use any draw that has no such route.

A set of draws is a mask, in which bit i stands for draw i. That lets one search serve them all.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from editor.games.bridge.graph import Graph


class Draws:
    """The helpers that each of several seeds would draw."""

    def __init__(self, helpers_by_seed: Mapping[int, Collection[str]]) -> None:
        self.helpers = helpers_by_seed
        self._all = (1 << len(self.helpers)) - 1
        self._drawn_in: defaultdict[str, int] = defaultdict(int)
        for number, helpers in enumerate(self.helpers.values()):
            for word in helpers:
                self._drawn_in[word] |= 1 << number

    def seeds_keeping_par(
        self, graph: Graph, start: str, target: str, par: int, included: Collection[str]
    ) -> list[int]:
        """The seeds whose helpers, with the `included` words, have no route below this par.

        Every link counts, however weak, and so does a route through a hub.
        """
        kept = self._all
        for lower_par in range(1, par):
            kept &= ~self._with_a_route(graph, start, target, lower_par, included, kept)
        return [seed for number, seed in enumerate(self.helpers) if kept >> number & 1]

    def _with_a_route(
        self, graph: Graph, start: str, target: str, par: int, included: Collection[str], among: int
    ) -> int:
        """Those of the draws `among` in which `par` words join the start and the target."""
        reached = {
            start: among
        }  # each word at this step, and the draws in which a route gets there
        for steps_left in range(par, 0, -1):
            near_enough = graph.within(steps_left, target)
            following: defaultdict[str, int] = defaultdict(int)
            for word, draws in reached.items():
                for linked in graph.words_in(graph.neighbour_mask(word) & near_enough):
                    if with_it := draws if linked in included else draws & self._drawn_in[linked]:
                        following[linked] |= with_it
            reached = following
        found = 0
        for draws in reached.values():
            found |= draws
        return found
