"""All that has happened to a slot, the losing sides of conflicts included."""

import contextlib
import datetime as dt
import heapq
from operator import attrgetter
from typing import NamedTuple

from editor.desk.core.archive import read_as_recorded
from editor.desk.core.desk import Desk
from editor.desk.qa.revisions import title
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day
from editor.store.draft_copies import settlements
from editor.store.formats import Record
from editor.store.ledger import chain_of, log_of, slot_chain
from editor.store.lineage import RecordSummary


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
    records, chain = desk.records, slot_chain(date, mode)
    rejections = (
        outcome
        for last in records.latest.values()
        if not last.puzzle and (last.date, last.mode) == (date, mode)
        # A rejection that was simply undone is no part of the story.
        if last.action == "reject" or last.settles
        for outcome in records.ever(last.chain)
        if outcome.action == "reject" or outcome.settles
    )
    others = [
        *(_event(desk, outcome) for outcome in rejections),
        *(
            Event("settle", each.at, each.editor, None, each.summary, each.details)
            for each in settlements(desk.workspace)
            if (each.date, each.mode) == (date, mode)
        ),
    ]
    # The slot's own records keep their order, whatever the clocks said.
    own, when = (_event(desk, outcome) for outcome in records.ever(chain)), attrgetter("at")
    return list(heapq.merge(own, sorted(others, key=when), key=when))


def history_lines(desk: Desk, date: dt.date, mode: str) -> list[str]:
    return [
        line
        for event in history(desk, date, mode)
        for line in (
            f"{full_day(event.at)}, {event.editor}: {event.summary}",
            *(f"    {detail}" for detail in event.details),
        )
    ] or [f"There are no records of {title(desk, date, mode)}."]


def _event(desk: Desk, outcome: RecordSummary) -> Event:
    record = desk.records.record(outcome)
    summary, details = _settlement(record) if record.settles else _decision(desk, record)
    if outcome not in desk.records.chain(outcome.chain):
        summary += ", and overruled in a conflict"
    return Event(record.action, record.at, record.editor, record.revision, summary, details)


def _settlement(record: Record) -> tuple[str, list[str]]:
    result = {
        "amend": f"the kept puzzle is revision {record.revision}",
        "reject": "the board stays rejected",
    }.get(record.action, f"the {'approval' if record.puzzle else 'rejection'} is taken back")
    return f"Settled a conflict: {result}", [check["message"] for check in record.checks]


def _former(desk: Desk, amendment: Record) -> JsonObject:
    """The puzzle that an amendment changed."""
    chain = desk.records.chain(chain_of(amendment))
    earlier = [desk.records.record(o) for o in chain if o.sequence == amendment.sequence - 1]
    return read_as_recorded(amendment.former or "", earlier[0] if earlier else None)


def _decision(desk: Desk, record: Record) -> tuple[str, list[str]]:
    game = desk.catalog.game(record.mode)
    log = log_of(record, game)
    proposed, changes = log.proposal_text(), log.changes()
    warnings = (check for check in record.checks if check["level"] == "warning")
    accepted = [f"Accepted warning: {check['message']}" for check in warnings]
    review = [
        *([f"The machine proposed {proposed}."] if proposed else []),
        *(changes or ["The editor changed nothing."]),
        *(f"Note: {note}" for note in (record.draft.every_note if record.draft else ())),
    ]
    moved = [f"{j.word.upper()} → {j.verdict}: {j.reason}" for j in record.rulings]
    if record.action == "amend" and record.former and record.puzzle:
        with contextlib.suppress(BadInput):
            before, after = map(game.puzzle_type, (_former(desk, record), record.puzzle))
            if not moved:  # A word that could not be played is withdrawn with no ruling.
                gone = sorted(before.words.keys() - after.words.keys())
                moved += [f"{word.upper()} is withdrawn: {record.reason}" for word in gone]
            if (featured := record.trace.featured) and featured != before.signature.featured:
                moved.append(f"The Word of the Day is now {featured.upper()}.")
            if before.pinned != after.pinned:
                moved.append(f"Its word list is now {', '.join(after.pinned)}.")
    return {
        "approve": (f"Approved as revision {record.revision}", [*review, *accepted]),
        "reject": (f"A board was rejected: {record.reason}", review),
        "amend": (f"Amended to revision {record.revision}", [*moved, *accepted]),
        "adopt": ("Adopted from before Handcap", ["Its lexicon is assumed."]),
        "undo": ("The approval was undone", [record.reason] if record.reason else []),
        "reopen": ("Reopened", []),
    }[record.action]
