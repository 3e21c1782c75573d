"""How many players found each word, as queue/finds/. Each import is one file that never changes.

Only counts are kept, and nothing about who played.
"""

import datetime as dt
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field, StringConstraints

from editor.games.models import Count as Whole
from editor.games.models import Model, Omittable
from editor.messages.errors import BadInput
from editor.store.folder_index import FolderIndex
from editor.store.formats import LARGEST_FILE, Day, Instant, Stored, as_json, read_stored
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
        self._workspace = workspace
        self._index = FolderIndex(
            workspace, workspace.finds, _is_json, _summarise, files_never_change=True
        )
        self.imported: list[Imported] = []  # what is in force, the oldest first
        self.counts = Finds()  # the same, by word

    @property
    def damaged(self) -> list[Problem]:
        return list(self._index.damaged.values())

    def refresh(self) -> bool:
        """Reads new files, and returns whether the counts have changed."""
        summaries = self._index.changes()
        if summaries is None:
            return False
        before = self.imported
        self.imported = in_force([each for file in summaries.values() for each in _read_back(file)])
        self.counts = Finds([each.tally for each in self.imported])
        return self.imported != before

    def add(self, boards: Sequence[BoardCounts], at: dt.datetime) -> None:
        """Writes one import. Call with the workspace locked."""
        content = FindsFile(at=at, boards=list(boards)).encode()
        if len(content) > LARGEST_FILE:
            raise BadInput("too_large", "That is too much to import at once. Take fewer files.")
        name = f"{at.astimezone(dt.UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:8]}.json"
        self._workspace.create(self._workspace.finds / name, content)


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


def _is_json(name: str) -> bool:
    return name.endswith(".json")


def _summarise(path: Path) -> Any:
    return as_json(read_stored(FindsFile, path))


def _read_back(summary: Any) -> list[Imported]:
    file = FindsFile.model_validate(summary)
    return [Imported(file.at, board) for board in file.boards]
