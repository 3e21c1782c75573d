"""A board as it was found in a file, before it is known to be a sound one."""

import io
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from editor.errors import BadInput
from editor.exchange.sheets.limits import MOST_ROWS, too_many_rows
from editor.games.catalog import Catalog
from editor.games.published import JsonObject


class FoundBoard(NamedTuple):
    place: str  # such as "row 3"
    fields: JsonObject
    fault: str = ""
    ignored: tuple[str, ...] = ()  # the columns in which it has something that is not read


def found_at(place: str, read: Callable[[], JsonObject]) -> FoundBoard:
    """A complaint is kept with its place, so that the boards after it are still looked at."""
    try:
        return FoundBoard(place, read())
    except BadInput as error:
        return FoundBoard(place, {}, error.message)


def filled_lines(text: str) -> list[tuple[int, str]]:
    """Each with its number. Blank lines and # comments are left out."""
    stripped = enumerate(map(str.strip, io.StringIO(text)), 1)
    filled = ((number, line) for number, line in stripped if line and line[0] != "#")
    lines = list(islice(filled, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise too_many_rows()
    return lines


def is_mode(text: str, catalog: Catalog) -> bool:
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split()) in catalog.modes


def typed(mode: str, letters: str, catalog: Catalog) -> JsonObject:
    """`letters` is whatever the mode's game takes as typed text."""
    if not mode:
        raise BadInput("bad_row", f'It has no "mode". Give one of {", ".join(catalog.modes)}.')
    name = catalog.mode(mode).name
    return {"mode": name, catalog.game(name).proposal_keys[0]: letters or None}
