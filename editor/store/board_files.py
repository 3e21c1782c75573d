"""Reads a file of boards: JSON, JSON Lines, CSV, xlsx or text."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from editor.errors import BadInput
from editor.games.catalog import Catalog
from editor.games.shipped import Payload
from editor.store.dates import DateOrder, order_of, read_date
from editor.store.formats import encode
from editor.store.proposals import Proposal, new_proposal, parse_proposal, tidy_keys
from editor.store.reading import MEGABYTE, naming, parse_json, read_text
from editor.store.sheets.limits import MOST_ROWS, too_many_rows
from editor.store.sheets.reader import read_sheet

_COLUMNS = {"mode": ("type",), "letters": ("board", "grid"), "date": ("day",)}
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+|\d+[a-z]{0,2}[ -][a-z]{3,9}\.?,?[ -]\d{4}|[a-z]{3,9}\.? \d+,? \d{4}", re.I
)
# Where a board stands in its file, and its keys or what is wrong with it.
_Item = tuple[str, Payload | BadInput]


def read_boards(
    path: Path, catalog: Catalog, order: DateOrder | None
) -> tuple[list[Proposal], list[str]]:
    """The boards that can be read, and a sentence for each that cannot."""
    text = ""
    with contextlib.suppress(BadInput):  # The sheet reader says what is wrong, or finds a workbook.
        text = read_text(path, 20 * MEGABYTE)
    is_json = text.lstrip()[:1] in ("{", "[") or (text and path.suffix.lower().startswith(".json"))
    if is_json:
        with naming(path):
            items = _json_items(text)
    else:
        items = _spaced_items(text, catalog) or list(_sheet_items(path, catalog, order))
    if not items:
        raise BadInput("empty_file", f"{path}: It holds no boards.")
    order = order or order_of(f.get("date") for _, f in items if isinstance(f, dict))
    proposals, faults = [], []
    for place, fields in items:
        try:
            if isinstance(fields, BadInput):
                raise fields
            proposals.append(_proposal(fields, catalog, order))
        except BadInput as error:
            faults.append(f"{path}, {place}: {error.message}")
    return proposals, faults


def _proposal(fields: Payload, catalog: Catalog, order: DateOrder | None) -> Proposal:
    if fields.get("date") not in (None, ""):
        fields = fields | {"date": read_date(fields["date"], order).isoformat()}
    try:
        text = encode(fields).decode()
    except TypeError as error:
        raise BadInput("bad_json", "It holds a number too large to keep.") from error
    read = parse_proposal("unnamed", text, catalog)
    kept = {key: fields[key] for key in read.unknown_keys}
    return new_proposal(read.mode, read.date, read.payload, catalog, kept)


def _json_items(text: str) -> list[_Item]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    try:
        value: Any = parse_json(text)
    except BadInput:
        # JSON Lines, unless no line is a whole object: then the first complaint is the true one.
        if not any(re.fullmatch(r"\{.*\}\s*", line) for _, line in lines):
            raise
        if len(lines) > MOST_ROWS:
            raise too_many_rows() from None
        return [(f"line {number}", _parsed_line(line)) for number, line in lines]
    if isinstance(value, dict) and len(value) == 1 and str(*value).lower() == "boards":
        [value] = value.values()
    boards = value if isinstance(value, list) else [value]
    if len(boards) > MOST_ROWS:
        raise too_many_rows()
    return [(f"board {number}", _fields(board)) for number, board in enumerate(boards, 1)]


def _parsed_line(line: str) -> Payload | BadInput:
    try:
        return _fields(parse_json(line))
    except BadInput as error:
        return BadInput(error.code, error.message.replace("line 1, ", ""))


def _fields(value: object) -> Payload | BadInput:
    if not isinstance(value, dict):
        return BadInput("bad_json", "A board must be a JSON object, between { and }.")
    try:
        return tidy_keys(value)
    except BadInput as error:
        return error


def _sheet_items(path: Path, catalog: Catalog, order: DateOrder | None) -> Iterator[_Item]:
    columns = _COLUMNS | {"listed": (), "bonus": ()}
    sheet = read_sheet(
        path, columns, ["mode", "letters"], order, lambda cells: _guess_columns(cells, catalog)
    )
    for row in sheet.rows:
        try:
            if row.problem:
                raise BadInput("bad_row", row.problem)
            fields: Payload = {name: row.text(name) for name in columns if row.text(name)}
            yield f"row {row.number}", _typed(fields | {"date": row.date("date")}, catalog)
        except BadInput as error:
            yield f"row {row.number}", error


def _typed(fields: Payload, catalog: Catalog) -> Payload:
    """The letters column holds whatever a mode takes as typed text."""
    if fields.get("mode") and "letters" in fields:
        game = catalog.game(catalog.mode(fields["mode"]).name)
        fields[game.proposal_keys[0]] = fields.pop("letters")
    return fields


def _is_mode(text: str, catalog: Catalog) -> bool:
    with contextlib.suppress(BadInput):
        return bool(catalog.mode(text))
    return False


def _guess_columns(cells: list[str], catalog: Catalog) -> list[str] | None:
    """For a sheet with no header: a mode names itself, and only a date has digits."""
    names = [
        "mode" if _is_mode(cell, catalog) else "date" if re.search("[0-9]", cell) else "letters"
        for cell in cells
        if cell
    ]
    if sorted(names) == ["letters", "mode"]:
        return [*names, "date"]
    return names if sorted(names) == ["date", "letters", "mode"] and all(cells[:3]) else None


def _spaced_items(text: str, catalog: Catalog) -> list[_Item]:
    """Lines such as `classic STAR/ENIL/DOPE/MUCH 2027-01-04`; nothing for any other text."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in "#"]
    if not lines or re.search("[,;\t]", _DATE.sub("", lines[0][1])):
        return []
    modes = sorted((name.replace("-", "[ _-]") for name in catalog.modes), key=len, reverse=True)
    mode = re.compile(rf"(?<!\S)(?:{'|'.join(modes)})(?!\S)", re.IGNORECASE)
    if {"mode", "letters"} <= set(lines[0][1].lower().split()):
        del lines[0]
    if not any(mode.search(line) and not re.search("[,;\t]", line) for _, line in lines[:20]):
        return []
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    items: list[_Item] = []
    for number, line in lines:
        date, rest = _DATE.search(line), _DATE.sub(" ", line, count=1)
        named = mode.search(rest)
        fields = {
            "mode": named and named[0],
            "letters": mode.sub(" ", rest, count=1).strip(),
            "date": date and date[0],
        }
        items.append((f"line {number}", _typed(fields, catalog)))
    return items
