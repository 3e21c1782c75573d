"""Queues the boards in people's files: all of them, or none."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.desk import Desk
from editor.errors import BadInput, refuse_rows
from editor.phrases import counted
from editor.store import batches
from editor.store.board_files import read_boards
from editor.store.dates import DateOrder
from editor.store.proposals import Proposal


class Imported(NamedTuple):
    ids: list[str]
    known: int  # boards that were already queued, approved or rejected

    @property
    def summary(self) -> str:
        known = f" {counted(self.known, 'board')} had been seen before." * bool(self.known)
        return f"Imported {counted(len(self.ids), 'board')}.{known}"


def read(desk: Desk, paths: Sequence[Path], order: DateOrder | None = None) -> list[Proposal]:
    proposals, faults, code = [], [], "bad_row"
    for path in paths:
        try:
            found, bad = read_boards(path, desk.catalog, order)
        except BadInput as error:
            found, bad, code = [], [error.message], error.code
        proposals += found
        faults += bad
    refuse_rows(faults, "Nothing was imported.", code)
    return proposals


def queue_all(desk: Desk, proposals: Sequence[Proposal]) -> Imported:
    with desk.exclusively():
        seen = _seen_before(desk, proposals)
        new = {p.file.hash: p.file for p in proposals if p.file.hash not in seen}
        ids = batches.add_all(desk.workspace, desk.queue, list(new.values())) if new else []
    return Imported(ids, len(proposals) - len(ids))


def _seen_before(desk: Desk, proposals: Sequence[Proposal]) -> set[str]:
    """The hashes of boards that are queued or decided, whatever was done to them since."""
    seen = {item.file.hash for item in desk.queue.scan() if isinstance(item, Proposal)}
    # An imported board's ID is made from its content, so its record can be found by that.
    decided = {outcome.id for outcome in desk.records.standing}
    seen |= {p.file.hash for p in proposals if p.id in decided}
    # One that came into the queue under another name is looked for in its slot's records.
    slots = {(p.date, p.mode) for p in proposals if p.file.hash not in seen}
    for outcome in desk.records.standing:
        if (outcome.date, outcome.mode) in slots and (
            file := desk.records.record(outcome).proposal
        ):
            seen.add(file.hash)
    return seen
