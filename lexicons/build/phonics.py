"""Works out from CMUdict whether a beginner can sound a word out, and if not, why not.

A word's letters are matched to its sounds by the spelling rules in `_RULES`. KNEE is N IY, so it
matches as KN, which says N, and EE, which says IY. Of all the ways to match, the one with the
easiest rules is taken, and the hardest rule in it is the word's obstacle. A letter that no rule
explains may still say anything, or nothing, but that makes the word tricky.

Sounds are written as CMUdict writes them. A vowel has a digit for its stress, 0 for none.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from lexicons.build.sight_words import SIGHT_WORDS


class Stage(IntEnum):
    """When a spelling is taught."""

    EARLY = 0  # by six
    LATER = 1  # by eight
    TRICKY = 2  # It has to be learned word by word.


class Obstacle(NamedTuple):
    stage: Stage
    why: str = ""


class _Rule(NamedTuple):
    letters: re.Pattern[str]
    sounds: re.Pattern[str]
    obstacle: Obstacle


def _rules(stage: Stage, why: str, says: dict[str, str]) -> Iterator[_Rule]:
    """`says` has a pattern for some letters, and one for their sounds. Stress may be left out."""
    for letters, sounds in says.items():
        with_any_stress = re.sub(r"\b([A-Z]+)\b", r"\1[012]?", sounds)
        pattern = re.compile(f"(?:{with_any_stress}) " if sounds else "")
        yield _Rule(re.compile(letters), pattern, Obstacle(stage, why))


_CONSONANTS = {
    "bb?": "B", "ck|cc?|k": "K", "dd?": "D", "ff?": "F", "gg?": "G", "h": "HH", "j": "JH",
    "ll?": "L", "mm?": "M", "nn?": "N", "pp?": "P", "qu": "K W", "rr?": "R", "ss?": "S", "s": "Z",
    "tt?": "T", "v": "V", "wh?": "W|HH W", "x": "K S", "y": "Y", "zz?": "Z",
    "t?ch": "CH", "sh": "SH", "th": "TH|DH", "ng": "NG", "n(?=[cgk])": "NG",
}  # fmt: skip
_VOWELS = {
    "a": "AE", "e": "EH", "i": "IH", "o": "AA|AO", "u": "AH|UH",
    "ai|ay": "EY", "ee|ea": "IY", "igh|ie(?=[sd]?$)": "AY", "oa|ow|oe(?=s?$)": "OW", "oo": "UW|UH",
    "ou|ow": "AW", "oi|oy": "OY", "aw|a(?=ll)": "AO|AA", "ew|ue(?=[sd]?$)": "UW|Y UW",
    "ar": "AA R", "or|oar": "AO R", "er|ir|urr?": "ER", "air": "EH R", "ear|eer": "IH R|IY R",
    "y$": "IY|AY", "[eo]$": "IY|OW", "o(?=ld)": "OW", "[aeio]": "AH0|IH0", "i(?=ng)": "IY",
}  # fmt: skip
# The E of CAKE makes the vowel before it say its name.
_BEFORE_A_FINAL_E = "(?=[^aeiou]e[sd]?$)"
_FINAL_E = {
    f"a{_BEFORE_A_FINAL_E}": "EY", f"e{_BEFORE_A_FINAL_E}": "IY", f"i{_BEFORE_A_FINAL_E}": "AY",
    f"o{_BEFORE_A_FINAL_E}": "OW", f"u{_BEFORE_A_FINAL_E}": "UW|Y UW",
    "ire(?=[sd]?$)": "AY ER", "are(?=[sd]?$)": "EH R", "ore(?=[sd]?$)": "AO R",
    "(?<=[aeiou][^aeiou])e(?=s?$)|(?<=[svz])e(?=s?$)": "",
}  # fmt: skip
_ENDINGS = {"ed$": "D|T", "le(?=[sd]?$)": "AH0 L"}
_LONG_VOWELS = {"a": "EY", "e": "IY", "i|y": "AY", "o": "OW", "u": "UW|Y UW|Y AH0|Y UH"}

_EARLY, _LATER, _TRICKY = Stage
_RULES = (
    *_rules(_EARLY, "", _CONSONANTS),
    *_rules(_EARLY, "", _VOWELS),
    *_rules(_EARLY, "", _FINAL_E),
    *_rules(_EARLY, "", _ENDINGS),
    *_rules(_LATER, "a vowel says its name", _LONG_VOWELS),
    *_rules(_LATER, "a weak vowel", {"u|ai|ou|y": "AH0|IH0", "[aeou]r+|ure": "ER0"}),
    *_rules(_LATER, "silent E", {"e(?=s?$|ly|ful|less|ment|ness)|(?<=[aeiou][^aeiou])e": ""}),
    *_rules(_LATER, "soft C", {"c(?=[eiy])": "S", "ce(?=s?$)": "S", "cc": "K S"}),
    *_rules(_LATER, "soft G", {"d?g(?=[eiy])": "JH", "d?ge(?=s?$)": "JH"}),
    *_rules(_LATER, "PH says F", {"ph": "F"}),
    *_rules(_LATER, "EA as in BREAD", {"ea": "EH"}),
    *_rules(_LATER, "EAR as in EARTH", {"ear": "ER"}),
    *_rules(_LATER, "IE as in FIELD", {"ie": "IY"}),
    *_rules(_LATER, "EY as in KEY", {"ey": "IY"}),
    *_rules(_LATER, "AU as in SAUCE", {"au": "AO|AA"}),
    *_rules(_LATER, "O as in SON", {"o": "AH", "orr": "ER"}),
    *_rules(_LATER, "O as in MOVE", {"o": "UW"}),
    *_rules(_LATER, "OU as in SOUP or TOUCH", {"ou": "UW|AH"}),
    *_rules(_LATER, "UI as in FRUIT", {"ui": "UW"}),
    *_rules(_LATER, "A as in WASH", {"a": "AA|AO"}),
    *_rules(_LATER, "A as in CARRY", {"a(?=r)": "EH"}),
    *_rules(_LATER, "OR as in WORD", {"(?<=w)or": "ER"}),
    *_rules(_LATER, "OUR as in FOUR or SOUR", {"our": "AO R|AW ER"}),
    *_rules(_LATER, "OOR as in DOOR", {"oor": "AO R"}),
    *_rules(_LATER, "E as in HERO or BEGIN", {"e": "IH"}),
    *_rules(_LATER, "I or Y as in TAXI or GYM", {"y|i(?!ce)": "IY|IH"}),
    *_rules(_LATER, "a SH or CH sound in the ending", {"[ct]i|ssi?": "SH", "si?": "ZH", "t": "CH"}),
    *_rules(_LATER, "a sight word inside it", {"eye": "AY", "one": "W AH N", "any": "EH N IY"}),
    *_rules(_LATER, "X as in EXACT", {"x": "G Z"}),
    *_rules(_LATER, "LE inside a word", {"le?": "AH0 L", "ir": "AY ER"}),
    *_rules(_TRICKY, "silent K", {"kn": "N"}),
    *_rules(_TRICKY, "silent W", {"wr": "R", "wh(?=o)": "HH"}),
    *_rules(_TRICKY, "silent G", {"gn": "N"}),
    *_rules(_TRICKY, "silent U", {"gu": "G", "bu(?=[iy])": "B"}),
    *_rules(_TRICKY, "silent B", {"mb": "M", "bt": "T"}),
    *_rules(_TRICKY, "silent L", {"al(?=[fkmv])": "AE|AA|AO", "oul": "UH"}),
    *_rules(_TRICKY, "silent T", {"st(?=le|en)": "S"}),
    *_rules(_TRICKY, "silent GH", {"[ao]ugh": "AO|AA|OW|UW|AW", "aigh": "EY", "eigh": "AY"}),
    *_rules(_TRICKY, "EIGH says A", {"eigh": "EY"}),
    *_rules(_TRICKY, "GH says F", {"[ao]ugh": "AH F|AE F|AA F|AO F"}),
    *_rules(_TRICKY, "CH says K", {"ch": "K"}),
    *_rules(_TRICKY, "CH says SH", {"ch": "SH"}),
)
# What a step adds to a match's cost. A rule is always preferred to a letter that has none.
_COSTS = {_EARLY: 0, _LATER: 2, _TRICKY: 3}
_COST_WITH_NO_RULE = 6
_ANY_SOUNDS = re.compile(r"\S+ "), re.compile(r"\S+ \S+ ")
_VOWEL_PAIR = re.compile("[aeiou][aeiouy]")
_NOT_IN_CMUDICT = Obstacle(_LATER, "its sound is not on record")


def obstacles(words: Iterable[str], cmudict: str) -> dict[str, str]:
    """For each word that a beginner cannot read, its stage and reason: "tricky silent K".

    A word with several pronunciations, such as READ, is judged by the easiest. A plural that
    CMUdict lacks is judged by its singular, and so is the plural of a sight word.
    """
    pronunciations = defaultdict(list)
    for line in cmudict.splitlines():
        entry, *sounds = line.partition("#")[0].split()
        pronunciations[entry.partition("(")[0]].append(" ".join(sounds) + " ")
    by_sight = {word + ending for word in SIGHT_WORDS for ending in ("", "s")}
    found = {}
    for word in set(words) - by_sight:
        spelling = word if word in pronunciations else word.removesuffix("s")
        each = (obstacle_in(spelling, sounds) for sounds in pronunciations.get(spelling, ()))
        obstacle = min(each, default=_NOT_IN_CMUDICT)
        if obstacle.stage is not _EARLY:
            found[word] = f"{obstacle.stage.name.lower()} {obstacle.why}"
    return found


def obstacle_in(word: str, sounds: str) -> Obstacle:
    """The hardest rule that is needed to read a word. Each of its sounds is followed by a space."""

    @functools.cache
    def easiest(letter: int, sound: int) -> tuple[float, Obstacle]:
        """The cost and the obstacle of the best match for the rest of the letters and sounds."""
        if letter == len(word):
            return (0 if sound == len(sounds) else float("inf")), Obstacle(_EARLY)
        matches = []
        for next_letter, next_sound, cost, obstacle in _steps(word, letter, sounds, sound):
            later_cost, later = easiest(next_letter, next_sound)
            matches.append((cost + later_cost, later if later.stage > obstacle.stage else obstacle))
        return min(matches)

    cost, obstacle = easiest(0, 0)
    return Obstacle(_TRICKY, "it is not said as it is spelt") if cost == float("inf") else obstacle


def _steps(
    word: str, letter: int, sounds: str, sound: int
) -> Iterator[tuple[int, int, int, Obstacle]]:
    """Each way to go on from these two places: the two places after it, its cost and obstacle."""
    for rule in _RULES:
        if (spelt := rule.letters.match(word, letter)) and (
            said := rule.sounds.match(sounds, sound)
        ):
            yield spelt.end(), said.end(), _COSTS[rule.obstacle.stage], rule.obstacle
    yield letter + 1, sound, _COST_WITH_NO_RULE, Obstacle(_TRICKY, f"silent {word[letter].upper()}")
    pair = _VOWEL_PAIR.match(word, letter)
    for end in (letter + 1, pair.end()) if pair else (letter + 1,):
        unusual = Obstacle(_TRICKY, f"{word[letter:end].upper()} has an unusual sound")
        for extra, any_sounds in enumerate(_ANY_SOUNDS):
            if said := any_sounds.match(sounds, sound):
                # Of two vowels that make an odd sound together, neither should be called silent.
                yield end, said.end(), _COST_WITH_NO_RULE + 2 * extra - (end - letter - 1), unusual
