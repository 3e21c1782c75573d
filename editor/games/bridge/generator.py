"""Chooses a day's anchors: the pair whose shortest route is nearest the target length."""

import random
from collections.abc import Iterator
from itertools import islice

from editor.games.bridge import state
from editor.games.bridge.formats import Proposal, Work
from editor.games.bridge.graph import HUB_PERCENT, Graph
from editor.games.bridge.routes import Routes, routes_through
from editor.games.bridge.settings import BridgeSettings
from editor.games.bridge.state import BridgeState
from editor.games.protocol import Board, Context, Progress, Request
from editor.words.facts import Grade
from editor.words.similarity import loading
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import is_usable, word_pool

_DRAWS = 4  # vocabularies tried for a day
_ANCHORS_TRIED = 120  # in each
_FEWEST_LINKS = 6  # an anchor with fewer leaves a player guessing at the first step
_PAIRS_JUDGED = 250
_PAIRS_PROVED = 6
_SHORTEST_PAR = 2
# A link this little above the threshold is often chance, and one a little stronger sometimes is.
_TENUOUS, _MIDDLING = 0.035, 0.06


def prepare(context: Context, progress: Progress) -> None:
    model = loading.obtain(context.settings(BridgeSettings).model_folder, progress)
    model.learn(list(dict.fromkeys(word for words in word_pool() for word in words)), progress)


def propose(request: Request, context: Context) -> Proposal | None:
    settings = context.settings(BridgeSettings)
    model = loading.installed(settings.model_folder)
    for attempt in range(_DRAWS):
        seed = random.Random(request.seed_for(attempt)).getrandbits(32)
        pairs = _pairs(str(seed), request.difficulty, context, model)
        fallback = None
        for start, target in pairs[:_PAIRS_PROVED]:
            proposal = Proposal(start=start, target=target, vocabulary_seed=seed)
            # The search only estimates hubs and strain, which depend on the anchors.
            routes = BridgeState(
                Board(request.mode, request.date, proposal, Work()), context
            ).routes
            if routes and routes.par >= min(_SHORTEST_PAR, settings.target_length):
                if not _is_unconvincing(routes, settings.threshold + _TENUOUS):
                    return proposal
                fallback = fallback or proposal
        if fallback:
            return fallback
    return None


def _fresh_anchors(seed: str, helpers: tuple[str, ...], context: Context) -> Iterator[str]:
    taken = set(helpers).union(*(past.words for past in context.history.ever("bridge")))
    known = context.vocabulary
    for words in (word_pool().things, word_pool().reserves, word_pool().abstractions):
        for word in state.shuffled(words, f"{seed} anchors"):
            facts = known.facts(word)
            if word not in taken and facts.grade is Grade.CLEAN and is_usable(facts, known):
                yield word


def _pairs(
    seed: str, difficulty: str, context: Context, model: SimilarityModel
) -> list[tuple[str, str]]:
    """The pairs of anchors that have a route, the best first."""
    settings = context.settings(BridgeSettings)
    helpers = state.helpers(seed, frozenset(), context.vocabulary)
    fresh = tuple(islice(_fresh_anchors(seed, helpers, context), 2 * _ANCHORS_TRIED))
    graph = Graph(helpers + fresh, model.links(helpers + fresh, settings.threshold))
    of_the_day = graph.mask(helpers)
    links = {word: (graph.around(word) & of_the_day).bit_count() for word in graph.words}
    hubs = [word for word in helpers if 100 * links[word] > HUB_PERCENT * len(helpers)]
    closed = graph.mask([*hubs, *fresh])
    anchors = sorted(fresh, key=lambda word: links[word] < _FEWEST_LINKS)[:_ANCHORS_TRIED]
    rings = {word: graph.rings(word, closed) for word in anchors}
    later = {word: graph.mask(anchors[place + 1 :]) for place, word in enumerate(anchors)}
    found = [
        (abs(steps - 1 - settings.target_length), start, target)
        for start in anchors
        for steps, ring in enumerate(rings[start])
        for target in graph.named(ring & later[start])
        if steps > 1
    ]
    random.Random(seed).shuffle(found)  # or a few anchors would have all the pairs judged
    found.sort(key=lambda pair: pair[0])
    judged = []
    for gap, start, target in found[:_PAIRS_JUDGED]:
        routes = routes_through(graph.layers_in(rings[start], target, closed), graph, model)
        is_off_curve = routes.difficulty.label != difficulty
        is_poor = _is_unconvincing(routes, settings.threshold + _TENUOUS)
        is_middling = _is_unconvincing(routes, settings.threshold + _MIDDLING)
        judged.append((is_poor, gap, is_middling, is_off_curve, routes.strain, start, target))
    return [(start, target) for *_, start, target in sorted(judged)]


def _is_unconvincing(routes: Routes, least: float) -> bool:
    return any(link.score < least or link.is_spelt_alike for link in routes.best[0].links)
