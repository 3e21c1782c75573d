"""The ladder's dictionary: the words that it accepts today, and how hard a ladder on it is."""

import functools
import math
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from editor.games.context import Context, TeamList
from editor.games.ladder.graph import LENGTHS, Route, RouteMap, neighbours
from editor.games.ladder.settings import LadderSettings
from editor.games.ladder.team_words import BAD_DICTIONARY, blocked_in, fault_in, team_list_of
from editor.games.models import Rating
from editor.words.facts import Grade
from editor.words.house import HouseList
from editor.words.lexicon import lexicon_of
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


class Suitability(StrEnum):
    EVERYDAY = "everyday"
    OBSCURE = "obscure"
    SENSITIVE = "sensitive"


SHORTEST_GOOD_PAR = 3

# What a word costs a route. The gaps are so wide that one sensitive word outweighs all the obscure
# words that a route could have, and one obscure word outweighs all its plurals, and one plural
# outweighs any difference in familiarity.
_SUITABILITY_COSTS = {
    Suitability.EVERYDAY: 0,
    Suitability.OBSCURE: 10_000,
    Suitability.SENSITIVE: 1_000_000,
}
_BLOCKED_COST = 100_000_000
_PLURAL_COST = 100
_FULLY_FAMILIAR = 2.0  # Among words above this, only frequency counts.

# These grades are left out of Handcap's own dictionary, because no editor reads it word by word.
_LEFT_OUT = (Grade.SENSITIVE, Grade.BLOCKED)
_SIZES = {4: 2586}  # by word length; any other length takes the most familiar two thirds

# Points of difficulty, out of 100.
_MIDDLING_POINTS = 50
_MIDDLING_PAR = 5
_POINTS_PER_STEP = 15
_POINTS_FOR_A_SINGLE_ROUTE = 4
_POINTS_OFF_PER_DOUBLING = 3  # of the number of shortest routes
_POINTS_FOR_MANY_ROUTES = -4
_POINTS_FOR_NEEDING_A_RARE_WORD = 12


def suitability_of(vocabulary: Vocabulary, word: str) -> Suitability:
    """Sensitive if it is grim or rude in any sense, and everyday if a grid would list it."""
    if vocabulary.facts(word).grade is not Grade.CLEAN:
        return Suitability.SENSITIVE
    verdict = vocabulary.suggest(word, Audience.GENERAL, Strictness.EVERYDAY).verdict
    return Suitability.EVERYDAY if verdict is Verdict.LISTED else Suitability.OBSCURE


def is_plural(vocabulary: Vocabulary, word: str) -> bool:
    """Whether it is another word with an S on the end, as CATS and SEES are."""
    return word.endswith("s") and vocabulary.facts(word).is_form


def is_mostly_plurals(vocabulary: Vocabulary, route: Route) -> bool:
    """Whether over half of a route's words are. The S then stays put, and the ladder is dull."""
    return 2 * sum(is_plural(vocabulary, word) for word in route) > len(route)


def awkwardness(vocabulary: Vocabulary, word: str) -> float:
    """What a word costs a route. The route that costs least is the one to show."""
    facts = vocabulary.facts(word)
    return (
        _SUITABILITY_COSTS[suitability_of(vocabulary, word)]
        + (_BLOCKED_COST if facts.grade is Grade.BLOCKED else 0)
        + (_PLURAL_COST if is_plural(vocabulary, word) else 0)
        - min(vocabulary.familiarity(word), _FULLY_FAMILIAR)
        - facts.zipf
    )


class Recipe(NamedTuple):
    """What a dictionary is made from."""

    length: int
    size: int | None = None  # how many of the lexicon's words to take, if there is no file
    file: TeamList | None = None
    is_whole: bool = False  # whether to keep even the file's blocked and struck words
    amended: frozenset[tuple[str, Verdict]] = frozenset()  # one ladder's own changes


