"""What can happen to a puzzle after approval: reopening and amendment, and a slot's history."""

import contextlib
import dataclasses
import datetime as dt
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.review.decisions import exclusive, require_as_approved
from editor.errors import BadInput, Refused, errors_about
from editor.exchange.reading import valid_unicode
from editor.games.abilities import Amendable, Amendment
from editor.phrases import full_day
from editor.store.formats import Record, as_json
from editor.store.ledger import draft_of, log_of, slot_chain
from editor.store.puzzles import parse_puzzle, puzzle_text, require_storable, revision_in
from editor.store.workspace import puzzle_name
from editor.words.verdict import Verdict


def title(desk: Desk, date: dt.date, mode: str) -> str:
    return f"{desk.catalog.label(mode)} for {full_day(date)}"


def _require_puzzle(desk: Desk, date: dt.date, mode: str) -> None:
    desk.archive.require_readable_records(date, mode)
    if not desk.is_taken(date, mode):
        raise Refused("no_puzzle", f"There is no approved {title(desk, date, mode)}.")


@exclusive
def reopen(desk: Desk, date: dt.date, mode: str) -> Record:
    """Takes a puzzle out of approved/, and puts its proposal and draft back in the queue."""
    _require_puzzle(desk, date, mode)
    instead = " It can still be amended." * isinstance(desk.catalog.game(mode), Amendable)
    if desk.may_be_live(date):
        message = f"Players may already have {title(desk, date, mode)}, so it cannot be reopened."
        raise Refused("already_live", message + instead)
    record = desk.archive.record(date, mode)
    if record is None or record.proposal is None:
        message = f"No record holds a proposal for {title(desk, date, mode)} to go back to."
        raise Refused("no_record", message + instead)
    if _review_in(desk, record) is None:
        message = f"Its mode's rules have changed, so {title(desk, date, mode)} would not open."
        raise Refused("mode_changed", f"{message} Put them back to reopen it.{instead}")
    require_as_approved(desk, record, date)
    return desk.ledger.undo(record, desk.editor, desk.now().astimezone(dt.UTC), action="reopen")


@exclusive
def amend(
    desk: Desk,
    date: dt.date,
    mode: str,
    word: str,
    to: Verdict,
    reason: str,
    featured: str | None = None,
) -> Record:
    """Amends the file as players have it, and keeps that file in the new record."""
    reason = valid_unicode(reason).strip()
    if not reason:
        raise BadInput("usage", "An amendment needs a reason.")
    _require_puzzle(desk, date, mode)
    game, earlier = desk.catalog.game(mode), desk.archive.record(date, mode)
    published, at = desk.archive.published(date, mode), desk.now().astimezone(dt.UTC)
    if not isinstance(game, Amendable):
        raise Refused("bad_amendment", f"A {game.name} puzzle has no words to amend.")
    if earlier:  # An adopted puzzle is held to its record too.
        published = dataclasses.replace(published, approved=earlier.puzzle)
    review = _review_in(desk, earlier)
    work = review.draft.work if review else game.work_model()
    amendment = Amendment(
        valid_unicode(word), to, reason, f"{desk.editor} on {full_day(at)}", featured
    )
    with errors_about(f"approved/{puzzle_name(date, mode)}"):
        amended = game.amend(published, work, amendment, desk.context)
        former = puzzle_text(desk.workspace.puzzle_file(date, mode))
        require_storable(amended.puzzle.fields)
    draft = earlier.draft if earlier else None
    if review:
        draft = review.changed(date=date, work=amended.work).draft_file
    last = desk.records.latest.get(slot_chain(date, mode))
    revision = max((last and last.revision) or 1, revision_in(published.fields)) + 1
    record = Record(
        game=game.name,
        id=earlier.id if earlier else f"{date}-{mode}",
        date=date,
        mode=mode,
        action="amend",
        sequence=last.sequence + 1 if last else 1,
        revision=revision,
        at=at,
        editor=desk.editor,
        reason=reason,
        proposal=earlier.proposal if earlier else None,
        draft=draft,
        review=as_json(amended.puzzle.log),
        checks=[],
        trace=amended.puzzle.signature,
        rulings=[amended.judgement],
        puzzle=amended.puzzle.fields | {"revision": revision},
        former=former,
    )
    desk.ledger.commit(record)
    return record


def _review_in(desk: Desk, record: Record | None) -> Review | None:
    """The review that reopening the record's puzzle would bring back, if today's modes allow it."""
    if record is None or record.proposal is None:
        return None
    try:
        proposal = desk.queue.reread(record.proposal)
    except BadInput:  # Its mode has since been changed or removed.
        return None
    return Review(proposal, draft_of(record, proposal))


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
    rejected = [
        o for o in desk.records.in_force if o.action == "reject" and o.board[:2] == (date, mode)
    ]
    outcomes = sorted([*rejected, *desk.records.chain(slot_chain(date, mode))], key=lambda o: o.at)
    return [_event(desk, desk.records.record(outcome)) for outcome in outcomes]


def history_lines(desk: Desk, date: dt.date, mode: str) -> list[str]:
    return [
        line
        for event in history(desk, date, mode)
        for line in (
            f"{full_day(event.at)}, {event.editor}: {event.summary}",
            *(f"    {detail}" for detail in event.details),
        )
    ] or [f"There are no records of {title(desk, date, mode)}."]


def _event(desk: Desk, record: Record) -> Event:
    game = desk.catalog.game(record.mode)
    log = log_of(record, game)
    proposed, changes = log.proposal_text(), log.changes()
    accepted = (check["message"] for check in record.checks if check["level"] == "warning")
    review = [
        *([f"The machine proposed {proposed}."] if proposed else []),
        *(changes or ["The editor changed nothing."]),
        *([f"Note: {record.draft.note}"] if record.draft and record.draft.note else []),
    ]
    moved = [f"{j.word.upper()} → {j.verdict}: {j.reason}" for j in record.rulings]
    if record.action == "amend" and record.former:
        with contextlib.suppress(BadInput):
            before = game.puzzle_type(parse_puzzle(record.former)).signature.featured
            if (after := record.trace.featured) and after != before:
                moved.append(f"The Word of the Day is now {after.upper()}.")
    summary, details = {
        "approve": (
            f"Approved as revision {record.revision}",
            [*review, *(f"Accepted warning: {message}" for message in accepted)],
        ),
        "reject": (f"A board was rejected: {record.reason}", review),
        "amend": (f"Amended to revision {record.revision}", moved),
        "adopt": ("Adopted from before Handcap", ["Its lexicon is assumed."]),
        "undo": ("The approval was undone", [record.reason] if record.reason else []),
        "reopen": ("Reopened", []),
    }[record.action]
    return Event(record.action, record.at, record.editor, record.revision, summary, details)
