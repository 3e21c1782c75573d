"""The envelopes that the desk stores around a game's payloads, and their format versions."""

import datetime as dt
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

import orjson
from pydantic import AwareDatetime, Field

from editor.errors import BadInput
from editor.games.history import Trace
from editor.games.rulings import Call
from editor.games.shipped import Payload
from editor.games.validation import Model, validated
from editor.store.reading import MEGABYTE, parse_object, read_text

# Each kind of file has its own version. This is that of every kind that has never changed.
FIRST_SCHEMA = 1


def encode(fields: Mapping[str, Any], version: int = FIRST_SCHEMA) -> bytes:
    """JSON with `schema` first and a line for each key: small, and it diffs well."""
    pairs = {"schema": version, **fields}.items()
    lines = (b" " + orjson.dumps(key) + b": " + orjson.dumps(value) for key, value in pairs)
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def without_schema(fields: Mapping[str, Any], newest: int = FIRST_SCHEMA) -> dict[str, Any]:
    """The other keys, once the format version is known to be one that this release reads."""
    version = fields.get("schema", FIRST_SCHEMA)
    if type(version) is not int or version < 1:
        raise BadInput("bad_file", f'"schema" must be a whole number, such as {newest}.')
    if version > newest:
        message = f"It has format version {version}, from a newer Handcap. Upgrade to open it."
        raise BadInput("newer_format", message)
    return {key: value for key, value in fields.items() if key != "schema"}


class Stored(Model):
    VERSION: ClassVar[int] = FIRST_SCHEMA

    def encode(self) -> bytes:
        return encode(self.model_dump(mode="json"), self.VERSION)


StoredT = TypeVar("StoredT", bound=Stored)


def parse_stored(model: type[StoredT], text: str) -> StoredT:
    return validated(model, without_schema(parse_object(text), model.VERSION))


def read_stored(model: type[StoredT], path: Path) -> StoredT:
    return parse_stored(model, read_text(path, 20 * MEGABYTE))


class Envelope(Stored):
    game: str
    id: str
    date: dt.date | None
    mode: str = Field(pattern="^[a-z0-9-]+$")


class Draft(Envelope):
    """The editor's work on one proposal."""

    proposal_hash: str
    note: str = ""
    held: bool = False
    work: Payload = Field(default_factory=dict)


class QueueFile(Model):
    """A proposal's file, whole, so that it can be put into the queue."""

    id: str = Field(pattern=r"^[^/\\]+$")
    hash: str
    text: str


class Record(Envelope):
    """One finished step of a review. Creating this file is what makes the step happen."""

    # Version 2 only adds: three actions, `former`, a ruling's `agreed`, and a null `proposal`.
    VERSION = 2

    action: Literal["approve", "reject", "undo", "reopen", "amend", "adopt"]
    sequence: int = Field(ge=1)  # its place among the records of its slot, or of its rejection
    revision: int | None  # of the puzzle; None for a rejection
    at: AwareDatetime
    editor: str
    reason: str = ""
    proposal: QueueFile | None  # None for a puzzle that cannot be made into one
    draft: Draft | None
    review: Payload
    checks: list[Payload]
    trace: Trace
    rulings: list[Call]
    puzzle: Payload | None = None
    replacement: QueueFile | None = None
    restored_as: str | None = Field(None, pattern=r"^[^/\\]+$")  # an undo's ID for the proposal
    former: str | None = None  # the text of the file that was amended or adopted


PUZZLE_ACTIONS = ("approve", "amend", "adopt")  # after these, the slot has a puzzle
WITHDRAWALS = ("undo", "reopen")
