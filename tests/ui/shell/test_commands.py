"""Which commands are on offer depends on where one is, and never on how one got there."""

import pytest

from editor.ui.shell.commands import VIEWS
from tests.games.bridge.fakes import drop_bridge, install
from tests.games.ladder.support import drop_ladder
from tests.support import drop

GAMES = ["grid", "ladder", "bridge"]


@pytest.fixture
def ui(launch, workspace, monkeypatch):
    install(monkeypatch)
    drop(workspace, "star", date="2097-01-05")
    drop_ladder(workspace, "cold", "2097-01-06")
    drop_bridge(workspace)
    return launch(workspace)


def open_a(ui, game):
    [board] = [review.id for review in ui.desk.reviews.values() if review.game.name == game]
    ui.controller.open_board(board)
    return ui.review.panels[game]


def on_offer(ui):
    return {name for name, action in ui.window.action.items() if action.isEnabled()}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_commands_are_disabled_in_other_views_and_come_back(ui, game):
    panel = open_a(ui, game)
    before = on_offer(ui)
    assert before & panel.action.keys()
    for view in VIEWS.keys() - {"review"}:
        ui.view(view)
        assert not on_offer(ui) & panel.action.keys()
        ui.press("Ctrl+1")
        assert on_offer(ui) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_games_commands_are_hidden_during_another_game_and_come_back(ui, game):
    panel = open_a(ui, game)
    before = on_offer(ui)
    for other in {*GAMES} - {game}:
        open_a(ui, other)
        assert not on_offer(ui) & panel.action.keys()
        assert not any(action.isVisible() for action in panel.action.values())
        open_a(ui, game)
        assert on_offer(ui) == before
        assert all(action.isVisible() for action in panel.action.values())


def test_keys_work_after_a_look_at_another_view(ui):
    open_a(ui, "grid")
    ui.view("calendar")
    ui.press("Ctrl+1", "6", "T")
    assert len(ui.table.words) == len(ui.panel.board.entries)
    assert ui.panel.board.work.cap


def test_only_three_commands_go_in_the_macos_app_menu_and_no_key_is_reserved_by_macos(ui):
    for game in GAMES:
        open_a(ui, game)
    actions = ui.window.action
    roles = {name: action.menuRole().name for name, action in actions.items()}
    moved = {name: role for name, role in roles.items() if role != "NoRole"}
    assert moved == {"about": "AboutRole", "settings": "PreferencesRole", "quit": "QuitRole"}
    keys = {keys.toString() for action in actions.values() for keys in action.shortcuts()}
    assert not keys & {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`"}
