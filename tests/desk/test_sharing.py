"""Several editors on one folder, and in two git clones."""

import datetime as dt
import json
import os
import shutil
import subprocess

import pytest

from editor.cli.main import run
from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.qa import verifying
from editor.desk.session import EditorSession
from editor.messages.errors import Refused
from editor.store.claims import STALE_AFTER
from editor.store.workspace import Workspace
from editor.words.house import HouseList
from editor.words.verdict import Audience
from tests.support import HANDCAP, approve, drop, puzzle, queued

WORDS = ("lane", "line", "pine")


@pytest.fixture
def session_of(workspace, clock):
    """Queues three boards, and returns a function that opens an editor's session on them."""
    for day, name in enumerate("abc", 4):
        drop(workspace, name, date=f"2027-01-0{day}")
    return lambda editor, now=clock: EditorSession(Desk(workspace, editor, now=now))


def open_by(session):
    return {entry["id"]: entry["open_by"] for entry in json_output.queue_report(session.desk)}


def test_the_queue_shows_who_has_a_board_open_and_others_pass_it(session_of):
    ada, bo = session_of("ada"), session_of("bo")
    assert (ada.selected.id, bo.selected.id) == ("a", "b")
    assert open_by(session_of("cy")) == {"a": "ada", "b": "bo", "c": None}


def test_approval_advances_past_a_claimed_board_until_it_is_left(session_of):
    ada, bo = session_of("ada"), session_of("bo")
    ada.refresh()
    ada.approve(ada.open_board, accept_warnings=True)
    assert ada.selected.id == "c"
    bo.close()
    ada.refresh()
    ada.skip()
    assert (ada.selected.id, ada.other_claim) == ("b", None)


def test_only_a_stale_claim_can_be_taken_over(session_of, clock):
    ada, bo = session_of("ada"), session_of("bo")
    bo.select("a")
    clock.time += STALE_AFTER
    ada.refresh()  # An open window renews its claim.
    bo.refresh()
    with pytest.raises(Refused, match="ada still has this board open"):
        bo.take_over()
    clock.time += STALE_AFTER
    bo.refresh()
    assert bo.take_over() == "Taken over from ada."
    assert bo.other_claim is None
    ada.refresh()
    assert (ada.other_claim.editor, ada.other_claim.is_stale) == ("bo", False)


def test_a_claim_renewed_at_the_last_moment_is_not_taken_away(session_of, clock):
    ada, bo = session_of("ada"), session_of("bo")
    bo.select("a")
    clock.time += STALE_AFTER
    bo.refresh()
    [stale] = [path for path in ada.desk.workspace.claims.iterdir() if "ada" in path.read_text()]
    ada.refresh()
    os.utime(stale, (1, 1))  # The renewal may be too quick to change the file's time.
    bo.desk.claims.clear("a")
    assert open_by(bo)["a"] == "ada"


def test_a_claim_from_a_fast_clock_goes_stale_too(session_of, clock):
    session_of("ada", lambda: clock() + dt.timedelta(days=400))
    bo = session_of("bo")
    assert open_by(bo)["a"] == "ada"
    clock.time += STALE_AFTER
    assert open_by(bo)["a"] is None


def test_someone_elses_change_is_noticed_and_never_overwritten(session_of):
    ada, bo = session_of("ada"), session_of("bo")
    bo.select("a")
    ada.set_note("first")
    ada.desk.writer.wait()
    bo.set_note("second")
    with pytest.raises(Refused, match="Their work was not overwritten"):
        bo.approve(bo.open_board, accept_warnings=True)
    assert bo.open_board.review.draft.notes[-1].text == "second"
    bo.drop_unsaved()
    assert bo.open_board.review.draft.notes[-1].text == "first"


def at_once(desk, commands):
    """Runs the commands at the same time, and returns the JSON of each."""
    desk.context.vocabulary.preload()
    shared = ["--json", "--workspace", desk.workspace.root]
    running = [
        subprocess.Popen([HANDCAP, *command, *shared], stdout=subprocess.PIPE)
        for command in commands
    ]
    answers = [json.loads(process.communicate()[0]) for process in running]
    assert [process.returncode for process in running] == [0] * len(running), answers
    desk.refresh()
    assert desk.problems == []
    return answers


