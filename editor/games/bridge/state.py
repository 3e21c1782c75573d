"""A bridge under review: its anchors, the day's helper words, and the graph that they make."""

import functools
import hashlib
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from editor.games.bridge.formats import HELPERS, BridgeProposal, BridgeWork
from editor.games.bridge.graph import Graph
from editor.games.bridge.open_words import open_words
from editor.games.bridge.routes import (
    ROUTES_KEPT,
    Link,
    Route,
    Routes,
    measure_links,
    near_misses,
    routes_through,
)
from editor.games.bridge.settings import BridgeSettings, model_or_advice
from editor.games.context import Context
from editor.games.protocol import Board
from editor.messages.errors import BadInput
from editor.words.facts import Grade
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import usable_words, word_pool
from editor.words.vocabulary import Vocabulary

_BOARDS_REMEMBERED = 128  # The queue evaluates every board in sight whenever it repaints.
_NEIGHBOURS_OFFERED = 30  # of each anchor, for the editor to add
_NEAR_MISS_MARGIN = 0.05  # how far below the threshold a score still counts as a near miss


def _shuffled(words: tuple[str, ...], seed: str) -> list[str]:
    """The words in a random order that is fixed by the seed.

    Unlike with `random.shuffle`, removing a word leaves the others in the same order.
    """
    return sorted(words, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())


