"""An index of the records: a summary of each, and which of them are still in force.

Ten years of puzzles come to about 18,000 records, which is too many to read at each start. So each
is summarised once, and the summaries are cached for each folder of queue/records/.
"""

import contextlib
import datetime as dt
import functools
import logging
from collections import Counter
from operator import attrgetter
from pathlib import Path
from typing import Any

from editor.exchange.reading import parse_json, read_utf8
from editor.games.history import PastBoard
from editor.messages.errors import BadInput, errors_about
from editor.store.folder_index import FolderIndex
from editor.store.formats import (
    DECIDED_BEFORE,
    LARGEST_FILE,
    WITHDRAWALS,
    Record,
    digest,
    parse_stored,
    read_stored,
)
from editor.store.ledger import RECORD_NAME, chain_of
from editor.store.lineage import Lineage, RecordSummary, trace
from editor.store.proposals import Problem
from editor.store.workspace import Workspace, list_folder, stamp_of

logger = logging.getLogger(__name__)

HASH_KEPT = 16  # how many characters of a proposal's hash a summary keeps
_ACTION = 2  # the position of the action among the plain fields that `_summarise` lists


def _summarise(path: Path) -> list[Any] | None:
    """Returns what the cache keeps of a record, as JSON. `_from_cache` reads it back."""
    try:
        text = read_utf8(path, LARGEST_FILE)
        record = parse_stored(Record, text)
    except BadInput:
        if ".json" in path.name:
            raise
        return None  # It is some other file.
    former = ""
    with contextlib.suppress(BadInput):
        former = digest(parse_json(record.former or ""))
    # The chain comes from the content, since every sync tool renames a copy in its own way.
    name = chain_of(record).partition("/")[2]
    has_own_name = path.name == f"{name}.{record.sequence}.json"
    plain_fields = [  # those of RecordSummary, from `sequence` to `knew`
        record.sequence,
        "" if has_own_name else path.name,
        record.action,
        record.id,
        record.proposal.hash[:HASH_KEPT] if record.proposal else "",
        record.revision,
        record.editor,
        digest(text.split()),  # Split, so that other line ends give the same key.
        digest(record.puzzle) if record.puzzle else "",
        former,
        record.settles,
        any(check.get("code") == DECIDED_BEFORE for check in record.checks),
    ]
    signature = record.trace
    return [
        name,
        plain_fields,
        record.at.isoformat(),
        record.date.isoformat() if record.date else None,
        record.mode,
        [signature.fingerprint, signature.featured, " ".join(signature.words)],
        [
            [ruling.audience.value, ruling.word, ruling.verdict.value, ruling.reason, ruling.agreed]
            for ruling in record.rulings
        ],
    ]


def _from_cache(folder: str, cached: list[Any]) -> RecordSummary:
    name, plain_fields, at, date, mode, signature, rulings = cached
    day = dt.date.fromisoformat(date) if date else None
    is_rejection = plain_fields[_ACTION] == "reject"
    board = PastBoard(day, mode, "rejected" if is_rejection else "approved", *signature)
    return RecordSummary._make(
        (f"{folder}/{name}", *plain_fields, dt.datetime.fromisoformat(at), board, rulings)
    )


def _chain_named(folder: str, name: str) -> str:
    """Returns the chain that a file's name suggests. It is for a file that cannot be read."""
    match = RECORD_NAME.fullmatch(name)
    return f"{folder}/{match['chain'] if match else name}"


@functools.lru_cache(maxsize=16)
def _read_record(path: Path, _stamp: object) -> Record:
    """Keeps the last few, since publishing or comparing one puzzle asks for its record thrice."""
    return read_stored(Record, path)


