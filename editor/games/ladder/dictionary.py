"""The ladder's dictionary: the words that it accepts today, and how hard a ladder on it is."""

import functools
import math
from enum import StrEnum

from editor.games.ladder.graph import LENGTH, RouteMap, neighbours
from editor.games.ladder.settings import LadderSettings
from editor.games.models import Rating
from editor.games.protocol import Context
from editor.words.facts import Grade
from editor.words.house import HouseList
from editor.words.lexicon import lexicon_of
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


class Suitability(StrEnum):
    EVERYDAY = "everyday"
    OBSCURE = "obscure"
    SENSITIVE = "sensitive"


# The first outweighs any number of the second on a route of a likely length.
_SENSITIVE_COST, _OBSCURE_COST = 1_000_000, 10_000
SHORTEST_GOOD_PAR = 3
_MIDDLING_PAR, _POINTS_A_STEP = 5, 15
_FOR_ONE_ROUTE, _OFF_EACH_DOUBLING, _FOR_MANY_ROUTES = 4, 3, -4
_FOR_A_NEEDED_RARITY = 12


def suitability_of(vocabulary: Vocabulary, word: str) -> Suitability:
    if vocabulary.facts(word).grade is not Grade.CLEAN:
        return Suitability.SENSITIVE
    verdict = vocabulary.suggest(word, Audience.GENERAL, Strictness.EVERYDAY).verdict
    return Suitability.EVERYDAY if verdict is Verdict.LISTED else Suitability.OBSCURE


def awkwardness(vocabulary: Vocabulary, word: str) -> float:
    """What a word costs a route. The route that costs least is the one to show."""
    suitability, facts = suitability_of(vocabulary, word), vocabulary.facts(word)
    return (
        _SENSITIVE_COST * (suitability is Suitability.SENSITIVE)
        + _OBSCURE_COST * (suitability is Suitability.OBSCURE)
        - min(vocabulary.familiarity(word), 2.0)
        - facts.zipf
    )


class Dictionary:
    """The most familiar four-letter words, less those struck, with the routes between them."""

    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        self.vocabulary, self._size = vocabulary, size
        allowed = [
            word
            for word in vocabulary.lexicon.all_words()
            if len(word) == LENGTH and vocabulary.facts(word).grade is not Grade.BLOCKED
        ]
        allowed.sort(key=lambda word: (-vocabulary.familiarity(word), word))
        self.struck = sorted(vocabulary.house_list(HouseList.LADDER))
        # Struck after the cut, so that a strike never lets a rarer word in.
        words = sorted(set(allowed[:size]).difference(self.struck))
        self.lexicon = lexicon_of("ladder", words)
        self.graph = neighbours(words)
        self.everyday = {w for w in words if suitability_of(vocabulary, w) is Suitability.EVERYDAY}
        remembered = functools.lru_cache(maxsize=8)
        self.routes_to = remembered(self._routes_to)
        self.everyday_routes_to = remembered(self._everyday_routes_to)

    def _routes_to(self, target: str) -> RouteMap:
        return RouteMap(self.graph, target)

    def _everyday_routes_to(self, target: str) -> RouteMap:
        return RouteMap(self.graph, target, self.everyday)

    def has_everyday_par(self, start: str, target: str) -> bool:
        par = self.routes_to(target).par.get(start)
        return par is not None and par == self.everyday_routes_to(target).par.get(start)

    def absence(self, word: str) -> str | None:
        """Why the word is not in the dictionary, as a sentence. None if it is."""
        if word in self.graph:
            return None
        if word not in self.vocabulary.lexicon:
            cause = "it is not in the lexicon"
        elif self.vocabulary.facts(word).grade is Grade.BLOCKED:
            cause = "it is blocked"
        elif word in self.struck:
            cause = "it has been struck"
        else:
            cause = f"it is not among the {self._size:,} most familiar words"
        return f"{word.upper()} is not in the ladder's dictionary: {cause}."

    def problem(self, start: str, target: str) -> tuple[str, str] | None:
        """The code and the sentence for why these ends make no ladder. None if they make one."""
        if absence := self.absence(target):
            return "bad_target", f"The target {absence} Put it back, or set another target."
        if absence := self.absence(start):
            return "not_in_dictionary", absence
        if start == target:
            return "no_route", f"{start.upper()} is the target itself."
        if start not in self.routes_to(target).par:
            return "no_route", f"No route leads from {start.upper()} to {target.upper()}."
        return None


def rate(dictionary: Dictionary, start: str, target: str) -> Rating:
    """A ladder's rating.

    Par counts most; then how few routes reach it, and if all need a rare word.
    """
    routes = dictionary.routes_to(target)
    scarcity = _FOR_ONE_ROUTE - _OFF_EACH_DOUBLING * math.log2(routes.route_count[start])
    points = (
        50
        + _POINTS_A_STEP * (routes.par[start] - _MIDDLING_PAR)
        + max(scarcity, _FOR_MANY_ROUTES)
        + _FOR_A_NEEDED_RARITY * (not dictionary.has_everyday_par(start, target))
    )
    score = min(max(round(points), 0), 100)
    return Rating.of(score)


_dictionary = functools.lru_cache(maxsize=4)(Dictionary)


def dictionary_of(context: Context) -> Dictionary:
    return _dictionary(context.vocabulary, context.settings(LadderSettings).dictionary_size)
