"""How many players found each word, as queue/finds/. Each import is one file that never changes.

Only counts are kept, and nothing about who played.
"""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field, StringConstraints

from editor.games.models import Count as Whole
from editor.games.models import Model, Omittable
from editor.store.batches import BatchFolder
from editor.store.formats import Day, Instant, Stored
from editor.store.proposals import Problem
from editor.store.workspace import Workspace
from editor.words.finds import Count, Finds, Tally
from editor.words.verdict import Audience

SHEET = "sheet"  # the source of counts that a game kept


def _possible(count: Count) -> Count:
    if not 0 <= count.found <= count.players or count.players < 1:
        raise ValueError("it must be how many found the word, and then how many played")
    return count


_Word = Annotated[str, StringConstraints(pattern="^[a-z]+$")]
_Counts = dict[_Word, Annotated[Count, AfterValidator(_possible)]]


class BoardCounts(Model):
    """One test solve of a board, or a game's counts for it."""

    source: str  # SHEET, or the random ID of the solve, by which it is counted only once
    date: Day
    mode: str
    letters: str
    audience: Audience
    listed: _Counts  # by the verdict that each word had on the board
    bonus: _Counts
    refused: list[_Word] = Field(default_factory=list)
    seconds: Omittable[Whole] = None

    @property
    def key(self) -> tuple[dt.date, str, str]:
        """The same for all the counts of one board."""
        return self.date, self.mode, self.letters


class FindsFile(Stored):
    at: Instant
    boards: list[BoardCounts]


class Imported(NamedTuple):
    at: dt.datetime
    board: BoardCounts

    @property
    def tally(self) -> Tally:
        board = self.board
        return Tally(self.at, board.audience, board.listed, board.bonus, board.source != SHEET)


class FindsFolder:
    """Reads and adds to the counts."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = BatchFolder(workspace, workspace.finds, FindsFile)
        self.imported: list[Imported] = []  # what is in force, the oldest first
        self.counts = Finds()  # the same, by word

    @property
    def damaged(self) -> list[Problem]:
        return self._folder.damaged

    def refresh(self) -> bool:
        """Reads new files, and returns whether the counts have changed."""
        files = self._folder.changes()
        if files is None:
            return False
        before = self.imported
        self.imported = in_force([Imported(f.at, board) for f in files for board in f.boards])
        self.counts = Finds([each.tally for each in self.imported])
        return self.imported != before

    def add(self, boards: Sequence[BoardCounts], at: dt.datetime) -> None:
        """Writes one import. Call with the workspace locked."""
        self._folder.add(FindsFile(at=at, boards=list(boards)), at)


def in_force(imported: Sequence[Imported]) -> list[Imported]:
    """These counts with none counted twice, however many copies of the workspace imported them.

    A test solve counts from its first import. A game's counts grow as more people play, so a later
    sheet takes the place of an earlier one for each word that it has.
    """
    solves: dict[str, Imported] = {}
    sheets: dict[object, list[Imported]] = {}
    for each in sorted(imported, key=lambda each: each.at):
        board = each.board
        if board.source != SHEET:
            solves.setdefault(board.source, each)
            continue
        earlier = sheets.get(board.key, [])
        rest = (Imported(at, _without_words_of(board, old)) for at, old in earlier)
        sheets[board.key] = [*rest, each]
    every = [*solves.values(), *(each for of_a_board in sheets.values() for each in of_a_board)]
    return sorted((e for e in every if e.board.listed or e.board.bonus), key=lambda each: each.at)


def _without_words_of(newer: BoardCounts, older: BoardCounts) -> BoardCounts:
    replaced = {*newer.listed, *newer.bonus}
    listed = {word: count for word, count in older.listed.items() if word not in replaced}
    bonus = {word: count for word, count in older.bonus.items() if word not in replaced}
    return older.model_copy(update={"listed": listed, "bonus": bonus})
