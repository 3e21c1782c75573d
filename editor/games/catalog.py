"""The list of games, and the way to find a game or a mode by name."""

import dataclasses
import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Any

from editor.games.abilities import Configurable
from editor.games.bridge.game import BridgeGame
from editor.games.grid.game import GridGame
from editor.games.ladder.game import LadderGame
from editor.games.models import SettingsTable
from editor.games.protocol import AnyGame, Game, Mode, mode_name
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, did_you_mean
from editor.messages.phrases import full_day, quoted

GAMES: tuple[Game[Any, Any, Any, Any], ...] = (GridGame(), LadderGame(), BridgeGame())


class Catalog:
    """The built-in games and any others, with their modes."""

    def __init__(self, extra: Iterable[AnyGame] = ()) -> None:
        self.games: dict[str, AnyGame] = {game.name: game for game in (*GAMES, *extra)}
        self.modes: dict[str, Mode] = {}
        self._game_of: dict[str, AnyGame] = {}
        for game in self.games.values():
            for mode in game.modes:
                if mode.name in self.modes:
                    message = f'There is already a mode named "{mode.name}". Choose another name.'
                    raise BadInput("bad_settings", message)
                self._add(mode, game)

    def _add(self, mode: Mode, game: AnyGame) -> None:
        self.modes[mode.name] = mode
        self._game_of[mode.name] = game

    def configured(self, tables: Sequence[SettingsTable]) -> "Catalog":
        """Returns a new catalog of these games, with the modes that a team's settings give them."""
        return Catalog(
            game.configured(tables) if isinstance(game, Configurable) else game
            for game in self.games.values()
        )

    @property
    def starting_settings(self) -> str:
        """The games' tables for a new workspace's settings, as TOML."""
        games = (game for game in self.games.values() if isinstance(game, Configurable))
        return "\n".join(game.starting_settings for game in games)

    def advice_on_settings(self, modes: Iterable[str]) -> str:
        """What the games of these modes would tell a team whose workspace was made earlier."""
        games = {mode: self.game(mode) for mode in modes}
        advice = (g.advice_on(mode) for mode, g in games.items() if isinstance(g, Configurable))
        return " ".join(filter(None, advice))

    def recall(self, puzzle: JsonObject) -> None:
        """Adds a puzzle's mode as a retired one if it has left the settings, so that it opens."""
        for game in self.games.values():
            mode = game.shipped_mode(puzzle) if isinstance(game, Configurable) else None
            if mode and mode.name not in self.modes:
                self._add(dataclasses.replace(mode, is_optional=True, is_retired=True), game)

    @property
    def offered(self) -> dict[str, Mode]:
        """The modes in which new boards can be made."""
        return {name: mode for name, mode in self.modes.items() if not mode.is_retired}

    def find(self, text: object) -> Mode | None:
        """The mode with this name or, failing that, the only one with this label."""
        name = mode_name(text)
        if name in self.modes:
            return self.modes[name]
        labelled = [mode for mode in self.modes.values() if mode_name(mode.label) == name]
        return labelled[0] if len(labelled) == 1 else None

    def mode(self, text: object) -> Mode:
        """The mode that a person means by a name such as "Kids Classic". Raises BadInput."""
        if mode := self.find(text):
            return mode
        name = mode_name(text)
        # Kids Mega is not a typing mistake, so suggesting the nearest name would mislead.
        hint = " There is no Kids Mega." if name == "kids-mega" else did_you_mean(name, self.modes)
        known = ", ".join(self.offered)
        raise BadInput(
            "unknown_mode", f"{quoted(text)} is not a mode.{hint} The modes are {known}."
        )

    def offered_mode(self, text: object) -> Mode:
        """Like `mode`, but for a new board, so it also refuses a retired mode."""
        mode = self.mode(text)
        if mode.is_retired:
            message = f"{quoted(text)} is no longer a mode. Put it back in the settings to use it."
            raise BadInput("unknown_mode", message)
        return mode

    def game(self, mode: str) -> AnyGame:
        return self._game_of[mode]

    def label(self, mode: str) -> str:
        return self.modes[mode].label if mode in self.modes else mode

    def title(self, date: dt.date, mode: str) -> str:
        """Such as "Classic for Mon 4 Jan 2027"."""
        return f"{self.label(mode)} for {full_day(date)}"
