"""Which words are worth showing off: as a Word of the Day, or as a board's long word."""

import functools
import re

from editor.words.bundled_data import base_table
from editor.words.facts import UNLISTED_LEVEL, Facts, FactTable, Grade, KidsLabel, Usage
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary, WordSet

# The ideal Word of the Day is just short of everyday: a well-read player has met it.
_IDEAL_FAMILIARITY = -0.8
_LEAST_FAMILIARITY_OF_A_STEM = -1.6
_LEAST_FAMILIARITY_AT_BROAD = -3.6
_SHORTEST_FEATURED = 5
_SHORTEST_STEM = 3
_COMMON_LEVEL = 35
_COMMON_ZIPF = 3.0

# Points of appeal.
_GOOD_WORD_POINTS = 10
_LABELLED_POINTS = 5  # more, for a good word that is labelled as one
_TREAT_POINTS = 8  # more again, which no difference of length or familiarity makes up
_POINTS_PER_LETTER = 0.6
_MOST_LETTERS_COUNTED = 8
_AFFIX_PENALTY = 2
_UNPLEASANT_PENALTY = 4

_PREFIXES = ("re", "un", "non", "out", "mis", "pre")
_SUFFIXES = ("er", "ly", "ness", "less", "ing", "ed", "en", "s", "y")
_CLINICAL_OR_UNKIND = re.compile(
    r"disease|disorder|surgic|inflamm|vomit|lepro|tumor|infect|\burin|fec(al|es)|excre|corpse|dung\b"
    r"|ugly|stupid|offensive|derogatory|disparag"
)


def may_be_featured(facts: Facts) -> bool:
    """Whether a word could be suggested as a Word of the Day at all."""
    return (
        facts.is_defined
        and facts.grade is Grade.CLEAN
        # This label also catches unpleasant words that adults would not want featured either.
        and facts.kids is not KidsLabel.UNSUITABLE
        and facts.usage not in (Usage.REGIONAL, Usage.ODD_FORM)
        and not (facts.is_name or facts.is_form or facts.us_spelling or facts.is_variant)
    )


def is_good_word_of_the_day(word: str, vocabulary: Vocabulary, strictness: Strictness) -> bool:
    """Whether a word meets the higher bar for a generated board's Word of the Day."""
    facts = vocabulary.facts(word)
    if len(word) < _SHORTEST_FEATURED or not may_be_featured(facts):
        return False
    # A Word of the Day is a bonus word. At broad strictness nearly all the labelled ones are listed
    # instead, so an unlabelled word will do if it is not too obscure.
    is_good = facts.is_featurable or (
        strictness is Strictness.BROAD
        and vocabulary.familiarity(word) >= _LEAST_FAMILIARITY_AT_BROAD
        and not _is_known_word_with_affix(word, vocabulary)
    )
    return is_good and not _is_unpleasant(word, vocabulary)


def good_words_of_the_day(vocabulary: Vocabulary, strictness: Strictness) -> WordSet:
    """The words that would be a good Word of the Day, on a board where they are bonus words."""
    is_broad = strictness is Strictness.BROAD

    def candidates() -> dict[str, str]:
        labelled = base_table("word-of-the-day")
        return labelled | base_table("editor-scores") if is_broad else labelled

    def admits(vocabulary: Vocabulary, word: str) -> bool:
        if is_broad:  # Most of the candidates would be listed, and are not worth keeping.
            verdict = vocabulary.suggest(word, Audience.GENERAL, strictness).verdict
            if verdict is not Verdict.BONUS:
                return False
        return is_good_word_of_the_day(word, vocabulary, strictness)

    return vocabulary.word_set("featurable-broad" if is_broad else "featurable", candidates, admits)


def plantable_words(vocabulary: Vocabulary, audience: Audience) -> WordSet:
    """Common, clean base words, of the kind that a board can be built around."""

    labels = (KidsLabel.KIDS,) if audience is Audience.KIDS else (KidsLabel.KIDS, KidsLabel.OLDER)

    def candidates() -> list[str]:
        forms, levels = base_table("families"), base_table("levels")
        words = FactTable.labelled(KidsLabel.KIDS) if audience is Audience.KIDS else levels
        return [
            w
            for w in words
            if int(levels.get(w, UNLISTED_LEVEL)) <= _COMMON_LEVEL and w not in forms
        ]

    def admits(vocabulary: Vocabulary, word: str) -> bool:
        facts = vocabulary.facts(word)
        return (
            not facts.is_form
            and facts.level <= _COMMON_LEVEL
            and facts.zipf >= _COMMON_ZIPF
            and facts.grade is Grade.CLEAN
            and facts.kids in labels
        )

    return vocabulary.word_set(f"showpieces-{audience}", candidates, admits)


@functools.lru_cache(maxsize=20_000)
def appeal(word: str, vocabulary: Vocabulary, strictness: Strictness) -> float:
    """How good a Word of the Day this would be, for ranking a board's words. Higher is better."""
    merit = 0
    if is_good_word_of_the_day(word, vocabulary, strictness):
        merit = _GOOD_WORD_POINTS
        if vocabulary.facts(word).is_featurable:
            merit += _LABELLED_POINTS
        if vocabulary.facts(word).is_treat:
            merit += _TREAT_POINTS
    penalty = 0
    if _is_known_word_with_affix(word, vocabulary):
        penalty += _AFFIX_PENALTY
    if _is_unpleasant(word, vocabulary):
        penalty += _UNPLEASANT_PENALTY
    length_points = _POINTS_PER_LETTER * min(len(word), _MOST_LETTERS_COUNTED)
    distance_from_ideal = abs(vocabulary.familiarity(word) - _IDEAL_FAMILIARITY)
    return merit + length_points - distance_from_ideal - penalty


def _is_unpleasant(word: str, vocabulary: Vocabulary) -> bool:
    _, senses = vocabulary.senses(word)
    return any(_CLINICAL_OR_UNKIND.search(sense.gloss) for sense in senses)


def _is_known_word_with_affix(word: str, vocabulary: Vocabulary) -> bool:
    """Whether it is only a known word with an affix (RETIE, SLIDER), and so teaches nothing."""
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    for suffix in _SUFFIXES:
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            stems += [stem, stem + "e"]
            if stem[-1:] == stem[-2:-1]:  # The suffix may have doubled a letter, as in RUNNER.
                stems.append(stem[:-1])
    return any(
        len(stem) >= _SHORTEST_STEM
        and stem in vocabulary.lexicon
        and vocabulary.familiarity(stem) >= _LEAST_FAMILIARITY_OF_A_STEM
        for stem in stems
    )
