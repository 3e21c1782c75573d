"""An index of the records: a summary of each, and which of them are still in force."""

import contextlib
import datetime as dt
from collections import Counter
from operator import attrgetter
from pathlib import Path
from typing import Any

from editor.exchange.reading import MEGABYTE, parse_json, read_utf8
from editor.games.history import PastBoard
from editor.messages.errors import BadInput, errors_about
from editor.store.folder_index import FolderIndex
from editor.store.formats import DECIDED_BEFORE, WITHDRAWALS, Record, digest, parse_stored
from editor.store.ledger import RECORD_NAME, chain_of
from editor.store.lineage import Lineage, RecordSummary, trace
from editor.store.proposals import Problem
from editor.store.workspace import Workspace, list_folder

HASH_KEPT = 16


def _read(path: Path) -> tuple[Record, str]:
    text = read_utf8(path, 20 * MEGABYTE)
    return parse_stored(Record, text), text


def _summarise(path: Path) -> list[Any] | None:
    """What the cache keeps of a record, as JSON. `_summary` reads it back."""
    try:
        record, text = _read(path)
    except BadInput:
        if ".json" in path.name:
            raise
        return None  # It is some other file.
    signature, former = record.trace, ""
    with contextlib.suppress(BadInput):
        former = digest(parse_json(record.former or ""))
    # A record is known by its content, since every sync tool renames a copy in its own way.
    name = chain_of(record).partition("/")[2]
    return [
        name,
        [
            record.sequence,
            path.name * (path.name != f"{name}.{record.sequence}.json"),
            record.action,
            record.id,
            record.proposal.hash[:HASH_KEPT] if record.proposal else "",
            record.revision,
            record.editor,
            digest(text.split()),
            digest(record.puzzle) if record.puzzle else "",
            former,
            record.settles,
            any(check.get("code") == DECIDED_BEFORE for check in record.checks),
        ],
        record.at.isoformat(),
        record.date and record.date.isoformat(),
        record.mode,
        [signature.fingerprint, signature.featured, " ".join(signature.words)],
        [[j.audience.value, j.word, j.verdict.value, j.reason, j.agreed] for j in record.rulings],
    ]


def _summary(folder: str, cached: list[Any]) -> RecordSummary:
    name, fields, at, date, mode, signature, rulings = cached
    day, when = dt.date.fromisoformat(date) if date else None, dt.datetime.fromisoformat(at)
    board = PastBoard(day, mode, "rejected" if fields[2] == "reject" else "approved", *signature)
    return RecordSummary._make((f"{folder}/{name}", *fields, when, board, rulings))


def _chain_named(folder: str, name: str) -> str:
    match = RECORD_NAME.fullmatch(name)
    return f"{folder}/{match['chain'] if match else name}"


class _Folder:
    """One month's records, or the rejections."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._name = name
        self._index = FolderIndex(
            workspace,
            workspace.records / name,
            lambda file: True,  # A sync tool's copy of a record may have any name.
            _summarise,
            files_never_change=True,
        )
        self.outcomes: list[RecordSummary] = []  # all but the overruled
        self.forked: dict[str, Lineage] = {}
        self.latest: dict[str, RecordSummary] = {}
        self.in_force: list[RecordSummary] = []
        self.damaged: dict[str, Problem] = {}

    def refresh(self) -> bool:
        summaries = self._index.changes()
        if summaries is None:
            return False
        before = self.outcomes, self.forked, self.damaged
        found = sorted(_summary(self._name, cached) for cached in summaries.values())
        # Of several files with one content, the one under its own name stands for all.
        found = [*{outcome.key: outcome for outcome in reversed(found)}.values()][::-1]
        taken = Counter(outcome[:2] for outcome in found)
        self.forked = {
            chain: trace([outcome for outcome in found if outcome.chain == chain])
            for (chain, _), times in taken.items()
            if times > 1
        }
        overruled = {o.key for lineage in self.forked.values() for o in lineage.overruled}
        self.outcomes = [outcome for outcome in found if outcome.key not in overruled]
        self.damaged = {_chain_named(self._name, n): p for n, p in self._index.damaged.items()}
        self.latest = {outcome.chain: outcome for outcome in self.outcomes}
        withdrawn = {o.chain: o.sequence for o in self.outcomes if o.action in WITHDRAWALS}
        self.in_force = [
            outcome
            for outcome in self.outcomes
            # An amendment is a ruling in its own right, and outlasts a reopening.
            if outcome.sequence > withdrawn.get(outcome.chain, 0) or outcome.action == "amend"
        ]
        return before != (self.outcomes, self.forked, self.damaged)


class RecordIndex:
    """The summaries of all records, by chain: a slot's records, or a rejected proposal's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folders: dict[str, _Folder] = {}
        self.latest: dict[str, RecordSummary] = {}  # by chain
        self.in_force: list[RecordSummary] = []  # those that nothing has cancelled, oldest first
        self.decisions: dict[str, list[RecordSummary]] = {}  # those in force, by their board's hash
        self.revised: list[RecordSummary] = []  # the latest of each slot that has had several
        self.forked: dict[str, Lineage] = {}  # the chains that two copies have both added to
        self.damaged: dict[str, Problem] = {}  # by chain

    def refresh(self) -> bool:
        """Reads new records, and returns whether anything changed."""
        names = [entry.name for entry in list_folder(self._workspace.records) if entry.is_dir()]
        changed = names != list(self._folders)
        self._folders = {n: self._folders.get(n) or _Folder(self._workspace, n) for n in names}
        if not any([changed, *(folder.refresh() for folder in self._folders.values())]):
            return False
        self.latest, self.in_force, self.forked, self.damaged = {}, [], {}, {}
        for folder in self._folders.values():
            self.latest |= folder.latest
            self.in_force += folder.in_force
            self.forked |= folder.forked
            self.damaged |= folder.damaged
        self.in_force.sort(key=attrgetter("at", "id"))
        self.decisions = {}
        for outcome in self.in_force:
            if outcome.action in ("approve", "reject"):
                self.decisions.setdefault(outcome.hash, []).append(outcome)
        self.revised = [o for o in self.latest.values() if o.sequence > 1 and o.puzzle]
        return True

    def chain(self, chain: str) -> list[RecordSummary]:
        """The summaries of one chain's records, oldest first, less any that were overruled."""
        folder = self._folders.get(chain.partition("/")[0])
        return [
            outcome for outcome in (folder.outcomes if folder else ()) if outcome.chain == chain
        ]

    def decision_on(self, board_hash: str) -> RecordSummary | None:
        """The approval of a board that stands, or else its rejection."""
        decisions = self.decisions.get(board_hash[:HASH_KEPT], ())
        return max(decisions, key=attrgetter("has_puzzle"), default=None)

    def ever(self, chain: str) -> list[RecordSummary]:
        """The summaries of all of a chain's records, the overruled ones too."""
        overruled = self.forked[chain].overruled if chain in self.forked else []
        return sorted([*self.chain(chain), *overruled])

    def record(self, outcome: RecordSummary) -> Record:
        path = self._workspace.records / outcome.file
        with errors_about(self._workspace.relative(path)):
            return _read(path)[0]
