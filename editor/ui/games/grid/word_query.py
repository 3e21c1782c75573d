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
        if self is Tab.TO_CHECK:
            return board.to_check
        if self is Tab.POOL:
            groups = *listed_by_length(board).values(), *bonus_by_familiarity(board).values()
            return [word for group in groups for word in group]
        if self is Tab.CHANGED:
            return sorted(board.changed)
        return [*board.entries] if self is Tab.ALL else board.words(Verdict[self.name])


class Column(StrEnum):
    WORD = "Word"
    VERDICT = "Verdict"
    RANK = "Rank"
    LENGTH = "Len"
    POINTS = "Pts"
    REASON = "Why"


_VERDICT_ORDER = {verdict: index for index, verdict in enumerate(Verdict)}
_SORT_KEYS: dict[Column, Callable[[Entry], Any]] = {
    Column.WORD: lambda entry: entry.word,
    Column.VERDICT: lambda entry: _VERDICT_ORDER[entry.verdict],
    Column.RANK: lambda entry: entry.facts.rank or math.inf,
    Column.LENGTH: lambda entry: len(entry.word),
    Column.POINTS: lambda entry: entry.points,
    Column.REASON: lambda entry: entry.reason,
}


@dataclass(frozen=True)
class Query:
    tab: Tab = Tab.TO_CHECK
    text: str = ""
    tile: int | None = None
    words: frozenset[str] | None = None
    sort: Column | None = None  # None keeps the tab's own order
    descending: bool = False
    more: frozenset[str] = frozenset()  # words outside To check, which the editor has asked to see

    def rows(self, board: BoardState) -> Sequence[str]:
        text, entries, rows = self.text.strip().lower(), board.entries, self.tab.words(board)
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
        # First on any tab, so that the next key moves the word that was typed.
        return [text, *(word for word in rows if word != text)] if text in entries else rows

    def describe_filter(self, board: BoardState) -> str:
        """A caption for the filter that is in force; empty if there is none."""
        parts = []
        if self.tile is not None:
            letter = board.letters[self.tile].upper()
            parts.append(f"through the {letter} at {place(self.tile, board.mode.size)}")
        if self.text.strip():
            parts.append(f"containing {self.text.strip().upper()}")
        if self.words is not None:
            parts.append("picked out")
        return f"Words {', '.join(parts)}" if parts else ""

    def empty_text(self, board: BoardState) -> str:
        """What the table shows when the query finds no word."""
        if not board.entries:
            return "No word can be traced on this board."
        if self.describe_filter(board):
            return "No word here matches. Esc clears the filter."
        return {
            Tab.TO_CHECK: "Nothing left to check. Read the pool (7), then approve.",
            Tab.CHANGED: "Every word stands as the machine proposed it.",
        }.get(self.tab, "No word is here.")
