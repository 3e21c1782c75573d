"""What people have ruled on words, and the suggestion that follows from it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from editor.messages.phrases import short_day
from editor.words.facts import Mark
from editor.words.suggester import Reason, Suggestion, after_family_ruling, answered
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Judgement:
    """A verdict that a person gave and that should outlast its board."""

    word: str
    verdict: Verdict
    audience: Audience
    reason: str = ""
    agreed: bool = False  # with the verdict that the word already had


@dataclass(frozen=True)
class Ruling:
    """A judgement with who made it, when, and on which board."""

    judgement: Judgement
    editor: str
    at: dt.datetime
    board: str  # empty for one made apart from any board

    def summary(self, reader: str = "") -> str:
        who = "you" if self.editor == reader else self.editor
        did = "agreed" if self.judgement.agreed else "moved it"
        because = f": {self.judgement.reason}" if self.judgement.reason else ""
        return f"{who} {did} on {short_day(self.at.date())}{because}"


Rulings = Mapping[tuple[Audience, str], Ruling]


class Advice(NamedTuple):
    """A word's suggestion once people have been heard, and who it comes from."""

    suggestion: Suggestion
    ruling: Ruling | None = None  # the word's own, if that is what speaks
    is_marked: bool = False  # a producer's mark speaks


def advise(
    word: str,
    audience: Audience,
    own: Suggestion,
    vocabulary: Vocabulary,
    rulings: Rulings,
    reader: str = "",
) -> Advice:
    """The advice on a word: from a lock, a mark, its ruling, its family's, or else `own`."""
    if own.locked:
        return Advice(own)
    facts, ruling = vocabulary.facts(word), rulings.get((audience, word))
    is_too_hard = audience is Audience.KIDS and facts.mark is Mark.TOO_HARD
    if is_too_hard and not (ruling and ruling.judgement.verdict is Verdict.DISCARD):
        return Advice(own, is_marked=True)
    if ruling:
        ruled = Suggestion(ruling.judgement.verdict, Reason.RULING, ruling.summary(reader))
        return Advice(ruled, ruling)
    if rulings and (facts.is_form or facts.forms):
        family = (rulings.get((audience, relative)) for relative in vocabulary.family(word))
        for other in sorted(filter(None, family), key=lambda r: r.at, reverse=True):
            relative = vocabulary.facts(other.judgement.word)
            if found := after_family_ruling(
                facts, own, relative, other.judgement.verdict, audience
            ):
                is_vetted = audience is Audience.KIDS and facts.is_vetted
                return Advice(answered(found) if is_vetted else found)
    return Advice(own)
