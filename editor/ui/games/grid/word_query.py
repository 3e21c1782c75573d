"""Which of a board's words the table shows, and in what order. No Qt here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import Any

from editor.games.grid.entries import Entry
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import place
from editor.words.verdict import Verdict


class Scope(Enum):
    """Which words the editor is working through. The keys 1 to 7 choose these, in order."""

    TO_CHECK = "To check"
    LISTED = "Listed"
    BONUS = "Bonus"
    DISCARD = "Discard"
    CHANGED = "Changed"
    ALL = "All"
    POOL = "Pool"

    def words(self, board: BoardState) -> Sequence[str]:
        """The words for the table, which above the pool are those to check."""
        if self in (Scope.TO_CHECK, Scope.POOL):
            return board.to_check
        if self is Scope.CHANGED:
            return sorted(board.changed)
        if self is Scope.ALL:
            return list(board.entries)
        return board.words(Verdict[self.name])  # The others are named after a verdict.


# The scopes that the second tab offers.
FILTERS = (Scope.ALL, Scope.LISTED, Scope.BONUS, Scope.DISCARD, Scope.CHANGED)


class WordColumn(StrEnum):
    WORD = "Word"
    VERDICT = "Verdict"
    RANK = "Rank"
    REASON = "Why"


_VERDICT_ORDER = {verdict: index for index, verdict in enumerate(Verdict)}
_SORT_KEYS: dict[WordColumn, Callable[[Entry], Any]] = {
    WordColumn.WORD: lambda entry: entry.word,
    WordColumn.VERDICT: lambda entry: _VERDICT_ORDER[entry.verdict],
    WordColumn.RANK: lambda entry: entry.facts.rank or math.inf,
    WordColumn.REASON: lambda entry: entry.reason,
}


@dataclass(frozen=True)
class Query:
    """A scope, the filters on it, and a sort. A word must pass every filter that is set."""

    scope: Scope = Scope.TO_CHECK
    text: str = ""  # only the words that contain this
    tile: int | None = None  # only the words that can be traced through this tile
    words: frozenset[str] | None = None  # only these words: a family, or those of a check
    sort: WordColumn | None = None  # None keeps the scope's own order
    descending: bool = False
    more: frozenset[str] = frozenset()  # added to To check by "Show the next few"

    def unfiltered(self, scope: Scope) -> "Query":
        return replace(self, scope=scope, text="", tile=None, words=None)

    def rows(self, board: BoardState) -> Sequence[str]:
        """The words to show, in order."""
        text = self.text.strip().lower()
        entries = board.entries
        rows = self.scope.words(board)
        if self.scope not in FILTERS and self.more:
            rows = [*rows, *(entry.word for entry in board.unasked if entry.word in self.more)]
        if text:
            rows = [word for word in rows if text in word]
        if self.tile is not None:
            rows = [word for word in rows if self.tile in entries[word].tiles]
        if self.words is not None:
            rows = [word for word in rows if word in self.words]
        if self.sort:
            key = _SORT_KEYS[self.sort]
            rows = sorted(rows, key=lambda word: key(entries[word]), reverse=self.descending)
        if text in entries:
            # The typed word comes first whatever the scope, so that the next key acts on it.
            rows = [text, *(word for word in rows if word != text)]
        return rows

    def describe_filter(self, board: BoardState) -> str:
        """A caption for the filter that is in force; empty if there is none."""
        parts = []
        if self.tile is not None:
            letter = board.letters[self.tile].upper()
            parts.append(f"through the {letter} at {place(self.tile, board.mode.size)}")
        if self.text.strip():
            parts.append(f"containing {self.text.strip().upper()}")
        if self.words is not None:
            parts.append("from the family or check that you chose")
        return f"Words {', '.join(parts)}" if parts else ""

    def empty_text(self, board: BoardState) -> str:
        """What the table shows when the query finds no word."""
        if not board.entries:
            return "No word can be traced on this board. Put it on the bench, or reject it."
        if self.describe_filter(board):
            return "No word here matches. Esc clears the filter."
        if self.scope not in FILTERS:
            return "Nothing left to check. Read the words below, then approve."
        if self.scope is Scope.CHANGED:
            return "No word has been changed. Words that you move will appear here."
        return "No word has this verdict."
