"""Reads a player's description of a puzzle, such as "last Tuesday", "#419" and "the kids 3x3"."""

import contextlib
import datetime as dt
import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.reports.mode_names import ModeNames, Modes
from editor.desk.site.homes import Homes
from editor.exchange.dates import DateOrder, possible_days, read_date, without_time
from editor.exchange.recalled_dates import days_mentioned, recalled_days
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day, quoted
from editor.store.puzzles import Slot

_NUMBER = re.compile(r"(?:#|\b(?:no|nr|number|puzzle|game|round|day)\b\.?) ?#?(\d{1,5})\b", re.I)
_BARE_NUMBER = re.compile(r"(?<![\w$£€.,:/-])(\d{1,5})(?![\w%/-]|[.,:]\d)")
_RELATIVE = re.compile(r"^\D*$|\bago\b", re.IGNORECASE)  # such as "today" or "Monday"
_BOARD = re.compile(r"\b[A-Za-z]{3,7}(?: ?/ ?[A-Za-z]{3,7}){2,5}\b")


class Clues(NamedTuple):
    """The days, modes and letters that a report may be about. An empty field allows any."""

    days: tuple[dt.date, ...] = ()
    modes: tuple[str, ...] = ()
    board: str = ""
    reading: str = ""  # a sentence for the team on how a vague date was understood
    sent: dt.date | None = None  # the day that the report was written
    favoured: tuple[str, ...] = ()  # the likelier modes
    numbered: tuple[Slot, ...] = ()  # the slots that have the number that was given
    doubt: str = ""  # a sentence on any clue that could not be read, and so was not used
    recalls_another_day: bool = False  # The player says that the word counted before.
    objects: bool = False  # The player wants the word taken out.

    @property
    def slot(self) -> Slot | None:
        """The slot, if the days and modes leave only one."""
        return (self.days[0], self.modes[0]) if len(self.days) == len(self.modes) == 1 else None

    def allow(self, date: dt.date, mode: str) -> bool:
        if self.numbered and (date, mode) not in self.numbered:
            return False
        return (not self.days or date in self.days) and (not self.modes or mode in self.modes)

    def or_else(self, other: "Clues") -> "Clues":
        """These clues, with the other's day, mode and letters where these give none."""
        when = self if self.days else other
        which = self if self.modes else other
        return when._replace(
            modes=which.modes,
            favoured=which.favoured,
            board=self.board or other.board,
            doubt=f"{self.doubt} {other.doubt}".strip(),
        )


def read_clues(
    desk: Desk, date: str, mode: str, board: str = "", order: DateOrder | None = None
) -> Clues:
    """Reads a report's date, mode and letters. Raises BadInput if one cannot be understood."""
    return ClueReader(desk, order).strictly(date, mode, board)


