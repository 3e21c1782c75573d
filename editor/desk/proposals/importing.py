"""Queues the boards in people's files: all of them, or none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.errors import BadInput, refuse_rows
from editor.exchange.boards import find_boards
from editor.exchange.dates import DateOrder, order_of, read_date
from editor.exchange.reading import MEGABYTE
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.phrases import counted, quoted
from editor.store import ledger
from editor.store.formats import encode
from editor.store.proposals import Proposal, new_proposal, parse_proposal
from editor.store.record_index import HASH_KEPT

_MOST_COLUMNS_NAMED = 8


class PendingImport(NamedTuple):
    proposals: list[Proposal]
    ignored_columns: list[str]


class ImportResult(NamedTuple):
    ids: list[str]
    known: int  # boards that were already queued, approved or rejected
    ignored_columns: list[str]

    @property
    def summary(self) -> str:
        known = f" {counted(self.known, 'board')} had been seen before." * bool(self.known)
        return f"Imported {counted(len(self.ids), 'board')}.{known}{note_on(self.ignored_columns)}"


def note_on(ignored_columns: Sequence[str]) -> str:
    """A sentence that names the columns not read, with a space before it; or nothing."""
    names = [quoted(name, 30) for name in ignored_columns[:_MOST_COLUMNS_NAMED]]
    more = " and others" * (len(ignored_columns) > len(names))
    return f" Not read: {', '.join(names)}{more}." if names else ""


def read(desk: Desk, paths: Sequence[Path], order: DateOrder | None = None) -> PendingImport:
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
    return PendingImport(proposals, list(dict.fromkeys(ignored)))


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
    return ImportResult(ids, len(proposals) - len(ids), offered.ignored_columns)


def _seen_before(desk: Desk) -> set[str]:
    """The hashes of boards that are queued or decided, whatever was done to them since."""
    queued = (item.file.hash for item in desk.queue.scan() if isinstance(item, Proposal))
    return {digest[:HASH_KEPT] for digest in queued} | {o.hash for o in desk.records.in_force}


class Boards(NamedTuple):
    proposals: list[Proposal]
    faults: list[str]  # a sentence for each board that cannot be read
    ignored_columns: list[str]


def read_boards(path: Path, catalog: Catalog, order: DateOrder | None) -> Boards:
    found = find_boards(path, catalog, order)
    if not found:
        raise BadInput("empty_file", f"{path}: It holds no boards.")
    order = order or order_of(board.fields.get("date") for board in found)
    proposals, faults = [], []
    for place, fields, fault, _ in found:
        if not fault:
            try:
                proposals.append(_proposal(fields, catalog, order))
            except BadInput as error:
                fault = error.message
        if fault:
            faults.append(f"{path}, {place}: {fault}")
    ignored = dict.fromkeys(name for board in found for name in board.ignored)
    return Boards(proposals, faults, list(ignored))


def _proposal(fields: JsonObject, catalog: Catalog, order: DateOrder | None) -> Proposal:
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
