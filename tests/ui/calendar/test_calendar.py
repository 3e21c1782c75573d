import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from tests.support import approve, drop, puzzle_names, queued

DECEMBER = [dt.date(2026, 12, 1) + dt.timedelta(n) for n in range(-1, 31)]  # by day number
CLASSIC = 1


@pytest.fixture
def ui(launch, workspace, desk, clock):
    workspace.settings_file.write_text('modes = ["mini", "classic"]')
    approve(desk, queued(desk, "live", date="2026-12-01").id)
    approve(desk, queued(desk, "far", date="2026-12-20", letters="CVET/IEOO/GTED/AELA").id)
    drop(workspace, "waits", date="2026-12-02", letters="PERS/LATG/SINE/TERS")
    drop(workspace, "undated", date=None, letters="ALT/HSE/UON", mode="mini")
    return launch(workspace, now=clock)


def chip(view, day, place=CLASSIC):
    return view.grid.chip_area(DECEMBER[day], place).center()


def states(view, day):
    return [each.cell.state for each in view.grid.days[DECEMBER[day]]]


def test_the_month_shows_states_difficulty_and_the_first_gap(ui):
    view = ui.view("calendar")
    assert [states(view, day) for day in (1, 2)] == [["empty", "approved"], ["empty", "queued"]]
    assert view.grid.days[DECEMBER[2]][CLASSIC].difficulty == "hard"
    assert "First gap: Tue 1 Dec 2026 (today), Mini" in view.gap.text()
    assert "Classic 1 (2)" in view.cover.text()
    ui.press("Down")
    assert view.grid.accessibleDescription() == "Classic, Tue 1 Dec 2026: approved, hard"
    ui.press("PgDown")
    assert view.title.text() == "January 2027"


def test_a_proposal_is_dragged_to_a_free_date_and_not_onto_a_puzzle(ui):
    view = ui.view("calendar")
    ui.drag(view.grid, chip(view, 2), chip(view, 9), chip(view, 10))
    assert (states(view, 2)[CLASSIC], states(view, 10)[CLASSIC]) == ("empty", "queued")
    ui.drag(view.grid, chip(view, 10), chip(view, 20))
    assert "already has an approved Classic" in ui.toast
    ui.wait_for_save()
    assert Desk(ui.controller.workspace).review("waits").date == DECEMBER[10]
    ui.press("Ctrl+Z")
    assert states(view, 2)[CLASSIC] == "queued"


def test_the_keyboard_carries_a_proposal_into_another_month_and_opens_it(ui):
    ui.view("calendar")
    ui.press("Right", "Down", "Space", "PgDown", "Right", "Space")
    assert ui.desk.review("waits").date == dt.date(2027, 1, 2)
    ui.press("Return")
    assert (ui.window.views.name, ui.open_id) == ("review", "waits")


def test_an_approved_board_opens_read_only_and_reopens_only_while_no_player_has_it(ui):
    view = ui.view("calendar")
    ui.click(view.grid, chip(view, 1))
    assert "Players may have it" in ui.dialog.page.state.text()
    assert not ui.dialog.page.reopen.isEnabled()
    ui.press("Escape")
    ui.click(view.grid, chip(view, 20))
    assert "Approved as revision 1" in ui.dialog.page.history.toPlainText()
    ui.click(ui.dialog.page.reopen)
    assert (ui.dialog, ui.window.views.name, ui.open_id) == (None, "review", "far")
    assert puzzle_names(ui.controller.workspace) == ["2026-12-01-classic"]


def test_undated_proposals_get_dates_and_the_gaps_are_filled(ui):
    view = ui.view("calendar")
    ui.click(view.undated)
    assert (states(view, 1), view.undated.isVisible()) == (["queued", "approved"], False)
    ui.click(view.fill)
    assert (ui.dialog.start.day, ui.dialog.days.value()) == (DECEMBER[1], 31)
    ui.dialog.days.setValue(3)
    ui.press("Return")
    ui.finish_task()
    assert [states(view, day) for day in (3, 4)] == [["queued"] * 2, ["empty"] * 2]


def test_review_keys_do_nothing_behind_another_view(ui):
    ui.view("calendar")
    ui.settle()
    ui.press("B", "T", "H", "Ctrl+Return")
    assert [review.draft_file for review in ui.desk.reviews.values()] == [None, None]
    assert ui.dialog is None


def test_publishing_from_the_window_copies_only_what_is_due(ui, tmp_path):
    (site := tmp_path / "site").mkdir()
    ui.window.action["publish"].trigger()
    ui.choose_file(site)
    ui.finish_task()
    assert [path.name for path in site.glob("*.json")] == ["2026-12-01-classic.json"]


def test_a_carried_proposal_is_let_go_on_leaving_and_undo_never_acts_out_of_sight(ui):
    ui.press("T")
    view = ui.view("calendar")
    ui.press("Right", "Down", "Space", "Ctrl+Z")
    assert (ui.window.views.name, view.grid.dragged) == ("review", None)
    assert ui.desk.review("waits").has_work
    ui.press("Ctrl+Z")
    assert not ui.desk.review("waits").has_work
