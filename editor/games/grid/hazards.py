"""What a board should not spell or show, whatever becomes of its words."""

import functools
from collections.abc import Iterator, Sequence

from editor.games.grid.modes import GridMode
from editor.games.grid.tiles import Path, size_of, spelt
from editor.words.trie import Trie
from editor.words.vocabulary import Vocabulary

SHORTEST_OFFENCE = 3


@functools.lru_cache(maxsize=10)
def shunned(vocabulary: Vocabulary, mode: GridMode) -> Trie:
    """Every word that a good board of this mode cannot spell."""
    playable = (*vocabulary.sensitive.words, *vocabulary.missing.words)
    off_limits = vocabulary.off_limits(mode.audience).words
    return Trie.of([*off_limits, *(word for word in playable if len(word) >= mode.min_length)])


@functools.cache
def _runs(size: int) -> list[Path]:
    """Every straight run of tiles, read to the right or downward."""
    return [
        tuple((row + down * step) * size + column + across * step for step in range(length))
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for length in range(2, size + 1)
        for row in range(size - down * (length - 1))
        for column in range(size)
        if 0 <= column + across * (length - 1) < size
    ]


def rude_lines(letters: Sequence[str], vocabulary: Vocabulary) -> dict[str, Path]:
    """The rude words that read along a row, column or diagonal, in either direction.

    One that lies inside a clean word is not seen: neither in CLASS, nor backward in AXES.
    """
    runs, found = _runs(size_of(letters)), dict[str, Path]()

    def covers(run: Path) -> Iterator[str]:
        for other in runs:
            if set(run) <= set(other):
                yield spelt(other, letters)
                if run not in runs:  # It reads backward.
                    yield spelt(other[::-1], letters)

    for run in runs:
        for path in (run, run[::-1]):
            word = spelt(path, letters)
            is_rude = word in vocabulary.rude and len(word) >= SHORTEST_OFFENCE
            if is_rude and not any(map(vocabulary.is_plain, covers(path))):
                found.setdefault(word, path)
    return found
