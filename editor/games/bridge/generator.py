"""Chooses a day's anchors: a pair that no single word joins, and whose best route is convincing.

Evaluating one pair in full is slow, because its vocabulary and hubs depend on its anchors. So the
search narrows in stages:

1. Draw a set of helpers, and a few hundred unused anchors. Put them all in one graph.
2. Leave out the pairs that one everyday word joins, and estimate the par of the rest.
3. Find the best route for each of the likeliest pairs, and rank them by it.
4. Evaluate the top few in full, and take the first that is still convincing.

If none is, another set is drawn. After the last, the first playable pair that was seen will do.
"""

import functools
import random
from collections.abc import Iterator
from itertools import combinations, islice

from editor.games.bridge import state
from editor.games.bridge.formats import BridgeProposal, BridgeWork
from editor.games.bridge.graph import Graph, is_hub
from editor.games.bridge.open_words import open_words
from editor.games.bridge.routes import Routes, routes_through
from editor.games.bridge.settings import BridgeSettings, model_or_advice
from editor.games.bridge.state import BridgeState
from editor.games.context import Context
from editor.games.protocol import Board, Progress, Request
from editor.words.facts import Grade
from editor.words.similarity import loading
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import everyday_words, is_usable, word_pool

_DRAWS = 4  # sets of helpers tried for a day
_ANCHORS_PER_DRAW = 240
_NEIGHBOURS_INCLUDED = 10  # of each anchor's obvious neighbours, to put in the vocabulary
_FEWEST_NEIGHBOURS = 6  # An anchor with fewer leaves a player guessing at the first step.
_PAIRS_RANKED = 100
_PAIRS_EVALUATED = 6
_SOUND_SUPPORT = 0.42  # A link with this much support is seldom chance.
_STRONG_SUPPORT = 0.45  # With this much, it is seldom even vague.

Pair = tuple[str, str]  # of anchors


def prepare(context: Context, progress: Progress) -> None:
    """Downloads the model if need be, and then preloads. Raises Refused."""
    loading.obtain(context.settings(BridgeSettings).model_folder, progress)
    preload(context, progress)


def preload(context: Context, progress: Progress) -> None:
    """Runs the model on the everyday words, if it is installed, so that no review has to wait."""
    model = model_or_advice(context)
    if not isinstance(model, str):
        model.learn(everyday_words(context.vocabulary), progress)


def propose(request: Request, context: Context) -> BridgeProposal | None:
    model = loading.installed(context.settings(BridgeSettings).model_folder)
    fallback = None
    for attempt in range(_DRAWS):
        seed = random.Random(request.seed_for(attempt)).getrandbits(32)
        draw = _Draw(seed, context, model)
        for proposal in draw.proposals(request.difficulty)[:_PAIRS_EVALUATED]:
            board = BridgeState(Board(request.mode, request.date, proposal, BridgeWork()), context)
            if board.routes and board.open_route and board.open_route.par > 1:
                if _is_convincing(board.routes, _SOUND_SUPPORT):
                    return proposal
                if fallback is None:
                    fallback = proposal
    return fallback


def _is_convincing(routes: Routes, least_support: float) -> bool:
    """Whether every link of the best route has this much support, and none rests on spelling."""
    links = routes.best[0].links
    return all(link.support >= least_support and not link.is_spelt_alike for link in links)


def _fresh_anchors(seed: str, helpers: tuple[str, ...], context: Context) -> Iterator[str]:
    """The words that have never been an anchor and are not helpers, concrete nouns first."""
    taken = set(helpers)
    for past in context.history.ever("bridge"):
        taken.update(past.words)
    vocabulary = context.vocabulary
    for words in (word_pool().things, word_pool().abstractions):
        for word in state.shuffled(words, f"{seed} anchors"):
            facts = vocabulary.facts(word)
            if word not in taken and facts.grade is Grade.CLEAN and is_usable(facts, vocabulary):
                yield word


