"""Fits a `Taste` to a team's finished reviews.

A single board proves little: it may have been approved unread, or made by another game's rules.
So each step here limits what one board can do.

- A word that was let stand unasked counts for less than one that a person decided.
- A board with very many surprises is scaled down to count as one with an ordinary number.
- A board has only a few votes, both on the strictness to start from and on whether a trait's
  weight may leave 0. Neither changes without the votes of several boards.
- The fitted model is trusted in proportion to the number of boards, up to `_BOARDS_FOR_FULL_TRUST`.
"""

import dataclasses
import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from editor.words.bundled_data import enable_words
from editor.words.suggester import ASKED_FROM, risk, verdict_and_doubt
from editor.words.taste import TRAITS, Measures, Taste, measures_of
from editor.words.verdict import Strictness
from editor.words.vocabulary import Vocabulary

# Evidence is counted in words that a person decided.
_WEIGHT_IF_LET_STAND = 2 / 3
_EVIDENCE_OF_A_WHOLE_BOARD = 25  # A Mini has less, and a rejected board has only its moves.
_MOST_SURPRISES_OF_A_BOARD = 12
_BOARDS_FOR_FULL_TRUST = 10

_VOTES_OF_A_BOARD = 2
_VOTES_FOR_ANOTHER_STRICTNESS = 5
_VOTES_FOR_A_FREE_WEIGHT = 12

_CERTAINTY_SPREAD = 0.5  # the standard deviation of the prior on the certainty
_LEAST_CERTAINTY = 0.5
# A word that the editor did not move may not have been read, so the certainty is capped.
_MOST_CERTAINTY = 1.6
_NEWTON_STEPS = 8
_CURVATURE_PER_ERROR = 0.25

# The largest share of clean words to put on To check. It leaves room for the grim and rude ones.
_MOST_ASKED = 0.115
_ONE_WORD_IN = 16  # are sampled to set that share


class Lesson(NamedTuple):
    """What one finished review shows of a team's taste."""

    is_listed: Mapping[str, bool]  # by word: True for listed, False for bonus
    decided: Collection[str] = ()  # those that a person moved or agreed with
    moves: int | None = None  # how many the editor moved; None if it was not reviewed here


class _Example(NamedTuple):
    measures: Measures
    is_listed: bool
    is_decided: bool

    @property
    def weight(self) -> float:
        return 1 if self.is_decided else _WEIGHT_IF_LET_STAND

    def is_a_surprise(self, strictness: Strictness) -> bool:
        """Whether the rule would have given the other verdict."""
        return self.is_listed != (self.measures.odds[strictness] >= 0)


_Board = list[_Example]


def learn(
    lessons: Iterable[Lesson], vocabulary: Vocabulary, strictness: Strictness
) -> Taste | None:
    """Fits the model to these lessons, the oldest first. None if no word is one that it covers."""
    boards = _boards(lessons, vocabulary)
    if not boards:
        return None
    leaning = _leaning(boards, strictness)
    whole_boards = sum(min(_evidence(board) / _EVIDENCE_OF_A_WHOLE_BOARD, 1) for board in boards)
    trust = min(whole_boards / _BOARDS_FOR_FULL_TRUST, 1)
    certainty, weights = _fit(boards, leaning)
    # Rounded, so that machines whose arithmetic differs in the last digits get the same taste.
    taste = Taste(
        leaning,
        round(trust, 2),
        round(certainty, 2),
        tuple(round(weight, 2) for weight in weights),
        ASKED_FROM[strictness],
    )
    asked_from = _asked_from(taste, vocabulary, strictness)
    return dataclasses.replace(taste, asked_from=round(asked_from, 3))


def _boards(lessons: Iterable[Lesson], vocabulary: Vocabulary) -> list[_Board]:
    """Each word once, with its latest verdict, under the board that first gave it that verdict.

    Otherwise one board's rulings would be counted again on every later board that follows them.
    """
    examples: dict[str, tuple[int, _Example]] = {}
    for number, lesson in enumerate(lessons):
        for word, is_listed in lesson.is_listed.items():
            if measures := measures_of(word, vocabulary):
                example = _Example(measures, is_listed, word in lesson.decided)
                _, earlier = examples.get(word, (0, None))
                if not earlier or earlier.is_listed != is_listed or earlier.weight < example.weight:
                    examples[word] = number, example
    boards: dict[int, _Board] = {}
    for number, example in examples.values():
        boards.setdefault(number, []).append(example)
    return list(boards.values())


def _evidence(examples: Iterable[_Example]) -> float:
    return sum(example.weight for example in examples)


def _surprises(board: _Board, strictness: Strictness) -> float:
    return _evidence(example for example in board if example.is_a_surprise(strictness))


