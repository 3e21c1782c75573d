"""Settling conflicts between copies of a workspace, and amending and publishing puzzles."""

import datetime as dt

from editor.ui.puzzles.amend_dialog import AmendDialog
from tests.desk.copies import SyncTool
from tests.desk.shipping import NAME, TREE, discard, read, set_house, ship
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
    assert ui.review.message.title.text() == "Two copies of the workspace disagree"
    ui.click(ui.window.settle)
    dialog = ui.dialog
    assert not dialog.accept_button.isEnabled()
    list(dialog.choices.values())[1].click()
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
    ui.finish_task()
    ui.click(ui.dialog.accept_button)
    ui.finish_task()
    assert read(desk.workspace.root.with_name("www") / NAME)["revision"] == 2
    ui.press("Return")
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
    ui.finish_task()
    ui.click(ui.dialog.accept_button)
    ui.wait(lambda: "and live" in calendar.slot.text())


def test_publishing_offers_to_withdraw_a_word_that_was_blocked_since(launch, desk, clock):
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk)
    set_house(desk, "grades", "erg", "blocked")
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    ui = launch(desk.workspace, now=clock)
    ui.window.action["publish"].trigger()
    ui.finish_task()
    while not ui.dialog.accept_button.isVisible():
        assert ui.dialog.withdraw.text().startswith("&Withdraw ERG")
        details = ui.dialog.preview.details.toPlainText()
        assert "ERG" in details
        assert "--" not in details
        ui.click(ui.dialog.withdraw)
        ui.click(ui.dialog.accept_button)
        ui.finish_task()
    ui.click(ui.dialog.accept_button)
    ui.finish_task()
    assert ui.dialog.heading.text() == "Published"
    assert "erg" not in read(desk.workspace.root.with_name("www") / NAME)["bonus"]


def test_a_sensitive_word_is_amended_in_only_after_its_warning(launch, desk):
    ship(desk, "RAP/TLE/SON", edits=[discard("rape")])
    ui = launch(desk.workspace)
    AmendDialog(ui.window, ui.controller, MONDAY, "mini", "rape", reason="asked for").ask()
    dialog = ui.dialog
    assert not dialog.anyway.isVisible()
    ui.press("Return", "Return")
    assert dialog.remark.text().startswith("RAPE can give offence")
    dialog.anyway.click()
    ui.click(dialog.accept_button)
    assert "rape" in ui.desk.archive.published(MONDAY, "mini").words


def test_two_grades_for_a_word_are_shown_side_by_side(launch, desk):
    queued(desk, "tree", letters=TREE, mode="mini", date="2097-01-04")
    tool = SyncTool(desk)
    pat = tool.clone(desk, "pat")
    set_house(desk, "grades", "erg", "blocked")
    set_house(pat, "grades", "erg", "clean")
    tool.sync(desk, pat)
    ui = launch(desk.workspace)
    assert ui.verdict("erg") == "discard"
    ui.click(ui.window.settle)
    sterner, milder = ui.dialog.choices.values()
    assert sterner.text().startswith('ada gave the grade "blocked"')
    milder.click()
    ui.click(ui.dialog.accept_button)
    assert (ui.verdict("erg"), ui.window.conflict_banner.isVisible()) == ("bonus", False)
