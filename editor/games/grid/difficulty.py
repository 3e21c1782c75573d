"""How hard a list of words is to finish."""

import functools
import math
from collections.abc import Collection

from editor.games.grid.modes import MODES, GridMode
from editor.games.models import SCORES, DifficultyLabel, Rating
from editor.games.protocol import Band
from editor.words.facts import Facts

_RAREST_RANK = 100_000
_MILLIONTHS = 10**6
# Mean log10 rank and mean length on a typical generated board. They centre each mode on 50;
# the generator's benchmark prints them afresh.
_TYPICAL = {
    "mini": (3.72, 3.8),
    "classic": (3.95, 4.7),
    "mega": (3.95, 4.8),
    "kids-mini": (3.4, 3.7),
    "kids-classic": (3.55, 4.55),
}


def means(words: Collection[Facts]) -> tuple[float, float]:
    """The mean log10 rank of some words, and their mean length."""
    ranks = (min(facts.rank or _RAREST_RANK, _RAREST_RANK) for facts in words)
    # Whole millionths add up the same in any order, on any machine.
    rarity = sum(int(_MILLIONTHS * math.log10(rank)) for rank in ranks) / _MILLIONTHS
    return rarity / len(words), sum(len(facts.word) for facts in words) / len(words)


@functools.lru_cache(maxsize=32)
def _typical(mode: GridMode) -> tuple[float, float]:
    """A typical board's means: those of the nearest built-in mode, moved for what differs."""
    like = min(
        (other for other in MODES.values() if other.audience is mode.audience),
        key=lambda other: (abs(other.min_length - mode.min_length), abs(other.size - mode.size)),
    )
    rarity, length = _TYPICAL[like.name]
    longer, larger = mode.min_length - like.min_length, mode.size - like.size
    return rarity + 0.08 * longer, length + 0.85 * longer + 0.1 * larger


def rate(listed: Collection[Facts], mode: GridMode, band: Band | None = None) -> Rating:
    if not listed:
        return Rating.of(0)
    (rarity, length), (typical_rarity, typical_length) = means(listed), _typical(mode)
    low, high = band or mode.band
    fullness = (len(listed) - (low + high) / 2) / max(high - low, 1)
    excess = (rarity - typical_rarity) + 0.4 * (length - typical_length) + 0.9 * fullness
    return Rating.of(round(50 + 50 * math.tanh(excess)))


def points_from(score: int, label: DifficultyLabel) -> int:
    """How far a score is from earning this label."""
    low, high = SCORES[label]
    return max(low - score, score - high, 0)
