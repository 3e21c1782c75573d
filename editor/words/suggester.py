"""Suggested verdicts: the rule over a word's facts, and which words it asks a person about."""

import math
from enum import StrEnum, auto
from typing import NamedTuple

from editor.words.facts import Facts, Grade, KidsLabel, Mark, Usage
from editor.words.familiarity import CUTS, listability, log_odds
from editor.words.verdict import Audience, Strictness, Verdict

# From this risk up, a word is asked about. Each asks about a seventh of a pool.
ASKED_FROM = {Strictness.STRICT: 0.42, Strictness.EVERYDAY: 0.26, Strictness.BROAD: 0.28}
# The doubt about a word that is asked about for what it means, which puts it first.
FLAGGED = 0.5
_COST_OF_REQUIRING = 1.4  # a word wrongly, where leaving one wrongly as a bonus word costs 1
_GUIDED = 0.1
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
    """Why a word has its verdict, for logic to read. Records keep these, so never rename one."""

    BLOCKED = auto()
    SENSITIVE = auto()
    SECOND_SENSE = auto()
    GRIM = auto()
    NAME = auto()
    UK_SPELLING = auto()
    REGIONAL = auto()
    HOUSE_WORD = auto()
    NOT_IN_LEXICON = auto()
    FORM = auto()
    UNUSUAL_FORM = auto()
    FAMILIARITY = auto()
    LEARNED = auto()
    KIDS_WORD = auto()
    FOR_OLDER_PLAYERS = auto()
    TOO_HARD = auto()
    UNSUITABLE = auto()
    UNSCREENED = auto()
    RULING = auto()
    FAMILY_RULING = auto()
    MOVED = auto()
    THEME = auto()
    CAPPED = auto()
    AMENDED = auto()


class Suggestion(NamedTuple):
    verdict: Verdict
    code: Reason
    reason: str  # the same in words, only ever for people to read
    doubt: float = 0.0  # the chance that the team moves it
    to_check: bool = False
    locked: bool = False  # nothing and nobody can lift it out of discard


def risk(verdict: Verdict, doubt: float) -> float:
    """What a slip is likely to cost. The words with the most are asked about first."""
    return doubt * (_COST_OF_REQUIRING if verdict is Verdict.LISTED else 1)


def verdict_and_doubt(odds: float) -> tuple[Verdict, float]:
    """What follows from the log-odds that a word is listed."""
    verdict = Verdict.LISTED if odds >= 0 else Verdict.BONUS
    return verdict, round(1 / (1 + math.exp(min(abs(odds), 20))), 3)


def suggest(facts: Facts, base: Facts, audience: Audience, strictness: Strictness) -> Suggestion:
    if facts.grade is Grade.BLOCKED:
        reason = "blocked: slur or obscenity"
        return Suggestion(Verdict.DISCARD, Reason.BLOCKED, reason, locked=True)
    if audience is Audience.GENERAL:
        return with_flags(facts, _general(facts, base, strictness))
    found = _for_kids(facts)
    return answered(found) if facts.is_vetted else with_flags(facts, found)


def answered(found: Suggestion) -> Suggestion:
    return found._replace(doubt=0.0, to_check=False)


def with_flags(facts: Facts, found: Suggestion) -> Suggestion:
    """A suggestion in the light of the word's grade. No flagged word is required unasked."""
    verdict = found.verdict
    if facts.grade is Grade.CLEAN or verdict is Verdict.DISCARD:
        return found
    if facts.grade is Grade.SENSITIVE:
        verdict, code, reason = Verdict.BONUS, Reason.SENSITIVE, "sensitive: crude or hurtful"
    elif facts.grade is Grade.SECOND_SENSE:
        code, reason = Reason.SECOND_SENSE, "rude in one sense"
    elif verdict is Verdict.BONUS:
        return found  # Nobody has to find it.
    elif facts.is_harrowing:
        verdict, code, reason = Verdict.BONUS, Reason.GRIM, "grim: too dark to require"
    else:
        code, reason = Reason.GRIM, "grim: it can distress"
    return Suggestion(verdict, code, reason, FLAGGED, to_check=True)


def _general(facts: Facts, base: Facts, strictness: Strictness) -> Suggestion:
    verdict, doubt = verdict_and_doubt(log_odds(facts, base, strictness))
    code, reason = _why(facts, base, verdict, strictness)
    is_asked = code is Reason.HOUSE_WORD or risk(verdict, doubt) >= ASKED_FROM[strictness]
    return Suggestion(verdict, code, reason, doubt, is_asked)


