"""The checks that hold for a board of any game: its date, and the state of the workspace."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editor.desk.core.review import Review
from editor.games.protocol import Check, Evaluation, Level
from editor.phrases import WEEKDAYS, full_day, quoted
from editor.store.drafts import draft_file

if TYPE_CHECKING:
    from editor.desk.core.desk import Desk


def desk_checks(desk: "Desk", review: Review, evaluation: Evaluation) -> Iterator[Check]:
    yield from _of_the_date(desk, review, evaluation)
    if check := unreadable_record(desk):
        yield check
    if desk.set_aside:
        stem = draft_file(desk.workspace, review.proposal.file).stem
        if name := next((name for name in desk.set_aside if name.startswith(stem)), None):
            message = f"Earlier work on this board was damaged. It is in queue/damaged/{name}."
            yield Check("draft_set_aside", Level.WARNING, message)
    if keys := review.proposal.unknown_keys:
        shown = ", ".join(map(quoted, keys[:5]))
        yield Check("unknown_key", Level.NOTE, f"Kept in the record, but not used: {shown}.")


def unreadable_record(desk: "Desk") -> Check | None:
    damaged = [*desk.records.damaged.values(), *desk.house.damaged]
    if not damaged:
        return None
    # A newer release's files are sure to hold rulings that this one would ship against.
    newer = [problem for problem in damaged if problem.error_code == "newer_format"]
    message = f"Rulings, marks and past boards may be missing. {(newer or damaged)[0].message}"
    return Check("unreadable_record", Level.ERROR if newer else Level.WARNING, message)


def _of_the_date(desk: "Desk", review: Review, evaluation: Evaluation) -> Iterator[Check]:
    date = review.date
    if date is None:
        yield Check("no_date", Level.ERROR, "The board has no date. Give it one.")
        return
    if desk.is_taken(date, review.mode):
        slot = f"{full_day(date)} already has an approved {desk.catalog.label(review.mode)}"
        yield Check("slot_taken", Level.ERROR, f"{slot}. Choose another date.")
    elif desk.may_be_live(date):
        message = "Games may fetch this date as soon as it is approved."
        yield Check("already_live", Level.NOTE, message)
    label, wanted = evaluation.difficulty_label, desk.settings.curve[date.weekday()]
    if label and label != wanted:
        message = f"This is {label}; the weekly curve wants {wanted} on {WEEKDAYS[date.weekday()]}."
        yield Check("off_curve", Level.NOTE, message)
