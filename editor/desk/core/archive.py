"""The archive: the puzzles in approved/, each read together with its record.

The records say what should be in approved/, but a backup or a sync tool can put an earlier file
back. The archive notices that by comparing a file's digest with those in its slot's records.
"""

import contextlib
import datetime as dt
import functools
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from editor.exchange.reading import parse_json
from editor.games.catalog import Catalog
from editor.games.protocol import AnyGame, AnyPuzzle
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import full_day
from editor.store import files
from editor.store.folder_index import FolderIndex
from editor.store.formats import Record, digest
from editor.store.ledger import log_of, slot_chain
from editor.store.lineage import RecordSummary
from editor.store.omissions import Omissions
from editor.store.pins import Pins
from editor.store.puzzles import PuzzleNames, Slot, parse_puzzle, puzzle_text, slot_of
from editor.store.record_index import RecordIndex
from editor.store.workspace import Workspace, puzzle_name, stamp_of
from editor.words.verdict import Verdict

_FEW_WORDS = 8
_MODE_IN_NAME = slice(len("2027-01-04-"), -len(".json"))


class PuzzleWord(NamedTuple):
    """A word in an approved puzzle."""

    date: dt.date
    mode: str
    word: str
    verdict: Verdict

    def report(self) -> JsonObject:
        return {**self._asdict(), "file": puzzle_name(self.date, self.mode)}


def read_as_recorded(text: str, record: Record | None) -> JsonObject:
    """Returns a puzzle file's keys.

    A file that was already in approved/ when it was adopted is never rewritten, and may lack keys.
    If it is unchanged since, the complete puzzle in its record is returned.
    """
    if record and record.puzzle and record.action == "adopt" and text == record.former:
        return record.puzzle
    return parse_puzzle(text)


@functools.lru_cache(maxsize=5000)
def _digest_of(path: Path, _stamp: object) -> str:
    """Returns a puzzle file's digest. `_stamp` makes the cache miss once the file has changed."""
    with contextlib.suppress(BadInput):
        return digest(parse_json(puzzle_text(path)))
    return "unreadable"


