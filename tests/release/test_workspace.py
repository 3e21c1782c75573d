"""A workspace made by release 9ce70b9 must open whole in every later one, so never edit it.

It lacks only two large word lists in approved/lexicons/, which are made again for each copy.
"""

import json
import shutil

import pytest

from tests.release import calls, inputs
from tests.release.running import FIXTURE, LEFT_OUT, contents

STATES = {
    **dict.fromkeys((inputs.GRID, inputs.KIDS, inputs.LADDER, inputs.BRIDGE), "started"),
    **dict.fromkeys(
        (inputs.NEW_GRID, inputs.NEW_KIDS, inputs.NEW_LADDER, inputs.NEW_BRIDGE), "new"
    ),
    inputs.REOPENED: "started",
    inputs.HELD: "held",
    inputs.REPLACEMENT: "new",
    inputs.UNDATED: "new",
}


def verdicts(shown, *words):
    found = {entry["word"]: entry["verdict"] for entry in shown["words"]}
    return [found[word] for word in words]


def test_it_opens_whole_and_reading_changes_no_byte(scratch):
    before = contents(scratch.workspace)
    assert {entry["id"]: entry.get("state") for entry in scratch.json("queue")} == STATES
    slots = [path.stem for path in FIXTURE.glob("approved/*.json")]
    for line in (
        *(f"show {name}" for name in STATES),
        *(f"history --date {slot[:10]} --mode {slot[11:]}" for slot in slots),
        *("queue", "calendar", "why tyre", "word tyre", "house list rulings"),
    ):
        exit_code, out, err = scratch.run(line, as_json=False)
        # Word of a damaged record or house change would go to standard error.
        assert (exit_code, bool(out), err) == (0, True, ""), line
    assert contents(scratch.workspace) == before
    assert not (scratch.workspace / "queue/damaged").exists()


def test_the_grid_drafts_show_their_work(scratch):
    shown = scratch.json(f"show {inputs.GRID}")
    assert verdicts(shown, "gnat", "tarn", "dato") == ["bonus", "listed", "discard"]
    assert verdicts(shown, "toad", "yarn") == ["bonus", "bonus"]  # by the cap
    assert (shown["word_of_the_day"], shown["note"]) == ("gnar", "Ask pat about TARN.")
    assert scratch.json(f"show {inputs.HELD}")["letters"] == ["mil", "kub", "jay"]
    assert verdicts(scratch.json(f"show {inputs.KIDS}"), "fish") == ["bonus"]
    assert verdicts(scratch.json(f"show {inputs.REOPENED}"), "whip") == ["bonus"]


def test_the_ladder_draft_shows_its_work(scratch):
    shown = scratch.json(f"show {inputs.LADDER}")
    assert shown["route"] == ["band", "bend", "bead", "beat", "heat"]
    assert shown["note"] == "A plainer start."


@pytest.mark.parametrize(
    "has_model", [False, pytest.param(True, marks=pytest.mark.real_model)], ids=["bare", "model"]
)
def test_the_bridge_draft_shows_its_work(scratch, has_model):
    shown = scratch.json(f"show {inputs.BRIDGE}")
    assert (shown["date"], shown["note"]) == ("2099-01-10", "Two weak links taken out.")
    assert (shown["start"], shown["target"]) == ("salt", "window")
    assert (shown["barred"], shown["dropped"]) == (["liquid"], ["water"])
    assert bool(shown["route"]) is has_model
    assert not {"liquid", "water"} & set(shown["route"] or ())


def test_approving_a_draft_ships_its_work_and_makes_its_rulings(scratch):
    scratch.json(f"approve {inputs.GRID} {calls.ACCEPT}")
    puzzle = json.loads((scratch.workspace / "approved/2099-01-10-mini.json").read_bytes())
    assert "tarn" in puzzle["listed"]
    assert {"gnat", "toad", "gnar"} <= set(puzzle["bonus"])
    assert "dato" not in puzzle["listed"] + puzzle["bonus"]
    rulings = {entry["word"]: entry["value"] for entry in scratch.json("house list rulings")}
    # A move made once, and the cap, are for their own board.
    wanted = {"gnat": "bonus", "dato": "discard", "tarn": None, "toad": None}
    assert {word: rulings.get(word) for word in wanted} == wanted


def test_verify_finds_what_the_release_found(scratch):
    proof = scratch.json("verify", code=1)
    [fault], [advisory] = proof["faults"], proof["advisories"]
    assert (proof["checked"], proof["skipped"]) == (9, [])
    # The adopted puzzle came without AXIOM, and SOT was blocked after it shipped.
    assert (fault["file"], advisory["file"]) == ("2020-01-06-mini.json", "2020-03-03-mini.json")
    assert "AXIOM" in fault["message"]
    assert "SOT" in advisory["message"]


def test_the_puzzle_with_a_word_blocked_since_is_withheld_until_it_is_amended(scratch):
    [withheld] = scratch.json("publish site", code=1)["withheld"]
    assert (withheld["file"], "SOT" in withheld["message"]) == ("2020-03-03-mini.json", True)
    scratch.json("calendar --from 2020-03-03 --require 1", code=1)
    scratch.json(withheld["message"].partition("with: handcap ")[2])
    assert scratch.json("publish site")["copied"] == ["2020-03-03-mini.json"]


def test_a_house_lexicon_is_rebuilt_from_its_version_file(scratch):
    for name in LEFT_OUT:
        (scratch.workspace / "approved/lexicons" / name).unlink()
    shutil.rmtree(scratch.workspace / "lexicons/house/changes")
    assert scratch.json(f"why vlog {calls.AHEAD} --mode mini")["answer"] == "listed"
    assert scratch.json(f"why vil {calls.AHEAD} --mode mini")["answer"] == "not_in_lexicon"


def test_why_a_word_is_not_required_is_read_from_a_record_without_reason_codes(scratch):
    assert "UK spelling of TIRE" in scratch.json(f"why tyre {calls.PAST} --mode mini")["message"]
    assert "mostly a name" in scratch.json(f"why tony {calls.PAST} --mode mini")["message"]
