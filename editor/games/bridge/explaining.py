"""Why a published bridge takes or refuses a step.

A step between two of the day's words is decided by the links in the puzzle file, so that the answer
never changes. A step with any other word is scored now, by the model that made the puzzle.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import chain, is_word, percent, shortfall, split, threshold_text
from editor.games.context import Context
from editor.games.published import Blame, Drawing, Explanation
from editor.messages.phrases import counted, quoted, some_words
from editor.words.similarity.model import WordIndex

_RELOAD = "If the game refused it, reload the game: it may have kept an older puzzle."
_LINKS_NAMED = 12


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
    refused: Step | None = None  # the step that a play-tester has just been refused
    begins: str = ""  # the first letters of the word that a hint points to


def explain(published: PublishedBridge, text: str, context: Context) -> Explanation:
    return Referee(published, context).explain(text)


def not_letters(text: str) -> Explanation:
    return Explanation("not_letters", f"{quoted(text)} is not a word: use the letters A to Z.")


def _some_links(steps: Sequence[Step]) -> str:
    if not steps:
        return ""
    return f"It links to {some_words((step.second for step in steps), _LINKS_NAMED)}."


class Referee:
    """Judges words and steps by a published bridge, for QA, for play and for the score service."""

    def __init__(self, published: PublishedBridge, context: Context) -> None:
        self._published = published
        self._file = published.core
        self._graph = published.graph
        self._model = published.model(context)  # None if it is not installed
        self._vocabulary = context.vocabulary

    def score(self, first: str, second: str) -> float | None:
        return self._model.score(first, second) if self._model else None

    def can_judge(self, word: str) -> bool:
        return self._model is not None or word in self._graph

    def step(self, first: str, second: str) -> Step:
        score = self.score(first, second)
        if first in self._graph and second in self._graph:
            is_linked = self._graph.are_linked(first, second)
        else:
            is_linked = score is not None and score >= self._file.threshold
        return Step(first, second, is_linked, score)

    def steps_from(self, word: str) -> list[Step]:
        """Any word's links to the day's words, the strongest first."""
        if word in self._graph:
            near = self._graph.neighbours(word)
        elif self._index:
            near = self._index.linked_to([word], self._file.threshold)
        else:
            near = []
        steps = (Step(word, other, True, self.score(word, other)) for other in near)
        return sorted(steps, key=lambda step: -(step.score or 0))

    @cached_property
    def _index(self) -> WordIndex | None:
        return self._model.index(self._file.words) if self._model else None

    def explain(self, text: str) -> Explanation:
        words = split(text)
        if not words or not all(map(is_word, words)):
            return not_letters(text)
        words = [word for word, _ in groupby(words)]  # A word typed twice in a row counts once.
        steps = [self.step(first, second) for first, second in pairwise(words)]
        drawing = BridgeDrawing(first=words[0], steps=steps)
        for word in words:
            if not self.can_judge(word):
                return self._unjudged(word, drawing)
        if len(words) == 1:
            [word] = words
            return self._in_vocabulary(word) if word in self._graph else self._outside(word)
        for step in steps:
            if not step.is_linked:
                return self.unlinked(step.first, step.second, drawing)
        return self._linked(words, drawing)

    def unlinked(self, first: str, second: str, drawing: Drawing) -> Explanation:
        """Explains why two words do not link."""
        score = self.score(first, second)
        threshold = self._file.threshold
        cause = f"they scored below the {threshold_text(threshold)} threshold"
        if score is None:
            detail = "The exact score needs the puzzle's model, which is not installed here."
        elif score >= threshold:
            detail = (
                f"They score {percent(score)} on this computer, "
                "but the links saved in the puzzle file decide."
            )
        else:
            cause = f"they are {percent(score, threshold)} alike, {shortfall(score, threshold)}"
            detail = ""
        message = f"{some_words((first, second))} do not link: {cause}."
        return Explanation("below_threshold", message, detail=detail, drawing=drawing)

    def unscored(self, word: str, drawing: Drawing) -> Explanation:
        """What a play-tester is told of a word that only the missing model could judge."""
        explanation = self._unjudged(word, drawing)
        message = f"{word.upper()} could not be scored here. {explanation.message}"
        return replace(explanation, message=message)

    def _unjudged(self, word: str, drawing: Drawing) -> Explanation:
        """The answer for a word outside the vocabulary when the model is missing.

        The message may be sent to a player, so only the detail mentions the model.
        """
        message = (
            f"{word.upper()} is not one of this puzzle's {len(self._file.words):,} words, "
            "but the game takes it if it links."
        )
        if (base := self._vocabulary.facts(word).base) in self._graph:
            message += f" Try {base.upper()}."
        detail = f"The puzzle's model is not installed here. {self._dropped(word)}".strip()
        return Explanation("not_in_vocabulary", message, Blame.UNKNOWN, detail, drawing=drawing)

    def _dropped(self, word: str) -> str:
        """A sentence on who dropped the word from the vocabulary. Empty if nobody did."""
        if word not in self._published.discards:
            return ""
        return f"Dropped in review by {self._published.approval or 'the editor'}."

    def _outside(self, word: str) -> Explanation:
        """Explains a single word that is outside the day's vocabulary."""
        steps = self.steps_from(word)
        message = (
            f"{word.upper()} can be played after any word that it links to. It is not one of the "
            f"{len(self._file.words):,} words used to work out par, "
            f"and it links to {len(steps):,} of them."
        )
        detail = f"{_some_links(steps)} {self._dropped(word)}".strip()
        drawing = BridgeDrawing(first=word, neighbours=steps)
        return Explanation("not_in_vocabulary", message, Blame.GAME, detail, drawing=drawing)

    def _in_vocabulary(self, word: str) -> Explanation:
        """Explains a single word that is in the day's vocabulary."""
        file = self._file
        steps = self.steps_from(word)
        if word == file.start:
            role = "the start"
        elif word == file.target:
            role = "the target"
        else:
            role = "one of the words"
        message = (
            f"{word.upper()} is {role} of this puzzle, and links to {len(steps):,} of its other "
            "words. It can be played after any word that it links to."
        )
        detail = _some_links(steps)
        if word in file.hubs and word not in (file.start, file.target):
            detail += " Players may use it, but par is worked out without it."
        drawing = BridgeDrawing(first=word, neighbours=steps)
        return Explanation("in_vocabulary", message, Blame.GAME, detail.strip(), drawing=drawing)

    def _linked(self, words: list[str], drawing: Drawing) -> Explanation:
        """Explains a pair or a chain in which every step links."""
        file = self._file
        if len(words) > 2:
            message = f"Every step of {chain(words)} links."
        else:
            score = self.score(*words)
            # A score that contradicts the puzzle's saved link would confuse, so it is left out.
            if score is not None and score >= file.threshold:
                message = f"{some_words(words)} link, at {percent(score)}."
            else:
                message = f"{some_words(words)} link."
        if {words[0], words[-1]} == {file.start, file.target}:
            between = counted(len(words) - 2, "word")
            message += f" It joins the start and the target in {between}; par is {file.par}."
        detail = f"{Blame.GAME.value}."
        return Explanation("linked", f"{message} {_RELOAD}", Blame.GAME, detail, drawing=drawing)
