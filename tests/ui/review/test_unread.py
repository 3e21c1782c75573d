"""A Kids board is approved only with its unread words in front of a person."""

import pytest
from PySide6.QtCore import Qt

from editor.ui.games.grid.word_query import Scope
from tests.desk.shipping import set_house
from tests.support import drop, puzzle, puzzle_names


@pytest.fixture
def ui(launch, desk):
    drop(desk.workspace, "kids", letters="ARF/LOR/DGU", mode="kids-mini", date="2097-01-05")
    set_house(desk, "kids-marks", "frog", "fine")
    driver = launch(desk.workspace, "pat")
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver


def test_a_kids_board_opens_on_the_pool_page_and_approving_there_marks_its_words(ui):
    pool = ui.panel.browser.pool
    items = pool.listed.items_of | pool.bonus.items_of
    assert ui.panel.browser.query.scope is Scope.POOL
    assert [items[word].text() for word in ("frog", "log", "fora")] == ["frog", "•log", "•fora"]
    assert items["log"].data(Qt.ItemDataRole.AccessibleTextRole) == "log, unread"
    in_sight = ui.review.open_panel.words_in_sight()
    ui.press("Ctrl+Return")
    shipped = puzzle(ui.desk.workspace, "2097-01-05-kids-mini")
    accepted = {*shipped["listed"], *shipped["bonus"]}
    assert in_sight >= accepted == ui.desk.house.values("kids-marks").keys()
    assert ui.desk.house.latest["kids-marks"]["log"].editor == "pat"
    ui.press("Ctrl+Z")
    assert ui.desk.house.values("kids-marks") == {"frog": "fine"}


@pytest.mark.parametrize("keys", [["2"], ["/", "O"]], ids=["listed", "filtered"])
def test_from_any_other_page_the_words_are_shown_first(ui, keys):
    unread = ui.controller.session.shown.unread
    ui.press(*keys, "Ctrl+Return")
    assert ui.dialog.unread.toPlainText().split(", ") == list(unread)
    assert puzzle_names(ui.desk.workspace) == []
    ui.click(ui.dialog.accept_button)
    assert ui.desk.house.values("kids-marks").keys() == {"frog", *unread}


def test_a_list_too_long_for_the_dialog_must_be_scrolled_to_its_end(ui):
    ui.desk.workspace.settings_file.write_text('[grid.modes.big]\nsize = 5\naudience = "kids"')
    drop(ui.desk.workspace, "rich", letters="LIGDR/MANES/IETIL/DSRAC/SEPES", mode="big")
    ui.controller.reload()
    ui.controller.open_board("rich")
    ui.press("Ctrl+Return")
    dialog = ui.dialog
    bar = dialog.unread.verticalScrollBar()
    ui.wait(bar.maximum)
    assert not dialog.accept_button.isEnabled()
    dialog.unread.setFocus()
    ui.press(*["PgDown"] * 20)
    assert dialog.accept_button.isEnabled()


def test_words_that_are_scrolled_off_are_not_in_sight(vast):
    vast.press("7")
    assert 0 < len(vast.review.open_panel.words_in_sight()) < len(vast.panel.board.entries) / 2
