"""The kinds of word that bear on how good a board is. The table in `targets` is written in them."""

from enum import IntFlag, auto

from editor.games.context import Context
from editor.games.grid.hazards import SHORTEST_OFFENCE
from editor.games.grid.modes import GridMode
from editor.games.grid.theming import hidden_offence
from editor.words.bundled_data import modern_words
from editor.words.facts import Facts, Grade, KidsLabel
from editor.words.familiarity import CUTS
from editor.words.featuring import is_good_word_of_the_day
from editor.words.reading import reading_of, years_to_spare
from editor.words.suggester import beyond_the_level, is_off_limits
from editor.words.verdict import Verdict

_WELL_KNOWN_NAME = 3.3  # a Zipf frequency: about two uses in a million words
_NEAR_THE_CUT = 0.3  # A word is little known unless its listability is this far above the cut.


class Kind(IntFlag):
    """A word may be of many kinds. They are bits, so that a whole array can be tested at once."""

    # Its verdict. A discard has neither of the first two.
    LISTED = auto()
    BONUS = auto()
    ASKED = auto()  # on To check

    # What it is. These count even if the game would not accept the word.
    BLOCKED = auto()
    NOT_FOR_KIDS = auto()  # on a Kids board, and not to be spelt there at all
    SENSITIVE = auto()
    HARROWING = auto()
    RUDE = auto()  # in any sense
    LITTLE_KNOWN_OFFENCE = auto()  # on a Kids board; elsewhere it matters only if it is straight
    MISSING = auto()  # an everyday word that the lexicon lacks

    # What it is, for a word of the pool.
    BODILY = auto()
    GRIM = auto()
    ADULT = auto()  # kept from children, such as FUNERAL
    NAME = auto()  # a well-known one, which players will try
    LITTLE_KNOWN = auto()
    S_FORM = auto()
    LONG = auto()  # as long as the mode's long word
    FEATURABLE = auto()  # It will do as the Word of the Day.
    TREAT = auto()  # It is among the best for that.

    # What it is, for a word of a Kids board's pool.
    TOO_OLD = auto()  # not in the Kids lexicon
    BEYOND_THE_LEVEL = auto()  # in it, but not for the mode's early readers
    LATELY_LEARNED = auto()  # within a year of the level's last age
    JUST_LEARNED = auto()  # at that very age
    OBSCURE = auto()
    UNEXPLAINED = auto()  # accepted, with no meaning that was written for a child
    HIDES_AN_OFFENCE = auto()  # listed, but with a word inside it that is off limits
    SCHOOL = auto()  # on the school's list
    UNREAD = auto()  # accepted, with no mark
    UNMARKED = auto()  # It would wait for the producer's sign-off.

    # Where it stands on the board.
    STRAIGHT = auto()  # It reads along a row, column or diagonal.

    # What a `Brief` asks for.
    THEME = auto()
    AVOIDED = auto()
    BLAMED = auto()  # named by a warning that is to be repaired
    KEPT = auto()  # on the board that is being changed, which should not lose it

    # What the boards around it have done with it.
    SEEN = auto()  # listed in this mode within a year
    FREQUENT = auto()  # on half as many of those boards as is allowed
    WORN = auto()  # on as many as is allowed
    ONCE_THIS_WEEK = auto()  # listed on another board of any mode
    TWICE_THIS_WEEK = auto()
    FEATURED = auto()  # a recent Word of the Day
    AWAITS_MARK = auto()  # Its family is on the producer's list already.


NEVER_TO_BE_SPELT = (
    Kind.BLOCKED | Kind.NOT_FOR_KIDS | Kind.SENSITIVE | Kind.HARROWING | Kind.MISSING
)
_VERDICT_KINDS = {Verdict.LISTED: int(Kind.LISTED), Verdict.BONUS: int(Kind.BONUS)}
_ALL_BUT_THE_VERDICT = ~int(Kind.LISTED | Kind.BONUS | Kind.ASKED)


def with_verdict(kinds: int, verdict: Verdict, to_check: bool) -> int:
    """A word's kinds, once it has this verdict."""
    kinds = kinds & _ALL_BUT_THE_VERDICT | _VERDICT_KINDS.get(verdict, 0)
    return kinds | Kind.ASKED.value if to_check else kinds


