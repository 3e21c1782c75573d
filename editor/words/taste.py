"""A team's taste: a model, fitted to its past verdicts, that adjusts the suggester's rule.

The model is a logistic regression. Its log-odds that the team lists a word are

    certainty * (the rule's log-odds) + the sum of weight * trait, over the word's traits

With a certainty of 1 and all weights 0, that is the rule itself. `learn` starts there, and moves
away only as far as the team's verdicts justify. The model chooses only between listed and bonus,
and only for clean words on general boards, so it can never list a rude word or discard a real one.
"""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from editor.words.bundled_data import enable_words
from editor.words.facts import Facts, Grade, Usage
from editor.words.familiarity import log_odds
from editor.words.suggester import ASKED_FROM, Reason, Suggestion, risk, verdict_and_doubt
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

# The model starts from the strictness in the settings, unless another gets this many more of the
# team's verdicts right.
_HEAD_START = 5
# Until the team has disagreed with the rule this many times, the weights are held closer to 0.
_MOVES_FOR_FULL_FREEDOM = 12
_CERTAINTY_SPREAD = 0.5  # the standard deviation of the prior on the certainty
# A word that the editor did not move may not have been read, so the certainty is capped.
_MOST_CERTAINTY = 1.6
_NEWTON_STEPS = 8
_CURVATURE_PER_ERROR = 0.25
# The largest share of clean words to put on To check. It leaves room for the grim and rude ones.
_MOST_ASKED = 0.12
_WORDS_TO_SET_A_SHARE = 300  # With fewer, the rule's own threshold for To check is kept.
_ONE_WORD_IN = 16  # are sampled to set that share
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
_TRAITS: dict[str, Callable[[Facts], float]] = {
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


class _Measures(NamedTuple):
    odds: Mapping[Strictness, float]  # the rule's log-odds that the word is listed
    traits: tuple[float, ...]  # in the order of _TRAITS


@functools.lru_cache(maxsize=12_000)
def _measures(word: str, vocabulary: Vocabulary) -> _Measures | None:
    """The model's inputs for a word. None if it is grim, rude or added by the team."""
    facts = vocabulary.facts(word)
    if facts.grade is not Grade.CLEAN or facts.is_added:
        return None
    base = vocabulary.facts(facts.base)
    odds = {strictness: log_odds(facts, base, strictness) for strictness in Strictness}
    return _Measures(odds, tuple(trait(facts) for trait in _TRAITS.values()))


@dataclass(frozen=True)
class Taste:
    """The model, as fitted to one team."""

    leaning: Strictness  # the strictness that best matches the team's verdicts
    certainty: float  # multiplies the rule's log-odds at that strictness
    weights: tuple[float, ...]  # the log-odds to add for each trait, in the order of _TRAITS
    asked_from: float  # the risk from which a word goes on To check

    def suggest(self, word: str, vocabulary: Vocabulary, strictness: Strictness) -> Suggestion:
        """The suggestion for a word on a general board. `strictness` is the one in the settings."""
        by_rule = vocabulary.suggest(word, Audience.GENERAL, strictness)
        measures = _measures(word, vocabulary)
        if measures is None:
            return by_rule
        shift = sum(map(mul, self.weights, measures.traits))
        verdict, doubt = verdict_and_doubt(self.certainty * measures.odds[self.leaning] + shift)
        to_check = risk(verdict, doubt) >= self.asked_from
        if verdict is by_rule.verdict:
            return Suggestion(verdict, by_rule.code, by_rule.reason, doubt, to_check)
        return Suggestion(verdict, Reason.LEARNED, _REASONS[verdict], doubt, to_check)

    @property
    def habits(self) -> dict[str, float]:
        """The traits on which the team clearly departs from the rule, the largest weight first."""
        weights = sorted(zip(_TRAITS, self.weights, strict=True), key=lambda pair: -abs(pair[1]))
        return {name: weight for name, weight in weights if abs(weight) >= _LEAST_WEIGHT_OF_A_HABIT}


def learn(
    is_listed: Mapping[str, bool], vocabulary: Vocabulary, strictness: Strictness
) -> Taste | None:
    """Fits the model to a team's verdicts. Returns None if none is on a word that it covers.

    It first chooses the strictness to start from, and then finds the most probable parameters
    under a normal prior that is centred on the rule. The prior keeps a few odd verdicts from
    swinging the model. Its spread for the weights grows from 0 with the number of words that the
    team has moved, so for a team that moves nothing only the doubts can change.
    """
    import numpy as np  # Imported late, because most launches read the taste from the cache.

    examples = []
    outcomes = []
    for word, was_listed in is_listed.items():
        if measures := _measures(word, vocabulary):
            examples.append(measures)
            outcomes.append(was_listed)
    if not examples:
        return None
    listed = np.array(outcomes)

    # A "move" is a word on which the team disagreed with the rule.
    odds_at = {level: np.array([word.odds[level] for word in examples]) for level in Strictness}
    moves_at = {level: int(np.sum((odds >= 0) != listed)) for level, odds in odds_at.items()}
    leaning = _leaning(moves_at, strictness)
    rule_odds = odds_at[leaning]

    # There is a row for each word, and a column for each parameter: first what is added to the
    # certainty, then the weights. Multiplying each column by its prior's spread leaves parameters
    # whose prior has a spread of 1, and turns off any column whose spread is 0.
    weight_spread = min(moves_at[leaning] / _MOVES_FOR_FULL_FREEDOM, 1)
    spreads = np.array([_CERTAINTY_SPREAD, *(weight_spread for _ in _TRAITS)])
    columns = np.column_stack([rule_odds, [word.traits for word in examples]]) * spreads

    # Newton's method. The prior adds `-fitted` to the gradient, and the identity to the curvature.
    fitted = np.zeros(len(spreads))
    for _ in range(_NEWTON_STEPS):
        # The logistic function, written with tanh so that it cannot overflow.
        chance = (1 + np.tanh((rule_odds + columns @ fitted) / 2)) / 2
        error = listed - chance
        # Where the model is sure and wrong, the true curvature is near 0 and a step would
        # overshoot. So each word's curvature has a floor that grows with its error.
        word_curvature = np.maximum(chance * (1 - chance), np.abs(error) * _CURVATURE_PER_ERROR)
        curvature = (columns.T * word_curvature) @ columns + np.eye(len(spreads))
        gradient = columns.T @ error - fitted
        fitted += np.linalg.solve(curvature, gradient)

    added_certainty, *weights = (fitted * spreads).tolist()
    certainty = 1 + added_certainty
    # To cap the certainty, scale all the parameters alike. That changes doubts, but no verdict.
    softening = _MOST_CERTAINTY / max(certainty, _MOST_CERTAINTY)

    asked_from = ASKED_FROM[leaning]
    if len(examples) >= _WORDS_TO_SET_A_SHARE:
        # The share is of ordinary words. The team's own are no guide, since the generator has
        # picked them for being beyond doubt.
        sample = [word for word in (_measures(w, vocabulary) for w in _short_words()) if word]
        learned_odds = softening * (
            certainty * np.array([word.odds[leaning] for word in sample])
            + np.array([word.traits for word in sample]) @ weights
        )
        risks = [risk(*verdict_and_doubt(odds)) for odds in learned_odds.tolist()]
        asked_from = max(float(np.quantile(risks, 1 - _MOST_ASKED)), min(ASKED_FROM.values()))

    # Rounded, so that machines whose arithmetic differs in the last digits get the same taste.
    return Taste(
        leaning,
        round(softening * certainty, 2),
        tuple(round(softening * weight, 2) for weight in weights),
        round(asked_from, 3),
    )


@functools.cache
def _short_words() -> list[str]:
    """An even sample of the words of four and five letters, which make up most of any pool."""
    return [word for word in enable_words() if len(word) in (4, 5)][::_ONE_WORD_IN]


def _leaning(moves_at: Mapping[Strictness, int], in_settings: Strictness) -> Strictness:
    """The strictness that the team disagrees with least, favouring the one in the settings."""

    def handicapped_moves(strictness: Strictness) -> int:
        if strictness is in_settings:
            return moves_at[strictness]
        return moves_at[strictness] + _HEAD_START

    return min(Strictness, key=handicapped_moves)
