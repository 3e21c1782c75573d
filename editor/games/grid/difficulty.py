"""How hard a list of words is to finish."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from editor.games.grid.modes import GridMode
from editor.games.protocol import Band
from editor.words.facts import Facts

_RAREST_RANK = 100_000
_MILLIONTHS = 10**6
_SCORES = {"easy": (0, 39), "medium": (40, 60), "hard": (61, 100)}
# Mean log10 rank and mean length on a typical generated board. They centre each mode on 50;
# the generator's benchmark prints them afresh.
_TYPICAL = {
    "mini": (3.72, 3.8),
    "classic": (3.95, 4.7),
    "mega": (3.95, 4.8),
    "kids-mini": (3.4, 3.7),
    "kids-classic": (3.55, 4.55),
}


class Rating(NamedTuple):
    score: int
    label: str


class Tally(NamedTuple):
    """Sums over some words, in whole numbers so that words can be added and taken away exactly."""

    words: int
    letters: int
    rarity: int  # log10 rank, in millionths

    @classmethod
    def of(cls, words: Iterable[Facts]) -> "Tally":
        count = letters = rarity = 0
        for facts in words:
            count, letters = count + 1, letters + len(facts.word)
            rarity += int(_MILLIONTHS * math.log10(min(facts.rank or _RAREST_RANK, _RAREST_RANK)))
        return cls(count, letters, rarity)

    def changed(self, gained: "Tally", lost: "Tally") -> "Tally":
        return Tally(
            *(now + more - less for now, more, less in zip(self, gained, lost, strict=True))
        )

    @property
    def means(self) -> tuple[float, float]:
        """Of log10 rank, and of length."""
        return self.rarity / _MILLIONTHS / self.words, self.letters / self.words


def rate(listed: Tally, mode: GridMode, band: Band | None = None) -> Rating:
    if not listed.words:
        return Rating(0, "easy")
    (rarity, length), (typical_rarity, typical_length) = listed.means, _TYPICAL[mode.name]
    low, high = band or mode.band
    fullness = (listed.words - (low + high) / 2) / max(high - low, 1)
    excess = (rarity - typical_rarity) + 0.4 * (length - typical_length) + 0.9 * fullness
    score = round(50 + 50 * math.tanh(excess))
    return Rating(score, next(label for label in _SCORES if not points_from(score, label)))


def points_from(score: int, label: str) -> int:
    """How far a score is from earning this label."""
    low, high = _SCORES[label]
    return max(low - score, score - high, 0)
