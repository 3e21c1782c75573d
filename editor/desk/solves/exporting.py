"""Writes the grids of some days as one page that testers can play."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.dated_boards import DatedBoard, dated_boards, slots_of
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.exchange import playtest
from editor.games.abilities import Traceable
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted, full_day, span_of_days, valid_unicode
from editor.store import exports
from editor.words.verdict import Verdict

HOLDS_THE_ANSWERS = "The file holds the answers, so give it only to people whom you trust."


class Exported(NamedTuple):
    path: Path
    boards: int
    left_out: list[str]  # a sentence on each board that could not go in

    @property
    def summary(self) -> str:
        return f"Wrote {self.path}, with {counted(self.boards, 'board')}. {HOLDS_THE_ANSWERS}"

    def report(self) -> JsonObject:
        file = valid_unicode(str(self.path))
        return {"file": file, "boards": self.boards, "left_out": self.left_out}


def grid_modes(desk: Desk) -> list[str]:
    return [mode for mode in desk.catalog.modes if isinstance(desk.catalog.game(mode), Traceable)]


def export(
    desk: Desk,
    path: Path,
    start: dt.date,
    days: int,
    modes: Sequence[str] = (),
    progress: Progress = no_progress,
) -> Exported:
    """Writes the approved and queued grids of these days and modes. By default, of every mode."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput("usage", f"{path} must end in .html, so that a browser opens it.")
    named = [desk.catalog.mode(mode).name for mode in modes]
    if others := [mode for mode in named if mode not in grid_modes(desk)]:
        message = f"The page plays only grids, and {desk.catalog.label(others[0])} is not one."
        raise Refused("wrong_game", message)
    dates = run_of_days(start, days)
    span = span_of_days(dates[0], dates[-1])
    boards, left_out = dated_boards(
        desk, slots_of(desk, dates, named or grid_modes(desk)), progress
    )
    playable = []
    for board in boards:
        if board.signature.words:
            playable.append(_for_the_page(desk, board))
        else:
            left_out.append(f"{board} lists no word, so it cannot be played.")
    if not playable:
        raise Refused("no_puzzle", " ".join([f"There is no grid to play for {span}.", *left_out]))
    exports.export(path, playtest.page(f"Test solves: {span}", playable))
    return Exported(path, len(playable), left_out)


def _for_the_page(desk: Desk, board: DatedBoard) -> JsonObject:
    game, puzzle = desk.catalog.game(board.mode.name), board.puzzle
    assert isinstance(game, Traceable)
    words = puzzle.words
    return {
        "key": f"{board.date} {board.mode.name} {board.letters}",
        "title": f"{full_day(board.date)} · {board.mode.label}",
        "theme": puzzle.theme_title,
        "rows": puzzle.tile_rows,
        "shortest": game.shortest_word(puzzle.fields),
        "listed": [word for word in words if words[word] is Verdict.LISTED],
        "bonus": [word for word in words if words[word] is Verdict.BONUS],
    }
