"""Amending a published ladder, and what `explain` offers to amend."""

import dataclasses

import pytest

from editor.games.abilities import Amendment
from editor.games.context import Context, TeamList
from editor.games.ladder.formats import LadderWork
from editor.games.ladder.graph import neighbours, toggled
from editor.games.ladder.settings import LadderSettings
from editor.messages.errors import Refused
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary
from tests.games.ladder.support import LADDER, published

WORDS = frozenset(["cold", "bold", "bolt", "belt", "melt", "beat", "meat", "meld"])
BONUS, DISCARD = Verdict.BONUS, Verdict.DISCARD


@pytest.fixture
def own(vocabulary):
    settings = LadderSettings(target="meat", dictionary="words.txt")
    return Context(vocabulary, game_settings=[settings], team_list=lambda n: TeamList(n, WORDS))


def graded(context, **grades):
    return dataclasses.replace(context, vocabulary=Vocabulary({HouseList.GRADES: grades}))


def amend(puzzle, word, to, context, work=None):
    return LADDER.amend(puzzle, work or LadderWork(), Amendment(word, to, "Why", "ada"), context)


@pytest.mark.parametrize("word", ["mold", "bolt", "zzzz"])
def test_a_toggled_graph_is_the_graph_of_its_words(word):
    assert toggled(neighbours(WORDS), word) == neighbours(WORDS ^ {word})


def test_amendments_chain(own):
    puzzle, work, today = published(own), LadderWork(), graded(own, beat="blocked")
    changes = {"gold": BONUS, "beat": DISCARD, "hold": BONUS}
    first = puzzle
    for word, to in changes.items():
        amended = amend(puzzle, word, to, today, work)
        puzzle, work = amended.puzzle, amended.work
    assert puzzle.changes_from(first) == work.amended == changes
    assert puzzle.discards == {"beat": "Why"}
    assert LADDER.verify(puzzle, today) == []
    accepted = {word for word in changes if LADDER.explain(puzzle, word, today).is_accepted}
    assert accepted == {"gold", "hold"}
    assert LADDER.play(puzzle, today).submit("gold").is_accepted


@pytest.mark.parametrize(
    ("word", "to", "cause"),
    [
        ("gold", Verdict.LISTED, "lists no words"),
        ("golds", BONUS, "four letters"),
        ("bold", BONUS, "already in"),
        ("gold", DISCARD, "not in"),
        ("hold", BONUS, "blocked"),
        ("cold", DISCARD, "start"),
        ("meat", DISCARD, "target"),
        ("melt", DISCARD, "no route that may be shown"),
    ],
)
def test_what_cannot_be_amended(own, word, to, cause):
    puzzle = published(own)
    puzzle.fields["route"] = ["cold", "bold", "bolt", "belt", "melt", "meat"]
    with pytest.raises(Refused, match=cause):
        amend(puzzle, word, to, graded(own, hold="blocked", melt="blocked", beat="blocked"))


def test_a_file_changed_by_hand_is_not_made_official(own):
    puzzle = published(own)
    changed = dataclasses.replace(puzzle, fields=puzzle.fields | {"par": 4}, approved=puzzle.fields)
    with pytest.raises(Refused, match="not what was approved"):
        amend(changed, "gold", BONUS, own)


def test_a_word_may_put_right_a_par_that_was_stated_all_along(own):
    puzzle = published(own)
    puzzle.fields.update(par=4, route=["cold", "mold", "meld", "melt", "meat"])
    assert LADDER.verify(puzzle, own)
    assert LADDER.verify(amend(puzzle, "mold", BONUS, own).puzzle, own) == []


def test_only_an_amendment_that_would_be_made_is_offered(own):
    puzzle, today = published(own), graded(own, meld="blocked", hold="sensitive")
    texts = ("gold", "mold", "zold", "hold", "meld", "bold", "cold gold")
    offers = {text: LADDER.explain(puzzle, text, today).remedy for text in texts}
    assert offers == dict.fromkeys(texts) | {"gold": BONUS, "meld": DISCARD}
    assert "COLD → MOLD → MELD" in LADDER.explain(puzzle, "mold", own).detail
