"""Putting letters on the bench: tiles, patterns and drawn words."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from editor.games.grid.tiles import differences
from tests.support import STAR
from tests.ui.bench.support import (
    PATTERN,
    card_texts,
    centre,
    click_bench_word,
    click_row,
    click_tile,
    double_click,
    enter,
    listed,
    rows,
    state,
    tiles,
)
from tests.ui.driver import PLAIN

# Tiles


def test_a_typed_tile_is_locked_and_reaches_the_board_under_review_at_once(ui, bench):
    ui.press("Right", "P")
    assert (bench.pattern.text(), bench.board.locked) == ("SPAR/ENIL/DOPE/MUCH", {1})
    assert ui.side.board.letters == bench.board.letters == tiles("SPAR/ENIL/DOPE/MUCH")
    assert "spar" in [item.text() for item in rows(bench.words)]
    assert bench.tabs.bar.tabText(1) == f"Words ({len(listed(ui))})"


@pytest.mark.parametrize("key", ["Delete", "Backspace", "?"])
def test_a_cleared_tile_is_unlocked_and_every_offer_fills_only_that_tile(ui, bench, key):
    ui.press("Ctrl+L", key)
    assert (bench.pattern.text(), bench.board.locked) == ("?TAR/ENIL/DOPE/MUCH", set())
    assert bench.purpose.text() == "Ways to fill 1 tile"
    offers = ui.offers()
    assert {offer.letters[1:] for offer in offers} == {tiles(STAR)[1:]}
    assert all(offer.letters[0].isalpha() for offer in offers)


def test_tiles_are_locked_unlocked_and_cleared_by_mouse(ui, bench):
    for tile in (5, 6, 9, 6):
        click_tile(ui, tile)
        ui.click_button("Lock")
    assert bench.board.locked == {5, 9}
    assert not ui.desk.review("star").has_work
    ui.click_button("Clear")
    ui.click_button("Lock")  # An empty tile cannot be locked.
    assert (bench.pattern.text(), bench.board.locked) == ("STAR/EN?L/DOPE/MUCH", {5, 9})


def test_a_right_click_offers_every_letter_for_a_tile(ui, bench):
    QTest.mouseClick(bench.board, Qt.MouseButton.RightButton, PLAIN, centre(bench, 12))
    ui.click_in_menu("S")
    assert ui.side.board.letters == tiles("STAR/ENIL/DOPE/SUCH")


def test_swapped_tiles_are_locked_and_a_drag_off_the_board_swaps_nothing(ui, bench):
    ui.drag(bench.board, centre(bench, 0), QPoint(-20, -20))
    assert (bench.pattern.text(), bench.board.marked) == (STAR, ())
    ui.drag(bench.board, centre(bench, 0), centre(bench, 5), centre(bench, 12))
    assert (bench.pattern.text(), bench.board.locked) == ("MTAR/ENIL/DOPE/SUCH", {0, 12})


def test_no_change_on_offer_touches_a_locked_tile(ui, bench):
    click_bench_word(ui, "plant")
    ui.press("Ctrl+K")
    locked = set(ui.offers()[0].changed)
    for tile in locked:
        click_tile(ui, tile)
        ui.press("Ctrl+L")
    assert ui.offers()
    for offer in ui.offers():
        assert locked.isdisjoint(differences(offer.letters, tiles(STAR)))


def test_fill_the_rest_keeps_only_the_locked_tiles(ui, bench):
    ui.press(*["Ctrl+L", "Right"] * 4, "Ctrl+F")
    assert bench.pattern.text() == "STAR/????/????/????"
    assert {offer.letters[:4] for offer in ui.offers()} == {tiles("STAR")}


# Patterns


def test_a_pattern_is_filled_in_five_ways_that_keep_its_tiles(ui, bench):
    given = {tile: letter for tile, letter in enumerate(tiles(PATTERN)) if letter != "?"}
    enter(ui, bench.pattern, PATTERN)
    assert (bench.board.locked, bench.purpose.text()) == (set(given), "Ways to fill 7 tiles")
    assert ui.side.board.letters == tiles(STAR)
    offers = ui.offers()
    assert len({offer.letters for offer in offers}) == 5
    for offer, text in zip(offers, card_texts(ui), strict=True):
        assert {tile: offer.letters[tile] for tile in given} == given
        assert "".join(offer.letters).isalpha()
        assert f"Lists {' '.join(offer.listed)}" in text
    ui.press("3", "Return")
    board = ui.panel.board
    assert (ui.dialog, board.letters) == (None, offers[2].letters)
    assert (listed(ui), board.word_of_the_day) == (set(offers[2].listed), offers[2].word_of_the_day)
    assert "snowflake" in board.entries


def test_find_others_offers_other_boards_for_the_same_tiles(ui, bench):
    enter(ui, bench.pattern, "SNOW/????/????/????")
    first = {offer.letters for offer in ui.offers()}
    ui.press("Ctrl+G")
    others = {offer.letters for offer in ui.offers()}
    assert others - first
    assert {letters[:4] for letters in others} == {tiles("SNOW")}


def test_a_whole_board_is_typed_in(ui, bench):
    enter(ui, bench.pattern, "cvet ieoo gted aela")
    assert (bench.pattern.text(), bench.board.locked) == ("CVET/IEOO/GTED/AELA", set())
    assert (ui.dialog, ui.side.board.letters) == (bench, tiles("CVET/IEOO/GTED/AELA"))


@pytest.mark.parametrize("how", ["Space", "button", "double click"])
def test_an_offer_is_put_on_the_bench_to_be_worked_on(ui, bench, how):
    enter(ui, bench.pattern, PATTERN)
    second, card = ui.offers()[1], bench.cards.cards[1]
    if how == "Space":
        ui.press("2", "Space")
    elif how == "button":
        ui.click(card)
        ui.click(bench.try_it)
    else:
        double_click(ui, card, card.rect().center())
    assert ui.dialog is bench
    assert bench.board.letters == ui.side.board.letters == second.letters
    assert bench.purpose.text() == "Changes of a tile or two"


# Drawing a word


def assert_snow_is_drawn(ui, path):
    bench = ui.dialog
    assert [bench.board.letters[tile] for tile in path] == list("snow")
    assert (bench.board.locked, bench.theme.words.text()) == (set(path), "SNOW")
    assert (ui.verdict("snow"), path in ui.panel.board.entries["snow"].paths) == ("listed", True)


def test_a_word_is_drawn_by_dragging_and_a_diagonal_misses_the_tiles_beside_it(ui, bench):
    enter(ui, bench.word, "snow")
    assert bench.note.text().startswith("Drawing SNOW: choose the tile for S")
    start, end = centre(bench, 12), centre(bench, 3)
    wobble = (centre(bench, 1) - centre(bench, 0)) / 10
    ui.drag(bench.board, *(start + (end - start) * (step / 30) + wobble for step in range(31)))
    assert bench.pattern.text() == "???W/??O?/?N??/S???"  # So large a change clears the rest.
    ui.finish_search()
    ui.click(bench.try_it)
    assert_snow_is_drawn(ui, (12, 9, 6, 3))


def test_a_word_is_drawn_by_clicks_and_a_tile_that_does_not_touch_is_refused(ui, bench):
    enter(ui, bench.word, "snow")
    for tile in (15, 14, 0):
        click_tile(ui, tile)
    assert bench.note.text().startswith("Choose a tile that touches the last one.")
    assert (bench.board.path, ui.side.board.letters) == ((15, 14), tiles(STAR))
    for tile in (11, 7):
        click_tile(ui, tile)
    assert bench.pattern.text() == "????/???W/???O/??NS"
    ui.finish_search()
    ui.click(bench.try_it)
    assert_snow_is_drawn(ui, (15, 14, 11, 7))


def test_a_word_is_drawn_by_keyboard_with_a_step_taken_back(ui, bench):
    ui.press("Alt+D")
    ui.type("snow")
    ui.press("Return", "Space", "Right", "Space", "Backspace")
    assert bench.board.path == (0,)
    ui.press("Down", "Space", "Down", "Return", "Right", "Space")
    assert bench.pattern.text() == "STAR/ENIL/DOWE/MUCH"  # A small change keeps the rest.
    assert_snow_is_drawn(ui, (0, 5, 9, 10))
    ui.press("Ctrl+F")
    assert bench.pattern.text() == "S???/?N??/?OW?/????"
    assert ui.offers()
    assert all("snow" in offer.listed for offer in ui.offers())


def test_escape_stops_a_drawing_and_leaves_the_bench_as_it_was(ui, bench):
    before = state(ui)
    enter(ui, bench.word, "wolf")
    ui.press("Space", "Right", "Space")
    assert bench.board.letters[:2] == tiles("WO")
    ui.press("Escape")
    assert (ui.dialog, bench.board.path, state(ui)) == (bench, (), before)


# A tile's letters


def test_a_tile_shows_its_best_letters_and_one_gains_and_loses_what_it_says(ui, bench):
    before = listed(ui)
    click_tile(ui, 5)
    ui.finish_search()
    assert (bench.tabs.bar.tabText(0), bench.letters.isVisible()) == ("Letters for B2", True)
    letters = [item.data(Qt.ItemDataRole.UserRole) for item in rows(bench.letters)]
    assert len(set(letters) - {"n"}) == len(letters) == 8
    item = bench.letters.item(1)
    said = {line.split()[0]: set(line.split()[1:]) for line in item.text().splitlines()}
    click_row(ui, bench.letters, item)
    assert ui.side.board.letters == tiles(STAR)
    ui.press("Return")
    assert ui.dialog is bench
    assert ui.side.board.letters == tiles(STAR.replace("N", letters[1]))
    assert said["Gains"] == (listed(ui) - before or {"nothing"})
    assert said.get("Loses", set()) == before - listed(ui)


def test_a_letter_for_an_empty_tile_is_picked_by_a_double_click(ui, bench):
    ui.press("Down", "Delete")
    ui.finish_search()
    best = bench.letters.item(0)
    letter = best.data(Qt.ItemDataRole.UserRole)
    double_click(ui, bench.letters.viewport(), bench.letters.visualItemRect(best).center())
    assert (bench.board.letters[4], bench.board.locked) == (letter, {4})
    assert ui.side.board.letters == bench.board.letters
