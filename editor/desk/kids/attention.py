"""Reasons why a Kids word deserves a closer look. They decide the order of the producer's list."""

import re
from enum import IntEnum, auto

from editor.words.child_senses import is_adult
from editor.words.facts import Facts, Grade, Usage
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary

# Letters that are silent, or that do not say what a beginner has been taught that they say.
_IRREGULAR = re.compile(
    r"^(kn|gn|wr|ps|rh|gh|gu[aei]|sc[ei]|honor|honest|isl|chor|chr|chef|sword)"
    r"|(mb|mn|gn|bt|que|[^r]gue|stle|sten|alf|alm|alk|olk|ache)(s|d|ed|ing)?$"
    r"|[ao]ugh|ei(?!ng|st)|eau|ieu|eo|ae|uo|ui[tscl]|cht|ph|illa|[cst]ious|[ct]ia[ln]"
)
_LONG = 8  # letters
# The rest are Zipf values. A word that is ten times as common scores 1 more.
_KNOWN_BY_SIGHT = 5.0
_SELDOM_WRITTEN = 2.6
# How far below its family's commonest word a form must be to count as odd.
_ODD_GAP = 3.0
_ODD_GAP_IF_SELDOM_WRITTEN = 1.7


class Attention(IntEnum):
    """The reasons to look at a word, the most pressing first."""

    LIFTED = auto()  # an editor or another generator gave it a higher verdict than Handcap would
    ADULT_SENSE = auto()
    GRIM = auto()
    HARD = auto()
    ODD_FORM = auto()
    SELDOM_WRITTEN = auto()
    MINOR_SENSE = auto()
    NONE = auto()


def is_odd_form(facts: Facts) -> bool:
    """Whether a word is an inflected form that is much rarer than the rest of its family."""
    gap = _ODD_GAP_IF_SELDOM_WRITTEN if facts.zipf < _SELDOM_WRITTEN else _ODD_GAP
    return facts.is_form and (facts.usage is Usage.ODD_FORM or facts.family_zipf - facts.zipf > gap)


def attention_for(vocabulary: Vocabulary, word: str, verdict: Verdict) -> tuple[Attention, str]:
    """The most pressing reason to look at a word, with that reason in words."""
    facts = vocabulary.facts(word)
    is_listed = verdict is Verdict.LISTED
    if verdict is Verdict.DISCARD:
        return Attention.NONE, ""
    if facts.grade.is_rude:
        return Attention.ADULT_SENSE, "has an adult sense"
    if facts.grade is Grade.GRIM:
        return Attention.GRIM, "grim: it can distress"
    if facts.grade is Grade.BODILY:
        return Attention.GRIM, "bodily: it can put players off"
    # Nobody has to find a bonus word, so only what it means matters.
    if is_listed and is_odd_form(facts):
        return Attention.ODD_FORM, "odd form"
    if is_listed and facts.family_zipf < _KNOWN_BY_SIGHT:
        if _IRREGULAR.search(word):
            return Attention.HARD, "hard to read or spell"
        if len(facts.base) >= _LONG:
            return Attention.HARD, "long to read or spell"
    if is_listed and facts.zipf < _SELDOM_WRITTEN:
        return Attention.SELDOM_WRITTEN, "seldom written"
    if any(map(is_adult, vocabulary.senses(word)[1])):
        return Attention.MINOR_SENSE, "also has an adult sense"
    return Attention.NONE, ""
