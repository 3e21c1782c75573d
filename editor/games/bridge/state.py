"""A bridge under review: its anchors, the day's helper words, and the graph that they make."""

import functools
import hashlib
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from editor.errors import BadInput
from editor.games.bridge.formats import Proposal, Work
from editor.games.bridge.graph import Graph
from editor.games.bridge.routes import Link, Routes, near_misses, routes_through
from editor.games.bridge.settings import BridgeSettings, model_or_advice
from editor.games.protocol import Board, Context
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import is_usable, word_pool
from editor.words.vocabulary import Vocabulary

HELPERS = 1200
REMEMBERED = 128  # boards; the queue evaluates each one in sight whenever it repaints
NEAR = 0.05  # how far below the threshold a miss is still near


def shuffled(words: tuple[str, ...], seed: str) -> list[str]:
    """The words in a seeded order. Taking one out leaves the others' order as it was."""
    return sorted(words, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())


@functools.lru_cache(maxsize=REMEMBERED)
def helpers(seed: str, left_out: frozenset[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    drawn = (
        word
        for word in shuffled(word_pool().helpers, seed)
        if word not in left_out and is_usable(vocabulary.facts(word), vocabulary)
    )
    return tuple(islice(drawn, HELPERS))


@functools.lru_cache(maxsize=REMEMBERED)
def graph_of(words: tuple[str, ...], model: SimilarityModel, threshold: float) -> Graph:
    return Graph(words, model.links(words, threshold))


class NearMiss(NamedTuple):
    link: Link
    par: int  # if it were a link


@functools.lru_cache(maxsize=REMEMBERED)
def _routes(
    graph: Graph, model: SimilarityModel, start: str, target: str, barred: frozenset[str]
) -> Routes | None:
    layers = graph.layers(start, target, barred)
    return routes_through(layers, graph, model) if layers else None


class BridgeState:
    def __init__(self, board: Board[Proposal, Work], context: Context) -> None:
        self.context, self.date, self.work = context, board.date, board.work
        self.proposed = board.proposal.start, board.proposal.target
        self.start = self.work.start or self.proposed[0]
        self.target = self.work.target or self.proposed[1]
        self.anchors = self.start, self.target
        if self.start == self.target:
            raise BadInput("bad_file", f"Both anchors are {self.start.upper()}.")
        self.threshold = context.settings(BridgeSettings).threshold
        seed = board.proposal.vocabulary_seed
        self._seed = " ".join(self.proposed) if seed is None else str(seed)

    @cached_property
    def _model_or_advice(self) -> SimilarityModel | str:
        return model_or_advice(self.context)

    @property
    def model(self) -> SimilarityModel | None:
        return None if isinstance(self._model_or_advice, str) else self._model_or_advice

    @property
    def how_to_get_model(self) -> str:
        return self._model_or_advice if isinstance(self._model_or_advice, str) else ""

    @cached_property
    def words(self) -> tuple[str, ...]:
        left_out = frozenset((*self.anchors, *self.work.dropped))
        drawn = helpers(self._seed, left_out, self.context.vocabulary)
        return tuple(sorted((*self.anchors, *drawn)))

    @cached_property
    def graph(self) -> Graph:
        """The day's graph. Without the model it has no links."""
        if self.model is None:
            return Graph(self.words, [0] * len(self.words))
        return graph_of(self.words, self.model, self.threshold)

    @cached_property
    def barred(self) -> frozenset[str]:
        """The words that the editor has barred."""
        return frozenset(w for w in self.work.barred if w in self.graph and w not in self.anchors)

    @property
    def off_route(self) -> frozenset[str]:
        return self.graph.hubs | self.barred

    @cached_property
    def routes(self) -> Routes | None:
        if self.model is None:
            return None
        return _routes(self.graph, self.model, *self.anchors, self.off_route)

    @cached_property
    def shortcut(self) -> list[str]:
        """A route that beats par by way of a hub or a barred word, if there is one."""
        route = self.graph.a_route(*self.anchors)
        return route if self.routes and len(route) - 2 < self.routes.par else []

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        """Pairs that a player may well try, and that would lower par. The nearest first."""
        if (model := self.model) is None:
            return []
        looser = graph_of(self.words, model, self.threshold - NEAR)
        par = self.routes.par if self.routes else None
        pairs = near_misses(self.graph, looser, *self.anchors, self.off_route, par)
        found = [NearMiss(Link(a, b, model.score(a, b)), par) for a, b, par in pairs]
        return sorted(found, key=lambda miss: -miss.link.score)

    def links_of(self, word: str, others: list[str]) -> list[Link]:
        """Any word's links to these others, the strongest first."""
        if (model := self.model) is None:
            return []
        links = (Link(word, other, model.score(word, other)) for other in others if other != word)
        return sorted(links, key=lambda link: -link.score)

    def role(self, word: str) -> str:
        if word in self.anchors:
            return "start" if word == self.start else "target"
        if word not in self.graph:
            return "dropped" if word in self.work.dropped else "not in the vocabulary"
        if word in self.off_route:
            return "barred" if word in self.barred else "hub"
        is_on_route = self.routes and word in self.routes.best[0].words
        return "on the route" if is_on_route else "helper"
