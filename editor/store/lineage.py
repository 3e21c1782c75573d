"""Works out which record follows which, where two copies of a workspace have diverged.

A chain is all the records of one slot, or of one rejected proposal, numbered from 1. Normally each
number has one record, and the highest counts. But two copies that are apart can each write a
record 2, and go on from there. Once they sync, the chain has a fork.

A record does not name the one before it, so `trace` infers that from what it holds: an amendment
keeps the file that it replaced, and an undo repeats the puzzle that it took back. The records that
nothing follows are the ends of the branches. If they leave different puzzles in force, a person
must choose. That writes one more record, which names every end and continues the kept one. The
other branches are then overruled: they stay on disk, and count for nothing.

Where a record could follow several others, it is taken to follow them all. So branches that did the
same thing join up again, and are no conflict.
"""

import datetime as dt
from collections.abc import Sequence
from typing import Any, NamedTuple

from editor.games.history import PastBoard
from editor.store.formats import PUZZLE_ACTIONS, WITHDRAWALS


class RecordSummary(NamedTuple):
    """As much of a record as the desk needs without opening its file.

    Summaries sort by chain and then by sequence. `record_index` relies on the order of the fields.
    """

    chain: str
    sequence: int
    copy: str  # the name that a sync tool gave its file, or "" if it has its own name
    action: str
    id: str
    hash: str  # the start of its proposal's hash
    revision: int | None
    editor: str
    key: str  # a digest of the whole record
    puzzle: str  # a digest of its puzzle, or ""
    former: str  # a digest of the file that it amended or adopted, or ""
    settles: list[str]  # the keys of the rival records that it settles, the kept one first
    knew: bool  # whether its editor was told that the board had been decided before
    at: dt.datetime
    board: PastBoard
    rulings: list[list[Any]]  # each is [audience, word, verdict, reason, agreed]

    @property
    def date(self) -> dt.date | None:
        return self.board.date

    @property
    def mode(self) -> str:
        return self.board.mode

    @property
    def has_puzzle(self) -> bool:
        """Whether it leaves a puzzle in its slot."""
        return self.action in PUZZLE_ACTIONS

    @property
    def file(self) -> str:
        """Its path below queue/records/."""
        folder = self.chain.partition("/")[0]
        return f"{folder}/{self.copy}" if self.copy else f"{self.chain}.{self.sequence}.json"

    def holds(self, puzzle: str) -> bool:
        """Whether a digest is that of its puzzle, or of the file that it adopted."""
        return puzzle == self.puzzle or (self.action == "adopt" and puzzle == self.former)

    @property
    def result(self) -> str:
        """What it leaves in force: a puzzle's digest, "reject", or "" after a withdrawal."""
        if self.action in WITHDRAWALS:
            return ""
        return self.puzzle or self.action


class Lineage(NamedTuple):
    ends: list[RecordSummary]  # the records that no other follows
    overruled: list[RecordSummary]  # the losing branches of conflicts that have been settled

    @property
    def sides(self) -> list[RecordSummary]:
        """The first end for each different result. More than one means a conflict."""
        first_by_result = {record.result: record for record in reversed(self.ends)}
        return list(reversed(first_by_result.values()))


def trace(chain: Sequence[RecordSummary]) -> Lineage:
    """Finds the ends and the overruled records of a chain, which must be in order of sequence."""
    parents = {record.key: _parents(record, chain) for record in chain}
    followed = set()
    for record in chain:
        followed.update(parents[record.key])
        followed.update(record.settles)
    ends = [record for record in chain if record.key not in followed]
    # Walk back from the ends. Whatever is not reached was on a branch that lost.
    standing = {record.key for record in ends}
    for record in reversed(chain):
        if record.key in standing:
            standing.update(parents[record.key])
    overruled = [record for record in chain if record.key not in standing]
    return Lineage(ends, overruled)


def _parents(record: RecordSummary, chain: Sequence[RecordSummary]) -> list[str]:
    """Returns the keys of the records that this one continues."""
    if record.settles:
        # It continues the kept record, and any rival that had the same result.
        kept_result = {other.result for other in chain if other.key == record.settles[0]}
        rivals = [other for other in chain if other.key in record.settles]
        return [rival.key for rival in rivals if rival.result in kept_result]
    # Not simply its own number less one, since that record may not have been synced yet.
    lower_numbers = [other.sequence for other in chain if other.sequence < record.sequence]
    previous = max(lower_numbers, default=0)
    candidates = [other for other in chain if other.sequence == previous]
    fitting = [other for other in candidates if _may_follow(record, other)]
    return [parent.key for parent in fitting or candidates]


def _may_follow(record: RecordSummary, earlier: RecordSummary) -> bool:
    if record.action == "amend":
        return earlier.has_puzzle and earlier.holds(record.former)
    if record.action not in WITHDRAWALS:  # A fresh decision needs the last one to be withdrawn.
        return earlier.action in WITHDRAWALS
    if earlier.action == "reject":  # Only whoever rejected a board can undo that.
        return earlier.editor == record.editor
    return earlier.has_puzzle and record.puzzle == earlier.puzzle
