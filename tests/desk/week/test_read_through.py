"""The read-through, and the step that brings approved puzzles into line with later rulings."""

import datetime as dt

import pytest

from editor.desk.qa import revisions, slot_history
from editor.desk.session import EditorSession
from editor.desk.week import aligning
from editor.desk.week.read_through import read_through
from editor.desk.words import house
from editor.games.grid.edits import MoveWords, SetCap
from editor.messages.errors import Refused
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict
from tests.desk.shipping import set_house
from tests.support import MONDAY, STAR, approve, drop, faults, puzzle, queued

TUESDAY, THURSDAY = "2027-01-05", "2027-01-07"
ON_TUESDAY = f"{TUESDAY}-classic"
ALSO_HAS_TINE = "TINE/SDOG/ARMY/PLUB"


def found(desk, kind, days=7):
    findings = read_through(desk, MONDAY, days).findings
    return {finding.word: finding for finding in findings if finding.kind == kind}


def ship(desk, name, date, letters, *edits, mode="classic"):
    queued(desk, name, date=date, letters=letters, mode=mode)
    for edit in edits:
        desk.edit_and_save(name, edit)
    return approve(desk, name)


@pytest.fixture
def week(desk):
    """TINE is bonus on Tuesday's approved board, and was then listed on Thursday's."""
    ship(desk, "tuesday", TUESDAY, STAR, MoveWords(["tine"], Verdict.BONUS, with_family=True))
    ship(desk, "thursday", THURSDAY, ALSO_HAS_TINE, MoveWords(["tine"], Verdict.LISTED))
    return desk


def test_a_word_that_is_treated_two_ways_is_named_with_its_boards(week):
    finding = found(week, "contradiction")["tine"]
    assert str(finding) == (
        "TINE is listed on Thu 7 Jan Classic, but bonus on Tue 5 Jan Classic. "
        "On 1 Dec, ada ruled TINE listed. It can be brought into line."
    )
    assert [str(slot["date"]) for slot in finding.report()["slots"]] == [TUESDAY, THURSDAY]
    assert read_through(week, MONDAY).fault


def test_one_step_changes_only_the_ruled_words_and_one_undo_takes_it_back(week):
    workspace, session = week.workspace, EditorSession(week)
    before, rulings = puzzle(workspace, ON_TUESDAY), dict(week.context.rulings)
    workspace.settings_file.write_text('strictness = "strict"')  # It must not reach the puzzle.
    session.refresh()
    session.align(read_through(week, MONDAY).alignments)
    after = puzzle(workspace, ON_TUESDAY)
    assert after["listed"] == sorted([*before["listed"], "tine"])
    assert after["bonus"] == [word for word in before["bonus"] if word != "tine"]
    assert (after["revision"], after["points"]["listed"]) == (2, before["points"]["listed"] + 8)
    assert (faults(workspace), dict(week.context.rulings)) == ([], rulings)
    assert "tine" not in found(week, "contradiction")
    history = slot_history.history_lines(week, dt.date(2027, 1, 5), "classic")
    assert "    TINE → listed: to follow the latest rulings" in history

    assert session.undo() == "Bring 1 puzzle into line"
    assert puzzle(workspace, ON_TUESDAY) == before | {"revision": 3}
    session.redo()
    assert puzzle(workspace, ON_TUESDAY) == after | {"revision": 4}


def test_the_change_holds_if_the_puzzle_is_reopened(week):
    aligning.apply(week, read_through(week, MONDAY).alignments)
    record = revisions.reopen(week, dt.date(2027, 1, 5), "classic")
    assert week.evaluate(week.review(record.restored_as)).entries["tine"].verdict == "listed"


def test_a_puzzle_that_players_may_have_is_reported_and_never_changed(week, clock):
    alignments = read_through(week, MONDAY).alignments
    clock.time = dt.datetime(2027, 1, 5, 9, tzinfo=dt.UTC)
    assert read_through(week, MONDAY).alignments == []
    assert "Players may already have Tue 5 Jan" in str(found(week, "contradiction")["tine"])
    with pytest.raises(Refused, match="Players may already have"):
        aligning.apply(week, alignments)
    assert puzzle(week.workspace, ON_TUESDAY)["revision"] == 1


def test_nothing_changes_if_a_puzzle_has_changed_since_the_page_was_read(week):
    ship(week, "friday", "2027-01-08", "LANE/TSOP/RICH/MUDE")
    set_house(week, "rulings", "lane", "bonus")
    alignments = read_through(week, MONDAY).alignments
    revisions.amend(week, dt.date(2027, 1, 8), "classic", "rich", Verdict.BONUS, "too easy")
    with pytest.raises(Refused, match="Fri 8 Jan Classic has changed since"):
        aligning.apply(week, alignments)
    assert puzzle(week.workspace, ON_TUESDAY)["revision"] == 1


