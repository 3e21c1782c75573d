"""Chooses a day's start word and, if the settings vary it, its target.

Every possible start is put in a tier by its drawbacks, and the best tier that still has an unused
word is taken. Ladders that share one target tend to end with the same few words. Within the tier,
the start is therefore the one whose last steps the nearby days have used least.

Where the target varies, targets are tried from the least used, until one has a start with no
drawback. Its words then differ from those of nearby days as far as they can.
"""

import functools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from editor.games.context import Context
from editor.games.ladder.dictionary import (
    SHORTEST_GOOD_PAR,
    Dictionary,
    dictionary_of,
    is_mostly_plurals,
    rate,
)
from editor.games.ladder.formats import LadderProposal
from editor.games.ladder.graph import LENGTHS, Route
from editor.games.ladder.published import ends_of
from editor.games.ladder.settings import LadderSettings
from editor.games.ladder.team_words import BAD_DICTIONARY
from editor.games.models import DifficultyLabel
from editor.games.protocol import DIFFICULTIES, Progress, Request
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Audience, Strictness

_DAYS_IN_A_WEEK = 7
_TARGETS_TRIED = 20  # that have a start to offer
_STARTS_TRIED = 30  # of one target's tier
_LONGEST_GOOD_PAR = 8  # where the target varies; some pairs are twenty steps apart


class _Drawbacks(NamedTuple):
    """What can be seen against a start without finding its route. The most serious comes first."""

    is_short: bool
    needs_a_rare_word: bool
    levels_off_the_curve: int
    is_doubtful: bool


def prepare(context: Context, progress: Progress) -> None:
    """Raises if the dictionary or the target is such that there can be no ladder."""
    settings, dictionary = context.settings(LadderSettings), dictionary_of(context)
    if dictionary.fault:
        raise BadInput(BAD_DICTIONARY, dictionary.fault)
    if not dictionary.graph:
        fault = f"The ladder's dictionary has no words of {LENGTHS[dictionary.length]} letters."
        advice = "Under [ladder] in handcap.toml, set a target as long as its words."
        raise Refused("bad_target", f"{fault} {advice}")
    if not settings.vary_target and (absence := dictionary.absence(settings.target)):
        advice = "Add it, or set another target under [ladder] in handcap.toml."
        raise Refused("bad_target", f"The target {absence} {advice}")


def propose(request: Request, context: Context) -> LadderProposal | None:
    """A ladder for the day, or None once every possible one has been used."""
    settings, dictionary = context.settings(LadderSettings), dictionary_of(context)
    if settings.vary_target:
        return _with_any_target(request, context, dictionary)
    return _with_this_target(request, context, dictionary, settings.target)


def _with_this_target(
    request: Request, context: Context, dictionary: Dictionary, target: str
) -> LadderProposal | None:
    used_starts = {ends_of(past.fingerprint)[0] for past in context.history.ever(request.mode)}
    ending_weights: Counter[Route] = Counter()
    for route, weight in _routes_nearby(request, context):
        ending_weights.update(dict.fromkeys(_endings(route), weight))

    def staleness(start: str) -> list[int]:
        route = _suggested_route(dictionary, start, target)
        last_step, last_two = (ending_weights[ending] for ending in _endings(route))
        return [is_mostly_plurals(dictionary.vocabulary, route), last_step, last_two]

    for _, tier in _tiers(dictionary, target, request.difficulty):
        unused = [start for start in tier if start not in used_starts]
        if unused:
            random.Random(request.seed_for(0)).shuffle(unused)  # This breaks ties.
            return LadderProposal(start=min(unused, key=staleness), target=target)
    return None


def _with_any_target(
    request: Request, context: Context, dictionary: Dictionary
) -> LadderProposal | None:
    pairs = {ends_of(past.fingerprint) for past in context.history.ever(request.mode)}
    uses = Counter(word for pair in pairs for word in pair)
    nearby = {word for route, _ in _routes_nearby(request, context) for word in route}
    facts = dictionary.vocabulary.facts
    chance = random.Random(request.seed_for(0))

    def flaws(start: str, target: str) -> tuple[int, ...]:
        route = _suggested_route(dictionary, start, target)
        is_dull = is_mostly_plurals(dictionary.vocabulary, route)
        return len(route) - 1 > _LONGEST_GOOD_PAR, is_dull, len(nearby.intersection(route))

    targets = [*_targets(dictionary)]
    chance.shuffle(targets)
    targets.sort(key=lambda word: (word in nearby, uses[word]))
    offers: list[tuple[tuple[int, ...], LadderProposal]] = []
    for target in targets:
        for drawbacks, tier in _tiers(dictionary, target, request.difficulty):
            if starts := [s for s in tier if (s, target) not in pairs and (target, s) not in pairs]:
                chance.shuffle(starts)
                starts.sort(key=lambda word: (uses[word], facts(word).is_form))
                start = min(starts[:_STARTS_TRIED], key=functools.partial(flaws, target=target))
                against = (*drawbacks, *flaws(start, target))
                offers.append((against, LadderProposal(start=start, target=target)))
                break
        if len(offers) == _TARGETS_TRIED or (offers and not any(offers[-1][0])):
            break
    return min(offers, key=lambda offer: offer[0])[1] if offers else None


@functools.lru_cache(maxsize=2)
def _targets(dictionary: Dictionary) -> list[str]:
    """The everyday words that make good targets: those in no doubt, and no form of another word."""
    vocabulary = dictionary.vocabulary
    words = sorted(word for word in dictionary.everyday if dictionary.graph[word])
    plain = (word for word in words if not vocabulary.facts(word).is_form)
    return [word for word in plain if not _is_doubtful(dictionary, word)] or words


def _is_doubtful(dictionary: Dictionary, word: str) -> bool:
    return dictionary.vocabulary.suggest(word, Audience.GENERAL, Strictness.EVERYDAY).to_check


def _endings(route: Route) -> list[Route]:
    """A route's last step, and its last two."""
    return [route[-2:], route[-3:]]


def _routes_nearby(request: Request, context: Context) -> Iterator[tuple[Route, int]]:
    """The routes of the ladders within a week of the day. The nearer, the more each weighs."""
    for past in context.history.ever(request.mode):
        if past.date is None or past.state == "rejected":
            continue
        days_apart = abs((past.date - request.date).days)
        if days_apart < _DAYS_IN_A_WEEK:
            yield tuple(past.word_text.split()), _DAYS_IN_A_WEEK - days_apart


@functools.lru_cache(maxsize=10_000)
def _suggested_route(dictionary: Dictionary, start: str, target: str) -> Route:
    return dictionary.routes_to(target).best(start, dictionary.awkwardness)


@functools.lru_cache(maxsize=6)
def _tiers(
    dictionary: Dictionary, target: str, difficulty: DifficultyLabel
) -> list[tuple[_Drawbacks, list[str]]]:
    """The everyday words that can reach the target, grouped by their drawbacks, the best first."""
    par = dictionary.routes_to(target).par
    starts = (dictionary.everyday & par.keys()) - {target}
    tiers = defaultdict(list)
    for start in sorted(starts):
        label = rate(dictionary, start, target).label
        drawbacks = _Drawbacks(
            par[start] < SHORTEST_GOOD_PAR,
            not dictionary.has_everyday_par(start, target),
            abs(DIFFICULTIES.index(label) - DIFFICULTIES.index(difficulty)),
            _is_doubtful(dictionary, start),
        )
        tiers[drawbacks].append(start)
    return sorted(tiers.items())
