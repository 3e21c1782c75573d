"""Reads a sheet by the names of its columns, whether it is CSV, TSV or xlsx."""

import dataclasses
import datetime as dt
import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path

from editor.exchange.dates import DateOrder, order_of, read_date, without_time
from editor.exchange.limits import HEADER_WITHIN, MOST_BYTES, MOST_ROWS, too_many_rows
from editor.exchange.reading import OTHER_ENCODING, decode_verbatim, read_bytes
from editor.exchange.sheets.delimited import split_rows
from editor.exchange.sheets.header import WantedColumns, data_lines
from editor.exchange.sheets.summaries import summary_rows
from editor.exchange.sheets.table import (
    Cell,
    SheetLine,
    SheetTable,
    refuse_several,
    text_of,
    within_limits,
)
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import counted, quoted

logger = logging.getLogger(__name__)

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENTS = ("%pdf-", "{\\rtf", "<?xml", "<html", "<!doctype", "<table")
_DOS_END_OF_FILE = "\x1a"
# Text pasted from a chat or a wiki comes between these.
_CODE_FENCES = re.compile(r"\A```\w*(?=[\r\n])|(?<=[\r\n])```\s*\Z")

# Is shown the first row of a sheet with no header, and gives its headings or None.
GuessHeadings = Callable[[list[str]], Sequence[str] | None]


@dataclass(frozen=True)
class SheetColumn:
    position: int
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class SheetRow:
    """One row of data, whose wanted columns can be had by name."""

    # As the person sees it in their spreadsheet or editor.
    number: int
    # Untouched, and aligned with the sheet's headings.
    cells: tuple[Cell, ...]
    # A sentence for a person, if the row cannot be trusted.
    problem: str = ""
    columns: Mapping[str, SheetColumn] = field(default_factory=dict, repr=False, compare=False)

    def text(self, column: str) -> str:
        found = self.columns.get(column)
        return text_of(self.cells[found.position]) if found else ""

    def date(self, column: str) -> dt.date | None:
        """Reads the column's date, if it has one. The caller adds the row to any complaint."""
        text = self.text(column)
        return read_date(without_time(text), self.columns[column].date_order) if text else None


@dataclass(frozen=True)
class Sheet:
    """A sheet's own headings and rows, and where the wanted columns stand."""

    headings: tuple[str, ...]
    rows: list[SheetRow]
    columns: Mapping[str, SheetColumn] = field(default_factory=dict, repr=False, compare=False)

    def has(self, column: str) -> bool:
        return column in self.columns


def read_sheet(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    order: DateOrder | None = None,
    headless: GuessHeadings | None = None,
    instead: Iterable[str] = (),
) -> Sheet:
    """Reads the sheet at `path`. `columns` maps each wanted column to other headings that mean it.

    If there is no header, `headless` is shown the first row and may name the columns. A sheet
    with one of the headings in `instead` may lack the required columns.
    """
    wanted = WantedColumns(columns, required, instead)
    with errors_about(path):
        tables = worksheets_or_text(path)
        if isinstance(tables, str):
            lines = within_limits(split_rows(tables, path.suffix.lower(), wanted.fitness))
            tables = [SheetTable(lines)] if lines else []
        if not tables:
            raise BadInput("empty_file", "The file is empty.")
        sheet = _sheet_with_header(tables, wanted, order)
        if sheet is None and headless:
            sheet = _sheet_without_header(tables, wanted, order, headless)
        if sheet is None:
            heads = (line for table in tables for line in table.lines[:HEADER_WITHIN])
            likeliest = max(heads, key=lambda line: (wanted.likeness(line), len(line.filled)))
            wanted.positions(likeliest.texts, likeliest.number)
            names = ", ".join(wanted.names)
            raise BadInput("missing_column", f"It has no header row. Add one that names: {names}.")
    used = [f'"{sheet.headings[at.position]}" as {name}' for name, at in sheet.columns.items()]
    rows = counted(len(sheet.rows), "row")
    logger.info("Read %s of %s, taking %s.", rows, path, ", ".join(used))
    if "date" in sheet.columns and (date_order := sheet.columns["date"].date_order):
        reason = "as asked" if order else "as some of them can only be"
        logger.info("Dates such as 04/01/2027 are read %s, %s.", date_order, reason)
    return sheet


def _sheet_with_header(
    tables: list[SheetTable], wanted: WantedColumns, order: DateOrder | None
) -> Sheet | None:
    found = [(table, wanted.find_header(table.lines)) for table in tables]
    # A worksheet whose header is only nearly right counts too, or a slip would lose its rows.
    found = [
        (table, header or _nearly_header(table, wanted, len(tables))) for table, header in found
    ]
    headed = [(table, header) for table, header in found if header]
    if not headed:
        return None
    with_rows = [(table, header) for table, header in headed if header is not table.lines[-1]]
    refuse_several([table for table, _ in with_rows])
    table, header = (with_rows or headed)[0]
    if header.problem:
        raise BadInput("bad_row", f"Row {header.number}: {header.problem}")
    headings = header.texts
    positions = wanted.positions(headings, header.number)
    lines = data_lines(table.lines, header, wanted)
    required = [positions[name] for name in wanted.required if name in positions]
    lines = _with_summaries_flagged(lines, required)
    widest = max((len(line.texts) for line in lines), default=0)
    # In text, a cell past the header's end may be a stray comma's doing. In a workbook it cannot.
    width = min(widest, len(header.cells)) if table.worksheet is None else widest
    return _sheet(headings + [""] * (width - len(headings)), positions, lines, order)