def test_moves_on_one_board_at_once_are_all_kept(desk):
    queued(desk)
    at_once(desk, [["move", "star", word, "--to", "bonus"] for word in WORDS])
    assert set(desk.review("star").draft.work.moves) == set(WORDS)


def test_amendments_of_one_puzzle_at_once_each_make_a_revision(desk):
    queued(desk)
    approve(desk)
    slot = ["--date", "2027-01-04", "--mode", "classic", "--to", "bonus", "--reason", "odd"]
    answers = at_once(desk, [["amend", word, *slot] for word in WORDS])
    assert sorted(answer["revision"] for answer in answers) == [2, 3, 4]
    assert set(WORDS) <= set(puzzle(desk.workspace)["bonus"])
    assert verifying.verify(desk).faults == []


def test_house_changes_at_once_are_all_kept(desk):
    at_once(desk, [["house", "set", "rulings", word, "--to", "bonus"] for word in WORDS])
    assert desk.house.values(HouseList.RULINGS) == dict.fromkeys(WORDS, "bonus")


def test_imports_at_once_add_each_board_once(desk, tmp_path):
    for name, days in (("a", range(1, 21)), ("b", range(11, 31))):
        (tmp_path / name).write_text("".join(f"mini CATDOGSUN 2027-01-{day}\n" for day in days))
    answers = at_once(desk, [["import", name] for name in "aba"])
    assert sorted(name for answer in answers for name in answer["ids"]) == sorted(desk.reviews)
    assert sorted(review.date.day for review in desk.reviews.values()) == list(range(1, 31))


def git(folder, *arguments):
    # Line-end conversion is on, as it is for most people on Windows.
    config = ["-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "core.autocrlf=true"]
    alone = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.check_output(["git", *config, *arguments], cwd=folder, env=alone, text=True)


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Work")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_two_clones_that_review_different_days_merge_cleanly(workspace, tmp_path, capsys):
    def handcap(name, *arguments):
        assert run([*arguments, "--json", "--workspace", name, "--editor", name]) == 0
        return json.loads(capsys.readouterr().out)

    git(workspace.root, "init", "-q")
    commit(workspace.root)
    work = {"ada": ("2999-01-04", "lane", "blog"), "bo": ("2999-01-11", "pine", "emoji")}
    moved = {}
    for name, (date, word, new_word) in work.items():
        git(tmp_path, "clone", "-q", workspace.root, name)
        ids = handcap(name, "generate", "--from", date, "--days", "3", "--mode", "mini")["ids"]
        words = handcap(name, "show", ids[0])["words"]
        listed = (entry["word"] for entry in words if entry["verdict"] == "listed")
        taken = {*WORDS, *moved.values()}
        moved[name] = next(candidate for candidate in listed if candidate not in taken)
        handcap(name, "move", ids[0], moved[name], "--to", "bonus")
        handcap(name, "approve", ids[0], "--accept-warnings")
        handcap(name, "house", "set", "rulings", word, "line", "--to", "bonus")
        handcap(name, "house", "set", "kids-marks", word, "--to", "too hard")
        handcap(name, "lexicon", "add", new_word)
        handcap(name, "approve", ids[1], "--accept-warnings")
        handcap(name, "reject", ids[2], "--reason", "dull")
        # A window that is still open holds a claim.
        EditorSession(Desk(Workspace(tmp_path / name)))
        commit(name)
    git("ada", "pull", "-q", "--no-rebase", "--no-edit", "../bo", "HEAD")
    git("bo", "pull", "-q", "--no-rebase", "../ada", "HEAD")
    for name in work:
        assert git(name, "status", "--porcelain") == ""
        assert git(name, "ls-files", "queue/claims", "queue/tmp", "queue/pending") == ""
        result = handcap(name, "verify")
        assert (result["checked"], result["faults"]) == (4, [])
        desk = Desk(Workspace(tmp_path / name))
        assert (desk.problems, len(desk.reviews)) == ([], 2)
        ruled = {(Audience.GENERAL, word) for word in (*WORDS, *moved.values())}
        assert set(desk.context.rulings) == ruled
        assert desk.house.values(HouseList.KIDS_MARKS) == {"lane": "too hard", "pine": "too hard"}
        assert set(desk.context.vocabulary.lexicon.added) == {"blog", "emoji"}
