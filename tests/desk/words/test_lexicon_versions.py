"""Changing the lexicon, while each approved puzzle keeps the version that it pinned."""

import shutil

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa.why import why
from editor.desk.words import house
from editor.desk.words.lexicon_change import lexicon_change
from editor.messages.errors import BadInput
from editor.store import pins
from editor.words.lexicon import ENABLE_VERSION, lexicon_of
from tests.desk.shipping import DAY, KIDS, NAME, TREE, ZEN, damage, faults, read, set_house, ship
from tests.support import MONDAY, queued

OTHER_ZEN = "ZEN/BOT/ARD"


def changed(desk, *words, add=True):
    change = lexicon_change(desk, words, add=add)
    house.change(desk, change.lines)
    return change


def answer(desk, word, date=MONDAY):
    return why(desk, word, date, "mini").explanation.answer


def test_a_change_is_shown_before_it_is_made(desk):
    queued(desk, "zen", letters=ZEN, mode="mini")
    queued(desk, "tree", letters=TREE, mode="mini")
    change = lexicon_change(desk, ["ZEN", "email", "tree"], add=True)
    assert change.describe()[:5] == [
        "Adds EMAIL and ZEN",
        "No change is needed for TREE",
        "Players will also try EMAILED, EMAILING and EMAILS",
        "It changes 1 queued board:",
        "  zen gains ZEN",
    ]
    assert desk.context.vocabulary.lexicon.version == ENABLE_VERSION
    house.change(desk, change.lines)
    assert desk.context.vocabulary.lexicon.version == change.version != ENABLE_VERSION
    assert changed(desk, "zen", "email", add=False).version == ENABLE_VERSION


def test_one_bad_word_changes_nothing(desk):
    with pytest.raises(BadInput, match='"e-mail" is not a word'):
        changed(desk, "zen", "e-mail")
    assert "zen" not in desk.context.vocabulary.lexicon


@pytest.fixture
def two_versions(desk):
    """Monday pins ENABLE, and Tuesday a house version with ZEN and without ZONE."""
    first = ship(desk, ZEN)
    before = first.read_bytes()
    changed(desk, "zen")
    version = changed(desk, "zone", add=False).version
    assert read(ship(desk, OTHER_ZEN, MONDAY + DAY))["lexicon"] == version
    assert first.read_bytes() == before
    return version


def assert_each_keeps_its_own(desk):
    assert [answer(desk, word) for word in ("zen", "zone")] == ["not_in_lexicon", "listed"]
    assert answer(desk, "zen", MONDAY + DAY) in ("listed", "bonus")
    assert answer(desk, "zone", MONDAY + DAY) == "not_in_lexicon"
    assert faults(desk) == []


@pytest.mark.usefixtures("two_versions")
def test_each_puzzle_is_judged_by_the_version_that_it_pinned(desk, tmp_path):
    assert "A later version of the word list has it" in why(desk, "zen", MONDAY, "mini").notes[0]
    changed(desk, "zen", add=False)
    assert why(desk, "zen", MONDAY, "mini").notes == ()
    assert_each_keeps_its_own(desk)
    assert faults(desk, shutil.copytree(desk.workspace.approved, tmp_path / "copy")) == []


@pytest.mark.usefixtures("two_versions")
def test_versions_outlast_an_upgrade_of_handcaps_own_data(desk, monkeypatch):
    upgraded = lexicon_of("enable", ["zen"])
    monkeypatch.setattr(pins, "ENABLE_VERSION", upgraded.version)
    monkeypatch.setattr(pins, "load_enable", lambda: upgraded)
    monkeypatch.setattr(pins, "house_lexicon", lambda added, removed: upgraded)
    assert_each_keeps_its_own(Desk(desk.workspace, now=desk.now))


def test_a_lost_word_list_is_a_fault_but_why_can_still_answer(desk, two_versions):
    pins.pin_file(desk.workspace.approved, two_versions).unlink()
    fresh = Desk(desk.workspace, now=desk.now)
    assert answer(fresh, "zone", MONDAY + DAY) == "not_in_lexicon"
    assert [fault.split(":")[0] for fault in faults(fresh)] == [f"lexicons/{two_versions}.json"]


def test_a_lexicon_key_cannot_name_a_path(desk):
    (desk.workspace.root / "mine.json").write_text('{"words": ["zen"]}')
    damage(ship(desk, ZEN), lambda puzzle: puzzle.update(lexicon="../../mine"))
    with pytest.raises(BadInput, match="not the name of a lexicon version"):
        answer(desk, "zen")
    assert [f.split(":")[0] for f in faults(desk) if "not the name of a lexicon" in f] == [NAME]


def test_a_newly_blocked_word_is_traced_to_the_puzzles_that_carry_it(desk):
    ship(desk, TREE)
    ship(desk, ZEN, MONDAY + DAY)
    ship(desk, KIDS, desk.today, "kids-mini")
    set_house(desk, "kids-marks", "rent", "unsuitable")
    assert [(c.mode, c.word) for c in house.contradicted(desk, ["rent"])] == [
        ("kids-mini", "rent"),
        ("kids-mini", "rents"),
    ]
    set_house(desk, "grades", "steel", "blocked")
    set_house(desk, "grades", "toad", "blocked")
    assert house.contradiction_lines(desk, house.contradicted(desk, ["steel", "toad"])) == [
        "Kids Mini for Tue 1 Dec 2026 has TOAD as listed: amend it.",
        "Mini for Mon 4 Jan 2027 has STEEL as listed: reopen or amend it.",
    ]
