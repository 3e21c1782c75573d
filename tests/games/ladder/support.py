"""What the ladder's tests share."""

import json

from editor.games.ladder.formats import LadderWork
from editor.games.ladder.game import LadderGame
from editor.games.ladder.published import PublishedLadder
from editor.games.protocol import Board
from editor.store.puzzles import puzzle_json
from tests.support import MONDAY

LADDER = LadderGame()


def ladder(context, start="cold", work=None, **fields):
    proposal = LADDER.read_proposal("ladder", {"start": start, **fields})
    return LADDER.evaluate(
        Board("ladder", MONDAY, proposal, LadderWork.model_validate(work or {})), context
    )


def edited(board, *edits):
    for edit in edits:
        board = ladder(board.context, board.proposed_start, LADDER.edit(board, edit).work)
    return board


def published(context, start="cold"):
    board = ladder(context, start)
    puzzle = puzzle_json("ladder", MONDAY, "ladder", 1, LADDER.publish(board))
    return PublishedLadder(
        puzzle, {lexicon.version: lexicon for lexicon in LADDER.pins(board)}.__getitem__
    )


def use_words(workspace, words, settings="", name="words.txt"):
    """Makes some words the team's own dictionary. `settings` are more lines for [ladder]."""
    (workspace.root / name).write_text("\n".join(words.split()))
    workspace.settings_file.write_text(
        f'look_ahead_days = 60\n[ladder]\ndictionary = "{name}"\n{settings}'
    )


def drop_ladder(workspace, start="cold", date="2097-01-07"):
    fields = {"mode": "ladder", "start": start, "date": date}
    (workspace.queue / f"{start}.json").write_text(json.dumps(fields))
