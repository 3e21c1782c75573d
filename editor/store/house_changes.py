"""The team's own lists: one uniquely named file for each operation, so that git never conflicts.

The latest line for a word wins. But grades and Kids marks keep words away from players, so a later
one must not lift a block that its editor never saw. Such a change names the earlier ones that it
`replaces`. Where two copies each set a word without having seen the other's change, the stricter
value holds, and the word is disputed until a person sets it again.
"""

import datetime as dt
import logging
import re
import uuid
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from editor.games.models import Omittable
from editor.messages.errors import BadInput
from editor.store import migrations
from editor.store.folder_index import FolderIndex
from editor.store.formats import Instant, NewFile, Stored, read_stored
from editor.store.proposals import Problem
from editor.store.workspace import Workspace
from editor.words.house import PROTECTIVE_LISTS, HouseList, sternness
from editor.words.vocabulary import load_vocabulary

logger = logging.getLogger(__name__)

_WORD = re.compile("[a-z]+")
_REQUIRED_KEYS = {"list", "word", "value"}
_KEYS = _REQUIRED_KEYS | {"reason"}
_MOST_BAD_LINES_NAMED = 10
_OWN_NAME = re.compile(r"\d{8}T\d{12}-[0-9a-f]{8}")


class WordChange(NamedTuple):
    """One line of a change: it sets one word in one list. A value of None takes the word off."""

    list: HouseList
    word: str
    value: str | None
    reason: str = ""


class HouseEntry(NamedTuple):
    """A line of a change, with who made it and when."""

    line: WordChange
    editor: str
    at: dt.datetime
    file: str = ""  # the name of its change's file


Disputes = dict[tuple[HouseList, str], list[HouseEntry]]
"""The rival entries for each disputed word of a list, the sternest first."""


class Change(Stored):
    at: Instant
    editor: str
    undoes: str | None = None  # the name of the change that this one cancels
    # The earlier changes to these words' grades or marks that its editor could see. A change to
    # any other list has none.
    replaces: Omittable[list[str]] = None
    lines: list[Any]  # checked one by one, so that a damaged line costs only itself


class _Summary(NamedTuple):
    """A change as the cache keeps it. A line that is damaged is None."""

    at: str
    editor: str
    undoes: str | None
    replaces: list[str] | None
    lines: list[list[Any] | None]


def _checked_line(fields: Any) -> list[Any] | None:
    """Returns a line's list, word, value and reason, or None if it is damaged."""
    if not (isinstance(fields, dict) and _REQUIRED_KEYS <= fields.keys() <= _KEYS):
        return None
    name, word, value, reason = (fields.get(key, "") for key in WordChange._fields)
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
    lines = [_checked_line(fields) for fields in change.lines]
    return list(
        _Summary(change.at.isoformat(), change.editor, change.undoes, change.replaces, lines)
    )


def _original_name(name: str) -> str:
    """The name that a change was written under, if a sync tool has since renamed or copied it."""
    match = _OWN_NAME.search(name)
    return f"{match[0]}.json" if match else name


def _disputes(entries: Sequence[HouseEntry], changes: dict[str, _Summary]) -> Disputes:
    """Finds the words that two copies of the workspace have graded or marked differently.

    The entries are taken oldest first. Each removes the earlier entries for its word that its
    change replaces. If those left standing for a word differ in value, the word is disputed.
    """
    replaced_by: dict[str, Container[str]] = {}  # by the name of the change
    standing: Disputes = {}
    for entry in entries:
        if entry.line.list not in PROTECTIVE_LISTS:
            continue
        if entry.file not in replaced_by:
            replaced_by[entry.file] = migrations.changes_replaced(changes[entry.file].replaces)
        key = entry.line.list, entry.line.word
        unseen = [
            earlier
            for earlier in standing.get(key, [])
            if _original_name(earlier.file) not in replaced_by[entry.file]
        ]
        standing[key] = [entry, *unseen]
    return {
        key: sorted(rivals, key=_sternness, reverse=True)
        for key, rivals in standing.items()
        if any(rival.line.value != rivals[0].line.value for rival in rivals)
    }


def _sternness(entry: HouseEntry) -> int:
    name, word, value, _ = entry.line
    return sternness(name, value, load_vocabulary().facts(word))


