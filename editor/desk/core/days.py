"""Dates: runs of them, and when a puzzle may reach players."""

import calendar
import datetime as dt
import math

from editor.exchange.dates import EARLIEST, LATEST
from editor.messages.errors import BadInput

LONGEST_RUN = 3660  # days, or about ten years
# The time zones in which a date begins first, and ends last.
_FIRST_ZONE = dt.timezone(dt.timedelta(hours=14))
_LAST_ZONE = dt.timezone(dt.timedelta(hours=-12))


def local_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).astimezone()


def may_be_live(date: dt.date, look_ahead_days: int, now: dt.datetime) -> bool:
    """Whether a game anywhere in the world may already have fetched this date's puzzle."""
    return (date - now.astimezone(_FIRST_ZONE).date()).days <= look_ahead_days


def is_over(date: dt.date, now: dt.datetime) -> bool:
    """Whether a date has ended for every player."""
    return date < now.astimezone(_LAST_ZONE).date()


def run_of_days(start: dt.date, days: int) -> list[dt.date]:
    most = min(LONGEST_RUN, (LATEST - start).days + 1)
    if not 1 <= days <= most:
        raise BadInput("usage", f"The number of days must be from 1 to {most:,}, not {days}.")
    return [start + dt.timedelta(days=offset) for offset in range(days)]


def monday_of(day: dt.date) -> dt.date:
    return day - dt.timedelta(days=day.weekday())


def month_after(day: dt.date, months: int) -> dt.date:
    """The first day of a later or earlier month, kept within the years that Handcap takes."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return dt.date(min(max(year, EARLIEST.year + 1), LATEST.year - 1), month + 1, 1)


def weeks_of_month(first: dt.date) -> tuple[dt.date, int]:
    """Returns the Monday that starts a month's calendar, and its days counted in whole weeks."""
    start = monday_of(first)
    length = calendar.monthrange(first.year, first.month)[1]
    weeks = math.ceil((first.weekday() + length) / 7)
    return start, weeks * 7
