"""Reasons why a Kids word deserves a closer look. They decide the order of the producer's list."""

from collections.abc import Iterable
from enum import IntEnum, auto

from editor.words.child_senses import is_adult
from editor.words.facts import Facts, Grade, Usage
from editor.words.reading import reading_of
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary

_LONG = 8  # letters
# The rest are Zipf values. A word that is ten times as common scores 1 more.
_KNOWN_BY_SIGHT = 5.0
_SELDOM_WRITTEN = 2.6
# How far below its family's commonest word a form must be to count as odd.
_ODD_GAP = 3.0
_ODD_GAP_IF_SELDOM_WRITTEN = 1.7


class Attention(IntEnum):
    """The reasons to look at a word, the most pressing first. docs/producing.md lists them too."""

    LIFTED = auto()  # an editor or another generator gave it a higher verdict than Handcap would
    ADULT_SENSE = auto()
    GRIM = auto()
    MINOR_SENSE = auto()
    HARD = auto()
    ODD_FORM = auto()
    SELDOM_WRITTEN = auto()
    NONE = auto()


def is_odd_form(facts: Facts) -> bool:
    """Whether a word is an inflected form that is much rarer than the rest of its family."""
    gap = _ODD_GAP_IF_SELDOM_WRITTEN if facts.zipf < _SELDOM_WRITTEN else _ODD_GAP
    return facts.is_form and (facts.usage is Usage.ODD_FORM or facts.family_zipf - facts.zipf > gap)


def adult_senses(vocabulary: Vocabulary, words: Iterable[str]) -> list[str]:
    """The senses that a Kids list does not show, and that are why these words need a look."""
    senses = (sense for word in words for sense in vocabulary.senses(word)[1])
    return list(dict.fromkeys(str(s) for s in senses if s.is_flagged or is_adult(s)))


def attention_for(vocabulary: Vocabulary, word: str, verdict: Verdict) -> tuple[Attention, str]:
    """The most pressing reason to look at a word, with that reason in words."""
    facts = vocabulary.facts(word)
    if verdict is Verdict.DISCARD:
        return Attention.NONE, ""
    if facts.grade.is_rude:
        return Attention.ADULT_SENSE, "has an adult sense"
    if facts.grade is Grade.GRIM:
        return Attention.GRIM, "grim: it can distress"
    if facts.grade is Grade.BODILY:
        return Attention.GRIM, "bodily: it can put players off"
    if any(map(is_adult, vocabulary.senses(word)[1])):
        return Attention.MINOR_SENSE, "also has an adult sense"
    if verdict is Verdict.BONUS:  # Nobody has to find it, so only what it means matters.
        return Attention.NONE, ""
    if facts.family_zipf < _KNOWN_BY_SIGHT:
        reading = reading_of(word)
        if reading.is_tricky:
            return Attention.HARD, f"hard to read: {reading.obstacle}"
        if len(facts.base) >= _LONG:
            return Attention.HARD, "long to read or spell"
    if is_odd_form(facts):
        return Attention.ODD_FORM, "odd form"
    if facts.zipf < _SELDOM_WRITTEN:
        return Attention.SELDOM_WRITTEN, "seldom written"
    return Attention.NONE, ""
