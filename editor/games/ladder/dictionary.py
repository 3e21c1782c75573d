"""The ladder's dictionary: the words that it accepts today, and how hard a ladder on it is."""

import functools
import math
from enum import StrEnum

from editor.games.ladder.graph import LENGTHS, RouteMap, neighbours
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
# Nobody reviews a dictionary word by word, as a grid's bonus words are reviewed.
_LEFT_OUT = (Grade.SENSITIVE, Grade.BLOCKED)
_SIZES = {4: 2586}  # by length; any other takes the most familiar two thirds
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
    """The most familiar words of one length, less those struck, with the routes between them."""

    def __init__(self, vocabulary: Vocabulary, length: int, size: int | None) -> None:
        self.vocabulary, self.length = vocabulary, length
        allowed = [
            word
            for word in vocabulary.lexicon.all_words()
            if len(word) == length and vocabulary.facts(word).grade not in _LEFT_OUT
        ]
        allowed.sort(key=lambda word: (-vocabulary.familiarity(word), word))
        self._size = size or _SIZES.get(length) or round(2 * len(allowed) / 3)
        self.struck = sorted(w for w in vocabulary.house_list(HouseList.LADDER) if len(w) == length)
        # Struck after the cut, so that a strike never lets a rarer word in.
        words = sorted(set(allowed[: self._size]).difference(self.struck))
        self.lexicon = lexicon_of("ladder", words)
        self.graph = neighbours(words)
        self.everyday = {w for w in words if suitability_of(vocabulary, w) is Suitability.EVERYDAY}
        self.awkwardness = functools.cache(functools.partial(awkwardness, vocabulary))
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
        if len(word) != self.length:
            cause = f"its words have {LENGTHS[self.length]} letters"
        elif word not in self.vocabulary.lexicon:
            cause = "it is not in the lexicon"
        elif (grade := self.vocabulary.facts(word).grade) in _LEFT_OUT:
            cause = f"it is {grade}"
        elif word in self.struck:
            cause = "it has been struck"
        else:
            cause = f"it is not among the {self._size:,} most familiar words"
        return f"{word.upper()} is not in the ladder's dictionary: {cause}."

    def problem(self, start: str, target: str) -> tuple[str, str] | None:
        """The code and the sentence for why these ends make no ladder. None if they make one."""
        if len(start) != len(target):
            wanted = f"{LENGTHS[len(target)]} letters, like {target.upper()}"
            return "bad_letters", f"The start must have {wanted}, and {start.upper()} does not."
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


def dictionary_of(context: Context, target: str | None = None) -> Dictionary:
    """Today's dictionary for a ladder to this target, or else to the one in the settings."""
    settings = context.settings(LadderSettings)
    length = len(target or settings.target)
    size = settings.dictionary_size if length == len(settings.target) else None
    return _dictionary(context.vocabulary, length, size)
