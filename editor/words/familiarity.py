"""Familiarity: how widely a word is known, and so how likely an editor is to require it."""

from math import ceil, floor

from editor.words.facts import Facts, Usage
from editor.words.verdict import Strictness

# A word is listed when its listability reaches the cut.
CUTS = {Strictness.STRICT: 1.5, Strictness.EVERYDAY: 0.0, Strictness.BROAD: -2.2}

_LEVEL_POINTS = {10: 2.0, 20: 1.7, 35: 1.0, 40: 0.7, 50: -0.5, 55: -0.9, 60: -1.1, 70: -2.2}
_UNLISTED_POINTS = -3.2
# The models' readings outweigh the signals, but where they disagree the word stays near the cut.
_READING_WEIGHT = 0.6
_READING_AT_THE_CUT = 3.6
_POINTS_A_READING = 1.6
_EDITOR_WEIGHT = 0.5
_EDITOR_POINTS = (-4.4, -3.4, -2.3, -1.5, -0.8, -0.1, 0.6, 1.3, 2.1, 3.2)  # by whole score

# Log-odds for each point from the cut. This makes the mean doubt what editors are known to move.
_CERTAINTY = 1.35
# Editors differ over these kinds of word, so the odds never go beyond these.
_DISPUTED = (Usage.FOREIGN, Usage.INFORMAL, Usage.VARIANT, Usage.ODD_FORM)
_MOST_FOR_A_USAGE = 1.2
_LEAST_FOR_A_NEWER_WORD = -0.7
_MOST_FOR_A_REGIONAL_WORD = -0.7
_MOST_FOR_A_NAME_OR_UK_SPELLING = -2.5


def familiarity(facts: Facts, base: Facts) -> float:
    """How widely a word is known: above 0, any adult knows it."""
    if not facts.is_form or base.is_name:
        zipf = facts.zipf if facts.is_form else facts.family_zipf
        return _with_reading(facts, _signals(facts, zipf))
    # A form leans on its base and never passes it, but an odd one (WEEST) falls behind.
    base_score = familiarity(base, base)
    leaning = (_signals(facts, facts.zipf) + min(base_score, 2.0)) / 2 + 0.4
    score = _with_reading(facts, min(base_score, leaning - 1.5 * _is_odd(facts, base)))
    return score if _has_its_own_life(facts, base) else min(score, base_score)


def listability(facts: Facts, base: Facts) -> float:
    """How readily an editor lists a word: its familiarity, in the light of its editor's score."""
    known = score = familiarity(facts, base)
    if facts.editor_score is not None:
        points = sum(_EDITOR_POINTS[whole(facts.editor_score)] for whole in (floor, ceil)) / 2
        score = _EDITOR_WEIGHT * points + (1 - _EDITOR_WEIGHT) * min(known, _EDITOR_POINTS[-1])
    is_scored_apart = (facts.editor_score or 0) - (base.editor_score or 9) >= 3
    if not facts.is_form or base.is_name or is_scored_apart or _has_its_own_life(facts, base):
        return score
    base_score = listability(base, base)
    if facts.editor_score is None:
        score += min(base_score - familiarity(base, base), 0)
    return min(score, base_score)


def log_odds(facts: Facts, base: Facts, strictness: Strictness) -> float:
    """The log-odds that a team of this strictness lists the word, if its grade is no matter."""
    score = listability(facts, base)
    odds = _CERTAINTY * (score - CUTS[strictness])
    if facts.is_name or facts.us_spelling:
        return min(odds, _MOST_FOR_A_NAME_OR_UK_SPELLING)
    if facts.usage is Usage.REGIONAL:
        return min(odds, _MOST_FOR_A_REGIONAL_WORD)
    if facts.usage is Usage.NEWER:
        return max(odds, _LEAST_FOR_A_NEWER_WORD)
    is_disputed = facts.usage in _DISPUTED and score < CUTS[Strictness.STRICT]
    return min(odds, _MOST_FOR_A_USAGE) if is_disputed else odds


def _with_reading(facts: Facts, score: float) -> float:
    if facts.reading is None:
        return score
    read = _POINTS_A_READING * (facts.reading - _READING_AT_THE_CUT)
    return _READING_WEIGHT * read + (1 - _READING_WEIGHT) * min(score, 2.0)


def _has_its_own_life(form: Facts, base: Facts) -> bool:
    """Whether a form is much better known than its base: TIDINGS."""
    return (form.reading or 0) - (base.reading or 5) >= 2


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
