"""Which record follows which, where two copies of a workspace have each added to one chain."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, NamedTuple

from editor.games.history import PastBoard
from editor.store.formats import PUZZLE_ACTIONS, WITHDRAWALS


class RecordSummary(NamedTuple):
    """As much of a record as the desk needs without opening its file."""

    chain: str
    sequence: int
    copy: str  # the name that a sync tool gave its file, if that is not its own
    action: str
    id: str
    hash: str  # the start of its proposal's
    revision: int | None
    editor: str
    key: str  # a digest of the whole record
    puzzle: str  # a digest of its puzzle, if it has one
    former: str  # and of the file that it amended or adopted
    settles: list[str]  # the keys of the sides of a conflict, the kept one first
    knew: bool  # that its board had been decided before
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

    @property
    def file(self) -> str:
        """Its path below queue/records/."""
        folder = self.chain.partition("/")[0]
        return f"{folder}/{self.copy}" if self.copy else f"{self.chain}.{self.sequence}.json"

    def holds(self, puzzle: str) -> bool:
        """Whether a digest is of its puzzle, or of the file that it adopted where that stood."""
        return puzzle == self.puzzle or (self.action == "adopt" and puzzle == self.former)

    @property
    def result(self) -> str:
        """What it leaves in force. Records with the same result do not conflict."""
        return "" if self.action in WITHDRAWALS else self.puzzle or self.action


class Lineage(NamedTuple):
    ends: list[RecordSummary]  # those that nothing follows
    overruled: list[RecordSummary]  # the losing sides of conflicts that have been settled

    @property
    def sides(self) -> list[RecordSummary]:
        """An end for each different result. More than one is a conflict."""
        return [*{record.result: record for record in reversed(self.ends)}.values()][::-1]


def trace(chain: Sequence[RecordSummary]) -> Lineage:
    """Traces one chain's records, which are given in order of sequence."""
    parents = {record.key: _parents(record, chain) for record in chain}
    closed = {key for record in chain for key in (*parents[record.key], *record.settles)}
    ends = [record for record in chain if record.key not in closed]
    standing = {record.key for record in ends}
    for record in reversed(chain):
        if record.key in standing:
            standing.update(parents[record.key])
    overruled = [record for record in chain if record.key not in standing]
    return Lineage(ends, overruled)


def _parents(record: RecordSummary, chain: Sequence[RecordSummary]) -> list[str]:
    """The keys of the records that one may follow. A record names none, but shows what it saw."""
    if record.settles:
        kept = {other.result for other in chain if other.key == record.settles[0]}
        return [o.key for o in chain if o.key in record.settles and o.result in kept]
    # The one before may not have arrived yet.
    before = max((o.sequence for o in chain if o.sequence < record.sequence), default=0)
    candidates = [other for other in chain if other.sequence == before]
    return [o.key for o in [c for c in candidates if _may_follow(record, c)] or candidates]


def _may_follow(record: RecordSummary, earlier: RecordSummary) -> bool:
    if record.action == "amend":
        return earlier.has_puzzle and earlier.holds(record.former)
    if record.action not in WITHDRAWALS:
        return earlier.action in WITHDRAWALS
    if earlier.action == "reject":  # Only whoever rejected a board can undo that.
        return earlier.editor == record.editor
    return earlier.has_puzzle and record.puzzle == earlier.puzzle
