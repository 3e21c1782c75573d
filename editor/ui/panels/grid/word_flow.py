"""Breaks words in alphabetical order into lines. No Qt here."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

_A_FAMILY = 4  # words


class Flow(NamedTuple):
    widths: Mapping[str, float]
    room: float
    slack: float  # what a new line leaves free, to grow into

    def lines(self, words: list[str], before: list[list[str]]) -> list[list[str]]:
        """After a small change, a line of `before` keeps its bounds unless it is overfull.

        So a move changes a line or two, and not all that follow.
        """
        lines, first = [], 0
        is_small = abs(len(words) - sum(map(len, before))) <= _A_FAMILY
        for old, following in pairwise(before if is_small else ()):
            end = first + len(old)
            if words[first : end + 1] == [*old, following[0]]:
                lines.append(old)
            else:
                end = bisect_left(words, following[0], first)
                end = min(end, self._end(words, first, self.room))
                lines += [words[first:end]] * (end > first)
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
