"""What the score service answers: a pair's score, and a word's links in a bridge that is due."""

import datetime as dt
import functools

from editor.desk.core.desk import Desk
from editor.games.bridge.explaining import Referee
from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.settings import BridgeSettings
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.store.puzzles import parse_puzzle, puzzle_text
from editor.store.workspace import stamp_of
from editor.words.similarity.model import SimilarityModel

_PUZZLES_HELD = 8
_DECIMALS = 6


def similarity(model: SimilarityModel, first: str, second: str, threshold: float) -> JsonObject:
    score = model.score(first, second)
    linked = score >= threshold
    return {"similarity": round(score, _DECIMALS), "linked": linked, "threshold": threshold}


class Scores:
    """One workspace's scores. Its settings are read once, and its puzzles whenever they change."""

    def __init__(self, desk: Desk, model: SimilarityModel) -> None:
        self._desk, self._model = desk, model
        self._threshold = desk.context.settings(BridgeSettings).threshold
        self._referee = functools.lru_cache(maxsize=_PUZZLES_HELD)(self._read)

    def similarity(self, first: str, second: str) -> JsonObject:
        return similarity(self._model, first, second, self._threshold)

    def links(self, date: dt.date, word: str) -> JsonObject:
        """The day's words that a word links to, the strongest first. Raises Refused."""
        path = self._desk.workspace.puzzle_file(date, "bridge")
        # One answer for both, which does not even tell whether a later day is approved.
        if not (self._desk.may_be_live(date) and path.is_file()):
            raise Refused("no_puzzle", "No bridge is due on that date.")
        steps = self._referee(date, stamp_of(path)).steps_from(word)
        scores = {step.second: round(step.score or 0, _DECIMALS) for step in steps}
        return {"word": word, "links": scores}

    def _read(self, date: dt.date, _as_of: object) -> Referee:
        # Not through the archive, which keeps hundreds of puzzles in memory.
        path, context = self._desk.workspace.puzzle_file(date, "bridge"), self._desk.context
        try:
            published = PublishedBridge(parse_puzzle(puzzle_text(path)))
            referee = Referee(published, context)
        except BadInput as error:  # Its message may name words and paths, so it stays here.
            message = 'That day\'s bridge cannot be read. "handcap verify" says why.'
            raise Refused("bad_puzzle", message) from error
        if published.model(context) is None:
            raise Refused("other_model", "That day's bridge was made with another model.")
        return referee
