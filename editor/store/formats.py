"""The models of the workspace's own files, and how any model is written as JSON and read back."""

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
from editor.store import migrations

LARGEST_FILE = 20 * MEGABYTE
# The codes of two checks that a record keeps. They show what its editor knew at the time.
CONFLICT = "conflict"
DECIDED_BEFORE = "decided_before"
PUZZLE_ACTIONS = ("approve", "amend", "adopt")  # after one of these, the slot has a puzzle
WITHDRAWALS = ("undo", "reopen")  # these take back an approval or a rejection


def encode(fields: Mapping[str, Any], version: int = FIRST_SCHEMA) -> bytes:
    """Returns a file's JSON, with `schema` first. One line for each key keeps git's diffs short."""
    pairs = {"schema": version, **fields}.items()
    lines = (b" " + orjson.dumps(key) + b": " + orjson.dumps(value) for key, value in pairs)
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def digest(value: object) -> str:
    """Returns a short hash of a JSON value, which does not depend on the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def as_json(model: Model) -> JsonObject:
    return model.model_dump(mode="json", by_alias=True)


def work_as_json(work: Model) -> JsonObject:
    """Returns a game's work as JSON. Defaults are left out, so only the editor's changes show."""
    return work.model_dump(mode="json", exclude_defaults=True)


def refuse_if_newer(path: Path, newest: int = FIRST_SCHEMA) -> None:
    """Raises BadInput if a newer Handcap wrote the file. Call it before replacing or removing one.

    A file that is missing or damaged raises nothing.
    """
    try:
        without_schema(parse_object(read_utf8(path, LARGEST_FILE)), newest)
    except BadInput as error:
        if error.code == "newer_format":
            raise


def is_plain_name(text: str) -> bool:
    """Whether the text can be a file's name, with no folder or drive in it."""
    if not text or set(text) & set("/\\\0"):
        return False
    # On Windows, D:name has no slash and yet is on another drive.
    return Path(f"{text}.json").name == f"{text}.json"


def _file_name(text: str) -> str:
    if not is_plain_name(text):
        raise ValueError("an ID must be a plain file name")
    return text


def _written_out(value: object) -> object:
    # pydantic would read 0, or "0", as the first day of 1970.
    starts_with_year = isinstance(value, str) and value[4:5] == "-"
    if not (starts_with_year or isinstance(value, dt.date)):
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
    """The model of one kind of JSON file. `VERSION` is the `schema` that it is written with."""

    VERSION: ClassVar[int] = FIRST_SCHEMA

    @classmethod
    def migrated(cls, fields: JsonObject) -> JsonObject:
        """Returns a file's JSON in today's shape. Overridden where the shape has changed."""
        return fields

    def encode(self) -> bytes:
        return encode(self.model_dump(mode="json"), self.VERSION)


StoredT = TypeVar("StoredT", bound=Stored)


def parse_stored(model: type[StoredT], text: str) -> StoredT:
    """Reads a file's text as this model. Raises BadInput if it is damaged or too new."""
    fields = without_schema(parse_object(text), model.VERSION)
    return validated(model, model.migrated(fields))


def read_stored(model: type[StoredT], path: Path) -> StoredT:
    return parse_stored(model, read_utf8(path, LARGEST_FILE))


class Envelope(Stored):
    """The keys by which a draft or a record says which board it is about."""

    game: str
    id: Id
    date: Day | None
    mode: str = Field(pattern="^[a-z0-9-]+$")


class Note(Model):
    """One person's note on a board. An unsigned note has no `editor` and no `at`."""

    text: str
    editor: str = ""
    at: Instant | None = None

    def __str__(self) -> str:
        if self.at is None:
            return self.text
        return f"{self.text} ({self.editor}, {short_day(self.at.astimezone())})"


class DraftFile(Envelope):
    """A draft as it is stored, in queue/drafts/ and in a record."""

    proposal_hash: str
    notes: tuple[Note, ...] = Field((), exclude_if=lambda notes: not notes)
    held: bool = False
    work: JsonObject = Field(default_factory=dict)

    @classmethod
    def migrated(cls, fields: JsonObject) -> JsonObject:
        return migrations.draft_with_one_list_of_notes(fields)


class QueueFile(Model):
    """A proposal's whole file, from which it can be put into the queue. `hash` is its board's."""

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
    """One decision, such as an approval. It takes effect when this file is created.

    The file is never changed afterwards. A later record may cancel it.
    """

    VERSION = 2

    action: Literal["approve", "reject", "undo", "reopen", "amend", "adopt"]
    sequence: int = Field(ge=1)  # its place among the records of its slot, or of its rejection
    revision: int | None  # of the puzzle; None for a rejection
    at: Instant
    editor: str
    reason: str = ""
    proposal: QueueFile | None  # None for an adopted puzzle that makes no valid proposal
    draft: DraftFile | None
    review: JsonObject  # the game's ReviewLog
    checks: list[JsonObject]
    trace: Signature  # what is remembered of the board, so that it is not repeated
    rulings: list[Judgement]
    puzzle: JsonObject | None = None
    replacement: QueueFile | None = None  # the board that a rejection proposed in its place
    restored_as: Id | None = None  # the ID under which a withdrawal requeues the proposal
    former: str | None = None  # the text of the file that was amended or adopted

    @classmethod
    def migrated(cls, fields: JsonObject) -> JsonObject:
        return migrations.record_with_current_draft(fields)

    @property
    def settles(self) -> list[str]:
        """The keys of the rival records that this one settles, if any. The kept one is first."""
        keys = []
        for check in self.checks:
            if check.get("code") == CONFLICT and isinstance(check.get("sides"), list):
                keys += [str(key) for key in check["sides"]]
        return keys

    @property
    def marks(self) -> str | None:
        """The name of the house change by which this approval marked its unread words."""
        names = (check.get("marks") for check in self.checks if check.get("code") == UNREAD)
        return next((name for name in names if isinstance(name, str)), None)


class Settlement(Stored):
    """How a conflict over drafts, settings or a theme plan was settled. It keeps every version."""

    id: Id
    date: Day | None
    mode: str
    at: Instant
    editor: str
    summary: str
    details: list[str]
    files: dict[str, str]  # the text of each side, by its name
