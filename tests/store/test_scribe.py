"""A save through the scribe ends as one without it would, whatever becomes of the scribe."""

import os
import random
import signal
import subprocess
import sys

import pytest

from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.errors import Refused
from editor.store import files
from editor.store.ledger import Ledger
from editor.store.scribe import Scribe
from editor.store.workspace import Workspace
from tests.support import CHECKOUT, approve, drop, eventually, queued

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no scribe")

# Its steps are the file's sync, the rename, and the folder's sync.
DYING_SCRIBE = """
import os, signal, sys, pathlib, pytest
from editor.store.scribe import serve
from tests.store.write_steps import interrupt
def die(): os.kill(os.getpid(), signal.SIGKILL)
interrupt(pytest.MonkeyPatch(), pathlib.Path(sys.argv[1]), int(sys.argv[2]), die)
serve()
"""
DYING_WINDOW = """
import os, signal, sys, pathlib
from editor.desk.core.desk import Desk
from editor.store.scribe import Scribe
from editor.store.workspace import Workspace
scribe = Scribe()
desk = Desk(Workspace(pathlib.Path(sys.argv[1])), scribe=scribe)
while not scribe.is_ready(): pass
os.kill(scribe.process.pid, signal.SIGSTOP)
desk.keep(desk.review("star").changed(note="last words"))
os.kill(scribe.process.pid, signal.SIGCONT)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def scribe():
    made = Scribe()
    yield made
    made.dismiss()


@pytest.fixture
def cold_desk(workspace, scribe):
    drop(workspace)
    return Desk(workspace, "ada", scribe=scribe)


@pytest.fixture
def desk(cold_desk, scribe):
    eventually(scribe.is_ready)
    return cold_desk


def replace_the_scribe(monkeypatch, *arguments):
    real, command = subprocess.Popen, [sys.executable, "-c", *map(str, arguments)]
    monkeypatch.setattr(subprocess, "Popen", lambda _, **more: real(command, cwd=CHECKOUT, **more))


def note(desk, text, board="star"):
    review = desk.reviews[board].changed(note=text)
    desk.keep(review)
    return review


def on_disk(workspace, board="star"):
    return Desk(workspace).review(board).draft.note


@pytest.mark.parametrize("text", ["short", "more than a pipe holds " * 9_000], ids=len)
def test_it_makes_the_usual_save(desk, workspace, monkeypatch, text):
    monkeypatch.setattr(files, "replace", lambda *_: 1 / 0)
    for ending in "ab":
        review = note(desk, text + ending)
        desk.writer.wait()
        assert (desk.writer.state, desk.writer.is_unsaved(review)) == (SaveState.SAVED, False)
        assert on_disk(workspace) == text + ending


def test_nothing_waits_for_a_slow_save_or_calls_it_saved(desk, workspace, scribe):
    scribe.process.send_signal(signal.SIGSTOP)
    for text in ("one", "two", "three"):
        note(desk, text)
        desk.writer.follow_up()
        desk.refresh()
        assert (desk.writer.state, desk.review("star").draft.note) == (SaveState.SAVING, text)
    scribe.process.send_signal(signal.SIGCONT)
    eventually(lambda: desk.writer.follow_up() or desk.writer.state is SaveState.SAVED)
    assert on_disk(workspace) == "three"


def edit_elsewhere(workspace):
    other = Desk(workspace, "bo")
    other.writer.require_saved(note(other, "theirs"))


def approve_halfway(workspace):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Ledger, "_follow", lambda *_: True)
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
def test_it_overwrites_nothing_of_anyone_elses(desk, workspace, meddle):
    desk.writer.require_saved(note(desk, "first"))
    meddle(workspace)
    before = {path: path.read_bytes() for path in workspace.drafts.iterdir()}
    with pytest.raises(Refused) as refusal:
        desk.writer.require_saved(note(desk, "second"))
    assert refusal.value.code == "changed_elsewhere"
    assert {path: path.read_bytes() for path in workspace.drafts.iterdir()} == before


def test_it_keeps_out_while_another_desk_holds_the_lock(desk, workspace, scribe):
    with Workspace(workspace.root).locked():
        review = note(desk, "patient")
        eventually(scribe.has_answered)
        desk.writer.follow_up()
        assert (desk.writer.state, workspace.drafts.exists()) == (SaveState.SAVING, False)
    desk.writer.require_saved(review)
    assert on_disk(workspace) == "patient"


def test_a_failure_is_named_and_the_edit_kept_for_another_try(desk, workspace, scribe):
    workspace.drafts.write_text("in the way")
    review = note(desk, "keep me")
    desk.writer.wait()
    assert (desk.writer.state, desk.writer.failure.code) == (SaveState.FAILED, "write_failed")
    assert str(workspace.drafts) in desk.writer.failure.message
    workspace.drafts.unlink()
    desk.writer.require_saved(review)
    assert (on_disk(workspace), scribe.is_ready()) == ("keep me", True)


@pytest.mark.parametrize("step", [1, 2, 3])
@pytest.mark.parametrize("notes", [["one"], ["one", "two"]], ids=len)
def test_a_kill_of_the_scribe_at_any_step_loses_nothing(
    cold_desk, workspace, scribe, monkeypatch, step, notes
):
    workspace.drafts.mkdir()
    replace_the_scribe(monkeypatch, DYING_SCRIBE, workspace.root, step)
    eventually(scribe.is_ready)
    process = scribe.process
    process.send_signal(signal.SIGSTOP)
    for text in notes:
        note(cold_desk, text)
    process.send_signal(signal.SIGCONT)
    assert process.wait() == -signal.SIGKILL
    assert on_disk(workspace) == ("one" if step == 3 else "")
    cold_desk.writer.wait()
    assert (cold_desk.writer.state, on_disk(workspace)) == (SaveState.SAVED, notes[-1])


def test_one_that_died_while_idle_is_not_missed(desk, workspace, scribe):
    scribe.process.kill()
    scribe.process.wait()
    desk.writer.require_saved(note(desk, "saved"))
    assert (on_disk(workspace), scribe.is_ready()) == ("saved", False)


def test_a_dead_ones_last_errand_is_no_excuse_to_overwrite_its_like(desk, workspace, scribe):
    scribe.process.kill()
    scribe.process.wait()
    edit_elsewhere(workspace)
    with pytest.raises(Refused):
        desk.writer.require_saved(note(desk, "the same"))
    desk.writer.abandon_failed()
    desk.refresh()
    other = Desk(workspace, "ada")
    other.writer.require_saved(note(other, "the same"))
    with pytest.raises(Refused):
        desk.writer.require_saved(note(desk, "over it"))
    assert on_disk(workspace) == "the same"


@pytest.mark.parametrize("is_waited_for", [True, False])
def test_one_that_stalls_is_given_up_on(desk, workspace, scribe, monkeypatch, is_waited_for):
    monkeypatch.setattr("editor.store.scribe._PATIENCE_SECONDS", 0.05)
    process = scribe.process
    process.send_signal(signal.SIGSTOP)
    note(desk, "saved")
    step = desk.writer.wait if is_waited_for else desk.writer.follow_up
    eventually(lambda: step() or desk.writer.state is SaveState.SAVED)
    assert (on_disk(workspace), process.poll()) == ("saved", -signal.SIGKILL)


@pytest.mark.parametrize(
    "script", [None, "raise SystemExit(1)", "print('hi', flush=True); input()"]
)
def test_nor_is_one_that_cannot_start(cold_desk, workspace, scribe, monkeypatch, script):
    if script:
        replace_the_scribe(monkeypatch, script)
    else:
        monkeypatch.setattr(sys, "executable", str(workspace.root / "no such python"))
    eventually(lambda: not scribe.is_ready() and scribe.process is None)
    cold_desk.writer.require_saved(note(cold_desk, "saved"))
    assert on_disk(workspace) == "saved"


def test_it_finishes_its_errand_and_ends_when_its_caller_is_killed(workspace):
    drop(workspace)
    alive, held = os.pipe()  # The scribe inherits this end, so a read lasts as long as it does.
    inherit = (
        "import subprocess as s, functools as f; s.Popen = f.partial(s.Popen, close_fds=False)"
    )
    command = [sys.executable, "-c", inherit + DYING_WINDOW, workspace.root]
    assert subprocess.run(command, pass_fds=[held], check=False).returncode == -signal.SIGKILL
    os.close(held)
    with os.fdopen(alive) as pipe:
        assert pipe.read() == ""
    assert on_disk(workspace) == "last words"


@pytest.mark.parametrize("seed", range(3))
def test_the_last_edit_of_each_board_is_the_one_on_disk(desk, workspace, seed):
    queued(desk, "other", date="2027-01-05")
    chance, last = random.Random(seed), {}
    steps = [desk.writer.follow_up, desk.writer.wait, desk.refresh, lambda: None]
    for number in range(200):
        board = chance.choice(["star", "star", "star", "other"])
        last[board] = chance.choice([str(number), str(number), ""])  # No note is no draft.
        note(desk, last[board], board)
        chance.choice(steps)()
    desk.writer.close()
    assert desk.writer.state is SaveState.SAVED
    assert {board: on_disk(workspace, board) for board in last} == last
