"""Chooses a day's anchors: a pair that no one word joins, and whose best route is convincing."""

import functools
import random
from collections.abc import Iterator
from itertools import combinations, islice

from editor.games.bridge import state
from editor.games.bridge.formats import BridgeProposal, BridgeWork
from editor.games.bridge.graph import HUB_PERCENT, Graph
from editor.games.bridge.open_words import open_words
from editor.games.bridge.routes import Routes, routes_through
from editor.games.bridge.settings import BridgeSettings, model_or_advice
from editor.games.bridge.state import BridgeState
from editor.games.protocol import Board, Context, Progress, Request
from editor.words.facts import Grade
from editor.words.similarity import loading
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import everyday_words, is_usable, word_pool

_DRAWS = 4  # vocabularies tried for a day
_ANCHORS_TRIED = 240  # in each
_INCLUDED = 10  # of each anchor's obvious neighbours
_FEWEST_OBVIOUS = 6  # an anchor with fewer leaves a player guessing at the first step
_PAIRS_JUDGED = 100
_PAIRS_PROVED = 6
# A link with the first support is seldom chance, and one with the second is seldom even vague.
_SOUND, _STRONG = 0.42, 0.45

Pair = tuple[str, str]  # of anchors


def prepare(context: Context, progress: Progress) -> None:
    loading.obtain(context.settings(BridgeSettings).model_folder, progress)
    preload(context, progress)


def preload(context: Context, progress: Progress) -> None:
    """Measures the everyday words, if the model is here, so that no review waits for them."""
    if not isinstance(model := model_or_advice(context), str):
        model.learn(everyday_words(context.vocabulary), progress)


def propose(request: Request, context: Context) -> BridgeProposal | None:
    model = loading.installed(context.settings(BridgeSettings).model_folder)
    fallback = None
    for attempt in range(_DRAWS):
        draw = _Draw(random.Random(request.seed_for(attempt)).getrandbits(32), context, model)
        for proposal in draw.proposals(request.difficulty)[:_PAIRS_PROVED]:
            # The search only estimates the vocabulary and its hubs, which depend on the anchors.
            board = BridgeState(Board(request.mode, request.date, proposal, BridgeWork()), context)
            if board.routes and board.open_route and board.open_route.par > 1:
                if _is_convincing(board.routes, _SOUND):
                    return proposal
                fallback = fallback or proposal
    return fallback


def _is_convincing(routes: Routes, least: float) -> bool:
    return all(link.support >= least and not link.is_spelt_alike for link in routes.best[0].links)


def _fresh_anchors(seed: str, helpers: tuple[str, ...], context: Context) -> Iterator[str]:
    taken = set(helpers).union(*(past.words for past in context.history.ever("bridge")))
    known = context.vocabulary
    for words in (word_pool().things, word_pool().abstractions):
        for word in state.shuffled(words, f"{seed} anchors"):
            facts = known.facts(word)
            if word not in taken and facts.grade is Grade.CLEAN and is_usable(facts, known):
                yield word


class _Draw:
    """One draw of helpers, with the anchors that might go with it, all in one graph."""

    def __init__(self, seed: int, context: Context, model: SimilarityModel) -> None:
        self._seed, self._model, self._settings = seed, model, context.settings(BridgeSettings)
        threshold = self._settings.threshold
        self._beyond = beyond = open_words(context.vocabulary, model, threshold)
        helpers = state.helpers(str(seed), frozenset(), context.vocabulary)
        anchors = islice(_fresh_anchors(str(seed), helpers, context), _ANCHORS_TRIED)
        self._included = {
            anchor: [link.second for link in beyond.obvious(anchor, _INCLUDED)]
            for anchor in anchors
        }
        words = sorted({*helpers, *self._included}.union(*self._included.values()))
        self._graph = graph = Graph(words, model.links(words, threshold))
        self._sound_graph = Graph(words, model.links(words, threshold, _SOUND))
        drawn, most = graph.mask(helpers), HUB_PERCENT * len(helpers)
        hubs = graph.mask(w for w in words if 100 * (graph.around(w) & drawn).bit_count() > most)
        # The words that par's route may pass through, on a day with each anchor.
        self._stones = {a: (drawn | graph.mask(near)) & ~hubs for a, near in self._included.items()}

    def proposals(self, difficulty: str) -> list[BridgeProposal]:
        """A proposal for each of the likeliest pairs, the best first."""
        judged = []
        for start, target in self._likely_pairs()[:_PAIRS_JUDGED]:
            closed = ~(self._stones[start] | self._stones[target])
            layers = self._graph.layers_in(self._graph.rings(start, closed), target, closed)
            routes = routes_through(layers, self._graph, self._model)
            is_off_curve = routes.difficulty.label != difficulty
            doubts = sum(not _is_convincing(routes, least) for least in (_SOUND, _STRONG))
            drawbacks = doubts, self._gap(routes.par), is_off_curve
            judged.append((drawbacks, routes.strain, start, target))
        return [self._proposal(start, target) for *_, start, target in sorted(judged)]

    def _proposal(self, start: str, target: str) -> BridgeProposal:
        include = tuple(sorted({*self._included[start], *self._included[target]})) or None
        return BridgeProposal(
            start=start, target=target, vocabulary_seed=self._seed, include=include
        )

    def _gap(self, par: int) -> int:
        return abs(par - self._settings.target_length)

    def _likely_pairs(self) -> list[Pair]:
        """The pairs that no one word joins. First come those that meet par by sound links alone."""
        near = {anchor: self._beyond.neighbours(anchor) for anchor in self._included}
        apart = [(a, b) for a, b in combinations(near, 2) if near[a].isdisjoint(near[b])]
        random.Random(self._seed).shuffle(apart)  # or a few anchors would have all those judged
        pars, sound_pars = self._pars(apart, self._graph), self._pars(apart, self._sound_graph)

        def drawbacks(pair: Pair) -> tuple[bool, bool, int]:
            is_lonely = any(len(self._included[anchor]) < _FEWEST_OBVIOUS for anchor in pair)
            return sound_pars.get(pair) != pars[pair], is_lonely, self._gap(pars[pair])

        return sorted((pair for pair, par in pars.items() if par > 1), key=drawbacks)

    def _pars(self, pairs: list[Pair], graph: Graph) -> dict[Pair, int]:
        """The par of each pair that has a route, from one search for each start."""
        rings_from = functools.cache(lambda start: graph.rings(start, ~self._stones[start]))
        pars = {}
        for start, target in pairs:
            last_steps = graph.around(target) & (self._stones[target] | graph.mask([start]))
            reaching = (par for par, ring in enumerate(rings_from(start)) if ring & last_steps)
            if (par := next(reaching, None)) is not None:
                pars[start, target] = par
        return pars
