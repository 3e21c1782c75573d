"""Chooses a day's start word.

Every possible start is put in a tier by its drawbacks, and the best tier that still has an unused
word is taken. All ladders share one target, so they tend to end with the same few words. Within
the tier, the start is therefore the one whose last steps the nearby days have used least.
"""

import functools
import random
from collections import Counter, defaultdict

from editor.games.context import Context
from editor.games.ladder.dictionary import SHORTEST_GOOD_PAR, Dictionary, dictionary_of, rate
from editor.games.ladder.formats import LadderProposal
from editor.games.ladder.graph import Route
from editor.games.ladder.published import ends_of
from editor.games.ladder.settings import LadderSettings
from editor.games.models import DifficultyLabel
from editor.games.protocol import DIFFICULTIES, Progress, Request
from editor.messages.errors import Refused
from editor.words.verdict import Audience, Strictness

_DAYS_IN_A_WEEK = 7


def prepare(context: Context, progress: Progress) -> None:
    """Raises Refused if the target is not in the dictionary, since no ladder could reach it."""
    if absence := dictionary_of(context).absence(context.settings(LadderSettings).target):
        advice = "Put it back, or set another target under [ladder] in handcap.toml."
        raise Refused("bad_target", f"The target {absence} {advice}")


def propose(request: Request, context: Context) -> LadderProposal | None:
    """A ladder for the day, or None once every possible start has been used."""
    target = context.settings(LadderSettings).target
    dictionary = dictionary_of(context)
    used_starts = {ends_of(past.fingerprint)[0] for past in context.history.ever(request.mode)}
    ending_weights = _endings_nearby(request, context)

    def staleness(start: str) -> list[int]:
        route = _suggested_route(dictionary, start, target)
        return [ending_weights[ending] for ending in _endings(route)]

    for tier in _tiers(dictionary, target, request.difficulty):
        unused = [start for start in tier if start not in used_starts]
        if unused:
            random.Random(request.seed_for(0)).shuffle(unused)  # This breaks ties.
            return LadderProposal(start=min(unused, key=staleness), target=target)
    return None


def _endings(route: Route) -> list[Route]:
    """A route's last step, and its last two."""
    return [route[-2:], route[-3:]]


def _endings_nearby(request: Request, context: Context) -> Counter[Route]:
    """The endings of the ladders within a week of the day. The nearer, the more each counts."""
    weights: Counter[Route] = Counter()
    for past in context.history.ever(request.mode):
        if past.date is None or past.state == "rejected":
            continue
        days_apart = abs((past.date - request.date).days)
        if days_apart < _DAYS_IN_A_WEEK:
            route = tuple(past.word_text.split())
            for ending in _endings(route):
                weights[ending] += _DAYS_IN_A_WEEK - days_apart
    return weights


@functools.lru_cache(maxsize=10_000)
def _suggested_route(dictionary: Dictionary, start: str, target: str) -> Route:
    return dictionary.routes_to(target).best(start, dictionary.awkwardness)


@functools.lru_cache(maxsize=6)
def _tiers(dictionary: Dictionary, target: str, difficulty: DifficultyLabel) -> list[list[str]]:
    """The everyday words that can reach the target, grouped by their drawbacks, the best first."""
    par = dictionary.routes_to(target).par
    starts = (dictionary.everyday & par.keys()) - {target}
    tiers = defaultdict(list)
    for start in sorted(starts):
        label = rate(dictionary, start, target).label
        suggestion = dictionary.vocabulary.suggest(start, Audience.GENERAL, Strictness.EVERYDAY)
        # The most serious drawback comes first, since the tuples are compared in order.
        drawbacks = (
            par[start] < SHORTEST_GOOD_PAR,
            not dictionary.has_everyday_par(start, target),
            abs(DIFFICULTIES.index(label) - DIFFICULTIES.index(difficulty)),
            suggestion.to_check,
        )
        tiers[drawbacks].append(start)
    return [tiers[drawbacks] for drawbacks in sorted(tiers)]
