"""Reads a day as a player recalls it, such as "yesterday" or "Dec 24".

A player may mean any of several days, so the result is a list. Whatever is written as a date is
read by `dates.read_date`; this module only supplies what the player left out, such as the year.
"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable

from editor.exchange import dates
from editor.exchange.dates import DateOrder, possible_days
from editor.messages.phrases import MONTHS, WEEKDAYS

_LONGEST = 80  # characters that are read
_YEARS_BACK = 10
_TWO_MONTHS = 62
_FILLER = re.compile(r"['\u2019]s\b|\b(?:on|the|in|puzzle|game|morning|afternoon|evening)\b|[?!,]")
# How many days ago each phrase may mean.
_DAYS_AGO = {
    **dict.fromkeys(("today", "tonight", "this", "now", "just now", "earlier today"), range(1)),
    **dict.fromkeys(("yesterday", "yday", "last night"), range(1, 2)),
    "day before yesterday": range(2, 3),
    "tomorrow": range(-1, 0),
    "this week": range(7),
    **dict.fromkeys(("last week", "a week ago"), range(1, 14)),
    **dict.fromkeys(("other day", "a few days ago", "recently"), range(8)),
}
_NUMBERS = {"a": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_HOLIDAYS = {
    **dict.fromkeys(("christmas day", "xmas day"), "dec 25"),
    **dict.fromkeys(("christmas eve", "xmas eve"), "dec 24"),
    **dict.fromkeys(("new year eve", "new years eve"), "dec 31"),
    **dict.fromkeys(("new year day", "new years day"), "jan 1"),
    "boxing day": "dec 26",
}
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|sept"
_HOLIDAY = "|".join(_HOLIDAYS).replace(" ", "(?:'s)?[ ]")
_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
_DAY_IN_PROSE = re.compile(
    rf"""\b(?:
        \d{{4}}-\d\d-\d\d
        | \d\d?[/.-]\d\d?[/.-](?:\d\d){{1,2}}
        | (?<![/\d])(?<!found\ )(?<!got\ )(?<!at\ )\d\d?/\d\d?(?![/\d]|\ (?:words|stars))
        | (?:{_MONTH})\.?\ ?(?:{_ORDINAL}|\d\d?)(?:,?\ 20\d\d)?
        | (?:{_ORDINAL}|\d\d?)(?:\ of)?\ ?(?:{_MONTH})(?:,?\ 20\d\d)?
        | (?:(?<=the\ )|(?<=day\ )){_ORDINAL}(?!\ (?:row|col|time|letter|word|tile|line|try))
        | (?:\d\d?|{"|".join(_NUMBERS)})\ days?\ ago
        | (?:last\ )?(?:{"|".join(WEEKDAYS)}|mon|tues?|weds|thu(?:rs?)?|fri)
        | (?:sat|sun|wed)(?='s)
        | this\ (?:morning|afternoon|evening)
        | {_HOLIDAY}
        | day\ before\ yesterday | today | tonight | yesterday | yday | last\ night | just\ now
        | last\ week | other\ day | a\ few\ days\ ago
    )(?=(?:'?s)?\b)""",
    re.IGNORECASE | re.VERBOSE,
)

HasPuzzle = Callable[[dt.date], bool]


def days_mentioned(text: str) -> list[re.Match[str]]:
    """Each phrase of a message that may name a day, for `recalled_days` to read."""
    return list(_DAY_IN_PROSE.finditer(text))


def recalled_days(
    text: str, today: dt.date, order: DateOrder | None, has_puzzle: HasPuzzle
) -> list[dt.date]:
    """The days that the text may mean, or none. `has_puzzle` helps to choose a missing year."""
    text = _FILLER.sub(" ", dates.without_time(text[:_LONGEST]).lower())
    text = " ".join(text.split()).rstrip(".")
    text = _HOLIDAYS.get(text, text)
    if ago := _days_ago(text, today):
        return [today - dt.timedelta(days) for days in ago]
    if dates.looks_like_a_date(dates.with_century(text)):
        return possible_days(dates.with_century(text), order)
    if re.search(r"\d{4}", text):
        # With its year given, a date in figures alone is no recollection: it must be exact.
        has_letters = re.search("[a-z]", text)
        return _whole_month(text) or (possible_days(text, order) if has_letters else [])
    return _days_with_no_year(text, today, order, has_puzzle)


def _days_ago(text: str, today: dt.date) -> range | None:
    """Reads "two days ago", "last Monday", "24th" and the phrases of `_DAYS_AGO`."""
    if match := re.fullmatch(rf"(\d\d?|{'|'.join(_NUMBERS)}) days? ago", text):
        days = _NUMBERS.get(match[1]) or int(match[1])
        return range(days, days + 1)
    match = re.fullmatch(r"(last |this )?([a-z]+)(?: night)?", text)
    if match and (weekday := dates.weekday_number(match[2])):
        days = (today.isoweekday() - weekday) % 7
        if match[1] == "last ":
            # "Last Monday" is either of the last two. Said on a Monday, it is only a week ago.
            return range(days or 7, days + 8, 7)
        return range(days, days + 1)
    if not text.isdigit() and (day_of_month := dates.day_number(text)):
        for days in range(_TWO_MONTHS):
            if (today - dt.timedelta(days)).day == day_of_month:
                return range(days, days + 1)
    return _DAYS_AGO.get(text)


def _days_with_no_year(
    text: str, today: dt.date, order: DateOrder | None, has_puzzle: HasPuzzle
) -> list[dt.date]:
    """Tries "Dec 24", "04/01" or "December" in each of the last years, and takes the likeliest."""
    text = re.sub(r"^([a-z]+)[-.]?(?=\d)", r"\1 ", text)  # dec24
    candidates: dict[object, list[list[dt.date]]] = defaultdict(list)
    for year in range(today.year - _YEARS_BACK, today.year + 2):
        if month := _whole_month(f"{text} {year}"):
            candidates["month"].append(month)
        # 04/01 is two different days, and each has its own likeliest year.
        for day in possible_days(f"{text} {year}", order) or possible_days(f"{text}/{year}", order):
            candidates[day.month, day.day].append([day])
    return [day for years in candidates.values() for day in _likeliest(years, today, has_puzzle)]


def _whole_month(text: str) -> list[dt.date]:
    """Every day of a month that is written as "december 2026", or none."""
    name, _, year = text.partition(" ")
    if not (dates.month_number(name) and year.isdigit()):
        return []
    return [
        day for number in range(1, 32) for day in possible_days(f"{number} {name} {year}", None)
    ]


def _likeliest(years: list[list[dt.date]], today: dt.date, has_puzzle: HasPuzzle) -> list[dt.date]:
    """Chooses among the same days in several years, which are given oldest first.

    The latest year in which they have come is preferred, then future years, then earlier ones.
    The first of those with a puzzle wins.
    """
    tomorrow = today + dt.timedelta(1)  # It has begun somewhere in the world.
    past = [days for days in reversed(years) if days[0] <= tomorrow]
    future = [days for days in years if days[0] > tomorrow]
    preferred = past[:1] + future + past[1:]
    for days in preferred:
        if any(map(has_puzzle, days)):
            return days
    return preferred[0]
