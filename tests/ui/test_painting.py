"""What is on the screen, as against what the widgets hold."""

import unicodedata

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.games.grid.word_query import Tab
from editor.ui.shell.commands import VIEWS
from editor.ui.widgets import theme
from editor.ui.widgets.basic import ElidedLabel
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.definition_view import DefinitionView
from tests.support import drop


def on_screen(window):
    """Unlike a widget's own grab, this does not paint afresh."""
    for _ in range(3):
        QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


@pytest.mark.parametrize(
    "keys",
    ["Space Space B L Ctrl+Z", "6 T Down B Down L D Ctrl+Z Ctrl+Shift+Z", "2 B T [ ] 3 W L Ctrl+Z"],
)
def test_repainting_only_what_changed_leaves_nothing_stale(ui, keys):
    before = on_screen(ui.window)
    for key in keys.split():
        ui.press(key)
        ui.wait_for_save()
        patched = on_screen(ui.window)
        assert patched == ui.window.grab().toImage().convertToFormat(patched.format()), key
    assert patched != before


@pytest.mark.parametrize("view", VIEWS)
def test_every_label_that_says_something_has_room(ui, view):
    ui.press(f"Ctrl+{list(VIEWS).index(view) + 1}")
    assert ui.window.views.name == view
    speaking = [
        each
        for each in ui.window.findChildren(ElidedLabel)
        if each.isVisible() and each.text().strip()
    ]
    assert ui.window.status.saved in speaking
    assert [
        each.text() for each in speaking if each.visibleRegion().boundingRect().width() < 40
    ] == []


def test_a_change_of_theme_reaches_every_pixel(ui):
    before = on_screen(ui.window)
    theme.choose("dark")
    try:
        shown = on_screen(ui.window)
        assert before != shown == ui.window.grab().toImage().convertToFormat(shown.format())
    finally:
        theme.choose("system")


@pytest.fixture
def vast(launch, workspace):
    drop(workspace, "vast", letters="LIGDR/MANES/IETIL/DSRAC/SEPES", mode="mega", date="2097-01-04")
    driver = launch(workspace)
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver


@pytest.mark.parametrize("keys", ["2 B B B Ctrl+Z Down Shift+B", "6 L L B Down L Ctrl+Z T Ctrl+Z"])
def test_nothing_is_left_stale_on_a_board_whose_listed_words_scroll(vast, keys):
    for key in keys.split():
        vast.press(key)
        vast.wait_for_save()
        patched = on_screen(vast.window)
        assert patched == vast.window.grab().toImage().convertToFormat(patched.format()), key


@pytest.mark.parametrize("heat_map", [False, True])
def test_a_path_drawn_ahead_is_the_path_drawn_at_once(ui, heat_map):
    board = ui.side.board
    ui.press("6")
    if heat_map:
        ui.panel.action["heat_map"].trigger()
    at_once = board.grab().toImage()
    board.draw_ahead(board.path)
    assert board.grab().toImage() == at_once
    board.draw_ahead(board.path[:2])
    assert board.grab().toImage() == at_once


@pytest.mark.parametrize("view", VIEWS)
def test_a_part_that_covers_itself_matches_what_it_stands_on(ui, view):
    ui.press(f"Ctrl+{list(VIEWS).index(view) + 1}")
    kinds = ElidedLabel, DefinitionView, ChecksList
    parts = [each for kind in kinds for each in ui.window.findChildren(kind) if each.isVisible()]
    assert parts
    for part in parts:
        painted = part if isinstance(part, ElidedLabel) else part.viewport()
        corner = QRect(painted.mapTo(ui.window, painted.rect().topLeft()), QSize(1, 1))
        covered = ui.window.grab(corner).toImage()
        painted.hide()
        assert ui.window.grab(corner).toImage() == covered, part.accessibleDescription()
        painted.show()


def test_a_label_has_a_tooltip_only_while_it_is_cut_short(ui):
    label = ui.window.status.message
    for text, is_cut in (("<b>word</b> " * 40, True), ("short", False)):
        label.setText(text)
        label.repaint()
        assert ("&lt;b&gt;word" in label.toolTip(), bool(label.toolTip())) == (is_cut, is_cut)


def test_the_count_of_paths_is_never_cut_short(launch, workspace):
    drop(workspace, "many", letters="SESES/ESESE/STSTS/ESESE/SESES", mode="mega", date="2097-01-04")
    ui = launch(workspace)
    ui.press("6")
    label, entries = ui.side.which_path, ui.panel.board.entries
    by_digits = {len(str(len(e.paths))): word for word, e in entries.items() if len(e.paths) > 1}
    assert {2, 3} <= by_digits.keys()
    for word in by_digits.values():
        ui.click_word(word)
        ui.panel.action["previous_path"].trigger()
        on_screen(ui.window)
        count = len(entries[word].paths)
        assert (label.text(), label.toolTip()) == (f"path {count} of {count}", "")


