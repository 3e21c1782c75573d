"""Imports boards from other people's files into the queue. One bad board stops the whole import."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.exchange.boards.account import Account
from editor.exchange.boards.finding import find_boards
from editor.exchange.boards.questions import Answers, Question
from editor.exchange.boards.reader import BoardReader, ReadBoard
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.dates import DateOrder, order_of, read_date
from editor.exchange.reading import MEGABYTE
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about, refuse_rows
from editor.messages.phrases import counted
from editor.store import ledger
from editor.store.formats import encode
from editor.store.proposals import Proposal, new_proposal, parse_proposal
from editor.store.record_index import HASH_KEPT

logger = logging.getLogger(__name__)

# The keys that are read from a board of any game.
_COMMON_KEYS = ("schema", "mode", "date", "game")


class PendingImport(NamedTuple):
    """Boards that have been read and checked, but not yet queued."""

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
        sentences = [f"Imported {counted(len(self.ids), 'board')}."]
        if self.known:
            sentences.append(f"Skipped {counted(self.known, 'board')} that Handcap already has.")
        return " ".join([*sentences, *self.account.lines()])


def read(
    desk: Desk,
    paths: Sequence[Path],
    order: DateOrder | None = None,
    mode: str | None = None,
    answers: Answers | None = None,
) -> PendingImport:
    """Reads the boards in some files. Raises BadInput, naming each fault, if any board is bad.

    `mode` is used for the boards that do not name one. If a person must first say what a field is,
    this raises a Question, and `answers` takes the reply.
    """
    if mode:
        mode = desk.catalog.offered_mode(mode).name
    proposals: list[Proposal] = []
    faults: list[str] = []
    account = Account()
    error_code = "bad_row"
    for path in paths:
        try:
            boards, bad_rows = read_boards(
                BoardOrigin(path, mode=mode, answers=answers or {}), desk.reader, order, account
            )
        except Question:
            raise
        except BadInput as error:
            logger.info("Could not read %s: %s", path, error.message)
            faults.append(error.message)
            error_code = error.code
            continue
        proposals += boards
        faults += bad_rows
        faults += [f"{path}: {refusal}" for refusal in _refusals(desk, boards)]
    refuse_rows(faults, "Nothing was imported.", error_code)
    return PendingImport(proposals, account)


def _refusals(desk: Desk, proposals: Sequence[Proposal]) -> Iterator[str]:
    """A sentence for each board that its game will not admit to the queue."""
    for proposal in proposals:
        try:
            proposal.game.admit(Review.untouched(proposal).board, desk.context)
        except BadInput as error:
            yield error.message


def queue_all(desk: Desk, offered: PendingImport) -> ImportResult:
    """Queues the boards, except for those that are already queued, approved or rejected."""
    proposals = offered.proposals
    with desk.exclusively():
        seen = _seen_before(desk)
        new = {p.file.hash: p.file for p in proposals if p.file.hash[:HASH_KEPT] not in seen}
        ids = ledger.add_all(desk.workspace, desk.queue, list(new.values())) if new else []
    logger.info("Boards read: %d. New, and now in the queue: %d.", len(proposals), len(ids))
    return ImportResult(ids, len(proposals) - len(ids), offered.account)


def _seen_before(desk: Desk) -> set[str]:
    """The hashes of boards that are queued or decided, whatever was done to them since."""
    queued = (item.file.hash for item in desk.queue.scan() if isinstance(item, Proposal))
    decided = {record.hash for record in desk.records.in_force}
    return {digest[:HASH_KEPT] for digest in queued} | decided


def read_boards(
    source: BoardOrigin, reader: BoardReader, order: DateOrder | None, account: Account
) -> tuple[list[Proposal], list[str]]:
    """A file's proposals, and a sentence for each board that cannot be read."""
    path = Path(source.path)
    boards = find_boards(path, reader, source, order)
    if not boards:
        raise BadInput("empty_file", f"{path}: It holds no boards.")
    faulty = [found for found in boards if found.fault]
    if faulty and all(found.question for found in faulty) and faulty[0].question:
        with errors_about(f"{path}, {faulty[0].place}"):
            raise faulty[0].question
    order = order or order_of(found.board.fields.get("date") for found in boards)
    proposals, faults = [], []
    readings_before = account.readings.copy()
    for found in boards:
        if found.fault:
            faults.append(f"{path}, {found.place}: {found.fault}")
            continue
        try:
            proposal = _proposal(found.board, reader.catalog, order)
        except BadInput as error:
            faults.append(f"{path}, {found.place}: {error.message}")
            continue
        proposals.append(proposal)
        account.add(found.board, (*_COMMON_KEYS, *proposal.game.proposal_keys))
    logger.info(
        "Read %s from %s, and could not read %d.",
        counted(len(proposals), "board"),
        path,
        len(faults),
    )
    for how, count in (account.readings - readings_before).items():
        logger.info("In %s, read %s with %s.", path, counted(count, "board"), how)
    return proposals, faults


def _proposal(board: ReadBoard, catalog: Catalog, order: DateOrder | None) -> Proposal:
    fields = board.fields
    if fields.get("date") not in (None, ""):
        fields = fields | {"date": read_date(fields["date"], order).isoformat()}
    try:
        text = encode(fields).decode()
    except TypeError as error:
        raise BadInput("bad_json", "It holds a number too large to keep.") from error
    parsed = parse_proposal("unnamed", text, catalog)
    # A board's own "id" is kept for the program that made it. It is never used as a file name.
    kept = {key: fields[key] for key in ("id", *parsed.unknown_keys) if key in fields}
    proposal = new_proposal(parsed.mode, parsed.date, parsed.payload, catalog, kept)
    if len(proposal.file.text.encode()) > MEGABYTE:
        raise BadInput("too_large", "It is too large: the limit for one board is 1 MB.")
    return proposal
