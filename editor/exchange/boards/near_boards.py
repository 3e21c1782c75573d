"""Says why a file's board is one that Handcap cannot take: a hole, its shape, or its alphabet."""

import math
import re

from editor.exchange.game_format.places import Place, name_of, place_text, walk
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

_NAMED_LIKE_A_BOARD = re.compile(r"\b(board|grid|rows|letters|tiles|cells|face|layout)\b")
_MOST_TILES = 200
_SIZES = range(3, 7)


def refuse_a_near_board(document: object) -> None:
    """Raises BadInput if a field is plainly meant to be a board, and is not one of Handcap's."""
    fields = {place: value for place, value in walk(document) if place}
    for place, value in fields.items():
        rows = _rows(value)
        if rows and _is_meant_as_a_board(place, rows, fields) and (cause := _cause(rows)):
            raise BadInput("bad_letters", f"The board in {quoted(place_text(place))} {cause}")


def _rows(value: object) -> list[list[str]]:
    """A value as rows of tiles, where "" is a hole. It is one row if it does not show its rows."""
    if isinstance(value, str):
        value = re.split(r"[/|;\n]", value.strip("\n")) if len(value) <= _MOST_TILES else []
    if not isinstance(value, list) or len(value) > _MOST_TILES:
        return []
    if all(tile is None or (isinstance(tile, str) and len(tile) < 3) for tile in value):
        value = [value]
    if not all(isinstance(row, str | list) for row in value):
        return []
    rows = [[_tile(tile) for tile in row] for row in value]
    tiles = [tile for row in rows for tile in row]
    is_of_letters = 2 * sum(map(bool, tiles)) > len(tiles) and len(tiles) > 3
    return rows if is_of_letters and len(tiles) <= _MOST_TILES else []


def _tile(value: object) -> str:
    return value.lower() if isinstance(value, str) and value.isalpha() else ""


def _is_meant_as_a_board(place: Place, rows: list[list[str]], fields: dict[Place, object]) -> bool:
    """Whether a field is named like a board, or another holds words made of its letters."""
    if _NAMED_LIKE_A_BOARD.search(name_of(place)):
        return True
    letters = {letter for row in rows for tile in row for letter in tile}
    is_even = len({len(row) for row in rows}) == 1 and sum(map(len, rows)) >= 9
    lists = (words for at, words in fields.items() if at != place and isinstance(words, list))
    return is_even and any(
        len(words) > 2 and all(isinstance(w, str) and set(w.lower()) <= letters for w in words)
        for words in lists
    )


def _cause(rows: list[list[str]]) -> str | None:
    tiles = [tile for row in rows for tile in row]
    if foreign := next((tile for tile in tiles if not tile.isascii()), None):
        return f"has {foreign.upper()}, a letter of another alphabet. A tile holds only A to Z."
    side = math.isqrt(len(tiles))
    lengths = {len(row) for row in rows}
    is_square = side * side == len(tiles) and (len(rows) == 1 or lengths == {side})
    if is_square and "" in tiles:
        row, column = divmod(tiles.index(""), side)
        where = f"row {row + 1}, column {column + 1}"
        return f"has a hole at {where}. Handcap's boards have a letter on every tile."
    if is_square and side in _SIZES:
        return None
    if len(rows) == 1:
        shape = f"{len(tiles)} tiles"
    elif len(lengths) == 1:
        shape = f"{len(rows)} rows of {len(rows[0])}"
    else:
        shape = "rows of different lengths"
    return f"has another shape: {shape}. Handcap's boards are square, from 3×3 to 6×6."
