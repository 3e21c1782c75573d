"""Rates how hard a board's listed words are to finish, from 0 to 100.

Each listed word takes some *effort* to find: more for each letter, and more for each turn in its
straightest path. A board's effort is the sum over its list, so it is hard by long words, winding
paths and more of them. How well known a word is plays no part. If it did, the way to make a hard
board would be to require disputed words.

The score compares that with a typical board of the mode, which scores 50. So scores from different
modes cannot be compared. It is all in whole numbers, and works on NumPy arrays too.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from editor.games.grid.modes import GridMode
from editor.games.grid.tiles import Path, turns_in
from editor.games.models import DifficultyLabel, Rating
from editor.words.verdict import Audience

EFFORT_PER_LETTER = 2  # A turn counts 1 for each eighth of a circle.
# The scores that the generator aims for. Each is well inside its label's range, so that moving a
# word seldom changes the label.
AIMS: Mapping[DifficultyLabel, tuple[int, int]] = {
    "easy": (24, 32),
    "medium": (47, 53),
    "hard": (68, 76),
}
_POINTS_FOR_DOUBLE = 80  # what twice the typical effort would add to the score
# The mean effort of a listed word on a generated board, in tenths, where the shortest word has
# four letters. tests/benchmarks/generator.py prints what it is now.
_TYPICAL_WORD = {Audience.GENERAL: 141, Audience.KIDS: 136}
_MORE_FOR_EACH_LETTER = 36  # in the mode's shortest word


def effort_of(word: str, paths: Iterable[Path], size: int) -> int:
    """How much a listed word adds to a board's effort. One with no path counts as straight."""
    turns = min((turns_in(path, size) for path in paths), default=0)
    return EFFORT_PER_LETTER * len(word) + turns


def typical_effort(mode: GridMode) -> int:
    """The effort of a board that scores 50. Its list is a little below the middle of the band."""
    word = _TYPICAL_WORD[mode.audience] + _MORE_FOR_EACH_LETTER * (mode.min_length - 4)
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
