"""Approving, in one step, every board that has nothing left to check."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.review import decisions
from editor.desk.review.listing import queue_entries
from editor.games.protocol import Level
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import counted
from editor.store.formats import Record

# These would stop every board alike.
_OF_THE_WORKSPACE = ("write_failed", "busy")


class Approved(NamedTuple):
    shown: Assessment
    record: Record


class Left(NamedTuple):
    id: str
    why: str


class Outcome(NamedTuple):
    approved: list[Approved]
    left: list[Left]


def _queued(
    desk: Desk, start: dt.date | None, end: dt.date | None, modes: Sequence[str]
) -> list[Review]:
    """The queued boards of these days and modes, in date order. No limit takes in the undated."""
    wanted = {desk.catalog.mode(mode).name for mode in modes} or desk.catalog.modes
    first, last = start or dt.date.min, end or dt.date.max
    return [
        desk.reviews[entry.id]
        for entry in queue_entries(desk)
        if entry.is_open
        and entry.mode in wanted
        and (first <= entry.date <= last if entry.date else not (start or end))
    ]


def _obstacle(desk: Desk, shown: Assessment) -> str:
    """Why a board needs a person. Empty if it is clean."""
    review, to_check = shown.review, shown.evaluation.to_check_count
    if checks := [check.message for check in shown.checks if check.level is not Level.NOTE]:
        return " ".join(checks)
    if to_check:
        return f"It has {to_check:,} to check."
    if review.draft.held:
        return "It is on hold."
    claim = desk.claims.of_others(desk.now()).get(review.id)
    is_claimed = claim and not claim.is_stale and claim.editor != desk.editor
    return f"{claim.editor} has it open." if claim and is_claimed else ""


def find(
    desk: Desk, start: dt.date | None, end: dt.date | None, modes: Sequence[str]
) -> tuple[list[Assessment], list[Left]]:
    """The clean boards of these days and modes, and why each of the others is not."""
    boards = [desk.assess(review) for review in _queued(desk, start, end, modes)]
    whys = [(shown, _obstacle(desk, shown)) for shown in boards]
    left = [Left(shown.review.id, why) for shown, why in whys if why]
    return [shown for shown, why in whys if not why], left


def approve(desk: Desk, boards: Iterable[Assessment]) -> Outcome:
    """Approves each board that is clean, and is still as it was shown."""
    outcome = Outcome([], [])
    for shown in boards:
        try:
            if why := _obstacle(desk, shown):
                raise Refused("not_clean", why)
            record = decisions.approve(desk, shown.review, shown, accept_warnings=False)
            outcome.approved.append(Approved(shown, record))
        except HandcapError as error:
            # Once any is approved, the caller must hear of it, to report it and to undo it.
            if error.code in _OF_THE_WORKSPACE and not outcome.approved:
                raise
            outcome.left.append(Left(shown.review.id, error.message))
    return outcome


def approve_queued(
    desk: Desk, start: dt.date | None, end: dt.date | None, modes: Sequence[str]
) -> Outcome:
    """Approves the clean boards of these days and modes, each judged after those before it."""
    unreadable = [Left(p.id, p.message) for p in desk.problems]
    approved, left = approve(desk, map(desk.assess, _queued(desk, start, end, modes)))
    return Outcome(approved, left + unreadable)


def undo(desk: Desk, approved: Sequence[Approved]) -> None:
    """Takes back every approval that can be. Raises Refused for those that cannot."""
    causes = []
    for shown, record in reversed(approved):
        try:
            if shown.review.id not in desk.reviews:
                decisions.undo(desk, record)
        except HandcapError as error:
            if error.code in _OF_THE_WORKSPACE:
                raise
            causes.append(f"{record.id}: {error.message}")
    if causes:
        back = counted(len(approved) - len(causes), "board")
        message = f"{back} went back to the queue, and {len(causes):,} could not. {causes[0]}"
        raise Refused("changed_elsewhere", message)
