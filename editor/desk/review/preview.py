"""A board as it would ship, for the final proof and for play-testing."""

import datetime as dt

import orjson

from editor.desk.core.review import Assessment
from editor.errors import BadInput
from editor.games.published import JsonObject, PublishedPuzzle
from editor.store.puzzles import envelope
from editor.words.lexicon import Lexicon


def preview_puzzle(shown: Assessment, puzzle: JsonObject | None = None) -> PublishedPuzzle:
    review, game = shown.review, shown.review.game
    if puzzle is None:
        head = envelope(game.name, review.date or dt.date.min, review.mode, 1)
        puzzle = head | game.publish(shown.evaluation)
    pinned = {lexicon.version: lexicon for lexicon in game.pins(shown.evaluation)}

    def lexicon(version: str) -> Lexicon:
        if version not in pinned:
            raise BadInput("bad_file", f"It pins {version}, which would not be published.")
        return pinned[version]

    # Through JSON, so that what is tried is what a game would load.
    return PublishedPuzzle(orjson.loads(orjson.dumps(puzzle)), lexicon, shown.evaluation.review())
