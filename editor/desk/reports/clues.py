"""What a report says of its puzzle, in the words that a player used."""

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
_SAY_NOTHING = {
    *("daily", "todays", "the", "one", "for", "puzzle", "game", "mode", "board", "version"),
    *("any", "all", "unknown", "unsure", "not", "sure", "dont", "know", "none", "na"),
}


class Clues(NamedTuple):
    """The days, modes and letters that a report may be about. An empty one rules nothing out."""

    days: tuple[dt.date, ...] = ()
    modes: tuple[str, ...] = ()
    board: str = ""
    reading: str = ""  # for the team: how a date that was not written in full was taken

    @property
    def slot(self) -> Slot | None:
        """The slot, if the days and modes leave only one."""
        return (self.days[0], self.modes[0]) if len(self.days) == len(self.modes) == 1 else None

    def allow(self, date: dt.date, mode: str) -> bool:
        return date in (self.days or [date]) and mode in (self.modes or [mode])


def read_clues(
    desk: Desk, date: str, mode: str, board: str = "", order: DateOrder | None = None
) -> Clues:
    """Raises BadInput for a date or a mode that means nothing."""
    modes, date = _modes(desk, mode), date.strip()
    try:
        days = [read_date(without_time(date), order)] if re.search(r"\w", date) else []
        return Clues(tuple(days), modes, board.strip())
    except BadInput:

        def has_puzzle(day: dt.date) -> bool:
            return any(desk.archive.has(day, each) for each in modes or desk.catalog.modes)

        if not (days := sorted(recalled_days(date, desk.today, order, has_puzzle))):
            raise
    first, last = full_day(days[0]), full_day(days[-1])
    taken = {1: first, 2: f"{first} or {last}"}.get(len(days), f"{first} to {last}")
    return Clues(tuple(days), modes, board.strip(), f"{quoted(date)} was taken as {taken}.")


def _modes(desk: Desk, text: str) -> tuple[str, ...]:
    """The modes that fit every word of a description such as "kids 3x3"."""
    if named := _named(desk, text):
        return (named,)
    plain = re.sub("['\u2019/]", "", text.lower())
    words = [w for w in re.findall(r"[^\W_]+", _SIZE.sub(" ", plain)) if w not in _SAY_NOTHING]
    sizes = [int(size) for size in _SIZE.findall(plain)]
    if not (words or sizes):
        return ()
    named = _named(desk, " ".join(words))
    fitting = tuple(
        mode
        for mode in ([named] if named else desk.catalog.modes)
        if (named or {*words} <= _words_for(desk, mode))
        and all(_has_size(desk, mode, size) for size in sizes)
    )
    return fitting or (desk.catalog.mode(text).name,)  # which says what is wrong with it


def _named(desk: Desk, text: str) -> str | None:
    """The mode with this name in Handcap, or in the team's own game."""
    theirs = {
        mode_name(name): own for form in desk.settings.formats for own, name in form.modes.items()
    }
    mode = desk.catalog.find(text) or desk.catalog.find(theirs.get(mode_name(text)))
    return mode.name if mode else None


def _words_for(desk: Desk, name: str) -> set[str]:
    mode = desk.catalog.modes[name]
    own = re.findall(r"[^\W_]+", f"{name} {mode.label} {desk.catalog.game(name).name}".lower())
    return {*own, *(_FOR_KIDS if mode.audience is Audience.KIDS else _FOR_ADULTS)}


def _has_size(desk: Desk, mode: str, size: int) -> bool:
    game = desk.catalog.game(mode)
    sized = game.modes_for([["a"] * size] * size) if isinstance(game, Traceable) else []
    return any(each.name == mode for each in sized)
