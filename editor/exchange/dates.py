"""The one grammar of dates: every way of writing a day that Handcap knows is spelt out here.

`read_date` is strict. It gives one day or raises, and never guesses between two. The other
functions only find text that is shaped like a date, in a line, a file's name or a field. What they
find goes to `read_date` in turn, so that a wrong date is refused and not passed over.
"""

import contextlib
import datetime as dt
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import PurePath

from editor.messages.errors import BadInput
from editor.messages.phrases import MONTHS, WEEKDAYS, full_day, quoted, short_day

# A year outside these is a typing mistake.
EARLIEST, LATEST = dt.date(1900, 1, 1), dt.date(2999, 12, 31)
_LONGEST = 80  # characters; a longer text is no date

_WEEKDAY = r"(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6})\.?,? "
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
_MIDNIGHT = r"(?:[t ]00:00(?::00(?:\.0+)?)?)?"


def _numeric_forms(year: str) -> list[str]:
    """2027-01-04, and 04/01/2027, in which either of the first two numbers may be the day."""
    return [
        rf"(?P<year>{year})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>{year})",
    ]


def _forms(year: str) -> list[str]:
    """The numeric forms, 4 Jan 2027 and Jan 4, 2027. `year` is the pattern for the year."""
    year_first, year_last = _numeric_forms(year)
    return [
        year_first + _MIDNIGHT,
        year_last,
        rf"{_DAY}(?: of)?[ -]{_MONTH_NAME},?[ -](?P<year>{year})",
        # Always a full year, or any word before two numbers would look like a month.
        rf"{_MONTH_NAME} {_DAY},? (?P<year>\d{{4}})",
    ]


_WHOLE_DATE = [re.compile(f"(?:{_WEEKDAY})?{form}", re.ASCII) for form in _forms(r"\d{4}")]
# In a line, a short year is found too, so that it is refused as a date and not read as letters.
_IN_A_LINE = [
    [re.compile(rf"(?<!\S)({weekday}{form})[:,]?(?!\S)", re.I) for form in _forms(r"\d{2,4}")]
    for weekday in (_WEEKDAY, "")
]
_IN_A_NAME = [re.compile(rf"(?<!\d){form}(?!\d)") for form in [r"\d{8}", *_numeric_forms(r"\d{4}")]]
# A field's value may be any number, so 20270104 is a date there only if it looks much like one.
_COMPACT_VALUE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])")
_TIME_OF_DAY = re.compile(
    r"(?<=\d)(?:t|,? (?:at )?)(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?"
    r"(?: ?[ap]\.?m\.?)?(?: ?(?:z|[a-z]{2,3}t|utc))?(?: ?[+-]\d\d?(?::?\d\d)?)?$",
    re.ASCII | re.IGNORECASE,
)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def read_date(value: object, order: DateOrder | None = None) -> dt.date:
    """Reads one date, or raises BadInput.

    A date such as 04/01/2027 is refused unless its numbers, its weekday or `order` settle which
    part is the day. A date that goes against `order` is refused too.
    """
    if isinstance(value, dt.date):
        value = dt.date(value.year, value.month, value.day).isoformat()
    parts = _parts(value)
    if not parts:
        fault = "is not a date"
        if _parts(f"{value} 2000") or _parts(f"{value}/2000") or _parts(with_century(str(value))):
            fault += " without its year in full"
        raise _bad(value, f"{fault}. Write it as YYYY-MM-DD, such as 2027-01-04")
    readings = _readings(value, parts)
    if order and "first" in parts and order not in readings:
        raise _bad(value, f"is not a {order} date. Correct it, or choose the other order")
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


def possible_days(text: str, order: DateOrder | None) -> list[dt.date]:
    """The days that a written date may be: none, one, or one for each order."""
    days = set()
    for possible_order in [order] if order else DateOrder:
        with contextlib.suppress(BadInput):
            days.add(read_date(text, possible_order))
    return sorted(days)


def order_of(values: Iterable[object]) -> DateOrder | None:
    """The order that dates such as 13/01/2027 show. None if they show neither order, or both."""
    shown: set[DateOrder | None] = set()
    for text in {value for value in values if isinstance(value, str)}:
        parts = _parts(text)
        if "first" in parts:
            with contextlib.suppress(BadInput):
                readings = _readings(text, parts)
                if len(readings) == 1:
                    shown.update(readings)
    return shown.pop() if len(shown) == 1 else None


