"""`publish` copies the puzzles that are due, with their word lists."""

import json
import shutil

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.schedule.publishing import publish
from editor.desk.schedule.withholding import slots_not_ready
from editor.messages.errors import BadInput
from editor.store.workspace import Workspace
from editor.words.lexicon import ENABLE_VERSION
from editor.words.verdict import Verdict
from tests.desk.shipping import (
    DAY,
    NAME,
    RUDE,
    ZEN,
    damage,
    faults,
    old_puzzle,
    read,
    set_house,
    set_time,
    ship,
)
from tests.support import MONDAY

PIN = f"lexicons/{ENABLE_VERSION}.json"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www" / "puzzles"


def files_in(site):
    return sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())


def test_only_what_is_due_is_copied(desk, clock, site):
    path = ship(desk)
    set_house(desk, "lexicon", "zen", "added")
    ship(desk, ZEN, MONDAY + DAY)
    set_time(clock, "2026-12-31T09:59Z")
    assert (publish(desk, site).not_due, files_in(site)) == (2, [])
    set_time(clock, "2026-12-31T10:00Z")
    result = publish(desk, site)
    assert (result.copied, result.not_due, files_in(site)) == ([PIN, NAME], 1, [NAME, PIN])
    assert (site / NAME).read_bytes() == path.read_bytes()
    assert faults(desk, site) == []
    again = publish(desk, site)
    assert (again.copied, again.unchanged) == ([], 1)


def test_a_new_revision_replaces_the_old(desk, clock, site):
    ship(desk)
    set_time(clock, "2027-02-01T00:00Z")
    publish(desk, site)
    revisions.amend(desk, MONDAY, "mini", "tree", Verdict.BONUS, "too plain")
    assert (publish(desk, site).copied, read(site / NAME)["revision"]) == ([NAME], 2)


def test_a_changed_or_lost_puzzle_is_withheld_and_the_rest_are_published(desk, clock, site):
    damage(ship(desk), lambda puzzle: puzzle["bonus"].clear())
    ship(desk, ZEN, MONDAY + DAY).unlink()
    ship(desk, RUDE, MONDAY + 2 * DAY)
    set_time(clock, "2027-02-01T00:00Z")
    assert publish(desk, site).withheld == [
        (NAME, 'It differs from what was approved. See "handcap verify".'),
        ("2027-01-05-mini.json", "It was approved, but the file is gone."),
    ]
    assert files_in(site) == ["2027-01-06-mini.json", PIN]


def test_the_log_says_what_was_written_and_what_was_withheld(desk, clock, site, caplog):
    ship(desk)
    ship(desk, ZEN, MONDAY + DAY).unlink()
    desk.refresh()
    set_time(clock, "2027-02-01T00:00Z")
    with caplog.at_level("INFO", "editor.desk.schedule"):
        publish(desk, site)
    assert f"Wrote {PIN}, which the site did not have" in caplog.text
    assert f"Wrote {NAME}, which the site did not have" in caplog.text
    assert "Withheld 2027-01-05-mini.json. It was approved, but the file is gone." in caplog.text


def test_no_puzzle_is_published_without_its_word_list(desk, site):
    ship(desk, date=desk.today)
    (desk.workspace.approved / PIN).write_text("{}")
    [note] = publish(desk, site).withheld
    assert PIN in note.message
    assert files_in(site) == []


def test_a_stray_puzzle_on_the_site_is_named_but_never_removed(desk, site):
    ship(desk)
    old_puzzle(site, NAME)
    (site / "index.json").write_text("{}")
    assert (publish(desk, site).strays, files_in(site)) == ([NAME], [NAME, "index.json"])


def test_an_adopted_puzzle_stays_in_the_form_that_its_game_has(desk, site):
    path = old_puzzle(site)
    before = path.read_bytes()
    adopt(desk, site)
    assert (publish(desk, site).unchanged, path.read_bytes()) == (1, before)


def test_the_workspace_is_not_a_place_to_publish(desk):
    workspace = desk.workspace
    for folder in (workspace.root, workspace.approved, workspace.queue / "site", workspace.house):
        with pytest.raises(BadInput, match="part of the workspace"):
            publish(desk, folder)


def test_a_file_is_no_place_to_publish(desk, tmp_path):
    (tmp_path / "words.csv").touch()
    with pytest.raises(BadInput, match="is a file"):
        publish(desk, tmp_path / "words.csv")


@pytest.mark.parametrize(
    ("change", "is_sound"),
    [
        (lambda p: None, True),
        (lambda p: p.clear(), False),
        (lambda p: p["bonus"].append("zebra"), False),
        (lambda p: p.update(date="2020-01-01"), False),
    ],
)
def test_a_file_with_no_record_is_published_only_if_it_verifies(desk, site, change, is_sound):
    puzzle = read(ship(desk)) | {"date": desk.today.isoformat()}
    change(puzzle)
    desk.workspace.puzzle_file(desk.today, "mini").write_text(json.dumps(puzzle))
    desk.refresh()
    result = publish(desk, site)
    assert (bool(result.copied), bool(result.withheld)) == (is_sound, not is_sound)
    assert ("mini" in [cell.mode for cell in slots_not_ready(desk, desk.today, 1)]) is not is_sound


@pytest.mark.parametrize("content", ["", "{", '{"a": 1}', "<html>"])
def test_a_file_that_is_not_known_is_never_replaced(desk, site, tmp_path, content):
    original = old_puzzle(tmp_path / "old")
    adopt(desk, tmp_path / "old")
    names = [original.name, ship(desk, ZEN, desk.today).name]
    site.mkdir(parents=True)
    for name in names:
        (site / name).write_text(content)
    assert [note.file for note in publish(desk, site).withheld] == names
    assert [(site / name).read_text() for name in names] == [content, content]
    (site / original.name).unlink()
    assert publish(desk, site).copied == [original.name]
    assert (site / original.name).read_bytes() == original.read_bytes()


@pytest.mark.parametrize("has_its_list", [True, False])
def test_a_published_folder_is_adopted_with_the_lists_that_it_pins(
    desk, site, tmp_path, has_its_list
):
    set_house(desk, "lexicon", "zen", "added")
    path = ship(desk, ZEN, desk.today)
    publish(desk, site)
    if not has_its_list:
        shutil.rmtree(site / "lexicons")
    (other := Workspace(tmp_path / "other")).initialise()
    found = adopt(Desk(other), site).verification.faults
    pinned = read(other.approved / path.name)["lexicon"]
    wanted = (read(path)["lexicon"], 0) if has_its_list else (ENABLE_VERSION, 1)
    assert (pinned, len(found)) == wanted
