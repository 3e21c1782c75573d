"""The checks that hold for a board of any game: of its date, and of the workspace's files."""

import datetime as dt
from collections.abc import Iterator, Sequence

from editor.desk.core.conflicts import Conflict
from editor.games.protocol import Check, Evaluation, Level
from editor.messages.phrases import WEEKDAYS, full_day, quoted
from editor.store.drafts import file_stem
from editor.store.formats import CONFLICT, DECIDED_BEFORE
from editor.store.lineage import RecordSummary
from editor.store.proposals import Problem, Proposal
from editor.store.settings import Curve

# Such a file is sure to hold decisions, and an upgrade or a download will bring them.
_WHOLE_BUT_UNREAD = ("newer_format", "not_downloaded")

NO_DATE = Check("no_date", Level.ERROR, "The board has no date. Give it one.")
ALREADY_LIVE = Check(
    "already_live", Level.NOTE, "Games may fetch this date as soon as it is approved."
)


def slot_taken(date: dt.date, mode_label: str) -> Check:
    message = f"{full_day(date)} already has an approved {mode_label}. Choose another date."
    return Check("slot_taken", Level.ERROR, message)


def in_conflict(conflict: Conflict) -> Check:
    return Check(CONFLICT, Level.ERROR, conflict.refusal)


def decided_before(record: RecordSummary) -> Check:
    message = f"This board was {record.board.state} before, by {record.editor}."
    return Check(DECIDED_BEFORE, Level.NOTE, message)


def off_curve(date: dt.date, evaluation: Evaluation, curve: Curve) -> Iterator[Check]:
    label, wanted = evaluation.difficulty_label, curve.week[date.weekday()]
    if label and label != wanted:
        message = f"This is {label}; the weekly curve wants {wanted} on {WEEKDAYS[date.weekday()]}."
        yield Check("off_curve", Level.NOTE, message)


def unreadable_record(damaged: Sequence[Problem]) -> Iterator[Check]:
    if damaged:
        whole = [problem for problem in damaged if problem.error_code in _WHOLE_BUT_UNREAD]
        message = f"Rulings, marks and past boards may be missing. {(whole or damaged)[0].message}"
        yield Check("unreadable_record", Level.ERROR if whole else Level.WARNING, message)


def of_the_files(proposal: Proposal, set_aside: Sequence[str]) -> Iterator[Check]:
    stem = file_stem(proposal.id, proposal.file.hash)
    if name := next((name for name in set_aside if name.startswith(stem)), None):
        message = f"Earlier work on this board was damaged. It is in queue/damaged/{name}."
        yield Check("draft_set_aside", Level.WARNING, message)
    if proposal.reading:
        yield Check("other_keys", Level.NOTE, f"Its file was read with {proposal.reading}.")
    if proposal.unknown_keys:
        shown = ", ".join(map(quoted, proposal.unknown_keys))
        yield Check("unknown_key", Level.NOTE, f"Kept in the record, but not used: {shown}.")
