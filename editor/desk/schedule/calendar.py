"""Which dates have a puzzle, and how far ahead each mode is covered."""

import contextlib
import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.errors import BadInput, Refused
from editor.games.published import JsonObject
from editor.phrases import counted, full_day
from editor.store.puzzles import Slot

_A_DAY = dt.timedelta(days=1)


@dataclass(frozen=True)
class Cell:
    date: dt.date
    mode: str
    state: Literal["empty", "queued", "approved"]
    ids: tuple[str, ...]  # of its proposals

    def report(self) -> JsonObject:
        return {"date": self.date, "mode": self.mode, "state": self.state, "ids": self.ids}


def _queued(desk: Desk) -> dict[Slot, list[str]]:
    queued = defaultdict(list)
    for review in desk.reviews.values():
        if review.date:
            queued[review.date, review.mode].append(review.id)
    return dict(queued)


def cells(desk: Desk, start: dt.date, days: int) -> list[Cell]:
    """The calendar's cells, for the enabled modes and any other that has a board in these days."""
    dates, queued, has = run_of_days(start, days), _queued(desk), desk.archive.has
    modes = [
        mode
        for mode in desk.catalog.modes
        if mode in desk.settings.modes or any((d, mode) in queued or has(d, mode) for d in dates)
    ]
    return [
        Cell(date, mode, "approved" if has(date, mode) else "queued" if ids else "empty", ids)
        for date in dates
        for mode in modes
        for ids in [tuple(queued.get((date, mode), ()))]
    ]


def difficulty_of(desk: Desk, cell: Cell) -> str | None:
    """An approved puzzle's difficulty, as its file gives it. It is never worked out again."""
    if cell.state == "approved":
        with contextlib.suppress(BadInput):
            return desk.archive.published(cell.date, cell.mode).difficulty_label
    return None


class Coverage(NamedTuple):
    """How many days from today a mode is covered without a gap."""

    mode: str
    approved: int
    filled: int  # approved or queued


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


def redated(desk: Desk, review: Review, date: dt.date) -> Review:
    if desk.is_taken(date, review.mode):
        label = desk.catalog.label(review.mode)
        raise Refused("slot_taken", f"{full_day(date)} already has an approved {label}.")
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
