"""Finds the boards in a file of any form: JSON, JSON Lines, CSV, xlsx or plain text."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from editor.exchange.boards.agreement import agreed_readings
from editor.exchange.boards.questions import Question
from editor.exchange.boards.reader import BoardReader, ReadBoard
from editor.exchange.boards.rows import board_rows
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.boards.splitting import Part
from editor.exchange.dates import DateOrder, dates_in_line
from editor.exchange.limits import HEADER_WITHIN, MOST_ROWS, too_many_rows
from editor.exchange.reading import parse_json, tidy_keys, with_lf, without_schema
from editor.exchange.sheets.reader import text_unless_workbook
from editor.exchange.sheets.table import text_of
from editor.games.catalog import Catalog
from editor.games.models import tidy_key
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about

# Closer than a first bracket, since a sheet's title may be "[Draft] January".
_JSON_START = re.compile(r'(?:#.*+|\s)*+(?:\{\s*+["}\']|\[\s*+[\[\]{"]|[\[{]\s*+\Z)')
# A list or object that is laid out over lines leaves its first line open.
_JSON_LEFT_OPEN = re.compile(r"\s*+(?:\[|.*[\[{,][ \t]*+\n)")
_JSON_LINE = re.compile(r"^[ \t]*+\{.*\}[ \t]*+$", re.MULTILINE)

_LONGEST_LINE = 500
_ROWS_OF_LETTERS = re.compile(r"[a-z]{3}[/|][a-z]{3,6}[/|]", re.IGNORECASE)


class FoundBoard(NamedTuple):
    """A board as it stands in a file, or the reason that it cannot be read."""

    place: str  # such as "row 3"
    board: ReadBoard
    fault: str = ""
    document: object = None  # its own share of the file
    question: Question | None = None  # if the fault is one that a person can settle


def find_boards(
    path: Path, reader: BoardReader, source: BoardOrigin, order: DateOrder | None
) -> list[FoundBoard]:
    """Finds a file's boards by its content. Its name only chooses the message for a broken one."""
    with errors_about(path):
        text = with_lf(text_unless_workbook(path) or "")
        is_named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        if _is_json(text) or (is_named_json and text.lstrip().startswith(("{", "[", "/"))):
            return boards_in_json(text, reader, source)
        if _is_plain_text(text, reader.catalog):
            return _boards_in_text(text, reader.catalog)
    rows = board_rows(path, reader, source, order)
    source = source._replace(is_alone=len(rows) == 1)
    return [_found_at(place, partial(_row_board, read, reader, source)) for place, read in rows]


def _found_at(place: str, read: Callable[[], tuple[ReadBoard, object]]) -> FoundBoard:
    """Reads one board. A fault is kept with its place, so that later boards are still read."""
    try:
        board, document = read()
    except BadInput as error:
        question = error if isinstance(error, Question) else None
        return FoundBoard(place, ReadBoard({}), error.message, None, question)
    return FoundBoard(place, board, "", document)


def _row_board(
    read: Callable[[], JsonObject], reader: BoardReader, source: BoardOrigin
) -> tuple[ReadBoard, object]:
    cells = read()
    return reader.read(cells, source, keeps=False), cells


