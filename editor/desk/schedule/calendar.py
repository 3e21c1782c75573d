"""What each date has and waits for, and how far ahead each mode is covered."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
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
Live = Mapping[Slot, bool]  # whether each due puzzle is served as it was approved
Summariser = Callable[[str], BoardSummary]


@dataclass(frozen=True)
class Cell:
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
        return {True: "live", False: "unpublished", None: self.state}[self.is_live]

    def report(self) -> JsonObject:
        state = "conflict" if self.in_conflict else self.state
        slot = {"date": self.date, "mode": self.mode, "state": state, "ids": self.ids}
        return slot | ({} if self.is_live is None else {"live": self.is_live})


def _queued(desk: Desk) -> dict[Slot, list[str]]:
    queued = defaultdict(list)
    for review in desk.reviews.values():
        if review.date:
            queued[review.date, review.mode].append(review.id)
    return dict(queued)


def cells(desk: Desk, start: dt.date, days: int, live: Live | None = None) -> list[Cell]:
    """The calendar's cells, for the enabled modes and any other that has a board in these days."""
    dates, queued, has = run_of_days(start, days), _queued(desk), desk.archive.has
    modes = [
        mode
        for mode in desk.catalog.modes
        if mode in desk.settings.modes or any((d, mode) in queued or has(d, mode) for d in dates)
    ]
    disputed = {slot for conflict in desk.conflicts for slot in conflict.slots}

    def cell(slot: Slot) -> Cell:
        ids = tuple(queued.get(slot, ()))
        if has(*slot):
            return Cell(*slot, "approved", ids, slot in disputed, (live or {}).get(slot))
        return Cell(*slot, "queued" if ids else "empty", ids, slot in disputed)

    return [cell((date, mode)) for date in dates for mode in modes]


class Status(Enum):
    """What a slot waits for: its mark, its words in brief and in full, and its colour's name."""

    EMPTY = "–", "empty", "empty", "faint"
    GAP = "–", "empty", "empty", "warning"  # from today on
    EDITOR = "○", "editor", "waiting for an editor", "text"
    PRODUCER = "◇", "producer", "waiting for the producer", "warning"
    HELD = "II", "held", "on hold", "warning"
    SECOND_OPINION = "?", "opinion", "waiting for a second opinion", "warning"
    APPROVED = "✓", "approved", "approved", "accent"
    LIVE = "●", "live", "approved, and live", "accent"
    UNPUBLISHED = "⇧", "publish", "approved, and waiting to be published", "warning"
    CONFLICT = "!", "conflict", "in conflict between two copies", "danger"

    def __init__(self, mark: str, brief: str, words: str, tone: str) -> None:
        self.mark, self.brief, self.words, self.tone = mark, brief, words, tone


_WAITS_FOR_NOBODY = (Status.EMPTY, Status.GAP, Status.APPROVED, Status.LIVE)
_SELDOM_SEEN = (Status.LIVE, Status.UNPUBLISHED, Status.CONFLICT)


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


def legend(in_sight: Iterable[Status]) -> str:
    shown = {*Status} - {*_SELDOM_SEEN} | {*in_sight}
    marks = dict.fromkeys(f"{each.mark} {each.brief}" for each in Status if each in shown)
    return "    ".join([*marks, "★ Word of the Day", "↑↓ off the curve"])


@dataclass(frozen=True)
class Glance:
    """What a planner sees of a slot. Of several proposals, it shows the first."""

    cell: Cell
    label: str
    status: Status
    wanted: DifficultyLabel  # by the curve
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

    def __str__(self) -> str:
        proposals = len(self.cell.ids)
        parts = [
            self.status.words,
            counted(proposals, "proposal") * (proposals > (self.cell.state == "queued")),
            counted(self.notes, "note") * bool(self.notes),
            (self.difficulty or "")
            + f" where the curve wants {self.wanted}" * bool(self.off_curve),
            f"theme: {self.theme}" * bool(self.theme),
            "long word " * bool(self.tile_rows and self.headline) + self.headline.upper(),
            f"Word of the Day {self.featured.upper()}" if self.featured else "",
        ]
        return f"{self.label}, {full_day(self.cell.date)}: {', '.join(filter(None, parts))}"


