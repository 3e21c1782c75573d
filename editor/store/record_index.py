"""An index of the records: a summary of each, and which of them are still in force."""

import datetime as dt
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from editor.errors import errors_about
from editor.games.history import PastBoard
from editor.store.folder_index import FolderIndex
from editor.store.formats import PUZZLE_ACTIONS, WITHDRAWALS, Record, read_stored
from editor.store.ledger import RECORD_NAME
from editor.store.proposals import Problem
from editor.store.workspace import Workspace, list_folder

HASH_KEPT = 16


class RecordSummary(NamedTuple):
    """As much of a record as the desk needs without opening its file."""

    chain: str
    sequence: int
    action: str
    id: str
    hash: str  # the start of its proposal's
    revision: int | None
    editor: str
    at: dt.datetime
    board: PastBoard
    rulings: list[list[Any]]  # each [audience, word, verdict, reason, agreed]

    @property
    def date(self) -> dt.date | None:
        return self.board.date

    @property
    def mode(self) -> str:
        return self.board.mode

    @property
    def has_puzzle(self) -> bool:
        return self.action in PUZZLE_ACTIONS


def _summarise(path: Path) -> list[Any]:
    """What the cache keeps of a record, as JSON. `_summary` reads it back."""
    record = read_stored(Record, path)
    signature, digest = record.trace, record.proposal.hash[:HASH_KEPT] if record.proposal else ""
    return [
        [record.action, record.id, digest, record.revision, record.editor],
        record.at.isoformat(),
        record.date and record.date.isoformat(),
        record.mode,
        [signature.fingerprint, signature.featured, " ".join(signature.words)],
        [[j.audience.value, j.word, j.verdict.value, j.reason, j.agreed] for j in record.rulings],
    ]


def _place(folder: str, name: str) -> tuple[str, int]:
    chain, sequence, _ = name.rsplit(".", 2)
    return f"{folder}/{chain}", int(sequence)


def _summary(folder: str, name: str, cached: list[Any]) -> RecordSummary:
    (action, record_id, digest, revision, editor), at, date, mode, signature, rulings = cached
    day, when = dt.date.fromisoformat(date) if date else None, dt.datetime.fromisoformat(at)
    board = PastBoard(day, mode, "rejected" if action == "reject" else "approved", *signature)
    return RecordSummary(
        *_place(folder, name), action, record_id, digest, revision, editor, when, board, rulings
    )


class _Folder:
    """One month's records, or the rejections."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._name = name
        self._index = FolderIndex(
            workspace,
            workspace.records / name,
            RECORD_NAME.fullmatch,
            _summarise,
            trusts_a_still_folder=True,
        )
        self.outcomes: list[RecordSummary] = []
        self.latest: dict[str, RecordSummary] = {}
        self.in_force: list[RecordSummary] = []
        self.damaged: dict[str, Problem] = {}

    def refresh(self) -> bool:
        summaries = self._index.changes()
        if summaries is None:
            return False
        before = self.outcomes, self.damaged
        self.outcomes = sorted(_summary(self._name, *item) for item in summaries.items())
        self.damaged = {_place(self._name, n)[0]: p for n, p in self._index.damaged.items()}
        self.latest = {outcome.chain: outcome for outcome in self.outcomes}
        withdrawn = {o.chain: o.sequence for o in self.outcomes if o.action in WITHDRAWALS}
        self.in_force = [
            outcome
            for outcome in self.outcomes
            # An amendment is a ruling in its own right, and outlasts a reopening.
            if outcome.sequence > withdrawn.get(outcome.chain, 0) or outcome.action == "amend"
        ]
        return before != (self.outcomes, self.damaged)


class RecordIndex:
    """The summaries of all records, by chain: a slot's records, or a rejected proposal's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folders: dict[str, _Folder] = {}
        self.latest: dict[str, RecordSummary] = {}  # by chain
        self.in_force: list[RecordSummary] = []  # those that nothing has cancelled, oldest first
        self.damaged: dict[str, Problem] = {}  # by chain

    def refresh(self) -> bool:
        """Reads new records, and returns whether anything changed."""
        names = [entry.name for entry in list_folder(self._workspace.records) if entry.is_dir()]
        changed = names != list(self._folders)
        self._folders = {n: self._folders.get(n) or _Folder(self._workspace, n) for n in names}
        if not any([changed, *(folder.refresh() for folder in self._folders.values())]):
            return False
        self.latest, self.in_force, self.damaged = {}, [], {}
        for folder in self._folders.values():
            self.latest |= folder.latest
            self.in_force += folder.in_force
            self.damaged |= folder.damaged
        self.in_force.sort(key=attrgetter("at", "id"))
        return True

    def chain(self, chain: str) -> list[RecordSummary]:
        """The summaries of one chain's records, oldest first."""
        folder = self._folders.get(chain.partition("/")[0])
        return [
            outcome for outcome in (folder.outcomes if folder else ()) if outcome.chain == chain
        ]

    def record(self, outcome: RecordSummary) -> Record:
        path = self._workspace.records / f"{outcome.chain}.{outcome.sequence}.json"
        with errors_about(self._workspace.relative(path)):
            return read_stored(Record, path)