class _Folder:
    """One folder of queue/records/: a month's records, or the rejections."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._name = name
        self._index = FolderIndex(
            workspace,
            workspace.records / name,
            lambda file: True,  # A sync tool's copy of a record may have any name.
            _summarise,
            files_never_change=True,
        )
        self.records: list[RecordSummary] = []  # all but the overruled, by chain and sequence
        # These four are this folder's part of RecordIndex's attributes of the same names.
        self.forked: dict[str, Lineage] = {}
        self.latest: dict[str, RecordSummary] = {}
        self.in_force: list[RecordSummary] = []
        self.damaged: dict[str, Problem] = {}

    def refresh(self) -> bool:
        summaries = self._index.changes()
        if summaries is None:
            return False
        before = self.records, self.forked, self.damaged
        records = sorted(_from_cache(self._name, cached) for cached in summaries.values())
        # Several files may have one content. The one under its own name sorts first, and is kept.
        first_by_key = {record.key: record for record in reversed(records)}
        records = list(reversed(first_by_key.values()))
        uses_of_number = Counter((record.chain, record.sequence) for record in records)
        self.forked = {
            chain: trace([record for record in records if record.chain == chain])
            for (chain, _), uses in uses_of_number.items()
            if uses > 1
        }
        overruled = {record.key for fork in self.forked.values() for record in fork.overruled}
        self.records = [record for record in records if record.key not in overruled]
        self.damaged = {
            _chain_named(self._name, name): problem for name, problem in self._index.damaged.items()
        }
        self.latest = {record.chain: record for record in self.records}
        last_withdrawal = {
            record.chain: record.sequence for record in self.records if record.action in WITHDRAWALS
        }
        self.in_force = [
            record
            for record in self.records
            # An amendment is a ruling in its own right, and outlasts a reopening.
            if record.sequence > last_withdrawal.get(record.chain, 0) or record.action == "amend"
        ]
        return before != (self.records, self.forked, self.damaged)


class RecordIndex:
    """The summaries of all records. A chain is a slot's records, or a rejected proposal's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folders: dict[str, _Folder] = {}
        self.latest: dict[str, RecordSummary] = {}  # the last record of each chain
        self.in_force: list[RecordSummary] = []  # those that nothing has cancelled, oldest first
        # The approvals and rejections in force, by the start of their board's hash.
        self.decisions: dict[str, list[RecordSummary]] = {}
        self.revised: list[RecordSummary] = []  # the last record of each slot that has several
        self.forked: dict[str, Lineage] = {}  # the chains that two copies have both added to
        self.damaged: dict[str, Problem] = {}  # by chain

    def refresh(self) -> bool:
        """Reads new records, and returns whether anything changed."""
        names = [entry.name for entry in list_folder(self._workspace.records) if entry.is_dir()]
        changed = names != list(self._folders)
        self._folders = {
            name: self._folders.get(name) or _Folder(self._workspace, name) for name in names
        }
        for folder in self._folders.values():
            changed |= folder.refresh()
        if changed:
            self._combine_folders()
        return changed

    def _combine_folders(self) -> None:
        self.latest = {}
        self.in_force = []
        self.forked = {}
        self.damaged = {}
        for folder in self._folders.values():
            self.latest |= folder.latest
            self.in_force += folder.in_force
            self.forked |= folder.forked
            self.damaged |= folder.damaged
        self.in_force.sort(key=attrgetter("at", "id"))
        self.decisions = {}
        for record in self.in_force:
            if record.action in ("approve", "reject"):
                self.decisions.setdefault(record.hash, []).append(record)
        self.revised = [last for last in self.latest.values() if last.sequence > 1 and last.puzzle]
        count = sum(len(folder.records) for folder in self._folders.values())
        logger.info("Read the records: %d in all, and %d unreadable.", count, len(self.damaged))

    def chain(self, chain: str) -> list[RecordSummary]:
        """Returns a chain's records, oldest first, without any that were overruled."""
        folder = self._folders.get(chain.partition("/")[0])
        if folder is None:
            return []
        return [record for record in folder.records if record.chain == chain]

    def decision_on(self, board_hash: str) -> RecordSummary | None:
        """Returns a board's approval if one is in force, or else its rejection, or None."""
        decisions = self.decisions.get(board_hash[:HASH_KEPT], ())
        return max(decisions, key=attrgetter("has_puzzle"), default=None)

    def ever(self, chain: str) -> list[RecordSummary]:
        """Returns all of a chain's records, oldest first, including any that were overruled."""
        overruled = self.forked[chain].overruled if chain in self.forked else []
        return sorted([*self.chain(chain), *overruled])

    def record(self, summary: RecordSummary) -> Record:
        """Reads a whole record from its file. Raises BadInput, naming the file."""
        path = self._workspace.records / summary.file
        with errors_about(self._workspace.relative(path)):
            return _read_record(path, stamp_of(path))
