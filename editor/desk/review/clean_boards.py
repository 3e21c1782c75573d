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

# Errors that are about the workspace, and so would stop any other board too.
_WORKSPACE_ERRORS = ("write_failed", "busy")


class Approved(NamedTuple):
    shown: Assessment
    record: Record


class LeftInQueue(NamedTuple):
    """A board that a step left as it was, and the reason."""

    id: str
    why: str


class Outcome(NamedTuple):
    approved: list[Approved]
    left: list[LeftInQueue]


def _queued(
    desk: Desk, start: dt.date | None, end: dt.date | None, modes: Sequence[str]
) -> list[Review]:
    """The queued boards of these days and modes, in date order.

    Undated boards are included only if there is neither a `start` nor an `end`.
    """
    wanted = {desk.catalog.mode(mode).name for mode in modes} or desk.catalog.modes
    first, last = start or dt.date.min, end or dt.date.max

    def is_in_range(date: dt.date | None) -> bool:
        if date is None:
            return start is None and end is None
        return first <= date <= last

    return [
        desk.reviews[entry.id]
        for entry in queue_entries(desk)
        if entry.is_open and entry.mode in wanted and is_in_range(entry.date)
    ]


def _obstacle(desk: Desk, shown: Assessment) -> str:
    """Why a board cannot be approved without a person looking at it, or "" if it is clean."""
    review, to_check = shown.review, shown.evaluation.to_check_count
    if messages := [check.message for check in shown.checks if check.level is not Level.NOTE]:
        return " ".join(messages)
    if to_check:
        return f"It has {to_check:,} to check."
    return why_not_free(desk, review)


def why_not_free(desk: Desk, review: Review) -> str:
    """Why a step that takes in many boards must leave this one alone, or "" if it need not."""
    if review.draft.held:
        return "It is on hold."
    claim = desk.claims.of_others(desk.now()).get(review.id)
    if claim and not claim.is_stale and claim.editor != desk.editor:
        return f"{claim.editor} has it open."
    return ""


def find(
    desk: Desk, start: dt.date | None, end: dt.date | None, modes: Sequence[str]
) -> tuple[list[Assessment], list[LeftInQueue]]:
    """The clean boards of these days and modes, and why each of the others is not clean."""
    clean, left = [], []
    for review in _queued(desk, start, end, modes):
        shown = desk.assess(review)
        if why := _obstacle(desk, shown):
            left.append(LeftInQueue(review.id, why))
        else:
            clean.append(shown)
    return clean, left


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
            # Never raise after an approval: the caller needs the outcome, to report and undo it.
            if error.code in _WORKSPACE_ERRORS and not outcome.approved:
                raise
            outcome.left.append(LeftInQueue(shown.review.id, error.message))
    return outcome


def approve_queued(
    desk: Desk, start: dt.date | None, end: dt.date | None, modes: Sequence[str]
) -> Outcome:
    """Approves the clean boards of these days and modes.

    Each board is assessed only when its turn comes, since an approval can change later boards.
    """
    unreadable = [LeftInQueue(problem.id, problem.message) for problem in desk.problems]
    approved, left = approve(desk, map(desk.assess, _queued(desk, start, end, modes)))
    return Outcome(approved, left + unreadable)


def undo(desk: Desk, approved: Sequence[Approved]) -> None:
    """Undoes as many of the approvals as possible, then raises Refused if any remain."""
    causes = []
    for shown, record in reversed(approved):
        try:
            if shown.review.id not in desk.reviews:
                decisions.undo(desk, record)
        except HandcapError as error:
            if error.code in _WORKSPACE_ERRORS:
                raise
            causes.append(f"{record.id}: {error.message}")
    if causes:
        back = counted(len(approved) - len(causes), "board")
        message = f"{back} went back to the queue, and {len(causes):,} could not. {causes[0]}"
        raise Refused("changed_elsewhere", message)
