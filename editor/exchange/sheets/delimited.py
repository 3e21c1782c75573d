"""Splits CSV and TSV text into rows.

The csv module is not used to read, since after a stray quote it swallows the rows that follow.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from editor.exchange.reading import with_lf
from editor.exchange.sheets.cells import INVISIBLE, NO_BREAK_SPACES, text_of, unguarded
from editor.exchange.sheets.limits import HEADER_WITHIN, MOST_COLUMNS
from editor.exchange.sheets.table import Line

_SPACES = f" {NO_BREAK_SPACES}{INVISIBLE}"
_SEP_LINE = re.compile(r'\ufeff?"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n]|\Z)', re.IGNORECASE)
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_UNCLOSED = 'A quote (") opens a cell and is not closed. Close it or remove it.'
_SWALLOWED = (
    'A quote (") opens a cell and runs on to line {}, taking in the rows between. '
    "Close it or remove it."
)


def split_rows(text: str, suffix: str, fitness: Callable[[list[Line]], int]) -> Iterator[Line]:
    """The filled rows, split at the delimiter that gives the fittest first rows."""
    if declared := _SEP_LINE.match(text):
        return _Splitter(text[declared.end() :], declared[1]).lines()

    def merit(delimiter: str) -> tuple[int, int]:
        head = list(islice(_Splitter(text, delimiter).lines(), HEADER_WITHIN))
        widths = [len(line.cells) for line in head if not line.is_comment]
        # A comma inside a note says nothing; a delimiter in most of the rows does.
        split = sum(width > 1 for width in widths)
        return fitness(head), split if split > len(widths) / 2 else 0

    return _Splitter(text, max("\t,;" if suffix == ".tsv" else ",;\t", key=merit)).lines()


class _Splitter:
    def __init__(self, text: str, delimiter: str) -> None:
        self.text, self.delimiter = text, delimiter
        mark = re.escape(delimiter)
        self.blank_lines = re.compile(rf'(?:(?:[{_SPACES}\t{mark}]++|""(?!"))*+[\r\n])*+')
        self.quoted_cell = re.compile(
            rf'[{_SPACES}]*+"((?:[^"]++|"")*+)"[{_SPACES}]*+(?=[{mark}\r\n]|\Z)'
        )
        self.plain_cell = re.compile(rf"[^{mark}\r\n]*")
        self.blank_cells = re.compile(rf'(?:[{_SPACES}{mark}]|"")*+')
        # In prose a space follows each comma.
        self.tight_delimiter = re.compile(rf"{mark}(?! )")

    def lines(self) -> Iterator[Line]:
        at, number = 0, 1
        while (start := self._end_of(self.blank_lines, at)) < len(self.text):
            number += self._breaks(at, start)
            cells, problem, at = self._row(start)
            breaks = self._breaks(start, at)
            if breaks and self._looks_like_rows(self.text[start:at], len(cells)):
                problem = _SWALLOWED.format(number + breaks)
            if any(map(text_of, cells)):
                yield Line(number, [unguarded(cell) for cell in cells], problem)
            number += breaks

    def _row(self, at: int) -> tuple[list[str], str, int]:
        """The cells, any problem, and where the row ends. One cell too many stands for all."""
        end = self._end_of(_REST_OF_LINE, at)
        raw = self.text[at:end]
        if '"' not in raw and raw.count(self.delimiter) < MOST_COLUMNS:
            return raw.split(self.delimiter), "", end
        cells: list[str] = []
        problem = ""
        while len(cells) < MOST_COLUMNS:
            if quoted := self.quoted_cell.match(self.text, at):
                cell, at = quoted[1].replace('""', '"'), quoted.end()
            else:
                end = self._end_of(self.plain_cell, at)
                cell, at = self.text[at:end], end
                if cell.lstrip(_SPACES).startswith('"') and cell.count('"') % 2:
                    problem = _UNCLOSED
            cells.append(cell)
            if not self.text.startswith(self.delimiter, at):
                return cells, problem, at
            at += 1
        end = self._end_of(_REST_OF_LINE, at)
        if self._end_of(self.blank_cells, at) < end:
            cells.append(self.text[at:end])
        return cells, problem, end

    def _looks_like_rows(self, raw: str, width: int) -> bool:
        """Two stray quotes make valid CSV: one cell that holds whole rows."""
        later = [line for line in with_lf(raw).split("\n")[1:] if line]
        counts = {len(self.tight_delimiter.findall(line)) for line in later}
        return width > 1 and counts == {width - 1}

    def _end_of(self, pattern: re.Pattern[str], at: int) -> int:
        match = pattern.match(self.text, at)
        return match.end() if match else at

    def _breaks(self, start: int, end: int) -> int:
        return with_lf(self.text[start:end]).count("\n")
