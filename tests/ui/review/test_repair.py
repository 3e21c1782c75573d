"""Repairs, tile editing and themes from Review, and moves of a family or on every board."""

from editor.ui.games.grid.word_query import Scope
from tests.support import drop


def centre(ui, tile):
    return ui.dialog.board.tile_area(tile).center().toPoint()


def test_a_repair_is_offered_applied_and_undone(launch, workspace):
    drop(workspace, letters="QOAT/LURE/NOWD/BEAK")
    ui = launch(workspace)
    ui.click(ui.side.repair)
    chosen = ui.offers()[1]
    ui.press("Right")
    details = ui.dialog.cards.cards[1].details.toPlainText()
    assert "Clears a blocked word" in details
    assert f"Gains {' '.join(chosen.gained)}" in details
    ui.press("Return")
    assert ui.dialog is None
    assert ui.side.board.letters == chosen.letters
    assert not ui.side.repair.isVisible()
    ui.press("Ctrl+Z")
    assert ui.side.board.letters == tuple("qoatlurenowdbeak")


def test_a_repair_spells_out_the_warnings_that_it_leaves(launch, workspace):
    drop(workspace, letters="QOAT/LIRE/NOWD/BEAK")
    ui = launch(workspace)
    [warning] = [check for check in ui.panel.board.checks if check.code == "nasty_q"]
    ui.press("E", "Ctrl+L", "Right", "Ctrl+L", "Down", "Ctrl+L", "Left", "Ctrl+L")
    ui.press("Left", "Up", "Up", "Ctrl+M")  # The far corner, with the Q's own corner locked.
    assert ui.offers()
    for card, _ in zip(ui.dialog.cards.cards, ui.offers(), strict=False):
        assert warning.message in card.details.toPlainText()


def test_tiles_are_retyped_and_swapped_by_keyboard_without_running_commands(ui):
    ui.press("E", "R", "Space", "Down", "Space")
    assert ui.side.board.letters[:8] == tuple("rnaretil")
    ui.press("Escape", "Ctrl+Z")
    assert ui.table.hasFocus()
    ui.press("S")
    assert not ui.desk.review("star").has_work
    assert ui.open_id == "mini"


def test_tiles_are_swapped_by_mouse_and_the_pool_follows(ui):
    ui.click(ui.side.bench)
    ui.drag(ui.dialog.board, centre(ui, 0), centre(ui, 3))
    assert ui.side.board.letters[:4] == tuple("rtas")
    assert "sail" in ui.panel.board.entries
    assert f"All words {len(ui.panel.board.entries)}" in ui.tab_texts
    ui.click_button("Done")
    assert (ui.dialog, ui.side.board.letters[:4]) == (None, tuple("rtas"))


def test_a_theme_is_chosen_from_boards_side_by_side_and_a_refusal_keeps_the_dialog(ui):
    ui.press("Shift+E")
    ui.type("snow sliegh")
    ui.press("Return")
    assert "not in the lexicon" in ui.dialog.note.text()
    ui.type_over(ui.dialog.theme.words, "snow, sleigh")
    ui.press("Tab")
    ui.type("Winter <b>")
    ui.press("Return")
    ui.finish_search()
    offered = [card.board.choice.letters for card in ui.dialog.cards.cards if card.isVisible()]
    assert len(set(offered)) == 5
    ui.press("Right", "Return")
    assert (ui.dialog, ui.panel.board.letters) == (None, offered[1])
    assert ui.side.theme.text() == "◆ Winter <b>: SNOW and SLEIGH"
    ui.press("2")
    assert ui.table.model().index(ui.table.words.index("snow"), 0).data() == "SNOW ◆"
    ui.press("Shift+E", "Ctrl+A", "Backspace", "Return", "Escape")
    assert (ui.side.theme.isVisible(), ui.panel.board.letters) == (False, offered[1])


def test_closing_the_bench_during_its_search_for_a_theme_changes_nothing(ui):
    with ui.slow_search():
        ui.press("Shift+E")
        ui.type("snow")
        ui.press("Return", "Escape")
        ui.click_button("&Leave")
        assert (ui.dialog, ui.controller.board_search.is_busy) == (None, True)
    ui.finish_search()
    assert (ui.dialog, ui.toast, ui.desk.review("star").has_work) == (None, "", False)


def test_a_family_is_moved_and_a_word_is_discarded_with_a_reason_by_keyboard(ui):
    ui.click_tab(Scope.ALL)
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
