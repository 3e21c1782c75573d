"""The formats of the desk's own files. This is where a game's models become JSON."""

import datetime as dt
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import orjson
from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field

from editor.exchange.dates import EARLIEST, LATEST
from editor.exchange.reading import FIRST_SCHEMA, MEGABYTE, parse_object, read_utf8, without_schema
from editor.games.history import Signature
from editor.games.models import Model, validated
from editor.games.protocol import UNREAD
from editor.games.published import JsonObject
from editor.games.rulings import Judgement
from editor.messages.errors import BadInput
from editor.messages.phrases import short_day


def encode(fields: Mapping[str, Any], version: int = FIRST_SCHEMA) -> bytes:
    """JSON with `schema` first and a line for each key: small, and it diffs well."""
    pairs = {"schema": version, **fields}.items()
    lines = (b" " + orjson.dumps(key) + b": " + orjson.dumps(value) for key, value in pairs)
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def digest(value: object) -> str:
    """A short name for a JSON value, whatever its layout or the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def as_json(model: Model) -> JsonObject:
    return model.model_dump(mode="json", by_alias=True)


def work_as_json(work: Model) -> JsonObject:
    """Only what the editor did, so that a draft stays small and diffs well."""
    return work.model_dump(mode="json", exclude_defaults=True)


def refuse_if_newer(path: Path, newest: int = FIRST_SCHEMA) -> None:
    """Guards a newer release's file from being replaced or removed unread. A damaged one passes."""
    try:
        without_schema(parse_object(read_utf8(path, 20 * MEGABYTE)), newest)
    except BadInput as error:
        if error.code == "newer_format":
            raise


def is_plain_name(text: str) -> bool:
    # The last test is for Windows, where D:name is on another drive.
    return (
        bool(text) and not set(text) & set("/\\\0") and Path(f"{text}.json").name == f"{text}.json"
    )


def _file_name(text: str) -> str:
    if not is_plain_name(text):
        raise ValueError("an ID must be a plain file name")
    return text


def _written_out(value: object) -> object:
    # pydantic would read 0, or "0", as the first day of 1970.
    if not (isinstance(value, dt.date) or (isinstance(value, str) and value[4:5] == "-")):
        raise ValueError("it must be written with its year first, such as 2027-01-04")
    return value


def _in_range(value: dt.date) -> dt.date:
    if not EARLIEST.year <= value.year <= LATEST.year:
        raise ValueError(f"the year must be from {EARLIEST.year} to {LATEST.year}")
    return value


Id = Annotated[str, AfterValidator(_file_name)]
Day = Annotated[dt.date, BeforeValidator(_written_out), AfterValidator(_in_range)]
Instant = Annotated[AwareDatetime, BeforeValidator(_written_out), AfterValidator(_in_range)]


class Stored(Model):
    VERSION: ClassVar[int] = FIRST_SCHEMA

    def encode(self) -> bytes:
        return encode(self.model_dump(mode="json"), self.VERSION)


StoredT = TypeVar("StoredT", bound=Stored)


def parse_stored(model: type[StoredT], text: str) -> StoredT:
    return validated(model, without_schema(parse_object(text), model.VERSION))


def read_stored(model: type[StoredT], path: Path) -> StoredT:
    return parse_stored(model, read_utf8(path, 20 * MEGABYTE))


class Envelope(Stored):
    game: str
    id: Id
    date: Day | None
    mode: str = Field(pattern="^[a-z0-9-]+$")


class Note(Model):
    """What one person has to say of a board. One from before notes were signed has only text."""

    text: str
    editor: str = ""
    at: Instant | None = None

    def __str__(self) -> str:
        signature = f" ({self.editor}, {short_day(self.at.astimezone())})" if self.at else ""
        return self.text + signature


class DraftFile(Envelope):
    """A draft as it is stored, in queue/drafts/ and in a record."""

    proposal_hash: str
    note: str = ""  # an unsigned one
    notes: tuple[Note, ...] = Field((), exclude_if=lambda notes: not notes)
    held: bool = False
    work: JsonObject = Field(default_factory=dict)

    @property
    def every_note(self) -> tuple[Note, ...]:
        return (Note(text=self.note), *self.notes) if self.note else self.notes


class QueueFile(Model):
    """A proposal's file, whole, so that it can be put into the queue."""

    id: Id
    hash: str
    text: str


def _queued_or_house_file(path: str) -> str:
    *folders, name = path.split("/")
    if "/".join(folders) not in ("queue", "queue/drafts", "lexicons/house/changes"):
        raise ValueError("it must be a proposal, a draft or a house change")
    _file_name(name)
    return path


class NewFile(Model):
    """A file that is yet to be made, with its path below the workspace."""

    path: Annotated[str, AfterValidator(_queued_or_house_file)]
    text: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Record(Envelope):
    """One finished step of a review. Creating this file is what makes the step happen."""

    # Version 2 only adds: three actions, `former`, a ruling's `agreed`, and a null `proposal`.
    VERSION = 2

    action: Literal["approve", "reject", "undo", "reopen", "amend", "adopt"]
    sequence: int = Field(ge=1)  # its place among the records of its slot, or of its rejection
    revision: int | None  # of the puzzle; None for a rejection
    at: Instant
    editor: str
    reason: str = ""
    proposal: QueueFile | None  # None for a puzzle that cannot be made into one
    draft: DraftFile | None
    review: JsonObject  # the game's ReviewLog
    checks: list[JsonObject]
    trace: Signature
    rulings: list[Judgement]
    puzzle: JsonObject | None = None
    replacement: QueueFile | None = None
    restored_as: Id | None = None  # an undo's ID for the proposal
    former: str | None = None  # the text of the file that was amended or adopted

    @property
    def settles(self) -> list[str]:
        """If it settles a conflict, the keys of the records that were its sides, the kept first."""
        sides = (check.get("sides") for check in self.checks if check.get("code") == CONFLICT)
        return [str(key) for keys in sides if isinstance(keys, list) for key in keys]

    @property
    def marks(self) -> str | None:
        """The name of the house change by which this approval marked its unread words."""
        names = (check.get("marks") for check in self.checks if check.get("code") == UNREAD)
        return next((name for name in names if isinstance(name, str)), None)


class Settlement(Stored):
    """A settled conflict over files that have no records, with each side whole."""

    id: Id
    date: Day | None
    mode: str
    at: Instant
    editor: str
    summary: str
    details: list[str]
    files: dict[str, str]  # the text of each side, by its name


# Codes of checks that a record keeps, and that say what its editor had seen.
CONFLICT, DECIDED_BEFORE = "conflict", "decided_before"
PUZZLE_ACTIONS = ("approve", "amend", "adopt")  # after these, the slot has a puzzle
WITHDRAWALS = ("undo", "reopen")
