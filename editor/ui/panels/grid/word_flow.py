"""Breaks a run of words into lines. No Qt here."""

from collections.abc import Callable


class Flow:
    """It remembers its last lines, so that after a move only those that differ are measured."""

    def __init__(self, width_of: Callable[[str], float], room: float) -> None:
        self._width_of, self.room = width_of, room
        self._lines: dict[str, list[str]] = {}  # by first word, with the word that did not fit

    def breaks(self, words: list[str]) -> list[int]:
        """Where each line starts, and then the number of words."""
        breaks, lines = [0], {}
        while (first := breaks[-1]) < len(words):
            line = self._lines.get(words[first])
            if line is None or words[first : first + len(line)] != line:
                end = self._end_of_line(words, first)
                if end == len(words):
                    breaks.append(end)
                    break
                line = words[first : end + 1]
            lines[line[0]] = line
            breaks.append(first + len(line) - 1)
        self._lines = lines
        return breaks

    def _end_of_line(self, words: list[str], first: int) -> int:
        taken = 0.0
        for index in range(first, len(words)):
            taken += self._width_of(words[index])
            if taken > self.room and index > first:
                return index
        return len(words)
