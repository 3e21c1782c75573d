"""Kids sign-off: which words need the producer's mark, and how new boards avoid them."""

import pytest

from editor.games.context import Context
from editor.games.grid.repair import troubles
from editor.games.protocol import Request
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary
from tests.support import GRID, MONDAY, codes, edited, evaluate

LISTED, ALL = frozenset({Verdict.LISTED}), frozenset({Verdict.LISTED, Verdict.BONUS})


def signing(covers, marks=None, **lists):
    house = {HouseList.KIDS_MARKS: marks or {}, **{HouseList(k): v for k, v in lists.items()}}
    return Context(Vocabulary(house), verdicts_to_sign_off=covers)


@pytest.mark.parametrize(
    ("covers", "word", "verdict", "needs"),
    [
        (LISTED, "frog", "listed", True),
        (LISTED, "frog", "bonus", False),
        (ALL, "frog", "bonus", True),
        (ALL, "frog", "discard", False),
        (frozenset(), "frog", "listed", False),
        (LISTED, "toad", "bonus", True),  # graded
        (LISTED, "tirl", "bonus", True),  # not screened
        (ALL, "pond", "listed", False),
        (ALL, "lily", "bonus", False),
        (LISTED, "lily", "listed", True),
    ],
)
def test_which_words_need_a_mark(covers, word, verdict, needs):
    context = signing(covers, {"pond": "fine", "lily": "too hard"}, grades={"toad": "grim"})
    assert context.needs_mark(word, Verdict(verdict), Audience.KIDS) is needs
    assert not context.needs_mark(word, Verdict(verdict), Audience.GENERAL)


def generated(context, seed=0):
    proposal = GRID.propose(Request(MONDAY, "kids-mini", seed, "medium"), context)
    return evaluate(context, proposal.letters, "kids-mini")


@pytest.mark.parametrize("covers", [LISTED, ALL])
def test_a_repair_swaps_out_the_one_unvetted_word_and_brings_in_no_other(context, covers):
    board = generated(context)
    for word in board.words(Verdict.LISTED)[:4]:
        marks = dict.fromkeys(board.entries.keys() - {word, *board.words(Verdict.DISCARD)}, "fine")
        held_up = evaluate(signing(covers, marks), board.letters, "kids-mini")
        assert (held_up.unvetted, bool(troubles(held_up))) == ((word,), True)
        offers = GRID.repairs(held_up)
        assert offers
        for offer in offers:
            assert word in offer.lost
            assert "unvetted" not in codes(edited(held_up, offer.edit))


def test_no_repair_is_offered_for_a_board_that_is_mostly_unvetted(context):
    assert not troubles(evaluate(signing(ALL), generated(context).letters, "kids-mini"))


def test_the_generator_prefers_words_that_are_vetted(context, vocabulary):
    words = vocabulary.listable(Audience.KIDS, context.strictness).words
    strict = signing(LISTED, dict.fromkeys((w for w in words if "a" in w or "o" in w), "fine"))
    blind = [evaluate(strict, generated(context, n).letters, "kids-mini") for n in range(3)]
    aware = [generated(strict, n) for n in range(3)]
    assert 2 * sum(len(b.unvetted) for b in aware) < sum(len(b.unvetted) for b in blind)
