"""A board's letters and geometry, and reading letters as people and programs write them.

Tiles are numbered from 0 along the rows. A long tile is one that holds several letters, such as QU.
"""

import contextlib
import dataclasses
import functools
import math
import re
from collections.abc import Iterable, Sequence, Sized
from itertools import pairwise

from editor.games.grid.modes import SIZES, GridMode
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted

Path = tuple[int, ...]
Letters = tuple[str, ...]
"""What is on each tile: one letter, or in some modes a few, such as "qu"."""
Rows = list[str] | list[list[str]]

LONG_TILE = "[a-z]{2,4}"
EMPTY = "?"  # a tile that is still to be filled
# The steps to a touching tile, as (down, across), clockwise from the right.
DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
MOST_CHANGED = 2  # tiles, in what counts as a small change to a board
_LONGEST_TYPED = 200
_BRACKETED = r"\[[^\[\]]{1,9}\]"


def size_of(letters: Sized) -> int:
    """The number of tiles along one side of the board."""
    return math.isqrt(len(letters))


def spelt(path: Iterable[int], letters: Sequence[str]) -> str:
    """The text that a path spells."""
    return "".join(letters[tile] for tile in path)


def with_tile(letters: Letters, tile: int, letter: str) -> Letters:
    return (*letters[:tile], letter, *letters[tile + 1 :])


def empty_board(mode: GridMode) -> Letters:
    return (EMPTY,) * mode.size**2


def differences(one: Letters, other: Letters) -> list[int]:
    """The tiles on which two boards differ."""
    return [tile for tile, letter in enumerate(one) if letter != other[tile]]


def typed(letters: Iterable[str]) -> str:
    """Tiles as a person types them, a long one in brackets: "[qu]ite"."""
    return "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in letters)


def tiles_in(text: str, long_tiles: Iterable[str] = ()) -> Letters:
    """The tiles of typed text. Any of `long_tiles` is taken as one tile even without brackets."""
    longest_first = sorted(long_tiles, key=len, reverse=True)
    tiles = re.findall("|".join([_BRACKETED, *longest_first, "."]), text, re.IGNORECASE)
    return tuple(map(_bare, tiles))


def tile_rows(letters: Sequence[str]) -> list[list[str]]:
    size = size_of(letters)
    return [list(letters[start : start + size]) for start in range(0, len(letters), size)]


def rows_of(letters: Sequence[str]) -> list[str]:
    """The rows as a person types them."""
    return [typed(row) for row in tile_rows(letters)]


def on_one_line(letters: Sequence[str]) -> str:
    """A board as a person types it, such as "CAT/DOG/EEL"."""
    return "/".join(rows_of(letters)).upper()


def json_rows(letters: Sequence[str], mode: GridMode) -> Rows:
    """The rows as programs get them: strings or, in a mode that has long tiles, lists of tiles."""
    return tile_rows(letters) if mode.tiles else rows_of(letters)


