"""Breaks words in alphabetical order into lines. No Qt here."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

_A_FAMILY = 4  # words


class Flow(NamedTuple):
    widths: Mapping[str, float]
    room: float
    slack: float  # what a new line leaves free, to grow into

    def lines(
        self, words: list[str], before: Sequence[list[str]] = (), moved: Collection[str] = ()
    ) -> list[list[str]]:
        """`before` holds the same words, but for some that have `moved` in or out.

        After a small change its lines keep their bounds unless they are overfull, so a move
        changes a line or two, and not all that follow.
        """
        before = before if len(moved) <= _A_FAMILY else ()
        if before and not moved:
            return list(before)
        kept = max(bisect_right(before, min(moved), key=itemgetter(0)) - 1, 0) if before else 0
        lines = list(before[:kept])
        first = sum(map(len, lines))
        for line in range(kept, len(before) - 1):
            if words[first : first + 1] == before[line][:1] and words[first] > max(moved):
                return [*lines, *before[line:]]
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
