"""Reads a word list from text or a sheet. WORD is itself a word, so a header needs evidence."""

from pathlib import Path

from editor.errors import BadInput, errors_about
from editor.exchange.limits import MOST_ROWS, MOST_WORDS, too_many_rows
from editor.exchange.reading import with_lf
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.header import WantedColumns, data_lines
from editor.exchange.sheets.reader import worksheets_or_text
from editor.exchange.sheets.table import (
    Line,
    Table,
    refuse_several,
    text_of,
    unguarded,
    within_limits,
)

_WANTED = WantedColumns({"word": ["words"]}, ["word"])
_DELIMITERS = ",;\t"


def read_words(path: Path) -> list[str]:
    """Reads a word list, in order: one word a line, or one column of a sheet."""
    with errors_about(path):
        content = worksheets_or_text(path)
        if isinstance(content, str):
            return _words_in_text(content, path.suffix.lower())
        return _words_in_worksheets(content)


def _words_in_text(text: str, suffix: str) -> list[str]:
    if any(delimiter in text for delimiter in _DELIMITERS):
        table = Table(within_limits(split_rows(text, suffix, _WANTED.fitness), MOST_WORDS))
        # In other text "cat, dog" is more likely two words than a word and a note. It is kept
        # whole, for the caller to report.
        if _has_columns(table) and (suffix in (".csv", ".tsv") or _header(table)):
            return _words(table, MOST_WORDS)
    lines = [line for line in with_lf(text).split("\n") if line]
    if len(lines) > MOST_WORDS:
        raise too_many_rows(MOST_WORDS)
    if lines and _bare(lines[0]).lower() == "sep=":
        del lines[0]
    return [word for word in map(_bare, lines) if word]


def _words_in_worksheets(tables: list[Table]) -> list[str]:
    chosen = [table for table in tables if _header(table)] or tables
    refuse_several(chosen)
    return _words(chosen[0], MOST_ROWS) if chosen else []


def _bare(line: str) -> str:
    # A spreadsheet that saves one column may add quotes and empty cells.
    return unguarded(text_of(text_of(line).strip(f'{_DELIMITERS} "')))


def _has_columns(table: Table) -> bool:
    return any(len(line.filled) > 1 for line in table.lines)


def _header(table: Table) -> Line | None:
    if not _has_columns(table) and (table.worksheet is None or len(table.lines) < 2):
        return None
    header = _WANTED.find_header(table.lines)
    # "word,120" is a word and its count.
    if header is None or any(text.isdigit() for text in header.filled):
        return None
    above = table.lines[: table.lines.index(header)]
    # Past the first column, WORD cannot be one of the list's own words.
    if not _WANTED.is_complete(header.filled[:1]):
        return header
    # A blank row sets a title apart, even a title of one word.
    if len(above) == 1 and header.number > above[0].number + 1 and len(header.filled) > 1:
        return header if len(above[0].filled) == 1 else None
    return header if all(line.is_prose for line in above) else None


def _words(table: Table, most: int) -> list[str]:
    lines = table.lines
    if header := _header(table):
        position = _WANTED.positions(header.texts, header.number)["word"]
        lines = data_lines(lines, header, _WANTED)
    else:
        position = min(line.texts.index(line.filled[0]) for line in lines)
        _refuse_words_elsewhere(lines, position)
    if len(lines) > most:
        raise too_many_rows(most)
    for line in lines:
        if problem := line.problem_in([position]):
            raise BadInput("bad_row", f"Row {line.number}: {problem}")
    return [word for line in lines if (word := line.text_at(position))]


def _refuse_words_elsewhere(lines: list[Line], position: int) -> None:
    mend = 'Put one word in each row of the first column, or head the right column "word".'
    if len(lines) == 1 and len(lines[0].filled) > 1 and all(map(str.isalpha, lines[0].filled)):
        raise BadInput("bad_row", f"Row {lines[0].number} holds several words. {mend}")
    for line in lines:
        if not line.text_at(position):
            raise BadInput("bad_row", f"Row {line.number} has nothing in the first column. {mend}")