def test_labels_of_a_fixed_width_hold_their_longest_text(ui):
    for label, text in (
        (ui.review.caution, "4 errors, 8 warnings"),
        (ui.panel.cap.count, "2,044 listed · band 50–110"),
        (ui.window.status.saved, "Saving…"),
    ):
        assert label.fontMetrics().horizontalAdvance(text) <= label.width(), text


def test_the_definition_shows_that_it_has_the_keyboard(ui):
    passage = ui.side.card.meaning
    ui.press("Down")
    centre = passage.viewport().rect().center()
    corner = passage.viewport().mapTo(ui.window, centre + QPoint(0, centre.y() - 1))
    passage.setFocus()
    assert on_screen(ui.window).pixelColor(corner).name() == theme.colours().accent_soft
    ui.table.setFocus()
    assert on_screen(ui.window).pixelColor(corner).name() == theme.colours().surface


def test_clearing_the_filter_keeps_the_selected_word_in_sight(vast):
    vast.press("6", "/")
    vast.type("ser")
    vast.press("Return", "PgDown")
    word = vast.table.current
    vast.press("Escape")
    assert vast.table.current == word
    assert vast.table.words.index(word) > 100
    assert vast.table.viewport().rect().contains(vast.table.visualRect(vast.table.currentIndex()))


def test_a_long_definition_scrolls_by_lines_and_the_next_starts_at_the_top(ui):
    passage = ui.side.card.meaning
    bar = passage.verticalScrollBar()
    passage.setText("\n".join(f"line {number}" for number in range(20)))
    assert bar.maximum() + bar.pageStep() == 20
    QTest.keyClick(passage, Qt.Key.Key_Down)
    assert bar.value() == 1
    passage.setText("one line")
    assert (bar.value(), bar.isEnabled()) == (0, False)


def test_a_move_shifts_no_tab(vast):
    tabs = vast.panel.browser.tabs
    vast.press("2")
    before = [tabs.tabRect(index) for index in range(tabs.count())]
    vast.press(*"B" * 11)
    assert "Changed 11" in vast.tab_texts
    assert [tabs.tabRect(index) for index in range(tabs.count())] == before


def test_a_tab_widens_for_a_longer_count(vast):
    tabs = vast.panel.browser.tabs
    changed = list(Tab).index(Tab.CHANGED)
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


def test_the_queue_counts_the_boards_that_are_not_open(ui):
    session = ui.controller.session
    ui.wait(lambda: session.has_summary("mini") and session.has_summary("kids"))
    ui.agree_with_all()
    ui.controller.run(lambda s: s.approve(s.shown, accept_warnings=True) and None)
    assert not session.has_summary("kids")  # The rulings have changed.
    ui.wait(lambda: session.has_summary("kids"))
    patched = on_screen(ui.window)
    assert patched == ui.window.grab().toImage().convertToFormat(patched.format())


@pytest.mark.parametrize("edge", ["queue", "card"])
def test_no_part_paints_over_the_edge_of_its_frame(vast, edge):
    vast.press("6")
    part = vast.review.queue.list if edge == "queue" else vast.table
    frame = part.parentWidget()
    # The queue's right border; the card's rounded corner, beside the scroll bar.
    width, height = (1, frame.height()) if edge == "queue" else (10, 8)
    area = QRect(frame.width() - width, 0, width, height)
    covered = frame.grab(area).toImage()
    part.setUpdatesEnabled(False)
    assert frame.grab(area).toImage() == covered


def test_a_scrolled_queue_draws_its_rows_where_they_are_clicked(launch, workspace):
    for day in range(1, 29):
        drop(workspace, f"day-{day}", date=f"2097-01-{day:02}")
    ui = launch(workspace)
    queue = ui.review.queue.list
    ui.controller.open_board("day-20")
    assert queue.verticalScrollBar().value() > 0
    row = queue.visualRect(queue.currentIndex()).translated(queue.mapTo(ui.window, QPoint()))
    shown = on_screen(ui.window)
    lit = [
        y
        for y in range(row.top() - 60, row.bottom() + 60)
        if shown.pixelColor(150, y).name() == theme.colours().accent_soft
    ]
    assert lit == list(range(row.top() + 1, row.bottom()))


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


@pytest.mark.parametrize("place", ["note", "message"])
def test_an_accent_typed_apart_from_its_letter_is_drawn_in_its_place(ui, place):
    widget = ui.review.note if place == "note" else ui.window.status.message
    drawn = []
    for form in ("NFC", "NFD"):
        widget.setText(unicodedata.normalize(form, "Nguyễn Ñandú"))
        drawn.append(widget.grab().toImage())
    assert drawn[0] == drawn[1]
