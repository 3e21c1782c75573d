"""Puzzle files: their JSON, and their names in approved/ or any other folder."""

import datetime as dt
import re
from pathlib import Path

from editor.exchange.reading import FIRST_SCHEMA, parse_object, read_text, without_schema
from editor.games.models import Model
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.folder_index import FolderWatch
from editor.store.formats import LARGEST_FILE, as_json, encode
from editor.store.workspace import names_in

PUZZLE_SCHEMA = FIRST_SCHEMA
_MOST_REVISIONS = 2**31
DATE_PATTERN = "[0-9]{4}-[0-9]{2}-[0-9]{2}"  # a date, as the name of a puzzle or a plan has it
_NAME = re.compile(rf"({DATE_PATTERN})-([a-z0-9-]+)\.json")
Slot = tuple[dt.date, str]


def envelope(game: str, date: dt.date, mode: str, revision: int) -> JsonObject:
    """The keys that every game's puzzle starts with."""
    slot = {"date": date.isoformat(), "mode": mode}
    return {"schema": PUZZLE_SCHEMA, "game": game, **slot, "revision": revision}


def puzzle_json(game: str, date: dt.date, mode: str, revision: int, puzzle: Model) -> JsonObject:
    """A whole puzzle file, from the game's part of it."""
    return envelope(game, date, mode, revision) | as_json(puzzle)


def slot_of(name: str) -> Slot | None:
    """Returns the date and mode in a name such as 2027-01-04-mini.json, or None for any other."""
    match = _NAME.fullmatch(name)
    if match is None:
        return None
    try:
        return dt.date.fromisoformat(match[1]), match[2]
    except ValueError:
        return None


def json_names(folder: Path) -> set[str]:
    return {name for name in names_in(folder) if name.lower().endswith(".json")}


def puzzle_text(path: Path) -> str:
    """Returns a puzzle file's text. An adopted file may be in another program's encoding."""
    return read_text(path, LARGEST_FILE)


def parse_puzzle(text: str) -> JsonObject:
    """Returns a puzzle file's keys. Raises BadInput if it is no JSON object, or is too new."""
    puzzle = parse_object(text)
    if type(puzzle.get("schema")) is int:
        without_schema(puzzle, PUZZLE_SCHEMA)
    return puzzle


def revision_in(puzzle: JsonObject) -> int:
    """Returns a puzzle file's revision, or 1 if that is missing or is not a usable number."""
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
        self._folder = folder
        self._watch = FolderWatch(folder)
        self.names: set[str] = set()

    def refresh(self) -> bool:
        """Returns whether the names have changed."""
        if not self._watch.may_have_changed():
            return False
        before = self.names
        self.names = json_names(self._folder)
        return self.names != before

    def slots(self) -> list[Slot]:
        return sorted(slot for name in self.names if (slot := slot_of(name)))
