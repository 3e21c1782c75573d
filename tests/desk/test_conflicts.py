"""Two copies of a workspace that disagree about drafts and decisions, and how that is settled."""

import datetime as dt
import json
import shutil

import pytest

from editor.desk.core.conflicts import Kind
from editor.desk.qa import revisions, slot_history
from editor.desk.qa.adopting import adopt
from editor.desk.review import conflict_sides, decisions, settling
from editor.desk.review.listing import queue_entries
from editor.desk.schedule.calendar import cells
from editor.desk.schedule.publishing import publish
from editor.desk.schedule.withholding import slots_not_ready
from editor.desk.words import house
from editor.games.grid.edits import MoveWords
from editor.messages.errors import BadInput, Refused
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.desk.copies import NAMINGS, Git, SyncTool, second_copy
from tests.desk.shipping import (
    DAY,
    NAME,
    TREE,
    ZEN,
    discard,
    faults,
    read,
    set_house,
    ship,
    withdraw,
)
from tests.support import MONDAY, approve, codes, queued

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www"


@pytest.fixture
def board(desk):
    return queued(desk, "tree", letters=TREE, mode="mini").id


def make_monday_due(clock):
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)


def accepted(path):
    return {*read(path)["listed"], *read(path)["bonus"]}


def settle(desk, side, **how):
    conflict = desk.conflicts[0]
    return settling.settle(desk, conflict.id, conflict.files[side], **how)


def history(desk):
    return "\n".join(slot_history.history_lines(desk, MONDAY, "mini"))


@pytest.mark.parametrize("naming", NAMINGS)
def test_rival_drafts_are_known_by_content_and_both_moves_can_be_kept(desk, board, naming):
    tool, pat = second_copy(desk, naming)
    desk.edit_and_save(board, discard("green"))
    pat.edit_and_save(board, discard("tree", "a slur here"))
    tool.sync(desk, pat)
    [conflict] = desk.conflicts
    assert [view.differences for view in conflict_sides.side_views(desk, conflict)] == [
        ["GREEN: listed → discard, this board only: too obscure"],
        ["TREE: listed → discard, this board only: a slur here"],
    ]
    assert conflict.id in [entry.id for entry in queue_entries(desk)]
    for decide in (
        lambda: approve(desk, board),
        lambda: decisions.reject(desk, desk.review(board), "dull"),
    ):
        with pytest.raises(Refused) as refusal:
            decide()
        assert refusal.value.code == "conflict"
    settle(desk, 0, both=True)
    tool.sync(desk, pat)
    approve(pat, board)
    assert accepted(pat.workspace.approved / NAME).isdisjoint({"green", "tree"})
    assert (pat.conflicts, faults(pat)) == ([], [])


def test_the_draft_that_loses_stays_whole_in_the_hihistory(desk, board):
    tool, pat = second_copy(desk)
    desk.edit_and_save(board, discard("green"))
    pat.edit_and_save(board, discard("tree"))
    tool.sync(desk, pat)
    lost = (desk.workspace.root / desk.conflicts[0].files[0]).read_text()
    settle(desk, 1)
    assert set(desk.review(board).draft.work.moves) == {"tree"}
    assert "Given up: GREEN: listed → discard" in history(desk)
    [kept] = desk.workspace.settled.iterdir()
    assert lost in json.loads(kept.read_text())["files"].values()


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("kept", [0, 1])
def test_rival_approvals_ship_only_once_settled(desk, board, clock, site, naming, kept):
    tool, pat = second_copy(desk, naming)
    approve(desk, board)
    pat.edit_and_save(board, discard("tree"))
    approve(pat, board)
    tool.sync(desk, pat)
    make_monday_due(clock)
    [conflict] = desk.conflicts
    assert "ada approved" in conflict.message
    assert "pat approved" in conflict.message
    assert "Listed: TREE" in conflict_sides.side_views(desk, conflict)[0].differences
    assert any("A conflict" in fault for fault in faults(desk))
    assert (publish(desk, site).copied, len(slots_not_ready(desk, MONDAY, 1))) == ([], 5)
    with pytest.raises(Refused, match="disagree"):
        withdraw(desk, "green")
    settle(desk, kept)
    tool.sync(desk, pat)
    assert NAME in publish(pat, site).copied
    assert ("tree" in accepted(site / NAME), read(site / NAME)["revision"]) == (kept == 0, 2)
    loser = "pat" if kept == 0 else "ada"
    assert f"{loser}: Approved as revision 1, and overruled" in history(pat)
    assert faults(pat) == []
    assert pat.conflicts == []


