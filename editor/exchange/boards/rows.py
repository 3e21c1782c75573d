"""The boards in a sheet: one a row, under Handcap's headings or any others, or as bare grids."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType

from editor.exchange.boards import ends
from editor.exchange.boards.reader import BoardReader
from editor.exchange.boards.slots import GIVE_THE_MODE, BoardOrigin
from editor.exchange.dates import DateOrder, date_text, looks_like_a_date
from editor.exchange.limits import HEADER_WITHIN, MOST_ROWS, too_many_rows
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.reader import Sheet, SheetRow, read_sheet, worksheets_or_text
from editor.exchange.sheets.table import SheetLine, refuse_several, text_of, within_limits
from editor.games.models import tidy_key
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted

BoardRow = tuple[str, Callable[[], JsonObject]]
"""Where a board stands, and a function that gives its cells by heading or raises BadInput."""

_SCORE = re.compile(r"\d+(?:\.\d+)?")
_WORD_LISTS = ("listed", "bonus")
_COLUMNS = MappingProxyType(
    dict.fromkeys(("mode", "letters", "date", "target"), ())
    | {name: (f"{name} words",) for name in _WORD_LISTS}
)
_LOOSER_HEADINGS = MappingProxyType(
    {"mode": ("type",), "letters": ("board", "grid", "start"), "date": ("day",)}
)


def board_rows(
    path: Path, reader: BoardReader, source: BoardOrigin, order: DateOrder | None
) -> list[BoardRow]:
    try:
        sheet = _own_sheet(path, reader, order)
    except BadInput as error:
        if error.code != "missing_column":
            raise
        with errors_about(path):
            rows = _other_rows(_lines(path), reader, source)
        if not rows:
            hint = "" if source.mode else f" For ladders or bridges, {GIVE_THE_MODE}."
            raise BadInput(error.code, error.message + hint) from error
        return rows
    if sheet.has("date") and "" in sheet.headings:
        _refuse_stray_dates(path, sheet)
    return [(f"row {r.number}", partial(_own_cells, sheet, r, reader, source)) for r in sheet.rows]


def _by_heading(headings: Sequence[str], cells: dict[int, str], taken: Sequence[str]) -> JsonObject:
    """A row's filled cells. One whose heading is blank or repeated goes by its column's number."""
    fields: JsonObject = {}
    seen = {*taken, ""}
    for at, text in cells.items():
        heading = headings[at] if at < len(headings) else ""
        name = f"{heading} column {at + 1}".strip() if tidy_key(heading) in seen else heading
        seen.add(tidy_key(heading))
        if text:
            fields[name] = text
    return fields


# Under Handcap's own headings.


def _own_sheet(path: Path, reader: BoardReader, order: DateOrder | None) -> Sheet:
    guess, required = partial(_guess_columns, reader), ["mode", "letters"]
    try:
        return read_sheet(path, {**_COLUMNS, **_LOOSER_HEADINGS}, required, order, guess)
    except BadInput as error:
        if error.code != "repeated_column":
            raise
        # Beside "Date", a "Day" is the weekday; beside "Letters", a "Board" is its number.
        return read_sheet(path, _COLUMNS, required, order, guess)


def _guess_columns(reader: BoardReader, cells: list[str]) -> list[str] | None:
    """Names the columns of a sheet with no header: a mode names itself, and a date has digits."""

    def name(cell: str) -> str:
        if reader.mode_named(cell):
            return "mode"
        return "date" if re.search("[0-9]", cell) else "letters"

    names = [cell and name(cell) for cell in cells]
    if sorted(filter(None, names)) == ["letters", "mode"]:
        # The first board has no date, but later ones may. Under any other blank they are refused.
        names.append("")
        names[names.index("") if names.count("") == 2 else -1] = "date"
    return names if sorted(filter(None, names)) == ["date", "letters", "mode"] else None


def _unread_columns(sheet: Sheet) -> list[int]:
    used = {column.position for column in sheet.columns.values()}
    return [at for at in range(len(sheet.headings)) if at not in used]


def _own_cells(sheet: Sheet, row: SheetRow, reader: BoardReader, source: BoardOrigin) -> JsonObject:
    if row.problem:
        raise BadInput("bad_row", row.problem)
    for name in _WORD_LISTS:
        if (text := row.text(name)).isdigit():
            mend = "If the column holds counts, give it another heading"
            raise BadInput("bad_row", f'"{name}" must hold words, not {quoted(text)}. {mend}.')
    if not (given := row.text("mode") or source.mode):
        modes = ", ".join(reader.catalog.offered)
        raise BadInput("bad_row", f'It has no "mode". Give one of {modes}.')
    mode = reader.mode_named(given) or reader.catalog.mode(source.mode or given).name
    board = reader.catalog.game(mode).proposal_keys[0]
    cells: JsonObject = {"mode": mode, board: row.text("letters") or None}
    cells |= {name: row.text(name) for name in (*_WORD_LISTS, "target") if row.text(name)}
    if sheet.has("date"):
        cells["date"] = (date := row.date("date")) and date.isoformat()
    others = {at: text_of(row.cells[at]) for at in _unread_columns(sheet)}
    return cells | _by_heading(sheet.headings, others, [*cells, "schema", "game"])


def _refuse_stray_dates(path: Path, sheet: Sheet) -> None:
    """Refuses dates that stand beside an empty date cell, where they would be lost."""
    for row in sheet.rows[:HEADER_WITHIN]:
        for at in _unread_columns(sheet):
            if looks_like_a_date(text_of(row.cells[at])) and not row.text("date"):
                column = quoted(sheet.headings[at]) if sheet.headings[at] else at + 1
                raise BadInput(
                    "missing_column",
                    f'{path}: Column {column} holds dates, but is not headed "date". '
                    "Move them to the date column, or delete them.",
                )


# Under other headings, or none.


def _lines(path: Path) -> list[SheetLine]:
    content = worksheets_or_text(path)
    if isinstance(content, str):
        lines = within_limits(split_rows(content, path.suffix.lower(), lambda lines: 0))
    else:
        refuse_several(content)
        lines = content[0].lines if content else []
    if len(lines) > MOST_ROWS + 1:
        raise too_many_rows()
    return [line for line in lines if not line.is_comment]


def _other_rows(lines: list[SheetLine], reader: BoardReader, source: BoardOrigin) -> list[BoardRow]:
    """The rows from the first that shows a board. The row above it is the header, if it is one."""
    has_ends = reader.has_ends(reader.mode_named(source.mode))
    if not has_ends and (grids := _bare_grids(lines, reader)):
        return grids

    def board_at(line: SheetLine) -> object:
        """Which of a row's cells show a board, if any do."""
        cells = _cells([], line, reader, has_ends=has_ends)
        if not (has_ends or any(reader.has_ends(reader.mode_named(c)) for c in line.filled)):
            return next((key for key, value in cells.items() if reader.is_board(value)), None)
        words = ends.words_in(cells).values()
        return len(words) > 1 and not any(ends.is_named_like_an_end((word,)) for word in words)

    shown = [*map(board_at, lines[:HEADER_WITHIN]), None]
    first = next((at for at, where in enumerate(shown) if where), None)
    if first is not None and shown[first + 1] not in (None, False, shown[first]):
        first += 1  # A heading of nine letters, such as printdate, only looks like a board.
    if first is None:
        return []
    # A title has one cell, and no heading is a number or a date.
    enough = min(len(lines[first].filled), 2)
    above = (at for at in reversed(range(first)) if _could_be_a_header(lines[at], enough))
    header = next(above, None)
    headings, data = ([], lines) if header is None else (lines[header].texts, lines[header + 1 :])
    if header is None and enough > 1:
        data = [line for at, line in enumerate(lines) if at >= first or len(line.filled) > 1]
    return [
        (f"row {line.number}", partial(_checked_cells, headings, line, reader, has_ends))
        for line in data
        if line.texts != headings
    ]


