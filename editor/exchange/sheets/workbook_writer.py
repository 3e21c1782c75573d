"""Lays out an xlsx workbook. Import it only when needed: openpyxl is slow to load."""

import datetime as dt
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Font
from openpyxl.utils.cell import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from editor.exchange.dates import EARLIEST
from editor.exchange.limits import EXCELS_LAST_ROW
from editor.exchange.sheets.table import Typed, escaped
from editor.messages.errors import BadInput
from editor.messages.phrases import valid_unicode

_NARROWEST, _WIDEST, _MARGIN = 10, 60, 3
# Excel's own limits.
_LONGEST_TEXT = 32_767
_LONGEST_CHOICES = 255
_LONGEST_TITLE = 31
_NOT_IN_A_TITLE = re.compile(r"[\\/?*:\[\]'\x00-\x1f\ufffe\uffff]")
_TEXT_FORMAT = "@"

_Value = str | int | dt.date | None


def workbook_bytes(
    headings: Sequence[str],
    rows: Iterable[Sequence[_Value]],
    choices: Mapping[str, Sequence[str]],
    title: str,
) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = (
        _NOT_IN_A_TITLE.sub(" ", valid_unicode(title))[:_LONGEST_TITLE].strip() or "Sheet1"
    )
    longest: dict[int, int] = {}
    for number, row in enumerate([headings, *rows], 1):
        for column, value in enumerate(row, 1):
            if value is not None:
                _fill(sheet.cell(number, column), value)  # type: ignore[arg-type]
                longest[column] = max(longest.get(column, 0), len(str(value)))
    for column, heading in enumerate(headings, 1):
        letter = get_column_letter(column)
        sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
        offered = choices.get(heading, ())
        width = max([longest[column], *map(len, offered)]) + _MARGIN
        sheet.column_dimensions[letter].width = min(max(width, _NARROWEST), _WIDEST)
        if offered:
            _add_drop_down(sheet, letter, offered)
    sheet.freeze_panes = "A2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _fill(cell: Cell, value: str | int | dt.date) -> None:
    if isinstance(value, Typed):
        cell.value = value.value  # type: ignore[assignment]
        return
    # A date cell can hold neither a time zone nor a day before 1900.
    if isinstance(value, dt.date) and (
        value.year < EARLIEST.year or getattr(value, "tzinfo", None)
    ):
        value = str(value)
    if not isinstance(value, str):
        cell.value = value
        return
    text = escaped(valid_unicode(value))
    if len(text) > _LONGEST_TEXT:
        fault = f"Cell {cell.coordinate} would pass xlsx's limit of {_LONGEST_TEXT:,} characters"
        raise BadInput("too_large", f"{fault}. Write a .csv instead.")
    cell.value = text
    # openpyxl takes =A1 for a formula, and the format keeps TRUE a word when it is retyped.
    cell.data_type, cell.number_format = "s", _TEXT_FORMAT


def _add_drop_down(sheet: Worksheet, letter: str, offered: Sequence[str]) -> None:
    listed = ",".join(offered).replace('"', '""')
    if len(listed) > _LONGEST_CHOICES or any("," in choice for choice in offered):
        raise ValueError(f"A drop-down holds no commas, and {_LONGEST_CHOICES} characters at most.")
    rule = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
    rule.showErrorMessage = True
    rule.error = "Choose from the list, or leave the cell blank."
    rule.add(f"{letter}2:{letter}{EXCELS_LAST_ROW}")
    sheet.add_data_validation(rule)
