"""Changing a grid's tiles: the repairs on offer, and what becomes of the editor's moves."""

import pytest

from editor.games.grid.edits import MoveWords, Rebuild, Retile
from editor.games.grid.tiles import with_tile
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict
from tests.support import GRID, codes, edited, evaluate


@pytest.mark.parametrize(
    ("letters", "mode", "warning"),
    [
        ("QOAT/LURE/NOWD/BEAK", "classic", "offensive_path"),
        ("QBAT/LIRE/NOWY/BEAK", "classic", "nasty_q"),
        ("DAM/OEN/STR", "kids-mini", "not_for_kids"),
        ("SHI/AET/LOP", "mini", "offensive_path"),
        ("ALT/HSE/UON", "mini", "band"),
        ("UHSAL/HPOEN/ROEHP/SUARC/PORNA", "mega", "rude_line"),
    ],
)
def test_each_repair_is_small_clears_the_warnings_and_says_what_it_costs(
    context, letters, mode, warning
):
    board = evaluate(context, letters, mode)
    assert warning in codes(board)
    offers = GRID.repairs(board)
    assert 1 <= len(offers) <= 5
    for offer in offers:
        after = edited(board, offer.edit)
        had, has = set(board.words(Verdict.LISTED)), set(after.words(Verdict.LISTED))
        assert sum(a != b for a, b in zip(board.letters, "".join(offer.letters), strict=True)) <= 2
        assert (offer.lost, offer.gained) == (
            sorted(had - has),
            sorted(has - had),
        )
        assert [check for check in after.flaws if check.level == "warning"] == offer.remaining == []


def test_where_two_tiles_cannot_clear_every_warning_a_repair_names_those_that_stay(context):
    board = evaluate(context, "ITITI/NSTIE/TBULS/EUTIA/RSABA", "mega")
    offers = GRID.repairs(board)
    assert offers
    for offer in offers:
        left = {check.code for check in edited(board, offer.edit).flaws if check.level == "warning"}
        assert set(offer.remaining) == left < codes(board) - {"offensive_path"}


def test_a_sound_board_needs_no_repair(context):
    assert GRID.repairs(evaluate(context, "CVET/IEOO/GTED/AELA")) == []


def test_moves_carry_over_a_change_of_tiles_and_come_back_with_their_words(context):
    board = edited(evaluate(context), MoveWords(["lane", "much"], Verdict.BONUS))
    retyped = edited(board, Retile("STAR/ENIL/DOPE/SUCH"))
    assert (retyped.letters[12:], "much" in retyped.entries) == (tuple("such"), False)
    assert retyped.entries["lane"].verdict is Verdict.BONUS
    assert [judgement.word for judgement in retyped.judgements()] == ["lane"]
    restored = edited(retyped, Rebuild(with_tile(retyped.letters, 12, "m"), retyped.theme))
    assert restored.entries["much"].verdict is Verdict.BONUS
    with pytest.raises(BadInput, match="needs 16 letters"):
        edited(board, Retile("abc"))


def test_a_proposals_own_list_says_nothing_of_words_that_it_never_saw(context):
    work = GRID.edit(evaluate(context, listed=["star", "much"]), Retile("star/enil/dope/such")).work
    board = evaluate(context, work=work, listed=["star", "much"])
    assert (board.entries["such"].verdict, board.entries["lane"].verdict) == ("listed", "bonus")
    assert "outside_pool" not in codes(board)
