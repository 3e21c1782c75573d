"""Adopting puzzles that were made without Handcap."""

import datetime as dt

import pytest

from editor.desk.qa import revisions, slot_history
from editor.desk.qa.adopting import adopt
from editor.desk.qa.why import why
from editor.desk.reports.clues import Clues
from editor.desk.reports.searching import Search
from editor.desk.schedule import calendar
from editor.exchange.dates import DateOrder
from editor.games.published import Blame
from editor.messages.errors import BadInput
from editor.words.lexicon import ENABLE_VERSION
from editor.words.verdict import Verdict
from tests.desk.shipping import NAME, RUDE, TREE, ZEN, faults, old_puzzle, read, ship
from tests.support import MONDAY, codes, queued

THEN = dt.date(2024, 3, 5)
ADOPTED = "2024-03-05-mini.json"


@pytest.fixture
def old(tmp_path):
    return tmp_path / "old"


def fault_text(adoption):
    return " ".join(note.message for note in adoption.verification.faults)


def test_a_minimal_file_is_completed_and_its_source_left_alone(desk, old):
    source = old_puzzle(old, "x.json", Date="5 March 2024", MODE="Mini", theme="spring")
    before = source.read_bytes()
    assert adopt(desk, old).adopted == [ADOPTED]
    puzzle = read(desk.workspace.approved / ADOPTED)
    assert puzzle.pop("difficulty").keys() == {"score", "label"}
    assert puzzle == {
        "schema": 1,
        "game": "grid",
        "date": "2024-03-05",
        "mode": "mini",
        "revision": 1,
        "size": 3,
        "min_length": 3,
        "letters": ["gre", "ste", "aln"],
        "theme": "spring",
        "listed": ["green", "tree"],
        "bonus": ["erg"],
        "points": {"listed": 18, "bonus": 3},
        "paths": {"green": [0, 1, 2, 5, 8], "tree": [4, 1, 2, 5]},
        "lexicon": ENABLE_VERSION,
        "lexicon_assumed": True,
    }
    assert source.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("Mini_20240305.JSON", "mini"),
        ("2024/2024-03-05-mini.json", "mini"),
        ("mini/2024/03/05.json", "mini"),
        ("puzzle 117 2024.3.5 KidsMini.json", "kids-mini"),
        ("kids/2024_03_05_mini.json", "kids-mini"),
        ("05-03-2024-mini-kids.json", "kids-mini"),
    ],
)
def test_date_and_mode_may_come_from_the_name(desk, old, name, mode):
    old_puzzle(old, name)
    assert adopt(desk, old, {"date_order": DateOrder.DAY_FIRST}).adopted == [
        f"2024-03-05-{mode}.json"
    ]


def test_a_file_that_cannot_be_placed_is_left_out_and_stops_nothing(desk, old):
    wanted = {
        "05-03-2024-mini.json": "is ambiguous",
        "2024-03-07-kids-mega.json": "no Kids Mega",
        "mini.json": 'gives a "date"',
        "z/2024-03-05-mini.json": "same date and mode",
    }
    for name in [ADOPTED, *wanted, ".git/2024-03-10-mini.json"]:
        old_puzzle(old, name)
    old_puzzle(old, "2024-03-08-mini.json", bonus=None)
    old_puzzle(old, "2024-03-09-mini.json").write_text("{")
    wanted |= {"2024-03-08-mini.json": 'no "bonus"', "2024-03-09-mini.json": "not valid JSON"}
    adoption = adopt(desk, old)
    assert adoption.adopted == [ADOPTED]
    assert {note.file for note in adoption.left_out} == wanted.keys()
    for file, message in adoption.left_out:
        assert wanted[file] in message


def test_faults_are_reported_and_kept(desk, old):
    lists = {"listed": ["shirt", "zebra"], "bonus": ["shirt", "shit", "shrt"]}
    old_puzzle(old, letters=RUDE, points={"listed": 1, "bonus": 13}, **lists)
    old_puzzle(old, "2024-03-06-mini.json", letters="GRE/STE")
    adoption = adopt(desk, old)
    wanted = [
        "ZEBRA needs Z",
        "SHIRT is both",
        "SHIT may not",
        "SHRT is not in",
        "listed points",
        "Missing words that can be traced and that nobody discarded: ALE",
        "needs 9 letters",
    ]
    assert [fault for fault in wanted if fault not in fault_text(adoption)] == []
    puzzle = read(desk.workspace.approved / ADOPTED)
    assert ({key: puzzle[key] for key in lists}, puzzle["points"]["listed"]) == (lists, 1)
    assert faults(desk) == [f"{note.file}: {note.message}" for note in adoption.verification.faults]


