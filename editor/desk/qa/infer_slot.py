"""Finds the date and mode of a puzzle made before Handcap, in its content or its name."""

import contextlib
import datetime as dt
import re
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import Note
from editor.errors import BadInput
from editor.exchange.dates import DateOrder, read_date, without_time
from editor.exchange.reading import tidy_keys, valid_unicode
from editor.games.published import JsonObject
from editor.store.puzzles import (
    Slot,
    parse_puzzle,
    puzzle_text,
    slot_of,
)
from editor.store.workspace import puzzle_name

_DATE_IN_A_NAME = re.compile(
    r"(?<!\d)(?:(\d{4})(\d\d)(\d\d)|\d{4}[-_. ]\d\d?[-_. ]\d\d?|\d\d?[-_. ]\d\d?[-_. ]\d{4})(?!\d)"
)


def _date_in(name: Path) -> str | None:
    """The date in a path. The file's name comes first, since a folder may name only the month."""
    for count in range(1, len(name.parts) + 1):
        if match := _DATE_IN_A_NAME.search("-".join(name.parts[-count:])):
            return "-".join(match.groups()) if match[1] else re.sub("[_ ]", "-", match[0])
    return None


def _mode_in(desk: Desk, name: Path) -> str | None:
    """The mode in a path, by whole words in any order: kids/mini is Kids Mini, "gemini" nothing."""
    parts = {mode: set(mode.split("-")) for mode in desk.catalog.modes}
    meanings = {part: {part} for each in parts.values() for part in each}
    meanings |= {mode.replace("-", ""): each for mode, each in parts.items()}
    text = _DATE_IN_A_NAME.sub(" ", name.as_posix().lower())
    words = re.findall("[a-z]+", text) + re.findall("[a-z0-9]+", text)
    named = {part for word in words for part in meanings.get(word, ())}
    return next((m for m in parts if parts[m] == named), "-".join(sorted(named)) or None)


def date_text(folder: Path, name: Path) -> object:
    with contextlib.suppress(BadInput):
        return tidy_keys(parse_puzzle(puzzle_text(folder / name))).get("date") or _date_in(name)
    return None


def slot_for(
    desk: Desk, folder: Path, name: Path, fields: JsonObject, order: DateOrder | None
) -> Slot:
    # Games fetch DATE-MODE.json by its name, so that is the day on which players met it.
    fetched = slot_of(name.name)
    date = fetched[0] if fetched else fields.get("date") or _date_in(name)
    mode = fields.get("mode") or _mode_in(desk, name) or _mode_in(desk, Path(folder.resolve().name))
    if not (date and mode):
        lacking = "mode" if date else "date"
        message = f'Neither its content nor its name gives a "{lacking}".'
        raise BadInput("bad_file", f"{message} Name it like 2024-03-05-classic.json.")
    return _day(date, order), desk.catalog.mode(mode).name


def _day(value: object, order: DateOrder | None) -> dt.date:
    return read_date(without_time(value) if isinstance(value, str) else value, order)


def own_date(fields: JsonObject, slot: Slot, order: DateOrder | None) -> dt.date:
    """The date that a file gives. One that is not the slot's is a fault, and is kept as such."""
    with contextlib.suppress(BadInput):
        return _day(fields.get("date"), order)
    return slot[0]


def name_faults(desk: Desk, name: Path, slot: Slot, order: DateOrder | None) -> list[Note]:
    """A note if the content has overruled the file's name. Nothing in approved/ would show it."""
    date, mode = slot[0], _mode_in(desk, name)
    with contextlib.suppress(BadInput):
        date = read_date(_date_in(name), order)
    if date == slot[0] and (mode == slot[1] or mode not in desk.catalog.modes):
        return []
    message = (
        f"It came from {valid_unicode(name.as_posix())}, whose name gives another date or mode."
    )
    return [Note(puzzle_name(*slot), message)]
