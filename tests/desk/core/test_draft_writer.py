"""Edits reach the disk in order, and count as saved only once they have."""

import random
import threading

import pytest

from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.messages.errors import Refused
from editor.store.ledger import Ledger
from editor.store.workspace import Workspace
from tests.support import approve, drop, queued


@pytest.fixture(autouse=True)
def star(desk):
    queued(desk)


def note(desk, text, board="star"):
    review = desk.reviews[board].noted(text, "ada", desk.now())
    desk.keep(review)
    return review


def notes_on(desk, board="star"):
    return "\n".join(note.text for note in desk.review(board).draft.notes)


def on_disk(workspace, board="star"):
    return notes_on(Desk(workspace), board)


def test_a_slow_save_blocks_no_edit_and_shows_as_saving(desk, workspace):
    is_idle = threading.Event()
    desk.writer.on_idle = is_idle.set
    with Workspace(workspace.root).locked():
        for text in ("one", "two", "three"):
            note(desk, text)
            desk.refresh()
            assert (desk.writer.state, notes_on(desk)) == (SaveState.SAVING, text)
        assert not is_idle.is_set()
        assert not workspace.drafts.exists()
    assert is_idle.wait(60)
    assert (desk.writer.state, on_disk(workspace)) == (SaveState.SAVED, "three")


def edit_elsewhere(workspace):
    other = Desk(workspace, "bo")
    other.writer.require_saved(note(other, "theirs"))


def approve_halfway(workspace):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Ledger, "_carry_out", lambda *_: True)
        approve(Desk(workspace, "bo"))


@pytest.mark.parametrize(
    "meddle",
    [
        edit_elsewhere,
        approve_halfway,
        lambda workspace: approve(Desk(workspace, "bo")),
        lambda workspace: drop(workspace, letters="TEAS/RNIL/DOPE/MUCH"),
    ],
)
def test_a_save_overwrites_nobody_elses_work(desk, workspace, meddle):
    desk.writer.require_saved(note(desk, "first"))
    meddle(workspace)
    before = {path: path.read_bytes() for path in workspace.drafts.iterdir()}
    with pytest.raises(Refused) as refusal:
        desk.writer.require_saved(note(desk, "second"))
    assert refusal.value.code == "changed_elsewhere"
    assert {path: path.read_bytes() for path in workspace.drafts.iterdir()} == before


def test_a_failure_is_named_and_the_edit_kept_for_another_try(desk, workspace):
    workspace.drafts.write_text("in the way")
    review = note(desk, "keep me")
    desk.writer.wait()
    assert (desk.writer.state, desk.writer.failure.code) == (SaveState.FAILED, "write_failed")
    assert str(workspace.drafts) in desk.writer.failure.message
    workspace.drafts.unlink()
    desk.writer.require_saved(review)
    assert (desk.writer.state, on_disk(workspace)) == (SaveState.SAVED, "keep me")


@pytest.mark.parametrize("seed", range(3))
def test_the_last_edit_of_each_board_is_the_one_on_disk(desk, workspace, seed):
    queued(desk, "other", date="2027-01-05")
    chance = random.Random(seed)
    last = {}
    steps = [desk.writer.wait, desk.refresh, lambda: None]
    for number in range(200):
        board = chance.choice(["star", "star", "star", "other"])
        last[board] = chance.choice(
            [str(number), str(number), ""]
        )  # An empty note removes the draft.
        note(desk, last[board], board)
        chance.choice(steps)()
    desk.writer.wait()
    assert desk.writer.state is SaveState.SAVED
    assert {board: on_disk(workspace, board) for board in last} == last
