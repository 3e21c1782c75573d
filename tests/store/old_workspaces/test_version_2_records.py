"""A workspace with version 2 of records, and one of each action, opens whole."""

import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import slot_history, verifying
from editor.words.house import HouseList
from tests.store.old_workspaces.frozen import FIXTURES, copy_of, restore_word_lists
from tests.store.write_steps import contents
from tests.support import approve, puzzle

NAME = "workspace-v2"
HOUSE_VERSION = "house-56487f08729c"
REOPENED = "2099-01-06-mini-396ce1"
RETYPED = "2099-01-08-mini-ce2e81"


@pytest.fixture
def desk(tmp_path, clock):
    return Desk(copy_of(NAME, tmp_path), now=clock)


def test_it_opens_with_its_queue_and_settings_and_is_not_changed(desk):
    assert desk.problems == []
    assert (desk.settings.require_sign_off, desk.settings.curve.monday) == (True, "hard")
    assert set(desk.reviews) == {REOPENED, "2099-01-07-mini-57b8aa", RETYPED}
    assert desk.evaluate(desk.review(REOPENED)).entries["pie"].verdict == "bonus"
    assert desk.evaluate(desk.review(RETYPED)).letters == tuple("bigfoxham")
    assert contents(desk.workspace.root) == contents(FIXTURES / NAME)


def test_every_kind_of_record(desk):
    def story(date):
        events = slot_history.history(desk, dt.date.fromisoformat(date), "mini")
        return [(event.action, event.editor, event.revision) for event in events]

    assert story("2020-03-02") == [("adopt", "ada", 1)]
    assert story("2099-01-05") == [("approve", "ada", 1), ("amend", "quinn", 2)]
    assert story("2099-01-06") == [("approve", "ada", 1), ("reopen", "ada", 1)]
    assert story("2099-01-07") == [("reject", "ada", None)]
    assert approve(desk, REOPENED).revision == 2


def test_rulings_and_house_lists(desk):
    rulings = {
        word: (ruling.judgement.verdict, ruling.judgement.reason)
        for (_, word), ruling in desk.context.rulings.items()
    }
    # The ruling on PINE was undone.
    assert rulings == {
        "cod": ("bonus", "a fish"),
        "dog": ("bonus", "a player asked"),
        "lane": ("bonus", "too odd"),
    }
    assert desk.house_values == {
        HouseList.KIDS_MARKS: {"opine": "too hard"},
        HouseList.GRADES: {"dope": "sensitive"},
        HouseList.LEXICON: {"vlog": "added"},
    }
    assert desk.context.vocabulary.lexicon.version == HOUSE_VERSION


def test_its_puzzles_are_verified_with_the_lexicons_that_they_pin(desk):
    pinning = puzzle(desk.workspace, "2099-01-09-mini")
    assert (pinning["lexicon"], "vlog" in pinning["bonus"]) == (HOUSE_VERSION, True)
    restore_word_lists(desk.workspace, HOUSE_VERSION)
    result = verifying.verify(desk)
    # The adopted puzzle came with this fault.
    [fault] = result.faults
    assert (result.checked, fault.file) == (3, "2020-03-02-mini.json")
    assert "AXE, AXED, DARE" in fault.message
