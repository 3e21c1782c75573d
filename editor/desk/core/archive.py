"""The archive: the approved puzzles, each with what was frozen beside it."""

import contextlib
import datetime as dt
import functools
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
from editor.store.pins import Pins
from editor.store.puzzles import PuzzleNames, Slot, parse_puzzle, puzzle_text, slot_of
from editor.store.record_index import RecordIndex
from editor.store.workspace import Workspace, puzzle_name, stamp_of
from editor.words.verdict import Verdict


class PuzzleWord(NamedTuple):
    """A word in an approved puzzle."""

    date: dt.date
    mode: str
    word: str
    verdict: Verdict

    def report(self) -> JsonObject:
        return {**self._asdict(), "file": puzzle_name(self.date, self.mode)}


def read_as_recorded(text: str, record: Record | None) -> JsonObject:
    """A puzzle file's keys. One adopted where it stood is read as its record completed it."""
    if record and record.puzzle and record.action == "adopt" and text == record.former:
        return record.puzzle
    return parse_puzzle(text)


@functools.lru_cache(maxsize=5000)
def _digest_of(path: Path, _as_of: object) -> str:
    with contextlib.suppress(BadInput):
        return digest(parse_json(puzzle_text(path)))
    return "unreadable"


class Archive:
    """The puzzles in approved/, read as their games' models."""

    def __init__(self, workspace: Workspace, catalog: Catalog, records: RecordIndex) -> None:
        self._workspace, self._catalog, self._records = workspace, catalog, records
        self.files = PuzzleNames(workspace.approved)
        self.pins = Pins(workspace.approved, workspace)
        self._word_index = FolderIndex(workspace, workspace.approved, slot_of, self._words_in)
        self._words: dict[str, dict[str, str]] = {}
        # Files that a backup or a sync has put back, each with the record that it is as of.
        self.returned: dict[Slot, RecordSummary] = {}
        self._read = functools.lru_cache(maxsize=400)(self._published)

    def use(self, catalog: Catalog) -> None:
        """Takes up a new catalog, and adds to it the modes that only the archive still has."""
        self._catalog = catalog
        named = (slot_of(name) for name in self.files.names if name[11:-5] not in catalog.modes)
        recorded = (
            (o.date, o.mode)
            for o in self._records.latest.values()
            if o.mode not in catalog.modes and o.date and o.has_puzzle
        )
        for date, mode in sorted({*filter(None, named), *recorded}, reverse=True):
            if mode not in catalog.modes:
                with contextlib.suppress(BadInput):  # A damaged puzzle is for verify to report.
                    record, path = self.record(date, mode), self._workspace.puzzle_file(date, mode)
                    catalog.recall((record and record.puzzle) or self._fields(path, None))

    def refresh(self) -> bool:
        changed, before = self.files.refresh(), self.returned
        self.returned = {
            (last.date, last.mode): earlier
            for last in self._records.revised
            if last.date and puzzle_name(last.date, last.mode) in self.files.names
            if (earlier := self._superseded(last.date, last.mode, last))
        }
        return changed or before != self.returned

    def _superseded(self, date: dt.date, mode: str, last: RecordSummary) -> RecordSummary | None:
        path = self._workspace.puzzle_file(date, mode)
        found = _digest_of(path, stamp_of(path))
        return None if last.has_puzzle and last.holds(found) else self._holder(date, mode, found)

    def _holder(self, date: dt.date, mode: str, found: str) -> RecordSummary | None:
        records = self._records.ever(slot_chain(date, mode))
        return next((o for o in records if o.has_puzzle and o.holds(found)), None)

    def was_withdrawn(self, date: dt.date, mode: str, puzzle: JsonObject) -> bool:
        """Whether this very puzzle was in the slot, which has had none since it was taken back."""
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
        found = _digest_of(path, stamp_of(path))
        chains = (self._records.ever(chain) for chain in self._records.forked)
        return any(outcome.holds(found) for chain in chains for outcome in chain)

    def clear_copies(self) -> None:
        for name in filter(self.is_a_copy, self.files.names):
            files.remove(self._workspace.approved / name)

    def has(self, date: dt.date, mode: str) -> bool:
        return puzzle_name(date, mode) in self.files.names and not self.holds_withdrawn(date, mode)

    def slots(self) -> list[Slot]:
        known = (slot for slot in self.files.slots() if slot[1] in self._catalog.modes)
        return [slot for slot in known if not self.holds_withdrawn(*slot)]

    def record(self, date: dt.date, mode: str) -> Record | None:
        """The record that put the slot's puzzle there."""
        outcome = self._records.latest.get(slot_chain(date, mode))
        return self._records.record(outcome) if outcome and outcome.has_puzzle else None

    def require_readable_records(self, date: dt.date, mode: str) -> None:
        if damage := self._records.damaged.get(slot_chain(date, mode)):
            raise BadInput(damage.error_code, damage.message)

    def published(self, date: dt.date, mode: str) -> AnyPuzzle:
        """The slot's puzzle. Raises BadInput if its file or its record cannot be read."""
        self.require_readable_records(date, mode)
        path = self._workspace.puzzle_file(date, mode)
        last = self._records.latest.get(slot_chain(date, mode))
        return self._read(date, mode, (stamp_of(path), last and last.sequence))

    def _published(self, date: dt.date, mode: str, _as_of: object) -> AnyPuzzle:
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
        outcomes = self._records.chain(slot_chain(record.date, record.mode))
        first = next((o for o in reversed(outcomes) if o.action != "amend"), None)
        is_proved = first is not None and first.action == "approve"
        return game.puzzle_type(
            fields,
            pins.get,
            log_of(record, game),
            record.puzzle if is_proved else None,
            f"{first.editor} on {full_day(first.at)}" if first else "",
        )

    def occurrences(self, words: set[str], modes: set[str] | None = None) -> list[PuzzleWord]:
        """Every place that an approved puzzle holds one of these words, in date order."""
        if not words:
            return []
        if (summaries := self._word_index.changes()) is not None:
            self._words = dict(sorted(summaries.items()))
        # A few words are found quickest in the text, and many in a set.
        few = [f" {word} " for word in words] if len(words) <= 8 else None
        return [
            PuzzleWord(*slot, word, Verdict(verdict))
            for name, lists in self._words.items()
            for verdict, text in lists.items()
            if few is None or any(word in text for word in few)
            if (slot := slot_of(name)) and (modes is None or slot[1] in modes)
            for word in sorted(words.intersection(text.split()))
        ]

    def _words_in(self, path: Path) -> dict[str, str] | None:
        """A puzzle's words by verdict. None if it cannot be read, which verify reports."""
        slot = slot_of(path.name)
        if slot is None or slot[1] not in self._catalog.modes:
            return None
        last = self._records.latest.get(slot_chain(*slot))
        try:
            # Without its log, so that damage there hides no word from a warning.
            adoption = self.record(*slot) if last and last.action == "adopt" else None
            fields = self._fields(path, adoption)
            held = self._catalog.game(slot[1]).puzzle_type(fields).words
        except BadInput:
            return None
        return {
            verdict.value: f" {' '.join(w.lower() for w in held if held[w] is verdict)} "
            for verdict in set(held.values())
        }
