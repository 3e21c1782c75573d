"""Every record in brief, kept in the cache between runs."""

import datetime as dt
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from editor import __version__, cache
from editor.errors import BadInput
from editor.games.history import Trace
from editor.games.protocol import Call
from editor.store.formats import Record, read_stored
from editor.store.proposals import Problem
from editor.store.reading import naming
from editor.store.records import RECORD_NAME
from editor.store.workspace import Workspace, list_folder, stamp_of
from editor.words.verdict import Audience, Verdict

_KEPT = {"action", "id", "date", "mode", "sequence", "revision", "at", "editor", "trace", "rulings"}
_CACHE_KEY = f"{__version__}-{'-'.join(sorted(_KEPT))}"


@dataclass(frozen=True)
class Outcome:
    action: str
    id: str
    date: dt.date | None
    mode: str
    sequence: int
    revision: int | None
    at: dt.datetime
    editor: str
    trace: Trace
    rulings: tuple[Call, ...]


def _outcome(brief: dict[str, Any]) -> Outcome:
    trace = brief["trace"]
    parsed: dict[str, Any] = {
        "date": dt.date.fromisoformat(brief["date"]) if brief["date"] else None,
        "at": dt.datetime.fromisoformat(brief["at"]),
        "trace": Trace(trace["fingerprint"], tuple(trace["words"]), trace["featured"]),
        "rulings": tuple(
            Call(call["word"], Verdict(call["verdict"]), Audience(call["audience"]), call["reason"])
            for call in brief["rulings"]
        ),
    }
    return Outcome(**brief | parsed)


class RecordIndex:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cache_name = f"records-{hashlib.sha256(bytes(workspace.root)).hexdigest()[:16]}.json"
        # By the file's name: its stamp, and the record's kept keys.
        self._briefs: dict[str, list[Any]] = orjson.loads(
            cache.read(self._cache_name, _CACHE_KEY) or b"{}"
        )
        self._cache_is_behind = False
        self._outcomes: dict[tuple[str, int], Outcome] = {}
        self.latest: dict[str, Outcome] = {}  # by chain
        self.standing: list[Outcome] = []  # the decisions that no undo has cancelled, oldest first
        self.damaged: dict[str, Problem] = {}  # by chain

    def refresh(self) -> bool:
        """Whether anything changed. A record never changes, so only new names are read."""
        outcomes, damaged = {}, {}
        for chain, sequence, entry in self._files():
            try:
                outcomes[chain, sequence] = self._outcomes.get((chain, sequence)) or self._read(
                    entry
                )
            except BadInput as error:
                damaged[chain] = Problem(
                    self._workspace.relative(Path(entry.path)), error.code, error.message
                )
        if (outcomes.keys(), damaged) == (self._outcomes.keys(), self.damaged):
            return False
        if self._cache_is_behind:
            cache.write(self._cache_name, _CACHE_KEY, orjson.dumps(self._briefs))
            self._cache_is_behind = False
        self._outcomes, self.damaged = outcomes, damaged
        self.latest = {chain: outcomes[chain, sequence] for chain, sequence in sorted(outcomes)}
        undos = {key for key, outcome in outcomes.items() if outcome.action == "undo"}
        void = undos | {(chain, sequence - 1) for chain, sequence in undos}
        standing = (outcome for key, outcome in outcomes.items() if key not in void)
        self.standing = sorted(standing, key=lambda outcome: (outcome.at, outcome.id))
        return True

    def _read(self, entry: os.DirEntry[str]) -> Outcome:
        name, stamp = self._workspace.relative(Path(entry.path)), list(stamp_of(entry))
        if self._briefs.get(name, [None])[0] != stamp:
            with naming(name):
                record = read_stored(Record, Path(entry.path))
            self._briefs[name] = [stamp, record.model_dump(mode="json", include=_KEPT)]
            self._cache_is_behind = True
        return _outcome(self._briefs[name][1])

    def _files(self) -> list[tuple[str, int, os.DirEntry[str]]]:
        return [
            (f"{folder.name}/{match['chain']}", int(match["sequence"]), entry)
            for folder in list_folder(self._workspace.records)
            if folder.is_dir()
            for entry in list_folder(Path(folder.path))
            if (match := RECORD_NAME.fullmatch(entry.name))
        ]
