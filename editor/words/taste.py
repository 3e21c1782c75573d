"""A team's taste: a logistic regression that starts from the rule, and what it does to a word."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from editor.words.facts import Facts, Grade, Usage
from editor.words.familiarity import log_odds
from editor.words.suggester import ASKED_FROM, Reason, Suggestion, risk, verdict_and_doubt
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

_HEAD_START = 5  # words that another strictness must get right, to be taken as the team's
_MOVES_TO_BE_FREE = 12  # with fewer, the weights are held nearer to nothing
_CERTAINTY_SPREAD = 0.5
# A word that was let stand may not have been read, so the model is never surer than this.
_MOST_CERTAINTY = 1.6
_STEPS = 8
_MOST_ASKED = 0.12  # of the words, which leaves room for the flagged ones
_WORDS_TO_SET_A_SHARE = 300
_WORTH_TELLING = 0.4  # as a weight
_REASONS = {
    Verdict.LISTED: "your team lists words like this",
    Verdict.BONUS: "your team keeps words like this as bonus",
}


def _has_usage(usage: Usage) -> Callable[[Facts], float]:
    return lambda facts: facts.usage is usage


# Each is worth about 1 in a word that has it, and is named as `style` tells of it.
_TRAITS: dict[str, Callable[[Facts], float]] = {
    "words of every kind": lambda f: 1,
    "words that are often written": lambda f: min(max(f.zipf, 1), 4.5) - 2.7,
    "words in the smaller spelling lists": lambda f: (50 - max(f.level, 30)) / 20,
    "words that most adults know": lambda f: ((f.reading or 3.6) - 3.6) / 1.5,
    "words that other editors would require": lambda f: (
        0 if f.editor_score is None else (f.editor_score - 5) / 3
    ),
    "words with no definition": lambda f: not (f.is_defined or f.is_form),
    "words of four letters or fewer": lambda f: len(f.word) <= 4,
    "words of seven letters or more": lambda f: len(f.word) >= 7,
    "plurals and other -S forms": lambda f: f.is_form and f.word.endswith("s"),
    "-ED and -ING forms": lambda f: f.is_form and f.word.endswith(("ed", "ing")),
    "-ER and -EST forms": lambda f: f.is_form and f.word.endswith(("er", "est")),
    "names": lambda f: 2 * f.is_name,
    "UK spellings": lambda f: 2 * bool(f.us_spelling),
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
    odds: Mapping[Strictness, float]
    traits: tuple[float, ...]


@functools.lru_cache(maxsize=12_000)
def _measures(word: str, vocabulary: Vocabulary) -> _Measures | None:
    """What the model knows of a word. None for a flagged or house word, which it leaves alone."""
    facts = vocabulary.facts(word)
    if facts.grade is not Grade.CLEAN or facts.is_added:
        return None
    base = vocabulary.facts(facts.base)
    odds = {strictness: log_odds(facts, base, strictness) for strictness in Strictness}
    return _Measures(odds, tuple(trait(facts) for trait in _TRAITS.values()))


@dataclass(frozen=True)
class Taste:
    """What has been learned of a team. It bears only on clean words on general boards."""

    leaning: Strictness  # the one that is nearest to the team's verdicts
    certainty: float  # multiplies that strictness's log-odds
    weights: tuple[float, ...]  # log-odds to add, for each of the traits
    asked_from: float  # as a risk

    def suggest(self, word: str, vocabulary: Vocabulary, strictness: Strictness) -> Suggestion:
        """The suggestion for a word, by a team whose settings name this strictness."""
        own = vocabulary.suggest(word, Audience.GENERAL, strictness)
        if (measures := _measures(word, vocabulary)) is None:
            return own
        shift = sum(map(mul, self.weights, measures.traits))
        verdict, doubt = verdict_and_doubt(self.certainty * measures.odds[self.leaning] + shift)
        why = (
            (own.code, own.reason)
            if verdict is own.verdict
            else (Reason.LEARNED, _REASONS[verdict])
        )
        return Suggestion(verdict, *why, doubt, risk(verdict, doubt) >= self.asked_from)

    @property
    def habits(self) -> dict[str, float]:
        """The kinds of word on which the team departs from its leaning, the furthest first."""
        weights = sorted(zip(_TRAITS, self.weights, strict=True), key=lambda pair: -abs(pair[1]))
        return {name: weight for name, weight in weights if abs(weight) >= _WORTH_TELLING}


def learn(
    is_listed: Mapping[str, bool], vocabulary: Vocabulary, strictness: Strictness
) -> Taste | None:
    """The taste that best explains a team's verdicts. None if they say nothing."""
    import numpy as np  # A launch reads the taste from the cache, and so does without it.

    known = [(m, is_listed[word]) for word in is_listed if (m := _measures(word, vocabulary))]
    if not known:
        return None
    listed = np.array([verdict for _, verdict in known])
    odds = {each: np.array([m.odds[each] for m, _ in known]) for each in Strictness}
    moves = {each: int(np.sum((odds[each] >= 0) != listed)) for each in Strictness}
    leaning = min(Strictness, key=lambda each: moves[each] + _HEAD_START * (each is not strictness))

    # Newton's method, with a normal prior that is centred on the rule. Each column is scaled by
    # its prior's spread, so a team that moves nothing can change no verdict, only the doubt.
    freedom = min(moves[leaning] / _MOVES_TO_BE_FREE, 1)
    spreads = np.array([_CERTAINTY_SPREAD, *[freedom] * len(_TRAITS)])
    columns = np.column_stack([odds[leaning], [m.traits for m, _ in known]]) * spreads
    fitted = np.zeros(len(spreads))
    for _ in range(_STEPS):
        chance = (1 + np.tanh((odds[leaning] + columns @ fitted) / 2)) / 2
        # The floor keeps a step short where the rule is sure and wrong.
        spread = np.maximum(chance * (1 - chance), np.abs(listed - chance) / 4)
        curvature = (columns.T * spread) @ columns + np.eye(len(spreads))
        fitted += np.linalg.solve(curvature, columns.T @ (listed - chance) - fitted)

    gain, *weights = (fitted * spreads).tolist()
    softening = _MOST_CERTAINTY / max(1 + gain, _MOST_CERTAINTY)
    asked_from = ASKED_FROM[leaning]
    if len(known) >= _WORDS_TO_SET_A_SHARE:
        learned = softening * (odds[leaning] + columns @ fitted)
        risks = [risk(*verdict_and_doubt(each)) for each in learned.tolist()]
        asked_from = max(float(np.quantile(risks, 1 - _MOST_ASKED)), min(ASKED_FROM.values()))
    # Rounded, so that the last digits of another machine's arithmetic change nothing.
    certainty, *weights = (round(softening * each, 2) for each in (1 + gain, *weights))
    return Taste(leaning, certainty, tuple(weights), round(asked_from, 3))
