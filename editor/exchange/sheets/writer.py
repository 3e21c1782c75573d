"""Writes a sheet that a spreadsheet opens as it was meant, and that reads back unchanged."""

import csv
import datetime as dt
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from editor.exchange.sheets.table import Typed, guarded
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import valid_unicode

_DELIMITERS = MappingProxyType({".csv": ",", ".tsv": "\t"})


def sheet_bytes(
    path: Path,
    headings: Sequence[str],
    rows: Iterable[Sequence[str | int | dt.date | None]],
    choices: Mapping[str, Sequence[str]] = MappingProxyType({}),
    title: str = "",
) -> bytes:
    """Lays out a sheet in the format that the file's name asks for.

    In a workbook, `choices` gives columns a drop-down and `title` names the worksheet.
    """
    suffix = path.suffix.lower()
    with errors_about(path):
        if suffix != ".xlsx" and suffix not in _DELIMITERS:
            raise BadInput("bad_suffix", "The name must end in .xlsx, .csv or .tsv.")
        if not path.parent.is_dir():
            message = f"There is no folder {path.parent}. Make it first, or choose another."
            raise BadInput("no_folder", message)
        if suffix == ".xlsx":
            from editor.exchange.sheets.workbook_writer import workbook_bytes

            return workbook_bytes(headings, rows, choices, title)
        return _delimited_bytes([headings, *rows], _DELIMITERS[suffix])


def _delimited_bytes(rows: Iterable[Sequence[object]], delimiter: str) -> bytes:
    text = io.StringIO()
    plain = csv.writer(text, delimiter=delimiter)
    quoting_all = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    for fields in map(_fields, rows):
        # Reading passes over spaces after a delimiter, unless they are in quotes.
        starts_with_a_space = any(field.startswith(" ") for field in fields)
        writer = quoting_all if starts_with_a_space else plain
        writer.writerow(fields)
    # Without the BOM, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")


def _fields(row: Sequence[object]) -> list[str]:
    fields: list[str] = []
    for value in row:
        # A NUL would make the whole file look binary.
        text = "" if value is None else valid_unicode(str(value)).replace("\0", "?")
        is_text = isinstance(value, str) and not isinstance(value, Typed)
        # Split at another delimiter, a -1 that opens a row would start a formula of the whole row.
        fields.append(guarded(text) if is_text or not any(fields) else text)
    return fields