def _with_summaries_flagged(lines: list[SheetLine], required: list[int]) -> list[SheetLine]:
    """Gives a problem to each "Total" row that would pass for data, by filling what is required."""
    if not required:
        return lines
    flagged = list(lines)
    for at in summary_rows([line.texts for line in lines], required[0]):
        if all(map(lines[at].text_at, required)):
            shown = quoted(", ".join(lines[at].filled))
            problem = f"{shown} is a summary of the other rows. Delete it."
            flagged[at] = dataclasses.replace(lines[at], problem=problem)
    return flagged


def _nearly_header(table: SheetTable, wanted: WantedColumns, worksheets: int) -> SheetLine | None:
    # Notes on another worksheet may well name a column or two.
    enough = 2 if worksheets == 1 else max(2, len(wanted.required))
    head = (line for line in table.lines[:HEADER_WITHIN] if not line.is_comment)
    likeliest = max(head, key=wanted.likeness, default=None)
    return likeliest if likeliest and wanted.likeness(likeliest) >= enough else None


def _sheet_without_header(
    tables: list[SheetTable],
    wanted: WantedColumns,
    order: DateOrder | None,
    headless: GuessHeadings,
) -> Sheet | None:
    accepted = []
    for table in tables:
        lines = list(dropwhile(lambda line: line.is_comment, table.lines))
        if lines and (names := headless(lines[0].texts)):
            accepted.append((SheetTable(lines, table.worksheet), names))
    if not accepted:
        return None
    refuse_several([table for table, _ in accepted])
    [(table, names)] = accepted
    return _sheet(names, wanted.positions(names, table.lines[0].number), table.lines, order)


def _sheet(
    headings: Sequence[str],
    positions: dict[str, int],
    lines: list[SheetLine],
    order: DateOrder | None,
) -> Sheet:
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    columns = {
        name: SheetColumn(at, order or order_of(without_time(line.text_at(at)) for line in lines))
        for name, at in positions.items()
    }
    return Sheet(tuple(headings), [_row(line, len(headings), columns) for line in lines], columns)


def _row(line: SheetLine, width: int, columns: dict[str, SheetColumn]) -> SheetRow:
    problem = line.problem_in(column.position for column in columns.values())
    beyond = next(filter(None, map(text_of, line.cells[width:])), "")
    if beyond and not problem:
        problem = (
            f"It has more cells than there are headings: {quoted(beyond)} is left over. "
            'Put straight quotes (") round any text that holds a comma or semicolon, '
            "or add a heading."
        )
    cells = (*line.cells[:width], *[""] * (width - len(line.cells)))
    return SheetRow(line.number, cells, problem, columns)


def extras_in(path: Path, sheet: Sheet) -> str:
    """Names something that a sheet's file holds besides its headings and rows, if anything."""
    if sheet.rows and sheet.rows[0].number > 2:
        return f"other lines before row {sheet.rows[0].number}"
    if text_unless_workbook(path) is not None:
        return ""
    from editor.exchange.sheets.workbook_annotations import annotation_in

    return annotation_in(path)


def worksheets_or_text(path: Path) -> list[SheetTable] | str:
    """Opens a file as a workbook or as text. It goes by content, since a suffix may be wrong."""
    content = read_bytes(path, MOST_BYTES)
    if content.startswith(_ZIP):
        from editor.exchange.sheets.workbook_reader import read_tables

        return read_tables(content)
    return _text(content)


def text_unless_workbook(path: Path) -> str | None:
    """Gives a file's text, or None for a workbook, which is not unpacked."""
    content = read_bytes(path, MOST_BYTES)
    return None if content.startswith(_ZIP) else _text(content)


def _text(content: bytes) -> str:
    if content.startswith(_OLD_OFFICE):
        raise _other_format("It is an old .xls workbook, or one with a password")
    try:
        text = decode_verbatim(content)
    except BadInput as error:
        fault = f"It is not a text file or an xlsx workbook, {OTHER_ENCODING}"
        raise _other_format(fault) from error
    if text[:100].lstrip().lower().startswith(_DOCUMENTS):
        raise _other_format("It is a document or a web page, not a sheet")
    text = text.removesuffix(_DOS_END_OF_FILE)
    return _CODE_FENCES.sub("", text) if text.startswith("```") else text


def _other_format(fault: str) -> BadInput:
    return BadInput("not_a_sheet", f"{fault}. Open it and save it as xlsx or CSV.")