def _glance(desk: Desk, cell: Cell, summary: Summariser) -> Glance:
    label, wanted = desk.catalog.label(cell.mode), desk.settings.curve.week[cell.date.weekday()]
    glance = partial(Glance, cell, label, _status(desk, cell, summary), wanted)
    if cell.state == "empty":
        return glance(desk.plans.themes.get((cell.date, cell.mode), NO_THEME).title)
    if cell.state == "queued":
        board, title = summary(cell.ids[0]), desk.reviews[cell.ids[0]].theme.title
        notes = sum(len(desk.reviews[name].draft.notes) for name in cell.ids)
        return glance(title, board.difficulty, board.signature, board.tile_rows, notes)
    try:  # An approved puzzle is shown as its file has it, and is never worked out again.
        puzzle = desk.archive.published(cell.date, cell.mode)
        theme = puzzle.fields.get("theme")
        title = str((theme.get("title") if isinstance(theme, dict) else theme) or "")
        return glance(title, puzzle.difficulty_label, puzzle.signature, puzzle.tile_rows)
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


def waiting_text(slots: Sequence[Glance]) -> str:
    """How many of a day's slots wait for whom."""
    counts = Counter(slot.status for slot in slots if slot.status not in _WAITS_FOR_NOBODY)
    return ", ".join(f"{status.brief} {counts[status]}" for status in Status if status in counts)


class Coverage(NamedTuple):
    """How many days from today a mode is covered without a gap."""

    mode: str
    approved: int
    filled: int  # approved or queued

    def __str__(self) -> str:
        return f"{counted(self.approved, 'day')} approved, {self.filled} with the queue"


def cover(desk: Desk) -> list[Coverage]:
    queued, has, today = _queued(desk), desk.archive.has, desk.today

    def run(mode: str, counts: Callable[[dt.date, str], bool]) -> int:
        days = 0
        while counts(today + days * _A_DAY, mode):
            days += 1
        return days

    return [
        Coverage(mode, run(mode, has), run(mode, lambda d, m: has(d, m) or (d, m) in queued))
        for mode in desk.catalog.modes
        if mode in desk.settings.modes
    ]


def first_gap_text(desk: Desk, covers: Sequence[Coverage]) -> str:
    days = min(each.approved for each in covers)
    short = [each for each in covers if each.approved == days]
    modes = ", ".join(desk.catalog.label(each.mode) for each in short)
    when = f"in {counted(days, 'day')}" if days else "today"
    has_proposals = all(each.filled > days for each in short)
    return (
        f"First gap: {full_day(desk.today + days * _A_DAY)} ({when}), "
        f"{'every mode' if len(short) == len(covers) > 1 else modes}; "
        f"{'queued, but not approved' if has_proposals else 'not every one has a proposal'}."
    )


def require_free(desk: Desk, date: dt.date, mode: str) -> None:
    if desk.is_taken(date, mode):
        label = desk.catalog.label(mode)
        raise Refused("slot_taken", f"{full_day(date)} already has an approved {label}.")


def redated(desk: Desk, review: Review, date: dt.date) -> Review:
    require_free(desk, date, review.mode)
    return review.changed(date=date)


def swapped(desk: Desk, review: Review, date: dt.date) -> list[Review]:
    """The review on its new date, and on its old one whichever proposal it displaces."""
    there = [desk.reviews[name] for name in _queued(desk).get((date, review.mode), ())[:1]]
    return [redated(desk, review, date), *(other.changed(date=review.date) for other in there)]


def undated(desk: Desk) -> list[Review]:
    return [review for review in desk.reviews.values() if review.date is None]


def with_free_dates(desk: Desk, reviews: Sequence[Review]) -> list[Review]:
    """The reviews, each dated on the first day from today that is free in its mode."""
    filled, dated = set(_queued(desk)), []
    next_day: dict[str, dt.date] = {}
    for review in reviews:
        day = next_day.get(review.mode, desk.today)
        while (day, review.mode) in filled or desk.is_taken(day, review.mode):
            day += _A_DAY
        next_day[review.mode] = day + _A_DAY
        dated.append(review.changed(date=day))
    return dated