def kinds_and_doubt(word: str, mode: GridMode, context: Context) -> tuple[int, int]:
    """A word's kinds on any board of this mode, and its doubt in hundredths.

    Both follow from the team's own context: its taste, rulings, grades and marks.
    """
    vocabulary = context.vocabulary
    facts = vocabulary.facts(word)
    is_in_lexicon = word in vocabulary.lexicon
    kinds = _hazards(facts, mode)
    if len(word) < mode.min_length:
        return kinds, 0
    if not is_in_lexicon:
        return (kinds | Kind.MISSING.value if word in modern_words() else kinds), 0
    suggestion = context.advise(word, mode.audience, mode.reading_level).suggestion
    kinds |= _traits(facts, mode, context)
    if mode.is_for_kids:
        kinds |= _traits_for_kids(facts, suggestion.verdict, mode, context)
    kinds = with_verdict(kinds, suggestion.verdict, suggestion.to_check)
    return kinds, round(100 * suggestion.doubt)


def _hazards(facts: Facts, mode: GridMode) -> int:
    """The kinds that are harmful merely to spell."""
    is_kids = mode.is_for_kids
    if len(facts.word) < SHORTEST_OFFENCE or (facts.grade is Grade.CLEAN and not is_kids):
        return 0
    is_blocked = facts.grade is Grade.BLOCKED
    is_playable = len(facts.word) >= mode.min_length
    return _those_that_hold(
        (Kind.BLOCKED, is_blocked),
        (Kind.NOT_FOR_KIDS, is_kids and not is_blocked and is_off_limits(facts, mode.audience)),
        (
            Kind.SENSITIVE,
            is_playable and facts.grade is Grade.SENSITIVE and not facts.is_little_known,
        ),
        (Kind.HARROWING, facts.is_harrowing),
        (Kind.RUDE, facts.grade.is_rude),
        (Kind.LITTLE_KNOWN_OFFENCE, is_kids and facts.is_little_known),
    )


def _traits(facts: Facts, mode: GridMode, context: Context) -> int:
    word, vocabulary = facts.word, context.vocabulary
    is_kids = mode.is_for_kids
    is_featurable = not is_kids and is_good_word_of_the_day(word, vocabulary, context.leaning)
    well_known = CUTS[context.leaning] + _NEAR_THE_CUT
    return _those_that_hold(
        (Kind.BODILY, facts.grade is Grade.BODILY or facts.grade.is_rude),
        (Kind.GRIM, facts.grade is Grade.GRIM),
        (Kind.ADULT, facts.kids is KidsLabel.UNSUITABLE),
        (Kind.NAME, facts.is_name and facts.zipf >= _WELL_KNOWN_NAME),
        (Kind.LITTLE_KNOWN, not is_kids and vocabulary.listability(word) < well_known),
        (Kind.S_FORM, facts.is_form and word.endswith("s")),
        (Kind.LONG, len(word) >= mode.long_word),
        (Kind.FEATURABLE, is_featurable),
        (Kind.TREAT, is_featurable and facts.is_treat),
    )


def _traits_for_kids(facts: Facts, verdict: Verdict, mode: GridMode, context: Context) -> int:
    word, level = facts.word, mode.reading_level
    is_accepted = verdict is not Verdict.DISCARD
    is_listed = verdict is Verdict.LISTED
    is_a_kids_word = facts.kids is KidsLabel.KIDS
    spare = years_to_spare(facts, level)
    return _those_that_hold(
        (Kind.TOO_OLD, not is_a_kids_word),
        (Kind.BEYOND_THE_LEVEL, is_a_kids_word and beyond_the_level(facts, level) is not None),
        (Kind.LATELY_LEARNED, spare is not None and spare <= 1),
        (Kind.JUST_LEARNED, spare is not None and spare < 1),
        (Kind.OBSCURE, not is_a_kids_word and reading_of(word).is_obscure),
        (Kind.UNEXPLAINED, is_accepted and not context.vocabulary.has_meaning_for_children(word)),
        (Kind.HIDES_AN_OFFENCE, is_listed and bool(hidden_offence(word, mode, context))),
        (Kind.SCHOOL, facts.school is not None),
        (Kind.UNREAD, is_accepted and not facts.is_vetted),
        (Kind.UNMARKED, context.needs_mark(word, verdict, mode.audience)),
    )


def _those_that_hold(*tests: tuple[Kind, bool]) -> int:
    return sum([kind for kind, holds in tests if holds])
