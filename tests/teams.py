"""Simulated teams, for the tests and the benchmark of learning. None is a real editor."""

import datetime as dt
from random import Random

from editor.desk.proposals import generating
from editor.games.grid.edits import MoveWords
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import load_vocabulary
from tests.support import MONDAY, approve


def simulated(cut, habit=lambda facts: 0, whim=1.1):
    """A team with its own cut through listability, a habit, and a seeded whim about each word."""

    def lists(word, whim=whim):
        vocabulary = load_vocabulary()
        facts = vocabulary.facts(word)
        score = min(vocabulary.listability(word), -3 if facts.is_name or facts.us_spelling else 9)
        return score + habit(facts) + Random(f"{cut} {word}").gauss(0, whim) >= cut

    return lists


def agreeing(word):
    found = load_vocabulary().suggest(word, Audience.GENERAL, Strictness.EVERYDAY)
    return found.verdict is Verdict.LISTED


def generous(whim):
    return simulated(-2.1, lambda facts: -1.5 * (facts.usage == "informal"), whim)


def strict(whim):
    return simulated(1.6, lambda facts: -0.7 * facts.is_form, whim)


GENEROUS, STRICT = generous(1.5), strict(1.0)


def open_words(board):
    return [entry for entry in board.entries.values() if entry.verdict is not Verdict.DISCARD]


def review_classics(desk, lists, count, start=MONDAY):
    """Generates and approves Classics, moving every word that the team would. Returns the words."""
    seen = set()
    for day in range(count):
        [name] = generating.generate(desk, [(start + dt.timedelta(day), "classic")]).ids
        entries = open_words(desk.evaluate(desk.review(name)))
        for to in (Verdict.LISTED, Verdict.BONUS):
            wanted = to is Verdict.LISTED
            if words := [
                e.word for e in entries if e.verdict is not to and lists(e.word) == wanted
            ]:
                desk.edit_and_save(name, MoveWords(words, to))
        approve(desk, name)
        seen |= {entry.word for entry in entries}
    return seen


def score(context, lists, words):
    """For each 100 of these words: the moves, those outside To check, and the words asked about."""
    found = [(context.advise(word, Audience.GENERAL).suggestion, word) for word in words]
    moved = [each for each, word in found if (each.verdict is Verdict.LISTED) != lists(word)]
    counts = len(moved), sum(not s.to_check for s in moved), sum(s.to_check for s, _ in found)
    return tuple(round(100 * count / len(words), 1) for count in counts)
