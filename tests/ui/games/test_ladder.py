"""The ladder's review panel and play-test, in the real window."""

from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from editor.games.ladder.graph import changed_places
from editor.ui.games.grid.panel import GRID_COMMANDS
from editor.ui.games.ladder.panel import LADDER_COMMANDS
from editor.ui.games.ladder.rungs import Look
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.shell.commands import WINDOW_COMMANDS
from editor.ui.widgets import theme
from tests.games.ladder.support import drop_ladder, published, use_words
from tests.support import approve, drop, puzzle


@pytest.fixture
def ui(launch, workspace):
    for day, start in enumerate(("cold", "boil", "taco", "onyx"), 1):
        drop_ladder(workspace, start, f"2097-01-0{day}")
    drop(workspace, "star", date="2097-01-05")
    driver = launch(workspace)
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver


@pytest.fixture
def panel(ui):
    return ui.review.panels["ladder"]


def click_word(ui, panel, word):
    ui.click(panel.graph, panel.graph.boxes[word].center())


def test_its_commands_clash_with_no_others():
    keys = [key for command in WINDOW_COMMANDS if command.menu != "&Mark" for key in command.keys]
    keys += [key for command in LADDER_COMMANDS for key in command.keys]
    assert len({QKeySequence(key).toString() for key in keys}) == len(keys)
    ids = [command.id for command in (*WINDOW_COMMANDS, *GRID_COMMANDS, *LADDER_COMMANDS)]
    assert len(set(ids)) == len(ids)


def test_a_review_by_keyboard(ui, panel, workspace):
    ui.press("Right", "Down")
    word, suggested = panel.graph.word, panel.ladder.route
    assert word not in suggested
    assert panel.card.word.text() == word.upper()
    assert f"{word.upper()}, step 1 of 5" in panel.graph.accessibleDescription()
    ui.press("Space")
    assert word.upper() in panel.routes.shown.text()
    ui.press("Backspace")
    assert panel.ladder.route == suggested
    ui.press("Ctrl+Z")
    ui.wait_for_save()
    ui.settle()
    ui.press("Ctrl+Return")
    assert puzzle(workspace, "2097-01-01-ladder")["route"][1] == word
    assert ui.open_id == "boil"


def test_typing_another_start(ui, panel):
    ui.press("T")
    ui.type("onyx")
    assert "No route" in ui.dialog.remark.text()
    assert not ui.dialog.accept_button.isEnabled()
    ui.press("Ctrl+A")
    ui.type("warm")
    assert "Par is" in ui.dialog.remark.text()
    ui.press("Return")
    assert panel.totals.text().startswith("WARM → FEET")
    ui.press("Ctrl+Z")
    assert panel.graph.layers[0] == ["cold"]


def test_striking_and_putting_back_by_mouse(ui, panel):
    ui.controller.open_board("boil")
    checks = panel.routes.checks
    ui.click(checks.viewport(), checks.visualItemRect(checks.item(0)).center())
    assert panel.graph.word == "boll"
    assert "(6 steps)" in panel.routes.everyday.text()
    ui.click(panel.card.strike)
    assert panel.ladder.par == 6
    assert panel.dictionary.text().endswith(", 1 struck")
    assert not panel.card.strike.isEnabled()
    ui.click(panel.struck)
    ui.click_in_menu("Put back BOLL")
    assert panel.ladder.par == 5
    ui.press("Ctrl+Z")
    assert panel.ladder.par == 6


def test_any_word_but_the_target_can_be_struck(ui, panel):
    ui.press("Shift+X")
    ui.click_in_menu("Strike another")
    ui.type("feet")
    assert "is the target" in ui.dialog.remark.text()
    ui.press("Ctrl+A")
    ui.type("cold")
    ui.press("Return")
    assert "it has been struck" in panel.routes.checks.item(0).text()
    ui.press("Ctrl+Z")
    assert panel.ladder.par == 5


