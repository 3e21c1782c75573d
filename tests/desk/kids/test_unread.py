"""No Kids word ships until a person has read it."""

import pytest

from editor.desk.qa import revisions
from editor.desk.review import clean_boards, decisions
from editor.messages.errors import Refused
from tests.desk.shipping import discard, set_house
from tests.support import MONDAY, approve, codes, puzzle, puzzle_names, queued

FROG = {"letters": "ARF/LOR/DGU", "mode": "kids-mini"}


def marks(desk):
    return desk.house.values("kids-marks")


def shown(desk, name="star"):
    return desk.assess(desk.review(name))


def test_the_warning_covers_each_accepted_word_that_has_no_mark(desk):
    queued(desk, **FROG)
    set_house(desk, "kids-marks", "frog", "fine")
    set_house(desk, "kids-marks", "goal", "too hard")
    desk.edit_and_save("star", discard("dog"))
    board = shown(desk)
    assert set(board.unread) == board.preview().words.keys() - {"frog", "goal"}
    assert {"log", "fora"} <= set(board.unread)  # listed, and bonus


def test_no_bulk_step_approves_a_board_with_one_unread_word(desk):
    queued(desk, **FROG)
    *read, last = shown(desk).unread
    for word in read:
        set_house(desk, "kids-marks", word, "fine")
    approved, [left] = clean_boards.approve_queued(desk, None, None, ())
    assert (approved, left.why) == (
        [],
        f"Nobody has read {last.upper()}. Check that each suits children.",
    )
    set_house(desk, "kids-marks", last, "fine")
    assert clean_boards.approve_queued(desk, None, None, ()).left == []
    assert puzzle_names(desk.workspace) == ["2027-01-04-kids-mini"]


def test_a_refusal_shows_every_word_and_marks_none(desk):
    queued(desk, **FROG)
    with pytest.raises(Refused) as refusal:
        decisions.approve_by_id(desk, "star", None, [], accept_warnings=False)
    assert all(word.upper() in refusal.value.message for word in shown(desk).unread)
    assert marks(desk) == {}


def test_accepting_marks_the_words_in_the_approvers_name_and_eases_no_mark(desk):
    queued(desk, **FROG)
    set_house(desk, "kids-marks", "goal", "too hard")
    approve(desk)
    shipped = puzzle(desk.workspace, "2027-01-04-kids-mini")
    wanted = dict.fromkeys([*shipped["listed"], *shipped["bonus"]], "fine") | {"goal": "too hard"}
    assert marks(desk) == wanted
    assert {entry.editor for entry in desk.house.entries} == {"ada"}


def test_undo_takes_the_marks_back_and_reopening_keeps_them(desk):
    queued(desk, **FROG)
    decisions.undo(desk, approve(desk))
    assert marks(desk) == {}
    assert "unread" in codes(shown(desk))
    approve(desk)
    revisions.reopen(desk, MONDAY, "kids-mini")
    assert "unread" not in codes(shown(desk))


def test_rejecting_marks_nothing(desk):
    decisions.reject(desk, queued(desk, **FROG), "dull")
    assert marks(desk) == {}


def test_sign_off_replaces_the_unread_warning_and_general_boards_have_neither(desk):
    queued(desk, "general")
    assert codes(shown(desk, "general")).isdisjoint({"unread", "unvetted"})
    desk.workspace.settings_file.write_text("require_sign_off = true")
    queued(desk, **FROG)
    assert codes(shown(desk)) & {"unread", "unvetted"} == {"unvetted"}
