"""Chooses the words that a message complains of.

Each sign that a word shows has a weight. Their sum is the word's score, in log-odds against the
message being about no word at all.
"""

import math
from typing import NamedTuple

from editor.desk.reports import cues
from editor.desk.reports.signs import Candidate, Signs

# Fitted to model-written tickets: `python -m tests.benchmarks tickets` prints a new fit.
WEIGHTS: dict[str, float] = {
    "after a try": 3.8,
    "after no points for": 3.4,
    "quoted": 3.3,
    "after did": 3.2,
    "after a refusal": 3.1,
    "after a question": 3.0,
    "before a refusal": 3.0,
    "before a refusal of it": 2.7,
    "in capitals": 2.6,
    "after but not": 2.0,
    "before is a word": 2.0,
    "the message is about words": 1.9,
    "after nor": 1.7,
    "before is there": 1.7,
    "starts a sentence": 1.5,
    "after the word": 1.4,
    "before should": 1.4,
    "the message names a puzzle": 1.4,
    "before a stop": 1.3,
    "its sentence complains": 1.1,
    "fits the boards": 1.0,
    "its sentence names a puzzle": 0.9,
    "before a meaning": 0.7,
    "a sentence by itself": 0.6,
    "in a list": 0.6,
    "in no word list": 0.5,
    "after but": 0.4,
    "the message complains": 0.4,
    "after a plea": 0.2,
    "before either": 0.0,
    "ends in -ed, -ing or -ly": -0.6,
    "a puzzle accepts it": -1.1,
    "after an article": -1.1,
    "before a success": -1.5,
    "after a success": -1.6,
    "long": -1.9,
    "the message's length": -1.9,
    "the message has other topics": -2.9,
    "grammar": -3.3,
    "talk of the game": -3.7,
}
# The score that a word needs, if it is the best, is in a list with a named word, or is said to be
# refused too. No other word is named.
_FOR_THE_BEST = 0.0
_IN_ITS_LIST = -1.5
_IF_REFUSED = 3.0
_CLOSE = 1.2  # A reading is unsure if a word is this close to being in, or out.
# A lone word may be only a sigh, so a message that makes no complaint needs this much to be sure.
_SURE_WITH_NO_COMPLAINT = 3.5


class Named(NamedTuple):
    """The words that a message is about, in its own order."""

    words: list[str]
    doubts: list[str]  # those, named or not, that were a close call
    successes: list[str]  # those that the player says did count


def choose(candidates: dict[str, Candidate], weights: Signs = WEIGHTS) -> Named:
    """The best word if it is likelier than none, and any others that are complained of too."""
    scores = {
        word: sum(weights[sign] * amount for sign, amount in candidate.signs.items())
        for word, candidate in candidates.items()
    }
    if not scores:
        return Named([], [], [])
    best = max(scores, key=scores.__getitem__)
    if scores[best] < _FOR_THE_BEST:
        return Named([], [best] if scores[best] > _FOR_THE_BEST - _CLOSE else [], [])
    margins = _margins(candidates, scores, best)
    words = [word for word in scores if margins.get(word, -math.inf) >= 0]
    close_calls = {word for word in margins if abs(margins[word]) < _CLOSE}
    close_calls |= {w for w in scores if w not in words and scores[w] > scores[best] - _CLOSE}
    of_the_best = candidates[best].signs
    if not of_the_best["the message complains"] and scores[best] < _SURE_WITH_NO_COMPLAINT:
        close_calls.add(best)
    if of_the_best["the message has other topics"] and of_the_best["in no word list"]:
        close_calls.add(best)  # It may be a password or a code.
    successes = [
        word
        for word, (signs, _) in candidates.items()
        if word not in words and not cues.SUCCESSES.isdisjoint(signs) and word not in cues.TALK
    ]
    return Named(words, [word for word in scores if word in close_calls], successes)


def _margins(
    candidates: dict[str, Candidate], scores: dict[str, float], best: str
) -> dict[str, float]:
    """How far each word that could be named is above the score that it needs."""
    margins = {}
    for word, (signs, _) in candidates.items():
        is_set_off = "quoted" in signs or ("in capitals" in signs and word not in cues.GRAMMAR)
        is_mere_talk = word in cues.TALK and not is_set_off
        if not is_mere_talk and cues.SUCCESSES.isdisjoint(signs):
            is_refused = not cues.REFUSALS.isdisjoint(signs)
            margins[word] = scores[word] - _IF_REFUSED if is_refused else -math.inf
    margins[best] = scores[best] - _FOR_THE_BEST
    for named in [word for word in margins if margins[word] >= 0]:
        for word in (candidates[named].listed_with & margins.keys()) - {best}:
            margins[word] = max(margins[word], scores[word] - _IN_ITS_LIST)
    return margins
