"""Tells which puzzles one of a site's other files speaks of, such as an index or a page.

This only decides whether to name a file to a person. Nothing is written on the strength of it.
"""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from editor.exchange.dates import month_number
from editor.exchange.game_format.tables import GameFormat
from editor.games.published import JsonObject
from editor.messages.phrases import MONTHS
from editor.store.puzzles import Slot

_MONTH = rf"\b({'|'.join(month[:3].lower() for month in MONTHS)})[a-z]*\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-./]?(\d\d|\d(?=\D))[-./]?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-./](\d\d?)[-./](\d{4})")
_MONTH_FIRST = re.compile(rf"{_MONTH} {_DAY},? (\d{{4}})")
_DAY_FIRST = re.compile(rf"(?<!\d){_DAY} {_MONTH},? (\d{{4}})")
_FILE_NAME = re.compile(r"(?<![\w-])[\w-]++\.\w+")
# What parts a board's tiles or rows, in one text or in a list. A key that follows is no tile.
_BETWEEN_TILES = re.compile(r"""["']\s*(?:,|\]\s*,\s*\[)\s*["'](?!\w+["']\s*:)|\\n|[ /|;-]""")
_DIGITS_IN_A_DATE = 6
_SHORT_FILE = 300  # characters; any number in a file this short is there for a reason


class Mention(NamedTuple):
    """The ways, besides its date, in which another file might speak of a puzzle."""

    texts: set[str]  # its file's name and its letters
    number: int | None

    @classmethod
    def of(cls, date: dt.date, file: str, puzzle: JsonObject, form: GameFormat | None) -> "Mention":
        number = form.day(date).number if form and form.first_day else None
        name = PurePosixPath(file.lower())
        digits = len(re.findall(r"\d", name.stem))
        texts = {re.sub("[^a-z]", "", str(puzzle.get("letters", "")).lower())}
        if digits:
            texts.add(name.name)
        if digits >= _DIGITS_IN_A_DATE:  # A link may have just that.
            texts.add(name.stem)
        return cls(texts - {""}, number)


def mentioned(name: str, text: str, mentions: Mapping[Slot, Mention]) -> set[Slot]:
    """The puzzles that a file speaks of, or is named for. Bare numbers count only in JSON."""
    text = text.lower()
    tokens = {*_FILE_NAME.findall(text), *re.findall(r"\d+", text)}
    tokens.update(re.findall(r"\d[\d_-]*", text))  # such as the month that names a file
    tokens.update(re.findall(r"[a-z]{9,36}", text + " " + _BETWEEN_TILES.sub("", text)))
    days = _days_in(text)
    for part in PurePosixPath(name).with_suffix("").parts:
        if _YEAR_FIRST.fullmatch(part) or _YEAR_LAST.fullmatch(part):
            days |= _days_in(part)
    slots = {
        slot
        for slot, mention in mentions.items()
        if _parts(slot[0]) in days or not mention.texts.isdisjoint(tokens)
    }
    if not name.lower().endswith(".json"):
        return slots
    numbered = {slot for slot, mention in mentions.items() if str(mention.number) in tokens}
    if len(text) < _SHORT_FILE and re.search("latest|count|current|today|last", name + text):
        counts = set(re.findall(r'(?:count|total)\w*"\s*:\s*(\d+)', text))
        counted = (slot for at, slot in enumerate(sorted(mentions), 1) if str(at) in counts)
        return {*slots, *numbered, *counted}
    return slots or (numbered if 2 * len(numbered) > len(mentions) > 1 else set())


def lists_puzzles(slots: set[Slot], latest: Iterable[Slot]) -> bool:
    """Whether speaking of these puzzles makes a file a list of them, or a pointer to the latest."""
    return len({date for date, _ in slots}) > 1 or not slots.isdisjoint(latest)


def _parts(date: dt.date) -> tuple[int, int, int]:
    return date.year, date.month, date.day


def _days_in(text: str) -> set[tuple[int, int, int]]:
    """The year, month and day of each date in a text. One such as 1/2/2027 counts both ways."""
    days = [*_YEAR_FIRST.findall(text)]
    for one, other, year in _YEAR_LAST.findall(text):
        days += [(year, one, other), (year, other, one)]
    days += [(year, month_number(month), day) for month, day, year in _MONTH_FIRST.findall(text)]
    days += [(year, month_number(month), day) for day, month, year in _DAY_FIRST.findall(text)]
    return {(int(year), int(month), int(day)) for year, month, day in days}
