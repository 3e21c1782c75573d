"""Reads an xlsx workbook's filled cells. Import it only when needed: openpyxl is slow to load."""

import datetime as dt
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.xml.constants import SHEET_MAIN_NS

from editor.exchange import limits
from editor.exchange.sheets.table import Cell, SheetLine, SheetTable, Typed, text_of, unescaped
from editor.messages.errors import BadInput

_ROW, _CELL, _VALUE, _TEXT, _FORMULA, _MERGE = (
    f"{{{SHEET_MAIN_NS}}}{name}" for name in ("row", "c", "v", "t", "f", "mergeCell")
)
_MOST_FILLED_ROWS = limits.MOST_ROWS + limits.HEADER_WITHIN
# Far more than a row of Excel's 16,384 columns needs.
_MOST_TAGS_IN_A_ROW = 200_000
_NO_RESULT = "holds a formula with no saved result. Open the file in a spreadsheet and save it"
_ERROR = "holds a formula's error. Correct the formula or type the value"

# A row and a column. Both count from 1 here, as they do in the file.
_Position = tuple[int, int]


def read_tables(content: bytes) -> list[SheetTable]:
    """Reads every worksheet that holds anything, hidden ones too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return [table for table in _tables(_unpacked(content)) if table.lines]
    except BadInput:
        raise
    except Exception as error:  # Damage surfaces from zip, XML and openpyxl as almost any type.
        fault = "It is a damaged workbook, or not an xlsx workbook"
        mend = "Open it in a spreadsheet and save it as xlsx or CSV"
        raise BadInput("bad_workbook", f"{fault}. {mend}.") from error


def _unpacked(content: bytes) -> io.BytesIO:
    """Copies the workbook uncompressed, so that no later read can inflate past the limit."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(part.file_size for part in packed.infolist()) > limits.MOST_UNPACKED_BYTES:
            raise limits.too_large_unpacked()
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("zipfile cannot bound this kind of compression")
            with packed.open(part) as stream:
                # A part that is larger than it declared is cut off here, and fails its checksum.
                xml = stream.read(part.file_size + 1)
            # Parsing too many rows takes seconds; counting those that end in a value takes none.
            filled = xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
            rows = xml.count(b"<row") - xml.count(b"<rowBreaks")
            if filled > _MOST_FILLED_ROWS or rows > limits.EXCELS_LAST_ROW:
                raise limits.too_many_rows()
            plain.writestr(part.filename, xml)
    return copy


class _CellReader(ExcelReader):
    """The reader behind openpyxl's load_workbook, less its reading of charts."""

    def read_chartsheet(self, sheet: object, rel: object) -> None:
        """Passes over a tab that holds only a chart."""