def _filled_lines(text: str) -> list[tuple[int, str]]:
    """Numbers the lines of a text, and leaves out blank lines and # comments."""
    stripped = enumerate(map(str.strip, io.StringIO(text)), 1)
    filled = ((number, line) for number, line in stripped if line and line[0] != "#")
    lines = list(islice(filled, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    return lines


def _is_mode(text: str, catalog: Catalog) -> bool:
    return catalog.find(text) is not None


# JSON: one document, or one a line.


def _is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def boards_in_json(text: str, reader: BoardReader, source: BoardOrigin) -> list[FoundBoard]:
    try:
        value = parse_json(text)
    except BadInput:
        if _JSON_LEFT_OPEN.match(text) or not _JSON_LINE.search(text):
            raise
        source = source._replace(is_alone=False)
        return [
            _found_at(f"line {n}", partial(_json_line, line, reader, source))
            for n, line in _filled_lines(text)
        ]
    parts = parts_of(value, reader, source)
    source = source._replace(is_alone=len(parts) == 1)
    agreed = agreed_readings(reader, [(part.document, source) for part in parts])
    source = source._replace(agreed=agreed)
    return [board_of(part, f"board {n}", reader, source) for n, part in enumerate(parts, 1)]


def board_of(part: Part, place: str, reader: BoardReader, source: BoardOrigin) -> FoundBoard:
    return _found_at(place, partial(_json_part, part, reader, source))


def parts_of(value: object, reader: BoardReader, source: BoardOrigin) -> list[Part]:
    fields = without_schema(tidy_keys(value)) if isinstance(value, dict) else {}
    if not isinstance(fields.get("boards"), list):
        return reader.parts(value, source)
    if shared := sorted(fields.keys() & {"mode", "letters", "date"}):
        fault = f'"{shared[0]}" stands beside "boards", where it would be lost'
        raise BadInput("bad_json", f"{fault}. Give it in each board.")
    around = tuple(key for key in fields if key != "boards")
    assert isinstance(value, dict)
    key = next(key for key in value if tidy_key(key) == "boards")
    parts = reader.parts(fields["boards"], source)
    return [p._replace(around=around + p.around, place=(key, *p.place)) for p in parts]


def _json_part(part: Part, reader: BoardReader, source: BoardOrigin) -> tuple[ReadBoard, object]:
    board = reader.read(part.document, source)
    return board._replace(unread={**dict.fromkeys(part.around), **board.unread}), part.document


def _json_line(line: str, reader: BoardReader, source: BoardOrigin) -> tuple[ReadBoard, object]:
    try:
        return _json_part(Part(parse_json(line)), reader, source)
    except BadInput as error:
        raise BadInput(error.code, error.message.replace("at line 1, ", "at ")) from error


# Plain text: one board a line, such as `classic STAR/ENIL/DOPE/MUCH 2027-01-04`.


def _is_plain_text(text: str, catalog: Catalog) -> bool:
    """Tells plain text from a sheet: its modes stand among words, never in a cell of their own."""
    head = [line[:_LONGEST_LINE] for _, line in _filled_lines(text[:100_000])[:HEADER_WITHIN]]
    rows = (cells for line in head if len(cells := re.split("[,;\t]", line)) > 1)
    texts = (text_of(cell).strip('"').lower() for row in rows for cell in row)
    if any(cell == "mode" or _is_mode(cell, catalog) for cell in texts):
        return False
    return any(any(_modes_in(line.split(), catalog)) for line in head)


def _boards_in_text(text: str, catalog: Catalog) -> list[FoundBoard]:
    lines = [(number, " ".join(text_of(line).split())) for number, line in _filled_lines(text)]
    header = next((n for n, line in lines[:HEADER_WITHIN] if _is_header(line)), 0)
    found = (
        (number, line, _found_at(f"line {number}", partial(_line_board, line, catalog)))
        for number, line in lines
        if line and not _is_header(line)
    )
    # Above a header, what is nothing like a board is a title.
    return [
        board
        for n, line, board in found
        if n > header or not board.fault or _ROWS_OF_LETTERS.search(line)
    ]


def _is_header(line: str) -> bool:
    return {"mode", "letters"} <= set(line[:_LONGEST_LINE].lower().split()) and "/" not in line


def _line_board(line: str, catalog: Catalog) -> tuple[ReadBoard, object]:
    """Takes the first reading of a line that makes a board: a row may spell a mode, like MEGA."""
    if len(line) > _LONGEST_LINE:
        raise BadInput("bad_row", f"It is too long: the limit is {_LONGEST_LINE} characters.")
    complaints = []
    for date, words in _dates_in(line):
        for mode, letters in _modes_in(words, catalog):
            name = catalog.mode(mode).name
            fields: JsonObject = {
                "mode": name,
                catalog.game(name).proposal_keys[0]: letters or None,
            }
            try:
                catalog.game(name).read_proposal(catalog.offered_mode(name).name, fields)
            except BadInput as error:
                complaints.append(error.message)
            else:
                return ReadBoard(fields | {"date": date}), line
    fault = complaints[0] if complaints else f"It names no mode: {', '.join(catalog.offered)}."
    hint = "" if _ROWS_OF_LETTERS.search(line) else " If the line is a title, start it with #."
    raise BadInput("bad_row", fault + hint)


def _dates_in(line: str) -> list[tuple[str | None, list[str]]]:
    """Each way to take a date out of the line, with the words that are left."""
    ways: list[tuple[str | None, list[str]]] = [
        (date, rest.split()) for date, rest in dates_in_line(line)
    ]
    return ways or [(None, line.split())]


def _modes_in(words: list[str], catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each way to take a mode out of the words, with what is left; two-word modes first."""
    for length in (2, 1):
        for at in range(len(words) - length + 1):
            if _is_mode(mode := " ".join(words[at : at + length]).rstrip(":"), catalog):
                yield mode, " ".join([*words[:at], *words[at + length :]])
