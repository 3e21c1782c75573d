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


def test_a_theme_is_chosen_from_boards_side_by_side_and_a_refusal_keeps_the_dialog(ui):
    ui.press("Shift+E")
    ui.type("snow sliegh")
    ui.press("Return")
    ui.finish_task()
    assert "not in the lexicon" in ui.dialog.remark.text()
    ui.dialog.fields.words.setText("snow, sleigh")
    ui.dialog.fields.title.setText("Winter <b>")
    ui.press("Return")
    ui.finish_task()
    offered = [card.board.letters for card in ui.dialog.cards if card.isVisible()]
    assert len(set(offered)) == 3
    ui.press("Right", "Return")
    assert (ui.dialog, ui.panel.board.letters) == (None, offered[1])
    assert ui.side.theme.text() == "◆ Winter <b>: SNOW and SLEIGH"
    ui.press("2")
    assert ui.table.model().index(ui.table.words.index("snow"), 0).data() == "SNOW ◆"
    ui.press("Shift+E")
    ui.click(ui.dialog.remove)
    assert (ui.side.theme.isVisible(), ui.panel.board.letters) == (False, offered[1])


def test_closing_the_theme_dialog_while_it_looks_changes_nothing(ui):
    ui.press("Shift+E")
    ui.type("snow")
    ui.press("Return", "Escape")
    ui.finish_task()
    assert (ui.dialog, ui.toast, ui.desk.review("star").has_work) == (None, "", False)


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
