"""The Calendar view: the month and the week, moving boards between days, and themes."""

import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from editor.desk.schedule.calendar import day_summary
from editor.games.themes import Theme
from tests.support import approve, drop, puzzle_names, queued

DECEMBER = {day: dt.date(2026, 12, day) for day in range(1, 32)}
CLASSIC = 1  # its place among a day's slots


@pytest.fixture
def ui(launch, workspace, desk, clock):
    workspace.settings_file.write_text('modes = ["mini", "classic"]')
    approve(desk, queued(desk, "live", date="2026-12-01").id)
    approve(desk, queued(desk, "far", date="2026-12-20", letters="CVET/IEOO/GTED/AELA").id)
    drop(workspace, "waits", date="2026-12-02", letters="PERS/LATG/SINE/TERS")
    drop(workspace, "undated", date=None, letters="ALT/HSE/UON", mode="mini")
    return launch(workspace, now=clock)


def chip(view, day, place=CLASSIC):
    """The point at which to click a slot of a day in December, once its mode is chosen."""
    view.modes.setCurrentIndex(place)
    return view.grid.slot_area(DECEMBER[day], place).center()


def states(view, day):
    return [slot.cell.state for slot in view.grid.days[DECEMBER[day]]]


def test_the_month_shows_states_difficulty_and_the_first_gap(ui):
    view = ui.view("calendar")
    assert [states(view, day) for day in (1, 2)] == [["empty", "approved"], ["empty", "queued"]]
    assert view.grid.days[DECEMBER[2]][CLASSIC].difficulty == "hard"
    assert "First gap: Tue 1 Dec 2026 (today), Mini" in view.gap.text()
    ui.press("2")
    assert view.cover.text() == "Approved for 1 day from today, then 1 more to review"
    assert view.grid.accessibleDescription().startswith(
        "Classic, Tue 1 Dec 2026: approved, hard (the aim is easy), long word "
    )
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
    ui.press("Right", "2", "Space", "PgDown", "Right", "Space")
    assert ui.desk.review("waits").date == dt.date(2027, 1, 2)
    ui.press("Return")
    assert (ui.window.views.name, ui.open_id) == ("review", "waits")


def test_an_approved_board_opens_read_only_and_reopens_only_while_no_player_has_it(ui):
    view = ui.view("calendar")
    ui.click(view.grid, chip(view, 1))
    assert "Players may already have it" in ui.dialog.page.state.text()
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
    assert (ui.dialog.fields.start.day, ui.dialog.fields.days.value()) == (DECEMBER[1], 31)
    ui.dialog.fields.days.setValue(3)
    ui.press("Return")
    ui.finish_task()
    assert [states(view, day) for day in (3, 4)] == [["queued"] * 2, ["empty"] * 2]


def test_review_keys_do_nothing_behind_another_view(ui):
    ui.view("calendar")
    ui.settle()
    ui.press("B", "[", "H", "Ctrl+Return")
    assert [review.draft_file for review in ui.desk.reviews.values()] == [None, None]
    assert ui.dialog is None


