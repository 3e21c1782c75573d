"""Rejecting a board in the real window, and choosing the one that replaces it."""

import pytest

from editor.desk.core.desk import Desk
from editor.games.themes import Theme
from tests.games.ladder.support import drop_ladder
from tests.support import drop

DULL = "5"  # its key in the menu of reasons


def rejections(ui):
    return list((ui.controller.workspace.records / "rejected").glob("*"))


def assert_is_kept(ui, name="star"):
    assert (ui.dialog, ui.open_id, ui.toast, rejections(ui)) == (None, name, "", [])


def assert_is_replaced_by(ui, letters):
    assert (ui.dialog, ui.panel.board.letters, len(rejections(ui))) == (None, letters, 1)
    assert ui.open_id.startswith("2097-01-04-classic-")
    assert set(Desk(ui.controller.workspace).reviews) == {ui.open_id, "mini", "kids"}


@pytest.mark.parametrize(
    ("keys", "place"), [("", 0), ("4", 3), ("Right Right", 2), ("2 9 0", 1), ("5 1", 0)]
)
def test_return_takes_the_best_of_five_boards_or_the_one_that_is_chosen(ui, keys, place):
    rejected = ui.panel.board.letters
    ui.press("R", DULL)
    offers = ui.offers()
    assert len({offer.letters for offer in offers} - {rejected}) == 5
    ui.press(*keys.split())
    assert rejections(ui) == []
    ui.press("Return")
    assert_is_replaced_by(ui, offers[place].letters)
    board = ui.panel.board
    assert {entry.word for entry in board.listed} == set(offers[place].listed)
    assert board.word_of_the_day == offers[place].word_of_the_day
    assert ui.window.status.message.text() == "Rejected (dull). The board now shown replaces it."


def test_a_replacement_is_chosen_by_mouse(ui):
    ui.click(ui.review.reject)
    ui.click_in_menu("Dull")
    last = ui.offers()[4]
    ui.click(ui.dialog.cards.cards[4].board)
    ui.click(ui.dialog.accept_button)
    assert_is_replaced_by(ui, last.letters)


def test_return_before_the_boards_come_takes_the_best_once(ui):
    ui.press("R", DULL)
    best = ui.offers()[0]
    ui.press("Escape")
    with ui.slow_search():
        ui.press("R", DULL, "Return", "Return")
        assert ui.dialog.cards.message.text() == "Looking for the best board…"
        assert (ui.open_id, rejections(ui)) == ("star", [])
    ui.finish_search()
    assert_is_replaced_by(ui, best.letters)


def test_escape_keeps_the_old_board_and_its_work(ui):
    ui.press("2", "B")
    before = ui.desk.review("star").draft.work
    ui.press("R", DULL)
    assert ui.offers()
    ui.press("Escape")
    assert_is_kept(ui)
    assert ui.desk.review("star").draft.work == before


@pytest.mark.parametrize("keys", ["Escape", "Return Escape"])
def test_escape_during_the_search_keeps_the_old_board(ui, keys):
    with ui.slow_search():
        ui.press("R", DULL, *keys.split())
        assert (ui.dialog, ui.controller.board_search.is_busy) == (None, True)
    ui.finish_search()
    assert_is_kept(ui)


def test_a_rejection_is_undone_and_redone_with_the_board_that_was_chosen(ui):
    ui.press("R", DULL)
    third = ui.offers()[2]
    ui.press("3", "Return", "Ctrl+Z")
    assert (ui.open_id, set(ui.desk.reviews)) == ("star", {"star", "mini", "kids"})
    ui.press("Ctrl+Shift+Z")
    assert (ui.dialog, ui.panel.board.letters) == (None, third.letters)
    assert set(Desk(ui.controller.workspace).reviews) == {ui.open_id, "mini", "kids"}


def test_a_themed_board_is_replaced_by_one_with_the_same_theme(ui):
    ui.press("Shift+E")
    ui.type("snail")
    ui.press("Tab")
    ui.type("Garden")
    ui.press("Return", "Escape", "R", DULL)
    offers = ui.offers()
    assert offers
    assert all("snail" in offer.listed and offer.theme_paths for offer in offers)
    ui.press("Return")
    assert_is_replaced_by(ui, offers[0].letters)
    assert ui.panel.board.theme == Theme(title="Garden", words=["snail"])


def test_a_board_is_still_rejected_if_no_replacement_is_found(ui, monkeypatch):
    monkeypatch.setattr("editor.ui.games.grid.bench.replacement.offers_for", lambda *_: [])
    ui.press("R", DULL)
    assert ui.offers() == []
    assert ui.dialog.accept_button.text() == "Reject, with no replacement"
    ui.press("Return")
    assert (ui.dialog, set(ui.desk.reviews), len(rejections(ui))) == (None, {"mini", "kids"}, 1)


def test_an_undated_board_is_rejected_with_no_search(launch, workspace):
    drop(workspace, date=None)
    ui = launch(workspace)
    ui.press("R", DULL)
    assert (ui.dialog, len(rejections(ui))) == (None, 1)
    assert "No board was made to replace it" in ui.window.status.message.text()


def test_a_ladder_is_replaced_behind_a_small_dialog_that_escape_cancels(launch, workspace):
    drop_ladder(workspace, "cold", "2097-01-01")
    ui = launch(workspace)
    old = ui.open_id
    with ui.slow_search():
        ui.press("R", DULL, "Return")
        assert ui.dialog.heading.text() == "Looking for its replacement…"
        ui.press("Escape")
    ui.finish_search()
    assert_is_kept(ui, old)
    ui.press("R", DULL)
    ui.finish_search()
    new = ui.controller.session.open_board.review
    assert (ui.dialog, len(rejections(ui)), set(ui.desk.reviews)) == (None, 1, {new.id})
    assert (new.id != old, new.game.name, new.date.day) == (True, "ladder", 1)
    ui.press("Ctrl+Z")
    assert set(ui.desk.reviews) == {old}
    ui.press("Ctrl+Shift+Z")
    assert ui.controller.session.open_board.review.proposal == new.proposal
