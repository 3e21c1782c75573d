"""Every record in brief, and which of them still stand."""

import datetime as dt
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from editor.exchange.reading import errors_about
from editor.games.history import PastBoard
from editor.store.folder_index import FolderIndex
from editor.store.formats import PUZZLE_ACTIONS, WITHDRAWALS, Record, read_stored
from editor.store.ledger import RECORD_NAME
from editor.store.proposals import Problem
from editor.store.workspace import Workspace, list_folder

HASH_KEPT = 16
_STATES = ("approved", "rejected")


class RecordSummary(NamedTuple):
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


def _brief(path: Path) -> list[Any]:
    record = read_stored(Record, path)
    trace = record.trace
    return [
        *(record.action, record.id, record.proposal.hash[:HASH_KEPT] if record.proposal else ""),
        *(record.revision, record.editor, record.at.isoformat()),
        *(record.date and record.date.isoformat(), record.mode),
        *(trace.fingerprint, trace.featured, " ".join(trace.words)),
        [[c.audience.value, c.word, c.verdict.value, c.reason, c.agreed] for c in record.rulings],
    ]


def _place(folder: str, name: str) -> tuple[str, int]:
    chain, sequence, _ = name.rsplit(".", 2)
    return f"{folder}/{chain}", int(sequence)


def _outcome(folder: str, name: str, brief: list[Any]) -> RecordSummary:
    """Made as bare tuples, which halves what years of them add to a launch."""
    (
        action,
        known_as,
        digest,
        revision,
        editor,
        at,
        date,
        mode,
        board,
        featured,
        words,
        judgements,
    ) = brief
    day, state = dt.date.fromisoformat(date) if date else None, _STATES[action == "reject"]
    past = tuple.__new__(PastBoard, (day, mode, state, board, featured, words))
    (chain, sequence), when = _place(folder, name), dt.datetime.fromisoformat(at)
    fields = chain, sequence, action, known_as, digest, revision, editor, when, past, judgements
    return tuple.__new__(RecordSummary, fields)


class _Folder:
    """One month's records, or the rejections."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._name = name
        self._index = FolderIndex(
            workspace,
            workspace.records / name,
            RECORD_NAME.fullmatch,
            _brief,
            trusts_a_still_folder=True,
        )
        self.outcomes: list[RecordSummary] = []
        self.latest: dict[str, RecordSummary] = {}
        self.standing: list[RecordSummary] = []
        self.damaged: dict[str, Problem] = {}

    def refresh(self) -> bool:
        briefs = self._index.changes()
        if briefs is None:
            return False
        before = self.outcomes, self.damaged
        self.outcomes = sorted(_outcome(self._name, *item) for item in briefs.items())
        self.damaged = {_place(self._name, n)[0]: p for n, p in self._index.damaged.items()}
        self.latest = {outcome.chain: outcome for outcome in self.outcomes}
        withdrawn = {o.chain: o.sequence for o in self.outcomes if o.action in WITHDRAWALS}
        self.standing = [
            outcome
            for outcome in self.outcomes
            # An amendment is a ruling in its own right, and outlasts a reopening.
            if outcome.sequence > withdrawn.get(outcome.chain, 0) or outcome.action == "amend"
        ]
        return before != (self.outcomes, self.damaged)


class RecordIndex:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folders: dict[str, _Folder] = {}
        self.latest: dict[str, RecordSummary] = {}  # by chain
        self.standing: list[RecordSummary] = []  # those that nothing has cancelled, oldest first
        self.damaged: dict[str, Problem] = {}  # by chain

    def refresh(self) -> bool:
        """Whether anything changed."""
        names = [entry.name for entry in list_folder(self._workspace.records) if entry.is_dir()]
        changed = names != list(self._folders)
        self._folders = {n: self._folders.get(n) or _Folder(self._workspace, n) for n in names}
        if not any([changed, *(folder.refresh() for folder in self._folders.values())]):
            return False
        self.latest, self.standing, self.damaged = {}, [], {}
        for folder in self._folders.values():
            self.latest |= folder.latest
            self.standing += folder.standing
            self.damaged |= folder.damaged
        self.standing.sort(key=attrgetter("at", "id"))
        return True

    def chain(self, chain: str) -> list[RecordSummary]:
        """Oldest first."""
        folder = self._folders.get(chain.partition("/")[0])
        return [
            outcome for outcome in (folder.outcomes if folder else ()) if outcome.chain == chain
        ]

    def record(self, outcome: RecordSummary) -> Record:
        path = self._workspace.records / f"{outcome.chain}.{outcome.sequence}.json"
        with errors_about(self._workspace.relative(path)):
            return read_stored(Record, path)
