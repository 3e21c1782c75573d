"""Splits CSV and TSV text into rows, at whichever delimiter it uses.

The `csv` module reads the text as it is, in strict mode. A row that it refuses is kept, with a
problem that a person can act on, and reading goes on from the next line.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from editor.exchange.limits import HEADER_WITHIN, MOST_COLUMNS
from editor.exchange.reading import with_lf
from editor.exchange.sheets.table import SheetLine, number_or_text, text_of
from editor.messages.errors import BadInput

# Excel reads a first line such as "sep=;" as the name of the delimiter.
_SEP_LINE = re.compile(r'\ufeff?"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n]|\Z)', re.IGNORECASE)
# The delimiter is chosen by this many characters, which is fewer than csv allows in one cell.
_SAMPLE = 100_000
# An unclosed quote makes csv read ahead, and those lines are then read again. This bounds the work.
_MOST_LINES_READ_AGAIN = 1_000_000
_BAD_QUOTE = (
    'A cell starts with a quote (") that is not closed at the very end of the cell. '
    "Close it there, with not even a space after it, or remove the quotes."
)


def split_rows(
    text: str, suffix: str, fitness: Callable[[list[SheetLine]], int]
) -> Iterator[SheetLine]:
    """Gives the rows that hold anything.

    Each delimiter is tried on the first rows, and `fitness` scores the result, as by how many
    known headings it finds. In a tie, the delimiter that splits most of the rows wins.
    """
    if declared := _SEP_LINE.match(text):
        return _lines(text[declared.end() :], declared[1])

    def merit(delimiter: str) -> tuple[int, int]:
        head = list(islice(_lines(text[:_SAMPLE], delimiter), HEADER_WITHIN))
        widths = [len(line.cells) for line in head if not line.is_comment]
        # A comma inside a note says nothing; a delimiter in most of the rows does.
        split = sum(width > 1 for width in widths)
        return fitness(head), split if split > len(widths) / 2 else 0

    likeliest_first = "\t,;" if suffix == ".tsv" else ",;\t"
    return _lines(text, max(likeliest_first, key=merit))


def _lines(text: str, delimiter: str) -> Iterator[SheetLine]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    lines_read_again = 0
    while True:
        start = source.tell()
        number = reader.line_num - lines_read_again + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            source.seek(start)
            cells = source.readline().rstrip("\r\n").split(delimiter)
            lines_read_again = reader.line_num - number
            if max(map(len, cells)) > csv.field_size_limit():
                fault = f"Row {number} has a cell of over {csv.field_size_limit():,} characters"
                raise BadInput("too_large", f"{fault}. Shorten it.") from error
            if lines_read_again > _MOST_LINES_READ_AGAIN:
                raise BadInput("bad_row", f"Row {number}: {_BAD_QUOTE}") from error
            yield _line(number, cells, _BAD_QUOTE)
            continue
        if any(cells) and any(map(text_of, cells)):
            yield _line(number, cells, _swallowed_rows(number, cells, delimiter))


def _line(number: int, cells: list[str], problem: str) -> SheetLine:
    # Spreadsheets pad rows with empty cells. Past the limit, one filled cell stands for all.
    kept = [*cells[:MOST_COLUMNS], *islice(filter(text_of, cells[MOST_COLUMNS:]), 1)]
    return SheetLine(number, [number_or_text(cell) for cell in kept], problem)


def _swallowed_rows(number: int, cells: list[str], delimiter: str) -> str:
    """The problem of a row that holds other whole rows inside one cell, or else nothing.

    Two stray quotes make valid CSV, so csv cannot see this. The lines of such a cell each have
    as many delimiters as a row has, which the lines of a long note do not.
    """
    lines = with_lf(delimiter.join(cells)).split("\n")
    if len(lines) == 1 or len(cells) == 1:
        return ""

    def delimiters_in(line: str) -> int:
        return line.count(delimiter) - line.count(f"{delimiter} ")  # In prose, a space follows.

    in_later_lines = {delimiters_in(line) for line in lines[1:] if line}
    if delimiters_in(lines[0]) == 0 or in_later_lines != {len(cells) - 1}:
        return ""
    fault = f'A quote (") opens a cell and runs on to line {number + len(lines) - 1}'
    return f"{fault}, taking in the rows between. Close it or remove it."
