"""Two copies that disagree about a word, the settings or a theme plan."""

import datetime as dt
import json

import pytest

from editor.desk.proposals import generating
from editor.desk.review import conflict_sides, settling
from editor.desk.schedule.publishing import publish
from editor.desk.words import house
from editor.games.themes import Theme
from editor.messages.errors import BadInput, Refused
from editor.words.house import HouseList
from tests.desk.copies import NAMINGS, files_of, second_copy
from tests.desk.shipping import faults, set_house
from tests.support import MONDAY, approve, plan_theme, queued


def value(desk, name, word="tree"):
    return house.current_value(desk, HouseList(name), word)


@pytest.mark.parametrize("stricter_is_first", [True, False])
@pytest.mark.parametrize(
    ("name", "word", "stricter", "milder"),
    [
        ("grades", "tree", "blocked", "clean"),
        ("grades", "tree", "sensitive", None),
        ("grades", "shit", None, "clean"),
        ("kids-marks", "tree", "unsuitable", "fine"),
        ("kids-marks", "tree", "unsuitable", None),
        ("kids-marks", "tree", None, "fine"),
    ],
)
def test_the_stricter_holds_until_a_person_settles_it(
    desk, name, word, stricter, milder, stricter_is_first
):
    set_house(desk, name, word, "grim" if name == "grades" else "too hard")
    tool, pat = second_copy(desk)
    changes = [(desk, stricter), (pat, milder)]
    for copy, given in changes if stricter_is_first else reversed(changes):
        set_house(copy, name, word, given)
    tool.sync(desk, pat)
    assert [value(copy, name, word) for copy in (desk, pat)] == [stricter, stricter]
    [conflict] = pat.conflicts
    assert (conflict.kind, word.upper() in conflict.message) == ("house", True)
    assert "A conflict" in faults(pat)[0]
    settling.settle(pat, conflict.id, conflict.files[1])
    tool.sync(pat, desk)
    assert (value(desk, name, word), desk.conflicts) == (milder, [])


def test_setting_the_word_again_settles_it_until_that_is_undone(desk):
    tool, pat = second_copy(desk)
    set_house(desk, "grades", "tree", "blocked")
    set_house(pat, "grades", "tree", "clean")
    tool.sync(desk, pat)
    settled = house.change(desk, house.lines_for(desk, HouseList.GRADES, ["tree"], "blocked"))
    assert desk.conflicts == []
    house.change(desk, (), undoes=settled)
    assert len(desk.conflicts) == 1


def test_a_change_that_saw_the_other_or_agrees_with_it_is_no_conflict(desk):
    tool, pat = second_copy(desk)
    for copy in (desk, pat):
        set_house(copy, "grades", "tree", "blocked")
    tool.sync(desk, pat)
    assert desk.conflicts == []
    set_house(pat, "grades", "tree", "clean")
    tool.sync(pat, desk)
    first = min(desk.house.folder.iterdir())
    first.with_stem(f"{first.stem} (1)").write_bytes(first.read_bytes())
    desk.refresh()
    assert (value(desk, "grades"), desk.conflicts) == ("clean", [])


def test_changes_from_earlier_releases_count_in_order_of_time(desk):
    desk.house.folder.mkdir()
    for hour, grade in ((8, "blocked"), (9, "clean")):
        lines = [{"list": "grades", "word": "tree", "value": grade, "reason": ""}]
        change = {"schema": 1, "at": f"2026-11-01T0{hour}:00:00Z", "editor": "pat", "lines": lines}
        (desk.house.folder / f"{hour}.json").write_text(json.dumps(change))
    desk.refresh()
    assert (value(desk, "grades"), desk.conflicts) == ("clean", [])


def test_an_approval_does_not_undo_another_copys_unsuitable(desk):
    queued(desk, letters="ARF/LOR/HGU", mode="kids-mini")
    tool, pat = second_copy(desk)
    set_house(pat, "kids-marks", "hog", "unsuitable")
    approve(desk)
    tool.sync(desk, pat)
    assert (value(desk, "kids-marks", "hog"), len(desk.conflicts)) == ("unsuitable", 1)


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_second_copy_of_the_settings_stops_approval_until_one_is_kept(desk, naming):
    queued(desk)
    tool, pat = second_copy(desk, naming)
    desk.workspace.settings_file.write_text('strictness = "broad"')
    pat.workspace.settings_file.write_text("require_sign_off = true  # the school asked")
    tool.sync(desk, pat)
    [conflict] = desk.conflicts
    assert (conflict.kind, conflict.files[0]) == ("settings", "handcap.toml")
    assert "require_sign_off = true" in conflict_sides.side_views(desk, conflict)[1].differences
    with pytest.raises(Refused, match="more than one version of the settings"):
        approve(desk)
    settling.settle(desk, conflict.id, conflict.files[1])
    assert (desk.conflicts, desk.settings.require_sign_off) == ([], True)
    assert "the school asked" in desk.workspace.settings_file.read_text()
    assert b"broad" in b"".join(files_of(desk.workspace.settled).values())
    approve(desk)


def test_publishing_waits_only_for_settings_that_bear_on_it(desk, tmp_path):
    copy = desk.workspace.root / "handcap 2.toml"
    copy.write_text('strictness = "broad"')
    desk.refresh()
    assert publish(desk, tmp_path / "www").faults == []
    copy.write_text("look_ahead_days = 0")
    with pytest.raises(Refused, match="cannot tell which publishing settings"):
        publish(desk, tmp_path / "www")


def test_a_copy_that_says_the_same_or_a_backup_is_no_conflict(desk):
    desk.workspace.settings_file.write_text("seed = 5")
    (desk.workspace.root / "handcap 2.toml").write_text("# Ours\nseed=5")
    (desk.workspace.root / "handcap.toml~").write_text("seed = 4")
    desk.refresh()
    assert desk.conflicts == []


def test_settings_that_cannot_be_used_are_not_kept(desk):
    desk.workspace.settings_file.write_text("seed = 5")
    (desk.workspace.root / "handcap 2.toml").write_text("seed = ")
    desk.refresh()
    with pytest.raises(BadInput, match="not valid TOML"):
        settling.settle(desk, desk.conflicts[0].id, "handcap 2.toml")
    assert desk.workspace.settings_file.read_text() == "seed = 5"


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_second_copy_of_a_plan_holds_its_slot_until_one_is_kept(desk, naming):
    tool, pat = second_copy(desk, naming)
    plan_theme(desk, MONDAY, Theme.typed("Winter", ["snow"]), ["mini"])
    plan_theme(pat, MONDAY, Theme.typed("Pets", ["cat"]), ["mini"])
    tool.sync(desk, pat)
    [conflict] = desk.conflicts
    generated = generating.generate(desk, [(MONDAY, "mini"), (MONDAY + dt.timedelta(1), "mini")])
    assert (conflict.kind, generated.unfilled, len(generated.ids)) == (
        "plan",
        [(MONDAY, "mini")],
        1,
    )
    assert conflict.id in generated.shortfall
    settling.settle(desk, conflict.id, conflict.files[1])
    assert (desk.conflicts, desk.plans.themes[MONDAY, "mini"].title) == ([], "Pets")
