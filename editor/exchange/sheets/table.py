"""A file's filled rows as they stand, before any of them is known to be the header."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from editor.errors import BadInput
from editor.exchange.sheets.cells import Cell, text_of
from editor.exchange.sheets.limits import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    MOST_ROWS,
    too_many_columns,
    too_many_rows,
)
from editor.phrases import quoted


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: Sequence[Cell]
    problem: str = ""
    # By position. They matter only in a column that is wanted.
    cell_problems: Mapping[int, str] = field(default_factory=dict)

    @property
    def texts(self) -> list[str]:
        """Up to the last filled cell."""
        texts = [text_of(cell) for cell in self.cells]
        while texts and not texts[-1]:
            texts.pop()
        return texts

    @property
    def filled(self) -> list[str]:
        return [text for text in map(text_of, self.cells) if text]

    @property
    def is_comment(self) -> bool:
        # A lone # beside other cells heads a column of numbers.
        first = self.text_at(0)
        return first.startswith("#") and (first != "#" or len(self.filled) == 1)

    @property
    def is_prose(self) -> bool:
        return self.is_comment or " " in self.filled[0]

    def text_at(self, position: int) -> str:
        return text_of(self.cells[position]) if position < len(self.cells) else ""

    def problem_in(self, positions: Iterable[int]) -> str:
        in_cells = (self.cell_problems.get(position) for position in positions)
        return self.problem or next(filter(None, in_cells), "")


@dataclass(frozen=True)
class Table:
    lines: list[Line]
    # None in a text file.
    worksheet: str | None = None


def within_limits(lines: Iterable[Line], most: int = MOST_ROWS) -> list[Line]:
    """Stops at the first row too many, leaving room for titles and a header."""
    kept: list[Line] = []
    for line in lines:
        if len(line.cells) > MOST_COLUMNS:
            raise too_many_columns(line.number)
        if len(kept) == most + HEADER_WITHIN:
            raise too_many_rows(most)
        kept.append(line)
    return kept


def refuse_several(tables: Sequence[Table]) -> None:
    """Reading one would lose the rest, and reading all would muddle the row numbers."""
    if len(tables) > 1:
        names = ", ".join(quoted(table.worksheet) for table in tables[:5])
        fault = f"{len(tables)} worksheets hold rows to read ({names})"
        mend = "Put the rows on one worksheet, or save each as a file of its own"
        raise BadInput("several_worksheets", f"{fault}. {mend}.")
