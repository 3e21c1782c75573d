"""A decision happens wholly or not at all, wherever it is cut short."""

import errno
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from editor.desk.core.desk import Desk
from editor.desk.core.draft_writer import SaveState
from editor.desk.session import EditorSession
from editor.messages.errors import Refused
from editor.store import files
from editor.store.formats import work_as_json
from editor.store.workspace import Workspace
from tests.store.write_steps import (
    OPERATIONS,
    contents,
    copy,
    interrupt,
    next_start,
    open_desk,
    prepare,
)
from tests.support import CHECKOUT, HANDCAP, approve, drop, puzzle, puzzle_names, queued


def state(root):
    """What the next start finds."""
    desk = Desk(Workspace(root))
    assert not desk.problems
    assert not list(desk.workspace.pending.glob("*"))
    assert not list(desk.workspace.approved.rglob("*.tmp"))
    work = {review.id: work_as_json(review.draft.work) for review in desk.reviews.values()}
    return (
        work,
        puzzle_names(desk.workspace),
        sorted(last.action for last in desk.records.latest.values()),
    )


def assert_whole_or_not_at_all(start, cut_short, finished):
    shippable = [*contents(start / "approved").items(), *contents(finished / "approved").items()]
    for root in cut_short:
        # Before any recovery, since a game may read the folder at any time.
        assert all(file in shippable for file in contents(root / "approved").items())
    before, after = next_start(start), next_start(finished)
    outcomes = [next_start(root) for root in cut_short]
    assert before != after
    assert all(outcome in (before, after) for outcome in outcomes)
    happened = [outcome == after for outcome in outcomes]
    assert happened == sorted(happened)
    assert not happened[0]
    return happened


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_disk_that_fails_at_any_step(tmp_path, name):
    start = prepare(tmp_path / "start", name)
    cut_short = []
    errors = []
    for number in itertools.count(1):
        root = copy(start, number)
        cause = errno.EROFS if number % 2 else errno.ENOSPC

        def fail(cause=cause):
            raise OSError(cause, os.strerror(cause))

        desk = open_desk(root)
        with pytest.MonkeyPatch.context() as patch:
            interrupt(patch, root, number, fail)
            try:
                OPERATIONS[name][1](desk)
                break
            except Refused as error:
                errors.append((error.code, error.message, os.strerror(cause)))
        cut_short.append(root)
    happened = assert_whole_or_not_at_all(start, cut_short, root)
    assert [code for code, _, _ in errors] == [
        "unfinished" if did else "write_failed" for did in happened
    ]
    assert all(f"{cause}. Check that the disk has room" in said for _, said, cause in errors)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
@pytest.mark.parametrize("name", OPERATIONS)
def test_a_real_kill_at_any_step(tmp_path, name):
    start = prepare(tmp_path / "start", name)
    command = [sys.executable, "-m", "tests.store.kill_driver", name, start]
    kills = int(subprocess.check_output(command, cwd=CHECKOUT))
    *killed, finished = (tmp_path / str(number) for number in range(1, kills + 2))
    assert assert_whole_or_not_at_all(start, killed, finished)[-1]
    # The dead process's lock and temporary file are in nobody's way.
    assert list((killed[0] / "queue/tmp").glob("*.tmp"))
    OPERATIONS[name][1](open_desk(killed[0]))
    assert next_start(killed[0]) == next_start(finished)


def test_what_a_killed_process_left_is_swept_once_it_is_old(workspace):
    workspace.claims.mkdir()
    old = [workspace.scratch / f"{'a' * 32}.tmp", workspace.claims / f"{'a' * 32}.json"]
    young, strange = workspace.scratch / f"{'b' * 32}.tmp", workspace.scratch / "mine.tmp"
    for path in (*old, young, strange):
        path.touch()
    for path in (*old, strange):
        os.utime(path, (0, 0))
    with workspace.locked():
        assert [path.exists() for path in (*old, young, strange)] == [False, False, True, True]


