"""Why a published bridge takes or refuses a step. Its graph decides; the model only adds scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import chain, is_word, percent, shortfall, split, threshold_text
from editor.games.protocol import Context
from editor.games.published import Blame, Drawing, Explanation
from editor.phrases import counted, quoted, some_words

_RELOAD = "If the game refused it, reload the game: it may have kept an older puzzle."


class Step(NamedTuple):
    """A step from one word to another, as the puzzle judges it."""

    first: str
    second: str
    is_linked: bool
    score: float | None  # None without the puzzle's model


@dataclass(frozen=True)
class BridgeDrawing(Drawing):
    first: str = ""  # the word that `steps` start from, or that `neighbours` surround
    steps: Sequence[Step] = ()
    neighbours: Sequence[Step] | None = None
    refused: Step | None = None  # in play
    begins: str = ""  # a hint's letters


def explain(published: PublishedBridge, text: str, context: Context) -> Explanation:
    return Referee(published, context).explain(text)


def not_letters(text: str) -> Explanation:
    return Explanation("not_letters", f"{quoted(text)} is not a word: use the letters A to Z.")


class Referee:
    """Judges words and steps by a published bridge, for QA and for play."""

    def __init__(self, published: PublishedBridge, context: Context) -> None:
        self._file, self._graph = published.core, published.graph
        self._model = published.model(context)
        self._vocabulary, self._published = context.vocabulary, published

    def score(self, first: str, second: str) -> float | None:
        return self._model.score(first, second) if self._model else None

    def step(self, first: str, second: str) -> Step:
        graph = self._graph
        is_linked = first in graph and second in graph and graph.are_linked(first, second)
        return Step(first, second, is_linked, self.score(first, second))

    def explain(self, text: str) -> Explanation:
        words = split(text)
        if not words or not all(map(is_word, words)):
            return not_letters(text)
        words = [word for index, word in enumerate(words) if words[index - 1 : index] != [word]]
        drawing = BridgeDrawing(first=words[0], steps=[self.step(*p) for p in pairwise(words)])
        if absent := next((word for word in words if word not in self._graph), None):
            return self._outsider(absent, words, drawing)
        if len(words) == 1:
            return self._insider(words[0])
        if broken := next((p for p in pairwise(words) if not self._graph.are_linked(*p)), None):
            return self.unlinked(*broken, drawing)
        return self._linked(words, drawing)

    def unlinked(self, first: str, second: str, drawing: Drawing) -> Explanation:
        both, score = some_words((first, second)), self.score(first, second)
        threshold, detail = self._file.threshold, ""
        if score is not None and score < threshold:
            cause = f"they are {percent(score, threshold)} alike, {shortfall(score, threshold)}"
        else:
            cause = f"they scored below the {threshold_text(threshold)} threshold"
            detail = (
                "The puzzle's model would say by how much, but is not installed here."
                if score is None
                else f"They score {percent(score)} here, but the puzzle's own graph decides."
            )
        message = f"{both} do not link: {cause}."
        return Explanation("below_threshold", message, detail=detail, drawing=drawing)

    def outside(self, word: str, beside: str | None) -> str:
        size = len(self._file.words)
        parts = [f"{word.upper()} is not one of this puzzle's {size:,} words."]
        if beside and (score := self.score(word, beside)) is not None:
            parts.append(f"It is {percent(score, self._file.threshold)} like {beside.upper()}.")
        if (base := self._vocabulary.facts(word).base) in self._graph:
            parts.append(f"Try {base.upper()}.")
        return " ".join(parts)

    def _outsider(self, word: str, words: list[str], drawing: Drawing) -> Explanation:
        place = words.index(word)
        beside = words[place - 1] if place else next(iter(words[1:]), None)
        is_dropped = word in self._published.discards
        return Explanation(
            "not_in_vocabulary",
            self.outside(word, beside),
            Blame.CHOICE if is_dropped else Blame.PLAYER,
            f"Dropped in review by {self._published.approval or 'the editor'}." * is_dropped,
            drawing=drawing,
        )

    def _insider(self, word: str) -> Explanation:
        file, neighbours = self._file, self._graph.neighbours(word)
        neighbours.sort(key=lambda other: -(self.score(word, other) or 0))
        role = {file.start: "the start of", file.target: "the target of"}.get(word, "a word of")
        others = counted(len(neighbours), "word")
        message = (
            f"{word.upper()} is {role} this puzzle, and links to {others}."
            " It can be played straight after any of them."
        )
        detail = f"It links to {some_words(neighbours, 12)}." * bool(neighbours)
        if word in file.hubs and word not in (file.start, file.target):
            detail += " It is a legal move, but par's route may not pass through it."
        steps = [self.step(word, other) for other in neighbours]
        drawing = BridgeDrawing(first=word, neighbours=steps)
        return Explanation("in_vocabulary", message, Blame.GAME, detail.strip(), drawing=drawing)

    def _linked(self, words: list[str], drawing: Drawing) -> Explanation:
        file = self._file
        if len(words) > 2:
            said = f"Every step of {chain(words)} links."
        else:
            score = self.score(*words)
            is_sure = score is not None and score >= file.threshold
            said = f"{some_words(words)} link{f', at {percent(score or 0)}' * is_sure}."
        if {words[0], words[-1]} == {file.start, file.target}:
            said += (
                f" It joins the anchors in {counted(len(words) - 2, 'word')}; par is {file.par}."
            )
        detail = f"{Blame.GAME.value}."
        return Explanation("linked", f"{said} {_RELOAD}", Blame.GAME, detail, drawing=drawing)