@functools.cache
def neighbours(size: int) -> tuple[Path, ...]:
    """For each tile, the tiles that touch it, diagonals included, in rising order."""

    def touch(a: int, b: int) -> bool:
        return a != b and abs(a // size - b // size) <= 1 and abs(a % size - b % size) <= 1

    tiles = range(size * size)
    return tuple(tuple(other for other in tiles if touch(tile, other)) for tile in tiles)


def eighths_between(before: int, after: int) -> int:
    """The angle between two of the DIRECTIONS, by their positions, in eighths of a circle."""
    return min((after - before) % 8, (before - after) % 8)


def headings_in(path: Path, size: int) -> list[int]:
    """The direction of each of a path's steps, as its position in DIRECTIONS."""
    steps = ((b // size - a // size, b % size - a % size) for a, b in pairwise(path))
    return [DIRECTIONS.index(step) for step in steps]


def place(tile: int, size: int) -> str:
    """A tile's name as on a map: a column letter and a row number."""
    return f"{'ABCDEF'[tile % size]}{tile // size + 1}"


@functools.lru_cache(maxsize=8)
def fingerprint(letters: Letters) -> str:
    """A board's letters in a form that all eight of its rotations and mirrors share."""
    rows = tile_rows(letters)
    forms = []
    for _ in range(4):
        rows = [list(column) for column in zip(*reversed(rows), strict=True)]  # a quarter turn
        forms += ["".join(map(typed, rows)), "".join(map(typed, reversed(rows)))]
    return min(forms)


def changes_between(before: Sequence[str], after: Sequence[str]) -> str:
    """A change of letters in words: "B2 N → A", or the whole new board if much has changed."""
    size = size_of(after)
    changes = [
        f"{place(tile, size)} {old.upper()} → {new.upper()}"
        for tile, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
    ]
    return ", ".join(changes) if len(changes) <= 3 else on_one_line(after)


def read_letters(value: object, mode: GridMode, *, is_pattern: bool = False) -> Letters:
    """A board of this mode, from any form in which people and programs write one.

    A pattern may have EMPTY tiles too.
    """
    letters = read_any_tiles(value, mode, is_pattern=is_pattern)
    for tile in letters:
        if len(tile) > 1 and tile not in mode.tiles:
            raise _no_such_tile(tile, mode)
    return letters


def read_any_tiles(value: object, mode: GridMode, *, is_pattern: bool = False) -> Letters:
    """A board of this mode's size, whether or not the mode has each of its long tiles."""
    size = mode.size
    written = _rows(value)
    if len(written) == 1:  # the whole board in one piece
        row_length = size * size
    elif len(written) == size * size:  # a piece for each tile
        row_length = 1
    else:
        row_length = size
    rows = [_row(row, row_length, mode) for row in written]
    letters = [tile for row in rows for tile in row]
    for tile in letters:
        if not (tile.isascii() and tile.isalpha()) and not (is_pattern and tile == EMPTY):
            shown = "A stray quote" if tile == '"' else quoted(tile)
            more = f", or {EMPTY} to have it filled" if is_pattern else ""
            raise _bad(f"{shown} is not a letter. A tile holds only the letters A to Z{more}.")
    unit = "tile" if mode.tiles else "letter"
    if len(letters) != size * size:
        message = (
            f"A {mode.label} board needs {size * size} {unit}s ({size} rows of {size}), "
            f"but this has {len(letters)}."
        )
        if mode.tiles:
            message += f" Type a long tile as [{mode.tiles[0].upper()}]."
        raise _bad(message)
    for number, row in enumerate(rows, 1):
        if len(row) != row_length:
            has = counted(len(row), unit)
            raise _bad(f"Row {number} has {has}, but each {mode.label} row needs {size}.")
    return tuple(tile.lower() for tile in letters)


def board_in(value: object, long_tiles: Iterable[str]) -> Letters | None:
    """The value read as a board of any size, or None if it does not look like a board."""
    if not isinstance(value, str | list) or not SIZES[0] <= len(value) <= _LONGEST_TYPED:
        return None
    for size in SIZES:
        # Every field of a game's files is tried, so rule most of them out cheaply.
        if isinstance(value, list) and len(value) not in (size, size * size):
            continue
        if isinstance(value, str) and len(value) < size * size:
            continue
        mode = dataclasses.replace(GridMode.usual("", "", size), tiles=tuple(long_tiles))
        with contextlib.suppress(BadInput):
            letters = read_any_tiles(value, mode)
            long = [tile for tile in letters if len(tile) > 1]
            # Sixteen short words are a word list, not sixteen long tiles.
            if len(long) < size and all(re.fullmatch(LONG_TILE, tile) for tile in long):
                return letters
    return None


def _rows(value: object) -> Sequence[object]:
    """Splits a board into rows: at / | ; or line breaks, or else at dashes, spaces or commas."""
    if isinstance(value, str):
        parts = re.split(r"[/|;\r\n]", value.strip())
        if len(parts) == 1:
            is_dashed = re.fullmatch(r"\w+(?:-\w+){2,}", value)
            parts = re.split("-" if is_dashed else r"[\s,]", value)
        return [part for part in parts if re.search(r"[^\s,]", part)]
    if isinstance(value, list | tuple):
        return value
    raise _bad('The letters must be text such as "STAR/ENIL/DOPE/MUCH", or a list of rows.')


def _row(value: object, wanted: int, mode: GridMode) -> Sequence[str]:
    """Splits a row into tiles, in a way that gives `wanted` of them if there is one."""
    if isinstance(value, list):
        return [_tile(tile) for tile in value]
    if isinstance(value, dict):
        return [_tile(value)]
    if not isinstance(value, str):
        raise _bad(f"{quoted(value)} is not a row of letters.")
    pieces = re.findall(r"[^\s,]+", value)
    plain = tiles_in("".join(pieces))
    # If that gives too many, a long tile may be set apart by spaces, or run in, as QU often is.
    spaced = [_bare(piece) for piece in pieces]
    run_in = tiles_in("".join(pieces), {*mode.tiles, "qu"})
    for tiles in (plain, spaced, run_in):
        if len(tiles) == wanted:
            return tiles
    return plain


def _tile(value: object) -> str:
    """A tile's letters. Another program may keep them in an object, with a place or a score."""
    fields = value.values() if isinstance(value, dict) else ()
    texts = [text for text in fields if isinstance(text, str) and text.isalpha() and len(text) < 3]
    text = texts[0] if len(texts) == 1 else value
    if not isinstance(text, str) or not text.strip():
        raise _bad(f"{quoted(value)} cannot be a tile: a tile holds a letter.")
    return _bare(text.strip())


def _bare(tile: str) -> str:
    """A tile without the brackets that mark a long one."""
    return tile[1:-1] if re.fullmatch(_BRACKETED, tile) else tile


def _no_such_tile(tile: str, mode: GridMode) -> BadInput:
    if not re.fullmatch(LONG_TILE, tile):
        return _bad(f"{quoted(tile.upper())} is too long for a tile.")
    if mode.tiles:
        why = ""
    elif tile == "qu":
        why = ": a tile holds one letter, and Q is only Q"
    else:
        why = ": a tile holds one letter"
    tiles = ", ".join(f'"{long_tile}"' for long_tile in (*mode.tiles, tile))
    return _bad(
        f"{mode.label} has no {tile.upper()} tile{why}. To turn it on, add it to the mode's rules "
        f"in Settings, or write tiles = [{tiles}] under [grid.modes.{mode.name}] in handcap.toml."
    )


def _bad(message: str) -> BadInput:
    return BadInput("bad_letters", message)