class _Draw:
    """One draw of helpers, with the anchors that might go with it, all in one graph.

    Its pars are estimates, since a real day's vocabulary and hubs differ a little from these.
    """

    def __init__(self, seed: int, context: Context, model: SimilarityModel) -> None:
        self._seed = seed
        self._model = model
        self._settings = context.settings(BridgeSettings)
        threshold = self._settings.threshold
        self._open_words = open_words(context.vocabulary, model, threshold)

        helpers = state.helpers(str(seed), frozenset(), context.vocabulary)
        # Each possible anchor, with the neighbours that would join the vocabulary along with it.
        self._included: dict[str, list[str]] = {}
        all_words = set(helpers)
        for anchor in islice(_fresh_anchors(str(seed), helpers, context), _ANCHORS_PER_DRAW):
            links = self._open_words.obvious(anchor, _NEIGHBOURS_INCLUDED)
            self._included[anchor] = [link.second for link in links]
            all_words.update([anchor, *self._included[anchor]])

        words = sorted(all_words)
        graph = Graph(words, model.links(words, threshold))
        self._graph = graph
        self._sound_graph = Graph(words, model.links(words, threshold, _SOUND_SUPPORT))

        helper_mask = graph.mask(helpers)
        hub_mask = graph.mask(
            word
            for word in words
            if is_hub((graph.neighbour_mask(word) & helper_mask).bit_count(), len(helpers))
        )
        # For each anchor, a mask of the words that par's route could pass through on its day.
        self._passable = {
            anchor: (helper_mask | graph.mask(neighbours)) & ~hub_mask
            for anchor, neighbours in self._included.items()
        }

    def proposals(self, difficulty: str) -> list[BridgeProposal]:
        """A proposal for each of the likeliest pairs, the best first."""
        ranked = []
        for start, target in self._likely_pairs()[:_PAIRS_RANKED]:
            barred = ~(self._passable[start] | self._passable[target])
            rings = self._graph.rings(start, barred)
            layers = self._graph.layers_in(rings, target, barred)
            routes = routes_through(layers, self._graph, self._model)
            # The most serious drawback comes first, since the tuples are compared in order.
            drawbacks = (
                not _is_convincing(routes, _SOUND_SUPPORT),
                not _is_convincing(routes, _STRONG_SUPPORT),
                self._distance_from_wanted_par(routes.par),
                routes.difficulty.label != difficulty,
                routes.strain,
            )
            ranked.append((drawbacks, start, target))
        return [self._proposal(start, target) for _, start, target in sorted(ranked)]

    def _proposal(self, start: str, target: str) -> BridgeProposal:
        include = tuple(sorted({*self._included[start], *self._included[target]})) or None
        return BridgeProposal(
            start=start, target=target, vocabulary_seed=self._seed, include=include
        )

    def _distance_from_wanted_par(self, par: int) -> int:
        return abs(par - self._settings.target_length)

    def _likely_pairs(self) -> list[Pair]:
        """The pairs that have a route, and that no single everyday word joins, the best first."""
        neighbours = {anchor: self._open_words.neighbours(anchor) for anchor in self._included}
        pairs = [
            (start, target)
            for start, target in combinations(neighbours, 2)
            if neighbours[start].isdisjoint(neighbours[target])
        ]
        # Without a shuffle, the first few anchors would be in all the pairs that get ranked.
        random.Random(self._seed).shuffle(pairs)
        pars = self._pars(pairs, self._graph)
        sound_pars = self._pars(pairs, self._sound_graph)

        def drawbacks(pair: Pair) -> tuple[bool, bool, int]:
            needs_a_weak_link = sound_pars.get(pair) != pars[pair]
            lacks_neighbours = any(len(self._included[end]) < _FEWEST_NEIGHBOURS for end in pair)
            return needs_a_weak_link, lacks_neighbours, self._distance_from_wanted_par(pars[pair])

        return sorted((pair for pair, par in pars.items() if par > 1), key=drawbacks)

    def _pars(self, pairs: list[Pair], graph: Graph) -> dict[Pair, int]:
        """The estimated par of each pair that has a route.

        One search from each start serves all its targets. Par is the number of the first ring that
        holds a word from which the target is one step away.
        """

        @functools.cache
        def rings_from(start: str) -> list[int]:
            return graph.rings(start, barred=~self._passable[start])

        pars = {}
        for start, target in pairs:
            may_come_last = self._passable[target] | graph.mask([start])
            last_words = graph.neighbour_mask(target) & may_come_last
            for par, ring in enumerate(rings_from(start)):
                if ring & last_words:
                    pars[start, target] = par
                    break
        return pars
