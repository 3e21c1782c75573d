"""Why a word has its verdict: a code for programs, and a phrase for the editor.

A word that is put to the editor is in doubt, so its phrase also gives the best evidence for the
other verdict: "familiar, but seldom written".
"""

from enum import StrEnum, auto

from editor.words.facts import Facts, Usage
from editor.words.familiarity import CUTS, listability, log_odds
from editor.words.verdict import Strictness, Verdict

_EVERYDAY_LISTABILITY = 0.6
# The values from which each kind of evidence speaks for listing a word.
_KNOWN_READING = 4
_HALF_KNOWN_READING = 3
_OFTEN_WRITTEN_ZIPF = 3
_REQUIRED_SCORE = 6
_SMALL_DICTIONARY_LEVEL = 40

_USAGES = {
    Usage.REGIONAL: "regional: not usual in the US",
    Usage.FOREIGN: "foreign word",
    Usage.TRADE: "trade term",
    Usage.INFORMAL: "informal or clipped",
    Usage.VARIANT: "old word or variant spelling",
    Usage.ODD_FORM: "seldom written",
    Usage.CROSSWORD: "best known from crosswords",
    Usage.NEWER: "newer word",
}


class Reason(StrEnum):
    """A code for why a word has its verdict. Records store these, so never rename one."""

    BLOCKED = auto()
    SENSITIVE = auto()
    SECOND_SENSE = auto()
    GRIM = auto()
    BODILY = auto()
    NAME = auto()
    UK_SPELLING = auto()
    REGIONAL = auto()
    HOUSE_WORD = auto()
    NOT_IN_LEXICON = auto()
    FORM = auto()
    UNUSUAL_FORM = auto()
    FAMILIARITY = auto()
    LEARNED = auto()
    RARELY_FOUND = auto()
    OFTEN_FOUND = auto()
    KIDS_WORD = auto()
    FOR_OLDER_PLAYERS = auto()
    FOR_FLUENT_READERS = auto()
    SCHOOL_WORD = auto()
    TOO_HARD = auto()
    LEFT_OUT = auto()
    MISTAKE = auto()
    UNSUITABLE = auto()
    UNSCREENED = auto()
    RULING = auto()
    FAMILY_RULING = auto()
    MOVED = auto()
    THEME = auto()
    CAPPED = auto()
    AMENDED = auto()


def why(
    facts: Facts, base: Facts, verdict: Verdict, strictness: Strictness, *, is_in_doubt: bool
) -> tuple[Reason, str]:
    """The code and the phrase for the fact that best explains a verdict on a general board."""
    if facts.is_name:
        if facts.is_form and base.is_name:
            return Reason.NAME, f"form of {base.word.upper()}, which is mostly a name"
        return Reason.NAME, "mostly a name"
    if facts.us_spelling:
        return Reason.UK_SPELLING, f"UK spelling of {facts.us_spelling.upper()}"
    if facts.is_added:
        return Reason.HOUSE_WORD, "added to the house lexicon"
    if facts.usage is Usage.REGIONAL:
        return Reason.REGIONAL, _USAGES[facts.usage]
    doubt = cause_for_doubt(facts, base, verdict) if is_in_doubt else ""
    if facts.is_form:
        form = f"form of {_inflected_word(facts, base).upper()}"
        only_base_is_listed = verdict is Verdict.BONUS and log_odds(base, base, strictness) >= 0
        if only_base_is_listed or facts.usage is Usage.ODD_FORM:
            return Reason.UNUSUAL_FORM, f"unusual {form}"
        return Reason.FORM, f"{form}; {doubt}" if doubt else form
    if facts.usage:
        return Reason.FAMILIARITY, _USAGES[facts.usage]
    if doubt:
        known = "familiar" if verdict is Verdict.LISTED else "less known"
        return Reason.FAMILIARITY, f"{known}, but {doubt}"
    return Reason.FAMILIARITY, _how_well_known(listability(facts, base))


def _inflected_word(form: Facts, base: Facts) -> str:
    """The word that a form is made from. STRANGERS is in STRANGE's family, but is from STRANGER."""
    between = (word for word in base.forms if word.endswith("er") and word != form.word)
    return next((word for word in between if form.word.startswith(word)), base.word)


def cause_for_doubt(facts: Facts, base: Facts, verdict: Verdict) -> str:
    """The best evidence against a verdict. A form with no label of its own has its base's."""
    reading = facts.reading or base.reading
    score = base.editor_score if facts.editor_score is None else facts.editor_score
    if verdict is Verdict.LISTED:
        if facts.usage:
            return _USAGES[facts.usage]
        if reading and reading < _KNOWN_READING:
            return "not known to every adult"
        if facts.zipf < _OFTEN_WRITTEN_ZIPF:
            return "seldom written"
        if facts.level > _SMALL_DICTIONARY_LEVEL:
            return "not in small dictionaries"
        return "editors differ on it"
    if score and score >= _REQUIRED_SCORE:
        return "editors often list it"
    if reading and reading >= _HALF_KNOWN_READING:
        return "many adults know it"
    if facts.level <= _SMALL_DICTIONARY_LEVEL:
        return "in small dictionaries"
    return "often written" if facts.zipf >= _OFTEN_WRITTEN_ZIPF else "editors differ on it"


def _how_well_known(score: float) -> str:
    if score >= _EVERYDAY_LISTABILITY:
        return "everyday word"
    if score >= CUTS[Strictness.EVERYDAY]:
        return "fairly well known"
    return "less well known" if score >= CUTS[Strictness.BROAD] else "rare word"
