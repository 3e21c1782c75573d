"""Which words are worth showing off: as a Word of the Day, or as a board's long word."""

import functools
import re

from editor.words.bundled_data import base_table
from editor.words.facts import Facts, Grade, KidsLabel, Usage
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary, WordSet

# Just short of everyday: a well-read player has met it, and another is glad to.
_BEST_FAMILIARITY = -0.8
_LEAST_FAMILIARITY = -1.6
_SHORTEST_FEATURED = 5
_COMMON_LEVEL = 35
_FAINTLY_KNOWN = -3.6
_PREFIXES = ("re", "un", "non", "out", "mis", "pre")
_SUFFIXES = ("er", "ly", "ness", "less", "ing", "ed", "en", "s", "y")
_CLINICAL_OR_UNKIND = re.compile(
    r"disease|disorder|surgic|inflamm|vomit|lepro|tumor|infect|urin|fec(al|es)|excre|corpse|dung"
    r"|ugly|stupid|offensive|derogatory|disparag"
)


def may_be_featured(facts: Facts) -> bool:
    return (
        facts.is_defined
        and facts.grade is Grade.CLEAN
        # Not for children's sake: the label also marks the grim words that nobody wants featured.
        and facts.kids is not KidsLabel.UNSUITABLE
        and facts.usage not in (Usage.REGIONAL, Usage.ODD_FORM)
        and not (facts.is_name or facts.is_form or facts.us_spelling or facts.is_variant)
    )


def is_good_word_of_the_day(word: str, vocabulary: Vocabulary, strictness: Strictness) -> bool:
    """Whether a word meets the higher bar for a generated board's Word of the Day."""
    facts = vocabulary.facts(word)
    if len(word) < _SHORTEST_FEATURED or not may_be_featured(facts):
        return False
    # At broad nearly every labelled treat is listed, so the best of the rest must serve.
    will_serve = strictness is Strictness.BROAD and vocabulary.familiarity(word) >= _FAINTLY_KNOWN
    is_good = facts.is_featurable or (will_serve and not _is_built_up(word, vocabulary))
    return is_good and not _is_unpleasant(word, vocabulary)


def good_words_of_the_day(vocabulary: Vocabulary, strictness: Strictness) -> WordSet:
    """The good Words of the Day that are suggested as bonus words."""
    return vocabulary.word_set(
        f"treats-{strictness}",
        lambda: base_table("corrections") | base_table("editor-scores"),
        lambda known, word: (
            word in known.lexicon
            and is_good_word_of_the_day(word, known, strictness)
            and known.suggest(word, Audience.GENERAL, strictness).verdict is Verdict.BONUS
        ),
    )


def plantable_words(vocabulary: Vocabulary) -> WordSet:
    """Common, clean base words, of the kind that a board can be built around."""

    def candidates() -> list[str]:
        forms, levels = base_table("families"), base_table("levels")
        return [w for w, level in levels.items() if int(level) <= _COMMON_LEVEL and w not in forms]

    def admits(known: Vocabulary, word: str) -> bool:
        facts = known.facts(word)
        return (
            not facts.is_form
            and facts.level <= _COMMON_LEVEL
            and facts.zipf >= 3.0
            and facts.grade is Grade.CLEAN
            and facts.kids in (KidsLabel.KIDS, KidsLabel.OLDER)
        )

    return vocabulary.word_set("showpieces", candidates, admits)


@functools.lru_cache(maxsize=20_000)
def appeal(word: str, vocabulary: Vocabulary, strictness: Strictness) -> float:
    distance = abs(vocabulary.familiarity(word) - _BEST_FAMILIARITY)
    merit = is_good_word_of_the_day(word, vocabulary, strictness) * (
        10 + 5 * vocabulary.facts(word).is_featurable
    )
    flaws = _is_built_up(word, vocabulary) + 2 * _is_unpleasant(word, vocabulary)
    return merit + 0.6 * min(len(word), 8) - distance - 2 * flaws


def _is_unpleasant(word: str, vocabulary: Vocabulary) -> bool:
    return any(_CLINICAL_OR_UNKIND.search(sense.gloss) for sense in vocabulary.senses(word)[1])


def _is_built_up(word: str, vocabulary: Vocabulary) -> bool:
    """Whether it is only a known word with an affix (RETIE, SLIDER), and so teaches nothing."""
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    for suffix in _SUFFIXES:
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            stems += [stem, stem + "e", stem[:-1] if stem[-1:] == stem[-2:-1] else stem]
    return any(
        len(stem) >= 3
        and stem in vocabulary.lexicon
        and vocabulary.familiarity(stem) >= _LEAST_FAMILIARITY
        for stem in stems
    )
