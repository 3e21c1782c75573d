"""The rule that suggests a verdict for a word, and decides whether it goes on To check.

Start at `suggest`. A blocked word is always discarded. On a general board, any other word is
listed if `familiarity.log_odds` says that a team would more likely list it than not, and is
otherwise a bonus word. On a Kids board, the word's Kids label and the reading level decide. Last,
`with_flags` holds back or asks about a word that is bodily, grim or rude.

A suggestion has a doubt, which is the chance that the team will move the word. The doubt times
the cost of that mistake is its risk, and on a general board the riskiest words go on To check.
docs/rules.md gives the whole rule as tables.
"""

import math
from typing import NamedTuple

from editor.words.facts import Facts, Grade, KidsLabel, Mark
from editor.words.familiarity import log_odds
from editor.words.reading import why_not_early, years_to_spare
from editor.words.reasons import Reason, why
from editor.words.verdict import Audience, ReadingLevel, Strictness, Verdict

# The risk from which a word goes on To check. Each value picks about a seventh of a board's words.
ASKED_FROM = {Strictness.STRICT: 0.42, Strictness.EVERYDAY: 0.26, Strictness.BROAD: 0.28}
# The doubt given to a word that is asked about for its meaning. No other is higher.
_FLAGGED_DOUBT = 0.5
_MOST_DOUBT_AFTER_A_FAMILY_RULING = 0.1
# Wrongly listing a word is this many times as bad as wrongly leaving it as a bonus word.
_COST_OF_WRONGLY_LISTING = 1.4
_LARGEST_LOG_ODDS = 20  # keeps math.exp from overflowing

# On Kids boards the doubts are fixed, since a label gives no odds.
_KIDS_WORD_DOUBT = 0.03
_LATELY_LEARNED_DOUBT = 0.12  # for a word learned within a year of the level's last age
_SELDOM_WRITTEN_DOUBT = 0.3
_UNUSUAL_FORM_DOUBT = 0.05
_OLDER_WORD_DOUBT = 0.02
_SELDOM_WRITTEN_BELOW_ZIPF = 2.6
_UNUSUAL_FORM_BELOW_ZIPF = 2.7


class Suggestion(NamedTuple):
    verdict: Verdict
    code: Reason
    reason: str  # a short phrase for people to read; logic must use `code`
    doubt: float = 0.0  # the chance that the team moves it
    to_check: bool = False
    locked: bool = False  # nothing and nobody can lift it out of discard

    @property
    def is_barred(self) -> bool:
        """Whether the word would do harm in a puzzle. One that is only left out would not."""
        return self.locked and self.code is not Reason.LEFT_OUT


def risk(verdict: Verdict, doubt: float) -> float:
    """The expected cost of leaving a verdict unchecked. The riskiest words are checked first."""
    return doubt * _COST_OF_WRONGLY_LISTING if verdict is Verdict.LISTED else doubt


def verdict_and_doubt(odds: float) -> tuple[Verdict, float]:
    """The likelier verdict and the chance that it is wrong, from the log-odds of being listed."""
    verdict = Verdict.LISTED if odds >= 0 else Verdict.BONUS
    doubt = 1 / (1 + math.exp(min(abs(odds), _LARGEST_LOG_ODDS)))
    return verdict, round(doubt, 3)


def suggest(
    facts: Facts,
    base: Facts,
    audience: Audience,
    strictness: Strictness,
    level: ReadingLevel = ReadingLevel.FLUENT,
) -> Suggestion:
    """The suggestion for a word, from its facts and those of its base word.

    The strictness bears only on general boards, and the level only on Kids boards.
    """
    if facts.grade is Grade.BLOCKED:
        reason = "blocked: slur or obscenity"
        return Suggestion(Verdict.DISCARD, Reason.BLOCKED, reason, locked=True)
    if audience is Audience.GENERAL:
        return with_flags(facts, _for_general(facts, base, strictness))
    suggestion = _for_kids(facts, level)
    return without_doubt(suggestion) if facts.is_vetted else with_flags(facts, suggestion)


def without_doubt(suggestion: Suggestion) -> Suggestion:
    """The suggestion with no doubt left, for a word that a person has already decided."""
    return suggestion._replace(doubt=0.0, to_check=False)


def with_flags(facts: Facts, suggestion: Suggestion) -> Suggestion:
    """Adjusts a suggestion for the word's grade, so that only a clean word is listed unasked."""
    verdict = suggestion.verdict
    if facts.grade is Grade.CLEAN or verdict is Verdict.DISCARD:
        return suggestion
    if facts.grade is Grade.SENSITIVE:
        verdict = Verdict.BONUS
        code, reason = Reason.SENSITIVE, "sensitive: crude or hurtful"
    elif facts.grade is Grade.SECOND_SENSE:
        code, reason = Reason.SECOND_SENSE, "rude in one sense"
    elif verdict is Verdict.BONUS:
        return suggestion  # A grim or bodily bonus word needs no check: nobody has to find it.
    elif facts.grade is Grade.BODILY:
        code, reason = Reason.BODILY, "bodily: it can put players off"
    elif facts.is_harrowing:
        verdict = Verdict.BONUS
        code, reason = Reason.GRIM, "grim: too dark to require"
    else:
        code, reason = Reason.GRIM, "grim: it can distress"
    return Suggestion(verdict, code, reason, _FLAGGED_DOUBT, to_check=True)


def _for_general(facts: Facts, base: Facts, strictness: Strictness) -> Suggestion:
    verdict, doubt = verdict_and_doubt(log_odds(facts, base, strictness))
    is_in_doubt = risk(verdict, doubt) >= ASKED_FROM[strictness]
    code, reason = why(facts, base, verdict, strictness, is_in_doubt=is_in_doubt)
    return Suggestion(verdict, code, reason, doubt, is_in_doubt or code is Reason.HOUSE_WORD)


