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
        queued = {review.proposal.file.hash for review in desk.reviews.values()}
        # An imported board's ID is made from its content, so its record can be found by that.
        decided = {outcome.id for outcome in desk.records.standing}
        new = {
            p.file.hash: p.file
            for p in proposals
            if p.file.hash not in queued and p.id not in decided
        }
        ids = batches.add_all(desk.workspace, desk.queue, list(new.values())) if new else []
    return Imported(ids, len(proposals) - len(ids))
