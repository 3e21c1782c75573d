"""`why` explains a reported word, and finds the puzzle that a vague report means."""

import datetime as dt

import pytest

from editor.desk.qa import revisions
from editor.desk.qa.why import why
from editor.desk.reports.clues import Clues
from editor.desk.reports.searching import Search
from editor.games.published import Blame
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict
from tests.desk.shipping import (
    DAY,
    KIDS,
    RUDE,
    TREE,
    ZEN,
    damage,
    discard,
    set_house,
    set_time,
    ship,
)
from tests.support import MONDAY, STAR, cases, queued

PLAIN = {
    "alter": ["there is no R on the board"],
    "stone": ["stops after ST", "no unused O touches the T in row 1, column 2"],
    "pope": ["the one P would be needed twice"],
    "rat": ["Classic needs at least 4 letters"],
    "e-mail": ["never a hyphen, apostrophe"],
    "LANE": ["is accepted", "D2-C1-B2-A2", "reload the game"],
    "zen": ["can be traced", "not in the word list that this puzzle uses"],
    "tree": ["B2-B1-C1-C2 or B2-B1-C2-C1"],
    "texas": ["is accepted", "a name", "not required"],
    "fibre": ["UK spelling of FIBER, which is listed"],
    "qat": ["A1-B1-C1", "Q is a tile by itself"],
    "damn": ["does not accept it", "for children"],
}


@pytest.fixture(autouse=True)
def monday_has_begun(clock):
    clock.time = dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC)


def asked(desk, word, date=MONDAY, mode="mini"):
    return why(desk, word, date, mode)


def slots(found):
    return [(answer.date, answer.mode) for answer in found]


@pytest.mark.parametrize("case", cases("player-reports.tsv"), ids=lambda case: case["word"])
def test_each_sample_report_gets_a_plain_answer(desk, case):
    ship(desk, case["letters"], mode=case["mode"])
    answer = asked(desk, case["word"], mode=case["mode"])
    assert answer.explanation.answer == case["answer"]
    assert [part for part in PLAIN[case["word"]] if part not in answer.message] == []


def test_odd_and_unplayable_words_get_the_right_answer(desk):
    ship(desk)
    for text, code, plain in [
        ("  TrEe\n", "listed", "TREE is accepted"),
        *((text, "not_letters", "A to Z") for text in ("", "it's", "a b", "tr3e", "дом", "\udc80")),
        ("zq", "too_short", "Mini needs at least 3"),
        ("quiz", "missing_letter", "there is no Q or U or I or Z"),
        ("tell", "reuses_tile", "the one L would be needed twice"),
        ("treee", "reuses_tile", "stops after TREE"),
        ("gag", "not_adjacent", "stops after G"),
        ("stel", "not_in_lexicon", "can be traced"),
    ]:
        answer = asked(desk, text)
        assert answer.explanation.answer == code, answer.message
        assert plain in answer.message, answer.message


def test_a_broken_attempt_is_drawn_as_far_as_it_goes(desk):
    ship(desk, STAR, mode="classic")
    drawing = asked(desk, "stone", mode="classic").explanation.drawing
    assert (drawing.paths, drawing.marked, drawing.stuck) == ([(0, 1)], [9], "O")


def test_who_discarded_a_word_is_kept_from_the_player(desk):
    ship(desk, edits=[discard("erg", "a unit nobody knows")])
    ship(desk, KIDS, mode="kids-mini")
    answer = asked(desk, "erg")
    assert answer.explanation.detail == (
        "Discarded by ada on Mon 4 Jan 2027: "
        "moved from bonus, this board only: a unit nobody knows."
    )
    assert answer.message == (
        "ERG can be traced, but this puzzle does not accept it: our editors chose to leave it out."
    )
    assert answer.explanation.remedy is Verdict.BONUS
    by_rule = asked(desk, "damn", mode="kids-mini").explanation
    assert by_rule.detail == (
        "Discarded by Handcap's word lists, on a board approved by ada on Mon 4 Jan 2027: "
        "unsuitable for Kids."
    )
    assert by_rule.remedy is None


def test_todays_lists_change_no_answer(desk):
    ship(desk, RUDE)
    words = ("shit", "tern", "shirt", "tire", "lth")
    before = [asked(desk, word).report() for word in words]
    assert [report["answer"] for report in before[:4]] == ["discarded", "bonus", "listed", "listed"]
    set_house(desk, "grades", "shit", "clean")
    set_house(desk, "grades", "tern", "blocked")
    set_house(desk, "lexicon", "shirt", "removed")
    set_house(desk, "rulings", "tire", "bonus")
    assert [asked(desk, word).report() for word in words] == before
    assert asked(desk, "tern").explanation.remedy is Verdict.DISCARD


def test_a_fault_in_the_file_is_blamed_on_the_file(desk):
    path = ship(desk)
    damage(path, lambda p: (p["listed"].remove("tree"), p["listed"].append("zebra")))
    missing, unplayable = asked(desk, "tree").explanation, asked(desk, "zebra").explanation
    assert (missing.answer, missing.blame) == ("missing_from_file", Blame.FILE)
    assert missing.remedy is Verdict.BONUS
    assert "Its review has it as listed" in missing.detail
    assert (unplayable.answer, unplayable.blame) == ("listed", Blame.FILE)
    path.unlink()
    desk.refresh()
    gone = asked(desk, "tree").explanation
    assert (gone.answer, gone.blame) == ("no_puzzle", Blame.FILE)


