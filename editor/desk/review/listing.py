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
    id: str
    state: ReviewState
    date: dt.date | None = None
    mode: str = ""
    detail: str = ""  # a problem's cause, or who approved what

    @property
    def waits(self) -> bool:
        return self.state in (ReviewState.NEW, ReviewState.STARTED)

    @property
    def is_open(self) -> bool:
        return self.waits or self.state is ReviewState.HELD


@dataclass(frozen=True)
class QueueFilter:
    date: dt.date | None = None
    mode: str | None = None
    state: ReviewState | None = None

    def admits(self, entry: QueueEntry) -> bool:
        in_state = self.state in (None, entry.state)
        if entry.state is ReviewState.PROBLEM:
            # It has no date or mode to go by, and may be the very board that is looked for.
            return in_state
        return in_state and self.date in (None, entry.date) and self.mode in (None, entry.mode)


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
    return (
        desk.settings.require_sign_off
        and desk.catalog.modes[review.mode].audience is Audience.KIDS
        and any(check.code == "unvetted" for check in desk.evaluate(review).checks)
    )


def typed_form(review: Review) -> str:
    """What a person would type for a board."""
    fields = as_json(review.game.as_edited(review.board))
    first, *others = map(fields.get, review.game.proposal_keys)
    if isinstance(first, list):
        rows = ("".join(t if len(t) == 1 else f"[{t}]" for t in row) for row in first)
        return "/".join(rows).upper()
    words = [first, *(value for value in others if isinstance(value, str) and value.isalpha())]
    return " → ".join(map(str, words)).upper()


def state_of(review: Review) -> ReviewState:
    if review.draft.held:
        return ReviewState.HELD
    return ReviewState.STARTED if review.has_work or review.draft.notes else ReviewState.NEW


def queue_entries(desk: Desk) -> list[QueueEntry]:
    """The queue's entries: problems, then dated and approved boards, then the undated."""
    boards = [QueueEntry(r.id, state_of(r), r.date, r.mode) for r in desk.reviews.values()]
    dates, today = {entry.date for entry in boards}, desk.today
    for outcome in desk.records.latest.values():
        date = outcome.board.date
        if date and (date >= today or date in dates) and outcome.has_puzzle:
            file = approved_id(date, outcome.mode)
            detail = f"{file}, revision {outcome.revision}, by {outcome.editor}."
            boards.append(QueueEntry(file, ReviewState.APPROVED, date, outcome.mode, detail))
    order = {mode: index for index, mode in enumerate(desk.catalog.modes)}
    boards.sort(
        key=lambda e: (e.date or dt.date.max, order.get(e.mode, len(order)), e.is_open, e.id)
    )
    return [
        *(QueueEntry(p.id, ReviewState.PROBLEM, detail=p.message) for p in desk.problems),
        *boards,
    ]
