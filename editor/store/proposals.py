"""The proposals in queue/. They are read and removed, and never rewritten."""

import contextlib
import dataclasses
import datetime as dt
import hashlib
import itertools
import json
import logging
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath

from editor.exchange.boards.reader import ENVELOPE_KEYS, BoardReader, slip_among
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.dates import read_date
from editor.exchange.reading import parse_json, parse_object, read_text, tidy_keys, without_schema
from editor.games.catalog import Catalog
from editor.games.models import Model
from editor.games.protocol import AnyGame
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import printable, quoted, valid_unicode
from editor.store import files, migrations
from editor.store.formats import QueueFile, as_json, encode, is_plain_name
from editor.store.workspace import Workspace, every_name_in, stamps_in

logger = logging.getLogger(__name__)

# ".json" in every mix of upper and lower case
_SUFFIXES = ["".join(letters) for letters in itertools.product(".", "jJ", "sS", "oO", "nN")]
_BAD_NAME = "Handcap cannot use this file's name for a board. Rename the file."


@dataclass(frozen=True)
class Proposal:
    """A board offered for review, as read from its file."""

    file: QueueFile
    game: AnyGame = dataclasses.field(compare=False)  # Each desk has games of its own.
    mode: str
    date: dt.date | None
    payload: Model  # of the game's `proposal_model`
    unknown_keys: tuple[str, ...]  # the file's keys that Handcap does not use
    reading: str = ""  # how a file in another program's keys was read, in words

    @property
    def id(self) -> str:
        return self.file.id


@dataclass(frozen=True)
class Problem:
    """A file that cannot be used. It is shown, and left as it is."""

    id: str
    error_code: str
    message: str


def _content_hash(mode: str, date: dt.date | None, payload: Model) -> str:
    """Hashes only the board, so that a change elsewhere in its file does not lose its draft."""
    fields = {"mode": mode, "date": date.isoformat() if date else None, **as_json(payload)}
    return hashlib.sha256(
        json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()
    ).hexdigest()


def parse_proposal(proposal_id: str, text: str, catalog: Catalog) -> Proposal:
    """Reads a proposal by Handcap's own keys alone. Raises BadInput."""
    return _proposal(proposal_id, text, tidy_keys(parse_object(text)), catalog)


def read_proposal(
    proposal_id: str,
    text: str,
    reader: BoardReader,
    has_draft_or_record: Callable[[QueueFile], bool],
) -> Proposal:
    """Reads a proposal that may be in Handcap's keys or in another program's. Raises BadInput."""
    with contextlib.suppress(BadInput):
        proposal = parse_proposal(proposal_id, text, reader.catalog)
        if not proposal.unknown_keys:
            return proposal
        if migrations.ignores_other_keys(proposal.file, has_draft_or_record):
            return proposal
    return _read_other_keys(proposal_id, text, reader)


def _read_other_keys(proposal_id: str, text: str, reader: BoardReader) -> Proposal:
    """Reads a proposal by the team's game format, or else by inferring what its keys mean."""
    origin = BoardOrigin(PurePath(f"{proposal_id}.json"))
    parts = reader.parts(parse_json(text), origin)
    if len(parts) > 1:
        message = (
            f"It holds {len(parts)} boards, and a file in the queue holds one. "
            "Move it out of the queue, and import it."
        )
        raise BadInput("bad_file", message)
    if not (parts and isinstance(parts[0].document, dict)):
        parse_object(text)  # Raises, with the reason, if the file is not a JSON object.
    board = reader.read(parts[0].document, origin)
    proposal = _proposal(proposal_id, text, board.fields, reader.catalog)
    known = ("schema", *ENVELOPE_KEYS, *proposal.game.proposal_keys)
    unknown = (*parts[0].around, *board.not_among(known))
    return dataclasses.replace(proposal, unknown_keys=unknown, reading=board.how(known))


def _proposal(proposal_id: str, text: str, fields: JsonObject, catalog: Catalog) -> Proposal:
    fields = without_schema(fields)
    if fields.get("mode") is None:
        _refuse_misspellings(fields, ENVELOPE_KEYS)
        raise BadInput("bad_file", f'It has no "mode". Give one of {", ".join(catalog.offered)}.')
    mode = catalog.offered_mode(fields["mode"]).name
    game = catalog.game(mode)
    known = (*ENVELOPE_KEYS, *game.proposal_keys)
    _refuse_misspellings(fields, known)
    if str(fields.get("game") or game.name).strip().lower() != game.name:
        raise BadInput(
            "bad_file", f"Its game is {quoted(fields['game'])}, but {mode} is a {game.name} mode."
        )
    date = None if fields.get("date") in (None, "") else read_date(fields["date"])
    payload = game.read_proposal(mode, fields)
    if not is_plain_name(proposal_id):
        raise BadInput("bad_file", _BAD_NAME)
    file = QueueFile.model_construct(
        id=proposal_id, hash=_content_hash(mode, date, payload), text=text
    )
    unknown_keys = tuple(key for key in fields if key not in known)
    return Proposal(file, game, mode, date, payload, unknown_keys)


def _refuse_misspellings(fields: JsonObject, known: tuple[str, ...]) -> None:
    # A generator may add keys of its own, but one that looks like a missing key is a mistake.
    if slip := slip_among(fields, known):
        written, meant = slip
        raise BadInput("bad_file", f'{quoted(written)} is not a key. Did you mean "{meant}"?')


