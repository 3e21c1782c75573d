"""The grid panel's word table, tabs, cap and card."""

from PySide6.QtCore import QPoint, Qt

from editor.words.verdict import Verdict
from tests.support import approve, drop, queued


def test_clearing_the_filter_keeps_the_selected_word_in_sight(vast):
    vast.press("6", "/")
    vast.type("ser")
    vast.press("Return", "PgDown")
    word = vast.table.current
    vast.press("Escape")
    assert vast.table.current == word
    assert vast.table.words.index(word) > 100
    assert vast.table.viewport().rect().contains(vast.table.visualRect(vast.table.currentIndex()))


def test_there_are_two_tabs_and_each_released_key_shows_its_words(ui):
    board, browser = ui.panel.board, ui.panel.browser
    assert ui.tab_texts == [f"To check {len(board.to_check)}", f"All words {len(board.entries)}"]
    headings = [ui.table.model().headerData(n, Qt.Orientation.Horizontal) for n in range(4)]
    assert (headings, ui.table.model().columnCount()) == (["Word", "Verdict", "Rank", "Why"], 4)
    shown = []
    for key in "1234567":
        ui.press(key)
        shown.append((browser.tabs.currentIndex(), browser.pool.isVisible(), len(browser.words)))
    listed, bonus, every = len(board.listed), len(board.words("bonus")), len(board.entries)
    second_tab = [(1, False, count) for count in (listed, bonus, 0, 0, every)]
    assert shown == [(0, True, len(board.to_check)), *second_tab, (0, True, every)]


def test_the_pool_stays_where_it_is_as_the_words_to_check_are_cleared(ui):
    ui.press("S")
    ui.settle()
    pool = ui.panel.browser.pool
    before = pool.mapTo(ui.window, QPoint())
    ui.agree_with_all()
    assert pool.mapTo(ui.window, QPoint()) == before
    # One Space too many must not agree with a word of the pool.
    moves = ui.panel.board.work.moves
    ui.press("Space")
    assert (ui.current, ui.panel.board.work.moves) == (None, moves)


def test_the_cap_appears_outside_the_band_or_on_asking_and_then_stays(ui):
    assert ui.panel.cap.isVisible()  # The board lists far too many words.
    ui.press("T")
    assert ui.panel.cap.isVisible()
    drop(ui.desk.workspace, "fits", letters="EROD/FDEK/LTRL/AKST", date="2097-01-09")
    ui.controller.reload()
    ui.controller.open_board("fits")
    assert not ui.panel.cap.isVisible()
    ui.press("C")
    assert ui.panel.cap.count.text() == f"{ui.panel.board.listed_count} listed · band 25–60"
    ui.press("C")
    assert not ui.panel.cap.isVisible()
    ui.press("[")
    assert ui.panel.cap.isVisible()


def test_a_words_card_says_how_it_last_shipped(launch, desk, clock):
    approve(desk, queued(desk, "past", date="2026-11-30").id)
    drop(desk.workspace, "later", letters="RATS/LINE/EPOD/HCUM", date="2026-12-09")
    drop(desk.workspace, "kids", letters="RAT/ENS/LID", mode="kids-mini", date="2026-12-10")
    ui = launch(desk.workspace, now=clock)
    ui.click(*ui.in_pool("star"))
    assert ui.side.card.shipped.text() == "Last shipped as listed: Classic, Mon 30 Nov 2026"
    ui.press("S")
    ui.click(*ui.in_pool("star"))
    assert ui.side.card.shipped.text() == "On no approved puzzle yet"


def test_the_table_keeps_its_place_when_a_word_leaves_it(vast):
    vast.press("2", *["PgDown"] * 5, "Up", "Up", "Up")
    bar, words = vast.table.verticalScrollBar(), vast.table.words
    scrolled, following = bar.value(), words[words.index(vast.table.current) + 1]
    vast.press("B")
    assert scrolled > 0
    assert (bar.value(), vast.table.selected) == (scrolled, [following])


def test_the_selected_words_are_always_the_selected_rows(vast):
    table = vast.table
    keys = "2 Down B Shift+Down Shift+Down B Ctrl+Z 6 Ctrl+A End L 1 Space T 5 Ctrl+Z"
    for key in keys.split():
        vast.press(key)
        rows = sorted(index.row() for index in table.selectionModel().selectedRows())
        assert table.selected == [table.words[row] for row in rows], key


def test_the_pool_is_whole_after_any_change(ui):
    pool = ui.panel.browser.pool
    keys = "L Shift+B Ctrl+Z 7 Return ] [ Ctrl+Z 5 Backspace 1"
    for key in keys.split():
        ui.press(key)
        if pool.isVisible():
            assert sorted(pool.listed.items_of) == ui.panel.board.words(Verdict.LISTED), key
            assert sorted(pool.words) == list(ui.panel.board.entries), key


def test_an_empty_table_says_what_to_do_next(ui):
    ui.press("/")
    ui.type("zzz")
    assert ui.visible_text(ui.table) == ["No word here matches. Esc clears the filter."]
    ui.press("Escape")
    assert ui.visible_text(ui.table) == []
