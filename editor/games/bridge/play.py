"""Play-testing a bridge: a chain grows from the start, each word linked to the one before."""

from itertools import pairwise

from editor.games.bridge.explaining import BridgeDrawing, Referee, Step, not_letters
from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import is_word, percent
from editor.games.context import Context
from editor.games.published import Blame, Explanation, Play, Score
from editor.messages.errors import Refused
from editor.messages.phrases import counted

_LETTERS_PER_HINT = 2


class BridgePlay(Play):
    def __init__(self, published: PublishedBridge, context: Context) -> None:
        super().__init__()
        self._file = published.core
        self._graph = published.graph
        self._referee = Referee(published, context)
        self.chain = [self._file.start]
        self._letters_hinted: dict[str, int] = {}

    @property
    def is_finished(self) -> bool:
        return self.chain[-1] == self._file.target

    @property
    def steps(self) -> list[Step]:
        return [self._referee.step(*pair) for pair in pairwise(self.chain)]

    def choices(self, text: str) -> list[str]:
        """The day's words that begin with the text, other than the target and those played."""
        prefix = text.strip().lower()
        taken = {*self.chain, self._file.target}
        return [word for word in self._file.words if word.startswith(prefix) and word not in taken]

    def preview(self, text: str) -> str:
        """How a typed word scores with the last word and the target. Empty without the model."""
        word = text.strip().lower()
        if self.is_finished or not is_word(word):
            return ""
        parts = []
        for other in (self.chain[-1], self._file.target):
            score = self._referee.score(word, other)
            if score is not None:
                parts.append(f"{percent(score, self._file.threshold)} with {other.upper()}")
        return f"{word.upper()}: {', '.join(parts)}" if parts else ""

    def submit(self, text: str) -> Explanation:
        word = text.strip().lower()
        last = self.chain[-1]
        if self.is_finished:
            return Explanation("finished", "The bridge is built. Start again to try another way.")
        if not is_word(word):
            return not_letters(text)
        if word == last:
            return Explanation("already_played", f"The chain already ends at {word.upper()}.")
        if word in self.chain:
            self._set_chain(self.chain[: self.chain.index(word) + 1])
            return Explanation("stepped_back", f"Back at {word.upper()}.", Blame.GAME)
        step = self._referee.step(last, word)
        if not self._referee.can_judge(word):
            return self._referee.unscored(word, BridgeDrawing(refused=step))
        if not step.is_linked:
            return self._referee.unlinked(last, word, BridgeDrawing(refused=step))
        target = self._file.target
        chain = [*self.chain, word]
        # A player need not type the target: any word that links to it finishes the bridge.
        if word != target and self._referee.step(word, target).is_linked:
            chain.append(target)
        self._set_chain(chain)
        at_score = "" if step.score is None else f", at {percent(step.score)}"
        message = f"{word.upper()} links to {last.upper()}{at_score}."
        if self.is_finished:
            message += f" It reaches {target.upper()} too: the bridge is built."
        return Explanation("linked", message, Blame.GAME)

    def _set_chain(self, chain: list[str]) -> None:
        self.chain = chain
        self.played = [
            step.second.upper() + (f"  {percent(step.score)}" if step.score else "")
            for step in self.steps
        ]

    @property
    def score(self) -> Score:
        par = self._file.par
        if not self.is_finished:
            used = len(self.chain[1:])
            line = f"{counted(used, 'word')} so far; par is {par}"
            return Score(min(used, par), par + 1, [line], is_finished=False)
        used = len(self.chain[1:-1])
        if used > par:
            result = f"{used - par} over par"
        elif used < par:
            result = f"{par - used} under par"
        else:
            result = "on par"
        return Score(par, par, [f"Built with {counted(used, 'word')}: {result}"], is_finished=True)

    def _way_on(self, word: str) -> list[str]:
        """A short way from any word to the target, through the day's words. Empty if none.

        It follows the puzzle's own route if the word is on that, and avoids hubs if it can.
        """
        file, graph = self._file, self._graph
        if word in file.route and all(route_word in graph for route_word in file.route):
            return file.route[file.route.index(word) :]
        if word in graph:
            without_hubs = graph.any_shortest_route(word, file.target, barred=file.hubs)
            return without_hubs or graph.any_shortest_route(word, file.target)
        ways = (self._way_on(step.second) for step in self._referee.steps_from(word))
        return min(([word, *way] for way in ways if way), key=len, default=[])

    def _next_hint(self) -> Explanation:
        """A hint that gives away two more letters of the next word on a shortest way from here."""
        if self.is_finished:
            raise Refused("no_hints", "The bridge is built.")
        last = self.chain[-1]
        onward = self._way_on(last)
        if len(onward) < 2:
            raise Refused("no_hints", f"No way leads on from {last.upper()}.")
        word = onward[1]
        letter_count = self._letters_hinted.get(word, 0) + _LETTERS_PER_HINT
        self._letters_hinted[word] = letter_count
        prefix = word[:letter_count]
        message = f"Try a word of {len(word)} letters that starts with {prefix.upper()}."
        return Explanation("hint", message, drawing=BridgeDrawing(begins=prefix))
