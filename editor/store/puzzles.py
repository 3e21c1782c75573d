"""Puzzle files: their JSON, and their names in approved/ or any other folder."""

import datetime as dt
import re
from pathlib import Path

from editor.exchange.reading import FIRST_SCHEMA, MEGABYTE, parse_object, read_text, without_schema
from editor.games.models import Model
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.folder_index import FolderWatch
from editor.store.formats import as_json, encode
from editor.store.workspace import names_in

PUZZLE_SCHEMA = FIRST_SCHEMA
_MOST_REVISIONS = 2**31
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-([a-z0-9-]+)\.json", re.ASCII)
Slot = tuple[dt.date, str]


def envelope(game: str, date: dt.date, mode: str, revision: int) -> JsonObject:
    """The keys that every game's puzzle starts with."""
    slot = {"date": date.isoformat(), "mode": mode}
    return {"schema": PUZZLE_SCHEMA, "game": game, **slot, "revision": revision}


def puzzle_json(game: str, date: dt.date, mode: str, revision: int, puzzle: Model) -> JsonObject:
    """A whole puzzle file, from the game's part of it."""
    return envelope(game, date, mode, revision) | as_json(puzzle)


def slot_of(name: str) -> Slot | None:
    match = _NAME.fullmatch(name)
    try:
        return (dt.date.fromisoformat(match[1]), match[2]) if match else None
    except ValueError:
        return None


def json_names(folder: Path) -> set[str]:
    return {name for name in names_in(folder) if name[-5:].lower() == ".json"}


def puzzle_text(path: Path) -> str:
    """A puzzle file's text. One adopted where it stood may be in another program's encoding."""
    return read_text(path, 20 * MEGABYTE)


def parse_puzzle(text: str) -> JsonObject:
    """A puzzle file's keys. It refuses only what is no JSON object, or is of a newer format."""
    puzzle = parse_object(text)
    if type(puzzle.get("schema")) is int:
        without_schema(puzzle, PUZZLE_SCHEMA)
    return puzzle


def revision_in(puzzle: JsonObject) -> int:
    """A puzzle file's revision, or 1 if it has none that can be counted on from."""
    revision = puzzle.get("revision")
    return revision if type(revision) is int and 1 <= revision <= _MOST_REVISIONS else 1


def require_storable(puzzle: JsonObject) -> None:
    """Raises BadInput for a puzzle that could not be written into a record and read again."""
    try:
        parse_object(encode({"puzzle": puzzle}).decode())
    except TypeError as error:
        raise BadInput("bad_json", "It holds a number too large to keep.") from error


class PuzzleNames:
    """The names in approved/, listed again only when the folder changes."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._watch = folder, FolderWatch(folder)
        self.names: set[str] = set()

    def refresh(self) -> bool:
        before = self.names
        if self._watch.may_have_changed():
            self.names = json_names(self._folder)
        return self.names is not before and self.names != before

    def slots(self) -> list[Slot]:
        return sorted(filter(None, map(slot_of, self.names)))
