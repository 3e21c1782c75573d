"""The bench in the real window. No test depends on which boards the search finds."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from editor.desk.core.desk import Desk
from editor.games.grid.tiles import differences
from editor.games.grid.tracer import is_on_board
from editor.games.themes import Theme
from editor.ui.games.grid.word_query import Tab
from tests.support import STAR, drop
from tests.ui.driver import LEFT, PLAIN

PATTERN = "SNOW/??LF/??A?/?EK?"


def tiles(text):
    return tuple(text.replace("/", "").lower())


@pytest.fixture
def bench(ui):
    """The bench, opened on STAR/ENIL/DOPE/MUCH with the keyboard on its first tile."""
    ui.press("E")
    return ui.dialog


def centre(bench, tile):
    return bench.board.tile_area(tile).center().toPoint()


def click_tile(ui, tile):
    ui.click(ui.dialog.board, centre(ui.dialog, tile))


def enter(ui, field, text):
    ui.type_over(field, text)
    ui.press("Return")


def rows(view):
    return [view.item(row) for row in range(view.count())]


def click_row(ui, view, item):
    view.scrollToItem(item)
    ui.click(view.viewport(), view.visualItemRect(item).center())


def click_bench_word(ui, word):
    bench = ui.dialog
    ui.click(bench.tabs.bar, bench.tabs.bar.tabRect(1).center())
    [item] = [item for item in rows(bench.words) if item.text() == word]
    click_row(ui, bench.words, item)


def double_click(ui, widget, point):
    ui.click(widget, point)
    QTest.mouseDClick(widget, LEFT, PLAIN, point)


def leave_unfinished(ui):
    ui.press("Escape")
    ui.click_button("&Leave")
    assert ui.dialog is None


def card_texts(ui):
    ui.finish_search()
    return [card.details.toPlainText() for card in ui.dialog.cards.cards if card.isVisible()]


def listed(ui):
    return {entry.word for entry in ui.panel.board.listed}


def state(ui):
    """All that a step can change, as the bench and the Review view behind it show it."""
    bench = ui.dialog
    fields = bench.pattern, bench.theme.words, bench.theme.title, bench.purpose
    return (
        bench.board.letters,
        set(bench.board.locked),
        [field.text() for field in fields],
        ui.side.board.letters,
        ui.panel.board.theme,
    )


def saved(ui):
    """The open board, as the next launch would read it."""
    ui.wait_for_save()
    desk = Desk(ui.controller.workspace)
    return desk.assess(desk.review(ui.open_id)).evaluation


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
    ui.click_tab(Tab.ALL)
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
        ui.click_tab(Tab.ALL)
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
    ui.click_tab(Tab.ALL)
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
