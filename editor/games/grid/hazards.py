"""Finds the rude words that read in a straight line, whatever verdicts they get."""

import functools
from collections.abc import Iterator, Sequence
from itertools import product

from editor.games.grid.tiles import Path, size_of, spelt
from editor.words.vocabulary import Vocabulary

SHORTEST_OFFENCE = 3  # letters; an offensive word counts even if it is too short to be played


@functools.cache
def _runs(size: int) -> list[Path]:
    """Every straight run of two or more tiles, read to the right or downward."""
    runs = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        for length, row, column in product(range(2, size + 1), range(size), range(size)):
            cells = [(row + down * step, column + across * step) for step in range(length)]
            last_row, last_column = cells[-1]
            if last_row < size and 0 <= last_column < size:
                runs.append(tuple(y * size + x for y, x in cells))
    return runs


def rude_lines(letters: Sequence[str], vocabulary: Vocabulary) -> dict[str, Path]:
    """The rude words that read along a row, column or diagonal, in either direction.

    One that lies inside a clean word does not count, since a player sees the clean word: ASS in
    CLASS, or SEX backward in AXES.
    """
    runs = _runs(size_of(letters))

    def words_around(path: Path) -> Iterator[str]:
        """What the runs that contain this path spell."""
        is_backward = path not in runs
        for run in runs:
            if set(path) <= set(run):
                yield spelt(run, letters)
                if is_backward:
                    yield spelt(run[::-1], letters)

    lines: dict[str, Path] = {}
    for run in runs:
        for path in (run, run[::-1]):
            word = spelt(path, letters)
            is_rude = word in vocabulary.rude and len(word) >= SHORTEST_OFFENCE
            if is_rude and not any(map(vocabulary.is_well_known_and_clean, words_around(path))):
                lines.setdefault(word, path)
    return lines
