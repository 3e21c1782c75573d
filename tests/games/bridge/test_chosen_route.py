"""The editor's choice of the route that ships."""

from itertools import pairwise, product

import pytest

from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from editor.games.bridge.edits import Bar, Drop, ReplaceAnchor, ResetRoute, Restore, RouteThrough
from editor.messages.errors import Refused
from tests.games.bridge.fakes import DATE, RingModel, install, uninstall
from tests.support import approve, puzzle

SLOT = "--date", DATE, "--mode", "bridge"


def another(board, step=2):
    """A word that a route could have at this step, and that the shipped one has not."""
    return next(word for word in board.layers[step] if word != board.route[step])


def check_codes(board):
    return {check.code for check in board.checks}


def test_a_route_through_any_word_keeps_all_that_it_can_of_the_last(salt):
    board = salt()
    every = [
        route
        for route in product(*board.layers)
        if all(board.graph.are_linked(*pair) for pair in pairwise(route))
    ]
    for word in {word for route in every for word in route} - set(board.route):
        route = RouteThrough(word).apply(board).work.route
        through_it = [other for other in every if word in other]
        assert route in through_it
        most_kept = max(len(set(other) & set(board.route)) for other in through_it)
        assert len(set(route) & set(board.route)) == most_kept


def test_the_choice_is_drafted_shipped_recorded_verified_and_reopened(salt, desk, handcap):
    suggested = salt().route
    chosen = salt(RouteThrough(another(salt()))).route
    assert chosen != suggested
    shown = handcap("show", "salt")
    assert shown["route"] == shown["routes"][0]["words"] == list(chosen)
    assert shown["routes"][1]["words"] == list(suggested)

    record = approve(desk, "salt")
    assert puzzle(desk.workspace, f"{DATE}-bridge")["route"] == list(chosen)
    history = handcap("history", *SLOT, as_json=False)
    assert "Route chosen: " + " → ".join(chosen).upper() in history
    assert handcap("verify")["faults"] == []
    session = EditorSession(Desk(desk.workspace))
    session.reopen(record.date, "bridge")
    assert session.open_board.evaluation.route == chosen


def test_going_back_to_the_suggested_route_leaves_no_change(salt):
    suggested = salt().route
    for back in (ResetRoute(), RouteThrough(suggested[2], like=suggested)):
        board = salt(RouteThrough(another(salt())), back)
        assert (board.route, board.work.route, board.log().changes()) == (suggested, (), [])


@pytest.mark.parametrize("removal", [Bar, Drop])
def test_a_choice_that_no_longer_meets_par_is_warned_of_and_never_ships(salt, removal):
    word = another(salt())
    chosen = salt(RouteThrough(word)).route
    board = salt(removal(word))
    assert "route_lost" in check_codes(board)
    assert word not in board.puzzle().route
    board = salt(Restore(word))
    assert (board.route, "route_lost" in check_codes(board)) == (chosen, False)


def test_a_new_anchor_forgets_the_choice(salt):
    chosen = salt(RouteThrough(another(salt()))).route
    assert salt(ReplaceAnchor("target", "music")).route == chosen
    assert salt(ReplaceAnchor("target", "violin")).work.route == ()


def test_the_checks_are_of_the_chosen_route(salt, monkeypatch):
    word = another(salt())
    install(monkeypatch, RingModel(by_chance=[word]))
    assert "chance_link" not in check_codes(salt())
    assert "chance_link" in check_codes(salt(RouteThrough(word)))


def test_choices_that_are_refused(salt, monkeypatch):
    def refusal(edit):
        with pytest.raises(Refused) as refused:
            salt(edit)
        return refused.value.code

    board = salt()
    assert refusal(RouteThrough("salt")) == "is_anchor"
    assert refusal(RouteThrough("zebra")) == "not_on_a_route"
    assert refusal(RouteThrough(min(board.graph.hubs))) == "not_on_a_route"
    assert refusal(RouteThrough(board.route[1])) == refusal(ResetRoute()) == "unchanged"
    uninstall(monkeypatch)
    assert refusal(RouteThrough(board.route[1])) == "no_model"
