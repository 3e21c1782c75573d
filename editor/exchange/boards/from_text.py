"""Boards in plain text, one a line, such as `classic STAR/ENIL/DOPE/MUCH 2027-01-04`."""

import re
from collections.abc import Iterator
from functools import partial

from editor.errors import BadInput
from editor.exchange.boards.found import FoundBoard, filled_lines, found_at, is_mode, typed
from editor.exchange.sheets.cells import text_of
from editor.exchange.sheets.limits import HEADER_WITHIN
from editor.games.catalog import Catalog
from editor.games.published import JsonObject

_LONGEST_LINE = 500
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# Looser than what read_date takes, so that a bad date is refused as a date.
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|{_DAY}(?: of)?[ -][a-z]{{3,9}}\.?,?[ -]\d{{2,4}}"
    rf"|[a-z]{{3,9}}\.? {_DAY},? \d{{4}})"
)
# SUN before a date may be its weekday, or the board's last row.
_DATES = [
    re.compile(rf"(?<!\S)({weekday}{_DATE})[:,]?(?!\S)", re.IGNORECASE)
    for weekday in (r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? ", "")
]
_ROWS = re.compile(r"[a-z]{3}[/|][a-z]{3,5}[/|]", re.IGNORECASE)


def is_plain_text(text: str, catalog: Catalog) -> bool:
    """Modes stand among the words of its lines, and never in a cell of their own."""
    head = [line[:_LONGEST_LINE] for _, line in filled_lines(text[:100_000])[:HEADER_WITHIN]]
    rows = (cells for line in head if len(cells := re.split("[,;\t]", line)) > 1)
    texts = (text_of(cell).strip('"').lower() for row in rows for cell in row)
    if any(cell == "mode" or is_mode(cell, catalog) for cell in texts):
        return False
    return any(any(_modes_in(line.split(), catalog)) for line in head)


def boards_in_text(text: str, catalog: Catalog) -> list[FoundBoard]:
    lines = [(number, " ".join(text_of(line).split())) for number, line in filled_lines(text)]
    header = next((n for n, line in lines[:HEADER_WITHIN] if _is_header(line)), 0)
    found = (
        (number, line, found_at(f"line {number}", partial(_fields, line, catalog)))
        for number, line in lines
        if line and not _is_header(line)
    )
    # Above a header, what is nothing like a board is a title.
    return [board for n, line, board in found if n > header or board.fields or _ROWS.search(line)]


def _is_header(line: str) -> bool:
    return {"mode", "letters"} <= set(line[:_LONGEST_LINE].lower().split()) and "/" not in line


def _fields(line: str, catalog: Catalog) -> JsonObject:
    """The first reading that makes a board, since a row such as MEGA may look like a mode."""
    if len(line) > _LONGEST_LINE:
        raise BadInput("bad_row", f"It is too long: the limit is {_LONGEST_LINE} characters.")
    complaints = []
    for date, words in _dates_in(line):
        for mode, letters in _modes_in(words, catalog):
            fields = typed(mode, letters, catalog)
            try:
                catalog.game(fields["mode"]).read_proposal(fields["mode"], fields)
            except BadInput as error:
                complaints.append(error.message)
            else:
                return fields | {"date": date}
    fault = complaints[0] if complaints else f"It names no mode: {', '.join(catalog.modes)}."
    hint = "" if _ROWS.search(line) else " If the line is a title, start it with #."
    raise BadInput("bad_row", fault + hint)


def _dates_in(line: str) -> list[tuple[str | None, list[str]]]:
    """Each way to take a date out of the line, with the words that are left."""
    matches = filter(None, (pattern.search(line) for pattern in _DATES))
    ways: list[tuple[str | None, list[str]]] = [
        (match[1], f"{line[: match.start()]} {line[match.end() :]}".split()) for match in matches
    ]
    return ways or [(None, line.split())]


def _modes_in(words: list[str], catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each way to take a mode out of the words, with what is left; two-word modes first."""
    for length in (2, 1):
        for at in range(len(words) - length + 1):
            if is_mode(mode := " ".join(words[at : at + length]).rstrip(":"), catalog):
                yield mode, " ".join([*words[:at], *words[at + length :]])
