"""The bridge's review panel and play-test in the real window, with a fake language model."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QLineEdit

from editor.games.bridge.listings import Listing
from editor.ui.games.bridge.panel import BRIDGE_COMMANDS
from editor.ui.games.bridge.puzzle_view import BridgeView
from editor.ui.shell.commands import WINDOW_COMMANDS
from editor.words.similarity import loading
from tests.games.bridge.fakes import RING, RingModel, drop_bridge, install, uninstall
from tests.support import drop, puzzle, puzzle_names


@pytest.fixture
def start(launch, workspace):
    def open_window():
        drop_bridge(workspace)
        drop(workspace, "star", date="2097-01-05")
        ui = launch(workspace)
        ui.window.resize(1280, 720)
        ui.wait(lambda: ui.window.width() == 1280)
        return ui, ui.review.panels["bridge"]

    return open_window


@pytest.fixture
def bridge(start, monkeypatch):
    install(monkeypatch)
    return start()


def click_list(ui, panel, listing):
    tabs = panel.lists.tabs
    ui.click(tabs, tabs.tabRect(list(Listing).index(listing)).center())
    return panel.lists.table


def click_first_row(ui, view):
    ui.click(view.viewport(), view.visualRect(view.model().index(0, 0)).center())


def test_its_keys_clash_with_none_of_the_windows():
    taken = {key for command in WINDOW_COMMANDS if command.menu != "&Mark" for key in command.keys}
    keys = [key for command in BRIDGE_COMMANDS for key in command.keys]
    assert len(set(keys) - taken) == len(keys)


def test_a_review_by_keyboard(bridge, workspace):
    ui, panel = bridge
    route = panel.board.routes.best[0].words
    assert (panel.word, ui.window.size().toTuple()) == (route[1], (1280, 720))
    assert panel.totals.text().startswith("Par 3")
    assert f"SALT –{RING.score(*route[:2]):.1%}–" in panel.map.accessibleDescription()
    assert all(field.accessibleName() for field in panel.findChildren(QLineEdit))
    ui.press("Right", "B")
    assert panel.board.barred == {route[2]}
    assert panel.word == panel.board.routes.best[0].words[2] != route[2]
    ui.press("Ctrl+Z")
    assert panel.board.routes.best[0].words == route
    ui.press("Left", "D")
    assert route[1] not in panel.board.words
    ui.press("L", "L", "L", "L", "Down", "Backspace")
    assert route[1] in panel.board.words

    ui.press("T")
    ui.type("salt")
    ui.press("Return")
    assert "already at the other end" in ui.dialog.remark.text()
    ui.press("Ctrl+A")
    ui.type("violin")
    ui.wait(lambda: "par 2" in ui.dialog.remark.text())
    ui.press("Return")
    assert panel.totals.text().startswith("Par 2")
    ui.settle()
    ui.press("Ctrl+Return")
    ui.click(ui.dialog.accept_button)  # A hub crosses it in one word.
    assert (puzzle_names(workspace), ui.open_id) == (["2097-01-04-bridge"], "star")
    assert not any(action.isEnabled() for action in panel.action.values())

    ui.click_in_queue("Bridge")
    [viewer] = ui.review.findChildren(BridgeView)
    assert [viewer.chain.items[end].word for end in (0, -1)] == ["salt", "violin"]
    assert viewer.heading.text() == "Links of SALT"


def test_a_review_by_mouse(bridge):
    ui, panel = bridge
    stone = panel.board.routes.best[2].words[3]
    ui.click(panel.map, panel.map.area((2, 3)).center())
    assert panel.card.word.text() == stone.upper()
    ui.click(panel.buttons["bar"])
    click_first_row(ui, click_list(ui, panel, Listing.CHANGED))
    assert panel.word == stone
    assert panel.card.role.text().startswith("barred")
    ui.click(panel.buttons["restore"])
    assert not panel.board.barred

    click_first_row(ui, click_list(ui, panel, Listing.HUBS))
    hub = panel.word
    assert (hub in panel.board.graph.hubs, panel.buttons["bar"].isEnabled()) == (True, False)
    ui.click(panel.buttons["start"])
    ui.click(ui.dialog.accept_button)
    assert panel.board.start == hub
    assert "link directly" in panel.checks.item(0).text()
    assert not panel.grab().isNull()


def test_choosing_the_route_by_keyboard(bridge, workspace):
    ui, panel = bridge
    suggested, _, third, *_ = (route.words for route in panel.board.shown_routes)
    ui.press("Down", "Down", "Space")
    assert panel.board.route == panel.map.route_at_cursor == third
    assert "was chosen" in panel.caption.text()
    ui.press("Ctrl+Z")
    assert panel.board.route == suggested
    ui.press("Down", "Space", "Shift+Backspace")
    assert panel.board.route == suggested

    drawn = {word for route in panel.board.shown_routes for word in route.words}
    word = next(word for word in panel.board.layers[2] if word not in drawn)
    ui.press("/")
    ui.type(word)
    assert panel.card.role.text().startswith("on another route")
    ui.press("Return", "Space")
    chosen = panel.board.route
    assert chosen[2] == panel.word == word
    ui.settle()
    ui.press("Ctrl+Return")
    ui.click(ui.dialog.accept_button)  # A hub crosses it in one word.
    assert puzzle(workspace, "2097-01-04-bridge")["route"] == list(chosen)


def test_choosing_the_route_by_mouse(bridge):
    ui, panel = bridge
    routes = [route.words for route in panel.board.shown_routes]
    assert not panel.buttons["reset_route"].isVisible()
    ui.double_click(panel.map, panel.map.area((4, 2)).center())
    assert panel.board.route == routes[4]
    ui.click(panel.buttons["reset_route"])
    assert panel.board.route == routes[0]
    ui.click(panel.map, panel.map.area((3, 1)).center())
    ui.click(panel.buttons["through"])
    assert panel.board.route == routes[3]
    ui.click(panel.buttons["through"])
    assert "ships already" in ui.toast
    ui.click(panel.map, panel.map.area((0, 0)).center())
    ui.click(panel.buttons["through"])
    assert "Every route has SALT" in ui.toast


def test_any_typed_word_is_scored(bridge):
    ui, panel = bridge
    ui.press("/")
    ui.type("pepper")
    assert "SALT 63.0%" in panel.card.scores.text()
    ui.type("ybd")
    assert (panel.card.role.text(), panel.board.work.barred) == ("not in the vocabulary", ())
    assert {row.is_miss for row in panel.lists.table.rows} == {True, False}
    assert not panel.buttons["drop"].isEnabled()


def test_the_route_through_any_everyday_word_is_shown_and_its_check_selects_that_word(bridge):
    ui, panel = bridge
    stone = panel.board.open_route.words[1]
    assert "cross in 1 word: SALT" in panel.open_route.text()
    assert stone.upper() in panel.open_route.text()
    click_first_row(ui, panel.checks)
    assert panel.word == stone


def test_adding_an_obvious_neighbour_by_mouse_and_any_word_by_keys(bridge):
    ui, panel = bridge
    assert not panel.buttons["add"].isEnabled()
    click_first_row(ui, click_list(ui, panel, Listing.OBVIOUS))
    word = panel.word
    ui.click(panel.buttons["add"])
    assert (word in panel.board.words, panel.buttons["add"].isEnabled()) == (True, False)
    ui.click(panel.buttons["restore"])
    assert word not in panel.board.words
    ui.press("/")
    ui.type("chantey")
    ui.press("Return", "V")
    assert panel.board.added == ("chantey",)
    assert panel.card.role.text().startswith("added")
    ui.press("Ctrl+Z")
    assert panel.board.added == ()


def test_play_test_takes_a_word_from_outside_the_vocabulary(start, monkeypatch):
    install(monkeypatch, RingModel({"brine": 2}))
    ui, panel = start()
    assert "brine" not in panel.board.words
    ui.press("Ctrl+P")
    ui.type("brine")
    ui.press("Return")
    assert ui.dialog.feedback.text() == "BRINE links to SALT, at 63.0%."
    assert ui.dialog.view.chain.items[1][:3] == ("brine", "stone", True)
    ui.click(ui.dialog.accept_button)


def test_play_testing_by_typing_and_by_clicks(bridge):
    ui, panel = bridge
    route = panel.board.routes.best[0].words
    ui.press("Ctrl+P")
    dialog, viewer = ui.dialog, ui.dialog.view
    assert [item.word for item in viewer.chain.items] == ["salt", "", "", "", "music"]
    views = dialog.findChildren(QAbstractItemView)
    assert all(view.accessibleName() for view in views if view.isVisible())
    ui.type("stethoscope")
    assert "with SALT" in viewer.caption.text()
    ui.press("Return")
    assert "40.0 points below" in dialog.feedback.text()
    assert viewer.chain.items[1].kind == "refused"
    assert not viewer.grab().isNull()

    ui.click(dialog.hint)
    [item] = viewer.words.findItems(route[1].upper(), Qt.MatchFlag.MatchExactly)
    viewer.words.scrollToItem(item)
    ui.click(viewer.words.viewport(), viewer.words.visualItemRect(item).center())
    assert dialog.solve.play.chain == list(route[:2])
    ui.click(viewer.chain, viewer.chain.area(0).center())
    assert dialog.solve.play.chain == ["salt"]
    for word in route[1:-1]:
        ui.type(word)
        ui.press("Return")
    assert dialog.score.text() == "Built with 3 words: on par"
    assert tuple(item.word for item in viewer.chain.items) == route
    ui.click(dialog.accept_button)


def test_getting_the_model_from_the_panel(start, monkeypatch):
    uninstall(monkeypatch)
    ui, panel = start()
    assert "--extra bridge" in panel.checks.item(0).text()
    ui.click(panel.buttons["get_model"])
    ui.wait(lambda: "--extra bridge" in ui.toast)

    def obtain(setting, progress):
        install(monkeypatch)
        return RING

    monkeypatch.setattr(loading, "obtain", obtain)
    ui.click(panel.buttons["get_model"])
    ui.wait(lambda: panel.totals.text().startswith("Par 3"))
    assert not panel.buttons["get_model"].isVisible()
