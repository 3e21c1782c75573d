"""Rates how hard a board's listed words are to finish, from 0 to 100.

Three things make a list harder: rarer words, longer words, and more of them. Each is measured as a
difference from what is typical for the mode, so a typical board scores 50 in every mode, and
scores from different modes cannot be compared.

- Rarity is the mean log10 of the words' frequency ranks, so 1 more means ten times the rank.
- Length is the mean number of letters.
- Fullness is where the number of words lies in the band: -0.5 at its bottom and 0.5 at its top.

The weighted sum of the three goes through tanh, which keeps the score within 0 to 100 and spreads
out the ordinary boards. The rating knows nothing of the paths, so a word that winds about counts
the same as one in a straight line.
"""

import functools
import math
from collections.abc import Collection

from editor.games.grid.modes import MODES, GridMode
from editor.games.models import SCORES, DifficultyLabel, Rating
from editor.words.facts import Facts

_RAREST_RANK = 100_000  # Rarer words, and those with no rank, count as this.
# What a letter more and a whole band more count for, where ten times the rank counts 1.
_LENGTH_WEIGHT = 0.4
_FULLNESS_WEIGHT = 0.9
# How the typical means shift in a mode that is not built in: for each letter more in its shortest
# word, and for each row more on its board.
_RARITY_PER_LETTER = 0.08
_LENGTH_PER_LETTER = 0.85
_LENGTH_PER_ROW = 0.1
_MILLIONTHS = 10**6
# Mean log10 rank and mean length on a typical generated board. If the generator changes,
# tests/benchmarks/generator.py prints the new values.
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
    # Summed as integers, since a sum of floats can depend on the order of the words.
    rarity = sum(int(_MILLIONTHS * math.log10(rank)) for rank in ranks) / _MILLIONTHS
    return rarity / len(words), sum(len(facts.word) for facts in words) / len(words)


@functools.lru_cache(maxsize=32)
def _typical(mode: GridMode) -> tuple[float, float]:
    """A typical board's means: those of the nearest built-in mode, moved for what differs."""
    nearest = min(
        (other for other in MODES.values() if other.audience is mode.audience),
        key=lambda other: (abs(other.min_length - mode.min_length), abs(other.size - mode.size)),
    )
    rarity, length = _TYPICAL[nearest.name]
    more_letters = mode.min_length - nearest.min_length
    more_rows = mode.size - nearest.size
    return (
        rarity + _RARITY_PER_LETTER * more_letters,
        length + _LENGTH_PER_LETTER * more_letters + _LENGTH_PER_ROW * more_rows,
    )


def rate(listed: Collection[Facts], mode: GridMode) -> Rating:
    """The difficulty of a board of this mode that lists these words."""
    if not listed:
        return Rating.of(0)
    rarity, length = means(listed)
    typical_rarity, typical_length = _typical(mode)
    low, high = mode.band
    fullness = (len(listed) - (low + high) / 2) / max(high - low, 1)
    excess = (
        (rarity - typical_rarity)
        + _LENGTH_WEIGHT * (length - typical_length)
        + _FULLNESS_WEIGHT * fullness
    )
    return Rating.of(round(50 + 50 * math.tanh(excess)))


def points_from(score: int, label: DifficultyLabel) -> int:
    """How many points a score lies outside this label's range. 0 if it is inside."""
    low, high = SCORES[label]
    return max(low - score, score - high, 0)
