"""The grid panel's word table, tabs and listed set."""

from PySide6.QtCore import QPoint

from editor.ui.games.grid.word_query import Scope
from editor.words.verdict import Verdict


def test_clearing_the_filter_keeps_the_selected_word_in_sight(vast):
    vast.press("6", "/")
    vast.type("ser")
    vast.press("Return", "PgDown")
    word = vast.table.current
    vast.press("Escape")
    assert vast.table.current == word
    assert vast.table.words.index(word) > 100
    assert vast.table.viewport().rect().contains(vast.table.visualRect(vast.table.currentIndex()))


def test_a_move_shifts_no_tab(vast):
    tabs = vast.panel.browser.tabs
    vast.press("2")
    before = [tabs.tabRect(index) for index in range(tabs.count())]
    vast.press(*"B" * 11)
    assert "Changed 11" in vast.tab_texts
    assert [tabs.tabRect(index) for index in range(tabs.count())] == before


def test_a_tab_widens_for_a_longer_count(vast):
    tabs = vast.panel.browser.tabs
    changed = list(Tab).index(Scope.CHANGED)
    before = tabs.tabRect(changed).width()
    vast.press("T")
    assert len(vast.panel.board.changed) >= 100
    assert tabs.tabRect(changed).width() > before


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


def test_the_listed_set_is_drawn_whole_after_any_change(vast):
    listed = vast.panel.listed
    keys = "2 B Shift+B Ctrl+Z 3 L Shift+L ] [ Ctrl+Z 5 Backspace"
    for key in keys.split():
        vast.press(key)
        assert [word for word in vast.panel.board.entries if listed.area(word)] == listed.words, key


def test_the_listed_set_highlights_the_selected_word_only_if_it_is_listed(ui):
    def highlighted():
        return [
            selection.cursor.selectedText().strip()
            for selection in ui.panel.listed.extraSelections()
        ]

    ui.press("2")
    ui.click_word("plant")
    assert highlighted() == ["plant"]
    ui.press("3")
    assert highlighted() == []
    ui.press("4")
    assert (ui.table.current, highlighted()) == (None, [])


def test_the_listed_set_underlines_the_words_that_were_moved_into_it(ui):
    ui.press("3")
    word = ui.table.current
    ui.press("L")
    document = ui.panel.listed.document()
    underlined = [
        listed
        for listed in ui.panel.board.words(Verdict.LISTED)
        if document.find(f" {listed}").charFormat().fontUnderline()
    ]
    assert underlined == [word]


def test_a_click_on_either_end_of_a_listed_word_selects_it(ui):
    listed = ui.panel.listed
    for word in listed.words:
        area = listed.area(word)
        for x in (area.left() + 1, area.right() - 1):
            ui.table.clearSelection()
            ui.click(listed.viewport(), QPoint(x, area.center().y()))
            assert ui.table.selected == [word]


def test_a_click_past_the_last_listed_word_selects_nothing(ui):
    listed, before = ui.panel.listed, ui.table.selected
    ui.click(listed.viewport(), listed.area(listed.words[-1]).topRight() + QPoint(20, 5))
    assert ui.table.selected == before


def test_an_empty_table_says_what_to_do_next(ui):
    ui.press("/")
    ui.type("zzz")
    assert ui.visible_text(ui.table) == ["No word here matches. Esc clears the filter."]
    ui.press("Escape")
    assert ui.visible_text(ui.table) == []
