"""Writes a sheet that a spreadsheet opens as it was meant, and that reads back unchanged."""

import csv
import datetime as dt
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from editor.errors import BadInput
from editor.store import files
from editor.store.reading import naming, storable
from editor.store.sheets.cells import guarded

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def write_sheet(
    path: Path,
    headings: Sequence[str],
    rows: Iterable[Sequence[str | int | dt.date | None]],
    choices: Mapping[str, Sequence[str]] = MappingProxyType({}),
    title: str = "",
) -> None:
    """In a workbook, `choices` gives columns a drop-down and `title` names the worksheet."""
    suffix = path.suffix.lower()
    with naming(path):
        if suffix != ".xlsx" and suffix not in _DELIMITERS:
            raise BadInput("bad_suffix", "The name must end in .xlsx, .csv or .tsv.")
        if not path.parent.is_dir():
            message = f"There is no folder {path.parent}. Make it first, or choose another."
            raise BadInput("no_folder", message)
        if suffix == ".xlsx":
            from editor.store.sheets.workbook_writer import workbook_bytes

            content = workbook_bytes(headings, rows, choices, title)
        else:
            content = _delimited_bytes([headings, *rows], _DELIMITERS[suffix])
    files.replace(path, content, path.parent)


def _delimited_bytes(rows: Iterable[Sequence[object]], delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_field, row) for row in rows)
    # Without the BOM, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")


def _field(value: object) -> object:
    # A NUL would make the whole file look binary.
    return guarded(storable(value).replace("\0", "?")) if isinstance(value, str) else value
