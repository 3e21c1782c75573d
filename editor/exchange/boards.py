"""Finds the boards in a file of any form: JSON, JSON Lines, CSV, xlsx or plain text."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from editor.errors import BadInput, errors_about
from editor.exchange.dates import DateOrder, looks_like_a_date
from editor.exchange.limits import HEADER_WITHIN, MOST_ROWS, too_many_rows
from editor.exchange.reading import parse_json, tidy_keys, with_lf, without_schema
from editor.exchange.sheets.reader import Row, Sheet, read_sheet, text_unless_workbook
from editor.exchange.sheets.table import text_of
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.phrases import quoted

# Closer than a first bracket, since a sheet's title may be "[Draft] January".
_JSON_START = re.compile(r'(?:#.*+|\s)*+(?:\{\s*+["}\']|\[\s*+[\[\]{"]|[\[{]\s*+\Z)')
# A list or object that is laid out over lines leaves its first line open.
_JSON_LEFT_OPEN = re.compile(r"\s*+(?:\[|.*[\[{,][ \t]*+\n)")
_JSON_LINE = re.compile(r"^[ \t]*+\{.*\}[ \t]*+$", re.MULTILINE)

_WORD_LISTS = ("listed", "bonus")
_COLUMNS = MappingProxyType(
    dict.fromkeys(("mode", "letters", "date", "target"), ())
    | {name: (f"{name} words",) for name in _WORD_LISTS}
)
_LOOSER_HEADINGS = MappingProxyType(
    {"mode": ("type",), "letters": ("board", "grid", "start"), "date": ("day",)}
)

_LONGEST_LINE = 500
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# Looser than what read_date takes, so that a bad date is refused as a date.
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|{_DAY}(?: of)?[ -][a-z]{{3,9}}\.?,?[ -]\d{{2,4}}"
    rf"|[a-z]{{3,9}}\.? {_DAY},? \d{{4}})"
)
# SUN before a date may be its weekday, or the board's last row.
_DATES = tuple(
    re.compile(rf"(?<!\S)({weekday}{_DATE})[:,]?(?!\S)", re.IGNORECASE)
    for weekday in (r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? ", "")
)
_ROWS_OF_LETTERS = re.compile(r"[a-z]{3}[/|][a-z]{3,5}[/|]", re.IGNORECASE)


class FoundBoard(NamedTuple):
    """A board as it stands in a file, before it is known to be a sound one."""

    place: str  # such as "row 3"
    fields: JsonObject
    fault: str = ""
    ignored: tuple[str, ...] = ()  # the columns in which it has something that is not read


def find_boards(path: Path, catalog: Catalog, order: DateOrder | None) -> list[FoundBoard]:
    """Finds a file's boards by its content. Its name only chooses the message for a broken one."""
    with errors_about(path):
        text = with_lf(text_unless_workbook(path) or "")
        is_named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        if _is_json(text) or (is_named_json and text.lstrip().startswith(("{", "[", "/"))):
            return _boards_in_json(text)
        if _is_plain_text(text, catalog):
            return _boards_in_text(text, catalog)
    return _boards_in_sheet(path, catalog, order)


def _found_at(place: str, read: Callable[[], JsonObject]) -> FoundBoard:
    """Reads one board. A fault is kept with its place, so that later boards are still read."""
    try:
        return FoundBoard(place, read())
    except BadInput as error:
        return FoundBoard(place, {}, error.message)


