"""Queues the boards in people's files: all of them, or none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.desk import Desk
from editor.desk.review import Review
from editor.errors import BadInput, refuse_rows
from editor.phrases import counted, quoted
from editor.store import batches
from editor.store.board_files import read_boards
from editor.store.dates import DateOrder
from editor.store.proposals import Proposal
from editor.store.record_index import HASH_KEPT

_MOST_COLUMNS_NAMED = 8


class Offered(NamedTuple):
    proposals: list[Proposal]
    ignored_columns: list[str]


class Imported(NamedTuple):
    ids: list[str]
    known: int  # boards that were already queued, approved or rejected
    ignored_columns: list[str]

    @property
    def summary(self) -> str:
        known = f" {counted(self.known, 'board')} had been seen before." * bool(self.known)
        return f"Imported {counted(len(self.ids), 'board')}.{known}{note_on(self.ignored_columns)}"


def note_on(ignored_columns: Sequence[str]) -> str:
    """A sentence with a space before it, or nothing."""
    names = [quoted(name, 30) for name in ignored_columns[:_MOST_COLUMNS_NAMED]]
    more = " and others" * (len(ignored_columns) > len(names))
    return f" Not read: {', '.join(names)}{more}." if names else ""


def read(desk: Desk, paths: Sequence[Path], order: DateOrder | None = None) -> Offered:
    proposals, faults, ignored, code = [], [], [], "bad_row"
    for path in paths:
        try:
            found, bad, columns = read_boards(path, desk.catalog, order)
        except BadInput as error:
            found, bad, columns, code = [], [error.message], [], error.code
        proposals += found
        ignored += columns
        faults += [*bad, *(f"{path}: {refusal}" for refusal in _refusals(desk, found))]
    refuse_rows(faults, "Nothing was imported.", code)
    return Offered(proposals, list(dict.fromkeys(ignored)))


def _refusals(desk: Desk, proposals: Sequence[Proposal]) -> Iterator[str]:
    for proposal in proposals:
        game = desk.catalog.game(proposal.mode)
        try:
            game.admit(Review.untouched(game, proposal).board, desk.context)
        except BadInput as error:
            yield error.message


def queue_all(desk: Desk, offered: Offered) -> Imported:
    proposals = offered.proposals
    with desk.exclusively():
        seen = _seen_before(desk)
        new = {p.file.hash: p.file for p in proposals if p.file.hash[:HASH_KEPT] not in seen}
        ids = batches.add_all(desk.workspace, desk.queue, list(new.values())) if new else []
    return Imported(ids, len(proposals) - len(ids), offered.ignored_columns)


def _seen_before(desk: Desk) -> set[str]:
    """The hashes of boards that are queued or decided, whatever was done to them since."""
    queued = (item.file.hash for item in desk.queue.scan() if isinstance(item, Proposal))
    return {digest[:HASH_KEPT] for digest in queued} | {o.hash for o in desk.records.standing}