class HouseFolder:
    """The house lists, worked out from the changes in lexicons/house/changes/."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.folder = workspace.house / "changes"
        self._index = FolderIndex(
            workspace,
            self.folder,
            lambda name: name.endswith(".json"),
            _summarise,
            files_never_change=True,
        )
        self._last_change_at = dt.datetime.min.replace(tzinfo=dt.UTC)
        self._parsed: dict[str, tuple[_Summary, list[HouseEntry]]] = {}  # by file
        self.entries: list[HouseEntry] = []  # all that no undo has cancelled, oldest first
        # The entry that holds for each word.
        self.latest: dict[HouseList, dict[str, HouseEntry]] = {name: {} for name in HouseList}
        self.disputes: Disputes = {}
        self.damaged: list[Problem] = []

    def refresh(self) -> bool:
        """Reads new changes, and returns whether there were any."""
        summaries = self._index.changes()
        if summaries is None:
            return False
        before = self.entries, self.damaged
        self.entries = []
        self.damaged = list(self._index.damaged.values())
        changes = {name: _Summary(*summary) for name, summary in summaries.items()}
        undone = {change.undoes for change in changes.values()}
        times = [(dt.datetime.fromisoformat(change.at), name) for name, change in changes.items()]
        for at, name in sorted(times):
            self._last_change_at = at
            if undone.isdisjoint([name, _original_name(name)]):
                self.entries += self._entries_of(name, changes[name], at)
                self._report_bad_lines(name, changes[name].lines)
        self.disputes = _disputes(self.entries, changes)
        self.latest = {name: {} for name in HouseList}
        strictest = [rivals[0] for rivals in self.disputes.values()]
        for entry in self.entries + strictest:
            self.latest[entry.line.list][entry.line.word] = entry
        logger.info("Read the house changes: %d in all.", len(changes))
        return before != (self.entries, self.damaged)

    def _entries_of(self, name: str, change: _Summary, at: dt.datetime) -> list[HouseEntry]:
        if name not in self._parsed or self._parsed[name][0] != change:
            lines = (WordChange(HouseList(line[0]), *line[1:]) for line in change.lines if line)
            entries = [HouseEntry(line, change.editor, at, name) for line in lines]
            self._parsed[name] = change, entries
        return self._parsed[name][1]

    def _report_bad_lines(self, name: str, lines: list[Any]) -> None:
        if numbers := [str(number) for number, line in enumerate(lines, 1) if not line]:
            place = self._workspace.relative(self.folder / name)
            named = ", ".join(numbers[:_MOST_BAD_LINES_NAMED])
            message = f'{place}: Entry {named} of its "lines" is damaged, and is left out.'
            self.damaged.append(Problem(place, "bad_file", message))

    def values(self, name: HouseList) -> dict[str, str]:
        """Returns the words that are on a list now, each with its value."""
        entries = self.latest[name].items()
        return {word: entry.line.value for word, entry in entries if entry.line.value}

    def write(
        self, lines: Sequence[WordChange], editor: str, at: dt.datetime, undoes: str | None = None
    ) -> str:
        """Writes a change, and returns its file's name."""
        file = self.new_change(lines, editor, at, undoes)
        self._workspace.create(self._workspace.root / file.path, file.text.encode())
        return file.name

    def new_change(
        self, lines: Sequence[WordChange], editor: str, at: dt.datetime, undoes: str | None = None
    ) -> NewFile:
        """Returns a change's file without writing it, so that a decision can commit it."""
        for line in lines:
            if _checked_line(line._asdict()) is None:
                raise BadInput("usage", f"{line.value!r} cannot be given to {line.word!r}.")
        # After every change that this desk has seen, even if another machine's clock runs ahead.
        at = max(at.astimezone(dt.UTC), self._last_change_at + dt.timedelta(microseconds=1))
        name = f"{at.astimezone(dt.UTC):%Y%m%dT%H%M%S%f}-{uuid.uuid4().hex[:8]}.json"
        change = Change(
            at=at,
            editor=editor,
            undoes=undoes,
            replaces=self._replaced_by(lines),
            lines=[line._asdict() for line in lines],
        )
        path = self._workspace.relative(self.folder / name)
        return NewFile(path=path, text=change.encode().decode())

    def _replaced_by(self, lines: Sequence[WordChange]) -> list[str] | None:
        """Returns the changes that grade or mark the same words, or None if these do neither."""
        keys = {(line.list, line.word) for line in lines if line.list in PROTECTIVE_LISTS}
        if not keys:
            return None
        files = {entry.file for entry in self.entries if (entry.line.list, entry.line.word) in keys}
        return sorted(set(map(_original_name, files)))
