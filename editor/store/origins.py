"""Where each adopted puzzle is served, how it was read, and the very bytes of its file.

Each adoption writes one file in queue/adopted/ before it records any puzzle, and that file never
changes. An origin counts only for a slot whose record adopted that same puzzle, so an adoption
that was cut short, or a puzzle that has since been replaced, leaves nothing wrong behind.
"""

import base64
import contextlib
import datetime as dt
import functools
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import field_validator

from editor.exchange.game_format.places import Place
from editor.exchange.game_format.tables import FORMAT_TYPES, GameFormat, require_inside_the_site
from editor.exchange.reading import MEGABYTE, read_utf8
from editor.games.models import Model, Omittable
from editor.games.published import JsonObject
from editor.messages.errors import errors_about
from editor.store.formats import Day, Instant, Stored, digest, parse_stored
from editor.store.puzzles import Slot
from editor.store.workspace import Workspace, names_in, stamp_of

_LARGEST = 500 * MEGABYTE


class AdoptedPuzzle(Model):
    date: Day
    mode: str
    place: Place  # inside its file
    digest: str  # of the text that its record keeps as `former`
    reading: int | None  # which of the adoption's readings it has, if any


class AdoptedFile(Model):
    path: str  # below the site's folder
    text: Omittable[str] = None  # its content, if that is UTF-8
    base64: Omittable[str] = None
    puzzles: tuple[AdoptedPuzzle, ...]

    @field_validator("path")
    @classmethod
    def _inside_the_site(cls, path: str) -> str:
        require_inside_the_site(path.replace("{", "(").replace("}", ")"))
        return path

    @classmethod
    def of(cls, path: str, content: bytes, puzzles: tuple[AdoptedPuzzle, ...]) -> Self:
        try:
            return cls(path=path, text=content.decode(), puzzles=puzzles)
        except UnicodeDecodeError:
            return cls(path=path, base64=base64.b64encode(content).decode(), puzzles=puzzles)

    @property
    def content(self) -> bytes:
        return base64.b64decode(self.base64) if self.base64 else (self.text or "").encode()


class Reading(Model):
    """How some of a game's puzzles were read: a format's table, whether or not it was saved."""

    game: str
    table: JsonObject


class AdoptionFile(Stored):
    at: Instant
    editor: str
    answers: dict[str, str]  # what the person said about the archive
    readings: tuple[Reading, ...]
    files: tuple[AdoptedFile, ...]


class Origin(NamedTuple):
    file: AdoptedFile
    place: Place
    digest: str
    form: GameFormat | None


def save(workspace: Workspace, adoption: AdoptionFile) -> None:
    content = adoption.encode()
    name = f"{adoption.at.astimezone(dt.UTC):%Y%m%dT%H%M%S}-{digest(content.decode())}.json"
    with contextlib.suppress(FileExistsError):
        workspace.create(workspace.adopted / name, content)


@functools.lru_cache(maxsize=32)
def _read(path: Path, _stamp: object) -> tuple[AdoptionFile, list[tuple[Slot, Origin]]]:
    adoption = parse_stored(AdoptionFile, read_utf8(path, _LARGEST))
    forms = {
        at: FORMAT_TYPES[reading.game].read(reading.table, "")
        for at, reading in enumerate(adoption.readings)
        if reading.game in FORMAT_TYPES
    }
    origins = []
    for file in adoption.files:
        for puzzle in file.puzzles:
            form = None if puzzle.reading is None else forms.get(puzzle.reading)
            origin = Origin(file, puzzle.place, puzzle.digest, form)
            origins.append(((puzzle.date, puzzle.mode), origin))
    return adoption, origins


class Origins:
    """All that a workspace's adoptions recorded. Raises BadInput if one of them is damaged."""

    def __init__(self, workspace: Workspace) -> None:
        read = []
        for name in sorted(names_in(workspace.adopted)):
            if name.endswith(".json"):
                path = workspace.adopted / name
                with errors_about(workspace.relative(path)):
                    read.append(_read(path, stamp_of(path)))
        read.sort(key=lambda pair: pair[0].at)
        self.adoptions = [adoption for adoption, _ in read]
        # A file that was adopted again may have gained puzzles, so its latest version counts.
        self.files = {file.path: file for each in self.adoptions for file in each.files}
        self._by_puzzle = {
            (slot, origin.digest): origin
            for _, origins in read
            for slot, origin in origins
            if origin.file is self.files[origin.file.path]
        }

    def in_date_order(self) -> list[tuple[Slot, Origin]]:
        pairs = ((slot, origin) for (slot, _), origin in self._by_puzzle.items())
        return sorted(pairs, key=lambda pair: pair[0])

    def of(self, slot: Slot, former_digest: str) -> Origin | None:
        """The origin of the puzzle that a slot's record adopted."""
        return self._by_puzzle.get((slot, former_digest))