def _leaning(boards: Sequence[_Board], in_settings: Strictness) -> Strictness:
    """The strictness that the team disagrees with least, favouring the one in the settings."""

    def votes(strictness: Strictness) -> float:
        if strictness is in_settings:
            return _VOTES_FOR_ANOTHER_STRICTNESS
        gains = (_surprises(board, in_settings) - _surprises(board, strictness) for board in boards)
        return sum(max(-_VOTES_OF_A_BOARD, min(gain, _VOTES_OF_A_BOARD)) for gain in gains)

    return max(Strictness, key=lambda strictness: (votes(strictness), strictness is in_settings))


def _weight_spreads(boards: Sequence[_Board], leaning: Strictness) -> list[float]:
    """How far each trait's weight may go from 0, as the standard deviation of its prior.

    Each word that a person decided against the rule is a vote for all of its traits. One board's
    votes are not enough to free any, so a team that moves nothing sees no verdict change.
    """
    moved = [
        [e.measures.traits for e in board if e.is_decided and e.is_a_surprise(leaning)]
        for board in boards
    ]
    spreads = []
    for trait in range(len(TRAITS)):
        counts = (sum(bool(traits[trait]) for traits in words) for words in moved)
        votes = sum(min(count, _VOTES_OF_A_BOARD) for count in counts)
        share = (votes - _VOTES_OF_A_BOARD) / (_VOTES_FOR_A_FREE_WEIGHT - _VOTES_OF_A_BOARD)
        spreads.append(max(0, min(share, 1)))
    return spreads


def _fit(boards: Sequence[_Board], leaning: Strictness) -> tuple[float, list[float]]:
    """The most probable certainty and weights, under a normal prior that is centred on the rule."""
    import numpy as np  # Imported late, because most launches read the taste from the cache.

    examples = [example for board in boards for example in board]
    most = _MOST_SURPRISES_OF_A_BOARD
    scales = [most / max(_surprises(board, leaning), most) for board in boards]
    counts = np.repeat(scales, [len(board) for board in boards]) * [e.weight for e in examples]
    listed = np.array([example.is_listed for example in examples])
    rule_odds = np.array([example.measures.odds[leaning] for example in examples])

    # There is a row for each word, and a column for each parameter: first what is added to the
    # certainty, then the weights. Multiplying each column by its prior's spread leaves parameters
    # whose prior has a spread of 1, and turns off any column whose spread is 0.
    spreads = np.array([_CERTAINTY_SPREAD, *_weight_spreads(boards, leaning)])
    columns = np.column_stack([rule_odds, [e.measures.traits for e in examples]]) * spreads

    # Newton's method. The prior adds `-fitted` to the gradient, and the identity to the curvature.
    fitted = np.zeros(len(spreads))
    for _ in range(_NEWTON_STEPS):
        # The logistic function, written with tanh so that it cannot overflow.
        chance = (1 + np.tanh((rule_odds + columns @ fitted) / 2)) / 2
        error = listed - chance
        # Where the model is sure and wrong, the true curvature is near 0 and a step would
        # overshoot. So each word's curvature has a floor that grows with its error.
        word_curvature = np.maximum(chance * (1 - chance), np.abs(error) * _CURVATURE_PER_ERROR)
        curvature = (columns.T * word_curvature * counts) @ columns + np.eye(len(spreads))
        gradient = columns.T @ (error * counts) - fitted
        fitted += np.linalg.solve(curvature, gradient)

    added_certainty, *weights = (fitted * spreads).tolist()
    certainty = max(1 + added_certainty, _LEAST_CERTAINTY)
    # To cap the certainty, scale all the parameters alike. That changes doubts, but no verdict.
    softening = _MOST_CERTAINTY / max(certainty, _MOST_CERTAINTY)
    return softening * certainty, [softening * weight for weight in weights]


def _asked_from(taste: Taste, vocabulary: Vocabulary, strictness: Strictness) -> float:
    """The risk from which to ask about a word, so that To check stays short.

    The share is of ordinary words. The team's own are no guide, since the generator has picked
    them for being beyond doubt.
    """
    sample = filter(None, (measures_of(word, vocabulary) for word in _short_words()))
    every_odds = (taste.own_log_odds(measures, strictness) for measures in sample)
    risks = sorted(risk(*verdict_and_doubt(odds)) for odds in every_odds)
    learned = max(risks[int(len(risks) * (1 - _MOST_ASKED))], min(ASKED_FROM.values()))
    # A model that is half trusted has the most doubts, so by then the share must hold in full.
    share = min(2 * taste.trust, 1)
    return share * learned + (1 - share) * ASKED_FROM[strictness]


@functools.cache
def _short_words() -> list[str]:
    """An even sample of the words of four and five letters, which make up most of any pool."""
    return [word for word in enable_words() if len(word) in (4, 5)][::_ONE_WORD_IN]
