"""`verify` finds and names every kind of damage, with and without the records."""

import contextlib
import json
import shutil

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions, slot_history
from editor.desk.qa.adopting import adopt
from editor.desk.qa.verifying import verify
from editor.desk.qa.why import why
from editor.desk.schedule.publishing import publish
from editor.games.grid.formats import GridPuzzle
from editor.messages.errors import BadInput, HandcapError
from editor.store.workspace import Workspace
from editor.words.verdict import Verdict
from tests.desk.shipping import (
    DAY,
    KIDS,
    NAME,
    RUDE,
    TREE,
    ZEN,
    damage,
    discard,
    faults,
    read,
    set_house,
    ship,
)
from tests.support import MONDAY


def with_bonus(word):
    return lambda puzzle: puzzle.update(bonus=sorted([*puzzle["bonus"], word]))


DAMAGE = [
    (lambda p: p.pop("difficulty"), "difficulty: it is missing"),
    (
        lambda p: p.update(difficulty="Hard"),
        'must be an object with "score" and "label", not "Hard"',
    ),
    (lambda p: p.update(letters=7), "letters: it must be a list, not 7"),
    (lambda p: p.update(revision=0), "revision: it must be at least 1, not 0"),
    (lambda p: p.update(schema="1"), 'schema: it must be 1, not "1"'),
    (lambda p: p.update(schema=True), "schema: it must be 1, not true"),
    (lambda p: p.update(schema=2), "from a newer Handcap"),
    (lambda p: p.update(game="ladder"), 'game: it must be "grid", not "ladder"'),
    (lambda p: p.pop("mode"), 'no "mode"'),
    (lambda p: p.update(date="2027-01-05"), 'says 2027-01-04, but its "date" is "2027-01-05"'),
    (lambda p: p.update(mode="kids-mini"), 'says mini, but its "mode" is "kids-mini"'),
    (lambda p: p.update(size=4), '"size" is "4", but that of Mini is 3'),
    (lambda p: p.update(min_length=4), '"min_length" is "4", but that of Mini is 3'),
    (lambda p: p["letters"].pop(), "needs 9 letters"),
    (lambda p: p.update(letters=["shiartlen"]), "not in the 3 rows"),
    (with_bonus("at"), "AT is too short"),
    (with_bonus("zebra"), "ZEBRA needs Z and B"),
    (with_bonus("sin"), "SIN stops after S"),
    (with_bonus("tree"), "TREE would use a tile twice"),
    (with_bonus("it's"), '"IT\'S" is not a word'),
    (with_bonus("Tern"), "TERN is not written in lower case"),
    (with_bonus("shrt"), "SHRT is not in the word list that it uses"),
    (with_bonus("shirt"), "SHIRT is both listed and bonus"),
    (with_bonus("tern"), "TERN twice"),
    (with_bonus("shit"), "SHIT may not ship"),
    (lambda p: p["bonus"].reverse(), "not sorted"),
    (lambda p: p["paths"].pop("shirt"), "SHIRT has no stored path"),
    (lambda p: p["paths"]["shirt"].reverse(), "does not spell SHIRT"),
    (lambda p: p["paths"].update(tern=[5, 7, 4, 8]), "TERN has a path but is not listed"),
    (lambda p: p["paths"].update(shirt=list("01234")), '"paths" has 4 other faults'),
    (lambda p: p["points"].update(listed=1), "listed points do not match"),
    (lambda p: p["points"].update(bonus=1), "bonus points do not match"),
    (lambda p: p.pop("word_of_the_day"), "no Word of the Day"),
    (lambda p: p.update(word_of_the_day="shirt"), "SHIRT, is not one of the bonus words"),
    (
        lambda p: p.update(lexicon="house-0123456789ab"),
        "word list that it was approved with cannot be read",
    ),
]


@pytest.fixture(params=["with records", "bare"])
def folder(request, desk, tmp_path):
    """Holds one good puzzle."""
    ship(desk, RUDE)
    if request.param == "bare":
        return shutil.copytree(desk.workspace.approved, tmp_path / "copy")
    return desk.workspace.approved


