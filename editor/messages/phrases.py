"""How words, counts and dates are written in messages."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

# Spelt out because strftime follows the locale, and some of these phrases are stored.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
NO_DEFINITION = "The glossary has no definition of it."


def short_day(day: dt.date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]}"


def span_of_days(first: dt.date, last: dt.date) -> str:
    return full_day(first) if first == last else f"{full_day(first)} to {full_day(last)}"


def full_day(day: dt.date | None) -> str:
    return f"{WEEKDAYS[day.weekday()][:3]} {short_day(day)} {day.year}" if day else "No date"


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def counted(number: int, noun: str) -> str:
    """Such as "1 board" or "1,200 boards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_words(words: Iterable[str], most: int = 4) -> str:
    """Such as "CAT, DOG and EEL", or "CAT, DOG and 3 more" if there are more than `most`."""
    every = list(words)
    shown = [word.upper() for word in every[:most]]
    if len(every) > most:
        shown.append(f"{len(every) - most} more")
    return joined(shown)


def joined(parts: Sequence[str]) -> str:
    """Such as "one, two and three"."""
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def printable(text: str) -> str:
    """Text from outside, with nothing left in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def valid_unicode(text: str) -> str:
    """Puts ? for the stray bytes that arguments and file names can carry, and JSON cannot."""
    return text.encode(errors="replace").decode()


def quoted(value: object, most: int = 60) -> str:
    """Someone else's text in quotes, on one line, and cut short after `most` characters."""
    text = printable(str(value)).replace("\n", "\\n")
    return f'"{text[:most]}{"…" if len(text) > most else ""}"'


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lays rows out as lines of text, with their columns aligned."""
    widths = [max(len(row[index]) for row in rows) for index in range(len(rows[0]))] if rows else []
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def word_rows(words: Iterable[Mapping[str, Any]]) -> list[list[str]]:
    """A table of words as the commands report them, with its headings."""

    def row(word: Mapping[str, Any]) -> list[str]:
        rank = f"{word['rank']:,}" if word["rank"] else "-"
        asked = "? " if word.get("to_check") else ""
        return [word["word"].upper(), word["verdict"], rank.rjust(7), asked + word["reason"]]

    return [["Word", "Verdict", "   Rank", "Why"], *map(row, words)]