@functools.lru_cache(maxsize=_BOARDS_REMEMBERED)
def helpers(seed: str, left_out: frozenset[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    """Draws a day's helper words from the pool. Leaving one out just lets the next one in."""
    pool = usable_words(word_pool().helpers, vocabulary)
    drawn = (word for word in _shuffled(pool, seed) if word not in left_out)
    return tuple(islice(drawn, HELPERS))


@functools.lru_cache(maxsize=_BOARDS_REMEMBERED)
def _graph_of(words: tuple[str, ...], model: SimilarityModel, threshold: float) -> Graph:
    return Graph(words, model.links(words, threshold))


class NearMiss(NamedTuple):
    link: Link
    par: int  # what par would be if the two words did link


@functools.lru_cache(maxsize=_BOARDS_REMEMBERED)
def _routes(
    graph: Graph, model: SimilarityModel, start: str, target: str, barred: frozenset[str]
) -> Routes | None:
    layers = graph.layers(start, target, barred)
    return routes_through(layers, graph, model) if layers else None


class BridgeState:
    """What follows from a proposal and the editor's work. Checks and edits read this.

    It works without the model too, but then has no links and no routes.
    """

    def __init__(self, board: Board[BridgeProposal, BridgeWork], context: Context) -> None:
        self.context = context
        self.date = board.date
        self.work = board.work
        self.proposed = board.proposal.start, board.proposal.target
        self.start = self.work.start or board.proposal.start
        self.target = self.work.target or board.proposal.target
        self.anchors = self.start, self.target
        if self.start == self.target:
            raise BadInput("bad_file", f"The start and the target are both {self.start.upper()}.")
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
        """The day's vocabulary in alphabetical order: the anchors and the helpers."""
        left_out = frozenset((*self.anchors, *self.work.dropped))
        named = (w for w in (*self.work.added, *self.included) if not self.objection_to(w))
        drawn = helpers(self._seed, left_out, self.context.vocabulary)
        # The added and included words come first, so each pushes out the last word drawn.
        chosen = [word for word in dict.fromkeys((*named, *drawn)) if word not in left_out]
        return tuple(sorted((*self.anchors, *chosen[:HELPERS])))

    def objection_to(self, word: str) -> str:
        """Why a word may not be put in the vocabulary, such as "is blocked". Empty if it may."""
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
            return Graph.from_links(self.words, [])
        return _graph_of(self.words, self.model, self.threshold)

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
        """The words that par's route may not pass through."""
        return self.graph.hubs | self.barred

    @cached_property
    def routes(self) -> Routes | None:
        """The routes that set par. None if there are none, or without the model."""
        if self.model is None:
            return None
        return _routes(self.graph, self.model, *self.anchors, self.off_route)

    @cached_property
    def layers(self) -> list[list[str]]:
        """The words of all the routes that meet par, grouped by step."""
        return self.graph.layers(*self.anchors, self.off_route)

    def step_of(self, word: str) -> int | None:
        """How many steps from the start a word is, if it lies between the ends of such a route."""
        between = enumerate(self.layers[1:-1], start=1)
        return next((step for step, layer in between if word in layer), None)

    @cached_property
    def is_route_chosen(self) -> bool:
        """Whether the editor has chosen a route that still meets par."""
        words = self.work.route
        return (
            len(words) == len(self.layers) > 0
            and all(word in layer for word, layer in zip(words, self.layers, strict=True))
            and all(self.graph.are_linked(*pair) for pair in pairwise(words))
        )

    @property
    def suggested_route(self) -> tuple[str, ...]:
        """The words of the most convincing route. Empty if there is no route."""
        return self.routes.best[0].words if self.routes else ()

    @property
    def route(self) -> tuple[str, ...]:
        """The words of the route that ships. Empty if there is no route."""
        return self.work.route if self.is_route_chosen else self.suggested_route

    @cached_property
    def shown_routes(self) -> tuple[Route, ...]:
        """The route that ships, and then the most convincing of the others."""
        if self.model is None or self.routes is None:
            return ()
        shipped = Route(tuple(measure_links(pairwise(self.route), self.model)))
        others = (route for route in self.routes.best if route.words != self.route)
        return (shipped, *others)[:ROUTES_KEPT]

    @cached_property
    def shortcut(self) -> list[str]:
        """A route that beats par by way of a hub or a barred word. Empty if there is none."""
        route = self.graph.any_shortest_route(*self.anchors)
        between = route[1:-1]
        return route if self.routes and len(between) < self.routes.par else []

    @cached_property
    def open_route(self) -> Route | None:
        """The shortest route for a player, who may use any everyday word besides the day's."""
        if (model := self.model) is None:
            return None
        route = open_words(self.context.vocabulary, model, self.threshold).route(*self.anchors)
        # The day's vocabulary may do better, since the editor can add words that are not everyday.
        in_vocabulary = self.graph.any_shortest_route(*self.anchors)
        if in_vocabulary and (route is None or len(in_vocabulary) < len(route.words)):
            return Route(tuple(measure_links(pairwise(in_vocabulary), model)))
        return route

    @cached_property
    def obvious_neighbours(self) -> list[Link]:
        """The anchors' links to words that players will try first, and that the day lacks."""
        if (model := self.model) is None:
            return []
        obvious = open_words(self.context.vocabulary, model, self.threshold).obvious
        links = obvious(self.start, _NEIGHBOURS_OFFERED) + obvious(self.target, _NEIGHBOURS_OFFERED)
        lacking = (link for link in links if link.second not in self.graph)
        return sorted(lacking, key=lambda link: -link.score)

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        """The pairs that just fail to link and would lower par if they did, the closest first."""
        if (model := self.model) is None:
            return []
        looser = _graph_of(self.words, model, self.threshold - _NEAR_MISS_MARGIN)
        par = self.routes.par if self.routes else None
        pairs = near_misses(self.graph, looser, *self.anchors, self.off_route, par)
        links = measure_links(((first, second) for first, second, _ in pairs), model)
        misses = [
            NearMiss(link, new_par) for link, (_, _, new_par) in zip(links, pairs, strict=True)
        ]
        return sorted(misses, key=lambda miss: -miss.link.score)

    def links_of(self, word: str) -> list[Link]:
        """Any word's links and near misses with the day's words, the strongest first."""
        if (model := self.model) is None:
            return []
        near = model.index(self.words).linked_to([word], self.threshold - _NEAR_MISS_MARGIN)
        links = measure_links(((word, other) for other in near if other != word), model)
        return sorted(links, key=lambda link: -link.score)

    def role(self, word: str) -> str:
        """A word's part in this bridge, as the editor is shown it."""
        if word in self.anchors:
            return "start" if word == self.start else "target"
        if word not in self.graph:
            return "dropped" if word in self.work.dropped else "not in the vocabulary"
        if word in self.off_route:
            return "barred" if word in self.barred else "hub"
        if word in self.route:
            return "on the route"
        if word in self.work.added:
            return "added"
        return "on another route" if self.step_of(word) else "helper"
