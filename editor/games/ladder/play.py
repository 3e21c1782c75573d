"""Play-testing a ladder by the players' rules, from the puzzle file and its saved dictionary."""

from editor.games.ladder.explaining import LadderDrawing, obstacle
from editor.games.ladder.graph import changed_places
from editor.games.ladder.published import PublishedLadder
from editor.games.published import Blame, Explanation, Play, Score
from editor.messages.errors import Refused
from editor.messages.phrases import counted
from editor.words.vocabulary import Vocabulary

_PLACES = ("first", "second", "third", "fourth")


class LadderPlay(Play):
    def __init__(self, ladder: PublishedLadder, vocabulary: Vocabulary) -> None:
        super().__init__()
        self._ladder, self._vocabulary = ladder, vocabulary
        self._core = ladder.core
        _ = ladder.routes  # Read now, so that a damaged puzzle raises BadInput at once.
        self._hinted_at: set[str] = set()
        self.chain = [self._core.start]

    @property
    def is_finished(self) -> bool:
        return self.chain[-1] == self._core.target

    def submit(self, text: str) -> Explanation:
        word = text.strip().lower()
        if self.is_finished:
            return Explanation("finished", "The ladder is finished. Start again for another go.")
        if word in self.chain[:-1]:
            del self.chain[self.chain.index(word) + 1 :]
            del self.played[len(self.chain) - 1 :]
            return Explanation("went_back", f"Back to {word.upper()}.", Blame.GAME)
        if refusal := obstacle(self._ladder, word, self.chain[-1]):
            return refusal
        self.chain.append(word)
        steps = len(self.chain) - 1
        self.played.append(f"{steps}  {word.upper()}")
        progress = self._result() if self.is_finished else f"step {steps}"
        return Explanation("accepted", f"{word.upper()}: {progress}.", Blame.GAME)

    def _result(self) -> str:
        over = len(self.chain) - 1 - self._core.par
        return f"finished {over} over par" if over > 0 else "finished at par"

    @property
    def score(self) -> Score:
        core = self._core
        steps = len(self.chain) - 1
        lines = [
            f"{core.start.upper()} to {core.target.upper()}, par {core.par}",
            counted(steps, "step") + (f", {self._result()}" if self.is_finished else " so far"),
        ]
        # Progress counts the steps taken. The steps left would give away whether a move was good.
        total = steps if self.is_finished else max(core.par, steps + 1)
        return Score(steps, total, lines, self.is_finished)

    def _next_hint(self) -> Explanation:
        """A hint at the next step: first the letter to change, and then the word."""
        here = self.chain[-1]
        route = self._ladder.route_from(here, self._vocabulary)
        if not route:
            raise Refused("no_hints", f"No route leads on from {here.upper()}.")
        if len(route) == 1:
            raise Refused("no_hints", "The ladder is finished.")
        [place] = changed_places(here, route[1])
        if here in self._hinted_at:
            message = f"Try {route[1].upper()}."
        else:
            which = "last" if place == len(here) - 1 else _PLACES[place]
            message = f"Change the {which} letter of {here.upper()}."
        self._hinted_at.add(here)
        return Explanation("hint", message, drawing=LadderDrawing(place=place))
