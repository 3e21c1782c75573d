"""Finds the rows of headings in a word list: at its top, or where two lists were pasted together.

WORD, TERM and COUNT are words too, so a row is never a heading by its first cell alone. The
best evidence is a column of numbers: a heading has text where every entry has a number. Without
one, all of a row's words must be usual names for columns.
"""

import re
from collections.abc import Sequence

from editor.exchange.sheets.summaries import Texts, cell_at, is_number, letter_case
from editor.words.vocabulary import load_vocabulary

_WORDS = "word|term|lemma|entry|headword|answer|spelling|token|text|string|name|vocabulary"
_NOTES = "definition|meaning|clue|note|comment|remark|description|hint"
_OTHERS = (
    "count|frequency|freq|score|rank|number|integer|int|total|length|points|level|grade|value"
    "|occurrences|id|pos|part|of|speech|type|category|theme|source|date|added|by|details|example"
)
_NAMES_THE_WORDS = re.compile(rf"(?:{_WORDS})s?", re.IGNORECASE)
_NAMES_NOTES = re.compile(rf"(?:{_NOTES})s?", re.IGNORECASE)
_NAMES_A_COLUMN = re.compile(rf"(?:{_WORDS}|{_NOTES}|{_OTHERS})s?", re.IGNORECASE)
# What people type where they have no number.
_NO_NUMBER = re.compile(
    r"\W*|#.+|.*\d.*|n/?a|nan|-?inf(?:inity)?|none|null|nil|tb[cd]|unknown|many|few", re.IGNORECASE
)
_LETTERS = re.compile(r"[^\W\d_]+")
_TALLEST_HEADER = 3
_SAMPLE = 1000


def heading_rows(rows: Sequence[Texts]) -> set[int]:
    """Gives the indexes of the rows that head columns, and of any titles right above the first."""
    sample = rows[:_SAMPLE]
    numeric = _columns_of_numbers(sample)
    headings: set[int] = set()
    texts_of_headings: set[tuple[str, ...]] = set()
    for at, row in enumerate(rows):
        filled = tuple(text.lower() for text in row if text)
        if not filled or any(map(is_number, filled)):
            continue
        is_a_heading = (
            filled in texts_of_headings
            or _is_all_headings(filled)
            or (at == 0 and len(rows) > 1 and any(map(_NAMES_NOTES.fullmatch, filled[1:])))
            or _heads_numbers(at, rows, numeric, follows_a_heading=bool(headings))
        )
        if is_a_heading:
            headings.add(at)
            if len(filled) > 1:
                texts_of_headings.add(filled)
    return headings | _titles(sample, headings, numeric)


def _heads_numbers(
    at: int, rows: Sequence[Texts], numeric: list[int], *, follows_a_heading: bool
) -> bool:
    """Whether a row has text in a column of numbers, and is no entry with a word for its score."""
    row = rows[at]
    cells = (cell_at(row, column) for column in numeric)
    over_numbers = [text for text in cells if not _NO_NUMBER.fullmatch(text)]
    if not over_numbers:
        return False
    first_cell = next(text for text in row if text)
    if _NAMES_THE_WORDS.fullmatch(first_cell) or any(map(_NAMES_A_COLUMN.fullmatch, over_numbers)):
        return True
    if at >= _TALLEST_HEADER or any(map(_has_a_number, rows[:at])):
        return False
    return not (follows_a_heading and _is_like_an_entry(row, rows[:_SAMPLE]))


def _is_like_an_entry(row: Texts, rows: Sequence[Texts]) -> bool:
    """Tells "otter, twice" from a header's second row: it has a word, written as the others are."""
    word = _first_text(row)
    cases = {letter_case(_first_text(each)) for each in rows if _has_a_number(each)}
    return letter_case(word) in cases and word.lower() in load_vocabulary().lexicon


def _first_text(row: Texts) -> str:
    return next((text for text in row if text and not is_number(text)), "")


def _has_a_number(row: Texts) -> bool:
    return any(map(is_number, row))


def _is_all_headings(filled: Texts) -> bool:
    """Whether a row says no more than "word, count" does."""
    words = _LETTERS.findall(" ".join(filled))
    return (
        len(words) > 1
        and all(map(_NAMES_A_COLUMN.fullmatch, words))
        and any(map(_NAMES_THE_WORDS.fullmatch, words))
    )


def _columns_of_numbers(rows: Sequence[Texts]) -> list[int]:
    """The columns that hold mostly numbers from their first one on, and are not headed as notes."""
    found = []
    for column in range(max(map(len, rows), default=0)):
        texts = [text for row in rows if (text := cell_at(row, column))]
        first = next((at for at, text in enumerate(texts) if is_number(text)), None)
        if first is None or first > _TALLEST_HEADER:
            continue
        headings, values = texts[:first], texts[first:]
        is_mostly_numbers = 2 * sum(map(is_number, values)) > len(values)
        if is_mostly_numbers and not any(map(_NAMES_NOTES.fullmatch, headings)):
            found.append(column)
    return found


def _titles(rows: Sequence[Texts], headings: set[int], numeric: list[int]) -> set[int]:
    """The rows above the first heading that are not like the entries below it."""
    first = min(headings, default=0)
    below = (row for at, row in enumerate(rows) if at > first and at not in headings)
    entries = [[text for text in row if text] for row in below if any(row)]
    if first >= _TALLEST_HEADER or all(len(row) < 2 for row in entries):
        return set()
    cases = {letter_case(_first_text(row)) for row in entries}

    def is_a_title(row: Texts) -> bool:
        text = _first_text(row)
        is_unlike = letter_case(text) not in cases or bool(_NAMES_A_COLUMN.fullmatch(text))
        return not _has_a_number(row) and (is_unlike or bool(numeric))

    return {at for at in range(first) if is_a_title(rows[at])}
