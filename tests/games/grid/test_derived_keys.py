"""A key in `DERIVED_KEYS` is written, amended, adopted and verified with no code of its own."""

import pytest

from editor.games.abilities import Amendment
from editor.games.grid import evaluation, formats
from editor.games.grid.formats import DERIVED_KEYS, DerivedKey, GridPuzzle, GridWork
from editor.games.grid.published import PublishedGrid
from editor.games.models import Omittable
from editor.store.puzzles import puzzle_json
from editor.words.lexicon import load_enable
from editor.words.verdict import Verdict
from tests.support import GRID, MONDAY, evaluate

TREE = "GRE/STE/ALN"


class PuzzleWithANewKey(GridPuzzle):
    long_word: Omittable[str] = None


def first_long_word(grid):
    return next((word for word in grid.listed if len(word) >= 5), None)


@pytest.fixture
def puzzle(context, monkeypatch):
    """A puzzle that lists TEN, GREEN and STEEL, from a Handcap that has the new key."""
    monkeypatch.setitem(DERIVED_KEYS, "long_word", DerivedKey(first_long_word))
    for module in (formats, evaluation):
        monkeypatch.setattr(module, "GridPuzzle", PuzzleWithANewKey)
    board = evaluate(context, TREE, "mini", listed=["green", "steel", "ten"])
    return puzzle_json("grid", MONDAY, "mini", 1, GRID.publish(board))


def published(fields):
    return PublishedGrid(fields, lambda version: load_enable())


def faults(fields, context):
    return [finding.message for finding in GRID.verify(published(fields), context)]


def made_bonus(fields, word, context):
    amendment = Amendment(word, Verdict.BONUS, "too hard", "ada")
    return GRID.amend(published(fields), GridWork(), amendment, context).puzzle.fields


def test_the_model_declares_every_derived_key():
    assert DERIVED_KEYS.keys() <= GridPuzzle.model_fields.keys()


def test_approval_writes_the_key(puzzle, context):
    assert puzzle["long_word"] == "green"
    assert faults(puzzle, context) == []


def test_verify_reports_a_wrong_value(puzzle, context):
    assert faults(puzzle | {"long_word": "ten"}, context) == [
        'Its "long_word" does not match its letters and words. It should be "green".'
    ]


def test_a_puzzle_from_before_the_key_still_verifies(puzzle, context):
    del puzzle["long_word"]
    assert faults(puzzle, context) == []


def test_an_amendment_updates_the_key_or_takes_it_out(puzzle, context):
    once = made_bonus(puzzle, "green", context)
    twice = made_bonus(once, "steel", context)
    assert once["long_word"] == "steel"
    assert "long_word" not in twice
    assert faults(once, context) == faults(twice, context) == []


@pytest.mark.usefixtures("puzzle")
def test_adoption_adds_the_key_but_does_not_correct_it(context):
    old = {"letters": TREE, "listed": ["tree", "green"]}
    assert GRID.adopt("mini", old, context).fields["long_word"] == "green"
    assert GRID.adopt("mini", old | {"long_word": "tree"}, context).fields["long_word"] == "tree"
