"""A bridge as a player meets it: a chain from the start, each word linked to the one before."""

from itertools import pairwise

from editor.games.bridge.explaining import BridgeDrawing, Referee, Step, not_letters
from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import is_word, percent
from editor.games.protocol import Context
from editor.games.published import Blame, Explanation, Play, Score
from editor.messages.errors import Refused
from editor.messages.phrases import counted


class BridgePlay(Play):
    def __init__(self, published: PublishedBridge, context: Context) -> None:
        super().__init__()
        self._file, self._graph = published.core, published.graph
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
        """The day's words that begin as typed."""
        begun, taken = text.strip().lower(), {*self.chain, self._file.target}
        return [word for word in self._file.words if word.startswith(begun) and word not in taken]

    def preview(self, text: str) -> str:
        """A line on how a typed word scores, in the vocabulary or not. Empty without the model."""
        word, threshold = text.strip().lower(), self._file.threshold
        if self.is_finished or not is_word(word):
            return ""
        scores = {
            end: self._referee.score(word, end) for end in (self.chain[-1], self._file.target)
        }
        parts = [
            f"{percent(score, threshold)} with {end.upper()}"
            for end, score in scores.items()
            if score is not None
        ]
        return f"{word.upper()}: {', '.join(parts)}" if parts else ""

    def submit(self, text: str) -> Explanation:
        word, last = text.strip().lower(), self.chain[-1]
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
        arrives = word != target and self._referee.step(word, target).is_linked
        self._set_chain([*self.chain, word, *[target] * arrives])
        at = f", at {percent(step.score)}" if step.score is not None else ""
        built = f" It reaches {target.upper()} too: the bridge is built." * self.is_finished
        return Explanation(
            "linked", f"{word.upper()} links to {last.upper()}{at}.{built}", Blame.GAME
        )

    def _set_chain(self, chain: list[str]) -> None:
        self.chain = chain
        self.played = [
            step.second.upper() + (f"  {percent(step.score)}" if step.score else "")
            for step in self.steps
        ]

    @property
    def score(self) -> Score:
        par, used = self._file.par, len(self.chain) - 1 - self.is_finished
        if self.is_finished:
            over = used - par
            result = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "on par"
            return Score(par, par, [f"Built with {counted(used, 'word')}: {result}"], True)
        return Score(
            min(used, par), par + 1, [f"{counted(used, 'word')} so far; par is {par}"], False
        )

    def _way_on(self, word: str) -> list[str]:
        """A shortest way from any word to the target, through the day's words. Empty if none."""
        file, graph = self._file, self._graph
        if word in file.route and all(each in graph for each in file.route):
            return file.route[file.route.index(word) :]
        if word in graph:
            return graph.a_route(word, file.target, file.hubs) or graph.a_route(word, file.target)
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
        given = self._letters_hinted[word] = self._letters_hinted.get(word, 0) + 2
        message = f"Try a word of {len(word)} letters that starts with {word[:given].upper()}."
        return Explanation("hint", message, drawing=BridgeDrawing(begins=word[:given]))