def new_proposal(
    mode: str,
    date: dt.date | None,
    payload: Model,
    catalog: Catalog,
    kept: JsonObject | None = None,
) -> Proposal:
    """A proposal named by its slot and content. `kept` holds an outside generator's own keys."""
    when = {"date": date.isoformat()} if date else {}
    fields = {
        "game": catalog.game(mode).name,
        **when,
        "mode": mode,
        **as_json(payload),
        **(kept or {}),
    }
    proposal_id = "-".join([*when.values(), mode, _content_hash(mode, date, payload)[:6]])
    return parse_proposal(proposal_id, encode(fields).decode(), catalog)


class QueueFolder:
    """Reads, adds and removes the proposal files in queue/."""

    def __init__(
        self, workspace: Workspace, reader: BoardReader, has_draft: Callable[[QueueFile], bool]
    ) -> None:
        self._workspace = workspace
        self._reader = reader
        self._has_draft = has_draft
        self._read: dict[str, tuple[object, Proposal | Problem]] = {}  # by name, with its stamp

    def use(self, reader: BoardReader) -> None:
        """Switches to a reader with other modes or formats. The next scan rereads every file."""
        self._reader = reader
        self._read = {}

    def scan(self) -> list[Proposal | Problem]:
        """Returns every file in the queue, in name order. Only new and changed files are read."""
        folder = self._workspace.queue
        read: dict[str, tuple[object, Proposal | Problem]] = {}
        ids = set()
        fresh_count = 0
        # Backwards, so that x.json gets the ID "x" before x.JSON can.
        for name, file_stamp in reversed(stamps_in(folder).items()):
            if not name.lower().endswith(".json"):
                continue
            proposal_id = name[: -len(".json")]
            id_is_taken = proposal_id in ids
            stamp = file_stamp, id_is_taken
            known = self._read.get(name)
            if known is None or known[0] != stamp:
                known = stamp, self._load(folder / name, proposal_id, id_is_taken)
                fresh_count += 1
            read[name] = known
            ids.add(proposal_id)
        self._read = read
        if fresh_count:
            logger.info("Read the proposals: %d in all, %d new or changed.", len(read), fresh_count)
        return [item for _, item in reversed(read.values())]

    def has_gained(self, date: dt.date, mode: str) -> bool:
        """Whether another desk has proposed for this slot since the last scan."""
        name = re.compile(rf"{date.isoformat()}-{re.escape(mode)}-[0-9a-f]{{6}}\.json")
        new_names = set(every_name_in(self._workspace.queue)) - self._read.keys()
        return any(map(name.fullmatch, new_names))

    def _paths(self, proposal_id: str) -> list[Path]:
        """Returns the queue's files with this ID, whatever the case of their suffix."""
        # Each name is tried, since listing the queue for each board would slow a large import.
        stem = f"{self._workspace.queue}{os.sep}{proposal_id}"
        if os.path.lexists(f"{stem}.json"):
            return [Path(f"{stem}.json")]
        return [Path(stem + suffix) for suffix in _SUFFIXES if os.path.lexists(stem + suffix)]

    def reread(self, file: QueueFile, text: str | None = None) -> Proposal:
        """Reads a proposal that a record keeps or, given `text`, a later version of its file."""
        text = file.text if text is None else text
        return read_proposal(file.id, text, self._reader, lambda other: other.hash == file.hash)

    def _load(self, path: Path, proposal_id: str, id_is_taken: bool) -> Proposal | Problem:
        name = printable(valid_unicode(path.name)).replace("\n", "\\n")
        try:
            with errors_about(f"queue/{name}"):
                if id_is_taken or name != path.name or "\\" in name:
                    proposal_id = name
                    raise BadInput("bad_file", _BAD_NAME)
                return read_proposal(proposal_id, read_text(path), self._reader, self._has_draft)
        except BadInput as error:
            return Problem(proposal_id, error.code, error.message)

    def holding(self, file: QueueFile) -> Path | None:
        """Returns the queue's file with this ID if it still holds the same board, or else None."""
        for path in self._paths(file.id):
            try:
                text = read_text(path)
                if text == file.text or self.reread(file, text).file.hash == file.hash:
                    return path
            except BadInput:
                continue
        return None

    def free_id(self, file: QueueFile) -> str:
        """Returns the file's own ID or, if another board has that, one that ends in -2, -3…"""
        proposal_id = file.id
        attempt = 1
        while self._paths(proposal_id) and not self.holding(renamed(file, proposal_id)):
            attempt += 1
            proposal_id = f"{file.id}-{attempt}"
        return proposal_id

    def add(self, file: QueueFile) -> str:
        """Queues a proposal unless it is there already, and returns its ID.

        Call with the workspace locked.
        """
        file = renamed(file, self.free_id(file))
        if not self.holding(file):
            self._workspace.create(self._workspace.proposal_file(file.id), file.text.encode())
        return file.id

    def remove(self, file: QueueFile) -> None:
        """Takes a proposal out of the queue. A different board under its name stays."""
        if path := self.holding(file):
            files.remove(path)


def renamed(file: QueueFile, proposal_id: str) -> QueueFile:
    return QueueFile(id=proposal_id, hash=file.hash, text=file.text)
