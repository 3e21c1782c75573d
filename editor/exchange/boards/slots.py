"""Finds a board's date and mode: in any of its fields, in its file's name, or by its size."""

import contextlib
import datetime as dt
import re
from collections.abc import Collection, Sequence
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple

from editor.exchange.boards.inference import OTHER_DAY
from editor.exchange.boards.questions import Ambiguous, Answers, one_of
from editor.exchange.dates import date_in_name, date_text, name_without_dates, read_date
from editor.exchange.game_format.places import Place, name_of, own_place, place_text, value_at, walk
from editor.exchange.game_format.tables import GameFormat
from editor.games.protocol import Mode, mode_name
from editor.messages.errors import BadInput
from editor.words.verdict import Audience

THE_NAME = "the file's name"
BY_SIZE = "its size"
GIVE_THE_MODE = "choose the mode (--mode)"
_WHEN_IT_WAS_MADE = re.compile(r"\b(creat|generat|updat|modif|export|edit|built|saved|seed)")
_ANOTHER_DAY = re.compile(rf"{OTHER_DAY.pattern}|\b(expir|until|end|clos|reveal|to$)")


class BoardOrigin(NamedTuple):
    """What is known of a board apart from its content."""

    path: PurePath = PurePath()
    is_alone: bool = True  # in its file, whose name may then give its date
    mode: str | None = None  # for a board that names none
    mode_from: str = "--mode"
    answers: Answers = MappingProxyType({})
    agreed: Sequence[GameFormat] = ()  # how the puzzles that it came with are read
    has_shipped: bool = False  # If so, two words are a ladder, since a bridge would have its links.

    @property
    def date(self) -> str | None:
        """The date in the file's name. Folders count where the name is a bare day: 03/05.json."""
        parts = self.path.parts[-3:] if self.path.stem.isdigit() else self.path.parts[-1:]
        return date_in_name(PurePath(*parts)) if self.is_alone else None

    def slot_by(self, form: GameFormat) -> tuple[dt.date, str | None] | None:
        """The date and mode that the end of the path gives, if it is a name of this format."""
        name = "/".join(self.path.parts[-1 - form.file.count("/") :])
        return form.slot_named(name) if self.is_alone else None

    def mode_among(self, modes: Collection[str]) -> str:
        """What the file's name says of its mode, and its folder's if that says nothing else."""
        folder = PurePath(self.path.parent.name)
        is_a_mode = mode_in_name(folder, modes) == mode_name(folder)
        return (
            mode_in_name(folder / self.path.name if is_a_mode else PurePath(self.path.name), modes)
            or ""
        )


def mode_in_name(name: PurePath, modes: Collection[str]) -> str | None:
    """The mode in a path, by whole words in any order: kids/mini is Kids Mini, "gemini" nothing.

    Words of modes that together name none, such as "kids", are given as they are.
    """
    parts = {mode: set(mode.split("-")) for mode in modes}
    meanings = {part: {part} for each in parts.values() for part in each}
    meanings |= {mode.replace("-", ""): each for mode, each in parts.items()}
    text = name_without_dates(name.as_posix().lower())
    words = re.findall("[a-z]+", text) + re.findall("[a-z0-9]+", text)
    named = {part for word in words for part in meanings.get(word, ())}
    return next((m for m in parts if parts[m] == named), "-".join(sorted(named)) or None)


def _day(text: str) -> dt.date | str:
    with contextlib.suppress(BadInput):
        return read_date(text)
    return text


def _is_of_another_day(place: Place) -> bool:
    return any(_ANOTHER_DAY.search(name_of(place[:n])) for n in range(1, len(place) + 1))


def infer_date(document: object, named: str | None, answers: Answers) -> Place | None:
    """The field that holds the puzzle's date. None if it has none, or its file's name rules."""
    if own := own_place(document, "date"):
        return own if date_text(value_at(document, own)) else None
    days = {
        place: _day(text)
        for place, value in walk(document)
        if (text := date_text(value)) and not _WHEN_IT_WAS_MADE.search(name_of(place))
    }
    if not days or answers.get("date") == THE_NAME:
        return None
    if named and isinstance(_day(named), dt.date) and "date" not in answers:
        agreeing = [p for p, day in days.items() if day == _day(named) or isinstance(day, str)]
        if not agreeing and not all(map(_is_of_another_day, days)):
            raise Ambiguous("date", "the date", [*map(place_text, days), THE_NAME])
        return agreeing[0] if agreeing else None
    own_days = {place: day for place, day in days.items() if not _is_of_another_day(place)}
    if own_days and "date" not in answers:
        days = own_days
    return one_of(days, "date", "the date", answers)


def named_like_a_mode(document: object) -> Place | None:
    """A field that holds the game's own name for a mode, which nothing in its value can show."""
    texts = (place for place, value in walk(document) if isinstance(value, str) and value)
    return next((place for place in texts if re.search(r"\b(mode|variant)$", name_of(place))), None)


def mode_that_fits(fitting: Sequence[Mode], size: int, hint: str, enabled: Collection[str]) -> Mode:
    """The one general mode among those of a board's size, or the Kids one if `hint` says "kid"."""
    audience = Audience.KIDS if "kid" in hint.lower() else Audience.GENERAL
    modes = [mode for mode in fitting if mode.audience is audience]
    modes = [mode for mode in modes if mode.name in enabled] or modes
    if len(modes) > 1:
        names = " or ".join(mode.name for mode in modes)
        message = f'It has no "mode", and a {size}×{size} board could be {names}: {GIVE_THE_MODE}.'
        raise BadInput("ambiguous", message)
    if not modes:
        message = f'It has no "mode", and no {audience} mode is {size}×{size}.'
        raise BadInput("unknown_mode", f"{message} Add one in Settings, or {GIVE_THE_MODE}.")
    return modes[0]
