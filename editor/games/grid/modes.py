"""A grid mode's rules, and the five modes that are built in."""

from dataclasses import dataclass
from typing import NamedTuple

from editor.games.protocol import Band, Mode
from editor.words.reading import LONGEST_EARLY_WORD
from editor.words.verdict import Audience, ReadingLevel, Verdict

SIZES = range(3, 7)  # tiles along a side
SHORTEST_WORDS = range(2, 9)  # the values that a mode's `min_length` may have


class _Usual(NamedTuple):
    band: Band
    long_word: int  # a generated board lists a word of at least this many letters


# By audience, and then by size.
_USUAL = {
    Audience.GENERAL: {
        3: _Usual(Band(12, 30), long_word=6),
        4: _Usual(Band(25, 60), long_word=8),
        5: _Usual(Band(50, 110), long_word=9),
        6: _Usual(Band(80, 180), long_word=9),
    },
    Audience.KIDS: {
        3: _Usual(Band(8, 18), long_word=5),
        4: _Usual(Band(12, 30), long_word=6),
        5: _Usual(Band(20, 50), long_word=6),
        6: _Usual(Band(30, 70), long_word=7),
    },
}
# The same for early readers, who are asked for fewer and shorter words.
_USUAL_IF_EARLY = {
    3: _Usual(Band(6, 14), long_word=4),
    4: _Usual(Band(8, 18), long_word=LONGEST_EARLY_WORD),
    5: _Usual(Band(12, 28), long_word=LONGEST_EARLY_WORD),
    6: _Usual(Band(16, 40), long_word=LONGEST_EARLY_WORD),
}


def _usual(size: int, audience: Audience, level: ReadingLevel) -> _Usual:
    return _USUAL_IF_EARLY[size] if level is ReadingLevel.EARLY else _USUAL[audience][size]


class Scoring(NamedTuple):
    """The points for each letter of a word."""

    listed: int
    bonus: int

    def of(self, word: str, verdict: Verdict) -> int:
        if verdict is Verdict.DISCARD:
            return 0
        return len(word) * (self.listed if verdict is Verdict.LISTED else self.bonus)


USUAL_POINTS = Scoring(listed=2, bonus=1)


@dataclass(frozen=True, kw_only=True)
class GridMode(Mode):
    band: Band
    size: int
    min_length: int
    tiles: tuple[str, ...] = ()  # the tiles of more than one letter, such as "qu"
    points: Scoring = USUAL_POINTS

    @classmethod
    def usual(
        cls,
        name: str,
        label: str,
        size: int,
        audience: Audience = Audience.GENERAL,
        level: ReadingLevel = ReadingLevel.FLUENT,
    ) -> "GridMode":
        """A mode with the rules that suit its size, audience and reading level."""
        band = _usual(size, audience, level).band
        shortest = min(size, 4)
        return cls(
            name, label, audience, band=band, reading_level=level, size=size, min_length=shortest
        )

    @property
    def long_word(self) -> int:
        """A generated board lists a word of at least this many letters."""
        return max(_usual(self.size, self.audience, self.reading_level).long_word, self.min_length)

    @property
    def is_for_kids(self) -> bool:
        return self.audience is Audience.KIDS

    @property
    def is_early(self) -> bool:
        return self.reading_level is ReadingLevel.EARLY

    @property
    def has_word_of_the_day(self) -> bool:
        return self.audience is Audience.GENERAL


MODES = {
    mode.name: mode
    for mode in (
        GridMode.usual("mini", "Mini", 3),
        GridMode.usual("classic", "Classic", 4),
        GridMode.usual("mega", "Mega", 5),
        GridMode.usual("kids-mini", "Kids Mini", 3, Audience.KIDS),
        GridMode.usual("kids-classic", "Kids Classic", 4, Audience.KIDS),
    )
}
