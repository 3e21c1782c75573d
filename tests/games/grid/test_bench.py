"""The bench's steps, and what is offered for each of its states."""

import pytest

from editor.games.grid.bench import Bench, BenchHistory
from editor.games.grid.bench_helper import BenchHelper
from editor.games.grid.edits import SetCap
from editor.games.grid.tiles import EMPTY, differences, fingerprint, spelt
from editor.games.grid.tracer import is_on_board
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Verdict
from tests.support import codes, edited, evaluate

SOUND = "CVET/IEOO/GTED/AELA"


def bench_for(board):
    return Bench.of(board), BenchHelper(board, "medium", lambda: board.context)


def test_a_typed_tile_is_locked_and_a_cleared_one_is_not(context):
    bench, _ = bench_for(evaluate(context))
    bench = bench.with_tile(0, "x").with_lock_toggled(1).with_swap(2, 3)
    assert ("".join(bench.letters[:4]), bench.locked) == ("xtra", {0, 1, 2, 3})
    assert bench.with_tile(0, EMPTY).locked == {1, 2, 3}
    assert "".join(bench.with_only_locked_tiles().letters) == "xtra" + EMPTY * 12


def test_a_pattern_is_filled_in_five_ways_that_keep_its_tiles(context):
    start, helper = bench_for(evaluate(context))
    bench = helper.with_pattern(start, "SNOW/??LF/??A?/?EK?")
    assert (bench.purpose, bench.is_a_board, len(bench.locked)) == (
        "Ways to fill 7 tiles",
        False,
        9,
    )
    choices = helper.choices(bench, start)
    assert len({choice.letters for choice in choices}) == 5
    for choice in choices:
        assert bench.locked.isdisjoint(differences(bench.letters, choice.letters))
        assert "snowflake" in choice.listed
        assert choice.word_of_the_day
    assert helper.choices(bench, start, attempt=1) != choices


def test_a_drawn_word_keeps_its_path_and_stays_listed(context):
    start, helper = bench_for(evaluate(context))
    path = (0, 5, 10, 15, 14, 13)
    bench = start.with_word(helper.tiles_to_draw(" Pippin "), path).with_only_locked_tiles()
    for choice in helper.choices(bench, start):
        assert spelt(path, choice.letters) == "pippin"
        assert "pippin" in choice.listed
        assert choice.theme_paths == {"pippin": path}


@pytest.mark.parametrize("text", ["", "two words", "zzyzx", "cat", "shit"])
def test_a_word_that_could_not_be_listed_cannot_be_drawn(context, text):
    with pytest.raises(Refused):
        bench_for(evaluate(context))[1].tiles_to_draw(text)


def test_a_bad_pattern_is_refused_with_its_cause(context):
    bench, helper = bench_for(evaluate(context))
    with pytest.raises(BadInput, match=r"or \? to have it filled"):
        helper.with_pattern(bench, "SNOW/__LF/__A_/_EK_")


def test_each_best_letter_names_exactly_what_it_gains_and_loses(context):
    board = evaluate(context, SOUND)
    bench, helper = bench_for(board)
    had = set(board.words(Verdict.LISTED))
    choices = helper.best_letters(bench, 5)
    assert len({choice.letter for choice in choices} - {"e"}) == len(choices) >= 5
    for choice in choices:
        has = set(helper.evaluate(bench.with_tile(5, choice.letter)).words(Verdict.LISTED))
        assert (set(choice.gained), set(choice.lost)) == (has - had, had - has)


def test_any_word_can_be_lost_and_a_lost_long_word_is_named(context):
    board = evaluate(context, SOUND)
    start, helper = bench_for(board)
    longest = max(board.words(Verdict.LISTED), key=len)
    choices = helper.choices(start.losing([longest]), start)
    assert choices
    for choice in choices:
        assert not is_on_board(longest, choice.letters)
        assert 1 <= len(choice.changed) <= 2
        assert longest.upper() in choice.repairs[0]
        assert longest.upper() in choice.losses[0]
        is_lost = choice.word_of_the_day != board.word_of_the_day
        assert ("as the Word of the Day" in choice.losses[-1]) is is_lost


def test_any_tile_can_be_mended_even_a_locked_one(context):
    start, helper = bench_for(evaluate(context, SOUND))
    choices = helper.choices(start.with_lock_toggled(3).mending_tile(3), start)
    assert len(choices) == 5
    assert all(3 in choice.changed for choice in choices)


