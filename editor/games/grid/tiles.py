"""A board's letters and geometry. Letters are one string, counted from 0 along the rows."""

import functools
import math
import re

from editor.errors import BadInput
from editor.games.grid.modes import GridMode
from editor.phrases import counted, quoted

Path = tuple[int, ...]


def size_of(letters: str) -> int:
    return math.isqrt(len(letters))


def rows_of(letters: str) -> list[str]:
    size = size_of(letters)
    return [letters[start : start + size] for start in range(0, len(letters), size)]


@functools.cache
def neighbours(size: int) -> tuple[Path, ...]:
    def touch(a: int, b: int) -> bool:
        return a != b and abs(a // size - b // size) <= 1 and abs(a % size - b % size) <= 1

    tiles = range(size * size)
    return tuple(tuple(other for other in tiles if touch(tile, other)) for tile in tiles)


def place(tile: int, size: int) -> str:
    """A tile's name as on a map: a column letter and a row number."""
    return f"{'ABCDE'[tile % size]}{tile // size + 1}"


@functools.lru_cache(maxsize=8)
def fingerprint(letters: str) -> str:
    """A board's letters in a form that all eight of its rotations and mirrors share."""
    rows, forms = rows_of(letters), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        forms += ["".join(rows), "".join(reversed(rows))]
    return min(forms)


def read_letters(value: object, mode: GridMode) -> str:
    rows = _rows(value)
    letters = "".join(rows)
    for character in letters:
        if not (character.isascii() and character.isalpha()):
            raise _bad(f"{quoted(character)} is not a letter. A tile holds one letter, A to Z.")
    size = mode.size
    if len(letters) != size * size:
        raise _bad(
            f"A {mode.label} board needs {size * size} letters ({size} rows of {size}), "
            f"but this has {len(letters)}."
        )
    if len(rows) not in (1, len(letters)):
        for number, row in enumerate(rows, 1):
            if len(row) != size:
                has = counted(len(row), "letter")
                raise _bad(f"Row {number} has {has}, but each {mode.label} row needs {size}.")
    return letters.lower()


def _rows(value: object) -> list[str]:
    if isinstance(value, str):
        parts = re.split(r"[/|;\r\n]", value.strip())
        parts = parts if len(parts) > 1 else re.split(r"[\s,]", value)
        return [row for row in map(_row, parts) if row]
    if isinstance(value, list):
        return [_row(row) for row in value]
    raise _bad('The letters must be text such as "STAR/ENIL/DOPE/MUCH", or a list of rows.')


def _row(value: object) -> str:
    if isinstance(value, str):
        return re.sub(r"[\s,]", "", value)
    if not isinstance(value, list):
        raise _bad(f"{quoted(value)} is not a row of letters.")
    for tile in value:
        if not isinstance(tile, str) or len(tile.strip()) != 1:
            raise _bad(
                f"{quoted(tile)} cannot be a tile: a tile holds one letter, and Q is only Q."
            )
    return "".join(tile.strip() for tile in value)


def _bad(message: str) -> BadInput:
    return BadInput("bad_letters", message)


def changes_between(before: str, after: str) -> str:
    """A change of letters in words: "B2 N → A", or the whole new board if much has changed."""
    size = size_of(after)
    changes = [
        f"{place(tile, size)} {old.upper()} → {new.upper()}"
        for tile, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
    ]
    return ", ".join(changes) if len(changes) <= 3 else "/".join(rows_of(after)).upper()
