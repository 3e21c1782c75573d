"""What a screen reader is told, read through Qt's accessibility interfaces."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLabel

from editor.ui.shell.commands import VIEWS

CELL, LIST_ITEM = QAccessible.Role.Cell, QAccessible.Role.ListItem


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def value_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Value)


def children_of(widget, role=None):
    parent = QAccessible.queryAccessibleInterface(widget)
    children = map(parent.child, range(parent.childCount()))
    return [child for child in children if role in (None, child.role())]


def names_in(widget, role=None):
    return [child.text(QAccessible.Text.Name) for child in children_of(widget, role)]


def test_the_title_the_selected_word_and_its_definition_are_read(ui):
    assert name_of(ui.side.title) == "Fri 4 Jan 2097 · Classic"
    ui.press("6")
    ui.click_word("snail")
    assert name_of(ui.side.card.word) == "SNAIL"
    assert name_of(ui.side.card.meaning) == "Definition"
    assert "gastropod" in value_of(ui.side.card.meaning)
    ui.press("S")
    assert name_of(ui.side.title) == "Sat 5 Jan 2097 · Mini"


def test_saved_is_read(ui):
    ui.press("2", "B")
    ui.wait_for_save()
    assert name_of(ui.window.status.saved) == "✓ Saved"


def test_a_label_that_is_cut_short_is_read_whole(ui):
    label, text = ui.window.status.message, "A long message. " * 30
    label.setText(text)
    assert QLabel.text(label).endswith("…")
    assert name_of(label) == text


@pytest.mark.parametrize("view", VIEWS)
def test_no_label_with_text_has_a_blank_name(ui, view):
    ui.press(f"Ctrl+{list(VIEWS).index(view) + 1}")
    labels = [
        label for label in ui.window.findChildren(QLabel) if label.isVisible() and label.text()
    ]
    assert labels
    assert [label.text() for label in labels if not name_of(label).strip()] == []


def test_each_tile_has_its_letter_and_its_place(ui):
    board = ui.side.board
    ui.press("4")  # No word is discarded, so no path is drawn.
    places = [f"{column}{row}" for row in "1234" for column in "ABCD"]
    assert names_in(board) == [
        f"{letter} at {place}" for letter, place in zip("STARENILDOPEMUCH", places, strict=True)
    ]
    origin = board.mapToGlobal(QPoint())
    assert [tile.rect() for tile in children_of(board)] == [
        board.tile_area(tile).toRect().translated(origin) for tile in range(16)
    ]


def test_the_tiles_follow_the_path_the_heat_map_and_the_board(ui):
    board = ui.side.board
    ui.press("2")
    ui.click_word("star")
    assert names_in(board)[3:5] == ["R at D1, step 4 of 4", "E at A2"]
    ui.press("M")
    assert names_in(board)[4] == f"E at A2, in {ui.panel.board.tile_use[4]} listed words"
    ui.press("S")
    assert [name[0] for name in names_in(board)] == list("EDASCNENT")


def test_a_row_of_the_word_table_is_read_with_its_verdict(ui):
    def first_row():
        return names_in(ui.table, CELL)[:4]

    ui.press("6", "/")
    ui.type("snail")
    ui.press("Return")
    entry = ui.panel.board.entries["snail"]
    rank = f"{entry.facts.rank:,}"
    assert first_row() == [
        f"SNAIL, {entry.verdict}, rank {rank}, {entry.reason}",
        entry.verdict.title(),
        rank,
        entry.reason,
    ]
    ui.press("D")
    assert first_row()[0].startswith("SNAIL, discard, changed, ")


def test_a_row_of_any_other_table_is_read_with_its_headings(ui):
    table = ui.view("kids").table
    word = table.rows[0].word.upper()
    spoken = names_in(table, CELL)[0]
    assert spoken.startswith(f"Word {word}, ")
    assert ", Mark ? unvetted, Verdict " in spoken


def test_the_tabs_are_read_with_their_counts(ui):
    ui.press("2", "D")
    names = names_in(ui.panel.browser.tabs, QAccessible.Role.PageTab)
    board = ui.panel.board
    assert names == [f"To check {len(board.to_check)}", f"All words {len(board.entries)}"]


def test_a_queue_row_is_read_with_its_date_state_and_count(ui):
    session = ui.controller.session
    ui.wait(lambda: session.has_summary("mini"))
    star, mini = (session.summary(name).to_check_count for name in ("star", "mini"))
    assert names_in(ui.review.queue.list, LIST_ITEM)[:4] == [
        "Fri 4 Jan 2097",
        f"Classic, Fri 4 Jan 2097: new, {star} to check\nstar",
        "Sat 5 Jan 2097",
        f"Mini, Sat 5 Jan 2097: new, {mini} to check\nmini",
    ]


def test_a_check_is_read_with_its_level(ui):
    ui.press("2", "Ctrl+A", "B")
    checks = ui.controller.session.shown.checks
    names = names_in(ui.side.checks, LIST_ITEM)
    assert names == [f"{check.level}: {check.message}" for check in checks]
    assert names[0].startswith("error: No word is listed")


def test_every_listed_word_is_read(ui):
    listed = ui.panel.browser.pool.listed
    assert name_of(listed) == "Listed words"
    read = {name.rstrip("?") for name in names_in(listed, LIST_ITEM)}
    assert read >= {entry.word for entry in ui.panel.board.listed}
