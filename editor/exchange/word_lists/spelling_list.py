"""Reads a school's spelling list, which is laid out for a classroom and not for a program.

Such a list has titles and weeks, and often many words to a row, in a column for each week or after
a label such as "Week 2:". So every cell of every worksheet is read, where `reader` takes one word
from each row.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from editor.exchange.reading import with_lf
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.reader import worksheets_or_text
from editor.exchange.sheets.table import SheetLine, SheetTable, within_limits
from editor.exchange.word_lists.reader import read_words
from editor.exchange.word_lists.word_file import A_HEADING, WordFile
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted

_HEADS_WORDS = re.compile(r"\b(words?|spellings?)\b", re.IGNORECASE)
_HEADER_WITHIN = 5  # rows
_LONGEST_HEADING = 3  # words
_LABELLED = re.compile(r"([^:]*?)(?::|\s[-–—]\s)(.*)", re.DOTALL)
_SEPARATORS = re.compile(r"[,;\t\n]|(?<=\w) {2,}(?=\w)")
# A bullet or a number before a word, and quotes or a mark after it: "1. cake*"
_TRIMMINGS = re.compile(r'^\s*(?:\d+[.)]?\s+|[-*•]\s*|")*|["*.\s]*$')


def read_spelling_list(path: Path) -> WordFile:
    """Reads every word of a list, in order, and names all that it passes over. Raises BadInput."""
    if path.suffix.lower() == ".json":
        return read_words(path)
    found = WordFile()
    with errors_about(path):
        tables = _tables(path)
        by_capitals = _capitals_mark_headings(tables)
        for table in tables:
            for place, cells in _rows_of_words(table, found):
                _read_row(place, cells, found, by_capitals)
    return found


def _tables(path: Path) -> list[SheetTable]:
    content = worksheets_or_text(path)
    if not isinstance(content, str):
        return content
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        return [SheetTable(within_limits(split_rows(content, suffix, lambda lines: 0)))]
    numbered = enumerate(with_lf(content).split("\n"), 1)
    lines = (SheetLine(number, line.split("\t")) for number, line in numbered)
    return [SheetTable(within_limits(line for line in lines if line.filled))]


def _capitals_mark_headings(tables: list[SheetTable]) -> bool:
    """Whether few of the words are written like "Review", so that such a one is a heading."""
    cells = (text for table in tables for line in table.lines for text in line.filled)
    pieces = (_TRIMMINGS.sub("", piece) for cell in cells for piece in _SEPARATORS.split(cell))
    words = list(filter(str.isalpha, pieces))
    return 2 * sum(word.istitle() for word in words) < len(words)


def _rows_of_words(table: SheetTable, found: WordFile) -> Iterator[tuple[str, list[str]]]:
    """Each row's place and cells. Under a header, only the columns that it says hold words."""
    header = next(filter(_is_a_header, table.lines[:_HEADER_WITHIN]), None)
    headings = header.texts if header else []
    columns = [at for at, text in enumerate(headings) if _HEADS_WORDS.search(text)]
    found.unread += [quoted(text) for at, text in enumerate(headings) if text and at not in columns]
    for line in table.lines:
        place = f"{table.worksheet or ''} row {line.number}".strip()
        if problem := line.problem_in(columns or range(len(line.cells))):
            raise BadInput("bad_row", f"In {place}: {problem}")
        if line.is_comment or (header and line.number <= header.number):
            found.pass_over(place, ", ".join(line.filled), A_HEADING)
        else:
            yield place, list(filter(None, map(line.text_at, columns))) if header else line.filled


def _is_a_header(line: SheetLine) -> bool:
    are_short = all(len(text.split()) <= _LONGEST_HEADING for text in line.filled)
    return len(line.filled) > 1 and are_short and any(map(_HEADS_WORDS.search, line.filled))


def _read_row(place: str, cells: list[str], found: WordFile, by_capitals: bool) -> None:
    def is_a_heading(cell: str) -> bool:
        is_labelled = bool(_LABELLED.match(cell) or _SEPARATORS.search(cell))
        is_set_apart = by_capitals and cell.split()[0].istitle()
        return not is_labelled and (is_set_apart or bool(_HEADS_WORDS.fullmatch(cell)))

    if cells and all(map(is_a_heading, cells)):
        found.pass_over(place, ", ".join(cells), A_HEADING)
        return
    for cell in cells:
        for piece in _pieces(place, cell, found, by_capitals):
            text = _TRIMMINGS.sub("", piece)
            if text and not text.isdigit():
                found.take(place, text)


def _pieces(place: str, cell: str, found: WordFile, by_capitals: bool) -> list[str]:
    """The parts of a cell that should each be a word: "Week 2: cake gate", or "cake: a food"."""
    labelled = _LABELLED.match(cell)
    if not labelled:
        return _SEPARATORS.split(cell)
    label, rest = _TRIMMINGS.sub("", labelled[1]), labelled[2].strip()
    pieces = _SEPARATORS.split(rest)
    is_a_list = len(pieces) > 1 and all(len(piece.split()) <= 1 for piece in pieces)
    is_like_a_word = label.isalpha() and not (by_capitals and label.istitle())
    if is_like_a_word and rest and not is_a_list:
        found.pass_over(place, rest, "a note")
        return [label]
    found.pass_over(place, label, A_HEADING)
    return pieces if len(pieces) > 1 or not rest.islower() else rest.split()
