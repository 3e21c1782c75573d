"""A sheet's cells and filled rows as they stand, before any row is known to be the header."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from editor.exchange.limits import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    MOST_ROWS,
    too_many_columns,
    too_many_rows,
)
from editor.exchange.reading import with_lf
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

Cell = str | dt.date

# Zero-width spaces, direction marks and soft hyphens, which come along with pasted text.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_TIDY = str.maketrans(NO_BREAK_SPACES, " " * len(NO_BREAK_SPACES), INVISIBLE)
# Joiners mean something between two characters, and nothing at either end.
_JOINERS = "\u200c\u200d"

_NUMBER = re.compile(r"-?(?=[0-9.]{1,15}$)(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
# A spreadsheet that splits at another delimiter than the file's starts a cell after any of these,
# in quotes or not. It may then drop spaces and quotes. East Asian ones take full-width signs too.
_CELL_START = rf'(?<![^,;\t\r\n])(?:[^\S\t\r\n]|["{INVISIBLE}])*+'
_FORMULA = r"(?='*+[=+\-@\uff1d\uff0b\uff0d\uff20])"
_CONTROL = r"(?='*+[\t\r])"
_TO_GUARD = re.compile(rf"\A{_CONTROL}|({_CELL_START}){_FORMULA}")
_GUARDED = re.compile(rf"\A'{_CONTROL}|({_CELL_START})'{_FORMULA}")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


class Typed(str):
    """The text of a cell that held a number, a time or a truth value, to write back as that."""

    value: object

    @classmethod
    def of(cls, text: str, value: object) -> "Typed":
        made = cls(text)
        made.value = value
        return made


def number_or_text(text: str) -> str:
    """Reads a text file's cell. The likes of 007, and of a 16-digit order number, stay text."""
    if _NUMBER.fullmatch(text):
        return Typed.of(text, float(text) if "." in text else int(text))
    return unguarded(text)


def text_of(cell: Cell) -> str:
    """Gives the text that a person sees in a cell, without stray spaces."""
    if not isinstance(cell, str):
        return cell.isoformat()
    if not cell.isascii():
        cell = cell.translate(_TIDY).strip().strip(_JOINERS)
    return with_lf(cell.strip())


def guarded(text: str) -> str:
    """Puts an apostrophe before each part of CSV text that a spreadsheet could run as a formula.

    Apostrophes that were there already gain one more, so that `unguarded` undoes it exactly.
    """
    return _TO_GUARD.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text) if "'" in text else text


def escaped(text: str) -> str:
    """Spells the characters that a workbook's XML cannot hold as Excel does, such as _x000D_."""
    return _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)


@dataclass(frozen=True, slots=True)
class SheetLine:
    """One filled row of a file: a title, a header or data."""

    number: int
    cells: Sequence[Cell]
    problem: str = ""
    # By position. They matter only in a column that is wanted.
    cell_problems: Mapping[int, str] = field(default_factory=dict)

    @property
    def texts(self) -> list[str]:
        """The cells' texts, up to the last filled cell."""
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
class SheetTable:
    """The filled rows of one worksheet, or of a text file."""

    lines: list[SheetLine]
    # None in a text file.
    worksheet: str | None = None


def within_limits(lines: Iterable[SheetLine], most: int = MOST_ROWS) -> list[SheetLine]:
    """Collects the rows, and refuses at the first too many. Titles and a header are extra."""
    kept: list[SheetLine] = []
    for line in lines:
        if len(line.cells) > MOST_COLUMNS:
            raise too_many_columns(line.number)
        if len(kept) == most + HEADER_WITHIN:
            raise too_many_rows(most)
        kept.append(line)
    return kept


def refuse_several(tables: Sequence[SheetTable]) -> None:
    """Refuses several worksheets: one would lose rows, and all would muddle their numbers."""
    if len(tables) > 1:
        names = ", ".join(quoted(table.worksheet) for table in tables[:5])
        fault = f"{len(tables)} worksheets hold rows to read ({names})"
        mend = "Put the rows on one worksheet, or save each as a file of its own"
        raise BadInput("several_worksheets", f"{fault}. {mend}.")
