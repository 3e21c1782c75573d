"""Patterns for text that follows from a puzzle's day, such as "{mode}/{year}{month}{day}.json".

A placeholder is a name in braces. It may be shifted by some days, as `{date+1}` is tomorrow's date,
and may end in a style: `{number:04}`, `{weekday:lower}`, or `{timestamp:08:00}` for a time of day.
"""

import contextlib
import datetime as dt
import functools
import re
import zoneinfo
from typing import NamedTuple

from editor.exchange.dates import read_date
from editor.messages.errors import BadInput
from editor.messages.phrases import MONTHS, WEEKDAYS, quoted

# What each placeholder can stand for, as a regular expression.
_EXPRESSIONS = {
    "date": r"\d{4}-\d\d-\d\d",
    "year": r"\d{4}",
    "short_year": r"\d\d",
    "month": r"\d\d",
    "day": r"\d\d",
    "month_number": r"\d\d?",
    "day_number": r"\d\d?",
    "day_of_year": r"\d{1,3}",
    "day_ordinal": r"\d\d?(?:st|nd|rd|th)",
    "month_name": f"(?i:{'|'.join(MONTHS)})",
    "month_short": f"(?i:{'|'.join(month[:3] for month in MONTHS)})",
    "weekday": "[A-Za-z]+",
    "weekday_short": "[A-Za-z]{3}",
    "weekday_number": "[1-7]",
    "weekday_index": "[0-6]",
    "number": r"-?\d{1,6}",
    "count": r"\d+",
    "offset": r"[+-]\d\d:\d\d",
    "short_offset": r"[+-]\d{4}",
    "zone": "[A-Z]+",
    "utc": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d",
    "timestamp": r"\d{9,10}",
    "mode": "[^/]+?",
}
OF_A_ZONE = frozenset({"offset", "short_offset", "zone", "utc"})
_STYLE = r"0\d|lower|upper|(?:[01]\d|2[0-3]):[0-5]\d"
_PLACEHOLDER = re.compile(rf"\{{({'|'.join(_EXPRESSIONS)})([+-]\d{{1,5}})?(?::({_STYLE}))?\}}")
_CLOCK = re.compile(r"([01]\d|2[0-3]):([0-5]\d)")
_PROBES = (dt.date(2027, 11, 23), dt.date(2027, 1, 11), dt.date(2027, 11, 1))


class GameDay(NamedTuple):
    """All that a pattern is filled in from."""

    date: dt.date
    mode: str = ""  # by the game's own name for it
    first_day: dt.date | None = None  # the date of puzzle 1
    time_zone: str | None = None
    puzzle_count: int = 0  # how many puzzles the file holds

    @property
    def zone(self) -> dt.tzinfo:
        return zoneinfo.ZoneInfo(self.time_zone) if self.time_zone else dt.UTC

    @property
    def number(self) -> int:
        if self.first_day is None:
            raise BadInput("bad_settings", "A puzzle's number needs first_day, that of puzzle 1.")
        return (self.date - self.first_day).days + 1


def read_zone(name: object) -> str:
    """The name of a time zone in its usual spelling. Raises BadInput."""
    text = str(name).strip().replace(" ", "_")
    known = {zone.lower(): zone for zone in _zones()}
    if text.lower() not in known:
        advice = "Give its full name, such as America/New_York, Europe/London or UTC."
        raise BadInput("bad_settings", f"{quoted(name)} is not a time zone. {advice}")
    return known[text.lower()]


_zones = functools.cache(zoneinfo.available_timezones)


def fill(pattern: str, day: GameDay) -> str:
    def text_for(placeholder: re.Match[str]) -> str:
        name, shift, style = placeholder.groups("")
        shifted = day._replace(date=day.date + dt.timedelta(int(shift))) if shift else day
        if name in ("utc", "timestamp"):
            return _instant(name, shifted, style)
        if name in OF_A_ZONE:  # It is that of the time which stands before it.
            return _instant(name, shifted, pattern)
        text = _text(name, shifted)
        if style.isdigit():
            return text.zfill(int(style))
        return {"lower": text.lower(), "upper": text.upper()}.get(style, text)

    return _PLACEHOLDER.sub(text_for, pattern)


