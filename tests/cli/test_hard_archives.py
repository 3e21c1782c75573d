"""Archives in the shapes that public games use, from tests/cases/, moved by the commands alone."""

import json
import shutil
from pathlib import Path

import pytest

from tests.desk.shipping import read
from tests.support import CHECKOUT, puzzle

CASES = CHECKOUT / "tests/cases"
CLASSIC, MINI = "PERS/LATG/SINE/TERS", "TRA/ENI/SLD"


@pytest.fixture(autouse=True)
def all_is_due(workspace):
    workspace.settings_file.write_text("look_ahead_days = 30\n")


def site(name):
    return Path(shutil.copytree(CASES / "sites" / name, "site"))


def approve(handcap, letters, mode, date):
    board = handcap("add", letters, "--mode", mode, "--date", date)["id"]
    handcap("approve", board, "--accept-warnings")


def test_each_mode_keeps_its_folder_and_the_number_goes_on(handcap):
    folder = site("two-folders")
    assert len(handcap("adopt", "site")["adopted"]) == 3
    learned = handcap("format", "learn", "site", "--apply")
    assert learned["replay"] == {"checked": 3, "reproduced": 3, "differences": []}
    approve(handcap, CLASSIC, "classic", "2026-12-30")
    approve(handcap, MINI, "mini", "2026-12-30")
    assert handcap("publish", "site")["copied"] == ["big/20261230.json", "quick/20261230.json"]
    for kind in ("big", "quick"):
        new = read(folder / kind / "20261230.json")
        assert (new["puzzleNo"], new["kind"], new["printDate"]) == (417, kind, "2026-12-30")


def test_learning_a_second_folder_keeps_the_first(handcap):
    folder = site("two-folders")
    for kind in ("big", "quick"):
        handcap("adopt", f"site/{kind}")
        handcap("format", "learn", f"site/{kind}", "--apply")
    approve(handcap, CLASSIC, "classic", "2026-12-30")
    approve(handcap, MINI, "mini", "2026-12-30")
    assert "Name that folder" in handcap("publish", "site/big", code=2)["error"]["message"]
    assert handcap("publish", "site")["copied"] == ["big/20261230.json", "quick/20261230.json"]
    assert read(folder / "quick/20261230.json")["puzzleNo"] == 417


def test_the_day_comes_first_and_its_label_follows(handcap):
    folder = site("day-first")
    handcap("adopt", "site")
    handcap("format", "learn", "site", "--apply")
    approve(handcap, CLASSIC, "classic", "2027-01-02")
    assert handcap("publish", "site")["copied"] == ["02-01-2027.json"]
    assert read(folder / "02-01-2027.json")["label"] == "Saturday, January 2nd, 2027"


def test_an_index_is_named_until_a_template_writes_it(handcap):
    folder = site("numbered")
    handcap("adopt", "site")
    handcap("format", "learn", "site", "--apply")
    approve(handcap, CLASSIC, "classic", "2027-01-01")
    result = handcap("publish", "site", code=1)
    assert result["copied"] == ["round-73.json"]
    assert [note["file"] for note in result["unkept"]] == ["contents.json"]
    new = read(folder / "round-73.json")
    assert (new["no"], new["heading"], new["day"]) == (73, "Round 73", "2027-01-01")
    assert "contents.json" in handcap("compare", "site", code=1)["differences"][0]["message"]

    handcap("format", "learn", "site", "--save-starters", "--apply")
    result = handcap("publish", "site")
    assert (result["copied"], result["unkept"]) == (["contents.json"], [])
    rounds = [{"no": no, "src": f"round-{no}.json"} for no in (71, 72, 73)]
    assert read(folder / "contents.json") == {"rounds": rounds}
    assert handcap("compare", "site")["differences"] == []


def test_one_file_gains_the_day_and_keeps_its_earlier_ones(handcap):
    folder = site("one-file")
    before = (folder / "days.json").read_text()
    handcap("adopt", "site")
    handcap("format", "learn", "site", "--apply")
    approve(handcap, "COLD", "ladder", "2027-01-01")
    assert [each["state"] for each in handcap("compare", "site", code=1)["differences"]] == [
        "missing"
    ]
    assert handcap("publish", "site")["copied"] == ["days.json"]
    new_day = {"on": "2027-01-01", "first": "COLD", "last": "FEET"}
    assert read(folder / "days.json") == [*json.loads(before), new_day]
    assert (folder / "days.json").read_text().startswith(before.rstrip("]\n"))


