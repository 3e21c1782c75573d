"""Queues the boards in people's files: all of them, or none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.desk import Desk
from editor.desk.review import Review
from editor.errors import BadInput, refuse_rows
from editor.phrases import counted
from editor.store import batches
from editor.store.board_files import read_boards
from editor.store.dates import DateOrder
from editor.store.proposals import Proposal
from editor.store.record_index import HASH_KEPT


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
        faults += [*bad, *(f"{path}: {refusal}" for refusal in _refusals(desk, found))]
    refuse_rows(faults, "Nothing was imported.", code)
    return proposals


def _refusals(desk: Desk, proposals: Sequence[Proposal]) -> Iterator[str]:
    for proposal in proposals:
        game = desk.catalog.game(proposal.mode)
        try:
            game.admit(Review.untouched(game, proposal).board, desk.context)
        except BadInput as error:
            yield error.message


def queue_all(desk: Desk, proposals: Sequence[Proposal]) -> Imported:
    with desk.exclusively():
        seen = _seen_before(desk)
        new = {p.file.hash: p.file for p in proposals if p.file.hash[:HASH_KEPT] not in seen}
        ids = batches.add_all(desk.workspace, desk.queue, list(new.values())) if new else []
    return Imported(ids, len(proposals) - len(ids))


def _seen_before(desk: Desk) -> set[str]:
    """The hashes of boards that are queued or decided, whatever was done to them since."""
    queued = (item.file.hash for item in desk.queue.scan() if isinstance(item, Proposal))
    return {digest[:HASH_KEPT] for digest in queued} | {o.hash for o in desk.records.standing}
