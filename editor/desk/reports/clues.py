"""Reads a player's description of a puzzle, such as "last Tuesday" and "the kids 3x3"."""

import datetime as dt
import re
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.exchange.dates import DateOrder, read_date, without_time
from editor.exchange.recalled_dates import recalled_days
from editor.games.abilities import Traceable
from editor.games.protocol import mode_name
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day, quoted
from editor.store.puzzles import Slot
from editor.words.verdict import Audience

_SIZE = re.compile(r"\b(\d) ?(?:[x×*]|by) ?\1\b")
_FOR_KIDS = {"kid", "kids", "child", "children", "childrens", "junior"}
_FOR_ADULTS = {"adult", "adults", "general", "normal", "regular", "standard", "main"}
# Words that do not help to tell one mode from another.
_FILLER = {"daily", "todays", "the", "one", "for", "puzzle", "game", "mode", "board", "version"}
_UNSURE = {"any", "all", "unknown", "unsure", "not", "sure", "dont", "know", "none", "na"}
_IGNORED = _FILLER | _UNSURE


class Clues(NamedTuple):
    """The days, modes and letters that a report may be about. An empty field allows any."""

    days: tuple[dt.date, ...] = ()
    modes: tuple[str, ...] = ()
    board: str = ""
    reading: str = ""  # a sentence for the team on how a vague date was understood

    @property
    def slot(self) -> Slot | None:
        """The slot, if the days and modes leave only one."""
        return (self.days[0], self.modes[0]) if len(self.days) == len(self.modes) == 1 else None

    def allow(self, date: dt.date, mode: str) -> bool:
        return (not self.days or date in self.days) and (not self.modes or mode in self.modes)


def read_clues(
    desk: Desk, date: str, mode: str, board: str = "", order: DateOrder | None = None
) -> Clues:
    """Reads a report's date, mode and letters. Raises BadInput if one cannot be understood."""
    modes = _modes(desk, mode)
    date = date.strip()

    def has_puzzle(day: dt.date) -> bool:
        return any(desk.archive.has(day, name) for name in modes or desk.catalog.modes)

    try:
        days = [read_date(without_time(date), order)] if re.search(r"\w", date) else []
        return Clues(tuple(days), modes, board.strip())
    except BadInput:
        # It is not a full date, but it may be something like "yesterday" or "5 March".
        days = sorted(recalled_days(date, desk.today, order, has_puzzle))
        if not days:
            raise
    return Clues(tuple(days), modes, board.strip(), f"{quoted(date)} was taken as {_span(days)}.")


def _span(days: list[dt.date]) -> str:
    first, last = full_day(days[0]), full_day(days[-1])
    if len(days) == 1:
        return first
    return f"{first} or {last}" if len(days) == 2 else f"{first} to {last}"


def _modes(desk: Desk, text: str) -> tuple[str, ...]:
    """The modes that fit every word of a description such as "kids 3x3"."""
    if named := _named(desk, text):
        return (named,)
    plain = re.sub("['\u2019/]", "", text.lower())
    words = [w for w in re.findall(r"[^\W_]+", _SIZE.sub(" ", plain)) if w not in _IGNORED]
    sizes = [int(size) for size in _SIZE.findall(plain)]
    if not (words or sizes):
        return ()
    if named := _named(desk, " ".join(words)):
        candidates = [named]
    else:
        candidates = [mode for mode in desk.catalog.modes if set(words) <= _words_for(desk, mode)]
    fitting = [mode for mode in candidates if all(_has_size(desk, mode, size) for size in sizes)]
    if not fitting:
        return (desk.catalog.mode(text).name,)  # This raises the usual error for an unknown mode.
    return tuple(fitting)


def _named(desk: Desk, text: str) -> str | None:
    """The mode with this name in Handcap, or in the team's own game."""
    ours_by_theirs = {
        mode_name(theirs): ours
        for form in desk.settings.formats
        for ours, theirs in form.modes.items()
    }
    mode = desk.catalog.find(text) or desk.catalog.find(ours_by_theirs.get(mode_name(text)))
    return mode.name if mode else None


def _words_for(desk: Desk, name: str) -> set[str]:
    """The words that a player might use to describe a mode."""
    mode = desk.catalog.modes[name]
    names = re.findall(r"[^\W_]+", f"{name} {mode.label} {desk.catalog.game(name).name}".lower())
    return set(names) | (_FOR_KIDS if mode.audience is Audience.KIDS else _FOR_ADULTS)


def _has_size(desk: Desk, mode: str, size: int) -> bool:
    """Whether a mode's board is `size` by `size` tiles."""
    game = desk.catalog.game(mode)
    if not isinstance(game, Traceable):
        return False
    any_board = [["a"] * size for _ in range(size)]
    return any(fitting.name == mode for fitting in game.modes_for(any_board))
