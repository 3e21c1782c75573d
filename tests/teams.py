"""Simulated teams, for the tests and the benchmark of learning. None is a real editor.

A team is a callable that takes a word and says whether the team would list it.
"""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from editor.desk.proposals import generating
from editor.games.grid.edits import MoveWords
from editor.words.facts import Facts
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import load_vocabulary
from tests.support import MONDAY, approve, queued

_HIGHEST_LISTABILITY = 9
_HIGHEST_FOR_A_NAME_OR_UK_SPELLING = -3


@dataclass(frozen=True)
class SimulatedTeam:
    """Lists a word if its listability, plus the team's habit and a random whim, reaches the cut."""

    cut: float
    habit: Callable[[Facts], float]
    whim: float  # the standard deviation of the whim, which is seeded by the cut and the word

    def __call__(self, word):
        vocabulary = load_vocabulary()
        facts = vocabulary.facts(word)
        if facts.is_name or facts.us_spelling:
            highest = _HIGHEST_FOR_A_NAME_OR_UK_SPELLING
        else:
            highest = _HIGHEST_LISTABILITY
        listability = min(vocabulary.listability(word), highest)
        whim = Random(f"{self.cut} {word}").gauss(0, self.whim)
        return listability + self.habit(facts) + whim >= self.cut

    def noise(self, words):
        """For each 100 of these words, the verdicts that a whim reversed.

        Nothing could learn these, so a perfect model of the team would still leave this many moves.
        """
        without_whims = replace(self, whim=0)
        return _per_hundred([word for word in words if self(word) != without_whims(word)], words)


def _dislikes_informal_words(facts):
    return -1.5 if facts.usage == "informal" else 0


def _dislikes_inflected_forms(facts):
    return -0.7 if facts.is_form else 0


GENEROUS = SimulatedTeam(cut=-2.1, habit=_dislikes_informal_words, whim=1.5)
STRICT = SimulatedTeam(cut=1.6, habit=_dislikes_inflected_forms, whim=1.0)


def agreeing(word):
    """The team that accepts every default suggestion."""
    found = load_vocabulary().suggest(word, Audience.GENERAL, Strictness.EVERYDAY)
    return found.verdict is Verdict.LISTED


def open_words(board):
    """The board's entries that are listed or bonus."""
    return [entry for entry in board.entries.values() if entry.verdict is not Verdict.DISCARD]


def review_classics(desk, team, count, start=MONDAY, letters=()):
    """Generates and approves Classics, moving every word that the team would.

    With `letters`, those boards are reviewed instead. Returns the words that the team saw.
    """
    seen = set()
    for day in range(count):
        date = start + dt.timedelta(day)
        if letters:
            name = queued(desk, f"typed-{day}", letters=letters[day], date=date.isoformat()).id
        else:
            [name] = generating.generate(desk, [(date, "classic")]).ids
        entries = open_words(desk.evaluate(desk.review(name)))
        for verdict in (Verdict.LISTED, Verdict.BONUS):
            to_move = [
                entry.word
                for entry in entries
                if entry.verdict is not verdict and _verdict_of(team, entry.word) is verdict
            ]
            if to_move:
                desk.edit_and_save(name, MoveWords(to_move, verdict))
        approve(desk, name)
        seen |= {entry.word for entry in entries}
    return seen


class Score(NamedTuple):
    """The work that suggestions leave to a team, for each 100 words."""

    moves: float  # words that the team would move between listed and bonus
    outside_to_check: float  # the moves that To check does not point out
    asked: float  # words on To check


def score(context, team, words):
    """Compares the context's suggestions for these words with the team's verdicts."""
    moved, asked = [], []
    for word in words:
        suggestion = context.advise(word, Audience.GENERAL).suggestion
        if (suggestion.verdict is Verdict.LISTED) != team(word):
            moved.append(suggestion)
        if suggestion.to_check:
            asked.append(suggestion)
    moved_unasked = [suggestion for suggestion in moved if not suggestion.to_check]
    return Score(
        moves=_per_hundred(moved, words),
        outside_to_check=_per_hundred(moved_unasked, words),
        asked=_per_hundred(asked, words),
    )


def _verdict_of(team, word):
    return Verdict.LISTED if team(word) else Verdict.BONUS


def _per_hundred(some, words):
    return 100 * len(some) / len(words)
