"""The checks that hold for a board of any game: of its date, and of the workspace's files."""

import datetime as dt
from collections.abc import Iterator, Sequence

from editor.desk.core.conflicts import Conflict
from editor.games.protocol import Check, Level
from editor.messages.phrases import WEEKDAYS, full_day, quoted
from editor.store.drafts import file_stem
from editor.store.formats import CONFLICT, DECIDED_BEFORE
from editor.store.lineage import RecordSummary
from editor.store.proposals import Problem, Proposal
from editor.store.settings import Curve

# A file with one of these faults is intact: an upgrade or a download will bring its decisions. So
# approval waits for it, whereas a damaged file only warns.
_INTACT_BUT_UNREAD = ("newer_format", "not_downloaded")

NO_DATE = Check("no_date", Level.ERROR, "The board has no date. Give it one.")
ALREADY_LIVE = Check(
    "already_live", Level.NOTE, "Players may get this puzzle as soon as it is approved."
)


def slot_taken(date: dt.date, mode_label: str) -> Check:
    message = f"{full_day(date)} already has an approved {mode_label}. Choose another date."
    return Check("slot_taken", Level.ERROR, message)


def in_conflict(conflict: Conflict) -> Check:
    return Check(CONFLICT, Level.ERROR, conflict.refusal)


def decided_before(record: RecordSummary) -> Check:
    message = f"This board was {record.board.state} before, by {record.editor}."
    return Check(DECIDED_BEFORE, Level.NOTE, message)


def off_curve(
    date: dt.date, difficulty: str | None, curve: Curve, board: str = "This board"
) -> Iterator[Check]:
    wanted = curve.week[date.weekday()]
    if difficulty and difficulty != wanted:
        weekday = WEEKDAYS[date.weekday()]
        message = f"{board} is {difficulty}, but {weekday}s are meant to be {wanted}."
        yield Check("off_curve", Level.NOTE, message)


def unreadable_record(damaged: Sequence[Problem]) -> Iterator[Check]:
    if damaged:
        intact = [problem for problem in damaged if problem.error_code in _INTACT_BUT_UNREAD]
        worst = intact[0] if intact else damaged[0]
        message = (
            "A file cannot be read, so some rulings, marks or past boards may be missing. "
            f"{worst.message}"
        )
        yield Check("unreadable_record", Level.ERROR if intact else Level.WARNING, message)


def of_the_files(proposal: Proposal, set_aside: Sequence[str]) -> Iterator[Check]:
    """Checks a board's own files. `set_aside` has the names in queue/damaged/."""
    stem = file_stem(proposal.id, proposal.file.hash)
    if name := next((name for name in set_aside if name.startswith(stem)), None):
        message = f"Earlier work on this board was damaged. It is in queue/damaged/{name}."
        yield Check("draft_set_aside", Level.WARNING, message)
    if proposal.reading:
        yield Check("other_keys", Level.NOTE, f"Its file was read with {proposal.reading}.")
    if proposal.unknown_keys:
        shown = ", ".join(map(quoted, proposal.unknown_keys))
        message = f"Its file also has {shown}, which Handcap keeps but does not use."
        yield Check("unknown_key", Level.NOTE, message)
