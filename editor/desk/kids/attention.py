"""Why a Kids word needs a person more than most, which orders the producer's list."""

import re
from enum import IntEnum, auto

from editor.words.child_senses import is_adult
from editor.words.facts import Facts, Grade, Usage
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary

# Letters that are silent, or that do not say what a beginner has been taught that they say.
_IRREGULAR = re.compile(
    r"^(kn|gn|wr|ps|rh|gh|gu[aei]|sc[ei]|ho(nor|nest)|isl|chor|chr|cha[om]|che[fm]|sw?ord)"
    r"|(mb|mn|gn|bt|que|[^r]gue|stle|sten|alf|alm|alk|olk|ache|[fl]+et(?<=llet))(s|d|ed|ing)?$"
    r"|[ao]ugh|ei(?!ng|st)|eau|ieu|eo|oe[a-ce-qt-z]|ae|uo|ui[tsc]|bui|cht|ph|illa|zza|[cst]ious"
    r"|[ct]ia[ln]|^[^aeiou]+y[^aeiou]+[^e]?$"
)
_LONG = 8  # letters
# As Zipf values:
_KNOWN_BY_SIGHT = 4.6
_SELDOM_WRITTEN = 2.6
_RARER_THAN_ITS_FAMILY = 1.7


class Attention(IntEnum):
    """From the most pressing down."""

    LIFTED = auto()  # by an editor, or an outside generator
    ADULT_SENSE = auto()
    GRIM = auto()
    HARD = auto()
    ODD_FORM = auto()
    SELDOM_WRITTEN = auto()
    MINOR_SENSE = auto()
    NONE = auto()


def is_odd_form(facts: Facts) -> bool:
    is_left_behind = facts.zipf < min(_SELDOM_WRITTEN, facts.family_zipf - _RARER_THAN_ITS_FAMILY)
    return facts.is_form and (facts.usage is Usage.ODD_FORM or is_left_behind)


def attention_for(vocabulary: Vocabulary, word: str, verdict: Verdict) -> tuple[Attention, str]:
    """The most pressing reason to look at a word, with that reason in words."""
    facts, is_listed = vocabulary.facts(word), verdict is Verdict.LISTED
    if verdict is Verdict.DISCARD:
        return Attention.NONE, ""
    if facts.grade.is_rude:
        return Attention.ADULT_SENSE, "has an adult sense"
    if facts.grade is Grade.GRIM:
        return Attention.GRIM, "grim: it can distress"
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
