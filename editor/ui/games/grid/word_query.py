"""Which of a board's words the table shows, and in what order. No Qt here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any

from editor.games.grid.entries import Entry
from editor.games.grid.overview import bonus_by_familiarity, listed_by_length
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import place
from editor.words.verdict import Verdict


class Tab(Enum):
    TO_CHECK = "To check"
    LISTED = "Listed"
    BONUS = "Bonus"
    DISCARD = "Discard"
    CHANGED = "Changed"
    ALL = "All"
    POOL = "Pool"

    def words(self, board: BoardState) -> Sequence[str]:
        """The tab's words, in its own order."""
        if self is Tab.TO_CHECK:
            return board.to_check
        if self is Tab.POOL:
            groups = *listed_by_length(board).values(), *bonus_by_familiarity(board).values()
            return [word for group in groups for word in group]
        if self is Tab.CHANGED:
            return sorted(board.changed)
        if self is Tab.ALL:
            return list(board.entries)
        return board.words(Verdict[self.name])  # The other tabs are named after a verdict.


class WordColumn(StrEnum):
    WORD = "Word"
    VERDICT = "Verdict"
    RANK = "Rank"
    LENGTH = "Len"
    POINTS = "Pts"
    REASON = "Why"


_VERDICT_ORDER = {verdict: index for index, verdict in enumerate(Verdict)}
_SORT_KEYS: dict[WordColumn, Callable[[Entry], Any]] = {
    WordColumn.WORD: lambda entry: entry.word,
    WordColumn.VERDICT: lambda entry: _VERDICT_ORDER[entry.verdict],
    WordColumn.RANK: lambda entry: entry.facts.rank or math.inf,
    WordColumn.LENGTH: lambda entry: len(entry.word),
    WordColumn.POINTS: lambda entry: entry.points,
    WordColumn.REASON: lambda entry: entry.reason,
}


@dataclass(frozen=True)
class Query:
    """A tab, the filters on it, and a sort. A word must pass every filter that is set."""

    tab: Tab = Tab.TO_CHECK
    text: str = ""  # only the words that contain this
    tile: int | None = None  # only the words that can be traced through this tile
    words: frozenset[str] | None = None  # only these words: a family, or those of a check
    sort: WordColumn | None = None  # None keeps the tab's own order
    descending: bool = False
    more: frozenset[str] = frozenset()  # added to To check by "Show the next few"

    def rows(self, board: BoardState) -> Sequence[str]:
        """The words to show, in order."""
        text = self.text.strip().lower()
        entries = board.entries
        rows = self.tab.words(board)
        if self.tab is Tab.TO_CHECK and self.more:
            rows = [*rows, *(entry.word for entry in board.unasked if entry.word in self.more)]
        if text:
            rows = [word for word in rows if text in word]
        if self.tile is not None:
            rows = [word for word in rows if self.tile in entries[word].tiles]
        if self.words is not None:
            rows = [word for word in rows if word in self.words]
        if self.sort and self.tab is not Tab.POOL:
            key = _SORT_KEYS[self.sort]
            rows = sorted(rows, key=lambda word: key(entries[word]), reverse=self.descending)
        if text in entries:
            # The typed word comes first whatever the tab, so that the next key acts on it.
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
        if self.tab is Tab.TO_CHECK:
            return "Nothing left to check. Read through the Pool tab (press 7), then approve."
        if self.tab is Tab.CHANGED:
            return "No word has been changed. Words that you move will appear here."
        return "This tab has no words."
