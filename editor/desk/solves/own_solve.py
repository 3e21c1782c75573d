"""The editor's own go at a puzzle: how long it took, and which words they missed."""

from time import monotonic
from typing import NamedTuple

from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation, Play
from editor.messages.phrases import minutes_and_seconds
from editor.words.verdict import Verdict


class PlayedWord(NamedTuple):
    word: str
    verdict: Verdict
    found_at: int | None  # in seconds from the start

    @property
    def is_a_surprise(self) -> bool:
        """Whether it is a listed word that was missed, or another that was found or tried."""
        return (self.verdict is Verdict.LISTED) == (self.found_at is None)

    @property
    def outcome(self) -> str:
        if self.found_at is None:
            return "missed" if self.verdict is Verdict.LISTED else ""
        did = "tried" if self.verdict is Verdict.DISCARD else "found"
        return f"{did} at {minutes_and_seconds(self.found_at)}"


class OwnSolve:
    """A `Play`, with a clock that runs until the puzzle is finished or the editor stops."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self._started = monotonic()
        self._stopped: float | None = None
        self._tried: dict[str, int] = {}

    @property
    def seconds(self) -> int:
        return int((monotonic() if self._stopped is None else self._stopped) - self._started)

    def submit(self, text: str) -> Explanation:
        answer = self.play.submit(text)
        self._tried.setdefault(text.strip().lower(), self.seconds)
        if self.play.score.is_finished:
            self.stop()
        return answer

    def stop(self) -> None:
        if self._stopped is None:
            self._stopped = monotonic()

    def words(self, puzzle: AnyPuzzle) -> list[PlayedWord]:
        """The puzzle's words, with the surprises first, since those may have the wrong verdict."""
        tried_discards = (word for word in puzzle.discards if word in self._tried)
        verdicts = puzzle.words | dict.fromkeys(tried_discards, Verdict.DISCARD)
        words = (PlayedWord(word, verdicts[word], self._tried.get(word)) for word in verdicts)
        order = list(Verdict)
        return sorted(words, key=lambda w: (not w.is_a_surprise, order.index(w.verdict), w.word))
