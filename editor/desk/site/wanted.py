"""What a site is made from, and of: the approved puzzles, and each file as it should be served."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from editor.desk.core.desk import Desk
from editor.desk.site.homes import Home, Homes
from editor.desk.site.templated import Puzzles, Template
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.formats import digest
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot, parse_puzzle, puzzle_text


class Role(Enum):
    PUZZLES = auto()  # the home of its slots
    FORMER = auto()  # a file that puzzles were adopted from, which is kept up only where it is
    EXTRA = auto()  # any other file that a template writes
    WORD_LIST = auto()
    NOTICE = auto()


@dataclass
class WantedFile:
    """One file as it should be served."""

    name: str
    role: Role
    slots: list[Slot] = field(default_factory=list)  # those that it holds, or is needed by
    content: bytes | None = None  # None if it cannot be made
    faults: dict[Slot, str] = field(default_factory=dict)  # the puzzles that are not in it, and why
    template: Template | None = None  # if one writes it

    def home(self, homes: Homes, slot: Slot) -> Home:
        """How this file holds one of its puzzles."""
        return (self.role is Role.FORMER and homes.former(slot)) or homes.of(slot)


class ApprovedPuzzles(Mapping[Slot, JsonObject]):
    """Some slots' puzzles as their records have them, each read when it is asked for.

    `instead` has puzzles to give in place of the approved ones.
    """

    def __init__(self, desk: Desk, slots: Iterable[Slot], instead: Puzzles | None = None) -> None:
        self._desk = desk
        self._slots = dict.fromkeys(sorted(slots))
        self._instead = instead or {}

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._slots)

    def __len__(self) -> int:
        return len(self._slots)

    def __contains__(self, slot: object) -> bool:
        return slot in self._slots

    def __getitem__(self, slot: Slot) -> JsonObject:
        if slot in self._instead:
            return self._instead[slot]
        if slot not in self._slots:
            raise KeyError(slot)
        desk = self._desk
        desk.archive.require_readable_records(*slot)
        last = desk.records.latest.get(slot_chain(*slot))
        if last is None or not last.has_puzzle:
            return desk.archive.published(*slot).fields
        with contextlib.suppress(BadInput):  # The file is much quicker to read than the record.
            fields = parse_puzzle(puzzle_text(desk.workspace.puzzle_file(*slot)))
            if digest(fields) == last.puzzle:
                return fields
        return desk.records.record(last).puzzle or {}
