"""Improves boards that have just been filled, by changing, swapping and turning their tiles."""

from itertools import combinations

import numpy as np

from editor.games.grid.search.beam import Beam, joined, with_each_letter
from editor.games.grid.search.scoring import Scorer
from editor.games.grid.search.walk import NO_LETTER, Alphabet, Ints, WordIndex, find_words
from editor.games.grid.tiles import EMPTY, Letters, size_of
from editor.words.vocabulary import WordSet

_LETTERS_KEPT = 3  # of those tried on a tile
_REARRANGEMENTS, _LINES_REARRANGED = 4, 8


def polished(
    scorer: Scorer, boards: Beam, is_free: Ints, rounds: int, width: int, lines: int
) -> Beam:
    """Adds the boards reached by changing free tiles. `is_free` has a row for each line.

    Each round tries `width` tiles, shared among about as many of the best `lines`.
    """
    tried: set[tuple[bytes, int]] = set()
    for _ in range(rounds):
        boards = joined(
            boards, _changes(scorer, boards.best(width, 1), is_free, tried, width, lines)
        )
    return boards


def _changes(
    scorer: Scorer, beam: Beam, is_free: Ints, tried: set[tuple[bytes, int]], most: int, lines: int
) -> Beam:
    """Changes of free tiles that have not been tried yet, on the best boards that have any."""
    attempts: list[tuple[int, int]] = []
    for row, (board, line) in enumerate(zip(beam.boards, beam.lines, strict=True)):
        free = np.flatnonzero(is_free[line]).tolist()
        # Start at a different tile for each board, in case there is no budget for them all.
        turn = len(tried) % max(len(free), 1)
        untried = [t for t in free[turn:] + free[:turn] if (board.tobytes(), t) not in tried]
        for tile in untried[: min(max(most // lines, 1), most - len(attempts))]:
            attempts.append((row, tile))
            tried.add((board.tobytes(), tile))
    if not attempts:
        return beam.rows(slice(0))
    rows, tiles = np.array(attempts).T
    return with_each_letter(scorer, beam.rows(rows), tiles, _LETTERS_KEPT)


def turned(scorer: Scorer, boards: Beam) -> Beam:
    """Adds each board's turned and mirrored copies. They have its words, along other paths."""
    size = size_of(boards.boards[0])
    tiles = np.arange(size * size).reshape(size, size)
    orders = [np.rot90(face, turns).ravel() for face in (tiles, tiles.T) for turns in range(4)]
    copies = np.vstack([boards.boards[:, order] for order in orders])
    return Beam(copies, scorer.costs(copies), np.tile(boards.lines, len(orders)))


def rearranged(scorer: Scorer, boards: Beam, pattern: Letters, width: int) -> Beam:
    """Adds the boards reached by swapping and changing tiles, while the theme can still be traced.

    This moves the theme's own words, whose first layout may spell what it should not.
    """
    movable = [tile for tile, letter in enumerate(pattern) if letter == EMPTY]
    if len(movable) < 2:
        return boards
    first, second = np.array(list(combinations(movable, 2))).T
    theme = WordIndex(WordSet.of(scorer.brief.theme.words))
    tried: set[bytes] = set()
    for _ in range(_REARRANGEMENTS):
        leaders = boards.best(_LINES_REARRANGED, 1)
        leaders = leaders.rows(np.array([board.tobytes() not in tried for board in leaders.boards]))
        if not len(leaders.boards):
            break
        tried.update(board.tobytes() for board in leaders.boards)

        swapped = leaders.rows(np.arange(len(leaders.boards)).repeat(len(first)))
        rows = np.arange(len(swapped.boards))
        one, other = np.resize(first, len(rows)), np.resize(second, len(rows))
        letters = swapped.boards
        letters[rows, one], letters[rows, other] = letters[rows, other], letters[rows, one]
        swapped = swapped.rows(_holds_all(theme, letters, scorer.alphabet))
        if len(swapped.boards):
            boards = joined(boards, swapped._replace(costs=scorer.costs(swapped.boards)))

        # A tile may change if the theme can do without it.
        holed = leaders.rows(np.arange(len(leaders.boards)).repeat(len(movable)))
        tiles = np.resize(movable, len(holed.boards))
        holed.boards[np.arange(len(tiles)), tiles] = NO_LETTER
        spare = np.flatnonzero(_holds_all(theme, holed.boards, scorer.alphabet))[:width]
        if len(spare):
            boards = joined(boards, with_each_letter(scorer, holed.rows(spare), tiles[spare], 1))
    return boards


def _holds_all(words: WordIndex, boards: Ints, alphabet: Alphabet) -> Ints:
    finds = find_words(boards, words, alphabet)
    is_found = np.zeros((len(boards), len(words.words)), dtype=bool)
    is_found[finds.board, finds.word] = True
    holds: Ints = is_found.sum(axis=1) == len(words.words)
    return holds
