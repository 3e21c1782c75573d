"""Chooses a day's anchors: a pair that no single word joins, with a long and convincing route.

The search works down a list of aims, each a par and the support that every link must have:

1. The `survey` lists all the pairs that could meet the aim, and the best routes between them.
2. A pair needs one of the day's `draws` of helpers in which no route is shorter. Its route's words
   are then included in the vocabulary, along with the anchors' obvious neighbours.
3. The first few pairs that have such a draw are ranked. Each is evaluated in full, as the editor
   will see it, and the first that still meets the aim is taken.

If no aim can be met, any playable pair will do.
"""

import random
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from editor.games.bridge.draws import Draws
from editor.games.bridge.formats import BridgeProposal, BridgeWork
from editor.games.bridge.published import anchors_of
from editor.games.bridge.routes import SOUND_SUPPORT, USUAL_PAR, Routes, routes_through
from editor.games.bridge.settings import BridgeSettings, model_or_advice
from editor.games.bridge.state import BridgeState, helpers
from editor.games.bridge.survey import Pair, Survey, survey
from editor.games.context import Context
from editor.games.history import WEEK
from editor.games.protocol import Board, Progress, Request
from editor.words.similarity import loading
from editor.words.similarity.word_pool import everyday_words, word_pool

_DRAWS = 96  # sets of helpers tried for a day
_PAIRS_TRIED = 1000  # for each aim
_PAIRS_TRIED_ABOVE_USUAL_PAR = 100  # These take longer to try, and seldom succeed.
_PAIRS_RANKED = 12
_ABSTRACTIONS_PER_SURVEY = 1200
_FEWEST_NEIGHBOURS = 6  # An anchor with fewer leaves a player guessing at the first step.
_LOWEST_PAR = 2
# The support to ask of every link, the best first. With the most, a link is seldom even vague.
_SUPPORTS = (0.45, 0.435, SOUND_SUPPORT)


class _Aim(NamedTuple):
    par: int
    least_support: float  # of each link; 0 accepts any route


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
    settings = context.settings(BridgeSettings)
    model = loading.installed(settings.model_folder)
    search = _Search(request, context)
    # With no convincing route to be had, a low par at least has the fewest links to doubt.
    last_resorts = [_Aim(par, 0.0) for par in _pars(settings.target_length)]
    helper_pool = word_pool().helpers
    for aims in (_aims(settings.target_length), last_resorts):
        for nouns in _groups_of_anchors():
            surveyed = survey(nouns, helper_pool, context.vocabulary, model, settings.threshold)
            for aim in aims:
                if proposal := search.best(surveyed, aim):
                    return proposal
    return None


def _groups_of_anchors() -> Iterator[tuple[str, ...]]:
    """The nouns to survey together: the things, and then the others, the commonest first."""
    pool = word_pool()
    yield pool.things
    for first in range(0, len(pool.abstractions), _ABSTRACTIONS_PER_SURVEY):
        yield pool.abstractions[first : first + _ABSTRACTIONS_PER_SURVEY]


def _pars(wanted_par: int) -> range:
    return range(_LOWEST_PAR, max(wanted_par, USUAL_PAR) + 1)


def _aims(wanted_par: int) -> list[_Aim]:
    """What to look for, the best first.

    Reaching the usual par matters more than extra support, but going beyond it does not.
    """
    return sorted(
        (_Aim(par, support) for par in _pars(wanted_par) for support in _SUPPORTS),
        key=lambda aim: (
            aim.par < min(wanted_par, USUAL_PAR),
            -aim.least_support,
            abs(aim.par - wanted_par),
        ),
    )


class _Find(NamedTuple):
    proposal: BridgeProposal
    routes: Routes  # an estimate, since the real vocabulary and its hubs differ a little


class _Search:
    """One day's search for a bridge."""

    def __init__(self, request: Request, context: Context) -> None:
        self._request = request
        self._context = context
        self._random = random.Random(request.seed_for(0))
        seeds = [self._random.getrandbits(32) for _ in range(_DRAWS)]
        self._draws = Draws(
            {seed: helpers(str(seed), frozenset(), context.vocabulary) for seed in seeds}
        )
        self._used_anchors: set[str] = set()
        # A few words, such as MEAL, join so many subjects that they would be on most days' routes.
        self._recent_words: set[str] = set()
        for past in context.history.ever("bridge"):
            self._used_anchors.update(anchors_of(past.fingerprint))
            if past.date and past.state != "rejected" and past.is_within(WEEK, request.date):
                self._recent_words.update(past.words)

    def best(self, surveyed: Survey, aim: _Aim) -> BridgeProposal | None:
        finds = (self._find(surveyed, pair, aim) for pair in self._pairs(surveyed, aim))
        for find in sorted(islice(filter(None, finds), _PAIRS_RANKED), key=self._drawbacks):
            if self._meets(find.proposal, aim):
                return find.proposal
        return None

    def _pairs(self, surveyed: Survey, aim: _Aim) -> list[Pair]:
        """The unused pairs to try, at random but with any that lack neighbours last."""
        pairs = [pair for pair in surveyed.pairs(*aim) if self._used_anchors.isdisjoint(pair)]
        most = _PAIRS_TRIED if aim.par <= USUAL_PAR else _PAIRS_TRIED_ABOVE_USUAL_PAR
        return sorted(
            self._random.sample(pairs, min(len(pairs), most)),
            key=lambda pair: any(len(surveyed.included[end]) < _FEWEST_NEIGHBOURS for end in pair),
        )

    def _find(self, surveyed: Survey, pair: Pair, aim: _Aim) -> _Find | None:
        """A bridge between the pair that should meet the aim, if any of the draws allows one."""
        graph = surveyed.graph
        start, target = pair
        neighbours = {*surveyed.included[start], *surveyed.included[target]}
        if not self._draws.seeds_keeping_par(graph, start, target, aim.par, neighbours):
            return None
        avoided = graph.mask(self._recent_words) if aim.least_support else 0
        for route in surveyed.routes(pair, *aim, avoided):
            included = neighbours.union(route.words[1:-1])
            if seeds := self._draws.seeds_keeping_par(graph, start, target, aim.par, included):
                # A surveyed pair is in alphabetical order, which players would come to notice.
                if self._random.getrandbits(1):
                    start, target = target, start
                proposal = BridgeProposal(
                    start=start,
                    target=target,
                    vocabulary_seed=seeds[0],
                    include=tuple(sorted(included)),
                )
                absent = ~graph.mask([*self._draws.helpers[seeds[0]], *included])
                layers = graph.layers_of_length(start, target, aim.par + 1, absent)
                return _Find(proposal, routes_through(layers, graph, surveyed.model))
        return None

    def _drawbacks(self, find: _Find) -> tuple[int, bool, float]:
        """The most serious comes first, since the tuples are compared in order."""
        return (
            len(self._recent_words.intersection(find.routes.best[0].words)),
            find.routes.difficulty.label != self._request.difficulty,
            find.routes.strain,
        )

    def _meets(self, proposal: BridgeProposal, aim: _Aim) -> bool:
        request = self._request
        board = BridgeState(
            Board(request.mode, request.date, proposal, BridgeWork()), self._context
        )
        return (
            board.routes is not None
            and board.routes.par >= aim.par
            and board.routes.best[0].is_convincing(aim.least_support)
            and board.open_route is not None
            and board.open_route.par >= _LOWEST_PAR
        )
