"""The queue as people read it: by date and mode, with each board's state."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.games.history import Signature
from editor.games.protocol import Evaluation
from editor.store.formats import as_json
from editor.store.workspace import puzzle_name
from editor.words.verdict import Audience


class ReviewState(Enum):
    NEW = "New"
    STARTED = "Started"
    HELD = "Held"
    APPROVED = "Approved"
    PROBLEM = "Problem"


@dataclass(frozen=True)
class QueueEntry:
    """One row of the queue: a proposal, an approved puzzle, or a problem such as a damaged file."""

    id: str
    state: ReviewState
    date: dt.date | None = None
    mode: str = ""
    detail: str = ""  # a problem's cause, or who approved what
    audience: Audience | None = None

    @property
    def waits(self) -> bool:
        """Whether it is waiting for a review. A board on hold is not."""
        return self.state in (ReviewState.NEW, ReviewState.STARTED)

    @property
    def is_open(self) -> bool:
        """Whether it is a proposal that has not been decided yet."""
        return self.waits or self.state is ReviewState.HELD


@dataclass(frozen=True)
class QueueFilter:
    date: dt.date | None = None
    mode: str | None = None
    state: ReviewState | None = None
    audience: Audience | None = None

    def admits(self, entry: QueueEntry) -> bool:
        in_state = self.state in (None, entry.state)
        if entry.state is ReviewState.PROBLEM:
            # A problem has no date or mode, and may be the very board that someone is looking for.
            return in_state
        in_mode = self.mode in (None, entry.mode) and self.audience in (None, entry.audience)
        return in_state and in_mode and self.date in (None, entry.date)


class BoardSummary(NamedTuple):
    """What the queue and the calendar show of a board without opening it."""

    to_check_count: int
    awaits_producer: bool
    difficulty: str | None
    signature: Signature
    tile_rows: Sequence[Sequence[str]]

    @classmethod
    def of(cls, evaluation: Evaluation, awaits_producer: bool) -> "BoardSummary":
        return cls(
            evaluation.to_check_count,
            awaits_producer,
            evaluation.difficulty_label,
            evaluation.signature(),
            evaluation.tile_rows,
        )


def approved_id(date: dt.date, mode: str) -> str:
    return f"approved/{puzzle_name(date, mode)}"


def awaits_producer(desk: Desk, review: Review) -> bool:
    """Whether a Kids board has words that the producer must mark before it can be approved."""
    return (
        desk.settings.require_sign_off
        and desk.catalog.modes[review.mode].audience is Audience.KIDS
        and any(check.code == "unvetted" for check in desk.evaluate(review).checks)
    )


def typed_form(review: Review) -> str:
    """A board as a person would type it, such as "CAT/DOG/EEL" or "COLD → WARM"."""
    fields = as_json(review.game.as_edited(review.board))
    first, *others = (fields.get(key) for key in review.game.proposal_keys)
    if isinstance(first, list):  # rows of tiles
        return "/".join(_typed_row(row) for row in first).upper()
    other_words = [value for value in others if isinstance(value, str) and value.isalpha()]
    return " → ".join([str(first), *other_words]).upper()


def _typed_row(tiles: Sequence[str]) -> str:
    return "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in tiles)


def state_of(review: Review) -> ReviewState:
    if review.draft.held:
        return ReviewState.HELD
    return ReviewState.STARTED if review.has_work or review.draft.notes else ReviewState.NEW


def queue_entries(desk: Desk) -> list[QueueEntry]:
    """The queue's rows: problems first, then boards by date and mode, with the undated last.

    Approved puzzles are included from today on, and on any earlier day that still has a proposal.
    """
    audiences = {name: mode.audience for name, mode in desk.catalog.modes.items()}
    boards = [
        QueueEntry(r.id, state_of(r), r.date, r.mode, audience=audiences[r.mode])
        for r in desk.reviews.values()
    ]
    queued_dates = {entry.date for entry in boards}
    today = desk.today
    for latest in desk.records.latest.values():
        date = latest.board.date
        if date and (date >= today or date in queued_dates) and latest.has_puzzle:
            file = approved_id(date, latest.mode)
            detail = f"{file}, revision {latest.revision}, by {latest.editor}."
            state, audience = ReviewState.APPROVED, audiences.get(latest.mode)
            boards.append(QueueEntry(file, state, date, latest.mode, detail, audience))
    order = {mode: index for index, mode in enumerate(desk.catalog.modes)}
    boards.sort(
        key=lambda e: (e.date or dt.date.max, order.get(e.mode, len(order)), e.is_open, e.id)
    )
    problems = [QueueEntry(p.id, ReviewState.PROBLEM, detail=p.message) for p in desk.problems]
    return problems + boards
