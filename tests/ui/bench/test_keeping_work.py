"""The bench loses no work: undo, leaving, and bad input."""

import pytest

from editor.desk.core.desk import Desk
from editor.ui.games.grid.word_query import Scope
from tests.support import STAR
from tests.ui.bench.support import (
    PATTERN,
    centre,
    click_bench_word,
    click_tile,
    enter,
    leave_unfinished,
    saved,
    state,
    tiles,
)

# Undo, and leaving


def test_each_step_is_undone_and_redone_inside_the_bench(ui, bench):
    def take_the_best():
        ui.finish_search()
        ui.click(bench.try_it)

    steps = [
        lambda: ui.press("B"),
        lambda: ui.press("Right", "Ctrl+L"),
        lambda: ui.drag(bench.board, centre(bench, 2), centre(bench, 3)),
        lambda: ui.press("Ctrl+M"),
        lambda: (click_bench_word(ui, "much"), ui.press("Ctrl+K")),
        lambda: ui.click_button("Clear"),
        lambda: enter(ui, bench.pattern, PATTERN),
        take_the_best,
        lambda: enter(ui, bench.theme.words, "snowflake"),
        lambda: enter(ui, bench.theme.title, "Winter"),
        lambda: (enter(ui, bench.word, "snow"), [click_tile(ui, tile) for tile in range(4)]),
        lambda: ui.press("Ctrl+F"),
    ]
    states = [state(ui)]
    for number, step in enumerate(steps):
        step()
        assert state(ui) != states[-1], number
        states.append(state(ui))
    for earlier in [*reversed(states[:-1]), states[0]]:  # One too many does nothing.
        ui.press("Ctrl+Z")
        assert state(ui) == earlier
    for later in [*states[1:], states[-1]]:
        ui.press("Ctrl+Shift+Z")
        assert state(ui) == later


def test_a_step_after_an_undo_leaves_nothing_to_redo(ui, bench):
    ui.press("B")
    ui.click_button("Undo")
    ui.click_button("Redo")
    assert ui.side.board.letters[0] == "b"
    ui.press("Ctrl+Z", "Left", "C", "Ctrl+Y")
    assert (ui.side.board.letters[0], bench.action["redo"].isEnabled()) == ("c", False)


def test_a_whole_visit_is_saved_and_is_one_undo_in_review(ui):
    ui.click_tab(Scope.ALL)
    ui.click_word("much")
    ui.press("D", "E", "B", "Ctrl+Z", "Left", "C", "H")
    enter(ui, ui.dialog.theme.words, "char")
    ui.press("Escape")
    after = tiles("CHAR/ENIL/DOPE/MUCH"), ("char",)
    assert (saved(ui).letters, saved(ui).theme.words) == after
    assert ui.verdict("much") == "discard"
    ui.press("Ctrl+Z")
    assert (saved(ui).letters, saved(ui).theme.words) == (tiles(STAR), ())
    assert ui.verdict("much") == "discard"
    ui.press("Ctrl+Shift+Z")
    assert (saved(ui).letters, saved(ui).theme.words) == after


def test_two_visits_are_two_undos(ui):
    ui.press("E", "B", "Escape", "E", "C", "Escape", "Ctrl+Z")
    assert ui.side.board.letters[0] == "b"
    ui.press("Ctrl+Z")
    assert not ui.desk.review("star").has_work


def test_a_visit_that_is_all_undone_leaves_no_work_and_nothing_to_undo(ui):
    nothing = ui.undo_text
    ui.press("E", "B", "Ctrl+Z", "Escape")
    assert (ui.desk.review("star").has_work, ui.undo_text) == (False, nothing)


def test_an_unfinished_bench_leaves_the_board_as_it_was(ui, bench):
    enter(ui, bench.pattern, PATTERN)
    assert ui.offers()
    ui.press("Escape")
    assert ui.dialog.heading.text() == "Leave the bench unfinished?"
    ui.press("Return")  # A stray Return goes back.
    assert (ui.dialog, bench.pattern.text()) == (bench, PATTERN)
    leave_unfinished(ui)
    assert saved(ui).letters == tiles(STAR)
    assert not ui.desk.review("star").has_work


def test_an_unfinished_bench_keeps_its_last_whole_board(ui, bench):
    ui.press("B", "Delete", "Right", "O")
    assert bench.pattern.text() == "B?OR/ENIL/DOPE/MUCH"
    leave_unfinished(ui)
    assert saved(ui).letters == tiles("BTAR/ENIL/DOPE/MUCH")