class ClueReader:
    """Reads clues, from cells that QA filled in or from a player's message.

    Each method takes `sent`, the day that the report was written, from which "yesterday" is
    counted. If that is not known, it is counted from today.
    """

    def __init__(self, desk: Desk, order: DateOrder | None = None) -> None:
        self._desk = desk
        self._order = order
        self._names = ModeNames(desk)

    def strictly(self, date: str, mode: str, board: str = "", sent: dt.date | None = None) -> Clues:
        """Raises BadInput if the date or the mode cannot be understood."""
        number = _NUMBER.search(f"{date} {mode}") or re.fullmatch(r"\s*(\d{1,5})\s*", date)
        if number:
            date, mode = (text.replace(number[0], "") for text in (date, mode))
        modes = self._names.described_by(mode)
        clues = self._dated(date.strip(), modes, sent)._replace(board=board.strip())
        if number and not clues.days:
            if not (slots := self._numbered(int(number[1]), modes)):
                raise BadInput("bad_date", self._no_such_number(number[0]))
            clues = _with_number(clues, number[0], slots)
        return clues

    def leniently(self, date: str, mode: str, board: str, sent: dt.date | None) -> Clues:
        """Like `strictly`, but what cannot be understood widens the search, and is told of."""
        with contextlib.suppress(BadInput):
            return self.strictly(date, mode, board, sent)
        clues = Clues(board=board.strip(), sent=sent)
        doubts = []
        number = " ".join(match[0] for match in _NUMBER.finditer(mode))
        for one_clue in ((date, ""), (number, ""), ("", _NUMBER.sub("", mode))):
            try:
                clues = clues.or_else(self.strictly(*one_clue, sent=sent))
            except BadInput as error:
                doubts.append(error.message)
        if days := possible_days(without_time(date), None):  # 04/01/2027 is tried both ways.
            clues = clues._replace(days=clues.days or tuple(days))
        return clues._replace(doubt=" ".join([*doubts, "The search was widened."]))

    def _dated(self, date: str, modes: Modes, sent: dt.date | None) -> Clues:
        clues = Clues(modes=modes.allowed, sent=sent, favoured=modes.favoured)
        if not re.search(r"\w", date):
            return clues
        try:
            return clues._replace(days=(read_date(without_time(date), self._order),))
        except BadInput:
            # It is not a full date, but it may be something like "yesterday" or "5 March".
            if not (days := self._recalled(date, modes, sent)):
                raise
        return _with_days(clues, date, days)

    def _recalled(self, text: str, modes: Modes, sent: dt.date | None) -> list[dt.date]:
        desk = self._desk

        def has_puzzle(day: dt.date) -> bool:
            return any(desk.archive.has(day, name) for name in modes.allowed or desk.catalog.modes)

        return recalled_days(text, sent or desk.today, self._order, has_puzzle)

    def in_message(self, message: str, sent: dt.date | None) -> Clues:
        """The clues in a player's own sentences. What cannot be a clue is passed over."""
        mentions = self._names.mentioned_in(message)
        modes = self._names.meant_by(mentions, message)
        board = _BOARD.search(message)
        clues = Clues((), modes.allowed, board[0] if board else "", "", sent, modes.favoured)
        # A number with nothing to mark it counts only straight after a mode's name: "Classic 419".
        bare = (_BARE_NUMBER.match(message, mention.end() + 1) for mention in mentions)
        alone = re.match(r"(\d{2,5})\n", message)  # as the whole subject
        for number in filter(None, [*_NUMBER.finditer(message), *bare, alone]):
            slots = self._numbered(int(number[1]), modes)
            if slots := [slot for slot in slots if self._desk.archive.has(*slot)]:
                return _with_number(clues, number[0], slots)
            if number[0].startswith("#"):
                clues = clues._replace(doubt=self._no_such_number(number[0]))
        phrases = {
            phrase[0]: set(possible_days(phrase[0], self._order))
            or set(self._recalled(phrase[0], modes, sent))
            for phrase in days_mentioned(message)
        }
        if not (phrases := {phrase: days for phrase, days in phrases.items() if days}):
            return clues
        days = set.intersection(*phrases.values()) or set.union(*phrases.values())
        is_from_today = sent is None and any(map(_RELATIVE.search, phrases))
        doubt = (
            "The ticket has no time, so its day was counted from today." if is_from_today else ""
        )
        return _with_days(clues, ", ".join(phrases), days)._replace(doubt=doubt)

    def phrases_in(self, message: str) -> list[re.Match[str]]:
        """Every phrase of a message that names a day, a mode or a board."""
        return [
            *self._names.mentioned_in(message),
            *days_mentioned(message),
            *_BOARD.finditer(message),
        ]

    def _numbered(self, number: int, modes: Modes) -> list[Slot]:
        firsts = self._first_days.items()
        allowed = modes.allowed or self._first_days
        return [(day + dt.timedelta(number - 1), mode) for mode, day in firsts if mode in allowed]

    def _no_such_number(self, text: str) -> str:
        if self._first_days:
            return f"No puzzle has the number {quoted(text)}."
        return (
            f"Handcap cannot tell which day {quoted(text)} is. Give the date of puzzle 1 as "
            "first_day, under [game_format] in handcap.toml."
        )

    @functools.cached_property
    def _first_days(self) -> dict[str, dt.date]:
        """The date of puzzle 1, for each mode that the team numbers."""
        homes = Homes(self._desk)
        first_days = {}
        for mode in self._desk.catalog.modes:
            files = [file for file in homes.templates if file.mode in (None, mode)]
            for table in (*files, homes.form_of(mode)):
                if table and table.first_day:
                    first_days[mode] = table.first_day
        return first_days


def _with_number(clues: Clues, text: str, slots: list[Slot]) -> Clues:
    return _with_days(clues, text, {date for date, _ in slots})._replace(numbered=tuple(slots))


def _with_days(clues: Clues, text: str, days: Iterable[dt.date]) -> Clues:
    ordered = sorted(days)
    first, last = full_day(ordered[0]), full_day(ordered[-1])
    if len(ordered) == 1:
        span = first
    else:
        span = f"{first} or {last}" if len(ordered) == 2 else f"{first} to {last}"
    return clues._replace(days=tuple(ordered), reading=f"{quoted(text)} was taken as {span}.")
