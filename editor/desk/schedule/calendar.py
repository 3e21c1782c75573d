"""The calendar: the state of each slot, how many days ahead each mode is ready, and moving boards.

A `Cell` is a slot's bare state, which is cheap to work out. A `Glance` adds what the window draws.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.review.listing import BoardSummary
from editor.games.history import Signature
from editor.games.models import DifficultyLabel
from editor.games.protocol import DIFFICULTIES
from editor.games.published import JsonObject
from editor.games.themes import NO_THEME
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted, full_day
from editor.store.puzzles import Slot

_A_DAY = dt.timedelta(days=1)
_DAY_LINE_LENGTH = 28  # characters that fit on one line of a day in the month view
Live = Mapping[Slot, bool]  # whether each due puzzle is served as it was approved
Summariser = Callable[[str], BoardSummary]


@dataclass(frozen=True)
class Cell:
    """The state of one slot."""

    date: dt.date
    mode: str
    state: Literal["empty", "queued", "approved"]
    ids: tuple[str, ...]  # of its proposals
    in_conflict: bool = False
    is_live: bool | None = None  # None unless it is due, and what is served is known

    @property
    def brief(self) -> str:
        """Its state in a word."""
        if self.in_conflict:
            return "conflict"
        if self.is_live is None:
            return self.state
        return "live" if self.is_live else "unpublished"

    def report(self) -> JsonObject:
        state = "conflict" if self.in_conflict else self.state
        report: JsonObject = {"date": self.date, "mode": self.mode, "state": state, "ids": self.ids}
        if self.is_live is not None:
            report["live"] = self.is_live
        return report


def _queued(desk: Desk) -> dict[Slot, list[str]]:
    queued = defaultdict(list)
    for review in desk.reviews.values():
        if review.date:
            queued[review.date, review.mode].append(review.id)
    return dict(queued)


def cells(desk: Desk, start: dt.date, days: int, live: Live | None = None) -> list[Cell]:
    """The calendar's cells, for the enabled modes and any other that has a board in these days."""
    dates = run_of_days(start, days)
    queued = _queued(desk)

    def has_a_board(mode: str) -> bool:
        return any((date, mode) in queued or desk.archive.has(date, mode) for date in dates)

    modes = [
        mode for mode in desk.catalog.modes if mode in desk.settings.modes or has_a_board(mode)
    ]
    disputed = {slot for conflict in desk.conflicts for slot in conflict.slots}

    def cell(slot: Slot) -> Cell:
        ids = tuple(queued.get(slot, ()))
        if desk.archive.has(*slot):
            return Cell(*slot, "approved", ids, slot in disputed, (live or {}).get(slot))
        return Cell(*slot, "queued" if ids else "empty", ids, slot in disputed)

    return [cell((date, mode)) for date in dates for mode in modes]


class Status(Enum):
    """What a slot is waiting for.

    Each has a short label, a longer one, and the name of a colour. The short label must fit
    beside a board in the week view.
    """

    EMPTY = "empty", "empty", "faint"
    GAP = "empty", "empty", "warning"  # from today on
    EDITOR = "to review", "waiting for an editor", "text"
    PRODUCER = "for producer", "waiting for the producer", "warning"
    HELD = "on hold", "on hold", "warning"
    SECOND_OPINION = "2nd opinion", "waiting for a second opinion", "warning"
    APPROVED = "approved", "approved", "accent"
    LIVE = "live", "approved, and live", "accent"
    UNPUBLISHED = "to publish", "approved, and waiting to be published", "warning"
    CONFLICT = "in conflict", "in conflict between two copies", "danger"

    def __init__(self, brief: str, words: str, tone: str) -> None:
        self.brief = brief
        self.words = words
        self.tone = tone

    @property
    def after_a_count(self) -> str:
        """A short label that reads well after a number, as in "2 to review"."""
        return "for a second opinion" if self is Status.SECOND_OPINION else self.brief


_DONE = (Status.APPROVED, Status.LIVE)


def _status(desk: Desk, cell: Cell, summary: Summariser) -> Status:
    if cell.in_conflict:
        return Status.CONFLICT
    if cell.is_live is not None:
        return Status.LIVE if cell.is_live else Status.UNPUBLISHED
    if cell.state == "empty":
        return Status.EMPTY if cell.date < desk.today else Status.GAP
    if cell.state == "approved":
        return Status.APPROVED
    draft = desk.reviews[cell.ids[0]].draft
    if draft.held:
        return Status.SECOND_OPINION if draft.notes else Status.HELD
    return Status.PRODUCER if summary(cell.ids[0]).awaits_producer else Status.EDITOR


