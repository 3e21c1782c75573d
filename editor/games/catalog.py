"""The games that a desk serves, found by mode."""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from editor.errors import BadInput, did_you_mean
from editor.games.protocol import Game, Mode
from editor.phrases import quoted

# Each is a package here, with `modes.MODES` and `game.GAME`. A game is loaded only once it is used.
GAMES = ("grid", "ladder", "bridge")


class Catalog:
    def __init__(self, extra: Iterable[Game[Any]] = ()) -> None:
        self._loaded = {game.name: game for game in extra}
        by_game = {
            name: import_module(f"editor.games.{name}.modes").MODES.values() for name in GAMES
        }
        by_game |= {name: game.modes for name, game in self._loaded.items()}
        self.game_names = list(by_game)
        self.modes: dict[str, Mode] = {m.name: m for modes in by_game.values() for m in modes}
        self._game_of = {mode.name: name for name, modes in by_game.items() for mode in modes}

    def mode(self, text: object) -> Mode:
        """The mode as a person might write it, such as "Kids Classic"."""
        name = re.sub(r"[\s_-]+", "-", str(text).strip().lower())
        if name in self.modes:
            return self.modes[name]
        # Kids Mega is no slip of the keys, so the nearest name would be the wrong advice.
        hint = " There is no Kids Mega." if name == "kids-mega" else did_you_mean(name, self.modes)
        known = ", ".join(self.modes)
        raise BadInput(
            "unknown_mode", f"{quoted(text)} is not a mode.{hint} The modes are {known}."
        )

    def game(self, mode: str) -> Game[Any]:
        return self.named(self._game_of[mode])

    def named(self, name: str) -> Game[Any]:
        if name not in self._loaded:
            self._loaded[name] = import_module(f"editor.games.{name}.game").GAME
        return self._loaded[name]

    def label(self, mode: str) -> str:
        return self.modes[mode].label if mode in self.modes else mode