def test_a_name_at_odds_with_the_content_is_a_fault(desk, old):
    old_puzzle(old, date="2024-03-04")
    old_puzzle(old, "mini_20240310.json", letters=ZEN, date="2024-03-11T00:00:00Z")
    adoption = adopt(desk, old)
    assert adoption.adopted == [ADOPTED, "2024-03-11-mini.json"]
    assert 'Its name says 2024-03-05, but its "date" is "2024-03-04"' in fault_text(adoption)
    assert "mini_20240310.json, whose name gives another date" in fault_text(adoption)


def test_adopting_twice_changes_nothing_and_replaces_nothing(desk, old):
    ours = ship(desk, ZEN)
    old_puzzle(old)
    old_puzzle(old, NAME)
    adopt(desk, old)
    before = {path: path.read_bytes() for path in desk.workspace.approved.glob("*.json")}
    again = adopt(desk, old)
    assert (again.adopted, again.already) == ([], 1)
    assert again.left_out == [(NAME, f"approved/{NAME} is already taken, and was kept.")]
    assert {path: path.read_bytes() for path in before} == before
    assert read(ours)["letters"] == ["zen", "bot", "ars"]


def test_files_are_adopted_where_they_stand(desk):
    ship(desk, ZEN)
    path = old_puzzle(desk.workspace.approved)
    before = path.read_bytes()
    desk.refresh()
    adoption = adopt(desk, desk.workspace.approved)
    assert (adoption.adopted, adoption.already, adoption.left_out) == ([ADOPTED], 1, [])
    assert path.read_bytes() == before
    assert [fault.split(": ")[1] for fault in faults(desk)] == [
        "Missing words that can be traced and that nobody discarded"
    ]
    assert why(desk, "tree", THEN, "mini").explanation.answer == "listed"
    revisions.amend(desk, THEN, "mini", "steel", Verdict.BONUS, "was missing")
    assert (read(path)["bonus"], read(path)["revision"]) == (["erg", "steel"], 2)


def test_adopted_puzzles_are_seen_by_why_the_calendar_checks_and_history(desk, old):
    old_puzzle(old)
    adopt(desk, old)
    missing = why(desk, "steel", THEN, "mini").explanation
    assert (missing.answer, missing.blame) == ("missing_from_file", Blame.FILE)
    assert "assumed" in missing.detail
    assert "assumed" in why(desk, "stel", THEN, "mini").explanation.detail
    assert Search(desk).answers("tree", Clues(board=TREE))[0].date == THEN
    assert [c.mode for c in calendar.cells(desk, THEN, 1) if c.state == "approved"] == ["mini"]
    assert "repeat" in codes(desk.assess(queued(desk, letters="ASG/LTR/NEE", mode="mini")))
    assert [event.action for event in slot_history.history(desk, THEN, "mini")] == ["adopt"]


def test_a_repeat_of_a_puzzle_already_here_is_reported(desk, old):
    ship(desk)
    old_puzzle(old)
    assert f"It repeats the board of {NAME}." in fault_text(adopt(desk, old))


def test_no_player_is_told_that_an_obscenity_should_have_counted(desk, old):
    old_puzzle(old, letters=RUDE, listed=["shirt"], bonus=[])
    assert "SHIT" not in fault_text(adopt(desk, old))
    explanation = why(desk, "shit", THEN, "mini").explanation
    assert (explanation.answer, explanation.blame, explanation.remedy) == (
        "missing_from_file",
        Blame.CHOICE,
        None,
    )
    assert explanation.message == "SHIT can be traced, but this puzzle does not accept it."


def test_a_future_puzzle_can_be_reopened(desk, old):
    old_puzzle(old, NAME)
    adopt(desk, old)
    record = revisions.reopen(desk, MONDAY, "mini")
    assert desk.evaluate(desk.review(record.restored_as)).words(Verdict.LISTED) == ["green", "tree"]


def test_a_folder_with_nothing_to_adopt_is_refused(desk, old):
    with pytest.raises(BadInput, match="not a folder"):
        adopt(desk, old)
    old.mkdir()
    with pytest.raises(BadInput, match=r"holds no \.json files"):
        adopt(desk, old)
