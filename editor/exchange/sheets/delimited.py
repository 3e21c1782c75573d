"""Splits CSV and TSV text into rows, at whichever delimiter it uses."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from editor.exchange.limits import HEADER_WITHIN, MOST_COLUMNS
from editor.exchange.reading import with_lf
from editor.exchange.sheets.table import (
    INVISIBLE,
    NO_BREAK_SPACES,
    SheetLine,
    number_or_text,
    text_of,
)
from editor.messages.errors import BadInput

_SEP_LINE = re.compile(r'\ufeff?"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n]|\Z)', re.IGNORECASE)
# The characters that the delimiter is chosen by; fewer than the csv module allows in one cell.
_SAMPLE = 100_000
# Starts a cell whose quote was never closed. Decoded text holds no NUL of its own.
_UNCLOSED = "\0"


def split_rows(
    text: str, suffix: str, fitness: Callable[[list[SheetLine]], int]
) -> Iterator[SheetLine]:
    """Gives the filled rows, split at the delimiter whose first rows have the most `fitness`."""
    if declared := _SEP_LINE.match(text):
        return _lines(text[declared.end() :], declared[1])

    def merit(delimiter: str) -> tuple[int, int]:
        head = list(islice(_lines(text[:_SAMPLE], delimiter), HEADER_WITHIN))
        widths = [len(line.cells) for line in head if not line.is_comment]
        # A comma inside a note says nothing; a delimiter in most of the rows does.
        split = sum(width > 1 for width in widths)
        return fitness(head), split if split > len(widths) / 2 else 0

    return _lines(text, max("\t,;" if suffix == ".tsv" else ",;\t", key=merit))


def _lines(text: str, delimiter: str) -> Iterator[SheetLine]:
    source = io.StringIO(_with_sound_quotes(text, delimiter), newline="")
    reader = csv.reader(source, delimiter=delimiter)
    try:
        for cells in filter(any, reader):
            if any(map(text_of, cells)):
                yield _line(cells, reader.line_num, delimiter)
    except csv.Error as error:
        fault = f"Row {reader.line_num} has a cell of over {csv.field_size_limit():,} characters"
        raise BadInput(
            "too_large", f'{fault}. Shorten it, or look for a stray quote (").'
        ) from error


def _with_sound_quotes(text: str, delimiter: str) -> str:
    """Mends hand-typed quotes, after which the csv module would lose text or swallow rows.

    Spaces round a quoted cell go. Any other cell that starts with a quote is kept as it was typed.
    """
    spaces = f"[ {NO_BREAK_SPACES}{INVISIBLE}]*+"
    within = rf"[^{re.escape(delimiter)}\r\n]"
    cell = rf'(?<!{within}){spaces}(?:("(?:[^"]++|"")*+"){spaces}(?!{within})|"{within}*+)'

    def mended(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        typed = match[0].replace('"', '""')
        return f'"{_UNCLOSED}{typed}"' if match[0].count('"') % 2 else f'"{typed}"'

    return re.sub(cell, mended, text) if '"' in text else text


def _line(cells: list[str], last_line: int, delimiter: str) -> SheetLine:
    lines = with_lf(delimiter.join(cells)).split("\n")
    problem = ""
    if len(lines) > 1 and _are_rows(lines, len(cells), delimiter):
        fault = f'A quote (") opens a cell and runs on to line {last_line}'
        problem = f"{fault}, taking in the rows between. Close it or remove it."
    elif any(_UNCLOSED in line for line in lines):
        problem = 'A quote (") opens a cell and is not closed. Close it or remove it.'
    # Spreadsheets pad rows with empty cells. Past the limit, one filled cell stands for all.
    kept = [*cells[:MOST_COLUMNS], *islice(filter(text_of, cells[MOST_COLUMNS:]), 1)]
    kept = [number_or_text(cell.removeprefix(_UNCLOSED)) for cell in kept]
    return SheetLine(last_line - len(lines) + 1, kept, problem)


def _are_rows(lines: list[str], width: int, delimiter: str) -> bool:
    """Tells whole rows inside a cell from a long note. Two stray quotes make valid CSV."""
    # In prose a space follows each comma.
    filled = [lines[0], *filter(None, lines[1:])]
    first, *later = (line.count(delimiter) - line.count(f"{delimiter} ") for line in filled)
    return first > 0 and width > 1 and set(later) == {width - 1}