def test_return_on_the_board_closes_the_bench_and_never_takes_an_offer(ui, bench):
    ui.press("Ctrl+M")
    assert ui.offers()
    ui.press("Return")
    assert (ui.dialog, ui.desk.review("star").has_work) == (None, False)


@pytest.mark.parametrize("part", ["pattern", "word", "words", "title", "tabs", "letters"])
def test_return_anywhere_else_but_the_cards_takes_no_offer(ui, bench, part):
    ui.press("Ctrl+M")
    assert ui.offers()
    widget = {"words": bench.theme.words, "title": bench.theme.title, "tabs": bench.tabs.bar}
    (widget.get(part) or getattr(bench, part)).setFocus()
    ui.press("Return")
    assert (ui.dialog, ui.desk.review("star").has_work) == (bench, False)


def test_the_bench_works_during_a_search_and_offers_only_for_its_latest_step(ui, bench):
    ui.finish_search()
    with ui.slow_search():
        enter(ui, bench.pattern, PATTERN)
        ui.press("Return", "Space", "1")
        assert (ui.dialog, bench.cards.message.text()) == (bench, "Looking for boards…")
        enter(ui, bench.pattern, "MILK/????/????/????")
    assert {offer.letters[:4] for offer in ui.offers()} == {tiles("MILK")}
    assert not ui.desk.review("star").has_work


def test_a_search_that_outlives_its_bench_does_not_reach_the_next(ui):
    with ui.slow_search():
        ui.press("E", "Ctrl+F")
        leave_unfinished(ui)
        ui.press("S", "E", "Ctrl+F")
    assert {len(offer.letters) for offer in ui.offers()} == {9}
    assert (ui.toast, ui.desk.review("star").has_work) == ("", False)


def test_closing_the_window_during_a_search_keeps_the_last_step(ui, workspace):
    with ui.slow_search():
        ui.press("E", "B", "Ctrl+F")
        leave_unfinished(ui)
    assert ui.controller.board_search.is_busy
    assert ui.window.close()
    assert not ui.controller.board_search.is_busy
    desk = Desk(workspace)
    assert desk.assess(desk.review("star")).evaluation.letters[0] == "b"


# Bad input

BAD_INPUT = {
    "short pattern": ("pattern", "SNOW/??", "needs 16 letters"),
    "no pattern": ("pattern", "", "needs 16 letters"),
    "digit in pattern": ("pattern", "SNOW/??LF/??A?/?EK7", '"7" is not a letter'),
    "uneven pattern": ("pattern", "SNOWF/??L/??A?/?EK?", "Row 1 has 5 letters"),
    "no word": ("word", "", "Type one word to draw."),
    "two words": ("word", "snow man", "Type one word to draw."),
    "unknown word": ("word", "sliegh", "is not in the lexicon"),
    "short word": ("word", "ice", "does not fit"),
    "markup in theme": ("words", "snow <b>", "is not in the lexicon"),
    "long theme word": ("words", "misunderstandings", "does not fit"),
    "too many words": ("words", " ".join("abcdefghijklm"), "at most 12"),
    "long title": ("title", "x" * 61, "at most 60 characters"),
}


@pytest.mark.parametrize(("name", "text", "message"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_is_explained_and_loses_nothing(ui, bench, name, text, message):
    ui.press("B")
    before = bench.bench
    field = getattr(bench.theme if name in ("words", "title") else bench, name)
    enter(ui, field, text)
    assert (ui.dialog, ui.toast) == (bench, "")
    assert message in bench.note.text()
    assert (field.text(), field.hasFocus()) == (text, True)
    assert (bench.bench, saved(ui).letters) == (before, before.letters)
    ui.click_button("Undo")
    assert ui.side.board.letters == tiles(STAR)


def test_a_message_about_bad_input_goes_once_the_input_is_put_back(ui, bench):
    usual = bench.note.text()
    enter(ui, bench.pattern, f"{STAR}7")
    assert bench.note.text() != usual
    ui.press("Backspace", "Return")
    assert bench.note.text() == usual


def test_refused_text_stays_to_be_put_right_when_a_tile_is_changed(ui, bench):
    enter(ui, bench.theme.words, "snow frost sliegh")
    bench.board.setFocus()
    ui.press("X")
    assert (bench.bench.letters[0], bench.theme.words.text()) == ("x", "snow frost sliegh")


def test_return_twice_after_a_title_keeps_a_whole_boards_letters(ui, bench):
    letters = bench.bench.letters
    enter(ui, bench.theme.words, "star")
    enter(ui, bench.theme.title, "Sky")
    ui.finish_search()
    ui.press("Return")
    assert ui.dialog is None
    assert (ui.panel.board.letters, ui.panel.board.theme.title) == (letters, "Sky")
