"""Changing a board's letters, and the moves that reach beyond one word, in the real window."""

from editor.ui.games.grid.word_query import Tab
from tests.support import drop


def centre(ui, tile):
    return ui.side.board.tile_area(tile).center().toPoint()


def test_a_repair_is_offered_applied_and_undone(launch, workspace):
    drop(workspace, letters="QOAT/LURE/NOWD/BEAK")
    ui = launch(workspace)
    ui.click(ui.side.repair)
    chosen = ui.dialog.table.rows[1]
    ui.press("Down")
    assert chosen.gained[0].upper() in ui.dialog.words.toPlainText()
    ui.press("Return")
    assert ui.dialog is None
    assert ui.side.board.letters == tuple("".join(chosen.letters))
    assert not ui.side.repair.isVisible()
    ui.press("Ctrl+Z")
    assert ui.side.board.letters == tuple("qoatlurenowdbeak")


def test_tiles_are_retyped_and_swapped_by_keyboard_and_letters_are_no_commands(ui):
    ui.press("E", "R", "Right", "Space", "Down", "Space")
    assert ui.side.board.letters[:8] == tuple("rnaretil")
    ui.press("Escape")
    assert ui.table.hasFocus()
    ui.press("Ctrl+Z", "Ctrl+Z", "S")
    assert not ui.desk.review("star").has_work
    assert ui.open_id == "mini"


def test_tiles_are_swapped_by_mouse_and_the_pool_follows(ui):
    ui.click(ui.side.edit_tiles)
    ui.drag(ui.side.board, centre(ui, 0), centre(ui, 3))
    assert ui.side.board.letters[:4] == tuple("rtas")
    assert "sail" in ui.panel.board.entries
    assert f"All {len(ui.panel.board.entries)}" in ui.tab_texts
    ui.click(ui.side.edit_tiles)
    assert not ui.side.edit_tiles.isChecked()


def test_a_board_is_built_around_words_and_a_refusal_keeps_the_dialog(ui):
    ui.press("Shift+E")
    ui.type("snow sliegh")
    ui.press("Return")
    assert "not in the lexicon" in ui.dialog.remark.text()
    ui.dialog.words.setText("snow, sleigh")
    ui.press("Return")
    assert (ui.verdict("snow"), ui.verdict("sleigh")) == ("listed", "listed")


def test_one_key_moves_a_family_and_one_more_gives_a_discard_its_reason(ui):
    ui.click_tab(Tab.ALL)
    ui.click_word("lanes")
    ui.press("Ctrl+B")
    assert (ui.verdict("lane"), ui.verdict("lanes")) == ("bonus", "bonus")
    ui.click_word("dope")
    ui.press("X", "1")
    assert [(c.word, c.reason) for c in ui.panel.board.judgements() if c.verdict == "discard"] == [
        ("dope", "offensive")
    ]