def looks_like_a_date(text: str) -> bool:
    """Whether a text is shaped like a date, even if it is not on the calendar."""
    return bool(_parts(without_time(text)))


def date_text(value: object) -> str | None:
    """A field's value as `read_date` takes it, or None if it is not shaped like a date."""
    if type(value) in (str, int) and _COMPACT_VALUE.fullmatch(str(value)):
        return _with_dashes(str(value))
    if isinstance(value, str) and looks_like_a_date(value):
        return without_time(value)
    return None


def dates_in_line(line: str) -> list[tuple[str, str]]:
    """Each way to take a date out of a line: the date's text, and what is left of the line.

    There can be two ways, since SUN before a date may be its weekday or the last row of a board.
    """
    ways = []
    for patterns in _IN_A_LINE:
        if match := _first_match(patterns, line):
            ways.append((match[1], f"{line[: match.start()]} {line[match.end() :]}"))
    return ways


def date_in_name(path: PurePath) -> str | None:
    """The text of the date in a file's path, such as 2027/03/05.json, or None.

    The name is tried first, and then with each folder above it, which may hold the month or year.
    """
    for count in range(1, len(path.parts) + 1):
        if match := _first_match(_IN_A_NAME, _with_one_separator("-".join(path.parts[-count:]))):
            return _with_dashes(match[0]) if match[0].isdigit() else match[0]
    return None


def name_without_dates(name: str) -> str:
    name = _with_one_separator(name)
    for pattern in _IN_A_NAME:
        name = pattern.sub(" ", name)
    return name


def with_century(text: str) -> str:
    """Makes 4/1/2027 of 4/1/27. What it makes of any other text is no date."""
    return f"{text[:-2]}20{text[-2:]}"


def day_number(text: str) -> int | None:
    """The 24 of "24th", or None."""
    match = re.fullmatch(_DAY, text)
    return int(match["day"]) if match else None


def month_number(start: str) -> int:
    """The month whose name starts with these lower-case letters, from 1. It is 0 for none."""
    return _number_of(start, MONTHS)


def weekday_number(start: str) -> int:
    """The weekday whose name starts with these lower-case letters, from 1. It is 0 for none."""
    return _number_of(start, WEEKDAYS)


def without_time(text: str) -> str:
    """Drops the time after a date. The day stays as it was written, whatever the time zone."""
    return _TIME_OF_DAY.sub("", " ".join(text.split())) if ":" in text[:_LONGEST] else text


def _first_match(patterns: Iterable[re.Pattern[str]], text: str) -> re.Match[str] | None:
    matches = [match for pattern in patterns if (match := pattern.search(text))]
    return min(matches, key=lambda match: match.start(), default=None)


def _with_one_separator(name: str) -> str:
    return name.replace("_", "-").replace(" ", "-")


def _with_dashes(digits: str) -> str:
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"


def _parts(value: object) -> dict[str, str]:
    """The named parts of a text that is a date and no more. It is empty for any other value."""
    if not isinstance(value, str):
        return {}
    text = " ".join(value.lower().split())
    for pattern in _WHOLE_DATE:
        if match := pattern.fullmatch(text):
            return match.groupdict("")
    return {}


def _readings(value: object, parts: dict[str, str]) -> dict[DateOrder | None, dt.date]:
    """Each day on the calendar that the parts can mean, under the order that gives it."""
    ways: dict[DateOrder | None, tuple[int, int]]
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        ways = {DateOrder.DAY_FIRST: (second, first), DateOrder.MONTH_FIRST: (first, second)}
    else:
        month = int(parts["month"]) if parts["month"].isdigit() else month_number(parts["month"])
        ways = {None: (month, int(parts["day"]))}
    readings = {}
    faults = {}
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
    agreeing = [date for date in dates if date.isoweekday() == weekday_number(weekday)]
    if not agreeing:
        truth = " or ".join(map(full_day, dates))
        fault = f"has the wrong weekday: that is {truth}"
        raise _bad(value, f"{fault}. Correct the weekday or the date")
    return agreeing


def _number_of(start: str, names: Sequence[str]) -> int:
    for number, name in enumerate(names, 1):
        if len(start) >= 3 and name.lower().startswith(start):
            return number
    return 0


def _bad(value: object, fault: str) -> BadInput:
    return BadInput("bad_date", f"{quoted(value)} {fault}.")