class Dictionary:
    """The words of one length that a ladder accepts, with the routes between them.

    They are those of the team's own file, or else the lexicon's most familiar. A word that is
    blocked, or that the team has struck out, is left out. A file that cannot be read gives no
    words at all, and a `fault`.

    `routes_to` and `everyday_routes_to` give a target's cached `RouteMap`, through any words or
    through everyday words only.
    """

    def __init__(self, vocabulary: Vocabulary, recipe: Recipe) -> None:
        self.vocabulary, self.length, self.file = vocabulary, recipe.length, recipe.file
        self.fault = fault_in(self.file) if self.file else ""
        if self.file:
            words = {word for word in self.file.words if len(word) == self.length}
        else:
            words = _most_familiar(vocabulary, self.length, recipe.size)
        self._size = len(words)
        self.struck: list[str] = []
        self.blocked: list[str] = []  # those of the file's words that are left out for it
        if not recipe.is_whole:
            struck = vocabulary.house_list(HouseList.LADDER)
            self.struck = sorted(word for word in struck if len(word) == self.length)
            if self.file:
                self.blocked = [w for w in blocked_in(self.file, vocabulary) if w in words]
        self._withdrawn = {word for word, to in recipe.amended if to is Verdict.DISCARD}
        for word, _ in recipe.amended:
            if len(word) == self.length and vocabulary.facts(word).grade is not Grade.BLOCKED:
                words.add(word)
        # Struck words are removed after the cut, so that striking one never lets a rarer word in.
        ordered = sorted(words.difference(self.struck, self.blocked, self._withdrawn))
        self.lexicon = lexicon_of("ladder", ordered)
        self.graph = neighbours(ordered)
        self.awkwardness = functools.cache(functools.partial(awkwardness, vocabulary))
        remembered = functools.lru_cache(maxsize=8)
        self.routes_to = remembered(self._routes_to)
        self.everyday_routes_to = remembered(self._everyday_routes_to)

    @functools.cached_property
    def everyday(self) -> set[str]:
        return {w for w in self.graph if suitability_of(self.vocabulary, w) is Suitability.EVERYDAY}

    def _routes_to(self, target: str) -> RouteMap:
        return RouteMap(self.graph, target)

    def _everyday_routes_to(self, target: str) -> RouteMap:
        return RouteMap(self.graph, target, self.everyday)

    def has_everyday_par(self, start: str, target: str) -> bool:
        """Whether a player can make par with everyday words only."""
        par = self.routes_to(target).par.get(start)
        return par is not None and par == self.everyday_routes_to(target).par.get(start)

    def absence(self, word: str) -> str | None:
        """Why the word is not in the dictionary, as a sentence. None if it is."""
        if self.fault:
            return self.fault
        if word in self.graph:
            return None
        if len(word) != self.length:
            cause = f"its words have {LENGTHS[self.length]} letters"
        elif word in self._withdrawn:
            cause = "an amendment withdrew it"
        elif self.file and word not in self.file.words:
            cause = f"it is not in {self.file.name}"
        elif self.file:
            cause = "it is a blocked word" if word in self.blocked else "it has been struck"
        elif word not in self.vocabulary.lexicon:
            cause = "it is not in the lexicon"
        elif (grade := self.vocabulary.facts(word).grade) in _LEFT_OUT:
            cause = f"it is a {grade} word"
        elif word in self.struck:
            cause = "it has been struck"
        else:
            cause = f"it is not among the {self._size:,} most familiar words"
        return f"{word.upper()} is not in the ladder's dictionary: {cause}."

    def problem(self, start: str, target: str) -> tuple[str, str] | None:
        """Why this start and target make no ladder, as a code and a message. None if they do."""
        if self.fault:
            return BAD_DICTIONARY, self.fault
        if len(start) != len(target):
            wanted = f"{LENGTHS[len(target)]} letters, like {target.upper()}"
            return "bad_letters", f"The start must have {wanted}, and {start.upper()} does not."
        if absence := self.absence(target):
            return "bad_target", f"The target {absence} Add it, or choose another target."
        if absence := self.absence(start):
            return "not_in_dictionary", absence
        if start == target:
            return "no_route", f"{start.upper()} is the target itself."
        if start not in self.routes_to(target).par:
            return "no_route", f"No route leads from {start.upper()} to {target.upper()}."
        return None


def _most_familiar(vocabulary: Vocabulary, length: int, size: int | None) -> set[str]:
    allowed = [
        word
        for word in vocabulary.lexicon.all_words()
        if len(word) == length and vocabulary.facts(word).grade not in _LEFT_OUT
    ]
    allowed.sort(key=lambda word: (-vocabulary.familiarity(word), word))
    return set(allowed[: size or _SIZES.get(length) or round(2 * len(allowed) / 3)])


def rate(dictionary: Dictionary, start: str, target: str) -> Rating:
    """How hard a ladder is. It must have a route.

    Par counts most. A ladder is also harder if few routes make par, or if all need a rare word.
    """
    routes = dictionary.routes_to(target)
    par_points = _POINTS_PER_STEP * (routes.par[start] - _MIDDLING_PAR)
    doublings = math.log2(routes.route_count[start])
    scarcity_points = max(
        _POINTS_FOR_A_SINGLE_ROUTE - _POINTS_OFF_PER_DOUBLING * doublings, _POINTS_FOR_MANY_ROUTES
    )
    points = _MIDDLING_POINTS + par_points + scarcity_points
    if not dictionary.has_everyday_par(start, target):
        points += _POINTS_FOR_NEEDING_A_RARE_WORD
    score = min(max(round(points), 0), 100)
    return Rating.of(score)


_cached_dictionary = functools.lru_cache(maxsize=8)(Dictionary)


def dictionary_of(
    context: Context, target: str | None = None, amended: Mapping[str, Verdict] | None = None
) -> Dictionary:
    """Today's dictionary for a ladder to this target, or else to the one in the settings."""
    settings = context.settings(LadderSettings)
    length = len(target or settings.target)
    size = settings.dictionary_size if length == len(settings.target) else None
    changes = frozenset((amended or {}).items())
    recipe = Recipe(length, size, team_list_of(context), amended=changes)
    return _cached_dictionary(context.vocabulary, recipe)


def games_own_dictionary(context: Context, target: str) -> Dictionary:
    """What the team's game accepts, as far as Handcap knows: its whole file, or else today's."""
    if file := team_list_of(context):
        return _cached_dictionary(context.vocabulary, Recipe(len(target), file=file, is_whole=True))
    return dictionary_of(context, target)