def test_copies_that_agree_are_no_conflict(desk, board):
    tool, pat = second_copy(desk)
    approve(desk, board)
    approve(pat, board)
    tool.sync(desk, pat)
    withdraw(desk, "tree")
    assert (desk.conflicts, faults(desk)) == ([], [])


def test_several_amendments_in_one_copy_count_as_one_side(desk, clock, site):
    ship(desk)
    tool, pat = second_copy(desk)
    withdraw(desk, "tree")
    withdraw(pat, "green")
    withdraw(pat, "erg")
    tool.sync(desk, pat)
    ends = [side.record for side in desk.conflicts[0].sides]
    assert [(end.sequence, end.revision) for end in ends] == [(2, 2), (3, 3)]
    settle(desk, 0)
    path = desk.workspace.approved / NAME
    assert (read(path)["revision"], {"tree", "green"} & accepted(path)) == (4, {"green"})
    assert [word for _, word in desk.context.rulings] == ["tree"]


def test_two_people_who_settle_it_differently_are_asked_again(desk, board):
    tool, pat = second_copy(desk)
    approve(desk, board)
    pat.edit_and_save(board, discard("tree"))
    approve(pat, board)
    tool.sync(desk, pat)
    settle(desk, 0)
    settle(pat, 1)
    tool.sync(desk, pat)
    settle(desk, 1)
    assert (desk.conflicts, faults(desk)) == ([], [])
    assert "tree" not in accepted(desk.workspace.approved / NAME)


@pytest.mark.parametrize("keeps_it", [True, False])
def test_a_board_approved_in_one_copy_and_rejected_in_another_is_withheld(
    desk, board, clock, site, keeps_it
):
    tool, pat = second_copy(desk)
    approve(desk, board)
    decisions.reject(pat, pat.review(board), "offensive")
    tool.sync(desk, pat)
    make_monday_due(clock)
    [conflict] = desk.conflicts
    assert "Reason: offensive" in conflict_sides.side_views(desk, conflict)[1].differences
    assert "pat rejected" in publish(desk, site).withheld[0].message
    settle(desk, 0 if keeps_it else 1)
    assert (NAME in publish(desk, site).copied, desk.conflicts) == (keeps_it, [])
    assert board not in desk.reviews
    assert "A board was rejected: offensive" in history(desk)
    assert "Approved as revision 1" in history(desk)


def test_one_board_approved_for_two_days_is_a_conflict(desk, board):
    tool, pat = second_copy(desk)
    approve(desk, board)
    approve(pat, board, MONDAY + DAY)
    tool.sync(desk, pat)
    settle(desk, 1)
    assert (desk.archive.slots(), faults(desk)) == ([(MONDAY + DAY, "mini")], [])


def test_approving_a_board_that_one_knows_was_rejected_is_no_conflict(desk, board):
    decisions.reject(desk, desk.review(board), "dull")
    assert "decided_before" in codes(desk.assess(queued(desk, "tree", letters=TREE, mode="mini")))
    approve(desk, board)
    assert desk.conflicts == []


@pytest.mark.parametrize("kept", [0, 1])
def test_work_on_a_board_that_was_approved_meanwhile_is_not_lost(desk, board, kept):
    tool, pat = second_copy(desk)
    approve(desk, board)
    pat.edit_and_save(board, discard("tree"))
    tool.sync(desk, pat)
    assert [conflict.kind for conflict in desk.conflicts] == [Kind.LATE_DRAFT]
    settle(desk, kept)
    assert (desk.conflicts, desk.archive.has(MONDAY, "mini")) == ([], not kept)
    if kept:
        assert set(desk.review(board).draft.work.moves) == {"tree"}
    else:
        assert "Given up: TREE" in history(desk)


