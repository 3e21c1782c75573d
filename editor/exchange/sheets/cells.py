"""A cell's text, and the disguises that keep it safe in each format, each beside its undoing."""

import datetime as dt
import re

from editor.exchange.reading import with_lf

Cell = str | dt.date

# Zero-width spaces, direction marks and soft hyphens, which come along with pasted text.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_TIDY = str.maketrans(NO_BREAK_SPACES, " " * len(NO_BREAK_SPACES), INVISIBLE)
# Joiners mean something between two characters, and nothing at either end.
_JOINERS = "\u200c\u200d"

_FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


def text_of(cell: Cell) -> str:
    """What a person sees in the cell, without stray spaces."""
    if not isinstance(cell, str):
        return cell.isoformat()
    if not cell.isascii():
        cell = cell.translate(_TIDY).strip().strip(_JOINERS)
    return with_lf(cell.strip())


def guarded(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a CSV's text as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text


def escaped(text: str) -> str:
    """Spells what XML cannot hold as Excel does, such as _x000D_."""
    return _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
