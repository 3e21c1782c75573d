"""Reads a file of boards into proposals: JSON, JSON Lines, CSV, xlsx or text."""

from pathlib import Path
from typing import NamedTuple

from editor.errors import BadInput
from editor.games.catalog import Catalog
from editor.games.shipped import Payload
from editor.store.boards.found import Found
from editor.store.boards.from_json import boards_in_json, is_json
from editor.store.boards.from_sheet import boards_in_sheet
from editor.store.boards.from_text import boards_in_text, is_plain_text
from editor.store.dates import DateOrder, order_of, read_date
from editor.store.formats import encode
from editor.store.proposals import Proposal, new_proposal, parse_proposal
from editor.store.reading import MEGABYTE, naming, with_lf
from editor.store.sheets.opening import text_unless_workbook


class Boards(NamedTuple):
    proposals: list[Proposal]
    faults: list[str]  # a sentence for each board that cannot be read
    ignored_columns: list[str]


def read_boards(path: Path, catalog: Catalog, order: DateOrder | None) -> Boards:
    found = _find(path, catalog, order)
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


def _find(path: Path, catalog: Catalog, order: DateOrder | None) -> list[Found]:
    """By content, since names lie. A name only decides who explains a file that is nothing."""
    with naming(path):
        text = with_lf(text_unless_workbook(path) or "")
        is_named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        if is_json(text) or (is_named_json and text.lstrip().startswith(("{", "[", "/"))):
            return boards_in_json(text)
        if is_plain_text(text, catalog):
            return boards_in_text(text, catalog)
    return boards_in_sheet(path, catalog, order)


def _proposal(fields: Payload, catalog: Catalog, order: DateOrder | None) -> Proposal:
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