def test_an_offer_says_what_it_repairs(context):
    start, helper = bench_for(evaluate(context, "QOAT/LURE/NOWD/BEAK"))
    assert "a blocked word" in helper.choices(start, start)[0].repairs[0]


def test_a_theme_word_with_no_room_is_named_and_leaves_the_theme(context):
    start, helper = bench_for(evaluate(context, "ALT/HSE/UON", "mini"))
    bench = helper.with_theme(start, "Halloween", "ghost pumpkin")
    best = helper.choices(bench, start)[0]
    assert best.drawbacks[0] == "It has no room for PUMPKIN."
    board = edited(helper.board, helper.edit_for(bench.taking(best)))
    assert board.puzzle().theme.model_dump() == {"title": "Halloween", "words": ["ghost"]}


def test_the_saved_board_is_the_last_whole_one_through_undo_and_redo(context):
    first = Bench.of(evaluate(context))
    second = first.with_tile(0, "x")
    history = BenchHistory(first)
    history.add(second)
    history.add(second.with_tile(1, EMPTY))
    assert history.last_board == second
    history.undo()
    history.undo()
    assert (history.last_board, history.can_undo) == (first, False)
    history.redo()
    assert (history.now, history.can_redo) == (second, True)


def test_a_crammed_theme_loses_its_last_words_before_it_spells_a_slur(context):
    start, helper = bench_for(evaluate(context, "LIGDR/MANES/IETIL/DSRAC/SEPES", "mega"))
    bench = helper.with_theme(start, "Halloween", "pumpkin ghost witch candy broom spider bats")
    best, *_, last = helper.choices(bench, start)
    assert best.theme.words == bench.theme.words[: len(best.theme.words)]
    assert best.drawbacks[0].startswith("It has no room for")
    assert codes(helper.evaluate(bench.taking(best))).isdisjoint({"offensive_path", "rude_line"})
    assert len(last.theme.words) > len(best.theme.words)


def test_no_two_offers_are_one_board_turned_or_mirrored(context):
    start, helper = bench_for(evaluate(context, "ALT/HSE/UON", "mini"))
    choices = helper.choices(helper.with_theme(start, "", "snow sled elf"), start)
    assert len({fingerprint(choice.letters) for choice in choices}) == len(choices) > 1


def test_a_title_that_is_typed_last_goes_with_the_chosen_board(context):
    start, helper = bench_for(evaluate(context))
    untitled = helper.with_theme(start, "", "heart love")
    titled = helper.with_theme(untitled, "Valentine's Day", "heart love")
    assert titled.asks_the_same_as(untitled)
    assert not helper.with_theme(titled, "Valentine's Day", "heart").asks_the_same_as(titled)
    assert titled.taking(helper.choices(untitled, start)[2]).theme == titled.theme


def test_a_word_drawn_across_a_whole_board_clears_the_rest_to_be_filled(context):
    bench = Bench.of(evaluate(context)).with_word(tuple("clover"), (0, 1, 2, 3, 7, 11))
    assert "".join(bench.letters) == "clov???e???r????"


def test_an_offer_counts_its_words_as_they_would_be_saved_with_the_cap(context):
    board = evaluate(context)
    start, helper = bench_for(edited(board, SetCap(board.cap.position - 10)))
    bench = start.with_tile(12, "s").with_tile(13, "o")
    for choice in helper.choices(bench, bench):
        saved = edited(helper.board, helper.edit_for(bench.taking(choice)))
        assert saved.work.cap == helper.board.work.cap
        assert sorted(choice.listed) == saved.words(Verdict.LISTED)


def test_a_theme_word_that_is_typed_over_leaves_the_theme_but_a_cleared_one_stays(context):
    start, helper = bench_for(evaluate(context))
    bench = helper.with_theme(start, "Sky", "star much")
    assert bench.with_tile(12, "x").theme.words == ("star",)
    assert bench.with_tile(12, "x").is_a_board
    assert bench.with_tile(12, EMPTY).theme == bench.theme


def test_a_title_with_no_words_is_unfinished_but_emptying_the_words_is_not(context):
    start, helper = bench_for(evaluate(context))
    assert "no words" in helper.with_theme(start, "Sky", "").what_is_lacking
    themed = helper.with_theme(start, "Sky", "star")
    assert helper.with_theme(themed, "Sky", "") == start
