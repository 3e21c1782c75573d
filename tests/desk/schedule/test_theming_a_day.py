"""Putting a theme on a day that already has boards, and taking that back."""

import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from editor.desk.schedule import planning
from editor.desk.session import EditorSession
from editor.games.grid.edits import MoveWords
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.words.verdict import Verdict
from tests.support import MONDAY, approve, plan_theme, puzzle, queued

WINTER = Theme.typed("Winter", ["snow"])
PETS = Theme.typed("Pets", ["kitten"])
NAME = "Put Winter on 4 Jan"


@pytest.fixture
def session(desk):
    """Monday has a Classic and a Mini queued, a Kids Mini approved, and a plan for its Mega."""
    approve(desk, queued(desk, "kids", mode="kids-mini", letters="ARF/LOR/HGU").id)
    queued(desk, "small", mode="mini", letters="ALT/HSE/UON")
    queued(desk, "later", letters="CVET/IEOO/GTED/AELA", date=str(MONDAY + dt.timedelta(1)))
    desk.edit_and_save(queued(desk).id, MoveWords(["lane"], Verdict.BONUS))
    plan_theme(desk, MONDAY, PETS, ["mega"])
    return EditorSession(desk)


def winter(session):
    return planning.theme_for_day(session.desk, MONDAY, WINTER, rebuild=True)


def on_disk(session):
    """The queued boards and Monday's plans, as a colleague would find them."""
    session.desk.writer.wait()
    desk = Desk(session.desk.workspace)
    return dict(desk.reviews), planning.planned(desk, MONDAY)


def test_queued_boards_are_rebuilt_empty_slots_planned_and_the_rest_left_alone(session):
    desk = session.desk
    before, shipped = on_disk(session), puzzle(desk.workspace, f"{MONDAY}-kids-mini")
    change = winter(session)
    assert on_disk(session) == before
    assert "Rebuilt 2 boards" in session.change_day(change, NAME)
    reviews, plans = on_disk(session)
    for name in ("small", "star"):
        board = desk.evaluate(reviews[name])
        assert (reviews[name].theme, board.theme_words) == (WINTER, ("snow",))
    assert plans == {"mega": WINTER, "kids-classic": WINTER}
    assert reviews["later"] == before[0]["later"]
    assert puzzle(desk.workspace, f"{MONDAY}-kids-mini") == shipped
    assert change.notes == ("Kids Mini is approved, and stays as it is.",)
    assert session.shown.review == reviews[session.selected.id]


def test_one_undo_takes_the_whole_day_back_and_redo_brings_the_same_boards(session):
    before = on_disk(session)
    session.change_day(winter(session), NAME)
    after = on_disk(session)
    assert (session.undo(), session.undo_stack.undo_name) == (NAME, None)
    assert on_disk(session) == before != after
    assert session.shown.review == before[0][session.selected.id]
    assert session.redo() == NAME
    assert on_disk(session) == after


def move_a_word(desk):
    word = desk.evaluate(desk.review("star")).words(Verdict.LISTED)[0]
    desk.edit_and_save("star", MoveWords([word], Verdict.BONUS))


def plan_another_theme(desk):
    plan_theme(desk, MONDAY, Theme.typed("Garden", ["snail"]), ["mega"])


@pytest.mark.parametrize("interfere", [move_a_word, plan_another_theme, approve])
@pytest.mark.parametrize("step", ["change", "undo", "redo"])
def test_nothing_is_changed_if_a_colleague_has_changed_the_day_since(session, step, interfere):
    change = winter(session)
    steps = {
        "change": lambda: session.change_day(change, NAME),
        "undo": session.undo,
        "redo": session.redo,
    }
    for earlier in list(steps)[: list(steps).index(step)]:
        steps[earlier]()
    interfere(Desk(session.desk.workspace, "bo"))
    theirs = on_disk(session)
    with pytest.raises(Refused, match="changed since"):
        steps[step]()
    assert on_disk(session) == theirs


def test_a_word_with_an_offence_inside_it_is_left_out_of_the_modes_that_it_offends(desk):
    fruit = Theme.typed("Fruit", ["grape", "apple"])
    change = planning.theme_for_day(desk, MONDAY, fruit, ["classic", "kids-classic"])
    assert {mode: plan.words for (_, mode), plan in change.plans_after.items()} == {
        "classic": ("grape", "apple"),
        "kids-classic": ("apple",),
    }
    cause = "Any board with GRAPE must spell RAPE too."
    assert change.notes == (f"Left out of Kids Classic: {cause}",)
    alone = planning.theme_for_day(desk, MONDAY, fruit, ["kids-classic"])
    assert alone.notes == change.notes
    with pytest.raises(Refused, match=cause):
        planning.theme_for_day(desk, MONDAY, fruit.having(["grape"]), ["kids-classic"])


def test_a_theme_for_a_day_that_has_passed_says_so(desk):
    change = planning.theme_for_day(desk, MONDAY.replace(year=2026), WINTER)
    assert change.notes == ("Sun 4 Jan 2026 has already passed.",)


def test_a_rebuild_of_an_approved_board_is_told_only_to_reopen_it(session):
    with pytest.raises(Refused, match=r"board\. An approved one must be reopened first\.$"):
        planning.theme_for_day(session.desk, MONDAY, WINTER, ["kids-mini"], rebuild=True)
