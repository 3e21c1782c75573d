"""The team's own lists: one uniquely named file for each operation, so that git never conflicts."""

import datetime as dt
import re
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from editor.errors import BadInput
from editor.store.folder_index import FolderIndex
from editor.store.formats import Instant, Stored, read_stored
from editor.store.proposals import Problem
from editor.store.workspace import Workspace
from editor.words.house import HouseList

_WORD = re.compile("[a-z]+")
_KEYS = {"list", "word", "value", "reason"}


class Line(NamedTuple):
    """One line of a change: it sets one word in one list. A value of None takes the word off."""

    list: HouseList
    word: str
    value: str | None
    reason: str = ""


class HouseEntry(NamedTuple):
    line: Line
    editor: str
    at: dt.datetime


class Change(Stored):
    at: Instant
    editor: str
    undoes: str | None = None  # the name of the change that this one cancels
    lines: list[Any]  # checked one by one, so that a damaged line costs only itself


def _line(fields: Any) -> list[Any] | None:
    if not (isinstance(fields, dict) and {"list", "word", "value"} <= fields.keys() <= _KEYS):
        return None
    name, word, value, reason = (fields.get(key, "") for key in Line._fields)
    is_sound = (
        name in list(HouseList)
        and isinstance(word, str)
        and _WORD.fullmatch(word)
        and (value is None or HouseList(name).takes(value))
        and isinstance(reason, str)
    )
    return [name, word, value, reason] if is_sound else None


def _summarise(path: Path) -> list[Any]:
    change = read_stored(Change, path)
    return [change.at.isoformat(), change.editor, change.undoes, list(map(_line, change.lines))]


def _is_change(name: str) -> bool:
    return name.endswith(".json") and not name.startswith(".")


class HouseFolder:
    """The house lists, worked out from the changes in lexicons/house/changes/."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._folder = workspace, workspace.house / "changes"
        self._index = FolderIndex(workspace, self._folder, _is_change, _summarise)
        self._last = dt.datetime.min.replace(tzinfo=dt.UTC)
        self._parsed: dict[
            str, tuple[list[Any], list[HouseEntry]]
        ] = {}  # by file, with its summary
        self.entries: list[HouseEntry] = []  # all that no undo has cancelled, oldest first
        self.latest: dict[HouseList, dict[str, HouseEntry]] = {name: {} for name in HouseList}
        self.damaged: list[Problem] = []

    def refresh(self) -> bool:
        """Reads new changes, and returns whether there were any."""
        summaries = self._index.changes()
        if summaries is None:
            return False
        before = self.entries, self.damaged
        self.entries, self.damaged = [], list(self._index.damaged.values())
        undone = {summary[2] for summary in summaries.values()}
        for at, name in sorted((dt.datetime.fromisoformat(b[0]), n) for n, b in summaries.items()):
            self._last = at
            if name not in undone:
                self.entries += self._entries_of(name, summaries[name], at)
                self._report_bad_lines(name, summaries[name][3])
        self.latest = {name: {} for name in HouseList}
        for entry in self.entries:
            self.latest[entry.line.list][entry.line.word] = entry
        return before != (self.entries, self.damaged)

    def _entries_of(self, name: str, summary: list[Any], at: dt.datetime) -> list[HouseEntry]:
        if name not in self._parsed or self._parsed[name][0] != summary:
            _, editor, _, lines = summary
            sound = (Line(HouseList(line[0]), *line[1:]) for line in lines if line)
            self._parsed[name] = summary, [HouseEntry(line, editor, at) for line in sound]
        return self._parsed[name][1]

    def _report_bad_lines(self, name: str, lines: list[Any]) -> None:
        if numbers := [str(number) for number, line in enumerate(lines, 1) if not line]:
            place = self._workspace.relative(self._folder / name)
            message = f"{place}: line {', '.join(numbers[:10])} of its lines is damaged"
            self.damaged.append(Problem(place, "bad_file", f"{message}, and is left out."))

    def values(self, name: HouseList) -> dict[str, str]:
        entries = self.latest[name].items()
        return {word: entry.line.value for word, entry in entries if entry.line.value}

    def write(
        self, lines: Sequence[Line], editor: str, at: dt.datetime, undoes: str | None = None
    ) -> str:
        """Writes a change, and returns its file's name."""
        for line in lines:
            if _line(line._asdict()) is None:
                raise BadInput("usage", f"{line.value!r} cannot be given to {line.word!r}.")
        # After every change that this desk has seen, even if another machine's clock runs ahead.
        at = max(at.astimezone(dt.UTC), self._last + dt.timedelta(microseconds=1))
        name = f"{at.astimezone(dt.UTC):%Y%m%dT%H%M%S%f}-{uuid.uuid4().hex[:8]}.json"
        change = Change(at=at, editor=editor, undoes=undoes, lines=[x._asdict() for x in lines])
        self._workspace.create(self._folder / name, change.encode())
        return name
