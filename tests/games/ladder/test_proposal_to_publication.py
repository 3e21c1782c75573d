"""A ladder from proposal to publication, through the desk and the commands."""

import datetime as dt
import json

import jsonschema
import pytest

from editor.cli.main import run
from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.games.ladder.edits import ChangeStart, RouteThrough
from editor.games.ladder.formats import LadderPuzzleFile
from editor.words.house import HouseList
from tests.games.ladder.support import drop_ladder
from tests.support import approve, bundled_schema, puzzle

DAY = "2097-01-07"
ACCEPT = "--accept-warnings"


@pytest.fixture
def handcap(workspace, capsys):
    def call(*arguments, code=0, as_json=True):
        json_flag = ["--json"] if as_json else []
        exit_code = run([*arguments, "--workspace", str(workspace.root), *json_flag])
        out, err = capsys.readouterr()
        assert exit_code == code, out + err
        return json.loads(out) if as_json else out

    return call


def test_a_team_sees_ladders_only_once_it_makes_one(handcap, desk):
    assert "ladder" not in [mode.name for mode in desk.modes]
    handcap("generate", "--mode", "ladder", "--days", "1")
    desk.refresh()
    assert "ladder" in desk.settings.modes


def test_from_generating_to_publishing(handcap, workspace, tmp_path):
    first, second, _ = handcap("generate", "--mode", "ladder", "--from", DAY, "--days", "3")["ids"]
    shown = handcap("show", first)
    assert (shown["route"][0], shown["route"][-1]) == (shown["start"], "feet")
    assert (shown["par"], shown["checks"]) == (len(shown["route"]) - 1, [])
    assert f"par {shown['par']}" in handcap("show", first, as_json=False)

    handcap("approve", first)
    file = puzzle(workspace, f"{DAY}-ladder")
    assert (file["route"], file["opens_at"]) == (shown["route"], f"{DAY}T08:00:00Z")
    assert len(json.loads((workspace.approved / file["dictionary"]).read_text())["words"]) == 2586

    rejected = handcap("show", second)["start"]
    replacement = handcap("reject", second, "--reason", "dull")["replacement"]
    assert handcap("show", replacement)["start"] not in (rejected, shown["start"])
    days = handcap("calendar", "--from", DAY, "--days", "4")
    states = [day["state"] for day in days if day["mode"] == "ladder"]
    assert states == ["approved", "queued", "queued", "empty"]

    asked = "--date", DAY, "--mode", "ladder"
    assert handcap("why", ">".join(file["route"]), *asked)["answer"] == "accepted"
    assert handcap("why", "cold card", *asked)["answer"] == "too_many_changes"

    handcap("approve", handcap("add", "COLD", "--mode", "ladder")["id"], "--date", "2020-01-06")
    site = tmp_path / "site"
    copied = handcap("publish", str(site))["copied"]
    assert copied == [file["dictionary"], "2020-01-06-ladder.json"]
    assert (handcap("verify")["faults"], handcap("verify", str(site))["faults"]) == ([], [])


def test_a_typed_start_is_solved_or_refused(handcap):
    solved = handcap("solve", "COLD", "--mode", "ladder")
    assert (solved["target"], solved["par"], solved["other_routes"]) == ("feet", 5, 19)
    assert handcap("solve", "onyx", "--mode", "ladder")["checks"][0]["code"] == "no_route"
    refused = handcap("add", "colder", "--mode", "ladder", code=2)
    assert "three to five letters" in refused["error"]["message"]
    for command in ("add", "solve"):
        refused = handcap(command, "tears", "--mode", "ladder", code=2)
        assert "four letters, like FEET" in refused["error"]["message"]


