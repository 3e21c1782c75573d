"""The main window: generating and typing boards, the queue, settings, layout and keys."""

import datetime as dt
import re
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from editor.desk.review.listing import QueueFilter
from editor.store.preferences import load_preferences
from editor.store.workspace import Workspace
from editor.ui.widgets import theme
from tests.support import CHECKOUT, drop


def test_a_new_workspace_is_filled_with_a_week_and_opens_on_a_board(launch, tmp_path):
    ui = launch(Workspace(tmp_path / "new"))
    ui.wait(lambda: ui.open_id)
    ui.wait(lambda: ui.controller.task is None)
    entries = ui.controller.session.entries
    assert (len(entries), ui.open_id) == (35, entries[0].id)
    assert entries[-1].date - entries[0].date == dt.timedelta(6)
    assert ui.table.hasFocus()


def test_generating_shows_progress_and_can_be_cancelled(ui):
    ui.press("Ctrl+G")
    ui.dialog.fields.days.setValue(1000)
    assert "5,000 boards" in ui.dialog.remark.text()
    ui.press("Return")
    ui.wait(lambda: ui.controller.task.progress[0] >= 2)
    ui.press("T")
    assert len(ui.panel.board.listed) <= 60
    ui.click(ui.window.status.cancel)
    ui.wait(lambda: ui.controller.task is None)
    assert 5 <= len(ui.controller.session.entries) < 5000
    assert ui.window.status.message.text().startswith("Stopped after")


def test_a_typed_board_is_checked_as_it_is_typed(ui):
    ui.press("Ctrl+N")
    ui.type("STR/EAE/DL7")
    assert '"7" is not a letter' in ui.dialog.remark.text()
    assert not ui.dialog.accept_button.isEnabled()
    ui.press("Backspace", "P", "Return")
    assert (ui.panel.board.mode.name, ui.tab_texts[1]) == ("mini", "All words 267")


def test_typing_in_a_board_starts_on_the_open_boards_mode_or_else_on_classic(ui):
    ui.press("S", "Ctrl+N")
    assert ui.dialog.mode.currentText() == "Mini"
    ui.press("Escape")
    ui.controller.run(lambda session: session.set_filter(QueueFilter(mode="mega")))
    ui.press("Ctrl+N")
    assert (ui.open_id, ui.dialog.mode.currentText()) == (None, "Classic")


