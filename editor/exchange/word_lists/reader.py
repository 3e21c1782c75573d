"""Reads a word list of any form. WORD is itself a word, so a sheet's header needs evidence."""

import re
from collections.abc import Iterable
from pathlib import Path

from editor.exchange.limits import MOST_ROWS, MOST_WORDS, too_many_rows
from editor.exchange.reading import parse_json, with_lf
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.header import WantedColumns, data_lines, second_header
from editor.exchange.sheets.reader import worksheets_or_text
from editor.exchange.sheets.summaries import is_a_label, is_number, letter_case, summary_rows
from editor.exchange.sheets.table import SheetLine, SheetTable, refuse_several, within_limits
from editor.exchange.word_lists.document import words_in_document
from editor.exchange.word_lists.headings import heading_rows
from editor.exchange.word_lists.text import words_in_text
from editor.exchange.word_lists.word_file import A_HEADING, A_SUMMARY, WordFile
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted

_WANTED = WantedColumns({"word": ["words"]}, ["word"])
_DELIMITERS = ",;\t"
# A first bracket is not enough, since a title may be "[Draft] Animals". JSON under a comment
# is still JSON, and its keys must not be read as words.
_JSON_START = re.compile(r'\s*+(?:(?://|/\*|#)[^\r\n]*+\s*+)*+[\[{]\s*+["\[\]{}]')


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
        table = SheetTable(within_limits(split_rows(text, suffix, _WANTED.fitness), MOST_WORDS))
        # In other text "cat, dog" is more likely two words than a word and a note.
        if _has_columns(table) and (suffix in (".csv", ".tsv") or _header(table)):
            return _words(table, MOST_WORDS)
    return words_in_text(with_lf(text), suffix)


def _words_in_worksheets(tables: list[SheetTable]) -> WordFile:
    chosen = [table for table in tables if _header(table)] or tables
    refuse_several(chosen)
    return _words(chosen[0], MOST_ROWS) if chosen else WordFile()


def _has_columns(table: SheetTable) -> bool:
    return any(len(line.filled) > 1 for line in table.lines)


def _header(table: SheetTable) -> SheetLine | None:
    """The row that heads a column "word", unless WORD there may be one of the list's own words."""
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
    if len(above) == 1 and len(above[0].filled) == 1 and len(header.filled) > 1:
        is_set_apart = header.number > above[0].number + 1
        if is_set_apart or all(len(text.split()) < 3 for text in header.filled):
            return header
    return header if all(line.is_prose for line in above) else None


def _words(table: SheetTable, most: int) -> WordFile:
    """Reads the column of words, and names each row that is passed over with its reason."""
    found = WordFile()
    header = _header(table)
    lines = [line for line in table.lines if line is header or not line.is_comment]
    rows = [line.texts for line in lines]
    headings = heading_rows(rows)
    if header:
        position = _WANTED.positions(header.texts, header.number)["word"]
        found.unread = [quoted(text) for text in header.filled if text != header.texts[position]]
        reasons = _reasons_around(header, lines, headings, position)
    else:
        entries = (row for at, row in enumerate(rows) if at not in headings)
        position = _column_of_words(entries)
        reasons = dict.fromkeys(headings, A_HEADING)
        if _has_columns(table):
            found.unread = ["the other columns"]
    reasons |= dict.fromkeys(summary_rows(rows, position, reasons), A_SUMMARY)
    entry_lines = [line for at, line in enumerate(lines) if at not in reasons]
    if len(entry_lines) > most:
        raise too_many_rows(most)
    if not header:
        _refuse_words_elsewhere(entry_lines, position)
    for at, line in enumerate(lines):
        place = f"row {line.number}"
        if at in reasons:
            if reasons[at]:
                found.pass_over(place, ", ".join(line.filled), reasons[at])
        elif problem := line.problem_in([position]):
            raise BadInput("bad_row", f"Row {line.number}: {problem}")
        elif word := line.text_at(position):
            found.take(place, word)
        else:
            found.pass_over(place, ", ".join(line.filled), "no word")
    return found


def _reasons_around(
    header: SheetLine, lines: list[SheetLine], headings: set[int], position: int
) -> dict[int, str]:
    """The rows that are not entries, by index, each with the reason to give a person.

    The reason is empty for the header and for prose above it, which are skipped without a remark.
    """
    start = lines.index(header)
    if len(header.filled) == 1:
        headings = headings | _lone_heading_again(lines, start, position)
    for at in sorted(headings):
        if at > start and _WANTED.named_in(lines[at].texts).get("word", position) != position:
            raise second_header(lines[at])
    others = [line for at, line in enumerate(lines) if at == start or at not in headings]
    data = {line.number: line for line in data_lines(others, header, _WANTED)}
    reasons = {start: ""}
    for at, line in enumerate(lines):
        if at < start and line.number in data:
            raise BadInput("bad_row", f"Row {line.number}: {data[line.number].problem}")
        if at < start and line.is_prose:
            reasons[at] = ""
        elif at != start and line.number not in data:
            reasons[at] = "a title" if at < start and len(line.filled) == 1 else A_HEADING
    return reasons


def _lone_heading_again(lines: list[SheetLine], start: int, position: int) -> set[int]:
    """Under the heading "Word", that text is the heading again if no entry is written so."""
    heading = lines[start].text_at(position)
    below = {at: line.text_at(position) for at, line in enumerate(lines) if at > start}
    cases = {letter_case(text) for text in below.values() if text != heading}
    if letter_case(heading) in cases:
        return set()
    return {at for at, text in below.items() if text == heading}


def _column_of_words(rows: Iterable[list[str]]) -> int:
    """The first column with text, which a rank or a count may stand before."""
    firsts = []
    for row in rows:
        texts = (at for at, text in enumerate(row) if text and not is_number(text))
        if (at := next(texts, None)) is not None:
            firsts.append((is_a_label(row[at]), at))
    # A "Total" may stand under the ranks, so it counts only where there is nothing else.
    return min(firsts, default=(False, 0))[1]


def _refuse_words_elsewhere(lines: list[SheetLine], position: int) -> None:
    mend = 'Put one word in each row of the first column, or head the right column "word".'
    if len(lines) == 1 and len(lines[0].filled) > 1 and all(map(str.isalpha, lines[0].filled)):
        raise BadInput("bad_row", f"Row {lines[0].number} holds several words. {mend}")
    for line in lines:
        if not line.text_at(position):
            raise BadInput("bad_row", f"Row {line.number} has nothing in the first column. {mend}")
