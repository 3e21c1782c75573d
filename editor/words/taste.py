"""A team's taste: a model of its past verdicts, which adjusts the suggester's rule.

The model is a logistic regression. Its log-odds that the team lists a word are

    certainty * (the rule's log-odds) + the sum of weight * trait, over the word's traits

With a certainty of 1 and all weights 0, that is the rule itself. `learning.py` fits it. The model
is then blended with the rule by its `trust`, which grows with the number of boards behind it, and
a plain form follows its base as it does in the rule.

The model chooses only between listed and bonus, and only for clean words on general boards, so it
can never list a rude word or discard a real one.
"""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from editor.words.facts import Facts, Grade, Usage
from editor.words.familiarity import Kinship, kinship, own_log_odds, with_its_base
from editor.words.reasons import Reason, cause_for_doubt, why
from editor.words.suggester import Suggestion, risk, verdict_and_doubt
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

_LEAST_WEIGHT_OF_A_HABIT = 0.4
# The rule is very sure that names and UK spellings are bonus words, so these traits count double.
_STRONG_TRAIT = 2
_REASONS = {
    Verdict.LISTED: "your team lists words like this",
    Verdict.BONUS: "your team keeps words like this as bonus",
}


def _has_usage(usage: Usage) -> Callable[[Facts], float]:
    return lambda facts: facts.usage is usage


def _centred(value: float | None, middle: float, unit: float) -> float:
    """How many units a value is above the middle. A missing value counts as the middle."""
    return 0 if value is None else (value - middle) / unit


# The model's features, each scaled to about 1. A test that is true counts as 1, and false as 0.
# The keys are the labels that `handcap style` prints.
TRAITS: dict[str, Callable[[Facts], float]] = {
    "words of every kind": lambda f: 1,
    "words that are often written": lambda f: _centred(
        min(max(f.zipf, 1), 4.5), middle=2.7, unit=1
    ),
    # The unit is negative because a lower level means a better known word.
    "words in the smaller spelling lists": lambda f: _centred(
        max(f.level, 30), middle=50, unit=-20
    ),
    "words that most adults know": lambda f: _centred(f.reading, middle=3.6, unit=1.5),
    "words that other editors would require": lambda f: _centred(f.editor_score, middle=5, unit=3),
    "words with no definition": lambda f: not (f.is_defined or f.is_form),
    "words of four letters or fewer": lambda f: len(f.word) <= 4,
    "words of seven letters or more": lambda f: len(f.word) >= 7,
    "plurals and other -S forms": lambda f: f.is_form and f.word.endswith("s"),
    "-ED and -ING forms": lambda f: f.is_form and f.word.endswith(("ed", "ing")),
    "-ER and -EST forms": lambda f: f.is_form and f.word.endswith(("er", "est")),
    "names": lambda f: _STRONG_TRAIT if f.is_name else 0,
    "UK spellings": lambda f: _STRONG_TRAIT if f.us_spelling else 0,
    "second spellings": lambda f: f.is_variant,
    "regional words": _has_usage(Usage.REGIONAL),
    "foreign words": _has_usage(Usage.FOREIGN),
    "trade terms": _has_usage(Usage.TRADE),
    "informal words": _has_usage(Usage.INFORMAL),
    "old words": _has_usage(Usage.VARIANT),
    "seldom-written forms": _has_usage(Usage.ODD_FORM),
    "crossword words": _has_usage(Usage.CROSSWORD),
    "newer words": _has_usage(Usage.NEWER),
}


class Measures(NamedTuple):
    """The model's inputs for one word."""

    odds: Mapping[Strictness, float]  # the rule's log-odds, before the word follows its base
    traits: tuple[float, ...]  # in the order of TRAITS
    base: str
    tie: Kinship


@functools.lru_cache(maxsize=12_000)
def measures_of(word: str, vocabulary: Vocabulary) -> Measures | None:
    """None for a word that the model leaves alone: one that is grim, rude or added by the team."""
    facts = vocabulary.facts(word)
    if facts.grade is not Grade.CLEAN or facts.is_added:
        return None
    base = vocabulary.facts(facts.base)
    odds = {strictness: own_log_odds(facts, base, strictness) for strictness in Strictness}
    traits = tuple(trait(facts) for trait in TRAITS.values())
    return Measures(odds, traits, base.word, kinship(facts, base))


@dataclass(frozen=True)
class Taste:
    """The model, as fitted to one team."""

    leaning: Strictness  # the strictness that best matches the team's verdicts
    trust: float  # from 0, where the rule decides alone, to 1, where the model does
    certainty: float  # multiplies the rule's log-odds at the leaning
    weights: tuple[float, ...]  # the log-odds to add for each trait, in the order of TRAITS
    asked_from: float  # the risk from which a word goes on To check

    def suggest(self, word: str, vocabulary: Vocabulary, strictness: Strictness) -> Suggestion:
        """The suggestion for a word on a general board. `strictness` is the one in the settings."""
        by_rule = vocabulary.suggest(word, Audience.GENERAL, strictness)
        odds = self.log_odds(word, vocabulary, strictness)
        if odds is None:
            return by_rule
        verdict, doubt = verdict_and_doubt(odds)
        to_check = risk(verdict, doubt) >= self.asked_from
        facts = vocabulary.facts(word)
        base = vocabulary.facts(facts.base)
        if verdict is by_rule.verdict:
            code, reason = why(facts, base, verdict, strictness, is_in_doubt=to_check)
        elif to_check:
            may = "may" if verdict is Verdict.LISTED else "may not"
            code = Reason.LEARNED
            reason = f"your team {may} list it; {cause_for_doubt(facts, base, verdict)}"
        else:
            code, reason = Reason.LEARNED, _REASONS[verdict]
        return Suggestion(verdict, code, reason, doubt, to_check)

    def log_odds(self, word: str, vocabulary: Vocabulary, strictness: Strictness) -> float | None:
        """The log-odds that the team lists a word, or None if the model leaves the word alone."""
        measures = measures_of(word, vocabulary)
        if measures is None:
            return None
        odds = self.own_log_odds(measures, strictness)
        if measures.tie is Kinship.NONE:
            return odds
        base = measures_of(measures.base, vocabulary)
        if base is None:  # The rule decides for the base, so it must for the form.
            return None
        return with_its_base(odds, self.own_log_odds(base, strictness), measures.tie)

    def own_log_odds(self, measures: Measures, strictness: Strictness) -> float:
        """The log-odds that the team lists a word, before it follows its base."""
        shift: float = sum(map(mul, self.weights, measures.traits))
        learned = self.certainty * measures.odds[self.leaning] + shift
        return self.trust * learned + (1 - self.trust) * measures.odds[strictness]

    @property
    def habits(self) -> dict[str, float]:
        """The traits on which the team clearly departs from the rule, the largest weight first."""
        trusted = (round(self.trust * weight, 2) for weight in self.weights)
        weights = sorted(zip(TRAITS, trusted, strict=True), key=lambda pair: -abs(pair[1]))
        return {name: weight for name, weight in weights if abs(weight) >= _LEAST_WEIGHT_OF_A_HABIT}
