"""Boards in a CSV file or a workbook, one a row."""

import re
from functools import partial
from pathlib import Path

from editor.errors import BadInput
from editor.exchange.boards.found import FoundBoard, found_at, is_mode, typed
from editor.exchange.dates import DateOrder, looks_like_a_date
from editor.exchange.sheets.cells import text_of
from editor.exchange.sheets.limits import HEADER_WITHIN
from editor.exchange.sheets.reader import read_sheet
from editor.exchange.sheets.sheet import Row, Sheet
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.phrases import quoted

_WORD_LISTS = ("listed", "bonus")
_OWN_NAMES = dict.fromkeys(("mode", "letters", "date", "target"), ()) | {
    name: (f"{name} words",) for name in _WORD_LISTS
}
_OTHER_NAMES = {"mode": ("type",), "letters": ("board", "grid", "start"), "date": ("day",)}


def boards_in_sheet(path: Path, catalog: Catalog, order: DateOrder | None) -> list[FoundBoard]:
    guess, required = partial(_guess_columns, catalog), ["mode", "letters"]
    try:
        sheet = read_sheet(path, {**_OWN_NAMES, **_OTHER_NAMES}, required, order, guess)
    except BadInput as error:
        if error.code != "repeated_column":
            raise
        # Beside "Date", a "Day" is the weekday; beside "Letters", a "Board" is its number.
        sheet = read_sheet(path, _OWN_NAMES, required, order, guess)
    if not sheet.has("date") or "" in sheet.headings:
        _refuse_stray_dates(path, sheet)
    others = {at: name or f"column {at + 1}" for at, name in _unread(sheet).items()}
    return [
        found_at(f"row {row.number}", partial(_fields, row, catalog))._replace(
            ignored=tuple(name for at, name in others.items() if text_of(row.cells[at]))
        )
        for row in sheet.rows
    ]


def _unread(sheet: Sheet) -> dict[int, str]:
    """Headings, by position."""
    used = {column.position for column in sheet.columns.values()}
    return {at: name for at, name in enumerate(sheet.headings) if at not in used}


def _fields(row: Row, catalog: Catalog) -> JsonObject:
    if row.problem:
        raise BadInput("bad_row", row.problem)
    lists = {name: row.text(name) for name in _WORD_LISTS if row.text(name)}
    for name, text in lists.items():
        if text.isdigit():
            mend = "If the column holds counts, give it another heading"
            raise BadInput("bad_row", f'"{name}" must hold words, not {quoted(text)}. {mend}.')
    board = typed(row.text("mode"), row.text("letters"), catalog)
    if row.text("target") and "target" in catalog.game(board["mode"]).proposal_keys:
        board["target"] = row.text("target")
    return board | lists | {"date": row.date("date")}


def _refuse_stray_dates(path: Path, sheet: Sheet) -> None:
    """Under a heading such as "Publish on", every board's date would be lost without a word."""
    unread = _unread(sheet)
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
    """For a sheet with no header: a mode names itself, and only a date has digits."""

    def name(cell: str) -> str:
        if is_mode(cell, catalog):
            return "mode"
        return "date" if re.search("[0-9]", cell) else "letters"

    names = [cell and name(cell) for cell in cells]
    if sorted(filter(None, names)) == ["letters", "mode"]:
        # The first board has no date, but later ones may. Under any other blank they are refused.
        names.append("")
        names[names.index("") if names.count("") == 2 else -1] = "date"
    return names if sorted(filter(None, names)) == ["date", "letters", "mode"] else None
