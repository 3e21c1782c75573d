"""Puzzles that must not reach players are withheld, and reported until they are fixed."""

import datetime as dt
import os
import shutil
import stat
import sys

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.desk.schedule.withholding import slots_not_ready
from editor.exchange.site import Folder
from editor.messages.errors import BadInput, Refused
from editor.store.workspace import Workspace
from editor.words.verdict import Verdict
from tests.desk.copies import Git, SyncTool, files_of
from tests.desk.shipping import (
    KIDS,
    NAME,
    RUDE,
    TREE,
    ZEN,
    faults,
    forget_marks,
    old_puzzle,
    read,
    set_house,
    ship,
    withdraw,
)
from tests.games.ladder.support import drop_ladder
from tests.support import MONDAY, approve, puzzle


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www"


def be_due(clock):
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)


def states(desk, site):
    return [item.state for item in compare(desk, Folder(site)).differences]


BARS = [
    (TREE, "mini", "tree", "grades", "blocked"),
    (TREE, "mini", "erg", "grades", "blocked"),
    (KIDS, "kids-mini", "ten", "kids-marks", "unsuitable"),
    (KIDS, "kids-mini", "ten", "grades", "sensitive"),
]


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.parametrize(("letters", "mode", "word", "house_list", "value"), BARS)
def test_a_word_barred_after_approval_fails_until_it_is_amended(
    desk, clock, site, is_served, letters, mode, word, house_list, value
):
    name = ship(desk, letters, mode=mode).name
    be_due(clock)
    if is_served:
        publish(desk, site)
    set_house(desk, house_list, word, value)
    for _ in range(2):
        [fault] = publish(desk, site).report()["withheld"]
        assert fault["file"] == name
        assert (
            f"handcap amend {word} --date {MONDAY} --mode {mode} --to discard" in fault["message"]
        )
    assert (site / name).exists() is is_served
    assert states(desk, site) == ["barred" if is_served else "missing"]
    assert mode in [cell.mode for cell in slots_not_ready(desk, MONDAY, 1)]
    for barred in publish(desk, site).barred:  # with its forms
        revisions.amend(desk, MONDAY, mode, barred.word, Verdict.DISCARD, "unkind")
    assert (publish(desk, site).faults, states(desk, site)) == ([], [])
    assert word not in read(site / name)["listed"] + read(site / name)["bonus"]


def test_a_kids_mark_does_not_hold_back_a_general_puzzle(desk, clock, site):
    ship(desk)
    be_due(clock)
    set_house(desk, "kids-marks", "tree", "unsuitable")
    assert publish(desk, site).faults == []


def test_an_adopted_puzzle_with_a_blocked_word_is_withheld(desk, site, tmp_path):
    adopt(desk, old_puzzle(tmp_path / "old", letters=RUDE, listed=["art"], bonus=["shit"]))
    assert [item.word for item in publish(desk, site).barred] == ["shit"]
    assert not list(site.glob("*.json"))


def test_a_ladder_whose_route_has_a_blocked_word_is_withheld(desk, clock, site):
    drop_ladder(desk.workspace, "cold", "2027-01-04")
    desk.refresh()
    approve(desk, "cold")
    set_house(desk, "grades", puzzle(desk.workspace, "2027-01-04-ladder")["route"][1], "blocked")
    be_due(clock)
    [fault] = publish(desk, site).withheld
    assert "handcap amend held --date 2027-01-04 --mode ladder --to discard" in fault.message


def test_a_blocked_word_elsewhere_in_a_ladders_dictionary_is_named(desk, clock, site):
    drop_ladder(desk.workspace, "cold", "2027-01-04")
    desk.refresh()
    approve(desk, "cold")
    set_house(desk, "grades", "muff", "blocked")
    be_due(clock)
    [note] = publish(desk, site).advisories
    assert note.message.startswith("Its dictionary accepts MUFF")


def test_a_kids_puzzle_with_unmarked_or_too_hard_words_gets_advisories(desk, clock, site):
    ship(desk, KIDS, mode="kids-mini")
    forget_marks(desk)
    set_house(desk, "kids-marks", "ten", "too hard")
    be_due(clock)
    unread, too_hard = (note.message for note in publish(desk, site).advisories)
    assert unread.startswith("nobody has marked")
    assert too_hard.startswith("it requires TEN")


