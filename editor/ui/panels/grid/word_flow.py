"""Breaks words in alphabetical order into lines. No Qt here."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import accumulate, chain, takewhile
from operator import eq
from typing import NamedTuple

_A_FAMILY = 4  # words


def _alike(these: Iterable[str], those: Iterable[str]) -> int:
    """How many are the same before the first that differs."""
    return sum(takewhile(bool, map(eq, these, those)))


class Flow(NamedTuple):
    widths: Mapping[str, float]
    room: float
    slack: float  # what a new line leaves free, to grow into

    def lines(self, words: list[str], before: list[list[str]]) -> list[list[str]]:
        """After a small change, a line of `before` keeps its bounds unless it is overfull.

        So a move changes a line or two, and not all that follow.
        """
        old = [*chain.from_iterable(before)]
        before = before if abs(len(words) - len(old)) <= _A_FAMILY else []
        starts = [*accumulate(map(len, before), initial=0)]
        # Only the lines from the first change to the last are gone through.
        kept = max(bisect_left(starts, _alike(words, old)) - 1, 0) if before else 0
        lines, first, tail = before[:kept], starts[kept], _alike(reversed(words), reversed(old))
        for line in range(kept, len(before) - 1):
            if len(words) - first == len(old) - starts[line] <= tail:
                return lines + before[line:]
            end = bisect_left(words, before[line + 1][0], first)
            if words[first:end] != before[line]:
                end = min(end, self._end(words, first, self.room))
            if end > first:
                lines.append(words[first:end])
            first = end
        while first < len(words):
            lines.append(words[first : self._end(words, first, self.room - self.slack)])
            first += len(lines[-1])
        return lines

    def _end(self, words: list[str], first: int, room: float) -> int:
        """Of as many words as fit, and at least one."""
        for index in range(first, len(words)):
            room -= self.widths[words[index]]
            if room < 0 and index > first:
                return index
        return len(words)
