"""A workspace made by release 4b0dad0 (0.3.0), with one of each thing that it could store."""

import datetime as dt
import json

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import slot_history, verifying
from editor.desk.schedule.publishing import publish
from editor.words.house import HouseList
from tests.store.old_workspaces.frozen import FIXTURES, copy_of, restore_word_lists
from tests.store.write_steps import contents
from tests.support import approve, puzzle

NAME = "workspace-4b0dad0"
HOUSE_VERSION = "house-56487f08729c"
DAY = dt.date(2099, 1, 5)


@pytest.fixture
def desk(tmp_path):
    return Desk(copy_of(NAME, tmp_path), now=lambda: dt.datetime(2099, 1, 5, tzinfo=dt.UTC))


def history(desk, date, mode="mini"):
    events = slot_history.history(desk, dt.date.fromisoformat(date), mode)
    return [(event.action, event.editor, event.revision) for event in events]


def test_it_opens_with_its_queue_and_no_file_is_changed(desk):
    assert (desk.problems, desk.conflicts) == ([], [])
    assert {name: str(review.date) for name, review in desk.reviews.items()} == {
        "again": "2099-01-06",
        "held": "2099-01-07",
        "theirs": "2099-01-08",
        "2099-01-09-mini-2404f4": "2099-01-09",
    }
    for review in desk.reviews.values():
        desk.assess(review)
    assert contents(desk.workspace.root) == contents(FIXTURES / NAME)


def test_the_bands_table_outranks_a_modes_own_band(desk):
    bands = {name: desk.catalog.modes[name].band for name in ("mini", "quick", "classic", "mega")}
    assert bands == {"mini": (8, 26), "quick": (4, 44), "classic": (30, 70), "mega": (50, 110)}
    assert desk.evaluate(desk.review("held")).band == (8, 26)
    assert (desk.settings.seed, desk.settings.modes) == (11, ("mini", "quick", "ladder"))


def test_a_held_draft_has_both_editors_notes_and_moves(desk):
    draft = desk.review("held").draft
    assert draft.held
    assert [(note.editor, note.text) for note in draft.notes] == [
        ("ada", "Ask Pat."),
        ("pat", "Is CUP fair?"),
    ]
    moves = {word: (move.verdict, move.once) for word, move in draft.work.moves.items()}
    assert moves == {"cup": ("bonus", True), "cop": ("bonus", False)}
    assert history(desk, "2099-01-07") == [("settle", "ada", None)]


def test_a_proposal_in_the_games_keys_keeps_its_draft(desk):
    board = desk.evaluate(desk.review("theirs"))
    assert sorted(entry.word for entry in board.listed) == ["big", "fob", "fox", "ham"]


def test_every_kind_of_record(desk):
    assert history(desk, "2020-01-07") == [("adopt", "ada", 1)]
    assert history(desk, "2099-01-05") == [("approve", "ada", 1), ("amend", "quinn", 2)]
    assert history(desk, "2099-01-05", "ladder") == [("approve", "ada", 1)]
    assert history(desk, "2099-01-06") == [
        ("approve", "ada", 1),
        ("undo", "ada", 1),
        ("approve", "ada", 2),
        ("reopen", "ada", 2),
    ]
    [rejection] = [record for record in desk.records.in_force if record.action == "reject"]
    assert (rejection.id, desk.records.record(rejection).reason) == ("dull", "too few words")
    assert [note.text for note in desk.archive.record(DAY, "mini").draft.notes] == ["Good to go."]
    assert approve(desk, "again").revision == 3


def test_rulings_house_lists_and_the_theme_plan(desk):
    rulings = {
        word: (ruling.judgement.verdict, ruling.judgement.reason, ruling.editor)
        for (_, word), ruling in desk.context.rulings.items()
    }
    assert rulings == {
        "fug": ("discard", "too odd", "ada"),
        "lane": ("bonus", "too odd", "ada"),
        "wig": ("bonus", "a player asked", "quinn"),
    }
    # KNIFE was graded sensitive and then grim, and neither change has "replaces".
    assert desk.house_values == {
        HouseList.GRADES: {"knife": "grim"},
        HouseList.KIDS_MARKS: {"frog": "fine"},
        HouseList.LEXICON: {"vlog": "added"},
    }
    assert desk.context.vocabulary.lexicon.version == HOUSE_VERSION
    [(slot, theme)] = desk.plans.themes.items()
    assert slot == (dt.date(2099, 1, 10), "mini")
    assert (theme.title, theme.words) == ("Winter", ("snow", "sled"))


def test_verify_finds_what_the_release_found(desk):
    restore_word_lists(desk.workspace, HOUSE_VERSION)
    assert puzzle(desk.workspace, "2099-01-05-quick")["lexicon"] == HOUSE_VERSION
    result = verifying.verify(desk)
    # The adopted puzzle came with this fault.
    [fault] = result.faults
    assert (result.checked, fault.file) == (4, "2020-01-07-mini.json")
    assert "HIM, HIP, HIPS" in fault.message


def test_its_puzzles_are_published_in_the_games_format(desk, tmp_path):
    restore_word_lists(desk.workspace, HOUSE_VERSION)
    publish(desk, tmp_path / "www")
    assert json.loads((tmp_path / "www/mini/2099-01-05.json").read_bytes()) == {
        "printDate": "2099-01-05",
        "board": {"tiles": list("FUZWIGHBY")},
        "requiredWords": ["BIG", "BIZ", "FIB", "FIG", "WHIZ", "WIZ"],
        "bonusWords": ["FIZ", "GIB", "WHIG", "WIG", "ZIG"],
    }
    ladder = json.loads((tmp_path / "www/2099-01-05-ladder.json").read_bytes())
    assert ladder["route"] == ["halt", "hall", "fall", "fell", "feel", "feet"]
