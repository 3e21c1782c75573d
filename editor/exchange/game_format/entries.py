"""The puzzles in a file that holds several: finding each by the format, and adding one."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from editor.exchange.game_format import patterns, reading
from editor.exchange.game_format.places import Place, value_at, with_value
from editor.exchange.game_format.tables import GameFormat
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day


class FileEntry(NamedTuple):
    place: Place
    date: dt.date | None
    mode: str | None  # None if neither the file nor the format says


def entries(form: GameFormat, name: str, document: object) -> Iterator[FileEntry]:
    """Each puzzle that a format finds in a file of this name."""
    for place in _places_like(form.entry_steps, document):
        text = "/".join([name, *map(str, place)])
        date = patterns.date_in(form.slot_pattern, text, form.day())
        mode = form.mode_named(form.slot_pattern, text)
        items = value_at(document, place)
        if not form.is_a_list:
            yield FileEntry(place, date, mode)
        elif isinstance(items, list):
            for at, item in enumerate(items):
                day = date or reading.date_of(form, item)
                if form.is_by_position and form.first_day:
                    day = form.first_day + dt.timedelta(at)
                stated = value_at(item, form.keys["mode"][0]) if "mode" in form.keys else None
                yield FileEntry((*place, at), day, form.own_mode(str(stated)) if stated else mode)


def _places_like(steps: Place, document: object, above: Place = ()) -> Iterator[Place]:
    if not steps:
        yield above
    elif isinstance(step := steps[0], int):
        yield from _places_like(steps[1:], value_at(document, (step,)), (*above, step))
    elif isinstance(document, dict):
        for key in filter(patterns.expression(step).fullmatch, document):
            yield from _places_like(steps[1:], document[key], (*above, key))


class SharedFile:
    """A document to which puzzles are added, each where its format puts it."""

    def __init__(self, name: str, document: object) -> None:
        self._name = name
        self.document = document
        self._lists: dict[Place, list[FileEntry]] = {}  # what each list holds, once it is known

    def add(self, form: GameFormat, date: dt.date, mode: str, entry: object) -> None:
        """Adds a puzzle. Raises BadInput if the file has no room for it."""
        day = form.day(date, mode)
        place = tuple(patterns.fill(s, day) if isinstance(s, str) else s for s in form.entry_steps)
        there = value_at(self.document, place)
        if form.is_a_list:
            items = there if isinstance(there, list) else []
            at = self._position(form, place, FileEntry(place, date, mode))
            entry = [*items[:at], entry, *items[at:]]
        elif there is not None:
            raise _taken()
        self.document = with_value(self.document, place, entry)

    def wrapped(self, form: GameFormat, date: dt.date, mode: str, *, is_new: bool) -> object:
        """The document with its other keys, which follow the latest puzzle: this date and mode.

        Only a new file is given the constants. The game's own keeps what it has.
        """
        document = self.document
        count = sum(1 for _ in entries(form, self._name, document))
        day = form.day(date, mode)._replace(puzzle_count=count)
        values = form.wrapper.values(day) if is_new else form.wrapper.following(day)
        for place, value in values.items():
            document = with_value(document, place, value)
        return document

    def _position(self, form: GameFormat, place: Place, new: FileEntry) -> int:
        assert new.date is not None
        if place not in self._lists:
            found = entries(form, self._name, self.document)
            self._lists[place] = [entry for entry in found if entry.place[:-1] == place]
        held = self._lists[place]
        at = len(held)
        if form.is_by_position and (wanted := form.day(new.date).number - 1) != at:
            if wanted < at:
                raise _taken()
            gap = full_day(new.date - dt.timedelta(wanted - at))
            fault = f"The game counts days by their place in the list, and {gap} has no puzzle."
            raise BadInput("bad_format", f"{fault} Approve one for that day first.")
        for index in reversed(range(len(held))):
            entry = held[index]
            if entry.date == new.date and entry.mode in (None, new.mode):
                raise _taken()
            if entry.date and entry.date != new.date:
                if (entry.date < new.date) != form.newest_first:
                    break
                at = index
        held.insert(at, new)
        return at


def _taken() -> BadInput:
    return BadInput(
        "bad_format", "The game's file has a puzzle for that day which was not adopted."
    )
