"""Reads a calendar day as people write it, and never guesses between two."""

import datetime as dt
import re

from editor.errors import BadInput
from editor.phrases import MONTHS, quoted

# A year outside these is a slip of the keys.
EARLIEST, LATEST = dt.date(1900, 1, 1), dt.date(2999, 12, 31)
_FORMS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?)?",
        r"(?P<day>\d\d?)[ -](?P<month>[a-z]{3,})\.?,?[ -](?P<year>\d{4})",
        r"(?P<month>[a-z]{3,})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
        r"(?P<day>\d\d?)[-/.](?P<either>\d\d?)[-/.](?P<year>\d{4})",
    )
]


def read_date(value: object) -> dt.date:
    text = " ".join(value.lower().split()) if isinstance(value, str) else ""
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match is None:
        raise _bad(value, "is not a date. Write it as YYYY-MM-DD, such as 2027-01-04")
    parts = match.groupdict()
    day, month = int(parts["day"]), _month(parts.get("month") or parts["either"])
    if "either" in parts:
        if day != month and max(day, month) <= 12:
            raise _bad(
                value, "is ambiguous: day and month could be either way round. Write YYYY-MM-DD"
            )
        day, month = max(day, month), min(day, month)
    try:
        date = dt.date(int(parts["year"]), month, day)
    except ValueError as error:
        raise _bad(value, f"is not a date on the calendar: {error}") from error
    if not EARLIEST <= date <= LATEST:
        raise _bad(value, f"is not a date between {EARLIEST.year} and {LATEST.year}")
    return date


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    return next((n for n, name in enumerate(MONTHS, 1) if name.lower().startswith(text)), 0)


def _bad(value: object, fault: str) -> BadInput:
    return BadInput("bad_date", f"{quoted(value)} {fault}.")
