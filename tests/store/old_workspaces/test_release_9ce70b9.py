"""A workspace made by release 9ce70b9 (0.1.0) opens whole, as seen through the commands."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pytest

from editor.cli.main import run
from tests.games.bridge.fakes import real_model
from tests.store.old_workspaces.frozen import copy_of, restore_word_lists
from tests.store.write_steps import contents

HOUSE_VERSION = "house-7a12eec7391f"
GRID = "2099-01-10-mini-b2bd13"
KIDS = "2099-01-10-kids-mini-a8579a"
LADDER = "2099-01-10-ladder-43e0ca"
BRIDGE = "2099-01-09-bridge-377a93"
HELD = "2099-01-11-mini-4dd27a"
REOPENED = "2099-01-06-mini-30f0a3"
STATES = {
    GRID: "started",
    KIDS: "started",
    LADDER: "started",
    BRIDGE: "started",
    REOPENED: "started",
    HELD: "held",
    "2099-01-07-mini-385234": "new",  # the replacement for a rejected board
    "2099-01-12-mini-bc1440": "new",
    "2099-01-12-kids-mini-81cb13": "new",
    "2099-01-12-ladder-5c91c0": "new",
    "2099-01-12-bridge-6cde36": "new",
    "mini-5ac2c1": "new",
}


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    copy = copy_of("workspace-9ce70b9", tmp_path)
    restore_word_lists(copy, HOUSE_VERSION)
    monkeypatch.setenv("HANDCAP_WORKSPACE", str(copy.root))
    return copy


@pytest.fixture
def handcap(request, workspace, tmp_path, monkeypatch, capsys):
    """Runs a command line, and returns its JSON. Only a real_model test has the bridge's model."""
    if request.node.get_closest_marker("real_model"):
        model_folder = real_model_folder()
    else:
        model_folder = tmp_path / "no-model"
    monkeypatch.setenv("HANDCAP_MODEL_DIR", str(model_folder))

    def call(line, code=0):
        exit_code = run([*shlex.split(line), "--json"])
        out, err = capsys.readouterr()
        assert exit_code == code, f"{line}: {err}"
        return json.loads(out)

    return call


def real_model_folder():
    """The fixture's settings name a folder for the model, so the real one must be named instead."""
    real_model()
    if named := os.environ.get("HANDCAP_MODEL_DIR"):
        return named
    return next(Path(os.environ["HANDCAP_CACHE_DIR"], "models").rglob("tokenizer.json")).parent


def verdicts(shown, *words):
    by_word = {entry["word"]: entry["verdict"] for entry in shown["words"]}
    return [by_word[word] for word in words]


def unsigned(text):
    return [{"text": text, "editor": "", "at": None}]


def test_it_opens_whole_and_reading_changes_no_byte(handcap, workspace, capsys):
    before = contents(workspace.root)
    assert {entry["id"]: entry.get("state") for entry in handcap("queue")} == STATES
    lines = ["queue", "calendar", "why tyre", "word tyre", "house list rulings"]
    lines += [f"show {name}" for name in STATES]
    for path in workspace.approved.glob("*.json"):
        lines.append(f"history --date {path.stem[:10]} --mode {path.stem[11:]}")
    for line in lines:
        exit_code = run(shlex.split(line))
        out, err = capsys.readouterr()
        # A damaged record or house change would be reported on standard error.
        assert (exit_code, bool(out), err) == (0, True, ""), line
    assert contents(workspace.root) == before
    assert not workspace.set_aside.exists()


def test_the_grid_drafts_show_their_work(handcap):
    shown = handcap(f"show {GRID}")
    assert verdicts(shown, "gnat", "tarn", "dato") == ["bonus", "listed", "discard"]
    assert verdicts(shown, "toad", "yarn") == ["bonus", "bonus"]  # by the cap
    assert (shown["word_of_the_day"], shown["notes"]) == ("gnar", unsigned("Ask pat about TARN."))
    assert "note" not in shown
    assert handcap(f"show {HELD}")["letters"] == ["mil", "kub", "jay"]
    assert verdicts(handcap(f"show {KIDS}"), "fish") == ["bonus"]
    assert verdicts(handcap(f"show {REOPENED}"), "whip") == ["bonus"]


def test_the_ladder_draft_shows_its_work(handcap):
    shown = handcap(f"show {LADDER}")
    assert shown["route"] == ["band", "bend", "bead", "beat", "heat"]
    assert shown["notes"] == unsigned("A plainer start.")


@pytest.mark.parametrize(
    "has_model", [False, pytest.param(True, marks=pytest.mark.real_model)], ids=["bare", "model"]
)
def test_the_bridge_draft_shows_its_work(handcap, has_model):
    shown = handcap(f"show {BRIDGE}")
    assert (shown["date"], shown["notes"]) == ("2099-01-10", unsigned("Two weak links taken out."))
    assert (shown["start"], shown["target"]) == ("salt", "window")
    assert (shown["barred"], shown["dropped"]) == (["liquid"], ["water"])
    assert bool(shown["route"]) is has_model
    assert not {"liquid", "water"} & set(shown["route"] or ())


def test_approving_a_draft_ships_its_work_and_makes_its_rulings(handcap, workspace):
    handcap(f"approve {GRID} --accept-warnings")
    puzzle = json.loads((workspace.approved / "2099-01-10-mini.json").read_bytes())
    assert "tarn" in puzzle["listed"]
    assert {"gnat", "toad", "gnar"} <= set(puzzle["bonus"])
    assert "dato" not in puzzle["listed"] + puzzle["bonus"]
    rulings = {entry["word"]: entry["value"] for entry in handcap("house list rulings")}
    # A move made once, and the cap, are for their own board.
    wanted = {"gnat": "bonus", "dato": "discard", "tarn": None, "toad": None}
    assert {word: rulings.get(word) for word in wanted} == wanted


def test_verify_finds_what_the_release_found(handcap):
    result = handcap("verify", code=1)
    [fault], [advisory] = result["faults"], result["advisories"]
    assert (result["checked"], result["skipped"]) == (9, [])
    # The adopted puzzle came without AXIOM, and SOT was blocked after it shipped.
    assert (fault["file"], advisory["file"]) == ("2020-01-06-mini.json", "2020-03-03-mini.json")
    assert "AXIOM" in fault["message"]
    assert "SOT" in advisory["message"]


def test_the_puzzle_with_a_word_blocked_since_is_withheld_until_it_is_amended(handcap):
    [withheld] = handcap("publish site", code=1)["withheld"]
    assert (withheld["file"], "SOT" in withheld["message"]) == ("2020-03-03-mini.json", True)
    handcap("calendar --from 2020-03-03 --require 1", code=1)
    handcap(withheld["message"].partition("with: handcap ")[2])
    assert handcap("publish site")["copied"] == ["2020-03-03-mini.json"]


def test_a_house_lexicon_is_rebuilt_from_its_version_file(handcap, workspace):
    for version in ("enable-3f161302", HOUSE_VERSION):
        (workspace.approved / f"lexicons/{version}.json").unlink()
    shutil.rmtree(workspace.house / "changes")
    assert handcap("why vlog --date 2099-01-05 --mode mini")["answer"] == "listed"
    assert handcap("why vil --date 2099-01-05 --mode mini")["answer"] == "not_in_lexicon"


def test_why_a_word_is_not_required_is_read_from_a_record_without_reason_codes(handcap):
    assert "UK spelling of TIRE" in handcap("why tyre --date 2020-03-03 --mode mini")["message"]
    assert "mostly a name" in handcap("why tony --date 2020-03-03 --mode mini")["message"]