def test_paths_as_text_save_no_format_and_bring_a_starter(handcap, workspace):
    folder = site("path-as-text")
    handcap("adopt", "site")
    learned = handcap("format", "learn", "site", "--apply", code=1)
    assert (learned["applied"], learned["replay"]["reproduced"]) == (False, 0)
    assert [starter["file"] for starter in learned["starters"]] == ["{date}.json"]
    assert "game_format" not in workspace.settings_file.read_text()
    approve(handcap, CLASSIC, "classic", "2027-01-01")
    assert handcap("publish", "site", code=1)["copied"] == []

    handcap("format", "learn", "site", "--save-starters", "--apply")
    assert handcap("publish", "site")["copied"] == ["2027-01-01.json"]
    new = read(folder / "2027-01-01.json")
    for word, path in new["find"] + new["spare"]:
        assert "".join(new["face"][int(tile)] for tile in path[1:-1].split("><")) == word.upper()


def test_a_time_with_an_offset_needs_a_zone(handcap):
    folder = site("clock-change")
    handcap("adopt", "site")
    asked = handcap("format", "learn", "site", "--apply", code=1)
    assert "--time-zone" in asked["questions"][0]["message"]
    handcap("format", "learn", "site", "--apply", "--time-zone", "America/New_York")
    approve(handcap, "COLD", "ladder", "2027-01-01")
    handcap("publish", "site")
    assert read(folder / "2027-01-01.json")["live_from"] == "2027-01-01T00:00:00-05:00"


def adopt(handcap, name, *flags, code=0):
    return handcap("adopt", str(CASES / name), *flags, code=code)


def test_a_list_that_may_be_of_refused_words_is_asked_about(handcap, workspace):
    result = adopt(handcap, "boards/banned.json", code=1)
    assert result["adopted"] == []
    assert "--key refused=banned" in result["left_out"][0]["message"]
    adopt(handcap, "boards/banned.json", "--key", "refused=banned")
    adopted = puzzle(workspace, "2024-03-05-classic")
    assert (adopted["listed"], adopted["bonus"]) == (["lane", "pine", "star"], [])
    answer = handcap("why", "dope", "--date", "2024-03-05", "--mode", "classic")
    assert (answer["answer"], answer["fault"]) == ("discarded", False)


def test_a_second_board_is_asked_about(handcap, workspace):
    result = adopt(handcap, "boards/yesterday.json", code=1)
    assert "more than one board" in result["left_out"][0]["message"]
    adopt(handcap, "boards/yesterday.json", "--key", "letters=grid")
    adopted = puzzle(workspace, "2024-03-05-classic")
    assert adopted["letters"] == ["bran", "deli", "soup", "them"]
    assert (adopted["listed"], adopted["bonus"]) == (["bran", "soup"], [])


def test_a_wrapper_that_is_named_for_a_theme_hides_no_list(handcap, workspace):
    adopt(handcap, "boards/themed-wrapper.json")
    adopted = puzzle(workspace, "2027-03-01-classic")
    assert (adopted["listed"], adopted["bonus"]) == (["lane", "star"], ["anil", "rale"])


def test_boards_with_scores_are_undated_classics(handcap):
    handcap("import", str(CASES / "boards/scored.txt"))
    assert [(board["mode"], board["date"]) for board in handcap("queue")] == [("classic", None)] * 2


@pytest.mark.parametrize(
    ("name", "cause"), [("hole", "a hole"), ("tall", "5 rows of 4"), ("other-alphabet", "Ñ")]
)
def test_a_refusal_names_the_hole_the_shape_or_the_letter(handcap, name, cause):
    assert (
        cause in handcap("import", str(CASES / f"boards/{name}.json"), code=2)["error"]["message"]
    )
    assert cause in adopt(handcap, f"boards/{name}.json", code=1)["left_out"][0]["message"]


def test_a_target_that_is_no_known_word_is_never_replaced(handcap):
    result = adopt(handcap, "ladders/unknown-target.json", code=1)
    assert result["adopted"] == ["2026-12-29-ladder.json"]
    assert "The target BLOG is not in" in result["left_out"][0]["message"]


def test_a_ladders_own_route_and_par_are_checked(handcap):
    faults = " ".join(
        each["message"] for each in adopt(handcap, "ladders/2026-12-30.json")["faults"]
    )
    assert "PAT" in faults
    assert "par" in faults.lower()


def test_ladders_by_position_need_a_first_day(handcap, workspace):
    result = adopt(handcap, "ladders/by-position.json", code=1)
    assert "--first-day" in result["left_out"][0]["message"]
    result = adopt(handcap, "ladders/by-position.json", "--first-day", "2026-12-29")
    assert result["adopted"] == [f"2026-12-{day}-ladder.json" for day in (29, 30, 31)]
    first = puzzle(workspace, "2026-12-29-ladder")
    assert (first["start"], first["target"]) == ("barn", "coin")
