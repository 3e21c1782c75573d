"""Reads a day as a player recalls it, such as "yesterday" or "Dec 24", as the days it may be."""

import contextlib
import datetime as dt
import re
from collections.abc import Callable

from editor.exchange.dates import DateOrder, read_date, without_time
from editor.messages.errors import BadInput
from editor.messages.phrases import MONTHS, WEEKDAYS

_YEARS_BACK = 10
_FILLER = re.compile(r"['\u2019]s\b|\b(?:on|the|in|puzzle|game|morning|afternoon|evening)\b|[?!,]")
_DAYS_AGO = {
    **dict.fromkeys(("today", "tonight", "this", "now", "just now", "earlier today"), range(1)),
    **dict.fromkeys(("yesterday", "yday", "last night"), range(1, 2)),
    "day before yesterday": range(2, 3),
    "tomorrow": range(-1, 0),
    "this week": range(7),
    **dict.fromkeys(("last week", "a week ago"), range(1, 14)),
    **dict.fromkeys(("other day", "a few days ago", "recently"), range(8)),
}
_NUMBERS = ("a", "two", "three", "four", "five", "six")


def recalled_days(
    text: str, today: dt.date, order: DateOrder | None, has_puzzle: Callable[[dt.date], bool]
) -> list[dt.date]:
    """The days that the text may mean, or none. `has_puzzle` settles a year that is not given."""
    text = " ".join(_FILLER.sub(" ", without_time(text[:80]).lower()).split()).rstrip(".")
    if ago := _days_ago(text, today):
        return [today - dt.timedelta(days) for days in ago]
    if match := re.fullmatch(r"(\d\d?[-/.]\d\d?[-/.]|\d\d?[ -][a-z]+[ -])(\d\d)", text):
        return _days(f"{match[1]}20{match[2]}", order)
    if re.search(r"\d{4}", text):
        return _month(text) or (_days(text, order) if re.search("[a-z]", text) else [])
    years = range(today.year - _YEARS_BACK, today.year + 2)
    readings = [days for year in years if (days := _in_year(text, year, order))]
    if readings and all(len(days) <= 2 for days in readings):
        # Each way to read 04/01 has its own latest year.
        ways = {(day.month, day.day) for days in readings for day in days}
        each = ([[d] for days in readings for d in days if (d.month, d.day) == way] for way in ways)
        return [day for way in each for day in _likeliest(way, today, has_puzzle)]
    return _likeliest(readings, today, has_puzzle) if readings else []


def _days_ago(text: str, today: dt.date) -> range | None:
    if match := re.fullmatch(rf"(\d\d?|{'|'.join(_NUMBERS)}) days? ago", text):
        days = int(match[1]) if match[1].isdigit() else _NUMBERS.index(match[1]) + 1
        return range(days, days + 1)
    if match := re.fullmatch(r"(last |this )?([a-z]{3,})(?: night)?", text):
        for weekday, name in enumerate(WEEKDAYS):
            if name.lower().startswith(match[2]):
                days = (today.weekday() - weekday) % 7
                if match[1] == "last ":  # On a Tuesday, people mean either Monday by it.
                    return range(days or 7, days + 8, 7)
                return range(days, days + 1)
    if match := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", text):
        back = (days for days in range(62) if (today - dt.timedelta(days)).day == int(match[1]))
        return next((range(days, days + 1) for days in back), None)
    return _DAYS_AGO.get(text)


def _in_year(text: str, year: int, order: DateOrder | None) -> list[dt.date]:
    text = re.sub(r"^([a-z]+)[-.]?(?=\d)", r"\1 ", text)
    joint = "/" if re.fullmatch(r"\d\d?[-/.]\d\d?", text) else " "
    return _days(f"{text}{joint}{year}", order) or _month(f"{text} {year}")


def _days(text: str, order: DateOrder | None) -> list[dt.date]:
    found = set()
    for each in [order] if order else DateOrder:
        with contextlib.suppress(BadInput):
            found.add(read_date(text, each))
    return sorted(found)


def _month(text: str) -> list[dt.date]:
    name, _, year = text.partition(" ")
    if len(name) < 3 or not any(month.lower().startswith(name) for month in MONTHS):
        return []
    return [day for number in range(1, 32) for day in _days(f"{number} {name} {year}", None)]


def _likeliest(
    years: list[list[dt.date]], today: dt.date, has_puzzle: Callable[[dt.date], bool]
) -> list[dt.date]:
    """Of the same days in each year: the latest that have come, unless only others have puzzles."""
    tomorrow = today + dt.timedelta(1)  # It has begun somewhere.
    past = [days for days in reversed(years) if days[0] <= tomorrow]
    in_order = [*past[:1], *(days for days in years if days[0] > tomorrow), *past[1:]]
    return next((days for days in in_order if any(map(has_puzzle, days))), in_order[0])
