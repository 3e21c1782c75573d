"""How hard a list of words is to finish."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from editor.games.grid.modes import GridMode
from editor.games.protocol import Band
from editor.words.facts import Facts

_RAREST_RANK = 100_000
_SCORES = {"easy": (0, 39), "medium": (40, 60), "hard": (61, 100)}
# Mean log10 rank and mean length on a typical generated board. They centre each mode on 50;
# tests/benchmarks/generator.py prints them afresh.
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


def rarity_and_length(listed: Sequence[Facts]) -> tuple[float, float]:
    rarity = math.fsum(
        [math.log10(min(facts.rank or _RAREST_RANK, _RAREST_RANK)) for facts in listed]
    )
    return rarity / len(listed), sum([len(facts.word) for facts in listed]) / len(listed)


def rate(listed: Sequence[Facts], mode: GridMode, band: Band | None = None) -> Rating:
    if not listed:
        return Rating(0, "easy")
    rarity, length = rarity_and_length(listed)
    typical_rarity, typical_length = _TYPICAL[mode.name]
    low, high = band or mode.band
    fullness = (len(listed) - (low + high) / 2) / max(high - low, 1)
    excess = (rarity - typical_rarity) + 0.4 * (length - typical_length) + 0.9 * fullness
    score = round(50 + 50 * math.tanh(excess))
    return Rating(score, next(label for label in _SCORES if not points_from(score, label)))


def points_from(score: int, label: str) -> int:
    """How far a score is from earning this label."""
    low, high = _SCORES[label]
    return max(low - score, score - high, 0)
