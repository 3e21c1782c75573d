"""A decision happens wholly or not at all, wherever it is cut short."""

import itertools
import json
import subprocess

import pytest

from editor.desk import decisions
from editor.desk.desk import Desk
from editor.errors import Refused
from editor.games.grid.edits import MoveWords
from editor.store import files
from editor.store.workspace import Workspace
from editor.words.verdict import Verdict
from tests.support import HANDCAP, approve, drop, puzzle, puzzle_names, queued


class Killed(BaseException):
    pass


def kill_at_write(number, patch):
    calls = itertools.count(1)
    for name in ("create", "replace", "remove"):

        def write(*arguments, real=getattr(files, name)):  # noqa: B008
            if next(calls) >= number:
                raise Killed
            real(*arguments)

        patch.setattr(files, name, write)


def state(root):
    """What the next start finds."""
    desk = Desk(Workspace(root))
    assert not desk.problems
    assert not list(desk.workspace.pending.glob("*"))
    assert not list(desk.workspace.approved.rglob("*.tmp"))
    work = {review.id: review.draft.work for review in desk.reviews.values()}
    return (
        work,
        puzzle_names(desk.workspace),
        sorted(o.action for o in desk.records.latest.values()),
    )


STEPS = {
    "approve": (lambda desk: None, lambda desk, _: approve(desk)),
    "reject": (
        lambda desk: None,
        lambda desk, _: decisions.reject(desk, desk.review("star"), "dull"),
    ),
    "undo approval": (approve, decisions.undo),
    "undo rejection": (
        lambda desk: decisions.reject(desk, desk.review("star"), "dull"),
        decisions.undo,
    ),
}


@pytest.mark.parametrize(("prepare", "step"), STEPS.values(), ids=STEPS)
def test_a_kill_before_any_write(tmp_path, prepare, step):
    outcomes = []
    for number in itertools.count(1):
        workspace = Workspace(tmp_path / str(number))
        workspace.initialise()
        desk = Desk(workspace)
        queued(desk, date="2999-01-01")
        desk.edit_and_save("star", MoveWords(["lane"], Verdict.BONUS))
        record = prepare(desk)
        before = state(workspace.root)
        with pytest.MonkeyPatch.context() as patch:
            kill_at_write(number, patch)
            try:
                step(desk, record)
                break
            except Killed:
                pass
        outcomes.append(state(workspace.root))
    after = state(workspace.root)
    assert before != after
    assert all(outcome in (before, after) for outcome in outcomes)
    assert (outcomes[0], outcomes[-1]) == (before, after)


def test_a_puzzle_that_appears_at_the_last_moment_is_not_overwritten(desk, monkeypatch):
    queued(desk)
    path, create = desk.workspace.approved / "2027-01-04-classic.json", files.create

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
    vocabulary.warm()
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
    assert [a["error"]["code"] for a in answers.values() if "error" in a] == ["slot_taken"] * 2
    assert "/".join(puzzle(workspace)["letters"]).upper() == boards[winner]
    assert set(Desk(workspace).reviews) == set(boards) - {winner}


def test_a_decision_that_cannot_be_finished_takes_no_more_edits(desk, monkeypatch):
    review, create = queued(desk), files.create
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
        window.keep(review.changed(note="too late"))
        with pytest.raises(Refused, match="has left the queue"):
            window.writer.require_saved(review)
    assert state(desk.workspace.root) == ({}, ["2027-01-04-classic"], ["approve"])


def test_an_empty_marker_is_in_nobodys_way(desk):
    desk.workspace.pending.mkdir()
    (desk.workspace.pending / "2027-01.2027-01-09-mini.1.json").touch()
    queued(desk)
    assert approve(desk).revision == 1