def test_dropped_files_appear_and_a_broken_one_says_why_in_plain_text(ui, workspace):
    drop(workspace, "later", date="2097-03-01")
    drop(workspace, "bad", mode="<b>huge</b>")
    ui.wait(lambda: len(ui.controller.session.entries) == 5)
    assert ui.open_id == "star"
    ui.click_in_queue("bad")
    assert '"<b>huge</b>" is not a mode' in ui.review.message.text.text()
    assert {label.textFormat() for label in ui.window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    ui.press("L", "Ctrl+Return", "S")
    assert ui.open_id == "star"


def test_the_keyboard_holds_a_board_and_steps_through_and_filters_the_queue(ui):
    queue = ui.review.queue
    ui.press("H")
    assert ui.open_id == "mini"
    ui.press("Q", "Up")
    assert (ui.open_id, ui.review.hold.text()) == ("star", "Release")
    queue.dates.setFocus()
    ui.press("Down", "Down")
    assert [entry.id for entry in ui.controller.session.visible] == ["mini", "kids"]
    queue.modes.setFocus()
    ui.press("End")
    assert ui.review.message.title.text() == "No waiting board matches these filters"
    ui.press("Up")
    assert ui.open_id == "kids"


def test_bad_settings_are_explained_and_the_workspace_opens_once_they_are_fixed(launch, workspace):
    drop(workspace)
    workspace.settings_file.write_text("sede = 1")
    ui = launch(workspace)
    assert 'Did you mean "seed"' in ui.review.message.text.text()
    workspace.settings_file.unlink()
    buttons = ui.review.message.findChildren(QAbstractButton)
    [try_again] = [button for button in buttons if button.text() == "Try again"]
    ui.click(try_again)
    ui.wait(lambda: ui.controller.session and ui.open_id == "star")


def test_settings_take_effect_at_once(ui, workspace):
    listed = len(ui.panel.board.listed)
    ui.press("Ctrl+,")
    ui.dialog.strictness.setCurrentIndex(2)
    ui.dialog.theme.setCurrentIndex(2)
    ui.dialog.modes.bands["mini"][0].setValue(99)
    ui.press("Return")
    assert "mini: It must be from 99" in ui.dialog.remark.text()
    ui.dialog.modes.bands["mini"][0].setValue(12)
    ui.press("Return")
    assert len(ui.panel.board.listed) > listed
    assert workspace.settings_file.read_text() == 'schema = 1\nstrictness = "broad"\n'
    assert (theme.colours(), load_preferences().theme) == (theme.DARK, "dark")
    assert ui.window.grab().toImage().pixelColor(5, 690).lightness() < 60
    theme.choose("system")


def test_another_workspace_opens_and_the_last_is_offered_again(ui, workspace, tmp_path):
    other = Workspace(tmp_path / "other")
    other.initialise()
    drop(other, "theirs")
    ui.window.workspaces.switch(tmp_path)
    assert "is not a Handcap workspace" in ui.toast
    ui.window.workspaces.switch(tmp_path, new=True)
    assert "already holds other things" in ui.toast
    ui.window.workspaces.switch(other.root)
    ui.wait(lambda: ui.controller.session and ui.open_id == "theirs")
    ui.window.workspaces.recent_menu.popup(ui.window.pos())
    ui.click_in_menu(str(workspace.root))
    ui.wait(lambda: ui.controller.session and ui.open_id == "star")


def test_the_checkouts_own_workspace_says_that_it_is_a_trial(launch, workspace):
    assert Workspace(CHECKOUT).is_checkout
    drop(workspace)
    (workspace.root / "editor/store").mkdir(parents=True)
    (workspace.root / "editor/store/workspace.py").touch()
    assert "only for trying Handcap out" in launch(workspace).window.trial_banner.text.text()


def test_the_layout_is_remembered(ui, launch, workspace):
    ui.review.setSizes([270, 1010])
    ui.press("M")
    assert ui.window.close()
    again = launch(workspace)
    again.window.resize(1280, 720)
    again.wait(lambda: again.review.sizes() == ui.review.sizes())
    assert again.side.board.heat is not None


@pytest.mark.parametrize(
    ("letters", "mode"),
    [("EROD/FDEK/LTRL/AKST", "classic"), ("XATEL/IYDSS/INCKU/EEDUA/LDXTE", "mega")],
)
def test_everything_fits_at_1280_by_720_with_a_generated_boards_whole_pool_in_sight(
    launch, workspace, letters, mode
):
    drop(workspace, letters=letters, mode=mode)
    ui = launch(workspace)
    ui.window.resize(1280, 720)
    ui.wait(lambda: ui.window.height() == 720)
    ui.wait(lambda: ui.panel.words_in_sight() == ui.panel.board.entries.keys())
    smallest = ui.window.minimumSizeHint()
    assert smallest.width() <= 1280
    assert smallest.height() <= 660


def test_tab_reaches_every_control_and_each_has_a_name(ui):
    reached = set()
    for _ in range(40):
        ui.press("Tab")
        reached.add(QApplication.focusWidget())
    wanted = {
        ui.table,
        ui.side.board,
        ui.side.checks,
        ui.panel.cap.slider,
        ui.review.approve,
        ui.review.note,
        ui.review.queue.list,
    }
    assert wanted <= reached
    for widget in reached:
        assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())
    ui.review.skip.setFocus()
    ui.press("Space")
    assert ui.open_id == "mini"


def test_every_key_is_unique_and_on_the_sheet_and_in_the_manual(ui):
    keys = [key for command in ui.window.commands for key in command.keys]
    for view in ("Ctrl+3", "Ctrl+1"):
        ui.press(view)
        live = [
            command for command in ui.window.commands if ui.window.action[command.id].isEnabled()
        ]
        assert max(Counter(key for command in live for key in command.keys).values()) == 1
    documented = set(re.findall(r"`([^`]+)`", (CHECKOUT / "docs/keys.md").read_text()))
    assert set(keys) <= documented
    ui.press("F1")
    sheet = {label.text() for label in ui.dialog.findChildren(QLabel)}
    assert {"Agree", "Trim to the band", "Ctrl+Return"} <= sheet
    ui.press("Escape")
    ui.window.action["about"].trigger()
    credits = " ".join(label.text() for label in ui.dialog.findChildren(QLabel))
    assert all(name in credits for name in ("ENABLE", "wordfreq", "CC BY-SA", "SCOWL", "WordNet"))
    assert not QWidget.windowIcon(ui.window).pixmap(32).isNull()