def test_a_ruling_takes_its_plain_forms_with_it_and_can_discard(desk):
    ship(desk, "tuesday", TUESDAY, STAR)
    set_house(desk, "rulings", "lane", "bonus")
    house.change(desk, house.lines_for(desk, HouseList.RULINGS, ["much"], "discard", "a test"))
    [alignment] = read_through(desk, MONDAY).alignments
    assert alignment.verdicts == {"lane": "bonus", "lanes": "bonus", "much": "discard"}
    aligning.apply(desk, [alignment])
    assert (faults(desk.workspace), read_through(desk, MONDAY).fault) == ([], "")


def test_a_choice_for_one_board_stands_and_is_said_to_be_one(desk):
    ship(desk, "tuesday", TUESDAY, STAR, MoveWords(["tine"], Verdict.BONUS, once=True), SetCap(30))
    trimmed = sorted(desk.archive.record(dt.date(2027, 1, 5), "classic").draft.work["cap"])[0]
    featured = puzzle(desk.workspace, ON_TUESDAY)["word_of_the_day"]
    for word in (trimmed, featured):
        set_house(desk, "rulings", word, "listed")
    ship(desk, "thursday", THURSDAY, ALSO_HAS_TINE, MoveWords(["tine"], Verdict.LISTED))
    changed = {word for each in read_through(desk, MONDAY).alignments for word in each.verdicts}
    assert not changed & {"tine", trimmed, featured}
    finding = found(desk, "contradiction")["tine"]
    assert ("(for that board only)" in finding.message, finding.is_meant) == (True, True)


def test_a_move_on_a_queued_board_is_reported_and_left_alone(desk):
    ship(desk, "tuesday", TUESDAY, STAR, MoveWords(["tine"], Verdict.BONUS))
    queued(desk, "thursday", date=THURSDAY, letters=ALSO_HAS_TINE)
    desk.edit_and_save("thursday", MoveWords(["tine"], Verdict.LISTED))
    assert found(desk, "contradiction")["tine"].advice.startswith("Rule on it")
    assert read_through(desk, MONDAY).alignments == []
    EditorSession(desk).rule("tine", Audience.GENERAL, Verdict.LISTED)
    assert [each.verdicts["tine"] for each in read_through(desk, MONDAY).alignments] == ["listed"]


def test_a_change_that_would_leave_no_listed_word_is_not_made(desk):
    ship(desk, "tuesday", TUESDAY, "CAT/XZX/JQV", mode="kids-mini")
    set_house(desk, "kids-rulings", "cat", "bonus")
    assert read_through(desk, MONDAY).alignments == []
    assert "No word is listed" in found(desk, "contradiction")["cat"].advice


def test_kids_and_general_boards_and_reading_levels_may_differ(desk):
    desk.workspace.settings_file.write_text(desk.catalog.starting_settings)
    for mode, letters in (("kids-mini", "KNO/EET/MAD"), ("mini", "DAM/TEE/ONK")):
        drop(desk.workspace, mode, mode=mode, letters=letters)
    queued(desk, "fluent", mode="kids-classic", letters="KNOT/EEZZ/ZZZZ/ZZZZ")
    verdicts = {desk.evaluate(each).entries["knot"].verdict for each in desk.reviews.values()}
    assert verdicts == {"listed", "bonus"}
    assert found(desk, "contradiction") == {}


def test_repeats_are_a_board_a_word_of_the_day_a_long_word_or_a_third_use(desk):
    boards = [STAR, "RATS/LINE/EPOD/HCUM", "PLAN/XDET/MUCH/XXXX", "MUCH/ZZZZ/ZZZZ/ZZZZ"]
    for day, letters in enumerate(boards, 4):
        queued(desk, f"day-{day}", letters=letters, date=f"2027-01-{day:02}")
    queued(desk, "next-week", letters="PLAN/XDET/ZZZZ/ZZZZ", date="2027-01-20")
    repeats = found(desk, "repeat", days=21)
    assert repeats[None].message == "Mon 4 Jan Classic and Tue 5 Jan Classic are the same puzzle."
    assert (
        "is the Word of the Day"
        in repeats[desk.evaluate(desk.review("day-4")).word_of_the_day].message
    )
    assert [len(repeats[word].boards) for word in ("planted", "much")] == [2, 3]
    assert "plan" not in repeats


def test_a_day_off_the_curve_is_named_and_is_no_fault(desk):
    queued(desk)
    message = found(desk, "off_curve")[None].message
    assert message == "Mon 4 Jan Classic is hard, but Mondays are meant to be medium."
    assert read_through(desk, MONDAY).fault == ""


def test_days_with_no_board_or_one_that_cannot_be_read_are_not_called_consistent(week):
    assert read_through(week, dt.date(2030, 1, 1)).fault == "Those days have no board."
    (week.workspace.approved / f"{ON_TUESDAY}.json").write_text("{")
    week.refresh()
    outcome = read_through(week, MONDAY)
    assert outcome.fault == "Not everything could be read."
    assert outcome.unreadable[0].startswith("Classic for Tue 5 Jan 2027 cannot be read.")
