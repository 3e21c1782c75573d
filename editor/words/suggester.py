"""Suggested verdicts: what a suggester is, and the built-in rule over a word's facts."""

import math
from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from editor.words.facts import Facts, Grade, KidsLabel, Mark
from editor.words.verdict import Audience, Strictness, Verdict

# A word is listed when its familiarity reaches the cut.
CUTS = {Strictness.STRICT: 1.5, Strictness.EVERYDAY: 0.0, Strictness.BROAD: -2.2}
# From this doubt up, a word needs a person.
NEEDS_A_PERSON = 0.5

_LEVEL_POINTS = {10: 2.0, 20: 1.7, 35: 1.0, 40: 0.7, 50: -0.5, 55: -0.9, 60: -1.1, 70: -2.2}
_UNLISTED_POINTS = -3.2
# A model's reading (1 to 5) outweighs the signals, but where they disagree the word stays in doubt.
_READING_WEIGHT = 0.6
_READING_AT_THE_CUT = 3.6
_POINTS_A_READING = 1.6
_FLAGGED = 0.7
_GUIDED = 0.3


class Reason(StrEnum):
    """Why a word has its verdict, for logic to read. Records keep these, so never rename one."""

    BLOCKED = auto()
    SENSITIVE = auto()
    SECOND_SENSE = auto()
    NAME = auto()
    UK_SPELLING = auto()
    HOUSE_WORD = auto()
    NOT_IN_LEXICON = auto()
    FORM = auto()
    UNUSUAL_FORM = auto()
    FAMILIARITY = auto()
    KIDS_WORD = auto()
    FOR_OLDER_PLAYERS = auto()
    TOO_HARD = auto()
    UNSUITABLE = auto()
    UNSCREENED = auto()
    RULING = auto()
    FAMILY_RULING = auto()
    MOVED = auto()
    CAPPED = auto()
    AMENDED = auto()


class Suggestion(NamedTuple):
    verdict: Verdict
    code: Reason
    reason: str  # the same in words, only ever for people to read
    doubt: float
    locked: bool = False  # nothing and nobody can lift it out of discard


Suggester = Callable[[Facts, Facts, Audience, Strictness], Suggestion]
"""Suggests a verdict from the facts of a word and of its base. `suggest` is the built-in one.

A `Vocabulary` takes any suggester, and boards, look-ups and the generator all follow it.
"""


def familiarity(facts: Facts, base: Facts) -> float:
    """How widely a word is known: above 0, any adult knows it."""
    if not facts.is_form or base.is_name:
        return _with_reading(
            facts, _signals(facts, facts.zipf if facts.is_form else facts.family_zipf)
        )
    # A form leans on its base and never passes it, but an odd one (WEEST) falls behind.
    base_score = familiarity(base, base)
    leaning = (_signals(facts, facts.zipf) + min(base_score, 2.0)) / 2 + 0.4
    score = _with_reading(facts, min(base_score, leaning - 1.5 * _is_odd(facts, base)))
    has_its_own_life = (facts.reading or 0) - (base.reading or 5) >= 2  # TIDINGS
    return score if has_its_own_life else min(score, base_score)


def _with_reading(facts: Facts, score: float) -> float:
    if facts.reading is None:
        return score
    read = _POINTS_A_READING * (facts.reading - _READING_AT_THE_CUT)
    return _READING_WEIGHT * read + (1 - _READING_WEIGHT) * min(score, 2.0)


def _is_odd(form: Facts, base: Facts) -> bool:
    """Whether a form is one that grammar allows and nobody writes: WEEST, FEMININES."""
    if form.word.endswith(("er", "est")):
        return form.zipf < 1.5
    return form.zipf < 2 and base.zipf - form.zipf >= 2.6


def _signals(facts: Facts, zipf: float) -> float:
    # A frequent word that spelling lists hardly know owes its count to names and abbreviations.
    trusted_zipf = min(
        max(zipf, 1.0), 7.0 if facts.level <= 40 else 3.4 if facts.level <= 60 else 2.4
    )
    return _LEVEL_POINTS.get(facts.level, _UNLISTED_POINTS) + 1.3 * (trusted_zipf - 2.5)