@dataclass(frozen=True)
class Glance:
    """What the calendar shows for one slot. If the slot has several proposals, it is the first."""

    cell: Cell
    label: str
    status: Status
    wanted: DifficultyLabel  # what the weekly curve asks for on this day
    theme: str = ""  # its title, or on an empty slot the planned one
    difficulty: str | None = None
    signature: Signature | None = None
    tile_rows: Sequence[Sequence[str]] = ()
    notes: int = 0

    @property
    def headline(self) -> str:
        """A board's long word, or the two ends of a puzzle that has no tiles."""
        words = self.signature.words if self.signature else ()
        if self.tile_rows or not words:
            return max(words, key=len, default="")
        return f"{words[0]} → {words[-1]}"

    @property
    def featured(self) -> str | None:
        return self.signature.featured if self.signature else None

    @property
    def off_curve(self) -> int:
        """Above zero if it is harder than the curve wants, and below if it is easier."""
        levels: Sequence[str] = DIFFICULTIES
        return levels.index(self.difficulty or self.wanted) - levels.index(self.wanted)

    @property
    def state_text(self) -> str:
        """Such as "to review", or "2 to review" if several boards are queued for the slot."""
        if self.cell.state == "queued" and len(self.cell.ids) > 1:
            return f"{len(self.cell.ids)} {self.status.brief}"
        return self.status.brief

    @property
    def difficulty_text(self) -> str:
        """Its difficulty, or how that misses the curve."""
        if self.off_curve:
            return "too hard" if self.off_curve > 0 else "too easy"
        return self.difficulty or ""

    def __str__(self) -> str:
        parts = [self.status.words]
        # One proposal is normal for a queued slot, and none for any other.
        usual_proposals = 1 if self.cell.state == "queued" else 0
        if len(self.cell.ids) > usual_proposals:
            parts.append(counted(len(self.cell.ids), "proposal"))
        if self.notes:
            parts.append(counted(self.notes, "note"))
        if self.off_curve:
            parts.append(f"{self.difficulty} (the aim is {self.wanted})")
        elif self.difficulty:
            parts.append(self.difficulty)
        if self.theme:
            parts.append(f"theme: {self.theme}")
        if headline := self.headline.upper():
            parts.append(f"long word {headline}" if self.tile_rows else headline)
        if self.featured:
            parts.append(f"Word of the Day {self.featured.upper()}")
        return f"{self.label}, {full_day(self.cell.date)}: {', '.join(parts)}"


def _glance(desk: Desk, cell: Cell, summary: Summariser) -> Glance:
    label = desk.catalog.label(cell.mode)
    wanted = desk.settings.curve.week[cell.date.weekday()]
    glance = partial(Glance, cell, label, _status(desk, cell, summary), wanted)
    if cell.state == "empty":
        return glance(desk.plans.themes.get((cell.date, cell.mode), NO_THEME).title)
    if cell.state == "queued":
        board = summary(cell.ids[0])
        title = desk.reviews[cell.ids[0]].theme.title
        notes = sum(len(desk.reviews[name].draft.notes) for name in cell.ids)
        return glance(title, board.difficulty, board.signature, board.tile_rows, notes)
    try:  # An approved puzzle is shown as its file has it, and is never worked out again.
        puzzle = desk.archive.published(cell.date, cell.mode)
        return glance(
            puzzle.theme_title, puzzle.difficulty_label, puzzle.signature, puzzle.tile_rows
        )
    except BadInput:  # A damaged one is for verify to report.
        return glance()


def glances(
    desk: Desk, start: dt.date, days: int, summary: Summariser, live: Live | None = None
) -> dict[dt.date, list[Glance]]:
    """Each day's slots, in the order of the modes."""
    by_day = groupby(cells(desk, start, days, live), lambda cell: cell.date)
    return {day: [_glance(desk, cell, summary) for cell in slots] for day, slots in by_day}


def theme_of_day(slots: Sequence[Glance]) -> str:
    return " · ".join(dict.fromkeys(slot.theme for slot in slots if slot.theme))


