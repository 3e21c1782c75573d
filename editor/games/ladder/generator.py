"""Chooses a day's start: the best kind of unused everyday word, with a fresh ending."""

import functools
import random
from collections import Counter, defaultdict

from editor.games.ladder.dictionary import SHORTEST_GOOD_PAR, Dictionary, dictionary_of, rate
from editor.games.ladder.formats import LadderProposal
from editor.games.ladder.graph import Route
from editor.games.ladder.published import ends_of
from editor.games.ladder.settings import LadderSettings
from editor.games.models import DifficultyLabel
from editor.games.protocol import DIFFICULTIES, Context, Progress, Request
from editor.messages.errors import Refused
from editor.words.facts import Grade
from editor.words.verdict import Audience, Strictness

_WEEK = 7


def prepare(context: Context, progress: Progress) -> None:
    if absence := dictionary_of(context).absence(context.settings(LadderSettings).target):
        advice = "Put it back, or set another under [ladder] in handcap.toml."
        raise Refused("bad_target", f"The target {absence} {advice}")


def propose(request: Request, context: Context) -> LadderProposal | None:
    target, dictionary = context.settings(LadderSettings).target, dictionary_of(context)
    used = {ends_of(past.fingerprint)[0] for past in context.history.ever(request.mode)}
    nearby = _endings_nearby(request, context)

    def repeats(start: str) -> list[int]:
        return [nearby[ending] for ending in _endings(_route(dictionary, start, target))]

    for tier in _tiers(dictionary, target, request.difficulty):
        if fresh := [start for start in tier if start not in used]:
            random.Random(request.seed_for(0)).shuffle(fresh)
            return LadderProposal(start=min(fresh, key=repeats), target=target)
    return None


def _endings(route: Route) -> list[Route]:
    """A route's last step, and its last two."""
    return [route[-2:], route[-3:]]


def _endings_nearby(request: Request, context: Context) -> Counter[Route]:
    """The endings of the ladders within a week of the day. The nearer, the more each counts."""
    weights: Counter[Route] = Counter()
    for past in context.history.ever(request.mode):
        apart = abs((past.date - request.date).days) if past.date else _WEEK
        if past.state != "rejected" and apart < _WEEK:
            for ending in _endings(tuple(past.word_text.split())):
                weights[ending] += _WEEK - apart
    return weights


@functools.lru_cache(maxsize=10_000)
def _route(dictionary: Dictionary, start: str, target: str) -> Route:
    return dictionary.routes_to(target).best(start, dictionary.awkwardness)


@functools.lru_cache(maxsize=6)
def _tiers(dictionary: Dictionary, target: str, difficulty: DifficultyLabel) -> list[list[str]]:
    """Every possible start, grouped by its drawbacks, the slightest first."""
    vocabulary, par = dictionary.vocabulary, dictionary.routes_to(target).par
    tiers = defaultdict(list)
    for start in sorted(dictionary.everyday & par.keys() - {target}):
        if vocabulary.facts(start).grade is Grade.CLEAN:
            label = rate(dictionary, start, target).label
            suggestion = vocabulary.suggest(start, Audience.GENERAL, Strictness.EVERYDAY)
            drawbacks = (
                par[start] < SHORTEST_GOOD_PAR,
                not dictionary.has_everyday_par(start, target),
                abs(DIFFICULTIES.index(label) - DIFFICULTIES.index(difficulty)),
                suggestion.to_check,
            )
            tiers[drawbacks].append(start)
    return [tiers[drawbacks] for drawbacks in sorted(tiers)]