class Archive:
    """The puzzles in approved/, read as their games' models."""

    def __init__(self, workspace: Workspace, catalog: Catalog, records: RecordIndex) -> None:
        self._workspace = workspace
        self._catalog = catalog
        self._records = records
        self.files = PuzzleNames(workspace.approved)
        self.pins = Pins(workspace.approved, workspace)
        self.omissions = Omissions(workspace)
        self._word_index = FolderIndex(workspace, workspace.approved, slot_of, self._words_in)
        self._words: dict[str, dict[str, str]] = {}  # what `_words_in` gives, by file name
        # Each slot's last record when those were read, or None if they have not been.
        self._words_as_of: dict[str, RecordSummary] | None = None
        # The slots whose file has gone back to an earlier puzzle, each with that puzzle's record.
        self.returned: dict[Slot, RecordSummary] = {}
        self._published_cached = functools.lru_cache(maxsize=400)(self._published)

    def use(self, catalog: Catalog) -> None:
        """Takes up a new catalog, and adds to it the modes that only the archive still has."""
        self._catalog = catalog
        slots = set()
        for name in self.files.names:
            if name[_MODE_IN_NAME] not in catalog.modes and (slot := slot_of(name)):
                slots.add(slot)
        for last in self._records.latest.values():
            if last.mode not in catalog.modes and last.date and last.has_puzzle:
                slots.add((last.date, last.mode))
        # Each mode gets the rules of its newest puzzle that can be read.
        for date, mode in sorted(slots, reverse=True):
            if mode not in catalog.modes:
                with contextlib.suppress(BadInput):  # A damaged puzzle is for verify to report.
                    catalog.recall(self._recorded_or_filed(date, mode))

    def _recorded_or_filed(self, date: dt.date, mode: str) -> JsonObject:
        record = self.record(date, mode)
        if record and record.puzzle:
            return record.puzzle
        return self._fields(self._workspace.puzzle_file(date, mode), None)

    def refresh(self) -> bool:
        """Looks at approved/ again, and returns whether anything has changed."""
        names_changed = self.files.refresh()
        returned = {}
        for last in self._records.revised:
            if last.date is None or puzzle_name(last.date, last.mode) not in self.files.names:
                continue
            if earlier := self._gone_back_to(last.date, last.mode, last):
                returned[last.date, last.mode] = earlier
        changed = names_changed or returned != self.returned
        if self.omissions.refresh():
            self._published_cached.cache_clear()
            changed = True
        self.returned = returned
        return changed

    def _gone_back_to(self, date: dt.date, mode: str, last: RecordSummary) -> RecordSummary | None:
        """Returns the earlier record whose puzzle the slot's file holds, if there is one."""
        path = self._workspace.puzzle_file(date, mode)
        on_disk = _digest_of(path, stamp_of(path))
        if last.has_puzzle and last.holds(on_disk):
            return None
        return self._holder(date, mode, on_disk)

    def _holder(self, date: dt.date, mode: str, puzzle_digest: str) -> RecordSummary | None:
        """Returns the slot's first record that has this puzzle, even an overruled one."""
        for record in self._records.ever(slot_chain(date, mode)):
            if record.has_puzzle and record.holds(puzzle_digest):
                return record
        return None

    def was_withdrawn(self, date: dt.date, mode: str, puzzle: JsonObject) -> bool:
        """Whether the slot once had this very puzzle, and is now empty after a withdrawal."""
        return self._is_emptied(date, mode) and bool(self._holder(date, mode, digest(puzzle)))

    def _is_emptied(self, date: dt.date, mode: str) -> bool:
        last = self._records.latest.get(slot_chain(date, mode))
        return last is not None and not last.has_puzzle

    def holds_withdrawn(self, date: dt.date, mode: str) -> bool:
        """Whether the slot's file is a withdrawn puzzle that has come back. It counts as none."""
        return (date, mode) in self.returned and self._is_emptied(date, mode)

    def clear_withdrawn(self, date: dt.date, mode: str) -> None:
        """Makes room for the slot's next puzzle. The records keep the withdrawn one."""
        if self.holds_withdrawn(date, mode):
            files.remove(self._workspace.puzzle_file(date, mode))

    def is_a_copy(self, name: str) -> bool:
        """Whether a file is a sync tool's renamed copy of a puzzle that the records hold."""
        if slot_of(name):
            return False
        path = self._workspace.approved / name
        on_disk = _digest_of(path, stamp_of(path))
        chains = (self._records.ever(chain) for chain in self._records.forked)
        return any(record.holds(on_disk) for chain in chains for record in chain)

    def clear_copies(self) -> None:
        for name in filter(self.is_a_copy, self.files.names):
            files.remove(self._workspace.approved / name)

    def has(self, date: dt.date, mode: str) -> bool:
        return puzzle_name(date, mode) in self.files.names and not self.holds_withdrawn(date, mode)

    def slots(self) -> list[Slot]:
        return [
            (date, mode)
            for date, mode in self.files.slots()
            if mode in self._catalog.modes and not self.holds_withdrawn(date, mode)
        ]

    def record(self, date: dt.date, mode: str) -> Record | None:
        """Returns the record that put the slot's puzzle there, or None if no record did."""
        last = self._records.latest.get(slot_chain(date, mode))
        return self._records.record(last) if last and last.has_puzzle else None

    def require_readable_records(self, date: dt.date, mode: str) -> None:
        if damage := self._records.damaged.get(slot_chain(date, mode)):
            raise BadInput(damage.error_code, damage.message)

    def published(self, date: dt.date, mode: str) -> AnyPuzzle:
        """The slot's puzzle. Raises BadInput if its file or its record cannot be read."""
        self.require_readable_records(date, mode)
        path = self._workspace.puzzle_file(date, mode)
        last = self._records.latest.get(slot_chain(date, mode))
        return self._published_cached(date, mode, (stamp_of(path), last.sequence if last else None))

    def _published(self, date: dt.date, mode: str, _version: object) -> AnyPuzzle:
        """`_version` makes the cache miss once the file or its records have changed."""
        record = self.record(date, mode)
        fields = self._fields(self._workspace.puzzle_file(date, mode), record)
        return self.with_record(self._catalog.game(mode), fields, record, self.pins)

    def _fields(self, path: Path, record: Record | None) -> JsonObject:
        with errors_about(self._workspace.relative(path)):
            return read_as_recorded(puzzle_text(path), record)

    def with_record(
        self, game: AnyGame, fields: JsonObject, record: Record | None, pins: Pins
    ) -> AnyPuzzle:
        """A puzzle file as its game's model, with what its record says of it."""
        if record is None or record.date is None or record.puzzle is None:
            return game.puzzle_type(fields, pins.get)
        chain = self._records.chain(slot_chain(record.date, record.mode))
        # The approval or adoption that any amendments build on. Only an approval was verified.
        origin = next((step for step in reversed(chain) if step.action != "amend"), None)
        was_approved = origin is not None and origin.action == "approve"
        return game.puzzle_type(
            fields,
            pins.get,
            log_of(record, game),
            record.puzzle if was_approved else None,
            f"{origin.editor} on {full_day(origin.at)}" if origin else "",
            self.omissions.of(record.date, record.mode, record.trace.fingerprint),
        )

    def occurrences(self, words: set[str], modes: set[str] | None = None) -> list[PuzzleWord]:
        """Every place that an approved puzzle holds one of these words, in date order."""
        if not words:
            return []
        self.read_words()
        # For a few words, searching a puzzle's text first is quicker than always splitting it.
        few = [f" {word} " for word in words] if len(words) <= _FEW_WORDS else None
        occurrences = []
        for name, lists in self._words.items():
            for verdict, text in lists.items():
                if few and not any(word in text for word in few):
                    continue
                slot = slot_of(name)
                if slot is None or (modes is not None and slot[1] not in modes):
                    continue
                shared = sorted(words.intersection(text.split()))
                occurrences += [PuzzleWord(*slot, word, Verdict(verdict)) for word in shared]
        return occurrences

    def last_use(self, word: str, modes: Container[str], day: dt.date) -> PuzzleWord | None:
        """The latest puzzle of these modes to hold a word, up to a day; or else the next."""
        self._catch_up_with_records()
        spaced, later = f" {word} ", None
        for name in reversed(self._words):
            for verdict, text in self._words[name].items():
                if spaced in text and (slot := slot_of(name)) and slot[1] in modes:
                    later = PuzzleWord(*slot, word, Verdict(verdict))
                    if later.date <= day:
                        return later
        return later

    def read_words(self) -> None:
        """Looks at every puzzle's file, and reads the words of those that have changed."""
        self._words_as_of = self._records.latest
        if (summaries := self._word_index.changes()) is not None:
            self._words = dict(sorted(summaries.items()))

    def _catch_up_with_records(self) -> None:
        """Reads only the puzzles with a new record. Looking at years of files would be felt."""
        before, self._words_as_of = self._words_as_of, self._records.latest
        if before is None:
            self.read_words()
        elif before is not self._records.latest:
            for chain, last in self._records.latest.items():
                if last.date and last.puzzle and before.get(chain) != last:
                    path = self._workspace.puzzle_file(last.date, last.mode)
                    self._words[path.name] = self._words_in(path) or {}
            self._words = dict(sorted(self._words.items()))

    def _words_in(self, path: Path) -> dict[str, str] | None:
        """Returns a puzzle's words by verdict, each list as text with a space around every word.

        Returns None if the puzzle cannot be read, which verify reports.
        """
        slot = slot_of(path.name)
        if slot is None or slot[1] not in self._catalog.modes:
            return None
        date, mode = slot
        last = self._records.latest.get(slot_chain(date, mode))
        try:
            # The record's review is not read, so damage there cannot hide a word from a warning.
            adoption = self.record(date, mode) if last and last.action == "adopt" else None
            fields = self._fields(path, adoption)
            verdicts = self._catalog.game(mode).puzzle_type(fields).words
        except BadInput:
            return None
        lists = {}
        for verdict in set(verdicts.values()):
            words = " ".join(word.lower() for word in verdicts if verdicts[word] is verdict)
            lists[verdict.value] = f" {words} "
        return lists
