"""Repairs, tile editing and themes in the real window, and moves of a family or on every board."""

from editor.desk.review import editing
from editor.games.grid.edits import RetypeTile
from editor.ui.games.grid.word_query import Tab
from editor.ui.puzzles.repair_dialog import RepairDialog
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


def test_a_repair_spells_out_the_warnings_that_it_leaves(launch, workspace):
    drop(workspace, letters="QOAT/LIRE/NOWD/BEAK")
    ui = launch(workspace)
    shown = ui.controller.session.open_board
    [warning] = [check for check in shown.checks if check.code == "nasty_q"]
    offer = editing.repairs(shown)[0]._replace(edit=RetypeTile(15, "d"), remaining=["nasty_q"])
    RepairDialog(ui.window, ui.controller, [offer]).ask()
    assert ui.dialog.table.model().index(0, 3).data() == "1"
    assert ui.dialog.words.toPlainText().endswith(f"Warning left: {warning.message}")


def test_tiles_are_retyped_and_swapped_by_keyboard_without_running_commands(ui):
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


def test_closing_the_theme_dialog_during_its_search_changes_nothing(ui):
    ui.press("Shift+E")
    ui.type("snow")
    ui.press("Return", "Escape")
    ui.finish_task()
    assert (ui.dialog, ui.toast, ui.desk.review("star").has_work) == (None, "", False)


def test_a_family_is_moved_and_a_word_is_discarded_with_a_reason_by_keyboard(ui):
    ui.click_tab(Tab.ALL)
    ui.click_word("lanes")
    ui.press("Ctrl+B")
    assert (ui.verdict("lane"), ui.verdict("lanes")) == ("bonus", "bonus")
    ui.click_word("dope")
    ui.press("X", "1")
    discards = [
        (judgement.word, judgement.reason)
        for judgement in ui.panel.board.judgements()
        if judgement.verdict == "discard"
    ]
    assert discards == [("dope", "offensive")]
