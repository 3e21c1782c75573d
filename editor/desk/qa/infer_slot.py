"""Infers the date and mode of a puzzle that is being adopted, from its content or its file name."""

import contextlib
import datetime as dt
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import FileFinding
from editor.exchange.boards.slots import mode_in_name
from editor.exchange.dates import DateOrder, date_in_name, read_date, without_time
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import valid_unicode
from editor.store.puzzles import Slot, slot_of
from editor.store.workspace import puzzle_name


def mode_in(desk: Desk, folder: Path, name: Path) -> str | None:
    """The mode that is named in a file's path inside `folder`, or else in `folder`'s own name."""
    modes = desk.catalog.modes
    named = mode_in_name(name, modes) or mode_in_name(Path(folder.resolve().name), modes)
    # There is no Kids Mega. Returning that name gets the file refused, whereas with None its mode
    # would be inferred from its size, and a board meant for children would be adopted as a Mega.
    return named if named in (*modes, "kids-mega") else None


def slot_for(desk: Desk, name: Path, fields: JsonObject, order: DateOrder | None) -> Slot:
    # A game fetches DATE-MODE.json by name, so such a name beats the date inside the file.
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


def stated_date(fields: JsonObject, slot: Slot, order: DateOrder | None) -> dt.date:
    """The date inside a file, or else the slot's. If they differ, `verify` will report it."""
    with contextlib.suppress(BadInput):
        return _day(fields.get("date"), order)
    return slot[0]


def name_faults(desk: Desk, name: Path, slot: Slot, order: DateOrder | None) -> list[FileFinding]:
    """A fault if the file's name gives another date or mode than the one it was adopted for.

    `verify` cannot find this, because the file has a new name in approved/.
    """
    date, mode = slot[0], mode_in_name(name, desk.catalog.modes)
    with contextlib.suppress(BadInput):
        date = read_date(date_in_name(name), order)
    if date == slot[0] and (mode == slot[1] or mode not in desk.catalog.modes):
        return []
    message = (
        f"It came from {valid_unicode(name.as_posix())}, whose name gives another date or mode."
    )
    return [FileFinding(puzzle_name(*slot), message)]
