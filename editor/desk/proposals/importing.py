"""Queues the boards in people's files: all of them, or none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.exchange.boards.account import Account
from editor.exchange.boards.finding import find_boards
from editor.exchange.boards.reader import BoardReader, ReadBoard
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.dates import DateOrder, order_of, read_date
from editor.exchange.reading import MEGABYTE
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, refuse_rows
from editor.messages.phrases import counted
from editor.store import ledger
from editor.store.formats import encode
from editor.store.proposals import Proposal, new_proposal, parse_proposal
from editor.store.record_index import HASH_KEPT


class PendingImport(NamedTuple):
    proposals: list[Proposal]
    account: Account


class ImportResult(NamedTuple):
    ids: list[str]
    known: int  # boards that were already queued, approved or rejected
    account: Account

    def report(self) -> JsonObject:
        return {"ids": self.ids, "known": self.known, **self.account.report()}

    @property
    def summary(self) -> str:
        known = f" {counted(self.known, 'board')} had been seen before." * bool(self.known)
        return " ".join(
            [f"Imported {counted(len(self.ids), 'board')}.{known}", *self.account.lines()]
        )


def read(
    desk: Desk, paths: Sequence[Path], order: DateOrder | None = None, mode: str | None = None
) -> PendingImport:
    """The boards in some files. `mode` is for those that name none."""
    mode = mode and desk.catalog.offered_mode(mode).name
    proposals, faults, account, code = [], [], Account(), "bad_row"
    for path in paths:
        try:
            found, bad = read_boards(BoardOrigin(path, mode=mode), desk.reader, order, account)
        except BadInput as error:
            found, bad, code = [], [error.message], error.code
        proposals += found
        faults += [*bad, *(f"{path}: {refusal}" for refusal in _refusals(desk, found))]
    refuse_rows(faults, "Nothing was imported.", code)
    return PendingImport(proposals, account)


def _refusals(desk: Desk, proposals: Sequence[Proposal]) -> Iterator[str]:
    for proposal in proposals:
        try:
            proposal.game.admit(Review.untouched(proposal).board, desk.context)
        except BadInput as error:
            yield error.message


def queue_all(desk: Desk, offered: PendingImport) -> ImportResult:
    proposals = offered.proposals
    with desk.exclusively():
        seen = _seen_before(desk)
        new = {p.file.hash: p.file for p in proposals if p.file.hash[:HASH_KEPT] not in seen}
        ids = ledger.add_all(desk.workspace, desk.queue, list(new.values())) if new else []
    return ImportResult(ids, len(proposals) - len(ids), offered.account)


def _seen_before(desk: Desk) -> set[str]:
    """The hashes of boards that are queued or decided, whatever was done to them since."""
    queued = (item.file.hash for item in desk.queue.scan() if isinstance(item, Proposal))
    return {digest[:HASH_KEPT] for digest in queued} | {o.hash for o in desk.records.in_force}


def read_boards(
    source: BoardOrigin, reader: BoardReader, order: DateOrder | None, account: Account
) -> tuple[list[Proposal], list[str]]:
    """A file's proposals, and a sentence for each board that cannot be read."""
    path = Path(source.path)
    found = find_boards(path, reader, source, order)
    if not found:
        raise BadInput("empty_file", f"{path}: It holds no boards.")
    order = order or order_of(each.board.fields.get("date") for each in found)
    proposals, faults = [], []
    for place, board, fault, _ in found:
        if not fault:
            try:
                proposals.append(_proposal(board, reader.catalog, order))
                account.add(
                    board, ("schema", "mode", "date", "game", *proposals[-1].game.proposal_keys)
                )
            except BadInput as error:
                fault = error.message
        if fault:
            faults.append(f"{path}, {place}: {fault}")
    return proposals, faults


def _proposal(board: ReadBoard, catalog: Catalog, order: DateOrder | None) -> Proposal:
    fields = board.fields
    if fields.get("date") not in (None, ""):
        fields = fields | {"date": read_date(fields["date"], order).isoformat()}
    try:
        text = encode(fields).decode()
    except TypeError as error:
        raise BadInput("bad_json", "It holds a number too large to keep.") from error
    read = parse_proposal("unnamed", text, catalog)
    # A board's own "id" is kept for its generator's sake, and never names a file.
    kept = {key: fields[key] for key in ("id", *read.unknown_keys) if key in fields}
    proposal = new_proposal(read.mode, read.date, read.payload, catalog, kept)
    if len(proposal.file.text.encode()) > MEGABYTE:
        raise BadInput("too_large", "It is too large: the limit for one board is 1 MB.")
    return proposal
