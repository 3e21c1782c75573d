"""The calendar's cells and coverage, and moving proposals between dates."""

import datetime as dt

import pytest

from editor.desk.core.days import weeks_of_month
from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.desk.schedule import calendar, withholding
from editor.desk.session import EditorSession
from editor.messages.errors import Refused
from editor.store.workspace import Workspace
from tests.support import approve, puzzle_names, queued

TODAY = dt.date(2026, 12, 1)


@pytest.fixture
def desk(desk):
    desk.workspace.settings_file.write_text('modes = ["classic"]')
    approve(desk, queued(desk, "first", date="2026-12-01").id)
    queued(desk, "second", date="2026-12-02", letters="CVET/IEOO/GTED/AELA")
    queued(desk, "fourth", date="2026-12-04", letters="PERS/LATG/SINE/TERS")
    return desk


def test_cells_coverage_and_the_first_gap_follow_the_boards(desk):
    cells = calendar.cells(desk, TODAY, 4)
    assert [cell.state for cell in cells] == ["approved", "queued", "empty", "queued"]
    assert calendar.glances(desk, TODAY, 1, None)[TODAY][0].difficulty == "hard"
    assert calendar.coverage_by_mode(desk) == [("classic", 1, 2)]
    assert calendar.first_gap_text(desk, calendar.coverage_by_mode(desk)) == (
        "First gap: Wed 2 Dec 2026 (in 1 day), Classic; queued, but not approved."
    )
    assert [cell.date.day for cell in withholding.slots_not_ready(desk, TODAY, 3)] == [2, 3]


@pytest.mark.parametrize(
    ("approved", "filled", "text"),
    [
        (0, 0, "No board for today"),
        (0, 3, "Today is not approved yet; 3 days to review"),
        (7, 7, "Approved for 7 days from today"),
        (1, 6, "Approved for 1 day from today, then 5 more to review"),
    ],
)
def test_coverage_is_put_in_plain_words(approved, filled, text):
    assert str(calendar.Coverage("classic", approved, filled)) == text


def test_a_mode_that_is_off_shows_only_where_it_has_a_board_and_is_never_a_gap(desk):
    queued(desk, "mini", date="2026-12-02", letters="ALT/HSE/UON", mode="mini")
    assert {cell.mode for cell in calendar.cells(desk, TODAY, 1)} == {"classic"}
    assert {cell.mode for cell in calendar.cells(desk, TODAY, 2)} == {"classic", "mini"}
    assert {cell.mode for cell in withholding.slots_not_ready(desk, TODAY, 2)} == {"classic"}


def test_undated_proposals_take_the_next_free_dates_in_one_undo(desk):
    for name in "ab":
        queued(desk, name, date=None)
    session = EditorSession(desk)
    session.date_the_undated()
    assert [desk.review(name).date.day for name in "ab"] == [3, 5]
    session.undo()
    assert [desk.review(name).date for name in "ab"] == [None, None]
    with pytest.raises(Refused, match="already has an approved Classic"):
        session.move_to(TODAY, "a")


def test_a_moved_proposal_changes_places_unless_a_colleague_has_either_open(desk, clock):
    session = EditorSession(desk)
    session.move_to(dt.date(2026, 12, 4), "second")
    assert [desk.review(name).date.day for name in ("second", "fourth")] == [4, 2]
    desk.writer.wait()
    EditorSession(Desk(desk.workspace, "bo", now=clock)).select("fourth")
    session.refresh()
    with pytest.raises(Refused, match="bo has fourth open"):
        session.move_to(dt.date(2026, 12, 2), "second")


def test_a_move_into_the_past_says_so(desk):
    session = EditorSession(desk)
    assert session.move_to(dt.date(2026, 11, 20), "second").endswith("a day that has passed")
    assert session.move_to(dt.date(2026, 12, 20), "second").endswith("20 Dec")


def test_a_months_grid_is_whole_weeks():
    assert weeks_of_month(dt.date(2027, 2, 1)) == (dt.date(2027, 2, 1), 28)
    assert weeks_of_month(dt.date(2027, 5, 1)) == (dt.date(2027, 4, 26), 42)


def test_file_names_are_the_same_in_every_time_zone_and_across_clock_changes(tmp_path):
    def names(hours, hour):
        # Clocks go forward on 28 March 2027 in Europe, so this zone moves between two runs.
        workspace = Workspace(tmp_path / f"{hours}-{hour}")
        workspace.initialise()
        for day, shift in ((27, 0), (28, 1)):
            zone = dt.timezone(dt.timedelta(hours=hours + shift))
            moment = dt.datetime(2027, 3, day, hour, 59, tzinfo=zone)
            desk = Desk(workspace, now=lambda moment=moment: moment)
            generating.generate(desk, proposing.open_slots(desk, days=2, modes=["mini"]))
        ids = list(desk.reviews)
        for proposal_id in ids:
            approve(desk, proposal_id)
        return ids, puzzle_names(workspace)

    utc = names(0, 12)
    assert utc[1] == ["2027-03-27-mini", "2027-03-28-mini", "2027-03-29-mini"]
    assert names(13, 0) == names(-11, 23) == utc