def day_summary(slots: Sequence[Glance]) -> str:
    """How a whole day stands, in few enough words to fit in the month view.

    For example "All 5 approved", or "3 to review, 2 on hold". If that would be too long it gives
    only the total. It is empty for a day that has no board.
    """
    if all(slot.cell.state == "empty" for slot in slots):
        return ""
    counts = Counter(slot.status for slot in slots if slot.status not in _DONE)
    if not counts:
        return f"All {len(slots)} approved"
    statuses = [status for status in Status if status in counts]
    if len(statuses) == 1:
        return f"{counts.total()} of {len(slots)} {statuses[0].after_a_count}"
    text = ", ".join(f"{counts[status]} {status.after_a_count}" for status in statuses)
    return text if len(text) <= _DAY_LINE_LENGTH else f"{counts.total()} of {len(slots)} unfinished"


class Coverage(NamedTuple):
    """For how many days in a row, starting today, a mode has a board."""

    mode: str
    approved: int
    filled: int  # approved or queued

    def __str__(self) -> str:
        if not self.filled:
            return "No board for today"
        queued = self.filled - self.approved
        if not self.approved:
            return f"Today is not approved yet; {counted(queued, 'day')} to review"
        approved = f"Approved for {counted(self.approved, 'day')} from today"
        return f"{approved}, then {queued:,} more to review" if queued else approved


def coverage_by_mode(desk: Desk) -> list[Coverage]:
    """The coverage of each enabled mode."""
    queued = _queued(desk)
    today = desk.today

    def is_filled(date: dt.date, mode: str) -> bool:
        return desk.archive.has(date, mode) or (date, mode) in queued

    def days_in_a_row(mode: str, has_board: Callable[[dt.date, str], bool]) -> int:
        days = 0
        while has_board(today + days * _A_DAY, mode):
            days += 1
        return days

    return [
        Coverage(mode, days_in_a_row(mode, desk.archive.has), days_in_a_row(mode, is_filled))
        for mode in desk.catalog.modes
        if mode in desk.settings.modes
    ]


def first_gap_text(desk: Desk, covers: Sequence[Coverage]) -> str:
    """Names the first day that lacks an approved puzzle, and says what that day needs."""
    days = min(coverage.approved for coverage in covers)
    lacking = [coverage for coverage in covers if coverage.approved == days]
    if len(covers) > 1 and len(lacking) == len(covers):
        modes = "every mode"
    else:
        modes = ", ".join(desk.catalog.label(coverage.mode) for coverage in lacking)
    queued = sum(coverage.filled > days for coverage in lacking)
    if queued == len(lacking):
        state = "queued, but not approved"
    elif queued:
        state = "some have no board yet"
    else:
        state = "no board yet"
    when = f"in {counted(days, 'day')}" if days else "today"
    return f"First gap: {full_day(desk.today + days * _A_DAY)} ({when}), {modes}; {state}."


def require_free(desk: Desk, date: dt.date, mode: str) -> None:
    if desk.is_taken(date, mode):
        label = desk.catalog.label(mode)
        raise Refused("slot_taken", f"{full_day(date)} already has an approved {label}.")


def redated(desk: Desk, review: Review, date: dt.date) -> Review:
    require_free(desk, date, review.mode)
    return review.changed(date=date)


def swapped(desk: Desk, review: Review, date: dt.date) -> list[Review]:
    """The review moved to `date`, and any proposal that it displaces moved to its old date."""
    moved = [redated(desk, review, date)]
    if already_there := _queued(desk).get((date, review.mode)):
        moved.append(desk.reviews[already_there[0]].changed(date=review.date))
    return moved


def undated(desk: Desk) -> list[Review]:
    return [review for review in desk.reviews.values() if review.date is None]


def with_free_dates(desk: Desk, reviews: Sequence[Review]) -> list[Review]:
    """The reviews, each dated on the first day from today that is free in its mode."""
    filled = set(_queued(desk))
    dated = []
    next_day: dict[str, dt.date] = {}
    for review in reviews:
        day = next_day.get(review.mode, desk.today)
        while (day, review.mode) in filled or desk.is_taken(day, review.mode):
            day += _A_DAY
        next_day[review.mode] = day + _A_DAY
        dated.append(review.changed(date=day))
    return dated
