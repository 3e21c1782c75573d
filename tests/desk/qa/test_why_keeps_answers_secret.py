"""What `why` keeps from a player, and sensitive words that a puzzle lacks."""

import pytest

from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.qa.why import NOT_OUT, why
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import read_clues
from editor.desk.reports.searching import Search
from editor.messages.errors import Refused
from editor.words.verdict import Verdict
from tests.desk.shipping import DAY, KIDS, TREE, ZEN, old_puzzle, set_house, set_time, ship
from tests.games.ladder.support import drop_ladder
from tests.support import MONDAY, approve, evaluate


def replies(desk, word, date="", mode="", letters=""):
    clues = read_clues(desk, date, mode, letters)
    search = Search(desk)
    search.files = fetch(desk, search.slots(clues))
    return [answer.message for answer in search.answers(word, clues)]


@pytest.mark.parametrize("word", ["tree", "erg", "quiz", "treee", "B2-B1-C2-C1"])
def test_a_day_that_has_not_begun_gives_one_reply_however_it_is_asked(desk, clock, tmp_path, word):
    (tmp_path / "www").mkdir()
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk)
    set_time(clock, "2027-01-03T09:00Z")  # It is due, and is an hour from beginning anywhere.
    for clues in (("2027-01-04", "mini"), ("2027-01-05", "mini"), (), ("", "", TREE)):
        assert replies(desk, word, *clues) == [NOT_OUT]


def test_the_team_still_gets_the_whole_answer(desk, clock):
    ship(desk)
    report = why(desk, "tree", MONDAY, "mini").report()
    assert (report["answer"], report["message"]) == ("listed", NOT_OUT)
    assert "Trace it B2-B1-C1-C2" in report["detail"]
    set_time(clock, "2027-01-03T10:00Z")
    assert "Trace it B2-B1-C1-C2" in why(desk, "tree", MONDAY, "mini").message


def test_a_player_is_not_told_that_a_word_blocked_since_should_count(desk, clock, tmp_path):
    (tmp_path / "www").mkdir()
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk)
    set_house(desk, "grades", "tree", "blocked")
    set_time(clock, "2027-01-04T12:00Z")
    assert replies(desk, "tree", "today", "mini") == ["TREE is not meant to count in our puzzles."]


def test_a_ladder_is_not_out_until_it_opens(desk, clock):
    drop_ladder(desk.workspace, "cold", "2027-01-04")
    desk.refresh()
    approve(desk, "cold")
    set_time(clock, "2027-01-04T07:59Z")
    assert why(desk, "hold", MONDAY, "ladder").message == NOT_OUT
    set_time(clock, "2027-01-04T08:00Z")
    assert "steps from FEET" in why(desk, "hold", MONDAY, "ladder").message
    assert why(desk, "rape", MONDAY, "ladder").message == "RAPE is not in this ladder's dictionary."


def test_the_reply_is_the_same_whatever_other_puzzles_hold(desk, clock):
    ship(desk, ZEN)
    set_time(clock, "2027-01-05T12:00Z")
    alone = why(desk, "tea", MONDAY, "mini")
    ship(desk, KIDS, mode="kids-mini")
    ship(desk, TREE, MONDAY - DAY)
    answer = why(desk, "tea", MONDAY, "mini")
    assert answer.message == alone.message
    assert "the same day" in answer.detail


def test_a_vague_report_gives_away_no_word_of_a_puzzle_in_play(desk, clock):
    ship(desk)
    ship(desk, KIDS, mode="kids-mini")
    set_time(clock, "2027-01-04T12:00Z")
    [reply] = {*replies(desk, "tree", "today"), *replies(desk, "zebra", "today")}
    assert reply.startswith("Which puzzle were you playing?")
    assert "Trace it" in replies(desk, "tree", "today", "mini")[0]
    set_time(clock, "2027-01-05T12:00Z")
    assert "Trace it" in replies(desk, "tree", "yesterday")[0]


@pytest.mark.parametrize(
    ("letters", "word"),
    [("RAP/TLE/SON", "rape"), ("MAS/TAS/EON", "massa"), ("HOM/ELO/SAT", "homo")],
)
def test_a_sensitive_word_missing_from_an_adopted_puzzle_is_not_a_fault(
    desk, context, tmp_path, letters, word
):
    entries = evaluate(context, letters, "mini").entries.values()
    clean = [entry.word for entry in entries if not entry.facts.can_offend]
    adoption = adopt(desk, old_puzzle(tmp_path / "old", letters=letters, listed=clean, bonus=[]))
    [slot] = desk.archive.slots()
    report = why(desk, word, *slot).report()
    assert (adoption.verification.faults, report["cause"], report["fault"]) == ([], "choice", False)
    assert report["message"] == f"{word.upper()} can be traced, but this puzzle does not accept it."
    with pytest.raises(Refused, match="can give offence"):
        revisions.amend(desk, *slot, word, Verdict.BONUS, "asked for")
    assert desk.archive.published(*slot).revision == 1
    record = revisions.amend(desk, *slot, word, Verdict.BONUS, "asked for", accept_warnings=True)
    assert [check["code"] for check in record.checks] == ["sensitive_word"]