def test_a_board_that_is_only_queued_is_answered_as_no_puzzle(desk):
    queued(desk, letters=TREE, mode="mini")
    found = asked(desk, "tree").explanation
    assert (found.answer, found.blame) == ("no_puzzle", Blame.PLAYER)
    assert "queued" in found.detail


def test_a_damaged_file_is_named_and_spoils_no_other_answer(desk, clock):
    clock.time += DAY
    ship(desk, ZEN).write_text("{")
    ship(desk, date=MONDAY + DAY)
    with pytest.raises(BadInput, match=r"approved/2027-01-04-mini\.json"):
        asked(desk, "tree")
    assert asked(desk, "zone", MONDAY + DAY).notes == ()
    found = Search(desk).answers("tree", Clues())
    assert [answer.explanation.answer for answer in found] == ["listed", "no_puzzle"]


def test_neighbouring_days_and_modes_are_noted_for_the_team(desk, clock):
    ship(desk, ZEN)
    ship(desk, TREE, MONDAY - DAY)
    ship(desk, RUDE, MONDAY + DAY)
    ship(desk, KIDS, mode="kids-mini")
    set_time(clock, "2027-01-06T12:00Z")
    assert asked(desk, "tea").detail == (
        "TEA is accepted the day after, in Mini for Tue 5 Jan 2027. "
        "TEA is accepted the same day, in Kids Mini for Mon 4 Jan 2027."
    )
    assert asked(desk, "tree").detail.endswith("the day before, in Mini for Sun 3 Jan 2027.")
    assert "is accepted the" not in asked(desk, "ten").detail  # It is accepted here too.
    assert "in Mini for Mon 4 Jan" in asked(desk, "zebra", mode="mega").detail


def test_a_later_revision_is_noted(desk):
    ship(desk, edits=[discard("erg")])
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    answer = asked(desk, "erg")
    assert (answer.report()["answer"], answer.report()["revision"]) == ("bonus", 2)
    assert "We made it a bonus word on Mon 4 Jan 2027 (revision 2)" in answer.message
    assert asked(desk, "ergs").notes == ()


@pytest.fixture
def week(desk, clock):
    ship(desk, TREE, MONDAY, edits=[discard("net")])
    ship(desk, KIDS, MONDAY, "kids-mini")
    ship(desk, ZEN, MONDAY + DAY)
    ship(desk, RUDE, MONDAY + 9 * DAY)
    set_time(clock, "2027-01-05T12:00Z")
    return desk


def test_a_vague_report_gets_the_likely_puzzles(week):
    tree, kids, zen = (MONDAY, "mini"), (MONDAY, "kids-mini"), (MONDAY + DAY, "mini")
    # The puzzle that refused it comes first, and one that no player has met not at all.
    assert slots(Search(week).answers("net", Clues())) == [tree, zen, kids]
    assert slots(Search(week).answers("zebra", Clues(modes=("mini",)))) == [zen, tree]
    assert slots(Search(week).answers("dam", Clues(days=(MONDAY,)))) == [kids, tree]
    [nothing] = Search(week).answers("dam", Clues(modes=("mega",)))
    assert nothing.explanation.answer == "no_puzzle"


@pytest.mark.parametrize("letters", [TREE, "gre ste aln", "ASG/LTR/NEE", "GRE/STE/ALM", "gre/ste"])
def test_a_board_is_found_by_its_letters_however_they_are_recalled(week, letters):
    assert slots(Search(week).answers("tree", Clues(board=letters))) == [(MONDAY, "mini")]


def test_the_log_names_the_chosen_puzzle_but_not_what_the_player_wrote(week, caplog):
    with caplog.at_level("INFO", "editor.desk"):
        Search(week).answers("zebra", Clues(modes=("mini",)))
    assert "Chose the puzzle for 2027-01-05 mini, the likeliest of 2" in caplog.text
    assert "zebra" not in caplog.text.lower()


def test_letters_outweigh_a_remembered_date(week):
    [answer] = Search(week).answers(
        "tree", Clues(days=(MONDAY + DAY,), modes=("mini",), board=TREE)
    )
    assert answer.date == MONDAY
    assert answer.notes[0] == "Those letters belong to Mini for Mon 4 Jan 2027."
    [answer] = Search(week).answers(
        "tree", Clues(days=(MONDAY,), modes=("mini",), board="XXX/XXX/XXX")
    )
    assert "No puzzle has the letters" in answer.explanation.detail
    assert slots(Search(week).answers("tree", Clues(board="XXX/XXX/XXX"))) == [(None, None)]


def test_an_exact_match_of_letters_comes_before_a_near_one(desk):
    ship(desk, TREE, MONDAY + DAY)
    ship(desk, "GRE/STE/ALD", MONDAY)
    assert [answer.date for answer in Search(desk).answers("tree", Clues(board=TREE))] == [
        MONDAY + DAY,
        MONDAY,
    ]
