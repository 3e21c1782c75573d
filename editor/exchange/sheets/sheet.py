"""What reading a sheet gives: its own headings and cells, and the wanted columns by name."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field

from editor.exchange.dates import DateOrder, read_date, without_time
from editor.exchange.sheets.cells import Cell, text_of

__all__ = ["Cell", "Column", "Row", "Sheet"]


@dataclass(frozen=True)
class Column:
    position: int
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Row:
    # As the person sees it in their spreadsheet or editor.
    number: int
    # Untouched, and aligned with the sheet's headings.
    cells: tuple[Cell, ...]
    # A sentence, if the row itself could not be read soundly.
    problem: str = ""
    columns: Mapping[str, Column] = field(default_factory=dict, repr=False, compare=False)

    def text(self, column: str) -> str:
        found = self.columns.get(column)
        return text_of(self.cells[found.position]) if found else ""

    def date(self, column: str) -> dt.date | None:
        """None if blank. A complaint names the value; the caller adds the file and the row."""
        text = self.text(column)
        return read_date(without_time(text), self.columns[column].date_order) if text else None


@dataclass(frozen=True)
class Sheet:
    headings: tuple[str, ...]
    rows: list[Row]
    columns: Mapping[str, Column] = field(default_factory=dict, repr=False, compare=False)

    def has(self, column: str) -> bool:
        return column in self.columns
