"""Reads a calendar day as people write it, and never guesses between two."""

import contextlib
import datetime as dt
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

from editor.messages.errors import BadInput
from editor.messages.phrases import MONTHS, WEEKDAYS, full_day, quoted, short_day

# A year outside these is a slip of the keys.
EARLIEST, LATEST = dt.date(1900, 1, 1), dt.date(2999, 12, 31)
_LONGEST = 80
_WEEKDAY = r"(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.?,? )?"
_ORDINAL = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_FORMS = tuple(
    re.compile(_WEEKDAY + pattern, re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?)?",
        _ORDINAL + r"(?: of)?[ -](?P<month>[a-z]{3,})\.?,?[ -](?P<year>\d{4})",
        r"(?P<month>[a-z]{3,})\.? " + _ORDINAL + r",? (?P<year>\d{4})",
        r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{4})",
    )
)
_TIME_OF_DAY = re.compile(
    r"(?<=\d)(?:t|,? (?:at )?)(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?"
    r"(?: ?[ap]\.?m\.?)?(?: ?(?:z|[a-z]{2,3}t|utc))?(?: ?[+-]\d\d?(?::?\d\d)?)?$",
    re.ASCII | re.IGNORECASE,
)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def read_date(value: object, order: DateOrder | None = None) -> dt.date:
    """Reads one date. `order` settles the likes of 04/01/2027, and refuses one against it."""
    if isinstance(value, dt.date):
        value = dt.date(value.year, value.month, value.day).isoformat()
    parts = _parts(value)
    if not parts:
        raise _bad(value, "is not a date. Write it as YYYY-MM-DD, such as 2027-01-04")
    readings = _readings(value, parts)
    if order and "first" in parts and order not in readings:
        raise _bad(value, f"is not a {order} date. Mend it, or choose the other order")
    dates = [readings[order]] if order in readings else list(dict.fromkeys(readings.values()))
    if parts["weekday"]:
        dates = _on_weekday(value, dates, parts["weekday"])
    if len(dates) > 1:
        both = " or ".join(f"{short_day(date)} {date.year}" for date in dates)
        raise _bad(
            value,
            f"is ambiguous: it could be {both}. Write it as YYYY-MM-DD or, for a whole file, "
            "choose the order with --date-order day-first or month-first",
        )
    if not EARLIEST <= dates[0] <= LATEST:
        raise _bad(value, f"is not a date between {EARLIEST.year} and {LATEST.year}")
    return dates[0]


def order_of(values: Iterable[object]) -> DateOrder | None:
    """Finds the order that dates such as 13/01/2027 show. Evidence both ways settles nothing."""
    shown: set[DateOrder | None] = set()
    for text in {value for value in values if isinstance(value, str)}:
        if "first" in (parts := _parts(text)):
            with contextlib.suppress(BadInput):
                if len(readings := _readings(text, parts)) == 1:
                    shown.update(readings)
    return shown.pop() if len(shown) == 1 else None


def looks_like_a_date(text: str) -> bool:
    return bool(_parts(without_time(text)))


def without_time(text: str) -> str:
    """Drops the time after a date. The day stays as it was written, whatever the time zone."""
    return _TIME_OF_DAY.sub("", " ".join(text.split())) if ":" in text[:_LONGEST] else text


def _parts(value: object) -> dict[str, str]:
    text = " ".join(value.lower().split()) if isinstance(value, str) else ""
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    return match.groupdict("") if match else {}


def _readings(value: object, parts: dict[str, str]) -> dict[DateOrder | None, dt.date]:
    """Each day on the calendar that the parts can mean, under the order that gives it."""
    ways: dict[DateOrder | None, tuple[int, int]]
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        ways = {DateOrder.DAY_FIRST: (second, first), DateOrder.MONTH_FIRST: (first, second)}
    else:
        month = parts["month"]
        ways = {
            None: (int(month) if month.isdigit() else _number_of(month, MONTHS), int(parts["day"]))
        }
    readings, faults = {}, {}
    for order, month_and_day in ways.items():
        try:
            readings[order] = dt.date(int(parts["year"]), *month_and_day)
        except ValueError as error:
            faults[month_and_day] = error
    if not readings:
        # The reading with the smaller month is the one that was meant.
        raise _bad(value, f"is not a date on the calendar: {faults[min(faults)]}")
    return readings


def _on_weekday(value: object, dates: list[dt.date], weekday: str) -> list[dt.date]:
    agreeing = [date for date in dates if date.isoweekday() == _number_of(weekday, WEEKDAYS)]
    if not agreeing:
        truth = " or ".join(map(full_day, dates))
        raise _bad(value, f"has the wrong weekday: that is {truth}. Mend the weekday or the date")
    return agreeing


def _number_of(start: str, names: Sequence[str]) -> int:
    """Numbers a month or weekday from 1 by the start of its name, or gives 0."""
    return next((n for n, name in enumerate(names, 1) if name.lower().startswith(start)), 0)


def _bad(value: object, fault: str) -> BadInput:
    return BadInput("bad_date", f"{quoted(value)} {fault}.")