def test_a_double_click_picks_the_route(ui, panel):
    click_word(ui, panel, "melt")
    assert "rank" in panel.card.rank.text()
    QTest.mouseDClick(
        panel.graph, Qt.MouseButton.LeftButton, pos=panel.graph.boxes["melt"].center()
    )
    assert "melt" in panel.ladder.route


def test_a_crowded_graph_scrolls_and_every_word_can_be_reached(ui, panel):
    ui.controller.open_board("taco")
    ui.wait(lambda: panel.scroll_area.verticalScrollBar().value())
    graph = panel.graph
    assert sorted(graph.boxes) == sorted(panel.ladder.words)
    assert not any(a.intersects(b) for a, b in combinations(graph.boxes.values(), 2))
    for layer in graph.layers:
        for _ in layer:  # to the top of the column
            ui.press("Up")
        for word in layer:
            assert graph.word == word
            assert graph.visibleRegion().boundingRect().contains(graph.boxes[word])
            ui.press("Down")
        ui.press("Right")
    assert (ui.window.width(), ui.window.height()) == (1280, 720)


def test_a_start_with_no_route_can_be_replaced(ui, panel):
    ui.controller.open_board("onyx")
    ui.press("Right", "Space", "X")
    assert (panel.graph.word, ui.toast) == (None, "")
    assert "no route" in panel.totals.text()
    ui.click(panel.start)
    ui.type("warm")
    ui.click(ui.dialog.accept_button)
    assert panel.graph.word == "warm"


def test_shared_keys_go_to_the_open_game(ui, panel):
    ui.controller.open_board("star")
    ui.press("Space")
    assert ui.panel.board.work.moves
    ui.controller.open_board("cold")
    ui.press("Right", "X")
    assert len(panel.ladder.dictionary.struck) == 1


@pytest.mark.parametrize("choice", ["dark", "light"])
def test_the_graph_follows_the_theme(ui, panel, choice):
    theme.choose(choice)
    box = panel.graph.boxes["feet"]
    colour = panel.graph.grab().toImage().pixelColor(box.center().x(), box.top() + 3)
    assert colour.name() == theme.colours().accent_soft


def test_play_testing_by_keys_and_by_taps(ui, panel):
    ui.press("Ctrl+P")
    dialog, viewer = ui.dialog, ui.dialog.view

    def drawn():
        return [rung.word for rung in viewer.rungs.rungs if rung.word]

    assert drawn() == ["cold", "feet"]
    ui.type("warm")
    ui.press("Return")
    assert "changes 4 letters" in dialog.feedback.text()
    ui.type("cord")
    ui.press("Return")
    assert drawn() == ["cold", "cord", "feet"]
    ui.click(viewer.rungs, viewer.rungs.tile(0, 0).center())
    assert drawn() == ["cold", "feet"]
    for step, (place, letter) in enumerate([(0, "h"), (1, "e"), (2, "e"), (0, "f"), (3, "t")]):
        ui.click(viewer.rungs, viewer.rungs.tile(step, place).center())
        ui.click(viewer.keys[letter])
    assert "finished at par" in dialog.score.text()
    ui.click(dialog.accept_button)


def test_every_definition_is_shown_whole_and_the_graph_stays_still(ui, panel):
    meaning = panel.card.meaning
    for board in ("cold", "taco"):
        ui.controller.open_board(board)
        QTest.qWait(20)
        boxes = panel.graph.boxes
        for word in panel.ladder.words:
            panel.graph.select(word)
            assert panel.ladder.context.vocabulary.definition(word) in meaning.text()
            assert meaning.heightForWidth(meaning.width()) <= meaning.height()
            assert panel.card.rect().contains(meaning.geometry())
        QTest.qWait(20)
        assert panel.graph.boxes == boxes