def test_a_house_change_that_cannot_be_read_unblocks_nothing(desk, clock, site):
    ship(desk)
    be_due(clock)
    set_house(desk, "grades", "tree", "blocked")
    [change] = desk.house.folder.iterdir()
    change.write_text("{")
    desk = Desk(desk.workspace, now=clock)
    assert [note.file for note in publish(desk, site).withheld] == [NAME, desk.house.damaged[0].id]
    with pytest.raises(Refused, match="may block a word"):
        compare(desk, Folder(site))
    assert change.name in faults(desk)[0]


@pytest.mark.parametrize("change", ["reopen", "replace", "amend"])
def test_the_site_stops_a_copy_that_has_not_synced_and_reveals_nothing(desk, clock, site, change):
    desk.workspace.settings_file.write_text('published = "../www"\nmodes = ["mini"]')
    ship(desk)
    tool = SyncTool(desk)
    stale = tool.clone(desk, "pat")
    if change == "amend":
        withdraw(desk, "tree")
    else:
        revisions.reopen(desk, MONDAY, "mini")
    if change == "replace":
        approve(desk, "2027-01-04-mini")
    assert publish(desk, site).faults == []
    [(name, content)] = files_of(site).items()
    assert name.startswith(".")
    assert content == b""
    assert "2027" not in name
    assert "mini" not in name
    be_due(clock)
    [fault] = publish(stale, site).withheld
    assert fault.file == NAME
    assert "Sync this copy" in fault.message
    assert len(slots_not_ready(stale, MONDAY, 1)) == 1
    assert not (site / NAME).exists()
    tool.sync(desk, stale)
    if change == "reopen":
        approve(stale, "2027-01-04-mini")
    assert publish(stale, site).faults == []
    assert read(site / NAME)["revision"] == 2


def test_a_stale_copy_reports_a_served_puzzle_that_was_withdrawn_elsewhere(desk, clock, site):
    ship(desk)
    stale = SyncTool(desk).clone(desk, "pat")
    revisions.reopen(desk, MONDAY, "mini")
    be_due(clock)
    publish(stale, site)
    assert len(publish(desk, site).faults) == 1
    assert (len(publish(stale, site).faults), states(stale, site)) == (1, ["unknown"])


def test_a_folder_that_holds_the_workspace_cannot_be_published_to(desk):
    with pytest.raises(BadInput, match="every future answer"):
        publish(desk, desk.workspace.root.parent)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no umask")
def test_a_web_server_can_read_what_is_published_under_any_umask(desk, clock, site):
    ship(desk)
    be_due(clock)
    before = os.umask(0o077)
    try:
        publish(desk, site / "puzzles")
        (site / "puzzles" / NAME).chmod(0o600)  # Publishing again must repair this.
        publish(desk, site / "puzzles")
    finally:
        os.umask(before)
    modes = {(p.is_dir(), stat.S_IMODE(p.stat().st_mode)) for p in [site, *site.rglob("*")]}
    assert modes == {(True, 0o755), (False, 0o644)}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_clone_with_windows_line_ends_works_as_any_other(desk, clock, site, tmp_path):
    (desk.workspace.root / ".gitattributes").write_text("* text=auto\n")
    ship(desk)
    ship(desk, ZEN, MONDAY + dt.timedelta(30))
    git, root = Git(desk), tmp_path / "windows"
    git.run(desk, "clone", "-c", "core.autocrlf=true", str(desk.workspace.root), str(root))
    assert b"\r\n" in (root / "approved" / NAME).read_bytes()
    clone = Desk(Workspace(root), "pat", now=clock)
    be_due(clock)
    assert (faults(clone), publish(clone, site).faults, states(clone, site)) == ([], [], [])
    assert publish(desk, site).copied == []
    assert (site / NAME).read_bytes() == (desk.workspace.approved / NAME).read_bytes()
    revisions.amend(clone, MONDAY, "mini", "tree", Verdict.BONUS, "too plain")
    revisions.reopen(clone, MONDAY + dt.timedelta(30), "mini")
    assert (publish(clone, site).copied, faults(clone)) == ([NAME], [])