@pytest.mark.parametrize(("start", "target", "par"), [("tears", "smile", 6), ("cat", "dog", 3)])
def test_the_target_sets_the_length(handcap, workspace, start, target, par):
    workspace.settings_file.write_text(f'[ladder]\ntarget = "{target}"\n')
    handcap("approve", handcap("add", start, "--mode", "ladder", "--date", DAY)["id"], ACCEPT)
    file = puzzle(workspace, f"{DAY}-ladder")
    jsonschema.validate(file, bundled_schema("ladder", LadderPuzzleFile))
    assert (file["par"], {len(word) for word in file["route"]}) == (par, {len(target)})
    week = handcap("generate", "--mode", "ladder", "--from", "2097-02-01")["ids"]
    assert [handcap("show", board_id)["route"][-1] for board_id in week] == [target] * 7

    workspace.settings_file.write_text("")
    asked = "--date", DAY, "--mode", "ladder"
    assert handcap("why", ">".join(file["route"]), *asked)["answer"] == "accepted"
    assert handcap("why", "cold", *asked)["answer"] == "wrong_length"
    assert handcap("verify")["faults"] == []


def test_a_ladder_with_no_route_cannot_be_approved(handcap, workspace):
    drop_ladder(workspace, "onyx")
    assert handcap("approve", "onyx", code=1)["error"]["code"] == "no_route"
    assert handcap("reject", "onyx", "--reason", "no route")["replacement"]


def test_the_settings_file_sets_the_target_and_the_opening_time(handcap, workspace):
    workspace.settings_file.write_text('[ladder]\ntarget = "Warm"\nopens-at = 06:30:00\n')
    [board_id] = handcap("generate", "--mode", "ladder", "--from", DAY, "--days", "1")["ids"]
    handcap("approve", board_id)
    file = puzzle(workspace, f"{DAY}-ladder")
    assert (file["target"], file["opens_at"]) == ("warm", f"{DAY}T06:30:00Z")
    workspace.settings_file.write_text('[ladder]\ntarget = "zzzz"\n')
    assert handcap("generate", "--mode", "ladder", code=1)["error"]["code"] == "bad_target"
    assert handcap("verify")["faults"] == []


def test_a_strike_changes_later_ladders_only(handcap, desk, workspace):
    drop_ladder(workspace, "boil")
    drop_ladder(workspace, "cold", "2097-01-08")
    desk.refresh()
    approve(desk, "boil")
    house.change(desk, house.lines_for(desk, HouseList.LADDER, ["boll"], "struck"))
    approve(desk, "cold")
    old, new = (puzzle(workspace, f"2097-01-0{day}-ladder") for day in (7, 8))
    assert old["dictionary"] != new["dictionary"]
    assert handcap("solve", "boil", "--mode", "ladder")["par"] == old["par"] + 1
    report = handcap("verify")
    assert (report["checked"], report["faults"], report["advisories"]) == (2, [], [])
    asked = "why", "boll", "--mode", "ladder", "--date"
    assert handcap(*asked, DAY)["answer"] == "accepted"
    refused = handcap(*asked, "2097-01-08")
    assert refused["answer"] == "not_in_dictionary"
    assert "struck" in refused["detail"]
    assert "accepted the day before" in refused["detail"]


def test_reopening_brings_back_the_work(desk, workspace):
    drop_ladder(workspace, "warm")
    desk.refresh()
    session = EditorSession(desk)
    session.select("warm")
    session.edit(ChangeStart("cold"))
    session.edit(RouteThrough("gold"))
    desk.writer.wait()
    first = session.approve(session.open_board).puzzle
    session.reopen(dt.date.fromisoformat(DAY), "ladder")
    second = session.approve(session.open_board).puzzle
    session.close()
    assert first["route"][:2] == ["cold", "gold"]
    assert second["revision"] > first["revision"]
    assert second | {"revision": 1} == first


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_text("{"), "not a word list"),
        (
            lambda path: path.write_text('{"words": ["cold"]}'),
            "have changed since it was published",
        ),
    ],
)
def test_a_damaged_dictionary_is_found(handcap, workspace, damage, fault):
    drop_ladder(workspace)
    handcap("approve", "cold")
    damage(workspace.approved / puzzle(workspace, f"{DAY}-ladder")["dictionary"])
    assert fault in handcap("verify", code=1)["faults"][0]["message"]
    asked = "why", "cold", "--date", DAY, "--mode", "ladder"
    assert fault in handcap(*asked, code=2)["error"]["message"]