def test_publishing_from_the_window_copies_only_what_is_due(ui, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    ui.window.action["publish"].trigger()
    ui.choose_file(site)
    ui.finish_task()
    ui.click(ui.dialog.accept_button)
    ui.finish_task()
    assert [path.name for path in site.glob("*.json")] == ["2026-12-01-classic.json"]


def test_undo_in_the_calendar_cancels_a_move_and_shows_review_before_undoing_there(ui):
    ui.press("T")
    view = ui.view("calendar")
    ui.press("Right", "2", "Space", "Ctrl+Z")
    assert (ui.window.views.name, view.grid.dragged) == ("review", None)
    assert ui.desk.review("waits").has_work
    ui.press("Ctrl+Z")
    assert not ui.desk.review("waits").has_work


def test_any_of_a_slots_proposals_is_dragged_or_opened(ui):
    drop(ui.controller.workspace, "zother", date="2026-12-02", letters="SNOW/EDAR/LIGH/TUBE")
    ui.controller.reload()
    view = ui.view("calendar")
    ui.drag(view.grid, chip(view, 2), chip(view, 9), chip(view, 10))
    ui.click_in_menu("Move SNOW/EDAR/LIGH/TUBE")
    assert [ui.desk.review(name).date.day for name in ("waits", "zother")] == [2, 10]
    ui.press("Ctrl+Z")
    ui.click(view.grid, chip(view, 2))
    ui.click_in_menu("Open SNOW/EDAR/LIGH/TUBE")
    assert (ui.window.views.name, ui.open_id) == ("review", "zother")


def test_dragging_an_approved_puzzle_offers_to_reopen_it_or_says_why_not(ui):
    view = ui.view("calendar")
    ui.drag(view.grid, chip(view, 1), chip(view, 9), chip(view, 10))
    assert ui.dialog is None
    assert "Players may already have" in ui.toast
    ui.drag(view.grid, chip(view, 20), chip(view, 9), chip(view, 1))
    assert ui.dialog is None
    assert "already has an approved Classic" in ui.toast
    ui.drag(view.grid, chip(view, 20), chip(view, 9), chip(view, 10))
    ui.press("Escape")
    assert states(view, 20)[CLASSIC] == "approved"
    ui.drag(view.grid, chip(view, 20), chip(view, 9), chip(view, 10))
    ui.press("Return")
    assert (states(view, 20)[CLASSIC], ui.desk.review("far").date) == ("empty", DECEMBER[10])


def test_the_week_shows_small_boards_and_moves_them_by_mouse_and_keyboard(ui):
    view = ui.view("calendar")
    ui.press("W", "Right", "Down")
    assert (view.title.text(), view.week.isVisible()) == ("30 Nov – 6 Dec 2026", True)
    assert ["".join(row) for row in view.grid.current.tile_rows] == ["pers", "latg", "sine", "ters"]
    ui.drag(view.grid, chip(view, 2), chip(view, 3), chip(view, 4))
    assert ui.desk.review("waits").date == DECEMBER[4]
    ui.press("Space", "Down", "Space")
    assert (ui.desk.review("waits").date, view.title.text()) == (
        DECEMBER[11],
        "7 Dec – 13 Dec 2026",
    )
    ui.press("W")
    assert (view.title.text(), view.grid.day) == ("December 2026", DECEMBER[11])


def test_a_theme_is_planned_for_some_of_a_days_modes_and_taken_off_again(ui):
    view = ui.view("calendar")
    ui.press("Down", "T")
    ui.type("snow")
    ui.press("Return")
    ui.finish_task()
    assert ui.dialog.remark.text() == "Give the theme a title."
    ui.dialog.fields.title.setText("Winter")
    ui.dialog.modes["mini"].setChecked(False)
    ui.press("Return")
    ui.finish_task()
    assert ui.desk.plans.themes == {(DECEMBER[8], "classic"): Theme(title="Winter", words=["snow"])}
    assert [slot.theme for slot in view.grid.days[DECEMBER[8]]] == ["", "Winter"]
    ui.click(view.theme)
    ui.click(ui.dialog.remove)
    assert [slot.theme for slot in view.grid.days[DECEMBER[8]]] == ["", ""]


def test_seven_modes_fit_a_small_window_in_a_month_of_six_weeks_and_in_a_week(launch, workspace):
    big = "".join(f"[grid.modes.big{n}]\nsize = 4\n" for n in "ab")
    modes = ["mini", "classic", "mega", "kids-mini", "kids-classic", "biga", "bigb"]
    workspace.settings_file.write_text(f"modes = {modes}\n{big}")
    letters = {"mini": "ALT/HSE/UON", "mega": "ITITI/NSTIE/TBULS/EUTIA/RSABA"}
    for mode in modes:
        typed = letters.get(mode.removeprefix("kids-"), "CVET/IEOO/GTED/AELA")
        drop(workspace, mode, mode=mode, letters=typed, date="2027-05-03")
    ui = launch(workspace, now=lambda: dt.datetime(2027, 5, 3, tzinfo=dt.UTC))
    ui.window.resize(1280, 720)
    view = ui.view("calendar")
    for days in (42, 7):
        ui.wait(lambda: view.grid.visibleRegion().boundingRect() == view.grid.rect())
        assert (len(view.grid.days), ui.window.size().toTuple()) == (days, (1280, 720))
        assert len(view.grid.days[view.grid.day]) == 7
        ui.press("W")


def test_the_month_says_in_words_how_each_day_stands(ui):
    days = ui.view("calendar").grid.days
    said = [
        (slots[CLASSIC].state_text, slots[CLASSIC].difficulty_text, day_summary(slots))
        for slots in (days[DECEMBER[day]] for day in (1, 2, 3))
    ]
    assert said == [
        ("approved", "too hard", "1 of 2 empty"),
        ("to review", "too hard", "1 empty, 1 to review"),
        ("empty", "", ""),
    ]
