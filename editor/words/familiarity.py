"""Scores how widely a word is known, and from that how likely an editor is to list it.

Frequency alone is a poor guide: it overrates words that double as names or abbreviations, and
underrates household words that are seldom written. So the score is built in three stages, each
bringing in more evidence:

1. `familiarity` adds points for the word's spelling-list level to points for its frequency, and
   blends in its model-labelled reading. It is scaled so that above 0, any adult knows the word.
2. `listability` blends that with the model-labelled score of how readily editors require the word.
3. `log_odds` measures the distance from the strictness setting's cut, and limits the result for
   the kinds of word on which editors disagree.

Last, `with_its_base` keeps a word's forms together, so that BLAHS is listed if BLAH is.

Each function takes the facts of the word and those of its base, which are the same unless the word
is an inflected form. The constants are tuning values. Changing one changes the cached word tables,
and docs/figures.md says how to measure the effect.
"""

from enum import Enum, auto
from math import ceil, floor

from editor.words.facts import Facts, Usage
from editor.words.verdict import Strictness

# A word is listed when its listability reaches the cut.
CUTS = {Strictness.STRICT: 1.5, Strictness.EVERYDAY: 0.0, Strictness.BROAD: -2.2}

# Points for the spelling-list level, and for frequency.
_LEVEL_POINTS = {10: 2.0, 20: 1.7, 35: 1.0, 40: 0.7, 50: -0.5, 55: -0.9, 60: -1.1, 70: -2.2}
_UNLISTED_POINTS = -3.2
_POINTS_PER_ZIPF = 1.3
_NEUTRAL_ZIPF = 2.5
_LEAST_ZIPF = 1.0
# A frequent word that only the big spelling lists have owes its count to names and abbreviations.
# So the higher a word's level, the less of its frequency is believed.
_COMMON_LEVEL = 40
_MOST_ZIPF_IF_COMMON = 7.0
_UNCOMMON_LEVEL = 60
_MOST_ZIPF_IF_UNCOMMON = 3.4
_MOST_ZIPF_IF_RARE = 2.4
# A score is capped here before it is blended, so that a very high one cannot drown out the other.
_FULLY_KNOWN = 2.0

# The model-labelled reading counts for a little more than level and frequency together.
_READING_WEIGHT = 0.6
_NEUTRAL_READING = 3.6
_POINTS_PER_READING = 1.6
_EDITOR_WEIGHT = 0.5
_EDITOR_POINTS = (-4.4, -3.4, -2.3, -1.5, -0.8, -0.1, 0.6, 1.3, 2.1, 3.2)  # for scores 0 to 9

# Inflected forms.
_FORM_ALLOWANCE = 0.4  # A form is written less often than its base, yet is as easy to recognise.
_ODD_FORM_PENALTY = 1.5
_ODD_COMPARISON_BELOW_ZIPF = 1.5
_ODD_FORM_BELOW_ZIPF = 2
_ODD_FORM_ZIPF_GAP = 2.6
_READING_LEAD_TO_STAND_ALONE = 2
_EDITOR_LEAD_TO_STAND_ALONE = 3
# A form is odd too if it scores low, and far below its base. Each pair is such a score and such a
# gap: for a middling form of a very common word, as TONIGHTS is, and for a poor one, as RAZORED is.
_ODD_FORM_SCORES = ((0, 2.5), (-0.8, 1.0))
_MOST_FOR_A_FOLLOWER = 1.0  # in log-odds; low enough that it is put on To check
_JUST_BONUS = -0.01  # in log-odds

# This scale makes the average doubt match the share of words that editors are known to move.
_LOG_ODDS_PER_POINT = 1.35
# Editors disagree about some kinds of word whatever their score, so their log-odds are limited.
_DISPUTED_USAGES = (Usage.FOREIGN, Usage.INFORMAL, Usage.VARIANT, Usage.ODD_FORM)
_MOST_FOR_A_DISPUTED_USAGE = 1.2
_LEAST_FOR_A_NEWER_WORD = -0.7
_MOST_FOR_A_REGIONAL_WORD = -0.7
_MOST_FOR_A_NAME_OR_UK_SPELLING = -2.5


class Kinship(Enum):
    """How a word's verdict is tied to that of its base."""

    NONE = auto()  # It is no form, or is far better known than its base, as TONGS is.
    PLAIN = auto()  # It has its base's verdict.
    ODD = auto()  # It may be bonus when its base is listed, as WEEST is.


def familiarity(facts: Facts, base: Facts) -> float:
    """How widely a word is known. Above 0, any adult knows it.

    A base word is credited with the frequency of the commonest word in its family. A form scores
    about midway between its own points and its base's score, and normally no higher than its base.
    """
    if not facts.is_form:
        return _with_reading(facts, _level_and_frequency_points(facts, facts.family_zipf))
    form_points = _level_and_frequency_points(facts, facts.zipf)
    if base.is_name:  # How well known a name is says nothing about its forms.
        return _with_reading(facts, form_points)
    base_score = familiarity(base, base)
    blended = (form_points + min(base_score, _FULLY_KNOWN)) / 2 + _FORM_ALLOWANCE
    if _is_odd_form(facts, base):
        blended -= _ODD_FORM_PENALTY
    score = _with_reading(facts, min(base_score, blended))
    return score if _is_better_known_than_base(facts, base) else min(score, base_score)


