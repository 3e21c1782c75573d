"""Reads a word list of any form. WORD is itself a word, so a sheet's header needs evidence."""

import re
from pathlib import Path

from editor.errors import BadInput, errors_about
from editor.exchange.limits import HEADER_WITHIN, MOST_ROWS, MOST_WORDS, too_many_rows
from editor.exchange.reading import parse_json, with_lf
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.header import WantedColumns, data_lines
from editor.exchange.sheets.reader import worksheets_or_text
from editor.exchange.sheets.table import Line, Table, refuse_several, within_limits
from editor.exchange.word_lists.document import words_in_document
from editor.exchange.word_lists.text import words_in_text
from editor.exchange.word_lists.word_file import WordFile
from editor.phrases import quoted

_WANTED = WantedColumns({"word": ["words"]}, ["word"])
_DELIMITERS = ",;\t"
# Closer than a first bracket, since a title may be "[Draft] Animals".
_JSON_START = re.compile(r'\s*+[\[{]\s*+["\[\]{}]')


def read_words(path: Path) -> WordFile:
    """Reads a word list, in order. One in which every line is passed over is refused."""
    with errors_about(path):
        content = worksheets_or_text(path)
        if isinstance(content, str):
            found = _words_in_text(content, path.suffix.lower())
        else:
            found = _words_in_worksheets(content)
        if found.passed_over and not found.words:
            lines = ["No words were found in it.", *found.remarks, "Put one word on each line."]
            raise BadInput("bad_word", "\n".join(lines))
    return found


def _words_in_text(text: str, suffix: str) -> WordFile:
    if _JSON_START.match(text):
        return words_in_document(parse_json(text))
    if any(delimiter in text for delimiter in _DELIMITERS):
        table = Table(within_limits(split_rows(text, suffix, _WANTED.fitness), MOST_WORDS))
        # In other text "cat, dog" is more likely two words than a word and a note.
        if _has_columns(table) and (suffix in (".csv", ".tsv") or _header(table)):
            return _words(table, MOST_WORDS)
    return words_in_text(with_lf(text), suffix)


def _words_in_worksheets(tables: list[Table]) -> WordFile:
    chosen = [table for table in tables if _header(table)] or tables
    refuse_several(chosen)
    return _words(chosen[0], MOST_ROWS) if chosen else WordFile()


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
    # A title of one word stands alone in its row, and a heading is shorter than a note.
    if len(above) == 1 == len(above[0].filled) and len(header.filled) > 1:
        is_set_apart = header.number > above[0].number + 1
        if is_set_apart or all(len(text.split()) < 3 for text in header.filled):
            return header
    return header if all(line.is_prose for line in above) else None


def _words(table: Table, most: int) -> WordFile:
    found, lines = WordFile(), table.lines
    if header := _header(table):
        position = _WANTED.positions(header.texts, header.number)["word"]
        for title in lines[: lines.index(header)]:
            if not title.is_prose and len(title.filled) == 1:
                found.pass_over(f"row {title.number}", title.filled[0], "a title")
        found.unread = [quoted(text) for text in header.filled if text != header.texts[position]]
        lines = data_lines(lines, header, _WANTED)
    lines = [line for line in lines if not line.is_comment]
    if not header and lines:
        if _is_headed_otherwise(lines):
            found.pass_over(f"row {lines[0].number}", ", ".join(lines.pop(0).filled), "a heading")
        position = min(map(_first_text, lines))
        _refuse_words_elsewhere(lines, position)
        found.unread = ["the other columns"] * _has_columns(table)
    if len(lines) > most:
        raise too_many_rows(most)
    for line in lines:
        if problem := line.problem_in([position]):
            raise BadInput("bad_row", f"Row {line.number}: {problem}")
        if word := line.text_at(position):
            found.take(f"row {line.number}", word)
    return found


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.,]+", text))


def _is_headed_otherwise(lines: list[Line]) -> bool:
    """Whether the first row heads definitions, or has text where the next ones have numbers."""
    first, *rest = lines[:HEADER_WITHIN]
    return bool(rest) and any(
        (at > 0 and text.lower() in ("definition", "meaning", "clue", "note", "notes"))
        or (text and not _is_number(text) and all(_is_number(line.text_at(at)) for line in rest))
        for at, text in enumerate(first.texts)
    )


def _first_text(line: Line) -> int:
    """The column of a row's word, which a rank or a count may stand before."""
    texts = enumerate(line.texts)
    return next((at for at, text in texts if text and not _is_number(text)), len(line.texts))


def _refuse_words_elsewhere(lines: list[Line], position: int) -> None:
    mend = 'Put one word in each row of the first column, or head the right column "word".'
    if len(lines) == 1 and len(lines[0].filled) > 1 and all(map(str.isalpha, lines[0].filled)):
        raise BadInput("bad_row", f"Row {lines[0].number} holds several words. {mend}")
    for line in lines:
        if not line.text_at(position):
            raise BadInput("bad_row", f"Row {line.number} has nothing in the first column. {mend}")
