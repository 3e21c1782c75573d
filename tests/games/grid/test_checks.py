"""The errors, warnings and notes that a grid gets under review."""

import dataclasses

import pytest

from editor.games.grid.edits import MoveWords
from editor.games.history import History, PastBoard
from editor.words.verdict import Verdict
from tests.support import MONDAY, codes, edited, evaluate

LISTED, BONUS, DISCARD = Verdict


def messages(board, code):
    return " ".join(check.message for check in board.checks if check.code == code)


@pytest.mark.parametrize(
    ("letters", "mode", "code", "cause"),
    [
        ("XXX/XXX/XXX", "mini", "no_listed", "no words. Reject it"),
        ("CAT/XXX/XXX", "mini", "no_word_of_the_day", "Choose a bonus word"),
        ("CAT/XXX/XXX", "mini", "band", "asks for 12 to 30"),
        ("CAT/XXX/XXX", "mini", "dead_tile", "X at A3"),
        ("FAGX/ENIL/DOPE/MUCH", "classic", "offensive_path", "FAG"),
        ("DAM/OEN/STR", "kids-mini", "not_for_kids", "DAMN"),
        ("QAT/EIS/TEN", "mini", "nasty_q", "no U beside it"),
        ("QUX/XXX/CAT", "mini", "nasty_q", "no everyday word"),
        ("TONY/RUTH/ALAN/CARL", "classic", "name_cluster", "names"),
    ],
)
def test_each_flaw_has_a_check_that_names_its_cause(context, letters, mode, code, cause):
    assert cause in messages(evaluate(context, letters, mode), code)


def test_a_good_q_and_a_kids_board_without_a_word_of_the_day_pass(context):
    assert "nasty_q" not in codes(evaluate(context, "QAT/UIS/TEN", "mini"))
    assert "no_word_of_the_day" not in codes(evaluate(context, "CAT/XXX/XXX", "kids-mini"))


def test_a_named_word_outside_the_pool_is_reported_with_its_cause(context):
    board = evaluate(context, listed=["star", "stone", "rat"], bonus=["zebra", "pope", "nilp"])
    for cause in (
        "stops after ST",
        "too short",
        "needs Z",
        "use a tile twice",
        "not in the word list",
    ):
        assert cause in messages(board, "outside_pool")
    assert board.words(LISTED) == ["star"]


def test_the_editors_moves_are_checked(context):
    board = evaluate(context)
    assert not codes(board) & {"split_family", "everyday_discarded", "specialist"}
    assert "LANES is listed, but LANE is not" in messages(
        edited(board, MoveWords(["lane"], BONUS)), "split_family"
    )
    assert "STAR" in messages(edited(board, MoveWords(["star"], DISCARD)), "everyday_discarded")
    assert "TIRL" in messages(
        evaluate(context, listed=["star", "tirl", "tenia", "anil", "ains"]), "specialist"
    )
    kids = edited(evaluate(context, mode="kids-classic"), MoveWords(["elite"], LISTED))
    assert "not in the Kids lexicon: ELITE" in messages(kids, "not_for_kids")


@pytest.mark.parametrize(
    ("letters", "cause"),
    [("RATS/LINE/EPOD/HCUM", "turned or mirrored"), ("STAR/ENIL/DOPE/MUCK", "much the same")],
)
def test_a_repeat_is_recognised(context, letters, cause):
    history = History([PastBoard.of(MONDAY, "classic", "rejected", evaluate(context).signature())])
    context = dataclasses.replace(context, history=history)
    assert cause in messages(evaluate(context, letters), "repeat")
    assert "repeat" not in codes(evaluate(context, "PERS/LATG/SINE/TERS"))