def test_an_old_draft_whose_work_is_in_the_approval_is_no_conflict(desk, board):
    desk.edit_and_save(board, discard("tree"))
    [path] = desk.workspace.drafts.iterdir()
    old = path.read_bytes()
    desk.edit_and_save(board, discard("green"))
    approve(desk, board)
    path.write_bytes(old)
    desk.refresh()
    assert desk.conflicts == []


def test_a_withdrawn_puzzle_that_comes_back_counts_as_no_puzzle(desk, board, clock, site):
    approve(desk, board)
    path = desk.workspace.approved / NAME
    old = path.read_bytes()
    revisions.reopen(desk, MONDAY, "mini")
    replacement = decisions.reject(desk, desk.review(board), "offensive").replacement
    path.write_bytes(old)
    make_monday_due(clock)
    assert faults(desk) == [
        f"{NAME}: It was withdrawn, but its file has reappeared. "
        "It will not be published. Delete it."
    ]
    result = publish(desk, site)
    assert (result.copied, [note.file for note in result.withheld]) == ([], [NAME])
    assert cells(desk, MONDAY, 1)[0].state == "queued"
    assert "withdrawn" in adopt(desk, desk.workspace.approved).left_out[0].message
    approve(desk, replacement.id)
    assert (NAME in publish(desk, site).copied, faults(desk)) == (True, [])


def test_an_earlier_revision_that_comes_back_is_never_built_on(desk):
    path = ship(desk)
    old = path.read_bytes()
    withdraw(desk, "tree")
    path.write_bytes(old)
    with pytest.raises(Refused, match="gone back to revision 1"):
        withdraw(desk, "green")
    with pytest.raises(Refused, match="cannot go back to an earlier revision"):
        settle(desk, 1)
    settle(desk, 0)
    assert ("tree" in accepted(path), faults(desk)) == (False, [])


def test_a_wrong_id_or_side_changes_nothing(desk, board):
    tool, pat = second_copy(desk)
    approve(desk, board)
    ship(pat, ZEN)
    tool.sync(desk, pat)
    [conflict] = desk.conflicts
    for name, keep, both in [("x", "", False), (conflict.id, "x", False), (conflict.id, "", True)]:
        with pytest.raises(BadInput):
            settling.settle(desk, name, keep, both=both)
    assert desk.conflicts == [conflict]


@needs_git
def test_a_draft_with_conflict_markers_is_left_to_git(desk, board):
    git = Git(desk)
    pat = git.clone(desk, "pat")
    desk.edit_and_save(board, discard("green"))
    pat.edit_and_save(board, discard("tree"))
    git.sync(desk, pat)
    [conflict] = pat.conflicts
    [name] = git.unmerged(pat)
    assert (conflict.files, pat.set_aside) == ([name], [])
    assert "conflict markers (<<<<<<<) at line" in conflict.message
    with pytest.raises(Refused, match="leaves the file to git"):
        settle(pat, 0)
    git.keep_both(pat)
    settle(pat, 0, both=True)
    assert set(pat.review(board).draft.work.moves) == {"green", "tree"}


@pytest.mark.parametrize("first", ["house", "approval"])
@pytest.mark.parametrize("then", ["house", "approval", "amendment", "clearing"])
def test_what_is_done_after_seeing_a_ruling_wins_whatever_the_clocks(desk, clock, first, then):
    ship(desk, date=MONDAY + DAY)
    tool = SyncTool(desk)
    fast = tool.clone(desk, "pat", lambda: clock() + dt.timedelta(hours=5))
    if first == "house":
        set_house(fast, "rulings", "tree", "bonus")
    else:
        ship(fast, "TRE/ABE/CDF", MONDAY - DAY, edits=[MoveWords(["tree"], Verdict.BONUS)])
    tool.sync(fast, desk)
    if then == "approval":
        ship(desk, edits=[MoveWords(["tree"], Verdict.LISTED)])
    elif then == "amendment":
        withdraw(desk, "tree", MONDAY + DAY)
    else:
        set_house(desk, "rulings", "tree", "listed" if then == "house" else None)
    tool.sync(desk, fast)
    wanted = {"amendment": "discard", "clearing": None}.get(then, "listed")
    for copy in (desk, fast):
        assert house.current_value(copy, HouseList.RULINGS, "tree") == wanted
