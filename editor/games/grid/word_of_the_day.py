"""Finds the bonus words that are worth learning."""

import datetime as dt
import functools
import re
from collections.abc import Iterable

from editor.games.grid.entries import Entry
from editor.games.protocol import Context
from editor.words.facts import Facts, Grade, KidsLabel
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary

# Just short of everyday: a well-read player has met it, and another is glad to.
_BEST_FAMILIARITY = -0.8
_LEAST_FAMILIARITY = -1.6
_PREFIXES = ("re", "un", "non", "out", "mis", "pre")
_SUFFIXES = ("er", "ly", "ness", "less", "ing", "ed", "en", "s", "y")
_CLINICAL_OR_UNKIND = re.compile(
    r"disease|disorder|surgic|inflamm|vomit|lepro|tumor|infect|urin|fec(al|es)|excre|corpse"
    r"|ugly|stupid|offensive|derogatory|disparag"
)


def candidates(entries: Iterable[Entry], day: dt.date | None, context: Context) -> list[Entry]:
    """The best first."""
    fit = [
        entry
        for entry in entries
        if entry.verdict is Verdict.BONUS
        and _is_fit(entry.facts)
        # A queued board does not count, so that the generator sees the word that the editor will.
        and all(
            past.state == "queued"
            for past in context.history.featured_within_a_year(entry.word, day)
        )
    ]
    return sorted(fit, key=lambda entry: (-_appeal(entry.word, context.vocabulary), entry.word))


def is_a_treat(word: str, vocabulary: Vocabulary) -> bool:
    """The higher bar that a generated board must meet."""
    known = vocabulary.familiarity(word) >= _LEAST_FAMILIARITY
    return (
        len(word) >= 5
        and known
        and not _is_built_up(word, vocabulary)
        and not _is_unpleasant(word, vocabulary)
    )


def _is_fit(facts: Facts) -> bool:
    return (
        facts.is_defined
        and facts.grade is Grade.CLEAN
        # Not for children's sake: the label also marks the grim words that nobody wants featured.
        and facts.kids is not KidsLabel.UNSUITABLE
        and not (facts.is_name or facts.is_form or facts.us_spelling or facts.is_variant)
    )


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


@functools.lru_cache(maxsize=20_000)
def _appeal(word: str, vocabulary: Vocabulary) -> float:
    distance = abs(vocabulary.familiarity(word) - _BEST_FAMILIARITY)
    flaws = _is_built_up(word, vocabulary) + 2 * _is_unpleasant(word, vocabulary)
    return 10 * is_a_treat(word, vocabulary) + 0.4 * min(len(word), 8) - distance - 2 * flaws
