"""Dates: runs of them, and when a puzzle may reach players."""

import datetime as dt

from editor.errors import BadInput
from editor.store.dates import LATEST

LONGEST_RUN = 3660
# A date first begins here.
_FIRST_ZONE = dt.timezone(dt.timedelta(hours=14))


def local_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).astimezone()


def may_be_live(date: dt.date, look_ahead_days: int, now: dt.datetime) -> bool:
    return (date - now.astimezone(_FIRST_ZONE).date()).days <= look_ahead_days


def run_of_days(start: dt.date, days: int) -> list[dt.date]:
    most = min(LONGEST_RUN, (LATEST - start).days + 1)
    if not 1 <= days <= most:
        raise BadInput("usage", f"The number of days must be from 1 to {most:,}, not {days}.")
    return [start + dt.timedelta(days=offset) for offset in range(days)]
