"""A board is hard by long words, winding paths and more of them."""

import pytest

from editor.games.grid.difficulty import effort_of, rate, strain_of, typical_effort
from editor.games.grid.edits import MoveWords
from editor.games.grid.modes import MODES
from editor.games.protocol import DIFFICULTIES, Request
from editor.words.verdict import Verdict
from tests.support import GRID, MONDAY, edited, evaluate

CLASSIC, MEGA, KIDS = MODES["classic"], MODES["mega"], MODES["kids-classic"]


@pytest.mark.parametrize(
    ("path", "turns"),
    [((0,), 0), ((0, 1, 2, 3), 0), ((0, 5, 10), 0), ((0, 1, 6), 1), ((0, 1, 5), 2), ((0, 1, 4), 3)],
)
def test_turns_are_counted_in_eighths_of_a_circle(path, turns):
    assert strain_of([path], CLASSIC) == strain_of([path[::-1]], CLASSIC) == turns


def test_a_word_takes_more_effort_if_it_is_longer_or_its_straightest_path_winds():
    straight, winding = (0, 1, 2, 3), (0, 1, 4, 5)
    assert effort_of("star", [straight], CLASSIC) == effort_of("star", [winding, straight], CLASSIC)
    assert effort_of("star", [straight], CLASSIC) < effort_of("star", [winding], CLASSIC)
    assert effort_of("star", [straight], MEGA) < effort_of("stars", [(0, 1, 2, 3, 4)], MEGA)


def test_a_child_finds_right_and_down_easiest_and_diagonals_hardest():
    right, down, diagonal = (0, 1, 2, 3), (0, 4, 8, 12), (0, 5, 10, 15)
    strains = [strain_of([path], KIDS) for path in (right, down, right[::-1], diagonal)]
    assert 0 == strains[0] == strains[1] < strains[2] < strains[3]


def test_a_kids_word_is_harder_if_it_is_learned_later_or_cannot_be_sounded_out():
    milk, knee, tide = (effort_of(word, [(0, 1, 2, 3)], KIDS) for word in ("milk", "knee", "tide"))
    assert milk < knee < tide


def test_a_kids_board_is_harder_mirrored_and_ships_each_words_easiest_path(context):
    board, mirrored = (
        evaluate(context, rows, "kids-mini") for rows in ("CAT/UPZ/PEN", "TAC/ZPU/NEP")
    )
    assert board.words("listed") == mirrored.words("listed")
    assert board.difficulty.score < mirrored.difficulty.score
    assert evaluate(context, "XXT/CAT/XXX", "kids-mini").puzzle().paths["cat"] == [3, 4, 5]


def test_a_rare_word_is_no_harder_than_a_common_one_on_the_same_path(context):
    common, rare = (
        evaluate(context, f"{word}/XXXX/XXXX/XXXX", listed=[word]) for word in ("much", "tirl")
    )
    assert common.listed_count == rare.listed_count == 1
    assert common.difficulty == rare.difficulty


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_typical_board_scores_fifty_and_no_score_leaves_the_scale(mode):
    efforts = (0, typical_effort(mode), 10**6)
    assert [rate(effort, mode).score for effort in efforts] == [0, 50, 100]


@pytest.mark.parametrize("label", DIFFICULTIES)
def test_one_move_seldom_changes_a_generated_minis_label(context, label):
    changes = moves = 0
    for seed in range(4):
        letters = GRID.propose(Request(MONDAY, "mini", seed, label), context).letters
        board = evaluate(context, letters, "mini")
        assert board.difficulty.label == label
        for entry in (*board.listed, *board.having(Verdict.BONUS)):
            other = Verdict.BONUS if entry.verdict is Verdict.LISTED else Verdict.LISTED
            changes += edited(board, MoveWords([entry.word], other)).difficulty.label != label
            moves += 1
    assert changes < moves / 10
