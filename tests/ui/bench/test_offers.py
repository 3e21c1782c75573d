"""What the bench offers to lose a word, mend a tile or hold a theme."""

import pytest

from editor.games.grid.tiles import differences
from editor.games.grid.tracer import is_on_board
from editor.games.themes import Theme
from editor.ui.games.grid.word_query import Scope
from tests.support import STAR, drop
from tests.ui.bench.support import (
    card_texts,
    click_bench_word,
    enter,
    listed,
    saved,
    tiles,
)

# Losing a word, and mending a tile


def assert_the_best_offer_loses(ui, word):
    offers = ui.offers()
    assert offers
    assert ui.dialog.purpose.text() == f"Changes of a tile or two, without {word.upper()}"
    for offer, text in zip(offers, card_texts(ui), strict=True):
        assert not is_on_board(word, offer.letters)
        assert len(differences(offer.letters, tiles(STAR))) in (1, 2)
        assert f"Clears an unwanted word ({word.upper()})" in text
    ui.press("Return")
    assert (ui.dialog, ui.panel.board.letters) == (None, offers[0].letters)
    assert word not in ui.panel.board.entries


def test_a_word_is_lost_from_review(ui):
    ui.click_tab(Scope.ALL)
    ui.click_word("dope")
    ui.press("K")
    assert_the_best_offer_loses(ui, "dope")
    ui.press("Ctrl+Z")
    assert "dope" in ui.panel.board.entries


@pytest.mark.parametrize("key", ["Ctrl+K", "Return"])
def test_a_word_is_lost_from_the_bench(ui, bench, key):
    click_bench_word(ui, "much")
    assert bench.board.path == (12, 13, 14, 15)
    ui.press(key)
    assert (ui.dialog, ui.side.board.letters) == (bench, tiles(STAR))
    assert_the_best_offer_loses(ui, "much")


def test_losing_with_no_word_selected_says_so_and_shows_the_words(ui, bench):
    ui.click_button("Lose word")
    assert bench.note.text() == "Select one of the board's words first."
    assert bench.words.isVisible()


def test_an_offer_names_the_long_word_and_the_word_of_the_day_that_it_loses(ui):
    longest = max(sorted(listed(ui)), key=len)
    for word, sentence in (
        (longest, "Loses the long word"),
        (ui.panel.board.word_of_the_day, "as the Word of the Day."),
    ):
        ui.click_tab(Scope.ALL)
        ui.click_word(word)
        ui.press("K")
        assert card_texts(ui)
        for text in card_texts(ui):
            [line] = [line for line in text.splitlines() if sentence in line]
            assert word.upper() in line
        ui.press("Escape")


def test_a_word_whose_tiles_are_all_locked_cannot_be_lost_and_the_bench_says_what_to_do(ui, bench):
    ui.press("Up", *["Ctrl+L", "Right"] * 4)
    click_bench_word(ui, "much")
    ui.press("Ctrl+K")
    assert ui.offers() == []
    assert "Unlock some tiles" in bench.cards.message.text()
    assert not bench.accept_button.isEnabled()
    ui.press("Return", "Space")
    assert (ui.dialog, ui.side.board.letters) == (bench, tiles(STAR))


def test_a_tile_is_mended_on_a_board_with_no_warning(launch, workspace):
    drop(workspace, letters="CVET/IEOO/GTED/AELA")
    ui = launch(workspace)
    before = ui.panel.board
    assert (list(before.flaws), ui.side.repair.isVisible()) == ([], False)
    ui.press("E", "Right", "Ctrl+L", "Ctrl+M")
    assert (ui.dialog.purpose.text(), ui.dialog.board.locked) == ("Ways to mend B1", set())
    offers = ui.offers()
    assert len({offer.letters for offer in offers}) == 5
    for offer in offers:
        changed = differences(offer.letters, before.letters)
        assert (1 in changed, len(changed) <= 2) == (True, True)
    ui.click_button("Use this offer")
    assert (ui.dialog, ui.panel.board.letters) == (None, offers[0].letters)


# Themes


def test_a_theme_is_typed_offered_with_its_paths_taken_and_taken_off(ui, bench):
    enter(ui, bench.theme.title, "Winter")
    enter(ui, bench.theme.words, "snow frost")
    assert bench.purpose.text() == "New boards for the theme"
    offers = ui.offers()
    assert (len(offers), ui.desk.review("star").theme.words) == (5, ())
    for offer in offers:
        spelt = [
            "".join(offer.letters[tile] for tile in path) for path in offer.theme_paths.values()
        ]
        assert sorted(spelt) == ["frost", "snow"]
        assert {"snow", "frost"} <= set(offer.listed)
    ui.press("Space")
    theme = Theme(title="Winter", words=["snow", "frost"])
    assert (saved(ui).letters, saved(ui).theme) == (offers[0].letters, theme)
    enter(ui, bench.theme.words, "")
    assert (saved(ui).letters, bool(saved(ui).theme)) == (offers[0].letters, False)
    assert not ui.side.theme.isVisible()


def test_a_theme_that_is_on_the_board_already_keeps_its_letters(ui, bench):
    assert ui.verdict("aril") == "bonus"
    enter(ui, bench.theme.words, "aril")
    assert (ui.side.board.letters, ui.verdict("aril")) == (tiles(STAR), "listed")


def test_an_offer_names_the_word_of_a_theme_that_it_has_no_room_for(ui):
    ui.press("S", "Shift+E")
    ui.type("frost jumpy")  # ten different letters, for nine tiles
    ui.press("Return")
    assert card_texts(ui)
    assert all("It has no room for JUMPY." in text for text in card_texts(ui))
    ui.press("Return")
    assert (ui.dialog, ui.panel.board.theme.words) == (None, ("frost",))


@pytest.mark.parametrize("button", ["Use this offer", "Done"])
def test_a_title_that_is_typed_last_is_kept_when_a_button_closes_the_bench(ui, bench, button):
    enter(ui, bench.theme.words, "snow" if button == "Use this offer" else "snail")
    ui.finish_search()
    ui.type_over(bench.theme.title, "Garden")
    ui.click_button(button)
    assert (ui.dialog, ui.panel.board.theme.title) == (None, "Garden")


def test_an_offer_does_not_close_the_bench_on_a_title_that_has_no_words(ui, bench):
    ui.press("Ctrl+M")
    assert ui.offers()
    ui.type_over(bench.theme.title, "Garden")
    ui.click_button("Use this offer")
    assert ui.dialog.heading.text() == "Leave the bench unfinished?"
    ui.press("Return")
    assert (ui.dialog, bench.theme.title.text()) == (bench, "Garden")