def _text(name: str, day: GameDay) -> str:
    date = day.date
    match name:
        case "date":
            return date.isoformat()
        case "year" | "short_year":
            return str(date.year) if name == "year" else f"{date.year % 100:02}"
        case "month" | "day":
            return f"{getattr(date, name):02}"
        case "month_number" | "day_number":
            return str(getattr(date, name.removesuffix("_number")))
        case "day_of_year":
            return str(date.timetuple().tm_yday)
        case "day_ordinal":
            suffixes = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
            return f"{date.day}{suffixes.get(date.day, 'th')}"
        case "month_name" | "month_short":
            return MONTHS[date.month - 1][: 3 if name == "month_short" else None]
        case "weekday" | "weekday_short":
            return WEEKDAYS[date.weekday()][: 3 if name == "weekday_short" else None]
        case "weekday_number":  # Monday is 1, as in ISO 8601.
            return str(date.isoweekday())
        case "weekday_index":  # Sunday is 0, as in JavaScript.
            return str(date.isoweekday() % 7)
        case "count":
            return str(day.puzzle_count)
    return str(getattr(day, name))


def _instant(name: str, day: GameDay, text_with_clock: str) -> str:
    clock = _CLOCK.search(text_with_clock)
    time = dt.time(int(clock[1]), int(clock[2])) if clock else dt.time()
    moment = dt.datetime.combine(day.date, time, day.zone)
    if name == "offset":
        return moment.isoformat()[-len("+00:00") :]
    if name in ("short_offset", "zone"):
        return moment.strftime("%z" if name == "short_offset" else "%Z")
    if name == "utc":
        return moment.astimezone(dt.UTC).replace(tzinfo=None).isoformat()
    return str(int(moment.timestamp()))


def names_in(pattern: str) -> set[str]:
    return {name for name, _, _ in _PLACEHOLDER.findall(pattern)}


@functools.lru_cache(maxsize=64)
def expression(pattern: str) -> re.Pattern[str]:
    """What a pattern can give, with a group for each placeholder in turn."""
    parts = _PLACEHOLDER.split(pattern)
    groups = [f"({_EXPRESSIONS[name]})" for name in parts[1::4]]
    pairs = zip(map(re.escape, parts[::4]), [*groups, ""], strict=True)
    return re.compile("".join(text + group for text, group in pairs), re.ASCII)


def parts_in(pattern: str, text: str) -> dict[str, tuple[str, int]] | None:
    """What each placeholder stands for in a text, with its shift. None if it does not fit."""
    found = expression(pattern).fullmatch(text)
    if found is None:
        return None
    pairs = zip(_PLACEHOLDER.findall(pattern), found.groups(), strict=True)
    return {name: (part, int(shift or 0)) for (name, shift, _), part in reversed([*pairs])}


def date_in(pattern: str, text: str, like: GameDay) -> dt.date | None:
    """The date for which a pattern gives this text. `like` has the first day and the zone."""
    parts = parts_in(pattern, text) or {}

    def first(*names: str) -> tuple[str, int]:
        return next((parts[name] for name in names if name in parts), ("", 0))

    day, shift = first("day", "day_number", "day_ordinal")
    month = first("month", "month_number", "month_name", "month_short")[0]
    year = first("year")[0] or f"20{first('short_year')[0]}"
    with contextlib.suppress(BadInput, ValueError, OverflowError):
        if "date" in parts:
            date, shift = read_date(parts["date"][0]), parts["date"][1]
        elif "number" in parts and like.first_day:
            number, shift = parts["number"]
            date = like.first_day + dt.timedelta(int(number) - 1)
        elif "timestamp" in parts:
            seconds, shift = parts["timestamp"]
            date = dt.datetime.fromtimestamp(int(seconds), like.zone).date()
        elif "utc" in parts:
            instant, shift = parts["utc"]
            date = dt.datetime.fromisoformat(f"{instant}Z").astimezone(like.zone).date()
        elif "day_of_year" in parts:
            number, shift = parts["day_of_year"]
            date = read_date(f"{year}-01-01") + dt.timedelta(int(number) - 1)
        elif month.isdigit():
            date = read_date(f"{year}-{month}-{day.rstrip('stndrh')}")
        else:
            date = read_date(f"{day} {month} {year}")
        return date - dt.timedelta(shift)
    return None


@functools.lru_cache(maxsize=64)
def names_a_day(pattern: str) -> bool:
    """Whether the day can be told from the text that a pattern gives."""
    days = (GameDay(date, "x", _PROBES[1]) for date in _PROBES)
    return all(date_in(pattern, fill(pattern, day), day) == day.date for day in days)


def require_known(pattern: str) -> None:
    if stray := re.search(r"\{[^{}]*\}?|\}", _PLACEHOLDER.sub("", pattern)):
        known = ", ".join(f"{{{name}}}" for name in _EXPRESSIONS)
        raise BadInput("bad_settings", f"{stray[0]} cannot be filled in. Use {known}.")


def require_a_day(pattern: str) -> None:
    """Refuses a pattern with an unknown part, or one that gives two days the same text."""
    require_known(pattern)
    if not names_a_day(pattern):
        mend = "It needs {date} or {number}, or else {year}, {month} and {day}"
        raise BadInput("bad_settings", f"It would give two days one name. {mend}.")