def test_each_kind_of_damage_is_found_and_named(desk, folder):
    good = (folder / NAME).read_bytes()
    assert faults(desk, folder) == []
    for change, fault in DAMAGE:
        (folder / NAME).write_bytes(good)
        damage(folder / NAME, change)
        reported = faults(desk, folder)
        assert any(line.startswith(NAME) and fault in line for line in reported), (fault, reported)


def test_no_fault_hides_another(desk, folder):
    def wreck(puzzle):
        puzzle.update(mode="maxi", letters=["shi"], word_of_the_day="tire", size=9)
        puzzle["bonus"] += ["shit", "shrt", 7, "shirt"]
        del puzzle["paths"]["tire"]

    damage(folder / NAME, wreck)
    (folder / "2027-01-01-mini.json").write_text("{")
    (folder / "2027-01-02-mini.json").write_text("[]")
    reported = " ".join(faults(desk, folder))
    wanted = [
        "01-mini.json: It is not valid JSON",
        "02-mini.json: It must hold one JSON object",
        '"maxi"',
        "needs 9 letters",
        '"size"',
        "must be text in quotes, not 7",
        "SHIT may not ship",
        "SHRT is not in",
        "SHIRT is both",
        "TIRE has no stored path",
        "Word of the Day, TIRE",
    ]
    assert [fault for fault in wanted if fault not in reported] == []


def test_a_file_must_be_named_and_saved_as_games_expect(desk, folder):
    text = (folder / NAME).read_text()
    (folder / "monday.json").write_text(text)
    (folder / NAME).write_text(text, "utf-16")
    reported = faults(desk, folder)
    assert "monday.json: Its name is not DATE-MODE.json." in reported
    assert f"{NAME}: It is not saved as UTF-8, which games expect." in reported


def test_a_damaged_word_list_is_a_fault(desk, folder):
    [pin] = (folder / "lexicons").glob("*.json")
    pin.write_text(pin.read_text().replace('"zebra",', ""))
    assert faults(desk, folder) == [
        f"lexicons/{pin.name}: It is damaged: its words have changed since it was published."
    ]


def test_a_rotated_board_is_a_repeat(desk):
    ship(desk, TREE)
    ship(desk, "ASG/LTR/NEE", MONDAY + DAY)
    assert faults(desk) == [f"2027-01-05-mini.json: It repeats the board of {NAME}."]


def test_kids_puzzles_have_rules_of_their_own(desk):
    path = ship(desk, KIDS, mode="kids-mini")
    assert faults(desk) == []
    damage(path, with_bonus("damn"))
    damage(path, lambda puzzle: puzzle.update(word_of_the_day="dean"))
    reported = " ".join(faults(desk))
    assert "DAMN may not ship (unsuitable for Kids)" in reported
    assert "A Kids puzzle has no Word of the Day, but this has DEAN" in reported


def test_some_faults_are_found_only_with_the_records(desk, tmp_path):
    def drop_ergs(puzzle):
        puzzle["bonus"].remove("ergs")
        puzzle["points"]["bonus"] -= 4

    path = ship(desk, edits=[discard("erg")])
    assert (faults(desk), verify(desk).skipped) == ([], ())
    damage(path, drop_ergs)
    ship(desk, ZEN, MONDAY + DAY).unlink()
    stranger = ship(desk, RUDE, MONDAY + 2 * DAY)
    next(desk.workspace.records.rglob("2027-01-06-mini.*")).unlink()
    assert faults(desk) == [
        f'{NAME}: It differs from what was approved: in "bonus" (ERGS), "points".',
        f"{NAME}: Missing words that can be traced and that nobody discarded: ERGS.",
        f'{stranger.name}: It was never approved in Handcap. If it is yours, run "handcap adopt".',
        "2027-01-05-mini.json: It was approved, but the file is gone.",
    ]
    bare = verify(desk, shutil.copytree(desk.workspace.approved, tmp_path / "copy"))
    assert (bare.checked, bare.faults) == (2, [])
    assert "not checked: traceable words that are missing" in bare.summary


