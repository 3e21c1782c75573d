"""Which of a board's words the table shows, and in what order. No Qt here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from editor.games.grid.entries import Entry
from editor.games.grid.standing import Standing
from editor.words.verdict import Verdict


class Tab(Enum):
    TO_CHECK = "To check"
    LISTED = "Listed"
    BONUS = "Bonus"
    DISCARD = "Discard"
    CHANGED = "Changed"
    ALL = "All"

    def entries(self, board: Standing) -> list[Entry]:
        if self is Tab.TO_CHECK:
            return board.to_check
        if self is Tab.CHANGED:
            return [entry for entry in board.entries.values() if entry.changed]
        return (
            list(board.entries.values())
            if self is Tab.ALL
            else board.by_verdict[Verdict[self.name]]
        )


class Column(Enum):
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

    def rows(self, board: Standing) -> list[Entry]:
        text = self.text.strip().lower()
        rows = [
            entry
            for entry in self.tab.entries(board)
            if text in entry.word
            and (self.tile is None or self.tile in entry.tiles)
            and (self.words is None or entry.word in self.words)
        ]
        return (
            sorted(rows, key=_SORT_KEYS[self.sort], reverse=self.descending) if self.sort else rows
        )


def word_after(
    before: Sequence[str], acted_on: Sequence[str], remaining: Sequence[str]
) -> str | None:
    """Where the selection goes after a move: on down the old order, or else back up it."""
    done, left = set(acted_on), set(remaining)
    last = max((index for index, word in enumerate(before) if word in done), default=-1)
    stays = before[last : last + 1] if last >= 0 else []
    order = [*before[last + 1 :], *stays, *reversed(before[: max(last, 0)]), *remaining]
    return next((word for word in order if word in left), None)
