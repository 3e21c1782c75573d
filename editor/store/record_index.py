"""The latest record of each slot and rejection, in brief, kept in the cache between runs."""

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
        # By chain: the file's name and stamp, and the record's kept keys.
        self._briefs: dict[str, list[Any]] = orjson.loads(
            cache.read(self._cache_name, _CACHE_KEY) or b"{}"
        )
        self._names: dict[str, str] = {}
        self.latest: dict[str, Outcome] = {}
        self.damaged: dict[str, Problem] = {}

    def refresh(self) -> bool:
        """Whether anything changed. A record never changes, so only new names are read."""
        newest = self._newest_files()
        before = dict(self._names), dict(self.damaged)
        for chain in self._names.keys() - newest.keys():
            del self._names[chain], self.latest[chain]
        self.damaged = {}
        cache_is_stale = False
        for chain, entry in newest.items():
            if self._names.get(chain) != entry.name:
                cache_is_stale |= self._take_in(chain, entry)
        if cache_is_stale:
            briefs = {chain: self._briefs[chain] for chain in self._names}
            cache.write(self._cache_name, _CACHE_KEY, orjson.dumps(briefs))
        return before != (self._names, self.damaged)

    def _take_in(self, chain: str, entry: os.DirEntry[str]) -> bool:
        """Whether the cache lacked it."""
        stamp = f"{entry.name} {stamp_of(entry)}"
        is_new: bool = self._briefs.get(chain, [None])[0] != stamp
        if is_new:
            name = self._workspace.relative(Path(entry.path))
            try:
                with naming(name):
                    record = read_stored(Record, Path(entry.path))
            except BadInput as error:
                self.damaged[chain] = Problem(name, error.code, error.message)
                self._names.pop(chain, None)
                self.latest.pop(chain, None)
                return False
            self._briefs[chain] = [stamp, record.model_dump(mode="json", include=_KEPT)]
        self._names[chain], self.latest[chain] = entry.name, _outcome(self._briefs[chain][1])
        return is_new

    def _newest_files(self) -> dict[str, os.DirEntry[str]]:
        numbered = [
            (int(match["sequence"]), f"{folder.name}/{match['chain']}", entry)
            for folder in list_folder(self._workspace.records)
            if folder.is_dir()
            for entry in list_folder(Path(folder.path))
            if (match := RECORD_NAME.fullmatch(entry.name)) and not entry.name.startswith("._")
        ]
        return {chain: entry for _, chain, entry in sorted(numbered, key=lambda row: row[0])}
