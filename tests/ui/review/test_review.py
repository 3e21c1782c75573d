"""The Review view: moving words, approving and rejecting, by keyboard and by mouse."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.desk.core.desk import Desk
from editor.games.grid.edits import MoveWords
from editor.ui.games.grid.word_query import Scope
from editor.words.verdict import Verdict
from tests.support import approve, faults, puzzle, puzzle_names
from tests.ui.driver import LEFT, PLAIN

STAR_FILE = "2097-01-04-classic"


def test_a_whole_review_by_keyboard(ui, workspace):
    assert (ui.open_id, ui.panel.browser.query.scope) == ("star", Scope.TO_CHECK)
    ui.press("T", "/")
    ui.type("snail")
    ui.press("Return")
    assert (ui.side.card.word.text(), ui.verdict("snail")) == ("SNAIL", "bonus")
    assert (
        ui.side.card.rank.text() == f"bonus · rank {ui.panel.board.entries['snail'].facts.rank:,}"
    )
    assert "gastropod" in ui.side.card.meaning.text()
    ui.press("L", "Escape", "T", "N")
    ui.type("Looks bold; lovely")
    ui.press("Return")
    ui.agree_with_all()
    assert ui.tab_texts[0] == "To check 0"
    on_screen = sorted(ui.panel.browser.pool.listed.items_of)
    ui.press("3")
    bonus_on_screen = ui.table.words

    ui.press("Ctrl+Return")
    assert ui.dialog.heading.text() == "Approve with 1 warning?"  # The lexicon lacks PILATES.
    ui.dialog.accept_button.setFocus()
    ui.press("Space")
    assert (ui.dialog, ui.open_id) == (None, "mini")
    published = puzzle(workspace, STAR_FILE)
    assert (published["listed"], published["bonus"]) == (on_screen, bonus_on_screen)
    assert "snail" in published["listed"]
    assert faults(ui.controller.workspace) == []

    assert ui.undo_text == "&Undo Approve Classic for 4 Jan"
    ui.press("Ctrl+Z")
    assert (ui.open_id, puzzle_names(workspace), ui.review.note.text()) == (
        "star",
        [],
        "Looks bold; lovely",
    )
    ui.press("Ctrl+Shift+Z")
    assert puzzle(workspace, STAR_FILE) == published | {"revision": 2}

    ui.press("R", "5", "Return")
    ui.finish_search()
    assert ui.open_id.startswith("2097-01-05-mini-")
    assert "Rejected (dull)" in ui.window.status.message.text()


def test_a_whole_review_by_mouse(ui, workspace):
    ui.click_in_queue("Mini, Sat 5 Jan")
    ui.click_tab(Scope.LISTED)
    ui.click_word("cad")
    ui.click_word("sect", Qt.KeyboardModifier.ControlModifier)
    ui.click(ui.panel.buttons["bonus"])
    assert (ui.verdict("cad"), ui.verdict("sect"), ui.table.selected) == (
        "bonus",
        "bonus",
        ["sedan"],
    )

    point = ui.row_centre("acne")
    ui.click_word("acne")
    QApplication.sendEvent(
        ui.table.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    ui.click_in_menu("Discard on this board")
    ui.click_tab(Scope.CHANGED)
    assert ui.table.words == ["acne", "cad", "sect"]
    ui.click_word("sect")
    ui.click(ui.panel.buttons["reset"])

    ui.click(ui.review.approve)
    warnings = [ui.dialog.warnings.item(row).text() for row in range(ui.dialog.warnings.count())]
    assert "The game will refuse everyday words: ACNE." in warnings
    ui.click(ui.dialog.cancel_button)
    assert puzzle_names(workspace) == []
    ui.click(ui.review.approve)
    ui.click(ui.dialog.accept_button)
    published = puzzle(workspace, "2097-01-05-mini")
    assert "cad" in published["bonus"]
    assert "sect" in published["listed"]
    assert "acne" not in published["listed"] + published["bonus"]

    assert ui.open_id == "kids"
    ui.click(ui.review.reject)
    ui.click_in_menu("Another reason")
    ui.type("too many animals")
    ui.click(ui.dialog.accept_button)
    ui.finish_search()
    ui.click(ui.dialog.accept_button)
    [record] = (workspace.records / "rejected").iterdir()
    assert '"reason": "too many animals"' in record.read_text()


def test_a_doubled_or_held_key_never_approves_the_next_board(ui, workspace, monkeypatch):
    # Stop the clock, so that a slow machine cannot turn a double press into two deliberate ones.
    now = [1000.0]
    monkeypatch.setattr("editor.ui.shell.controller.monotonic", lambda: now[0])
    ui.press("S")
    ui.agree_with_all()
    ui.press("Ctrl+Return", "Ctrl+Return")
    in_sight = ui.review.open_panel.words_in_sight()
    assert (ui.open_id, ui.controller.session.warnings_to_accept(in_sight)) == ("kids", [])
    for _ in range(5):
        now[0] += 0.5
        ui.press("Ctrl+Return")
    now[0] += 5
    held = QKeyEvent(
        QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier, "", True
    )
    QApplication.sendEvent(ui.table, held)
    assert puzzle_names(workspace) == ["2097-01-05-mini"]
    ui.press("Ctrl+Return")
    assert len(puzzle_names(workspace)) == 2


def test_a_doubled_key_does_not_accept_warnings(ui, workspace):
    ui.press("Ctrl+Return")
    assert ui.dialog is not None
    ui.press("Ctrl+Return")
    assert puzzle_names(workspace) == []


def test_an_error_stops_approval_and_says_why(ui, workspace):
    ui.press("2", "Ctrl+A", "B", "Ctrl+Return")
    assert "No word is listed" in ui.toast
    assert (ui.dialog, puzzle_names(workspace)) == (None, [])


def test_each_move_advances_is_counted_and_is_saved(ui, workspace):
    listed = len(ui.panel.board.listed)
    totals = ui.side.totals.text()
    ui.press("2")
    first, second, third = ui.table.words[:3]
    ui.press("B", "D")
    assert (ui.verdict(first), ui.verdict(second), ui.table.selected) == (
        "bonus",
        "discard",
        [third],
    )
    assert (ui.filter_texts[1], ui.filter_texts[3], ui.filter_texts[4]) == (
        f"Listed {listed - 2}",
        "Discard 1",
        "Changed 2",
    )
    assert totals != ui.side.totals.text()
    ui.wait_for_save()
    assert set(Desk(workspace).review("star").draft.work.moves) == {first, second}
    assert ui.undo_text == f"&Undo Move {second.upper()} to discard"
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert ui.side.totals.text() == totals


def test_a_discard_for_every_board_asks_for_its_reason(ui):
    ui.press("2")
    word = ui.table.current
    ui.press("X", "5")
    ui.type("trademark")
    ui.press("Return")
    [judgement] = ui.panel.board.judgements()
    assert (judgement.word, judgement.verdict, judgement.reason) == (word, "discard", "trademark")


def test_paths_are_drawn_stepped_through_and_given_as_text(ui):
    ui.click(*ui.in_pool("star"))
    assert (ui.side.board.path, ui.side.route.text()) == ((0, 1, 2, 3), "A1 → B1 → C1 → D1")
    assert "STAR: A1, B1, C1, D1" in ui.side.board.accessibleDescription()
    ui.click(*ui.in_pool("mope"))
    picture = ui.side.board.grab().toImage()
    ui.press("S", "2")
    ui.click_word("dance")
    paths = ui.panel.board.entries["dance"].paths
    assert len(paths) > 1
    ui.press("P")
    assert (ui.side.board.path, ui.side.which_path.text()) == (paths[1], f"path 2 of {len(paths)}")
    assert ui.side.board.grab().toImage() != picture


def test_a_tile_shows_its_words_and_the_heat_map_its_share(ui):
    board = ui.side.board
    ui.click(board, board.tile_area(12).center().toPoint())
    assert "much" in ui.table.words
    assert all("m" in word for word in ui.table.words)
    assert 12 in board.path
    ui.press("Escape", "M")
    assert ui.panel.browser.query.scope is Scope.TO_CHECK
    assert board.heat[12] == sum("m" in entry.word for entry in ui.panel.board.listed)
    board.setFocus()
    ui.press("Right", "Return")
    assert ui.panel.browser.query.tile == 13


def test_the_table_sorts_and_keeps_its_selection(ui):
    ui.press("6")
    header = ui.table.horizontalHeader()
    ui.click(header.viewport(), QPoint(header.sectionViewportPosition(2) + 20, 8))
    ranks = [ui.panel.board.entries[word].facts.rank or 10**9 for word in ui.table.words]
    assert ranks == sorted(ranks)
    ui.click_word("plant")
    ui.press("T")
    assert ui.table.selected == ["plant"]
    ui.press("F")
    assert set(ui.table.selected) == {"plant", "planted", "plants"}


def test_dragging_the_cap_is_live_and_is_one_undo(ui):
    slider = ui.panel.cap.slider
    listed = len(ui.panel.board.listed)
    start = QPoint(
        8 + (slider.width() - 16) * slider.value() // slider.maximum(), slider.height() // 2
    )
    QTest.mousePress(slider, LEFT, PLAIN, start)
    counts = []
    for step in (20, 40, 60):
        QTest.mouseMove(slider, start - QPoint(step, 0))
        counts.append(len(ui.panel.browser.pool.listed.items_of))
    QTest.mouseRelease(slider, LEFT, PLAIN, start - QPoint(60, 0))
    assert listed > counts[0] > counts[1] > counts[2]
    last_in = ui.panel.cap.inside.text().split()[-1]
    first_out = ui.panel.cap.outside.text().split(",")[0]
    assert (ui.verdict(last_in.lower()), ui.verdict(first_out.lower())) == ("listed", "bonus")
    ui.press("Ctrl+Z")
    assert len(ui.panel.board.listed) == listed


def test_the_word_of_the_day_and_the_date_can_be_changed(ui):
    second = list(ui.panel.board.word_of_the_day_candidates())[1].word.upper()
    ui.click(ui.side.choose)
    ui.click_in_menu(f"{second}:")
    assert ui.side.featured.text().endswith(second)
    ui.press("2", "W")
    assert "must be a bonus word" in ui.toast
    ui.press("Ctrl+D")
    ui.type("2098-02-30")
    ui.press("Return")
    assert "not a date on the calendar" in ui.dialog.remark.text()
    ui.press("Ctrl+A")
    ui.type("2098-01-04")
    ui.click(ui.dialog.date.pick)
    ui.wait(QApplication.activePopupWidget)
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget().focusWidget(), key)
    ui.click(ui.dialog.accept_button)
    assert ui.side.title.text() == "Sun 5 Jan 2098 · Classic"


def test_clicking_a_check_selects_its_words(ui):
    ui.press("2")
    ui.click_word("lane")
    ui.press("B")
    checks = ui.side.checks
    [item] = checks.findItems("LANES is listed", Qt.MatchFlag.MatchStartsWith)
    checks.scrollToItem(item)
    ui.click(checks.viewport(), checks.visualItemRect(item).center())
    assert ui.table.selected == ["lane", "lanes"]


@pytest.mark.parametrize("key", ["L", "B", "D", "R", "S", "H", "Space", "T"])
def test_typing_a_note_runs_no_command(ui, key):
    ui.press("N", key)
    review = ui.controller.session.shown.review
    assert (review.id, review.has_work, len(review.draft.note_by("ada"))) == ("star", False, 1)


def test_a_board_that_opens_after_a_hold_is_not_approved_by_the_next_key(
    ui, workspace, monkeypatch
):
    monkeypatch.setattr("editor.ui.shell.controller.monotonic", lambda: 1000.0)
    ui.press("S", "H", "Ctrl+Return")
    assert (ui.open_id, puzzle_names(workspace)) == ("kids", [])


def test_a_double_click_moves_one_word(ui):
    ui.click_tab(Scope.LISTED)
    button = ui.panel.buttons["bonus"]
    QTest.mouseDClick(
        ui.window.windowHandle(), LEFT, PLAIN, button.mapTo(ui.window, button.rect().center())
    )
    assert ui.filter_texts[4] == "Changed 1"


def test_down_moves_the_focus_from_the_filter_to_the_words(ui):
    ui.press("/")
    ui.type("rate")
    ui.press("Down", "B")
    assert (ui.panel.browser.filter.text(), ui.filter_texts[4]) == ("rate", "Changed 1")


def test_work_done_elsewhere_is_announced_and_no_key_lands_on_another_board(ui, workspace):
    elsewhere = Desk(workspace, "bo")
    elsewhere.edit_and_save("star", MoveWords(["lane"], Verdict.BONUS))
    ui.wait(lambda: "changed elsewhere" in ui.toast)
    assert ui.verdict("lane") == "bonus"
    approve(elsewhere)
    ui.wait(lambda: ui.open_id is None)
    assert ui.review.message.text.text() == "star has been approved by bo."
    ui.press("D", "S")
    assert (ui.open_id, ui.controller.session.undo_stack.undo_name) == ("mini", None)


def test_the_queue_filters_to_general_or_kids_modes_and_skipping_keeps_to_them(ui):
    def choose(text):
        modes = ui.review.queue.modes
        modes.setCurrentText(text)
        modes.activated.emit(modes.currentIndex())
        return [entry.id for entry in ui.controller.session.visible]

    assert (choose("Kids modes"), ui.open_id) == (["kids"], "kids")
    assert choose("General modes") == ["star", "mini"]
    ui.press("S", "S")
    assert ui.open_id == "star"
    assert choose("All modes") == ["star", "mini", "kids"]


def test_an_approved_board_shows_its_meanings_and_difficulty(ui):
    approve(ui.desk)
    ui.controller.run(lambda session: session.select(f"approved/{STAR_FILE}.json"))
    page = ui.review.approved
    page.words.select(["snail"])
    assert "gastropod" in page.meaning.text()
    assert " · hard (100) · " in page.state.text()