def _why(facts: Facts, base: Facts, verdict: Verdict, strictness: Strictness) -> tuple[Reason, str]:
    if facts.is_name:
        is_plural = facts.is_form and base.is_name
        return (
            Reason.NAME,
            f"form of the name {base.word.upper()}" if is_plural else "mostly a name",
        )
    if facts.us_spelling:
        return Reason.UK_SPELLING, f"UK spelling of {facts.us_spelling.upper()}"
    if facts.is_added:
        return Reason.HOUSE_WORD, "added to the house lexicon"
    if facts.usage is Usage.REGIONAL:
        return Reason.REGIONAL, _USAGES[facts.usage]
    if facts.is_form:
        is_left_behind = verdict is Verdict.BONUS and log_odds(base, base, strictness) >= 0
        if is_left_behind or facts.usage is Usage.ODD_FORM:
            return Reason.UNUSUAL_FORM, f"unusual form of {base.word.upper()}"
        return Reason.FORM, f"form of {base.word.upper()}"
    if facts.usage:
        return Reason.FAMILIARITY, _USAGES[facts.usage]
    return Reason.FAMILIARITY, _how_well_known(listability(facts, base))


def _how_well_known(score: float) -> str:
    if score >= 0.6:
        return "everyday word"
    if score >= 0:
        return "fairly well known"
    return "less well known" if score >= CUTS[Strictness.BROAD] else "rare word"


def _for_kids(facts: Facts) -> Suggestion:
    match facts.kids:
        case KidsLabel.UNSUITABLE:
            reason = "marked " * (facts.mark is Mark.UNSUITABLE) + "unsuitable for Kids"
            return Suggestion(Verdict.DISCARD, Reason.UNSUITABLE, reason, locked=True)
        case KidsLabel.OLDER if facts.mark is Mark.TOO_HARD:
            return Suggestion(Verdict.BONUS, Reason.TOO_HARD, "marked too hard for Kids")
        case KidsLabel.KIDS if (
            facts.is_form and facts.word.endswith(("er", "est")) and facts.zipf < 2.7
        ):
            reason = f"unusual form of {facts.base.upper()}"
            return Suggestion(Verdict.BONUS, Reason.UNUSUAL_FORM, reason, 0.05)
        case KidsLabel.KIDS:
            reason = f"form of {facts.base.upper()}" if facts.is_form else "known by age eight"
            code = Reason.FORM if facts.is_form else Reason.KIDS_WORD
            is_seldom_written = facts.zipf < 2.6
            doubt = 0.3 if is_seldom_written else 0.03
            return Suggestion(Verdict.LISTED, code, reason, doubt, is_seldom_written)
        case KidsLabel.OLDER:
            reason = "clean, but for older players"
            return Suggestion(Verdict.BONUS, Reason.FOR_OLDER_PLAYERS, reason, 0.02)
        case KidsLabel.UNSCREENED:
            return Suggestion(Verdict.DISCARD, Reason.UNSCREENED, "not screened for Kids")


def is_off_limits(facts: Facts, audience: Audience) -> bool:
    """Whether a board for this audience should be unable to spell the word at all."""
    if audience is Audience.GENERAL:
        return facts.grade is Grade.BLOCKED
    is_common = facts.level <= 35 and facts.zipf >= 3.3
    is_short_and_heard = len(facts.word) <= 4 and facts.zipf >= 3.0
    child_might_trace = facts.mark is Mark.UNSUITABLE or is_common or is_short_and_heard
    # A rude second sense is tolerated only in a word that children use, or the producer has passed.
    is_innocent = facts.kids is KidsLabel.KIDS or (
        facts.is_vetted and facts.kids is KidsLabel.OLDER
    )
    rude = facts.grade.is_rude and not (is_innocent or facts.is_little_known)
    return rude or (facts.kids is KidsLabel.UNSUITABLE and child_might_trace)


def after_family_ruling(
    facts: Facts, own: Suggestion, relative: Facts, ruled: Verdict, audience: Audience
) -> Suggestion | None:
    """The suggestion in the light of a ruling on another form of the word, if that bears on it."""
    held_apart = facts.grade is not Grade.CLEAN or facts.is_name or facts.us_spelling
    if held_apart or own.verdict is Verdict.DISCARD:
        return None
    reason = f"{relative.word.upper()} was ruled {ruled}"
    if ruled is Verdict.DISCARD:
        # Refusing a real word is too grave to spread by itself, so the relative is asked about.
        return Suggestion(Verdict.BONUS, Reason.FAMILY_RULING, reason, FLAGGED, to_check=True)
    if ruled is Verdict.LISTED:
        may_rise = audience is Audience.GENERAL and own.code is not Reason.UNUSUAL_FORM
        follows = own.verdict is Verdict.LISTED or may_rise
    else:
        # A form follows its base down; but WEEST going says nothing against a sure WEE.
        is_sure = own.verdict is Verdict.LISTED and not own.to_check
        follows = relative.word == facts.base or not is_sure
    doubt = min(own.doubt, _GUIDED)
    return Suggestion(ruled, Reason.FAMILY_RULING, reason, doubt) if follows else None
