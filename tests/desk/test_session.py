"""An editor's session: moving through the queue, undo and redo, and changes made elsewhere."""

import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.desk.review.listing import QueueFilter, ReviewState
from editor.desk.session import EditorSession
from editor.games.grid.edits import MoveWords, SetCap
from editor.messages.errors import Refused
from editor.words.verdict import Verdict
from tests.support import GRID, approve, drop, puzzle, puzzle_names, reject_open_board

LANE_TO_BONUS = MoveWords(["lane"], Verdict.BONUS)


@pytest.fixture
def session(desk):
    drop(desk.workspace, "a")
    drop(desk.workspace, "b", letters="PERS/LATG/SINE/TERS", date="2027-01-05")
    drop(desk.workspace, "c", letters="STR/EAE/DLP", mode="mini", date="2027-01-06")
    desk.refresh()
    return EditorSession(desk)


def on_disk(session, proposal_id="a"):
    session.desk.writer.wait()
    return Desk(session.desk.workspace).review(proposal_id)


def test_undo_walks_back_through_edits_and_decisions_and_redo_walks_forward(session):
    workspace = session.desk.workspace
    start = session.shown.review
    session.edit(LANE_TO_BONUS)
    session.set_date(dt.date(2027, 1, 3))
    session.approve(session.shown, accept_warnings=True)
    assert session.selected.id == "b"
    replacement = reject_open_board(session).replacement.id
    assert session.selected.id == replacement
    session.set_note("better")
    names = [
        "Edit the note",
        "Reject Classic for 5 Jan",
        "Approve Classic for 3 Jan",
        "Change the date to Sun 3 Jan 2027",
        "Move LANE to bonus",
    ]
    assert [session.undo() for _ in names] == names
    assert (session.shown.review, on_disk(session), session.undo_stack.undo_name) == (
        start,
        start,
        None,
    )
    assert (list(session.desk.reviews), puzzle_names(workspace)) == (["a", "b", "c"], [])
    assert [session.redo() for _ in names] == names[::-1]
    assert on_disk(session, replacement).draft.notes[-1].text == "better"
    published = puzzle(workspace, "2027-01-03-classic")
    assert (published["revision"], "lane" in published["bonus"]) == (2, True)


@pytest.mark.parametrize("letters", ["CVET/IEOO/GTED/AELA", None])
def test_redoing_a_rejection_brings_back_the_replacement_that_was_chosen(session, letters):
    chosen = GRID.read_proposal("classic", {"letters": letters}) if letters else None
    session.reject(session.shown, "dull", chosen)
    after = dict(session.desk.reviews)
    added = [after[name].proposal.payload for name in after.keys() - {"b", "c"}]
    assert added == ([chosen] if chosen else [])
    session.undo()
    assert list(session.desk.reviews) == ["a", "b", "c"]
    session.redo()
    assert Desk(session.desk.workspace).reviews == after


def test_one_drag_is_one_undo_and_a_new_edit_ends_redo(session):
    for position in (90, 80, 70):
        session.edit(SetCap(position), continues=position != 90)
    session.undo()
    assert (session.shown.review.has_work, session.undo_stack.undo_name) == (False, None)
    session.edit(LANE_TO_BONUS)
    assert session.undo_stack.redo_name is None


def test_skip_goes_round_and_passes_held_boards(session):
    session.toggle_hold()
    assert (session.selected.id, on_disk(session).draft.held) == ("b", True)
    session.skip()
    session.skip()
    assert session.selected.id == "b"
    session.set_filter(QueueFilter(mode="mini"))
    assert [entry.id for entry in session.visible] == [session.selected.id] == ["c"]
    with pytest.raises(Refused, match="No other board"):
        session.skip()
    session.approve(session.shown, accept_warnings=True)
    assert session.shown is None
    assert [entry.state for entry in session.entries] == [
        ReviewState.HELD,
        ReviewState.NEW,
        ReviewState.APPROVED,
    ]


def test_a_change_from_elsewhere_is_taken_in_and_not_undone(session):
    session.edit(LANE_TO_BONUS)
    session.desk.writer.wait()
    assert not session.refresh()
    Desk(session.desk.workspace).edit_and_save("a", MoveWords(["plan"], Verdict.BONUS))
    assert session.refresh()
    assert set(session.shown.review.draft.work.moves) == {"lane", "plan"}
    with pytest.raises(Refused, match="has changed since"):
        session.undo()


def test_a_save_never_overwrites_unseen_work(session):
    Desk(session.desk.workspace).edit_and_save("a", MoveWords(["plan"], Verdict.BONUS))
    session.edit(LANE_TO_BONUS)
    assert set(on_disk(session).draft.work.moves) == {"plan"}
    assert session.desk.writer.state is SaveState.FAILED
    session.refresh()
    assert set(session.shown.review.draft.work.moves) == {"lane"}
    with pytest.raises(Refused, match="Someone else changed"):
        session.approve(session.shown, accept_warnings=True)
    session.drop_unsaved()
    assert session.desk.writer.state is SaveState.SAVED
    assert session.shown.review == on_disk(session)


def test_many_quick_edits_end_with_the_last_on_disk(session):
    for word in session.shown.evaluation.words(Verdict.LISTED)[:60]:
        session.edit(MoveWords([word], Verdict.BONUS))
        session.refresh()
    assert len(on_disk(session).draft.work.moves) == 60
    assert session.desk.writer.state is SaveState.SAVED


def test_no_other_board_opens_when_a_decision_finds_its_board_gone(session):
    approve(Desk(session.desk.workspace, "bo"), "a")
    with pytest.raises(Refused, match="approved by bo"):
        reject_open_board(session)
    assert (session.shown, session.closed_because) == (None, "a has been approved by bo.")
