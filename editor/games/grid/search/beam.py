"""The search's one move: try every letter on one tile of each board, and keep the best results.

A *beam* is the few boards that are still in the running. Boards that descend from one start are a
*line*, and each line may have only so many places, or the beam would soon be all one board.
"""

from typing import NamedTuple

import numpy as np

from editor.games.grid.search.scoring import Scorer
from editor.games.grid.search.walk import LETTERS, Ints

# Q needs its U, so it comes only with a planted word.
_CHOICES = np.delete(np.arange(LETTERS), ord("q") - ord("a"))


class Beam(NamedTuple):
    """Some boards, the cheapest first. Each array has a row for each."""

    boards: Ints
    costs: Ints
    lines: Ints

    def rows(self, which: Ints | slice) -> "Beam":
        return Beam(self.boards[which], self.costs[which], self.lines[which])

    def best(self, width: int, for_each_line: int) -> "Beam":
        """The cheapest boards, in order and with none twice."""
        ranked = self.rows(np.argsort(self.costs, kind="stable"))
        ranked = ranked.rows(first_of_each(ranked.boards))
        kept = best_of_each(ranked.lines, np.arange(len(ranked.lines)), for_each_line)
        return ranked.rows(np.sort(kept)[:width])


def joined(*beams: Beam) -> Beam:
    return Beam(*map(np.concatenate, zip(*beams, strict=True)))


def with_each_letter(scorer: Scorer, beam: Beam, tiles: Ints, most: int) -> Beam:
    """For each board, the `most` cheapest ways to put a letter on its tile."""
    costs = scorer.costs_by_letter(beam.boards, tiles)[:, _CHOICES]
    choices = np.argsort(costs, axis=1, kind="stable")[:, :most]
    rows = np.arange(len(tiles)).repeat(choices.shape[1])
    boards = beam.boards[rows]
    boards[np.arange(len(rows)), tiles[rows]] = _CHOICES[choices.ravel()]
    return Beam(boards, costs[rows, choices.ravel()], beam.lines[rows])


def best_of_each(group: Ints, rank: Ints, most: int) -> Ints:
    """The positions of the lowest ranks in each group, up to `most` of them."""
    order = np.argsort(group << 32 | rank, kind="stable")
    ordered = group[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < most]


def first_of_each(boards: Ints) -> Ints:
    """The position at which each different board first comes, in order."""
    as_items = np.ascontiguousarray(boards).view(f"V{boards.shape[1]}").ravel()
    return np.sort(np.unique(as_items, return_index=True)[1])