def suggest(facts: Facts, base: Facts, audience: Audience, strictness: Strictness) -> Suggestion:
    if facts.grade is Grade.BLOCKED:
        return Suggestion(
            Verdict.DISCARD, Reason.BLOCKED, "blocked: slur or obscenity", 0.0, locked=True
        )
    found = _for_kids(facts) if audience is Audience.KIDS else _general(facts, base, strictness)
    if audience is Audience.KIDS and facts.is_vetted:
        return found._replace(doubt=0.0)
    if facts.grade is Grade.SECOND_SENSE and found.verdict is not Verdict.DISCARD:
        doubt = max(found.doubt, _FLAGGED)
        return Suggestion(found.verdict, Reason.SECOND_SENSE, "rude in one sense", doubt)
    return found


def _general(facts: Facts, base: Facts, strictness: Strictness) -> Suggestion:
    if facts.grade is Grade.SENSITIVE:
        return Suggestion(Verdict.BONUS, Reason.SENSITIVE, "sensitive: crude or hurtful", _FLAGGED)
    if facts.is_name:
        reason = (
            f"form of the name {base.word.upper()}"
            if facts.is_form and base.is_name
            else "mostly a name"
        )
        return Suggestion(Verdict.BONUS, Reason.NAME, reason, 0.35 if facts.level <= 40 else 0.1)
    if facts.us_spelling:
        reason = f"UK spelling of {facts.us_spelling.upper()}"
        return Suggestion(Verdict.BONUS, Reason.UK_SPELLING, reason, 0.1)
    score = familiarity(facts, base)
    margin = score - CUTS[strictness]
    doubt = round(2 / (1 + math.exp(2 * abs(margin))), 3)
    verdict = Verdict.LISTED if margin >= 0 else Verdict.BONUS
    if facts.is_added:
        doubt = max(doubt, NEEDS_A_PERSON)
        return Suggestion(verdict, Reason.HOUSE_WORD, "added to the house lexicon", doubt)
    if facts.is_form:
        odd = not base.is_name and margin < 0 <= familiarity(base, base) - CUTS[strictness]
        code = Reason.UNUSUAL_FORM if odd else Reason.FORM
        return Suggestion(verdict, code, f"{'unusual ' * odd}form of {base.word.upper()}", doubt)
    return Suggestion(verdict, Reason.FAMILIARITY, _how_well_known(score), doubt)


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
            return Suggestion(Verdict.DISCARD, Reason.UNSUITABLE, reason, 0.0, locked=True)
        case KidsLabel.OLDER if facts.mark is Mark.TOO_HARD:
            return Suggestion(Verdict.BONUS, Reason.TOO_HARD, "marked too hard for Kids", 0.0)
        case KidsLabel.KIDS if (
            facts.is_form and facts.word.endswith(("er", "est")) and facts.zipf < 2.7
        ):
            reason = f"unusual form of {facts.base.upper()}"
            return Suggestion(Verdict.BONUS, Reason.UNUSUAL_FORM, reason, 0.2)
        case KidsLabel.KIDS:
            reason = f"form of {facts.base.upper()}" if facts.is_form else "known by age eight"
            code = Reason.FORM if facts.is_form else Reason.KIDS_WORD
            return Suggestion(Verdict.LISTED, code, reason, 0.55 if facts.zipf < 2.6 else 0.1)
        case KidsLabel.OLDER:
            reason = "clean, but for older players"
            return Suggestion(Verdict.BONUS, Reason.FOR_OLDER_PLAYERS, reason, 0.2)
        case KidsLabel.UNSCREENED:
            return Suggestion(Verdict.DISCARD, Reason.UNSCREENED, "not screened for Kids", 0.05)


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
    rude = facts.grade is not Grade.CLEAN and not is_innocent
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
        return Suggestion(Verdict.BONUS, Reason.FAMILY_RULING, reason, _FLAGGED)
    if ruled is Verdict.LISTED:
        may_rise = audience is Audience.GENERAL and own.code is not Reason.UNUSUAL_FORM
        follows = own.verdict is Verdict.LISTED or may_rise
    else:
        # A form follows its base down; but WEEST going says nothing against a sure WEE.
        is_sure = own.verdict is Verdict.LISTED and own.doubt < NEEDS_A_PERSON
        follows = relative.word == facts.base or not is_sure
    doubt = min(own.doubt, _GUIDED)
    return Suggestion(ruled, Reason.FAMILY_RULING, reason, doubt) if follows else None