def _tables(archive: io.BytesIO) -> Iterator[SheetTable]:
    # These are the steps of load_workbook that cells need. The others refuse a sound workbook for
    # a flaw in its print titles or its properties.
    reader: Any = _CellReader(archive, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    reader.read_worksheets()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    if len(set(parts.values()).intersection(reader.valid_files)) != len(reader.parser.sheets):
        raise ValueError("a worksheet has no part of its own")
    for sheet in reader.wb.worksheets:
        layout = _layout(reader.archive.read(parts[sheet.title]), reader.shared_strings)
        name = sheet.title if sheet.sheet_state == "visible" else f"{sheet.title} (hidden)"
        yield SheetTable(list(_lines(sheet, layout)), name)


@dataclass
class _Layout:
    """What openpyxl's streaming reader does not tell of a worksheet."""

    # Where the values really are. The size that a file states may be wrong, or vast.
    filled_rows: set[int] = field(default_factory=set)
    width: int = 0
    # openpyxl shows these as blank cells.
    formulas_with_no_result: dict[_Position, str] = field(default_factory=dict)
    merged_down_to: dict[_Position, int] = field(default_factory=dict)


def _layout(xml: bytes, strings: Sequence[str]) -> _Layout:
    """Surveys a worksheet's XML, and stops at the first row past a limit."""
    layout = _Layout()
    number = 0
    tags = 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tags += 1
        if element.tag == _ROW:
            previous, number = number, int(float(element.get("r", number + 1)))
            if not previous < number <= limits.EXCELS_LAST_ROW:
                raise ValueError("openpyxl would pass over a row that is out of order")
            _survey_row(element, number, strings, layout)
            element.clear()
            tags = 0
        elif element.tag == _MERGE:
            first, _, last = element.attrib["ref"].partition(":")
            last_row, _ = coordinate_to_tuple(last or first)
            layout.merged_down_to[coordinate_to_tuple(first)] = last_row
        elif element.tag == _CELL and tags > _MOST_TAGS_IN_A_ROW:
            raise limits.too_many_columns(number + 1)
    return layout


def _survey_row(
    row: ElementTree.Element, number: int, strings: Sequence[str], layout: _Layout
) -> None:
    column = 0
    for cell in row:
        name = cell.get("r")
        column = coordinate_to_tuple(name)[1] if name else column + 1
        if not (cell.findtext(_VALUE) or any(text.text for text in cell.iter(_TEXT))):
            formula = cell.findtext(_FORMULA)
            # The type "str" with no value is a formula whose result is empty text.
            if formula is None or cell.get("t") == "str":
                continue
            layout.formulas_with_no_result[number, column] = f"={formula}"
        if column > limits.MOST_COLUMNS:
            stored = "".join(cell.itertext())
            if text_of(strings[int(stored)] if cell.get("t") == "s" else stored):
                raise limits.too_many_columns(number)
            continue
        layout.filled_rows.add(number)
        layout.width = max(layout.width, column)
    if len(layout.filled_rows) > _MOST_FILLED_ROWS:
        raise limits.too_many_rows()


def _lines(sheet: Any, layout: _Layout) -> Iterator[SheetLine]:
    if not layout.filled_rows:
        return
    # A cell merged down its column is stored once, but a person sees it beside every row.
    merged: dict[int, tuple[int, Cell]] = {}
    rows = sheet.iter_rows(max_row=max(layout.filled_rows), max_col=layout.width)
    for number, stored in enumerate(rows, 1):
        if number not in layout.filled_rows:
            continue
        own, problems = _own_cells(stored, number, layout)
        if not any(map(text_of, own.values())):
            continue
        row = {column: cell for column, (last, cell) in merged.items() if number <= last} | own
        for column, cell in own.items():
            if last := layout.merged_down_to.get((number, column)):
                merged[column] = last, cell
        cells = [row.get(column, "") for column in range(1, max(row) + 1)]
        yield SheetLine(number, cells, cell_problems=problems)


def _own_cells(stored: Any, number: int, layout: _Layout) -> tuple[dict[int, Cell], dict[int, str]]:
    """Gives a row's filled cells by column, and their problems by position from 0."""
    cells, problems = {}, {}
    for column, source in enumerate(stored, 1):
        formula = layout.formulas_with_no_result.get((number, column))
        if cell := formula or _cell(source.value):
            cells[column] = cell
            if formula or source.data_type == "e":
                name = f"{get_column_letter(column)}{number}"
                problems[column - 1] = f"Cell {name} {_NO_RESULT if formula else _ERROR}."
    return cells, problems


def _cell(value: object) -> Cell:
    """Turns a stored value into the text or the date that a person sees."""
    match value:
        case None:
            return ""
        case str():
            return unescaped(value)
        case bool():
            text = str(value).lower()
        case float():
            # Excel shows fifteen digits; the rest is rounding noise.
            text = str(int(value)) if value.is_integer() else f"{value:.15g}"
        case dt.datetime() if value.time() == dt.time():
            return value.date()
        case dt.datetime():
            text = value.isoformat(" ", "seconds")
        case dt.date():
            return value
        case _:
            text = str(value)
    return Typed.of(text, value)
