"""What people have ruled on words, and the suggestion that follows from it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from editor.messages.phrases import short_day
from editor.words.facts import Mark
from editor.words.reasons import Reason
from editor.words.suggester import Suggestion, after_family_ruling, without_doubt
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Judgement:
    """A verdict that a person gave and that should outlast its board."""

    word: str
    verdict: Verdict
    audience: Audience
    reason: str = ""
    agreed: bool = False  # whether they kept the verdict that the word already had


@dataclass(frozen=True)
class Ruling:
    """A judgement with who made it, when, and on which board."""

    judgement: Judgement
    editor: str
    at: dt.datetime
    board: str  # empty for one made apart from any board

    def summary(self, reader: str = "") -> str:
        """Such as "ada moved it on 4 Jan: too rare". It says "you" if `reader` made the ruling."""
        who = "you" if self.editor == reader else self.editor
        did = "agreed" if self.judgement.agreed else "moved it"
        because = f": {self.judgement.reason}" if self.judgement.reason else ""
        return f"{who} {did} on {short_day(self.at.date())}{because}"


Rulings = Mapping[tuple[Audience, str], Ruling]


class Advice(NamedTuple):
    """A word's suggestion after marks and rulings, and which of those it comes from."""

    suggestion: Suggestion
    ruling: Ruling | None = None  # set if it comes from a ruling on this very word
    is_marked: bool = False  # whether it comes from the Kids producer's mark "too hard"
    family_ruling: Ruling | None = None  # set if it comes from a ruling on a relative


def advise(
    word: str,
    audience: Audience,
    suggestion: Suggestion,
    vocabulary: Vocabulary,
    rulings: Rulings,
    reader: str = "",
) -> Advice:
    """Applies what people have decided to Handcap's suggestion for a word.

    The first of these that applies gives the answer:

    1. A locked suggestion stands, whatever anyone has ruled.
    2. For Kids, so does that of a word marked too hard, unless a ruling discards the word.
    3. A ruling on the word itself.
    4. The latest ruling on another form of the word that has a bearing on this one.
    5. The suggestion as it was.
    """
    if suggestion.locked:
        return Advice(suggestion)
    facts = vocabulary.facts(word)
    ruling = rulings.get((audience, word))
    is_too_hard = audience is Audience.KIDS and facts.mark is Mark.TOO_HARD
    if is_too_hard and not (ruling and ruling.judgement.verdict is Verdict.DISCARD):
        return Advice(suggestion, is_marked=True)
    if ruling:
        ruled = Suggestion(ruling.judgement.verdict, Reason.RULING, ruling.summary(reader))
        return Advice(ruled, ruling)
    if rulings and (facts.is_form or facts.forms):
        keys = ((audience, relative) for relative in vocabulary.family(word))
        family_rulings = [rulings[key] for key in keys if key in rulings]
        for other in sorted(family_rulings, key=lambda other: other.at, reverse=True):
            relative = vocabulary.facts(other.judgement.word)
            followed = after_family_ruling(
                facts, suggestion, relative, other.judgement.verdict, audience
            )
            if followed:
                is_vetted = audience is Audience.KIDS and facts.is_vetted
                return Advice(
                    without_doubt(followed) if is_vetted else followed, family_ruling=other
                )
    return Advice(suggestion)