def test_a_five_letter_ladder_is_reviewed_and_played(launch, workspace):
    workspace.settings_file.write_text('[ladder]\ntarget = "smile"')
    drop_ladder(workspace, "cold")
    ui = launch(workspace)
    ui.press("T")
    ui.type("tear")
    assert "five letters" in ui.dialog.remark.text()
    ui.type("s")
    ui.press("Return")
    route = ui.review.panels["ladder"].ladder.route
    ui.press("Ctrl+P")
    dialog, viewer = ui.dialog, ui.dialog.view
    for step, (before, after) in enumerate(pairwise(route)):
        [place] = changed_places(before, after)
        ui.click(viewer.rungs, viewer.rungs.tile(step, place).center())
        ui.click(viewer.keys[after[place]])
    assert dialog.score.text() == "TEARS to SMILE, par 6\n6 steps, finished at par"
    ui.click(dialog.accept_button)


def test_the_puzzle_viewer_draws_the_route_and_a_refused_chain(styled_app, qtbot, desk):
    cold = published(desk.context)
    viewer = PuzzleViewer()
    qtbot.addWidget(viewer)
    viewer.show_word(desk, "ladder", cold, "")
    assert [rung.word for rung in viewer.view.rungs.rungs] == cold.fields["route"]
    viewer.show_word(desk, "ladder", cold, "cold cord warm")
    assert [(rung.word, rung.look) for rung in viewer.view.rungs.rungs] == [
        ("cold", Look.PLAYED),
        ("cord", Look.PLAYED),
        ("warm", Look.REFUSED),
    ]


def test_the_dictionary_is_chosen_and_followed_as_its_file_changes(ui, panel, workspace):
    file = workspace.root / "ours.txt"
    file.write_text("cold\nbold\nbolt\nbelt\nfelt\nfeet\ncafé\n", encoding="utf-8")
    panel.action["ladder_settings"].trigger()
    dialog = ui.dialog
    ui.type_over(dialog.file, "missing.txt")
    ui.click(dialog.accept_button)
    assert "cannot be read" in dialog.remark.text()
    ui.click(dialog.choose)
    ui.choose_file(file)
    assert "café" in dialog.account.toPlainText()
    dialog.vary.setChecked(True)
    ui.click(dialog.accept_button)
    assert 'dictionary = "ours.txt"' in workspace.settings_file.read_text()
    assert panel.ladder.settings.vary_target
    assert panel.ladder.route == ("cold", "bold", "bolt", "belt", "felt", "feet")
    file.unlink()
    ui.wait(lambda: panel.ladder.par is None)
    assert [check.code for check in panel.ladder.checks] == ["bad_dictionary"]


def test_a_pair_is_typed_over_the_start(ui, panel):
    ui.press("T")
    ui.type("cold warm")
    ui.press("Return")
    assert (panel.ladder.target, panel.ladder.par) == ("warm", 4)
    ui.press("Ctrl+Z")
    assert panel.ladder.target == "feet"


def test_a_reported_word_is_added_from_the_why_page(launch, desk, workspace, clock):
    use_words(workspace, "cold bold bolt belt felt feet")
    drop_ladder(workspace, "cold", "2026-12-01")
    desk.refresh()
    approve(desk, "cold")
    ui = launch(workspace, now=clock)
    page = ui.view("qa").why
    page.date.text.setText("today")
    ui.type("gold")
    ui.click(page.amend)
    assert ui.dialog.change.currentText() == "Add it to this ladder's dictionary"
    ui.press("Return")
    assert puzzle(workspace, "2026-12-01-ladder")["revision"] == 2
    assert page.likely.current.counts
    assert "GOLD → bonus" in page.story.toPlainText()


def test_a_pair_is_added_as_a_new_board(ui, panel):
    ui.window.action["add"].trigger()
    ui.dialog.mode.setCurrentText("Ladder")
    ui.type_over(ui.dialog.letters, "cold warm")
    assert "Par is 4" in ui.dialog.remark.text()
    ui.press("Return")
    assert (panel.ladder.start, panel.ladder.target) == ("cold", "warm")
