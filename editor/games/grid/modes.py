"""A grid mode's rules, and the five modes that are built in."""

from dataclasses import dataclass
from typing import NamedTuple

from editor.games.protocol import Band, Mode
from editor.words.verdict import Audience, Verdict

SIZES = range(3, 7)
SHORTEST_WORDS = range(2, 9)  # what a mode's shortest word may be
_KIDS = Audience.KIDS
# By audience and size: the usual band, and the length of a generated board's long word.
_USUAL = {
    Audience.GENERAL: {3: (12, 30, 6), 4: (25, 60, 8), 5: (50, 110, 9), 6: (80, 180, 9)},
    _KIDS: {3: (8, 18, 5), 4: (12, 30, 6), 5: (20, 50, 6), 6: (30, 70, 7)},
}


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
    tiles: tuple[str, ...] = ()  # those of more than one letter
    points: Scoring = USUAL_POINTS

    @classmethod
    def usual(
        cls, name: str, label: str, size: int, audience: Audience = Audience.GENERAL
    ) -> "GridMode":
        """A mode with the rules that suit its size and audience."""
        band = Band(*_USUAL[audience][size][:2])
        return cls(name, label, audience, band=band, size=size, min_length=min(size, 4))

    @property
    def long_word(self) -> int:
        """A generated board lists a word of at least this many letters."""
        return max(_USUAL[self.audience][self.size][2], self.min_length)

    @property
    def spare_tiles(self) -> int:
        """How many tiles of a generated board may be in no listed word."""
        return max(self.size - 4, 0)

    @property
    def has_word_of_the_day(self) -> bool:
        return self.audience is Audience.GENERAL


MODES = {
    mode.name: mode
    for mode in (
        GridMode.usual("mini", "Mini", 3),
        GridMode.usual("classic", "Classic", 4),
        GridMode.usual("mega", "Mega", 5),
        GridMode.usual("kids-mini", "Kids Mini", 3, _KIDS),
        GridMode.usual("kids-classic", "Kids Classic", 4, _KIDS),
    )
}
