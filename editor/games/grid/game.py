"""The grid game, behind the game protocol."""

import re

from editor.errors import BadInput, Refused
from editor.games.grid import generator, puzzle
from editor.games.grid.edits import GridEdit
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import Proposal
from editor.games.grid.modes import MODES
from editor.games.grid.tiles import read_letters, rows_of
from editor.games.protocol import Board, Context, Edited, Payload
from editor.phrases import quoted, some_words


class GridGame:
    name = "grid"
    modes = tuple(MODES.values())
    proposal_keys = tuple(key for key in Proposal.model_fields if key not in ("mode", "date"))

    propose = staticmethod(generator.propose)
    verify = staticmethod(puzzle.verify)
    explain = staticmethod(puzzle.explain)

    def read(self, mode: str, fields: Payload) -> Payload:
        if fields.get("letters") is None:
            raise BadInput("bad_letters", 'It has no "letters". Give the rows of the board.')
        lists = {
            key: _words(key, fields[key])
            for key in ("listed", "bonus")
            if fields.get(key) is not None
        }
        if both := sorted(set(lists.get("listed", ())) & set(lists.get("bonus", ()))):
            message = f'Both "listed" and "bonus" hold {some_words(both)}. Keep each word in one.'
            raise BadInput("bad_file", message)
        return {"letters": rows_of(read_letters(fields["letters"], MODES[mode])), **lists}

    def evaluate(self, board: Board, context: Context) -> GridEvaluation:
        return GridEvaluation(board, context)

    def edit(self, evaluation: GridEvaluation, edit: object) -> Edited:
        if not isinstance(edit, GridEdit):
            raise Refused("wrong_game", "That cannot be done to a grid.")
        return edit.apply(evaluation)

    def publish(self, evaluation: GridEvaluation) -> Payload:
        return puzzle.publish(evaluation)


def _words(key: str, value: object) -> list[str]:
    words = re.split(r"[\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(words, list):
        raise BadInput("bad_file", f'"{key}" must be a list of words, not {quoted(value)}.')
    for word in words:
        if not isinstance(word, str):
            raise BadInput("bad_file", f'"{key}" holds {quoted(word)}. Put each word in quotes.')
    return sorted({word.strip().lower() for word in words} - {""})
