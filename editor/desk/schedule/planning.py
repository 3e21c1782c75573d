"""Puts themes on dates that have no board yet, so that their boards are generated around them."""

import datetime as dt
from collections.abc import Sequence

from editor.desk.core.desk import Desk
from editor.desk.proposals.proposing import open_slots
from editor.games.abilities import Themeable
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import Refused
from editor.messages.phrases import full_day


def open_modes(desk: Desk, date: dt.date, modes: Sequence[str] = ()) -> list[str]:
    """The modes that can have a theme and have no board on this date. By default, the team's."""
    empty = (mode for _, mode in open_slots(desk, date, 1, modes))
    return [mode for mode in empty if isinstance(desk.catalog.game(mode), Themeable)]


def planned(desk: Desk, date: dt.date) -> dict[str, Theme]:
    """The date's planned themes, by mode."""
    themes = desk.plans.themes
    return {mode: themes[date, mode] for mode in desk.catalog.modes if (date, mode) in themes}


def plan_theme(desk: Desk, date: dt.date, theme: Theme, modes: Sequence[str] = ()) -> list[str]:
    """Plans a theme for a date's empty slots, and returns lines that say what was planned.

    Each mode gets only the theme's words that suit it. A word that suits none is refused.
    """
    if not theme.title:
        raise Refused("bad_title", "Give the theme a title.")
    with desk.exclusively():
        empty = _require_open(desk, date, modes)
        misfits = {mode: _misfits(desk, theme, mode) for mode in empty}
        for word in theme.words:
            if all(word in faults for faults in misfits.values()):
                raise Refused("words_do_not_fit", misfits[empty[0]][word])
        for mode, faults in misfits.items():
            desk.plans.save((date, mode), theme.having(w for w in theme.words if w not in faults))
    lines = [f"Planned for {full_day(date)}: {theme}."]
    for mode, faults in misfits.items():
        label = desk.catalog.label(mode)
        lines += [f"Left out of {label}: {fault}" for fault in faults.values()]
    return lines


def clear_theme(desk: Desk, date: dt.date, modes: Sequence[str] = ()) -> str:
    """Takes the plan off a date. A board that was built from it keeps its theme."""
    with desk.exclusively():
        named = {desk.catalog.mode(mode).name for mode in modes}
        cleared = [mode for mode in planned(desk, date) if mode in named or not named]
        if not cleared:
            raise Refused("no_theme", f"No such theme is planned for {full_day(date)}.")
        for mode in cleared:
            desk.plans.save((date, mode), NO_THEME)
    return f"Took the planned theme off {full_day(date)}."


def _require_open(desk: Desk, date: dt.date, modes: Sequence[str]) -> list[str]:
    empty = open_modes(desk, date, modes)
    for mode in map(desk.catalog.offered_mode, modes):
        if not isinstance(game := desk.catalog.game(mode.name), Themeable):
            raise game.wrong_game()
        if mode.name not in empty:
            message = f"{full_day(date)} already has a {mode.label} board."
            raise Refused("slot_taken", f"{message} Build that around the theme instead.")
    if not empty:
        message = f"{full_day(date)} already has a board in every mode that can have a theme."
        raise Refused("slot_taken", f"{message} Build one of its boards around the theme instead.")
    return empty


def _misfits(desk: Desk, theme: Theme, mode: str) -> dict[str, str]:
    """The theme's words that cannot be used in this mode, each with the reason."""
    game = desk.catalog.game(mode)
    assert isinstance(game, Themeable)
    return {word: why for word in theme.words if (why := game.misfit(word, mode, desk.context))}