def listability(facts: Facts, base: Facts) -> float:
    """How readily editors list a word: its familiarity, blended with its editor score if any.

    A form scores no higher than its base, unless the labels show that it stands on its own.
    """
    score = familiarity(facts, base)
    if facts.editor_score is not None:
        # A score is the mean of two labels, so it may lie between two whole numbers.
        lower, upper = floor(facts.editor_score), ceil(facts.editor_score)
        points = (_EDITOR_POINTS[lower] + _EDITOR_POINTS[upper]) / 2
        score = _EDITOR_WEIGHT * points + (1 - _EDITOR_WEIGHT) * min(score, _EDITOR_POINTS[-1])
    if _stands_alone(facts, base):
        return score
    base_score = listability(base, base)
    if facts.editor_score is None:
        # A form with no editor score loses as much as its base lost by having one.
        score += min(base_score - familiarity(base, base), 0)
    return min(score, base_score)


def log_odds(facts: Facts, base: Facts, strictness: Strictness) -> float:
    """The log-odds that a team of this strictness lists the word, ignoring the word's grade."""
    odds = own_log_odds(facts, base, strictness)
    if not facts.is_form:
        return odds
    return with_its_base(odds, own_log_odds(base, base, strictness), kinship(facts, base))


def with_its_base(odds: float, base_odds: float, tie: Kinship) -> float:
    """A form's log-odds, once it is on the same side of the cut as its base where it must be.

    A form that follows is in more doubt than its base. It gets the mean of the two, kept on the
    base's side. If that lists it against its own score, it is kept in doubt too.
    """
    is_apart = (odds >= 0) != (base_odds >= 0)
    must_follow = tie is Kinship.PLAIN or (tie is Kinship.ODD and odds >= 0)
    if not (is_apart and must_follow):
        return odds
    mean = (odds + base_odds) / 2
    if base_odds >= 0:
        return min(max(mean, 0), _MOST_FOR_A_FOLLOWER)
    return min(mean, _JUST_BONUS)


def kinship(facts: Facts, base: Facts) -> Kinship:
    """Whether a word must have its base's verdict."""
    if _stands_alone(facts, base):
        return Kinship.NONE
    is_of_another_kind = facts.usage not in (None, base.usage)
    if is_of_another_kind or facts.is_name or facts.us_spelling or _is_odd_form(facts, base):
        return Kinship.ODD
    score = listability(facts, base)
    gap = listability(base, base) - score
    is_odd = any(score < low and gap > wide for low, wide in _ODD_FORM_SCORES)
    return Kinship.ODD if is_odd else Kinship.PLAIN


def own_log_odds(facts: Facts, base: Facts, strictness: Strictness) -> float:
    """A word's log-odds of being listed, before it follows its base."""
    score = listability(facts, base)
    odds = _LOG_ODDS_PER_POINT * (score - CUTS[strictness])
    if facts.is_name or facts.us_spelling:
        return min(odds, _MOST_FOR_A_NAME_OR_UK_SPELLING)
    if facts.usage is Usage.REGIONAL:
        return min(odds, _MOST_FOR_A_REGIONAL_WORD)
    if facts.usage is Usage.NEWER:
        return max(odds, _LEAST_FOR_A_NEWER_WORD)
    if facts.usage in _DISPUTED_USAGES and score < CUTS[Strictness.STRICT]:
        return min(odds, _MOST_FOR_A_DISPUTED_USAGE)
    return odds


def _level_and_frequency_points(facts: Facts, zipf: float) -> float:
    if facts.level <= _COMMON_LEVEL:
        most_zipf = _MOST_ZIPF_IF_COMMON
    elif facts.level <= _UNCOMMON_LEVEL:
        most_zipf = _MOST_ZIPF_IF_UNCOMMON
    else:
        most_zipf = _MOST_ZIPF_IF_RARE
    trusted_zipf = min(max(zipf, _LEAST_ZIPF), most_zipf)
    level_points = _LEVEL_POINTS.get(facts.level, _UNLISTED_POINTS)
    return level_points + _POINTS_PER_ZIPF * (trusted_zipf - _NEUTRAL_ZIPF)


def _with_reading(facts: Facts, score: float) -> float:
    """Blends a score with the word's model-labelled reading, if it has one."""
    if facts.reading is None:
        return score
    reading_points = _POINTS_PER_READING * (facts.reading - _NEUTRAL_READING)
    return _READING_WEIGHT * reading_points + (1 - _READING_WEIGHT) * min(score, _FULLY_KNOWN)


def _stands_alone(facts: Facts, base: Facts) -> bool:
    """Whether a word is judged by itself, and not as a form of another."""
    return (
        not facts.is_form
        or base.is_name
        or _is_scored_above_base(facts, base)
        or _is_better_known_than_base(facts, base)
    )


def _is_better_known_than_base(form: Facts, base: Facts) -> bool:
    """Whether a form is labelled as much better known than its base, as TIDINGS is."""
    if not (form.reading and base.reading):
        return False
    return form.reading - base.reading >= _READING_LEAD_TO_STAND_ALONE


def _is_scored_above_base(form: Facts, base: Facts) -> bool:
    """Whether a form's editor score is far above its base's. A score of 0 counts as none."""
    if not (form.editor_score and base.editor_score):
        return False
    return form.editor_score - base.editor_score >= _EDITOR_LEAD_TO_STAND_ALONE


def _is_odd_form(form: Facts, base: Facts) -> bool:
    """Whether grammar allows a form but hardly anyone writes it, as with WEEST and FEMININES."""
    if form.word.endswith(("er", "est")):
        return form.zipf < _ODD_COMPARISON_BELOW_ZIPF
    return form.zipf < _ODD_FORM_BELOW_ZIPF and base.zipf - form.zipf >= _ODD_FORM_ZIPF_GAP
