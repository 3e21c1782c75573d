"""Approving every clean board in one step."""

import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from editor.desk.kids import marking, word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.qa import revisions
from editor.desk.review import clean_boards
from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.messages.errors import Refused
from editor.words.facts import Mark
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.support import MONDAY, queued

TUESDAY = MONDAY + dt.timedelta(days=1)


@pytest.fixture
def ids(desk):
    """Three days of Kids Mini, signed off."""
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 3, ["kids-mini"]))
    house.change(desk, marking.mark_lines(desk, word_survey.survey(desk).families, Mark.FINE))
    return sorted(desk.reviews)


def clean(desk):
    return clean_boards.find(desk, None, None, [])[0]


def test_a_board_with_a_warning_a_word_to_check_or_a_hold_is_left_and_says_why(desk, ids):
    queued(desk, "unread")
    queued(desk, "gun", letters="GUN/ATE/RSP", mode="kids-mini", date="2027-02-01")
    session = EditorSession(desk)
    session.select(ids[2])
    session.toggle_hold()
    session.close()
    approved, left = clean_boards.approve_queued(desk, None, None, [])
    assert [board.record.id for board in approved] == ids[:2]
    why = dict(left)
    assert why.keys() == {"unread", "gun", ids[2]} == desk.reviews.keys()
    assert "GUN" in why["gun"]
    assert "check" in why["unread"]
    assert why[ids[2]] == "It is on hold."


def test_a_board_that_a_colleague_has_open_is_left(desk, ids):
    EditorSession(Desk(desk.workspace, "pat", now=desk.now))
    assert clean_boards.approve_queued(desk, None, None, []).left == [(ids[0], "pat has it open.")]


def test_only_the_given_days_and_modes_are_approved(desk, ids):
    assert clean_boards.approve_queued(desk, None, None, ["Kids Classic"]) == ([], [])
    approved, left = clean_boards.approve_queued(desk, TUESDAY, TUESDAY, ["kids-mini"])
    assert ([board.record.id for board in approved], left) == ([ids[1]], [])


def test_one_undo_takes_all_back_and_one_redo_approves_them_again(desk, ids):
    session = EditorSession(desk)
    session.approve_clean(clean(desk))
    assert (session.undo(), sorted(desk.reviews)) == ("Approve 3 boards", ids)
    assert not desk.archive.slots()
    assert (session.redo(), desk.reviews) == ("Approve 3 boards", {})


def test_a_board_that_has_changed_since_the_page_was_shown_is_left(desk, ids):
    shown, session = clean(desk), EditorSession(desk)
    word = max(shown[1].evaluation.signature().words, key=len)
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, [word], "too hard"))
    assert [board.id for board in session.approve_clean(shown).left] == [ids[1]]


def test_an_undo_takes_back_all_that_it_can_and_names_the_rest(desk, ids):
    shown, session = clean(desk), EditorSession(desk)
    session.approve_clean(shown)
    word = shown[1].evaluation.signature().words[0]
    revisions.amend(desk, TUESDAY, "kids-mini", word, Verdict.BONUS, "too hard")
    with pytest.raises(
        Refused, match=f"2 boards went back to the queue, and 1 could not. {ids[1]}"
    ):
        session.undo()
    assert sorted(desk.reviews) == [ids[0], ids[2]]