def _filled_lines(text: str) -> list[tuple[int, str]]:
    """Numbers the lines of a text, and leaves out blank lines and # comments."""
    stripped = enumerate(map(str.strip, io.StringIO(text)), 1)
    filled = ((number, line) for number, line in stripped if line and line[0] != "#")
    lines = list(islice(filled, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    return lines


def _is_mode(text: str, catalog: Catalog) -> bool:
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split()) in catalog.modes


def _mode_and_letters(mode: str, letters: str, catalog: Catalog) -> JsonObject:
    """Starts a proposal's fields. `letters` is whatever the mode's game takes as typed text."""
    if not mode:
        raise BadInput("bad_row", f'It has no "mode". Give one of {", ".join(catalog.modes)}.')
    name = catalog.mode(mode).name
    return {"mode": name, catalog.game(name).proposal_keys[0]: letters or None}


# JSON: one object, a list of them, {"boards": [...]}, or one object a line.


def _is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def _boards_in_json(text: str) -> list[FoundBoard]:
    try:
        value = parse_json(text)
    except BadInput:
        if _JSON_LEFT_OPEN.match(text) or not _JSON_LINE.search(text):
            raise
        return [
            _found_at(f"line {n}", partial(_json_line_fields, line))
            for n, line in _filled_lines(text)
        ]
    boards = _listed_boards(value)
    if len(boards) > MOST_ROWS:
        raise too_many_rows()
    return [
        _found_at(f"board {n}", partial(_json_fields, board)) for n, board in enumerate(boards, 1)
    ]


def _listed_boards(value: object) -> list[object]:
    if isinstance(value, dict):
        fields = without_schema(tidy_keys(value))
        if isinstance(fields.get("boards"), list):
            if shared := sorted(fields.keys() & {"mode", "letters", "date"}):
                fault = f'"{shared[0]}" stands beside "boards", where it would be lost'
                raise BadInput("bad_json", f"{fault}. Give it in each board.")
            value = fields["boards"]
    return value if isinstance(value, list) else [value]


def _json_line_fields(line: str) -> JsonObject:
    try:
        return _json_fields(parse_json(line))
    except BadInput as error:
        raise BadInput(error.code, error.message.replace("at line 1, ", "at ")) from error


def _json_fields(value: object) -> JsonObject:
    if not isinstance(value, dict):
        raise BadInput("bad_json", "A board must be a JSON object, between { and }.")
    return tidy_keys(value)


# Sheets: one board a row.


def _boards_in_sheet(path: Path, catalog: Catalog, order: DateOrder | None) -> list[FoundBoard]:
    guess, required = partial(_guess_columns, catalog), ["mode", "letters"]
    try:
        sheet = read_sheet(path, {**_COLUMNS, **_LOOSER_HEADINGS}, required, order, guess)
    except BadInput as error:
        if error.code != "repeated_column":
            raise
        # Beside "Date", a "Day" is the weekday; beside "Letters", a "Board" is its number.
        sheet = read_sheet(path, _COLUMNS, required, order, guess)
    if not sheet.has("date") or "" in sheet.headings:
        _refuse_stray_dates(path, sheet)
    others = {at: name or f"column {at + 1}" for at, name in _unread_columns(sheet).items()}
    return [
        _found_at(f"row {row.number}", partial(_row_fields, row, catalog))._replace(
            ignored=tuple(name for at, name in others.items() if text_of(row.cells[at]))
        )
        for row in sheet.rows
    ]


def _unread_columns(sheet: Sheet) -> dict[int, str]:
    """Gives the headings of the columns that are not read, by position."""
    used = {column.position for column in sheet.columns.values()}
    return {at: name for at, name in enumerate(sheet.headings) if at not in used}


def _row_fields(row: Row, catalog: Catalog) -> JsonObject:
    if row.problem:
        raise BadInput("bad_row", row.problem)
    lists = {name: row.text(name) for name in _WORD_LISTS if row.text(name)}
    for name, text in lists.items():
        if text.isdigit():
            mend = "If the column holds counts, give it another heading"
            raise BadInput("bad_row", f'"{name}" must hold words, not {quoted(text)}. {mend}.')
    board = _mode_and_letters(row.text("mode"), row.text("letters"), catalog)
    if row.text("target") and "target" in catalog.game(board["mode"]).proposal_keys:
        board["target"] = row.text("target")
    return board | lists | {"date": row.date("date")}


def _refuse_stray_dates(path: Path, sheet: Sheet) -> None:
    """Refuses dates under a heading such as "Publish on", where they would be lost in silence."""
    unread = _unread_columns(sheet)
    for row in sheet.rows[:HEADER_WITHIN]:
        for at, heading in unread.items():
            if looks_like_a_date(text_of(row.cells[at])) and not row.text("date"):
                column = quoted(heading) if heading else at + 1
                raise BadInput(
                    "missing_column",
                    f'{path}: Column {column} holds dates, but is not headed "date". '
                    'Rename it or, if these boards have no dates, add an empty "date" column.',
                )


def _guess_columns(catalog: Catalog, cells: list[str]) -> list[str] | None:
    """Names the columns of a sheet with no header: a mode names itself, and a date has digits."""

    def name(cell: str) -> str:
        if _is_mode(cell, catalog):
            return "mode"
        return "date" if re.search("[0-9]", cell) else "letters"

    names = [cell and name(cell) for cell in cells]
    if sorted(filter(None, names)) == ["letters", "mode"]:
        # The first board has no date, but later ones may. Under any other blank they are refused.
        names.append("")
        names[names.index("") if names.count("") == 2 else -1] = "date"
    return names if sorted(filter(None, names)) == ["date", "letters", "mode"] else None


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
        (number, line, _found_at(f"line {number}", partial(_line_fields, line, catalog)))
        for number, line in lines
        if line and not _is_header(line)
    )
    # Above a header, what is nothing like a board is a title.
    return [
        board
        for n, line, board in found
        if n > header or board.fields or _ROWS_OF_LETTERS.search(line)
    ]


def _is_header(line: str) -> bool:
    return {"mode", "letters"} <= set(line[:_LONGEST_LINE].lower().split()) and "/" not in line


def _line_fields(line: str, catalog: Catalog) -> JsonObject:
    """Takes the first reading of a line that makes a board: a row may spell a mode, like MEGA."""
    if len(line) > _LONGEST_LINE:
        raise BadInput("bad_row", f"It is too long: the limit is {_LONGEST_LINE} characters.")
    complaints = []
    for date, words in _dates_in(line):
        for mode, letters in _modes_in(words, catalog):
            fields = _mode_and_letters(mode, letters, catalog)
            try:
                catalog.game(fields["mode"]).read_proposal(fields["mode"], fields)
            except BadInput as error:
                complaints.append(error.message)
            else:
                return fields | {"date": date}
    fault = complaints[0] if complaints else f"It names no mode: {', '.join(catalog.modes)}."
    hint = "" if _ROWS_OF_LETTERS.search(line) else " If the line is a title, start it with #."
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
            if _is_mode(mode := " ".join(words[at : at + length]).rstrip(":"), catalog):
                yield mode, " ".join([*words[:at], *words[at + length :]])
