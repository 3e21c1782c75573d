"""Rates how hard a board's listed words are to finish, from 0 to 100.

Each listed word takes some *effort* to find: more for each letter, and more for the *strain* of
its easiest path. A board's effort is the sum over its list, so it is hard by long words, winding
paths and more of them.

On a general board, strain is only how far a path turns. How well known a word is plays no part. If
it did, the way to make a hard board would be to require disputed words. A child is still learning
to read, so on a Kids board a word's age and sounding count too, and so does each step that is not
to the right or downward.

The score compares that with a typical board of the mode, which scores 50. So scores from different
modes cannot be compared. It is all in whole numbers, and works on NumPy arrays too.
"""

import functools
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from editor.games.grid.modes import GridMode
from editor.games.grid.tiles import DIRECTIONS, Path, eighths_between, headings_in
from editor.games.models import DifficultyLabel, Rating
from editor.words.reading import reading_of
from editor.words.verdict import Audience

_EFFORT_PER_LETTER = 2  # A turn counts 1 for each eighth of a circle.
# For a child, the strain of a step in each of the DIRECTIONS: right, down and right, down, and on.
_STRAIN_FOR_A_CHILD = (0, 3, 0, 4, 2, 5, 2, 4)
_EASIEST_AGE, _HARDEST_AGE = 4, 10
_EFFORT_PER_YEAR = 2
_EFFORT_IF_HARD_TO_SOUND = 3
# The scores that the generator aims for. Each is well inside its label's range, so that moving a
# word seldom changes the label.
AIMS: Mapping[DifficultyLabel, tuple[int, int]] = {
    "easy": (24, 32),
    "medium": (47, 53),
    "hard": (68, 76),
}
_POINTS_FOR_DOUBLE = 80  # what twice the typical effort would add to the score
# The effort of a listed word on a typical generated board, in tenths. The first figure is for a
# mode whose shortest word has four letters, and the second is what each letter more adds.
# tests/benchmarks/generator.py prints what it is now.
_TYPICAL_WORD = {Audience.GENERAL: (141, 36), Audience.KIDS: (208, 30)}
_TYPICAL_EARLY_WORD = (170, 60)


@functools.cache
def step_strains(audience: Audience) -> tuple[tuple[int, ...], ...]:
    """The strain of a step, by the heading before it and then by its own.

    Headings are positions in DIRECTIONS. A last row is for a path's first step.
    """
    headings = range(len(DIRECTIONS))
    own = _STRAIN_FOR_A_CHILD if audience is Audience.KIDS else (0,) * len(headings)
    rows = [
        tuple(own[after] + eighths_between(before, after) for after in headings)
        for before in headings
    ]
    return *rows, own


@functools.lru_cache(maxsize=20_000)
def _strain(path: Path, size: int, audience: Audience) -> int:
    strains = step_strains(audience)
    return sum(strains[before][after] for before, after in pairwise([-1, *headings_in(path, size)]))


def strain_of(paths: Iterable[Path], mode: GridMode) -> int:
    """The strain of the easiest of a word's paths, or 0 if it has none."""
    return min((_strain(path, mode.size, mode.audience) for path in paths), default=0)


def easiest_first(paths: Iterable[Path], mode: GridMode) -> list[Path]:
    return sorted(paths, key=lambda path: _strain(path, mode.size, mode.audience))


def word_effort(word: str, mode: GridMode) -> int:
    """The effort of a listed word, apart from its path."""
    effort = _EFFORT_PER_LETTER * len(word)
    if not mode.is_for_kids:
        return effort
    age, obstacle, _ = reading_of(word)
    years = min(max(age or _HARDEST_AGE, _EASIEST_AGE), _HARDEST_AGE) - _EASIEST_AGE
    return effort + int(_EFFORT_PER_YEAR * years) + (_EFFORT_IF_HARD_TO_SOUND if obstacle else 0)


def effort_of(word: str, paths: Iterable[Path], mode: GridMode) -> int:
    """How much a listed word adds to a board's effort."""
    return word_effort(word, mode) + strain_of(paths, mode)


def typical_effort(mode: GridMode) -> int:
    """The effort of a board that scores 50. Its list is a little below the middle of the band."""
    word, for_a_letter = _TYPICAL_EARLY_WORD if mode.is_early else _TYPICAL_WORD[mode.audience]
    word += for_a_letter * (mode.min_length - 4)
    return word * sum(mode.band) // 20


def score_for(effort: Any, mode: GridMode) -> Any:
    """The score for an effort, or for an array of them."""
    score = 50 - _POINTS_FOR_DOUBLE + _POINTS_FOR_DOUBLE * effort // typical_effort(mode)
    return score * (score > 0) - (score - 100) * (score > 100)  # kept within 0 to 100


def percent_of_typical(label: DifficultyLabel) -> int:
    """The effort that the generator aims for, as a percentage of the typical effort."""
    return 100 + 100 * (sum(AIMS[label]) // 2 - 50) // _POINTS_FOR_DOUBLE


def rate(effort: int, mode: GridMode) -> Rating:
    return Rating.of(score_for(effort, mode))
