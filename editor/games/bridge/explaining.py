"""Why a published bridge takes or refuses a step.

Its graph decides between two of the day's words. Any other word is scored live by its model.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import chain, is_word, percent, shortfall, split, threshold_text
from editor.games.protocol import Context
from editor.games.published import Blame, Drawing, Explanation
from editor.messages.phrases import counted, quoted, some_words
from editor.words.similarity.model import WordIndex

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


def _some_links(steps: Sequence[Step]) -> str:
    return f"It links to {some_words((step.second for step in steps), 12)}." * bool(steps)


class Referee:
    """Judges words and steps by a published bridge, for QA, for play and for the score service."""

    def __init__(self, published: PublishedBridge, context: Context) -> None:
        self._file, self._graph = published.core, published.graph
        self._model = published.model(context)
        self._vocabulary, self._published = context.vocabulary, published

    def score(self, first: str, second: str) -> float | None:
        return self._model.score(first, second) if self._model else None

    def can_judge(self, word: str) -> bool:
        return self._model is not None or word in self._graph

    def step(self, first: str, second: str) -> Step:
        graph, score = self._graph, self.score(first, second)
        if first in graph and second in graph:
            return Step(first, second, graph.are_linked(first, second), score)
        return Step(first, second, score is not None and score >= self._file.threshold, score)

    def steps_from(self, word: str) -> list[Step]:
        """Any word's links to the day's words, the strongest first."""
        if word in self._graph:
            near = self._graph.neighbours(word)
        else:
            near = self._index.linked_to([word], self._file.threshold) if self._index else []
        steps = (Step(word, other, True, self.score(word, other)) for other in near)
        return sorted(steps, key=lambda step: -(step.score or 0))

    @cached_property
    def _index(self) -> WordIndex | None:
        return self._model.index(self._file.words) if self._model else None

    def explain(self, text: str) -> Explanation:
        words = split(text)
        if not words or not all(map(is_word, words)):
            return not_letters(text)
        words = [word for index, word in enumerate(words) if words[index - 1 : index] != [word]]
        drawing = BridgeDrawing(first=words[0], steps=[self.step(*p) for p in pairwise(words)])
        if unknown := next((word for word in words if not self.can_judge(word)), None):
            return self._unjudged(unknown, drawing)
        if len(words) == 1:
            return self._insider(*words) if words[0] in self._graph else self._outsider(*words)
        if broken := next((step for step in drawing.steps if not step.is_linked), None):
            return self.unlinked(broken.first, broken.second, drawing)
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

    def unscored(self, word: str, drawing: Drawing) -> Explanation:
        """What a play-tester is told of a word that only the missing model could judge."""
        found = self._unjudged(word, drawing)
        return replace(found, message=f"{word.upper()} could not be scored here. {found.message}")

    def _unjudged(self, word: str, drawing: Drawing) -> Explanation:
        """The answer without the model. That it is missing is no concern of a player's."""
        message = (
            f"{word.upper()} is not one of this puzzle's {len(self._file.words):,} words, "
            "but the game takes it if it links."
        )
        if (base := self._vocabulary.facts(word).base) in self._graph:
            message += f" Try {base.upper()}."
        detail = f"The puzzle's model is not installed here. {self._dropped(word)}".strip()
        return Explanation("not_in_vocabulary", message, Blame.UNKNOWN, detail, drawing=drawing)

    def _dropped(self, word: str) -> str:
        by = self._published.approval or "the editor"
        return f"Dropped in review by {by}." * (word in self._published.discards)

    def _outsider(self, word: str) -> Explanation:
        steps = self.steps_from(word)
        message = (
            f"{word.upper()} can be played after any word that it links to. It is not one of the "
            f"{len(self._file.words):,} that par rests on, and links to {len(steps):,} of them."
        )
        detail = f"{_some_links(steps)} {self._dropped(word)}".strip()
        drawing = BridgeDrawing(first=word, neighbours=steps)
        return Explanation("not_in_vocabulary", message, Blame.GAME, detail, drawing=drawing)

    def _insider(self, word: str) -> Explanation:
        file, steps = self._file, self.steps_from(word)
        role = {file.start: "the start of", file.target: "the target of"}.get(word, "a word of")
        message = (
            f"{word.upper()} is {role} this puzzle, and links to {counted(len(steps), 'word')}"
            " of it. It can be played after any word that it links to."
        )
        detail = _some_links(steps)
        if word in file.hubs and word not in (file.start, file.target):
            detail += " It is a legal move, but par's route may not pass through it."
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
