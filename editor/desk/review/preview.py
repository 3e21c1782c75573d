"""A board as it would be published, for the final proof and for play-testing."""

import datetime as dt

import orjson

from editor.desk.core.review import Assessment
from editor.errors import BadInput
from editor.games.protocol import AnyPuzzle
from editor.store.puzzles import puzzle_json
from editor.words.lexicon import Lexicon


def preview_puzzle(shown: Assessment, revision: int = 1) -> AnyPuzzle:
    """The puzzle that approval would write. Raises Refused if the board makes none yet."""
    review, game, evaluation = shown.review, shown.review.game, shown.evaluation
    date = review.date or dt.date.min
    fields = puzzle_json(game.name, date, review.mode, revision, game.publish(evaluation))
    pinned = {lexicon.version: lexicon for lexicon in game.pins(evaluation)}

    def lexicon(version: str) -> Lexicon:
        if version not in pinned:
            raise BadInput("bad_file", f"It pins {version}, which would not be published.")
        return pinned[version]

    # Through JSON, so that what is tried is what a game would load.
    return game.puzzle_type(orjson.loads(orjson.dumps(fields)), lexicon, evaluation.log())
