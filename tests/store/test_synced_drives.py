"""Synced drives: folders whose time never changes, and the extra files that sync tools leave."""

import datetime as dt
import os

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.exchange.site import Folder
from editor.games.themes import Theme
from editor.messages.errors import BadInput, Refused
from editor.system.file_names import placeholder_of
from editor.words.verdict import Verdict
from tests.desk.shipping import DAY, NAME, ZEN, discard, faults, old_puzzle, read, set_house, ship
from tests.support import MONDAY, approve, plan_theme, queued


@pytest.fixture
def still_folders(monkeypatch):
    """As on Google Drive, no folder's time or size ever moves."""
    monkeypatch.setattr("editor.store.folder_index.stamp_of", lambda folder: (1, 0, 1))


@pytest.mark.parametrize("is_open", [True, False])
def test_changes_are_seen_though_no_folder_shows_it(desk, clock, tmp_path, still_folders, is_open):
    site = tmp_path / "www"
    ship(desk)
    set_house(desk, "names", "erg", "name")
    plan_theme(desk, MONDAY + 9 * DAY, Theme.typed("Winter", ["snow"]), ["mini"])
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    other = Desk(desk.workspace, now=clock)
    publish(other, site)
    set_house(desk, "grades", "tree", "blocked")
    revisions.amend(desk, MONDAY, "mini", "tree", Verdict.DISCARD, "unkind")
    ship(desk, ZEN, MONDAY + DAY)
    plan_theme(desk, MONDAY + 9 * DAY, Theme.typed("Pets", ["cat"]), ["mini"])
    other = other if is_open else Desk(desk.workspace, now=clock)
    other.refresh()
    assert other.house.values("grades") == {"tree": "blocked"}
    assert [theme.title for theme in other.plans.themes.values()] == ["Pets"]
    differences = compare(other, Folder(site)).differences
    assert [difference.state for difference in differences] == ["stale", "missing"]
    assert publish(other, site).faults == []
    assert "tree" not in read(site / NAME)["listed"]


def test_a_record_damaged_long_after_is_seen_at_the_next_start(desk):
    approve(desk, queued(desk).id)
    [record] = desk.workspace.records.rglob("*.json")
    os.utime(record.parent, (0, 1))
    Desk(desk.workspace)
    record.write_text("{")
    [problem] = Desk(desk.workspace).problems
    assert problem.id == desk.workspace.relative(record)


@pytest.fixture
def busy(desk):
    """A workspace with one file of each kind."""
    ship(desk)
    set_house(desk, "grades", "lane", "blocked")
    plan_theme(desk, MONDAY + 9 * DAY, Theme.typed("Winter", ["snow"]), ["mini"])
    desk.edit_and_save(queued(desk).id, discard("pine"))
    desk.workspace.settings_file.write_text("require_sign_off = true")
    return desk.workspace


@pytest.mark.parametrize(
    "naming", ["~syncthing~{}.tmp", ".syncthing.{}.tmp", "{}.1f2e.partial", "{}.!sync", "{}.tmp"]
)
def test_a_file_that_is_still_arriving_is_passed_over(busy, naming):
    for path in [*busy.root.rglob("*.json"), busy.settings_file]:
        path.with_name(naming.format(path.name)).write_bytes(path.read_bytes()[:40])
    desk = Desk(busy)
    assert (desk.problems, desk.conflicts, faults(desk)) == ([], [], [])


def evict(path):
    path.unlink()
    placeholder_of(path).write_bytes(b"bplist00")


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    "pattern",
    [
        "lexicons/house/changes/*",
        "queue/records/*/*",
        "queue/drafts/*",
        "queue/*.json",
        "queue/themes/*",
    ],
)
def test_a_file_that_icloud_has_taken_away_is_named_until_it_is_back(busy, pattern, is_open):
    desk = Desk(busy)
    [path] = busy.root.glob(pattern)
    content = path.read_bytes()
    evict(path)
    desk = desk if is_open else Desk(busy)
    desk.refresh()
    [problem] = desk.problems
    assert f"{path.name}: iCloud has not downloaded it" in problem.message
    if "themes" not in pattern:
        with pytest.raises((BadInput, Refused), match="iCloud"):
            approve(desk)
    path.write_bytes(content)
    placeholder_of(path).unlink()
    desk.refresh()
    assert desk.problems == []


def test_settings_that_icloud_has_taken_away_are_not_the_defaults(busy):
    evict(busy.settings_file)
    with pytest.raises(BadInput, match="iCloud"):
        Desk(busy)


def test_a_puzzle_that_icloud_has_taken_away_is_named(desk, clock, tmp_path):
    evict(ship(desk))
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    assert "iCloud" in faults(desk)[0]
    assert "iCloud" in publish(desk, tmp_path / "www").withheld[0].message
    evict(old_puzzle(tmp_path / "old"))
    assert "iCloud" in adopt(desk, tmp_path / "old").left_out[0].message