def _for_kids(facts: Facts, level: ReadingLevel) -> Suggestion:
    match facts.kids:
        case KidsLabel.UNSUITABLE:
            is_marked = facts.mark is Mark.UNSUITABLE
            reason = "marked unsuitable for Kids" if is_marked else "unsuitable for Kids"
            return Suggestion(Verdict.DISCARD, Reason.UNSUITABLE, reason, locked=True)
        case _ if facts.mark is Mark.LEAVE_OUT:
            reason = "marked to be left out of Kids boards"
            return Suggestion(Verdict.DISCARD, Reason.LEFT_OUT, reason, locked=True)
        case KidsLabel.OLDER if facts.mark is Mark.TOO_HARD:
            return Suggestion(Verdict.BONUS, Reason.TOO_HARD, "marked too hard for Kids")
        case KidsLabel.KIDS:
            return _for_a_kids_word(facts, level)
        case KidsLabel.OLDER:
            reason = "clean, but for older players"
            return Suggestion(Verdict.BONUS, Reason.FOR_OLDER_PLAYERS, reason, _OLDER_WORD_DOUBT)
        case KidsLabel.MISTAKE:
            return Suggestion(Verdict.DISCARD, Reason.MISTAKE, "looks like a child's own mistake")
        case KidsLabel.UNSCREENED:
            return Suggestion(Verdict.DISCARD, Reason.UNSCREENED, "not screened for Kids")


def _for_a_kids_word(facts: Facts, level: ReadingLevel) -> Suggestion:
    """A word that children know is listed, unless it is beyond the level or is like HUGER."""
    if held_back := beyond_the_level(facts, level):
        return held_back
    if facts.school:
        return Suggestion(Verdict.LISTED, Reason.SCHOOL_WORD, "on the school's list")
    is_comparison = facts.is_form and facts.word.endswith(("er", "est"))
    if is_comparison and facts.zipf < _UNUSUAL_FORM_BELOW_ZIPF:
        reason = f"unusual form of {facts.base.upper()}"
        return Suggestion(Verdict.BONUS, Reason.UNUSUAL_FORM, reason, _UNUSUAL_FORM_DOUBT)
    if facts.is_form:
        code, reason = Reason.FORM, f"form of {facts.base.upper()}"
    else:
        age = "six" if level is ReadingLevel.EARLY else "eight"
        code, reason = Reason.KIDS_WORD, f"known by age {age}"
    if facts.zipf < _SELDOM_WRITTEN_BELOW_ZIPF:
        reason += ", but seldom written"
        return Suggestion(Verdict.LISTED, code, reason, _SELDOM_WRITTEN_DOUBT, to_check=True)
    spare = years_to_spare(facts, level)
    is_lately_learned = spare is not None and spare < 1
    doubt = _LATELY_LEARNED_DOUBT if is_lately_learned else _KIDS_WORD_DOUBT
    return Suggestion(Verdict.LISTED, code, reason, doubt)


def beyond_the_level(facts: Facts, level: ReadingLevel) -> Suggestion | None:
    """The suggestion for a word that fluent readers may be asked for and this level may not."""
    if level is ReadingLevel.EARLY and (obstacle := why_not_early(facts)):
        reason = f"hard for an early reader: {obstacle}"
        return Suggestion(Verdict.BONUS, Reason.FOR_FLUENT_READERS, reason, _OLDER_WORD_DOUBT)
    return None


def is_off_limits(facts: Facts, audience: Audience) -> bool:
    """Whether a board for this audience should be unable to spell the word at all."""
    if audience is Audience.GENERAL:
        return facts.grade is Grade.BLOCKED
    if facts.is_little_known:  # It is no word of the lexicon, and KRAP would keep PARK off.
        return facts.mark is Mark.UNSUITABLE
    # A rude second sense is tolerated only in a word that children use, or the producer has passed.
    is_innocent = facts.kids is KidsLabel.KIDS or (
        facts.is_vetted and facts.kids is KidsLabel.OLDER
    )
    return facts.kids is KidsLabel.UNSUITABLE or (facts.grade.is_rude and not is_innocent)


def after_family_ruling(
    facts: Facts, suggestion: Suggestion, relative: Facts, ruled: Verdict, audience: Audience
) -> Suggestion | None:
    """A word's new suggestion, now that a relative has been ruled on: LANES, after LANE.

    Returns None if the ruling should not carry over, so that `suggestion` stands.
    """
    has_its_own_reason = facts.grade is not Grade.CLEAN or facts.is_name or facts.us_spelling
    if has_its_own_reason or suggestion.verdict is Verdict.DISCARD:
        return None
    reason = f"{relative.word.upper()} was ruled {ruled}"
    if ruled is Verdict.DISCARD:
        # Refusing a real word angers players, so a discard never spreads unasked.
        return Suggestion(
            Verdict.BONUS, Reason.FAMILY_RULING, reason, _FLAGGED_DOUBT, to_check=True
        )
    if ruled is Verdict.LISTED:
        may_rise = audience is Audience.GENERAL and suggestion.code is not Reason.UNUSUAL_FORM
        follows = suggestion.verdict is Verdict.LISTED or may_rise
    else:
        # A form always follows its base down to bonus. But a ruling on another form, such as
        # WEEST, does not bring down a word that was confidently listed, such as WEE.
        is_confidently_listed = suggestion.verdict is Verdict.LISTED and not suggestion.to_check
        follows = relative.word == facts.base or not is_confidently_listed
    if not follows:
        return None
    doubt = min(suggestion.doubt, _MOST_DOUBT_AFTER_A_FAMILY_RULING)
    return Suggestion(ruled, Reason.FAMILY_RULING, reason, doubt)
