"""The bridge through the commands, with a stand-in for the model."""

import subprocess
import sys

from editor.desk.session import EditorSession
from editor.games.bridge.edits import Bar, Drop
from tests.games.bridge.fakes import DATE, RING, uninstall
from tests.support import CHECKOUT, puzzle

SLOT = "--date", DATE, "--mode", "bridge"


def test_a_bridge_is_generated_rejected_approved_reopened_and_verified(
    fake, handcap, workspace, tmp_path, monkeypatch
):
    def states():
        days = handcap("calendar", "--from", DATE, "--days", "1")
        return [day["state"] for day in days if day["mode"] == "bridge"]

    assert states() == []
    workspace.settings_file.write_text("look_ahead_days = 0\n[bridge]\ntarget_length = 2\n")
    [first] = handcap("generate", "--mode", "bridge", "--from", DATE, "--days", "1")["ids"]
    assert "lantern" in RING.learnt
    assert states() == ["queued"]
    [rejected] = handcap("queue")
    second = handcap("reject", first, "--reason", "dull")["replacement"]
    shown = handcap("show", second)
    assert not {shown["start"], shown["target"]} & {rejected["start"], rejected["target"]}
    assert "Par 2" in handcap("show", second, as_json=False)
    assert handcap("approve", second)["revision"] == 1
    file = puzzle(workspace, f"{DATE}-bridge")
    assert all(file[key] == shown[key] for key in ("par", "route", "words", "hubs", "threshold"))
    assert states() == ["approved"]

    handcap("reopen", *SLOT)
    assert handcap("approve", second)["revision"] == 2
    assert puzzle(workspace, f"{DATE}-bridge") == file | {"revision": 2}

    uninstall(monkeypatch)
    assert handcap("why", ">".join(file["route"]), *SLOT)["answer"] == "linked"
    assert handcap("verify")["faults"] == []
    path = workspace.approved / f"{DATE}-bridge.json"
    assert len(path.read_text().splitlines()) < 25
    path.write_text(path.read_text().replace('"par": 2', '"par": 3'))
    assert any("make it 2" in fault["message"] for fault in handcap("verify", code=1)["faults"])


def test_a_typed_bridge_is_published_and_the_site_verifies(fake, handcap, tmp_path):
    board = handcap("add", "SALT MUSIC", "--mode", "bridge", "--date", "2020-01-06")["id"]
    assert "one_word" in handcap("approve", board, code=1)["error"]["message"]
    handcap("approve", board, "--accept-warnings")
    handcap("publish", str(tmp_path / "site"))
    report = handcap("verify", str(tmp_path / "site"))
    assert (report["checked"], report["faults"]) == (1, [])
    assert "two anchors" in handcap("add", "SALT", "--mode", "bridge", code=2, as_json=False)


def test_the_editors_work_ships_and_survives_reopening(salt, desk, handcap, workspace):
    barred, dropped = salt().routes.best[0].words[1:3]
    salt(Bar(barred), Drop(dropped))
    session = EditorSession(desk)
    record = session.approve(session.open_board, accept_warnings=True)
    file = puzzle(workspace, f"{DATE}-bridge")
    assert barred in file["hubs"]
    assert barred in file["words"]
    assert "Dropped in review by ada" in handcap("why", dropped, *SLOT)["detail"]
    assert f"{barred.upper()}: barred" in handcap("history", *SLOT, as_json=False)
    session.reopen(record.date, "bridge")
    assert session.open_board.evaluation.report()["route"] == file["route"]


def test_a_word_blocked_since_approval_is_an_advisory(published, handcap):
    word = published.fields["words"][7]
    assert len(handcap("house", "set", "grades", word, "--to", "blocked")["shipped"]) == 1
    report = handcap("verify")
    assert report["faults"] == []
    assert "blocked since approval" in report["advisories"][0]["message"]


def test_similarity_scores_a_pair_against_the_threshold(fake, handcap, workspace):
    assert handcap("similarity", "Salt", "PEPPER") == {
        "similarity": 0.63,
        "linked": True,
        "threshold": 0.4,
    }
    workspace.settings_file.write_text("[bridge]\nthreshold = 0.7")
    assert "7.0 points below the 70%" in handcap("similarity", "salt", "pepper", as_json=False)
    assert handcap("similarity", "salt", "4", code=2)["error"]["code"] == "not_letters"


def test_an_approved_bridge_needs_neither_numpy_nor_onnxruntime(published, workspace):
    script = f"""
import sys
sys.modules.update(numpy=None, onnxruntime=None)
from editor.cli.main import run
here = ["--workspace", {str(workspace.root)!r}]
print([run([*command, *here]) for command in (
    ["verify"], ["why", "salt music", *{SLOT!r}], ["similarity", "loud", "quiet"]
)])
"""
    process = subprocess.run(
        [sys.executable, "-c", script], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert process.stdout.endswith("[0, 0, 1]\n"), process.stderr
    assert "do not link" in process.stdout
    assert "uv sync --extra bridge" in process.stderr
