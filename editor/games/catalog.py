"""The games that a desk serves, found by mode."""

import re
from collections.abc import Iterable
from typing import Any

from editor.errors import BadInput, did_you_mean
from editor.games.bridge.game import BridgeGame
from editor.games.grid.game import GridGame
from editor.games.ladder.game import LadderGame
from editor.games.protocol import AnyGame, Game, Mode
from editor.phrases import quoted

GAMES: tuple[Game[Any, Any, Any, Any], ...] = (GridGame(), LadderGame(), BridgeGame())


class Catalog:
    """The built-in games and any others, with their modes."""

    def __init__(self, extra: Iterable[AnyGame] = ()) -> None:
        self.games: dict[str, AnyGame] = {game.name: game for game in (*GAMES, *extra)}
        self.modes = {mode.name: mode for game in self.games.values() for mode in game.modes}
        self._game_of = {mode.name: game for game in self.games.values() for mode in game.modes}

    def mode(self, text: object) -> Mode:
        """The mode that a person means by a name such as "Kids Classic". Raises BadInput."""
        name = re.sub(r"[\s_-]+", "-", str(text).strip().lower())
        if name in self.modes:
            return self.modes[name]
        # Kids Mega is no slip of the keys, so the nearest name would be the wrong advice.
        hint = " There is no Kids Mega." if name == "kids-mega" else did_you_mean(name, self.modes)
        known = ", ".join(self.modes)
        raise BadInput(
            "unknown_mode", f"{quoted(text)} is not a mode.{hint} The modes are {known}."
        )

    def game(self, mode: str) -> AnyGame:
        return self._game_of[mode]

    def label(self, mode: str) -> str:
        return self.modes[mode].label if mode in self.modes else mode
