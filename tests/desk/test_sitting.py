import datetime as dt

import pytest

from editor.desk.desk import Desk
from editor.desk.listing import QueueFilter, State
from editor.desk.sitting import Sitting
from editor.desk.writer import SaveState
from editor.errors import Refused
from editor.games.grid.edits import MoveWords, SetCap
from editor.words.verdict import Verdict
from tests.support import approve, drop, puzzle, puzzle_names

LANE_TO_BONUS = MoveWords(["lane"], Verdict.BONUS)


@pytest.fixture
def sitting(desk):
    drop(desk.workspace, "a")
    drop(desk.workspace, "b", letters="PERS/LATG/SINE/TERS", date="2027-01-05")
    drop(desk.workspace, "c", letters="STR/EAE/DLP", mode="mini", date="2027-01-06")
    desk.refresh()
    return Sitting(desk)


def on_disk(sitting, proposal_id="a"):
    sitting.desk.writer.wait()
    return Desk(sitting.desk.workspace).review(proposal_id)


def test_undo_walks_back_through_edits_and_decisions_and_redo_walks_forward(sitting):
    workspace, start = sitting.desk.workspace, sitting.shown.review
    sitting.edit(LANE_TO_BONUS)
    sitting.set_date(dt.date(2027, 1, 3))
    sitting.approve(sitting.shown, accept_warnings=True)
    assert sitting.selected.id == "b"
    replacement = sitting.reject(sitting.shown, "dull").replacement.id
    assert sitting.selected.id == replacement
    sitting.set_note("better")
    names = [
        "Edit the note",
        "Reject Classic for 5 Jan",
        "Approve Classic for 3 Jan",
        "Change the date to Sun 3 Jan 2027",
        "Move LANE to bonus",
    ]
    assert [sitting.undo() for _ in names] == names
    assert (sitting.shown.review, on_disk(sitting), sitting.steps.undo_name) == (start, start, None)
    assert (list(sitting.desk.reviews), puzzle_names(workspace)) == (["a", "b", "c"], [])
    assert [sitting.redo() for _ in names] == names[::-1]
    assert on_disk(sitting, replacement).draft.note == "better"
    shipped = puzzle(workspace, "2027-01-03-classic")
    assert (shipped["revision"], "lane" in shipped["bonus"]) == (2, True)


def test_one_drag_is_one_undo_and_a_new_edit_ends_redo(sitting):
    for position in (90, 80, 70):
        sitting.edit(SetCap(position), continues=position != 90)
    sitting.undo()
    assert (sitting.shown.review.draft.work, sitting.steps.undo_name) == ({}, None)
    sitting.edit(LANE_TO_BONUS)
    assert sitting.steps.redo_name is None


def test_skip_goes_round_and_passes_held_boards(sitting):
    sitting.toggle_hold()
    assert (sitting.selected.id, on_disk(sitting).draft.held) == ("b", True)
    sitting.skip()
    sitting.skip()
    assert sitting.selected.id == "b"
    sitting.set_filter(QueueFilter(mode="mini"))
    assert [entry.id for entry in sitting.visible] == [sitting.selected.id] == ["c"]
    with pytest.raises(Refused, match="No other board"):
        sitting.skip()
    sitting.approve(sitting.shown, accept_warnings=True)
    assert sitting.shown is None
    assert [entry.state for entry in sitting.entries] == [State.HELD, State.NEW, State.APPROVED]


def test_a_change_from_elsewhere_is_taken_in_and_not_undone(sitting):
    sitting.edit(LANE_TO_BONUS)
    sitting.desk.writer.wait()
    assert not sitting.refresh()
    Desk(sitting.desk.workspace).edit_and_save("a", MoveWords(["plan"], Verdict.BONUS))
    assert sitting.refresh()
    assert set(sitting.shown.review.draft.work["moves"]) == {"lane", "plan"}
    with pytest.raises(Refused, match="has changed since"):
        sitting.undo()


def test_a_save_never_overwrites_unseen_work(sitting):
    Desk(sitting.desk.workspace).edit_and_save("a", MoveWords(["plan"], Verdict.BONUS))
    sitting.edit(LANE_TO_BONUS)
    assert set(on_disk(sitting).draft.work["moves"]) == {"plan"}
    assert sitting.desk.writer.state is SaveState.FAILED
    sitting.refresh()
    assert set(sitting.shown.review.draft.work["moves"]) == {"lane"}
    with pytest.raises(Refused, match="Someone else changed"):
        sitting.approve(sitting.shown, accept_warnings=True)
    sitting.drop_unsaved()
    assert sitting.desk.writer.state is SaveState.SAVED
    assert sitting.shown.review == on_disk(sitting)


def test_many_quick_edits_end_with_the_last_on_disk(sitting):
    for word in sitting.shown.evaluation.words(Verdict.LISTED)[:60]:
        sitting.edit(MoveWords([word], Verdict.BONUS))
        sitting.refresh()
    assert len(on_disk(sitting).draft.work["moves"]) == 60
    assert sitting.desk.writer.state is SaveState.SAVED


def test_no_other_board_opens_when_a_decision_finds_its_board_gone(sitting):
    approve(Desk(sitting.desk.workspace, "bo"), "a")
    with pytest.raises(Refused, match="approved by bo"):
        sitting.reject(sitting.shown, "dull")
    assert (sitting.shown, sitting.departure) == (None, "a has been approved by bo.")
