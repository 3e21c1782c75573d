import datetime as dt

from editor.ui.puzzles.amend_dialog import AmendDialog
from tests.desk.copies import SyncTool
from tests.desk.shipping import NAME, TREE, discard, read, ship
from tests.support import MONDAY, queued


def test_a_conflict_is_in_plain_sight_and_both_editors_moves_can_be_kept(launch, desk):
    queued(desk, "tree", letters=TREE, mode="mini", date="2097-01-04")
    tool = SyncTool(desk)
    pat = tool.clone(desk, "pat")
    desk.edit_and_save("tree", discard("green"))
    pat.edit_and_save("tree", discard("tree", "<b>unkind</b>"))
    tool.sync(desk, pat)
    ui = launch(desk.workspace)
    assert ui.window.conflict_banner.text.text().startswith("1 conflict")
    assert "conflict" in [check.code for check in ui.controller.session.shown.checks]
    calendar = ui.view("calendar")
    calendar.grid.range_left.emit(dt.date(2097, 1, 4))
    assert "in conflict" in calendar.slot.text()
    ui.press("Ctrl+1")
    ui.click_in_queue("different work")
    assert ui.review.message.title.text() == "Two copies disagree"
    ui.click(ui.window.settle)
    dialog = ui.dialog
    assert not dialog.accept_button.isEnabled()
    [*dialog.choices.values()][1].click()
    dialog.both.click()
    ui.click(dialog.accept_button)
    assert not ui.window.conflict_banner.isVisible()
    assert set(ui.desk.review("tree").draft.work.moves) == {"green", "tree"}


def test_an_amendment_offers_to_publish_and_compare_then_finds_nothing(launch, desk, clock):
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk)
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    ui = launch(desk.workspace, now=clock)
    AmendDialog(ui.window, ui.controller, MONDAY, "mini", "tree", reason="too plain").ask()
    ui.click(ui.dialog.accept_button)
    assert ui.dialog.heading.text() == "Publish now?"
    ui.click(ui.dialog.accept_button)
    ui.finish_task()
    assert read(desk.workspace.root.with_name("www") / NAME)["revision"] == 2
    ui.dialog.accept()
    ui.window.action["compare"].trigger()
    ui.finish_task()
    assert ui.visible_text(ui.dialog)[1].endswith(": 0 differences.")


def test_the_calendar_shows_what_is_live_or_says_that_it_cannot(launch, desk, clock):
    desk.workspace.settings_file.write_text('published = "../www"')
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    ship(desk)
    ui = launch(desk.workspace, now=clock)
    calendar = ui.view("calendar")
    ui.wait(lambda: "is not a folder" in ui.window.status.message.text())
    desk.workspace.root.with_name("www").mkdir()
    ui.press("Ctrl+1")
    ui.view("calendar")
    ui.wait(lambda: "waiting to be published" in calendar.slot.text())
    ui.window.action["publish"].trigger()
    ui.click(ui.dialog.accept_button)
    ui.wait(lambda: "and live" in calendar.slot.text())
