"""The search: it fills a pattern's empty tiles, or changes a tile or two of a finished board.

Filling goes a tile at a time, from the most hemmed-in outwards, and judges each unfinished board by
what it promises. That does far better than mending random letters, since a word that should not be
there is never let in. A few rounds of changes then polish the best.

Budgets count attempts and never seconds, so a slow machine makes the same boards.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from editor.games.grid.brief import Brief
from editor.games.grid.search.beam import Beam, joined, with_each_letter
from editor.games.grid.search.planting import touching
from editor.games.grid.search.polishing import polished, rearranged, turned
from editor.games.grid.search.scoring import Scorer
from editor.games.grid.search.starts import starts
from editor.games.grid.search.walk import LETTERS, NO_LETTER, Ints, as_array
from editor.games.grid.tiles import EMPTY, Letters, size_of


class _Budget(NamedTuple):
    """How hard to look for one board."""

    plantings: int
    width: int  # of the beam
    polishings: int


_BUDGETS = {  # by size
    3: _Budget(plantings=150, width=56, polishings=1),
    4: _Budget(plantings=80, width=28, polishings=2),
    5: _Budget(plantings=40, width=14, polishings=3),
    6: _Budget(plantings=30, width=8, polishings=5),
}
_PLACES_FOR_A_LINE = 3
_FIRST_CHANGES_KEPT = 14  # to try a second change after each
_LETTERS_FOR_A_CHANGE = 3
_COST_OF_A_CHANGE = 150


def filled(brief: Brief, pattern: Letters, seed: str, wanted: int = 1) -> list[Letters]:
    """Boards that keep the pattern's letters and hold the theme's words, the best first.

    `wanted` is how many good ones to work for, and the list is usually longer. Its first boards
    come from different starts, so that they differ. It is empty if the theme does not fit.
    """
    scorer = Scorer(brief, pattern)
    budget = _BUDGETS[brief.mode.size]
    scale = 1 + wanted // 4 + bool(brief.theme)
    width = budget.width * scale
    beam = starts(scorer, pattern, budget.plantings * scale, seed).rows(slice(width))
    if not len(beam.boards):
        return []
    beam = beam._replace(lines=np.arange(len(beam.boards)))
    is_free = beam.boards == NO_LETTER  # by line. A planted word is never changed.
    # With few starts, such as a pattern with no room for a word, each needs more of the beam.
    places = max(_PLACES_FOR_A_LINE, width // len(beam.boards))
    finished = beam.rows(slice(0))
    while len(beam.boards):
        is_full = (beam.boards != NO_LETTER).all(axis=1)
        finished, beam = joined(finished, beam.rows(is_full)), beam.rows(~is_full)
        if len(beam.boards):
            beam = with_each_letter(scorer, beam, _next_tiles(beam.boards), places)
            beam = beam.best(width, places)

    finished = polished(scorer, finished, is_free, budget.polishings, width, wanted + 1)
    if brief.theme:
        finished = rearranged(scorer, finished, pattern, width)
    if brief.mode.is_early and set(pattern) == {EMPTY}:
        finished = turned(scorer, finished.best(width, places))
    ranked = joined(finished.best(width, 1), finished.best(width, width))
    return list(dict.fromkeys(map(scorer.alphabet.decode, ranked.boards.tolist())))


def _next_tiles(boards: Ints) -> Ints:
    """For each board, the empty tile that touches the most letters."""
    letters_around = (boards != NO_LETTER).astype(np.int64) @ touching(size_of(boards[0]))
    tiles: Ints = np.where(boards == NO_LETTER, letters_around, -1).argmax(axis=1)
    return tiles


def changed(
    brief: Brief, letters: Letters, locked: Collection[int] = (), mend: int | None = None
) -> list[Letters]:
    """Boards that differ from this one by a tile or two, the best first.

    No locked tile changes. If `mend` is a tile, that one does.
    """
    scorer = Scorer(brief, letters)
    start = as_array([scorer.alphabet.encode(letters)])
    unlocked = np.array([tile for tile in range(len(letters)) if tile not in locked], dtype=int)
    firsts = unlocked if mend is None else np.array([mend])
    if not len(firsts):
        return []
    # A line here is the boards whose first change is to one tile.
    beam = Beam(start.repeat(len(firsts), axis=0), np.zeros_like(firsts), firsts)
    singles = with_each_letter(scorer, beam, firsts, LETTERS)
    singles = singles.rows((singles.boards != start).any(axis=1))
    places = max(_FIRST_CHANGES_KEPT // len(firsts), 2)
    hopeful = singles.best(_FIRST_CHANGES_KEPT, places)
    rows, seconds = np.nonzero(hopeful.lines[:, None] != unlocked)
    every = singles
    if len(rows):
        doubles = with_each_letter(
            scorer, hopeful.rows(rows), unlocked[seconds], _LETTERS_FOR_A_CHANGE
        )
        every = joined(singles, doubles)
    costs = every.costs + _COST_OF_A_CHANGE * (every.boards != start).sum(axis=1)
    ranked = every._replace(costs=costs).best(len(costs), len(costs))
    return [scorer.alphabet.decode(board) for board in ranked.boards.tolist()]


def letters_for(brief: Brief, letters: Letters, tile: int) -> list[str]:
    """Every letter and long tile that could go on a tile, the best first."""
    scorer = Scorer(brief, letters)
    choices = [*scorer.alphabet.tiles[:LETTERS], *brief.mode.tiles]
    boards = as_array([scorer.alphabet.encode(letters)] * len(choices))
    boards[:, tile] = list(scorer.alphabet.encode(choices))
    return [choices[place] for place in np.argsort(scorer.costs(boards), kind="stable")]
