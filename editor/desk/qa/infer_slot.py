"""Finds the date and mode of a puzzle made before Handcap, in its content or its name."""

import contextlib
import datetime as dt
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import FileFinding
from editor.exchange.boards.slots import date_in_name, mode_in_name
from editor.exchange.dates import DateOrder, read_date, without_time
from editor.exchange.reading import valid_unicode
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.puzzles import (
    Slot,
    slot_of,
)
from editor.store.workspace import puzzle_name


def mode_in(desk: Desk, folder: Path, name: Path) -> str | None:
    """The mode that a file's path names, below the archive's folder or else in that folder."""
    modes = desk.catalog.modes
    named = mode_in_name(name, modes) or mode_in_name(Path(folder.resolve().name), modes)
    # Taken for what it says, Kids Mega is refused. By its size, it would pass for another mode.
    return named if named in (*modes, "kids-mega") else None


def slot_for(desk: Desk, name: Path, fields: JsonObject, order: DateOrder | None) -> Slot:
    # Games fetch DATE-MODE.json by its name, so that is the day on which players met it.
    fetched = slot_of(name.name)
    date = fetched[0] if fetched else fields.get("date") or date_in_name(name)
    mode = fields.get("mode")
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


def name_faults(desk: Desk, name: Path, slot: Slot, order: DateOrder | None) -> list[FileFinding]:
    """A note if the content has overruled the file's name. Nothing in approved/ would show it."""
    date, mode = slot[0], mode_in_name(name, desk.catalog.modes)
    with contextlib.suppress(BadInput):
        date = read_date(date_in_name(name), order)
    if date == slot[0] and (mode == slot[1] or mode not in desk.catalog.modes):
        return []
    message = (
        f"It came from {valid_unicode(name.as_posix())}, whose name gives another date or mode."
    )
    return [FileFinding(puzzle_name(*slot), message)]
