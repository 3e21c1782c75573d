"""A bridge under review: its anchors, the day's helper words, and the graph that they make."""

import functools
import hashlib
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from editor.games.bridge.formats import HELPERS, BridgeProposal, BridgeWork
from editor.games.bridge.graph import Graph
from editor.games.bridge.open_words import open_words
from editor.games.bridge.routes import Link, Route, Routes, measured, near_misses, routes_through
from editor.games.bridge.settings import BridgeSettings, model_or_advice
from editor.games.protocol import Board, Context
from editor.messages.errors import BadInput
from editor.words.facts import Grade
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import is_usable, word_pool
from editor.words.vocabulary import Vocabulary

REMEMBERED = 128  # boards; the queue evaluates each one in sight whenever it repaints
_OFFERED = 30  # of each anchor's neighbours, for the editor to add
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
    def __init__(self, board: Board[BridgeProposal, BridgeWork], context: Context) -> None:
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
        self.included = board.proposal.include or ()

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
        named = (w for w in (*self.work.added, *self.included) if not self.objection_to(w))
        drawn = helpers(self._seed, left_out, self.context.vocabulary)
        # Named words come first, so each takes the place of the last in the draw.
        chosen = [word for word in dict.fromkeys((*named, *drawn)) if word not in left_out]
        return tuple(sorted((*self.anchors, *chosen[:HELPERS])))

    def objection_to(self, word: str) -> str:
        """Why a word may not be put in the vocabulary. Empty if it may."""
        vocabulary = self.context.vocabulary
        if vocabulary.facts(word).grade is Grade.BLOCKED:
            return "is blocked"
        return "" if word in vocabulary.lexicon else "is not in the lexicon"

    @property
    def added(self) -> tuple[str, ...]:
        """The helpers that the editor has added."""
        return tuple(w for w in self.work.added if w in self.graph and w not in self.anchors)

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
    def changed_words(self) -> set[str]:
        """The words that the editor has barred, dropped or added."""
        return {*self.work.barred, *self.work.dropped, *self.work.added} - set(self.anchors)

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
    def open_route(self) -> Route | None:
        """The shortest route for a player, who may use any everyday word besides the day's."""
        if (model := self.model) is None:
            return None
        route = open_words(self.context.vocabulary, model, self.threshold).route(*self.anchors)
        own = self.graph.a_route(*self.anchors)  # An added word need not be an everyday one.
        if own and (route is None or len(own) < len(route.words)):
            return Route(tuple(measured(pairwise(own), model)))
        return route

    @cached_property
    def obvious_neighbours(self) -> list[Link]:
        """The anchors' links to words that players will try first, and that the day lacks."""
        if (model := self.model) is None:
            return []
        beyond = open_words(self.context.vocabulary, model, self.threshold)
        links = (link for anchor in self.anchors for link in beyond.obvious(anchor, _OFFERED))
        lacking = (link for link in links if link.second not in self.graph)
        return sorted(lacking, key=lambda link: -link.score)

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        """Pairs that a player may well try, and that would lower par. The nearest first."""
        if (model := self.model) is None:
            return []
        looser = graph_of(self.words, model, self.threshold - NEAR)
        par = self.routes.par if self.routes else None
        pairs = near_misses(self.graph, looser, *self.anchors, self.off_route, par)
        links = measured((pair[:2] for pair in pairs), model)
        found = [NearMiss(link, pair[2]) for link, pair in zip(links, pairs, strict=True)]
        return sorted(found, key=lambda miss: -miss.link.score)

    def links_of(self, word: str) -> list[Link]:
        """Any word's links and near misses with the day's words, the strongest first."""
        if (model := self.model) is None:
            return []
        near = model.index(self.words).linked_to([word], self.threshold - NEAR)
        links = measured(((word, other) for other in near if other != word), model)
        return sorted(links, key=lambda link: -link.score)

    def role(self, word: str) -> str:
        if word in self.anchors:
            return "start" if word == self.start else "target"
        if word not in self.graph:
            return "dropped" if word in self.work.dropped else "not in the vocabulary"
        if word in self.off_route:
            return "barred" if word in self.barred else "hub"
        if self.routes and word in self.routes.best[0].words:
            return "on the route"
        return "added" if word in self.work.added else "helper"
