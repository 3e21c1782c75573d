"""Lays words on the empty tiles of many boards at once, to give the search its starting points.

Chance seldom spells a long word, and never a whole theme. So those are planted first, sharing
tiles where they can, and the search chooses the other letters.
"""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState  # Unlike the newer generators, its numbers will never change.

from editor.games.grid.search.beam import best_of_each
from editor.games.grid.search.walk import LETTERS, NO_LETTER, Alphabet, Ints
from editor.games.grid.tiles import neighbours, size_of

_NO_MORE = 255  # pads a word's codes to the length of the longest
# Paths are ranked by the empty tiles that they take, with some chance to vary them.
_RANK_PER_TILE, _CHANCE = 8, 12


@functools.cache
def touching(size: int) -> Ints:
    """A row for each tile, which says whether each other tile touches it."""
    table = np.zeros((size * size, size * size), dtype=bool)
    for tile, others in enumerate(neighbours(size)):
        table[tile, list(others)] = True
    return table


def plant(
    boards: Ints, words: Sequence[str], alphabet: Alphabet, tries: int, random: RandomState
) -> tuple[Ints, Ints]:
    """Ways to lay each word on the board in the same row, and the row that each came from.

    This is a beam search. For each board it follows up to `tries` paths a letter at a time, and
    prefers those that take the fewest empty tiles. A board may get that many results, or none.
    """
    spellings = {word: alphabet.spell(word) for word in set(words)}
    longest = max(map(len, spellings.values()))
    padded = b"".join(spellings[word].ljust(longest, bytes([_NO_MORE])) for word in words)
    codes = np.frombuffer(padded, dtype=np.uint8).reshape(len(words), longest)
    # The last row, which -1 picks, lets a word start anywhere.
    may_follow = np.vstack([touching(size_of(boards[0])), np.ones(boards.shape[1], dtype=bool)])

    origin = np.arange(len(boards))
    last = np.full(len(boards), -1)
    is_unused = np.ones(boards.shape, dtype=bool)
    taken = np.zeros(len(boards), dtype=np.int64)
    finished_boards, finished_origins = [], []
    for step in range(longest):
        code = codes[origin, step, None]
        is_finished = code[:, 0] == _NO_MORE
        finished_boards.append(boards[is_finished])
        finished_origins.append(origin[is_finished])
        fits = (boards == code) | ((boards == NO_LETTER) & ~is_finished[:, None])
        path, last = np.nonzero(may_follow[last] & is_unused & fits)
        taken = taken[path] + (boards[path, last] == NO_LETTER)
        rank = taken * _RANK_PER_TILE + random.randint(_CHANCE, size=len(path), dtype=np.int64)
        kept = best_of_each(origin[path], rank, tries)
        path, last, taken = path[kept], last[kept], taken[kept]
        boards, is_unused, origin = boards[path], is_unused[path], origin[path]
        boards[np.arange(len(path)), last] = code[path, 0]
        is_unused[np.arange(len(path)), last] = False
    return np.concatenate([*finished_boards, boards]), np.concatenate([*finished_origins, origin])


def closest(boards: Ints, letter_counts: Ints, sample: int, random: RandomState) -> Ints:
    """For each board, which of a random sample of words needs the fewest letters that it lacks.

    `letter_counts` has a row for each word, which says how many of each letter it has.
    """
    on_board = (boards[:, :, None] == np.arange(LETTERS)).sum(axis=1, dtype=np.int8)
    choices = random.randint(len(letter_counts), size=(len(boards), sample), dtype=np.int64)
    lacking = np.maximum(letter_counts[choices] - on_board[:, None], 0).sum(axis=2, dtype=np.int8)
    best: Ints = choices[np.arange(len(boards)), lacking.argmin(axis=1)]
    return best
