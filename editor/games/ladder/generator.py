"""Chooses a day's start: the best kind of everyday word that has not been used."""

import functools
import random
from collections import defaultdict

from editor.errors import Refused
from editor.games.ladder.dictionary import SHORTEST_GOOD_PAR, Dictionary, dictionary_of, rate
from editor.games.ladder.formats import Proposal
from editor.games.ladder.published import ends_of
from editor.games.ladder.settings import LadderSettings
from editor.games.models import DifficultyLabel
from editor.games.protocol import DIFFICULTIES, Context, Progress, Request
from editor.words.facts import Grade
from editor.words.verdict import Audience, Strictness


def prepare(context: Context, progress: Progress) -> None:
    if absence := dictionary_of(context).absence(context.settings(LadderSettings).target):
        advice = "Put it back, or set another under [ladder] in handcap.toml."
        raise Refused("bad_target", f"The target {absence} {advice}")


def propose(request: Request, context: Context) -> Proposal | None:
    target = context.settings(LadderSettings).target
    used = {ends_of(past.fingerprint)[0] for past in context.history.ever(request.mode)}
    for tier in _tiers(dictionary_of(context), target, request.difficulty):
        if fresh := [start for start in tier if start not in used]:
            return Proposal(start=random.Random(request.seed_for(0)).choice(fresh), target=target)
    return None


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
