"""Lists everything that has happened to a slot, including decisions that lost a conflict."""

import contextlib
import datetime as dt
import heapq
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from editor.desk.core.archive import read_as_recorded
from editor.desk.core.desk import Desk
from editor.games.published import JsonObject, ReviewLog
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day
from editor.store.draft_copies import settlements
from editor.store.formats import Record
from editor.store.ledger import chain_of, log_of, slot_chain
from editor.store.lineage import RecordSummary
from editor.words.verdict import Verdict


class Event(NamedTuple):
    action: str
    at: dt.datetime
    editor: str
    revision: int | None
    summary: str
    details: list[str]


def history(desk: Desk, date: dt.date, mode: str) -> list[Event]:
    """Everything that has happened to a slot, oldest first."""
    desk.archive.require_readable_records(date, mode)
    other_events = [_event(desk, rejection) for rejection in _rejections(desk, date, mode)]
    other_events += [
        Event("settle", settled.at, settled.editor, None, settled.summary, settled.details)
        for settled in settlements(desk.workspace)
        if (settled.date, settled.mode) == (date, mode)
    ]
    puzzle_events = [_event(desk, record) for record in desk.records.ever(slot_chain(date, mode))]
    # Merged rather than sorted, so that the puzzle's events stay in order if a clock was wrong.
    time = attrgetter("at")
    return list(heapq.merge(puzzle_events, sorted(other_events, key=time), key=time))


def _rejections(desk: Desk, date: dt.date, mode: str) -> Iterator[RecordSummary]:
    """The rejections of a slot's boards, and the records that settled conflicts about them."""
    for last in desk.records.latest.values():
        if last.puzzle or (last.date, last.mode) != (date, mode):
            continue
        if last.action == "reject" or last.settles:  # Leave out a rejection that was just undone.
            for record in desk.records.ever(last.chain):
                if record.action == "reject" or record.settles:
                    yield record


def history_lines(desk: Desk, date: dt.date, mode: str) -> list[str]:
    lines = []
    for event in history(desk, date, mode):
        lines.append(f"{full_day(event.at)}, {event.editor}: {event.summary}")
        lines += [f"    {detail}" for detail in event.details]
    return lines or [f"There is no history for {desk.catalog.title(date, mode)}."]


def _event(desk: Desk, outcome: RecordSummary) -> Event:
    record = desk.records.record(outcome)
    summary, details = _settlement(record) if record.settles else _decision(desk, record)
    if outcome not in desk.records.chain(outcome.chain):
        summary += ", and overruled in a conflict"
    return Event(record.action, record.at, record.editor, record.revision, summary, details)


def _settlement(record: Record) -> tuple[str, list[str]]:
    """The summary and details of a record that settled a conflict."""
    if record.action == "amend":
        result = f"the kept puzzle is revision {record.revision}"
    elif record.action == "reject":
        result = "the board stays rejected"
    else:
        result = f"the {'approval' if record.puzzle else 'rejection'} is taken back"
    return f"Settled a conflict: {result}", [check["message"] for check in record.checks]


def former_puzzle(desk: Desk, amendment: Record) -> JsonObject:
    """The puzzle that an amendment changed."""
    chain = desk.records.chain(chain_of(amendment))
    earlier = [desk.records.record(r) for r in chain if r.sequence == amendment.sequence - 1]
    return read_as_recorded(amendment.former or "", earlier[0] if earlier else None)


def _decision(desk: Desk, record: Record) -> tuple[str, list[str]]:
    """The summary and details of an ordinary record."""
    log = log_of(record, desk.catalog.game(record.mode))
    warnings = (check for check in record.checks if check["level"] == "warning")
    accepted = [f"Accepted warning: {check['message']}" for check in warnings]
    match record.action:
        case "approve":
            return f"Approved as revision {record.revision}", _review_lines(record, log) + accepted
        case "reject":
            return f"A board was rejected: {record.reason}", _review_lines(record, log)
        case "amend":
            changes = _amendment_lines(desk, record)
            return f"Amended to revision {record.revision}", changes + accepted
        case "adopt":
            return "Adopted from before Handcap", ["Handcap had to assume which word list it used."]
        case "undo":
            return "The approval was undone", [record.reason] if record.reason else []
        case "reopen":
            return "Reopened", []


def _review_lines(record: Record, log: ReviewLog) -> list[str]:
    lines = []
    if proposed := log.proposal_text():
        lines.append(f"The machine proposed {proposed}.")
    lines += log.changes() or ["The editor changed nothing."]
    if record.draft:
        lines += [f"Note: {note}" for note in record.draft.notes]
    return lines


def _amendment_lines(desk: Desk, record: Record) -> list[str]:
    lines = [f"{r.word.upper()} → {r.verdict}: {r.reason}" for r in record.rulings]
    if not (record.former and record.puzzle):
        return lines
    game = desk.catalog.game(record.mode)
    with contextlib.suppress(BadInput):
        before = game.puzzle_type(former_puzzle(desk, record), desk.archive.pins.get)
        after = game.puzzle_type(record.puzzle, desk.archive.pins.get)
        ruled = {ruling.word for ruling in record.rulings}
        for word, verdict in after.changes_from(before).items():
            if word not in ruled:  # Such as one that cannot be played, or that followed a ruling.
                change = "is withdrawn" if verdict is Verdict.DISCARD else f"→ {verdict}"
                lines.append(f"{word.upper()} {change}: {record.reason}")
        if (featured := record.trace.featured) and featured != before.signature.featured:
            lines.append(f"The Word of the Day is now {featured.upper()}.")
        if before.pinned != after.pinned:
            lists = " and ".join(_word_list_name(desk, version) for version in after.pinned)
            lines.append(f"It now uses {lists}.")
    return lines


def _word_list_name(desk: Desk, version: str) -> str:
    try:
        description = desk.archive.pins.get(version).description
    except BadInput:
        description = "a word list that cannot be read"
    return f"{description} (lexicons/{version}.json)"