def test_difficulty_is_never_worked_out_again(desk, folder):
    damage(folder / NAME, lambda puzzle: puzzle.update(difficulty={"score": 0, "label": "hard"}))
    changed = [f'{NAME}: It differs from what was approved: in "difficulty".']
    assert faults(desk, folder) == (changed if folder == desk.workspace.approved else [])


def test_a_word_blocked_since_approval_is_an_advisory(desk, folder):
    set_house(desk, "grades", "shirt", "blocked")
    result = verify(desk, folder)
    [advisory] = result.advisories
    assert (result.faults, advisory.file) == ([], NAME)
    assert advisory.message.startswith("SHIRT has been barred since approval")


def test_another_workspace_is_verified_with_its_own_records(desk, tmp_path):
    damage(ship(desk), lambda puzzle: puzzle.update(revision=5))
    other = Desk(Workspace(tmp_path / "other"))
    assert faults(other, desk.workspace.root) == [
        f'{NAME}: It differs from what was approved: in "revision".'
    ]


def test_an_empty_or_absent_folder_is_not_passed_in_silence(desk, tmp_path):
    assert "no puzzle files" in verify(desk, tmp_path).summary
    with pytest.raises(BadInput, match="not a folder"):
        verify(desk, tmp_path / "nowhere")


def test_verifying_can_be_stopped(desk):
    ship(desk)
    assert verify(desk, is_cancelled=lambda: True).summary.startswith("Stopped after 0 puzzles")


KEYS = [field.alias or name for name, field in GridPuzzle.model_fields.items()]
TEXT = st.sampled_from(["tree", "erg", "TREE", "é", "", "classic", "../x", "\0"]) | st.text(
    max_size=4
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.parametrize("key", KEYS)
@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@example(value=10**30)
@example(value=2**64 - 1)
@example(value=["tree", "é", "", "Erg"])
@example(value={"tree": [[]], "listed": None})
@given(value=VALUES)
def test_no_value_in_any_key_crashes_anything(desk, clock, tmp_path, key, value):
    original = tmp_path / "original"
    if not original.exists():
        ship(desk, date=clock.time.date())
        shutil.copytree(desk.workspace.records, original)
        shutil.copy(next(desk.workspace.approved.glob("*.json")), tmp_path / "good.json")
    shutil.rmtree(desk.workspace.records)
    shutil.copytree(original, desk.workspace.records)
    date, good = clock.time.date(), read(tmp_path / "good.json")
    text = json.dumps(good | {key: value})
    desk.workspace.puzzle_file(date, "mini").write_text(text)
    assert faults(desk), "Any change, if only of layout, is a fault."
    assert [note.file for note in publish(desk, tmp_path / "site").withheld] == [
        f"{date}-mini.json"
    ]

    for word in ("tree", "erg", "stel"):
        with contextlib.suppress(HandcapError):
            assert why(desk, word, date, "mini").message
    with contextlib.suppress(HandcapError):
        revisions.amend(desk, date, "mini", "tree", Verdict.BONUS, "too hard")
    desk.refresh()
    assert desk.problems == []
    assert verify(desk).checked == 1
    assert slot_history.history_lines(desk, date, "mini")


def test_no_value_in_any_key_crashes_an_adoption(desk, tmp_path):
    good = {"letters": TREE, "listed": ["tree"], "bonus": ["erg"], "mode": "mini"}
    deep = json.loads("[" * 19 + "]" * 19)
    values = [None, 10**30, "é", ["", "é", "tr ee"], {"a": [1]}, deep]
    files = [good | {key: value} for key in KEYS for value in values]
    (tmp_path / "old").mkdir()
    for days, fields in enumerate(files):
        (tmp_path / "old" / f"{MONDAY + days * DAY}-mini.json").write_text(json.dumps(fields))
    adoption = adopt(desk, tmp_path / "old")
    assert len(adoption.adopted) + len(adoption.left_out) == len(files)
    assert (desk.problems, adoption.verification.checked) == ([], len(adoption.adopted))