@pytest.mark.parametrize("cause", [errno.ENOSPC, errno.EROFS])
def test_edits_that_cannot_be_saved_are_kept_for_another_try(desk, cause):
    def fail(*_, **__):
        raise OSError(cause, os.strerror(cause))

    queued(desk)
    session = EditorSession(desk)
    with pytest.MonkeyPatch.context() as patch:
        if cause == errno.ENOSPC:
            patch.setattr(os, "fsync", fail)
        else:
            patch.setattr(Path, "mkdir", fail)
        session.set_note("keep me")
        with pytest.raises(Refused, match=os.strerror(cause)):
            session.approve(session.open_board, accept_warnings=True)
        session.refresh()
        assert desk.writer.state is SaveState.FAILED
        assert session.open_board.review.draft.notes[-1].text == "keep me"
    desk.writer.require_saved(session.open_board.review)
    assert Desk(desk.workspace).review("star").draft.notes[-1].text == "keep me"


def test_an_unexpected_fault_in_a_save_is_logged_and_the_edit_kept(desk, monkeypatch, tmp_path):
    review = queued(desk).noted("keep me", "ada", desk.now())
    with monkeypatch.context() as patch:
        patch.setattr(files, "replace", lambda *_: 1 / 0)
        desk.keep(review)
        with pytest.raises(Refused, match=r"handcap\.log"):
            desk.writer.require_saved(review)
    assert "ZeroDivisionError" in (tmp_path / "user/handcap.log").read_text()
    desk.writer.require_saved(review)
    assert Desk(desk.workspace).review("star") == review


def test_a_puzzle_that_appears_at_the_last_moment_is_not_overwritten(desk, monkeypatch):
    queued(desk)
    path = desk.workspace.approved / "2027-01-04-classic.json"
    create = files.create

    def create_after_a_rival(target, *rest):
        if target == path:
            path.write_text("theirs")
        create(target, *rest)

    monkeypatch.setattr(files, "create", create_after_a_rival)
    with pytest.raises(Refused, match="Another program"):
        approve(desk)
    assert path.read_text() == "theirs"
    assert state(desk.workspace.root) == ({"star": {}}, ["2027-01-04-classic"], ["undo"])


def test_of_several_processes_approving_one_slot_exactly_one_wins(workspace, vocabulary):
    vocabulary.preload()
    boards = {"a": "STAR/ENIL/DOPE/MUCH", "b": "PERS/LATG/SINE/TERS", "c": "TIER/NUHL/IFET/CRON"}
    commands = [
        [
            HANDCAP,
            "approve",
            drop(workspace, name, letters=letters),
            "--accept-warnings",
            "--json",
            "--workspace",
            workspace.root,
        ]
        for name, letters in boards.items()
    ]
    running = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        for command in commands
    ]
    answers = dict(
        zip(boards, (json.loads(process.communicate()[0]) for process in running), strict=True)
    )
    [winner] = [name for name, answer in answers.items() if "file" in answer]
    codes = [answer["error"]["code"] for answer in answers.values() if "error" in answer]
    assert codes == ["slot_taken", "slot_taken"]
    assert "/".join(puzzle(workspace)["letters"]).upper() == boards[winner]
    assert set(Desk(workspace).reviews) == set(boards) - {winner}


def test_a_decision_that_cannot_be_finished_takes_no_more_edits(desk, monkeypatch):
    review = queued(desk)
    create = files.create
    window = Desk(desk.workspace)

    def refuse_puzzles(target, *rest):
        if target.parent == desk.workspace.approved:
            raise Refused("write_failed", "The folder is read-only.")
        create(target, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(files, "create", refuse_puzzles)
        with pytest.raises(Refused, match="The decision is recorded"):
            approve(desk)
        assert (desk.reviews, desk.problems[-1].id) == ({}, "star")
        window.keep(review.noted("too late", "ada", desk.now()))
        with pytest.raises(Refused, match="has left the queue"):
            window.writer.require_saved(review)
    assert state(desk.workspace.root) == ({}, ["2027-01-04-classic"], ["approve"])


def test_an_empty_marker_is_in_nobodys_way(desk):
    desk.workspace.pending.mkdir()
    (desk.workspace.pending / "2027-01.2027-01-09-mini.1.json").touch()
    queued(desk)
    assert approve(desk).revision == 1
