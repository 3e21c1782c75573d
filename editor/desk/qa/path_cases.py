"""Makes test cases from an approved puzzle: paths that the team's game should accept or refuse."""

import datetime as dt
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa.why import readable_puzzle
from editor.games.abilities import PathTested
from editor.games.published import PathCases
from editor.messages.errors import Refused, errors_about
from editor.store import exports
from editor.store.formats import encode
from editor.store.workspace import puzzle_name


def has_cases(desk: Desk, mode: str) -> bool:
    return isinstance(desk.catalog.game(mode), PathTested)


def path_cases(desk: Desk, date: dt.date, mode: str) -> PathCases:
    game = desk.catalog.game(mode)
    if not isinstance(game, PathTested):
        raise Refused("wrong_game", f"A {game.name} puzzle has no paths to test.")
    if not desk.archive.has(date, mode):
        raise Refused("no_puzzle", f"There is no approved {desk.catalog.title(date, mode)}.")
    published, _ = readable_puzzle(desk, date, mode)
    with errors_about(f"approved/{puzzle_name(date, mode)}"):
        return game.path_cases(published, desk.context)


def export(desk: Desk, date: dt.date, mode: str, path: Path) -> str:
    """Writes the cases as JSON, and returns a message that says so."""
    cases = path_cases(desk, date, mode)
    exports.export(path, encode(cases.report()))
    return f"Wrote {path}. {cases.summary}"
