"""Reads an xlsx workbook's filled cells. Import it only when needed: openpyxl is slow to load.

openpyxl's parts are driven directly. Its iter_rows trusts the stored dimension, fills in every gap
up to the farthest cell, and shows a formula that was never worked out as a blank.
"""

import datetime as dt
import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet import _reader

from editor.errors import BadInput
from editor.exchange.sheets import limits
from editor.exchange.sheets.cells import Cell, text_of, unescaped
from editor.exchange.sheets.table import Line, Table

# Far more than a row of Excel's 16,384 columns needs.
_MOST_TAGS_IN_A_ROW = 200_000
_UNWORKED = "holds a formula with no saved result. Open the file in a spreadsheet and save it"

_Place = tuple[int, int]


def read_tables(content: bytes) -> list[Table]:
    """Every worksheet that holds anything, hidden ones too."""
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
    """A copy with nothing compressed, so that no later read can inflate past the limit."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(part.file_size for part in packed.infolist()) > limits.MOST_UNPACKED_BYTES:
            raise limits.too_large_unpacked()
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("zipfile cannot bound this kind of compression")
            with packed.open(part) as stream:
                # A part that is larger than it declared is cut off here, and fails its checksum.
                plain.writestr(part.filename, stream.read(part.file_size + 1))
    return copy


def _tables(archive: io.BytesIO) -> Iterator[Table]:
    source: Any = ExcelReader(archive, read_only=True, data_only=True, keep_links=False)
    source.read_manifest()
    source.read_strings()
    source.read_workbook()
    apply_stylesheet(source.archive, source.wb)
    sheets = list(source.parser.find_sheets())
    if len({link.target for _, link in sheets}) != len(source.parser.sheets):
        raise ValueError("a worksheet has no part of its own")
    for sheet, link in sheets:
        parser = _reader.WorkSheetParser(
            io.BytesIO(),
            source.shared_strings,
            data_only=True,
            epoch=source.wb.epoch,
            date_formats=source.wb._date_formats,
            timedelta_formats=source.wb._timedelta_formats,
        )
        worksheet = _Worksheet(parser)
        worksheet.read(source.archive.read(link.target))
        name = sheet.name if sheet.state == "visible" else f"{sheet.name} (hidden)"
        yield Table(list(worksheet.lines()), name)


class _Worksheet:
    """Rows and columns count from 1 here, as they do in the file."""

    def __init__(self, parser: Any) -> None:
        self.parser = parser
        self.rows: dict[int, dict[int, Cell]] = defaultdict(dict)
        self.problems: dict[int, dict[int, str]] = defaultdict(dict)
        self.merged_down_to: dict[_Place, int] = {}

    def read(self, xml: bytes) -> None:
        most_rows = limits.MOST_ROWS + limits.HEADER_WITHIN
        # Parsing that many rows takes seconds; counting those that end in a value takes none.
        if xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") > most_rows:
            raise limits.too_many_rows()
        if xml.count(b"<row") > limits.EXCELS_LAST_ROW + 1:  # One may be <rowBreaks>.
            raise limits.too_many_rows()
        tags = 0
        for _, element in iterparse(io.BytesIO(xml)):
            tags += 1
            if element.tag == _reader.ROW_TAG:
                self._take_row(element)
                element.clear()
                tags = 0
            elif element.tag.endswith("}mergeCell"):
                first, _, last = element.get("ref").partition(":")
                self.merged_down_to[coordinate_to_tuple(first)] = coordinate_to_tuple(
                    last or first
                )[0]
                tags = 0
            if len(self.rows) > most_rows:
                raise limits.too_many_rows()
            if tags > _MOST_TAGS_IN_A_ROW and element.tag == _reader.CELL_TAG:
                raise limits.too_many_columns(self.parser.row_counter + 1)

    def _take_row(self, row: Element) -> None:
        for element, parsed in zip(row, self.parser.parse_row(row)[1], strict=True):
            number, column = parsed["row"], parsed["column"]
            cell, problem = _cell(parsed["value"]), ""
            if parsed["data_type"] == "e":
                problem = "holds a formula's error. Mend the formula or type the value"
            elif parsed["value"] is None and parsed["data_type"] != "str":
                formula = element.findtext(_reader.FORMULA_TAG)
                if formula is not None:
                    cell, problem = f"={formula}", _UNWORKED
            if cell == "" or (column > limits.MOST_COLUMNS and not text_of(cell)):
                continue
            if column > limits.MOST_COLUMNS:
                raise limits.too_many_columns(number)
            self.rows[number][column] = cell
            if problem:
                name = f"{get_column_letter(column)}{number}"
                self.problems[number][column - 1] = f"Cell {name} {problem}."

    def lines(self) -> Iterator[Line]:
        # A cell merged down its column is stored once, but a person sees it beside every row.
        merged: dict[int, tuple[int, Cell]] = {}
        for number, own in sorted(self.rows.items()):
            if not any(map(text_of, own.values())):
                continue
            row = {column: cell for column, (last, cell) in merged.items() if number <= last} | own
            for column, cell in own.items():
                if last := self.merged_down_to.get((number, column)):
                    merged[column] = last, cell
            cells = [row.get(column, "") for column in range(1, max(row) + 1)]
            yield Line(number, cells, cell_problems=self.problems.get(number, {}))


def _cell(value: object) -> Cell:
    match value:
        case None:
            return ""
        case str():
            return unescaped(value)
        case bool():
            return str(value).lower()
        case float():
            # Excel shows fifteen digits; the rest is rounding noise.
            return str(int(value)) if value.is_integer() else f"{value:.15g}"
        case dt.datetime():
            return value.date() if value.time() == dt.time() else value.isoformat(" ", "seconds")
        case dt.date():
            return value
    return str(value)
