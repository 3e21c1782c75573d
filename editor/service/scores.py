"""The score service's answers: a pair's score, and a word's links in one day's bridge."""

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
        """The day's words that a word links to, the strongest first.

        Raises Refused if the day has no bridge that players may see yet, or it cannot be used.
        """
        path = self._desk.workspace.puzzle_file(date, "bridge")
        # Both cases get the same answer, so that nobody can learn whether a later day is approved.
        if not (self._desk.may_be_live(date) and path.is_file()):
            raise Refused("no_puzzle", "No bridge is available for that date.")
        steps = self._referee(date, stamp_of(path)).steps_from(word)
        scores = {step.second: round(step.score or 0, _DECIMALS) for step in steps}
        return {"word": word, "links": scores}

    def _read(self, date: dt.date, _file_stamp: object) -> Referee:
        """Reads a day's bridge. The stamp is in the cache key, so a changed file is reread."""
        # The file is read directly, because the desk's archive keeps hundreds of puzzles in memory.
        path = self._desk.workspace.puzzle_file(date, "bridge")
        context = self._desk.context
        try:
            published = PublishedBridge(parse_puzzle(puzzle_text(path)))
            referee = Referee(published, context)
        except BadInput as error:  # Its message may give away words or paths, so it is not sent.
            message = 'That day\'s bridge cannot be read. Run "handcap verify" to see why.'
            raise Refused("bad_puzzle", message) from error
        if published.model(context) is None:
            message = "That day's bridge was made with a different model, so it cannot be scored."
            raise Refused("other_model", message)
        return referee