def _could_be_a_header(line: SheetLine, enough: int) -> bool:
    is_data = any(text.isdigit() or date_text(text) or "/" in text[3:7] for text in line.filled)
    return len(line.filled) >= enough and not is_data


def _checked_cells(
    headings: list[str], line: SheetLine, reader: BoardReader, has_ends: bool
) -> JsonObject:
    if problem := line.problem_in(range(len(line.cells))):
        raise BadInput("bad_row", problem)
    return _cells(headings, line, reader, has_ends=has_ends)


def _cells(
    headings: list[str], line: SheetLine, reader: BoardReader, *, has_ends: bool
) -> JsonObject:
    texts = line.texts
    if len(line.filled) == 1 and not reader.is_board(line.filled[0]):
        # A line of plain text: letters, with a date or a score before or after them.
        words = line.filled[0].split()
        texts = [word for word in words if date_text(word) or _SCORE.fullmatch(word)]
        rest = [word for word in words if word not in texts]
        texts += rest if has_ends else [" ".join(rest)]
    cells = _by_heading(headings, dict(enumerate(texts)), [])
    # A board may be spread over its row, a tile or a row of tiles to a column.
    spread = {key: text for key, text in cells.items() if text.isalpha() and len(text) <= 6}
    if not (has_ends or any(map(reader.is_board, cells.values()))):
        spread = {key: text for key, text in spread.items() if not reader.mode_named(text)}
        if reader.is_board(letters := list(spread.values())):
            first, *_, last = spread
            return {k: v for k, v in cells.items() if k not in spread} | {
                f"{first} to {last}": letters
            }
    return cells


def _bare_grids(lines: list[SheetLine], reader: BoardReader) -> list[BoardRow]:
    """Boards that are laid out as they are played, one below another, under any title."""
    grids: list[BoardRow] = []
    at, date = 0, None
    while at < len(lines):
        block = lines[at : at + len(_tiles(lines[at]))]
        letters = [_tiles(line) for line in block]
        if len(block) > 2 and reader.is_board(letters):
            cells = {"letters": letters, **({"date": date} if date else {})}
            grids.append((f"row {block[0].number}", cells.copy))
            at, date = at + len(block), None
        elif (
            len(lines[at].filled) == 1 and not date and (date := date_text(lines[at].filled[0]))
        ) or (not grids and at < HEADER_WITHIN and _is_a_title(lines[at], reader)):
            at += 1
        elif grids:
            return [*grids, (f"row {lines[at].number}", _no_grid)]
        else:
            return []
    return grids


def _tiles(line: SheetLine) -> list[str]:
    """A row of a bare grid: a tile to a cell, or with spaces between them, or run together."""
    pieces = line.filled if len(line.filled) > 1 else line.filled[0].split()
    return pieces if len(pieces) > 1 else re.findall(r"\[\w+\]|Qu|.", pieces[0])


def _is_a_title(line: SheetLine, reader: BoardReader) -> bool:
    first = line.filled[0]
    is_a_row = re.fullmatch(r"[A-Z]{3,6}|[a-z]{3,6}|\w\w?(?: \w\w?)+", first)
    return len(line.filled) == 1 and not is_a_row and not reader.is_board(first)


def _no_grid() -> JsonObject:
    message = "From here on, the rows make no square of letters. Start a note with #."
    raise BadInput("bad_row", message)
