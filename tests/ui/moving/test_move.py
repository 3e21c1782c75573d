"""The guided move, from a game's folder to the preview of its first publish."""

import datetime as dt
import json
import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from editor.desk.moving import walk
from editor.desk.qa import adopting
from editor.store.workspace import Workspace
from editor.ui.moving.dialog import MoveStep
from tests.support import drop

ROWS = ["STAR", "ENIL", "DOPE", "MUCH"]
FIRST_DAY = dt.date(2020, 5, 1)


def game_site(folder, first_day=FIRST_DAY, days=3, name="{date}.json", **changes):
    """Writes a game's own files. A key that is changed to None is left out."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(days):
        date = first_day + dt.timedelta(number)
        puzzle = {"grid": ROWS, "answers": ["LANE", "STAR"], "extras": ["ANIL"]}
        for key, value in changes.items():
            puzzle[key] = value(number) if callable(value) else value
        puzzle = {key: value for key, value in puzzle.items() if value is not None}
        (folder / name.format(date=date, number=number + 1)).write_text(json.dumps(puzzle))
    return folder


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def begin(ui, path):
    if path.is_dir():
        ui.drop_file(path)
    else:
        ui.window.action["move_game"].trigger()
        ui.drop_file(path, on=ui.dialog)
    ui.finish_task()
    return ui.dialog


def click(ui, button):
    assert button.isEnabled()
    ui.click(button)
    ui.finish_task()


def go_on(ui, steps=1):
    for _ in range(steps):
        click(ui, ui.dialog.accept_button)


def reply(ui, replies, text):
    [button] = [button for button in replies.buttons if text in button.accessibleName()]
    click(ui, button)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_game_is_moved_by_keyboard_and_nothing_is_written_before_the_adoption(
    ui, site, workspace
):
    before = contents(game_site(site))
    dialog = begin(ui, site)
    shown = dialog.reading_page.shown
    assert "".join(shown.board.letters) == "starenildopemuch"
    assert [box.toPlainText().split() for box in shown.lists[:2]] == [["LANE", "STAR"], ["ANIL"]]
    ui.press("Return")
    ui.finish_task()
    assert dialog.replay_page.verdict.text() == "✓ 3 of 3 files reproduced."
    assert (ui.desk.archive.slots(), workspace.settings_file.exists()) == ([], False)
    ui.press("Return")
    ui.finish_task()
    page = dialog.finish_page
    assert page.summary.text().startswith("Adopted 3 puzzles")
    assert "Would copy 0 files; 3 already there" in page.outlook.text()
    assert "Missing words" in page.findings.toPlainText()
    assert not page.findings.isVisible()
    ui.press("Return")
    assert (ui.dialog, ui.desk.settings.published) == (None, str(site))
    assert ui.desk.settings.format_of("grid", "classic").keys["listed"] == (("answers",),)
    assert contents(site) == before


def test_a_held_return_does_not_go_on_to_adopt(ui, site):
    dialog = begin(ui, game_site(site))
    go_on(ui)
    plain = Qt.KeyboardModifier.NoModifier
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, plain, autorep=True)
    QApplication.sendEvent(dialog.accept_button, held)
    assert (ui.controller.task, dialog.step) == (None, MoveStep.REPLAY)


def test_a_reading_is_corrected_and_the_answers_are_started_over(ui, site):
    dialog = begin(ui, game_site(site))
    shown = dialog.reading_page.shown
    assert not dialog.start_over.isVisible()
    reply(ui, shown.corrections, "the other way round")
    assert shown.lists[0].toPlainText() == "ANIL"
    go_on(ui)
    click(ui, dialog.back)
    assert (dialog.step, shown.lists[0].toPlainText()) == (MoveStep.CONFIRM, "ANIL")
    click(ui, dialog.start_over)
    assert shown.lists[1].toPlainText() == "ANIL"
    click(ui, dialog.back)
    assert dialog.choose_page.isVisible()


def test_each_modes_board_can_be_shown(ui, site):
    game_site(site / "big")
    game_site(site / "quick", grid=["ALT", "HSE", "UON"], answers=["SALT"], extras=["LASH"])
    shown = begin(ui, site).reading_page.shown
    sizes = {len(shown.board.letters)}
    shown.which.setFocus()
    ui.press("Down")
    assert sizes | {len(shown.board.letters)} == {9, 16}


def test_a_first_day_is_asked_for_without_flags_and_a_bad_one_is_refused(ui, site):
    dialog = begin(ui, game_site(site, name="round-{number}.json"))
    question = dialog.reading_page.question
    assert "Which day was the first?" in question.text.text()
    assert "--" not in " ".join(ui.visible_text(dialog))
    assert not dialog.accept_button.isEnabled()
    ui.type("soon")
    ui.press("Return")
    assert '"soon"' in question.fault.text()
    ui.press("Ctrl+A")
    ui.type("1 May 2020")
    ui.press("Return")
    ui.finish_task()
    assert "Fri 1 May 2020 to Sun 3 May 2020" in dialog.reading_page.summary.text()


def test_a_time_zone_is_answered_by_its_city_at_the_replay(ui, site):
    dialog = begin(ui, game_site(site, opens=lambda n: f"2020-05-0{n + 1}T00:00:00-04:00"))
    go_on(ui)
    page = dialog.replay_page
    assert page.verdict.text().startswith("✗")
    page.question.zone.setEditText("new york")
    ui.press("Return")
    ui.finish_task()
    assert (dialog.step, page.verdict.text()) == (MoveStep.REPLAY, "✓ 3 of 3 files reproduced.")
    assert not ui.desk.archive.slots()


def test_a_starter_template_makes_the_replay_whole(ui, site, workspace):
    paths = [["lane", "<7><2><5><4>"], ["star", "<0><1><2><3>"]]
    dialog = begin(ui, game_site(site, answers=paths, extras=[["anil", "<2><5><6><7>"]]))
    go_on(ui)
    page = dialog.replay_page
    assert "2020-05-01.json: " in page.differences.toPlainText()
    text = page.starter_text.toPlainText()
    click(ui, page.save_starter)
    assert page.verdict.text() == "✓ 3 of 3 files reproduced."
    [template] = (workspace.root / "templates").iterdir()
    assert template.read_text() == text


def test_an_archive_that_is_not_reproduced_is_adopted_without_a_format(ui, site):
    dialog = begin(ui, game_site(site, salt=lambda n: ["kq", "zv", "wx"][n]))
    go_on(ui)
    assert "cannot be published yet" in dialog.accept_button.text()
    assert "cannot be published yet" in dialog.replay_page.meaning.text()
    go_on(ui, 2)
    assert len(ui.desk.archive.slots()) == 3
    assert not ui.desk.settings.formats
    assert not ui.desk.settings.published


def test_a_sheet_is_adopted_and_its_folder_is_not_offered(ui, tmp_path):
    sheet = tmp_path / "old.csv"
    sheet.write_text("date,mode,letters,listed\n04/05/2020,mini,ALT/HSE/UON,salt zebra\n")
    dialog = begin(ui, sheet)
    causes = dialog.reading_page.causes.toPlainText()
    assert "is ambiguous" in causes
    assert "--" not in causes
    dialog.reading_page.order.setFocus()
    ui.press("Down")
    ui.finish_task()
    go_on(ui, 2)
    assert "ZEBRA" in dialog.finish_page.findings.toPlainText()
    assert not dialog.finish_page.publishes_there.isVisible()
    go_on(ui)
    assert ui.desk.archive.slots() == [(dt.date(2020, 5, 4), "mini")]
    assert not ui.desk.settings.published


def test_a_folder_with_nothing_to_read_says_why(ui, site):
    site.mkdir()
    dialog = begin(ui, site)
    assert "holds no .json files" in dialog.reading_page.causes.toPlainText()
    (site / "notes.json").write_text('{"title": "No board"}')
    ui.drop_file(site, on=dialog)
    ui.finish_task()
    causes = dialog.reading_page.causes.toPlainText()
    assert "notes.json: No board was found" in causes
    assert "--" not in causes
    assert dialog.reading_page.mode.isVisible()
    assert not dialog.accept_button.isEnabled()


def test_a_folder_that_holds_the_workspace_is_adopted_but_not_offered(launch, site):
    workspace = Workspace(game_site(site) / ".desk")
    workspace.initialise()
    drop(workspace)
    ui = launch(workspace)
    dialog = begin(ui, site)
    go_on(ui, 2)
    assert "holds the workspace" in dialog.finish_page.obstacle.text()
    go_on(ui)
    assert len(ui.desk.archive.slots()) == 3
    assert not ui.desk.settings.published


def test_every_step_is_whole_with_long_names_and_many_faults(ui, tmp_path):
    name = "a_long_name_" * 12 + "{date}.json"
    odd_key = {"an_odd_key_" * 20: lambda n: str(n * n * 7919) * 20}
    site = game_site(tmp_path / ("a_long_folder_" * 6), days=20, name=name[60:], **odd_key)
    (site / name[60:].format(date="2020-04-01")).write_text("{")
    dialog = begin(ui, site)
    for _step in ("confirm", "replay", "finish"):
        QApplication.processEvents()
        assert dialog.width() <= 1280 - 24
        assert dialog.height() <= 720 - 64
        for label in dialog.findChildren(QLabel):
            if label.isVisible() and label.wordWrap():
                assert label.height() >= label.heightForWidth(label.width()), label.text()
                assert label.width() >= label.minimumSizeHint().width(), label.text()
        go_on(ui)


def gate(monkeypatch, module, name):
    """Makes a function wait, on its thread, until the event that this returns is set."""
    opened, function = threading.Event(), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: opened.wait(30) and function(*given))
    return opened


def test_reading_can_be_stopped_and_closing_stops_it_too(ui, site, monkeypatch):
    opened = gate(monkeypatch, walk, "read")
    ui.drop_file(game_site(site))
    ui.click(ui.dialog.stop)
    opened.set()
    ui.finish_task()
    assert "Stopped" in ui.dialog.choose_page.notice.text()
    opened.clear()
    ui.drop_file(site, on=ui.dialog)
    ui.press("Escape")
    opened.set()
    ui.finish_task()
    assert (ui.dialog, ui.toast) == (None, "")


def test_a_stopped_adoption_claims_nothing_and_can_be_finished(ui, site, monkeypatch):
    dialog = begin(ui, game_site(site))
    go_on(ui)
    opened = gate(monkeypatch, adopting, "move_in")
    ui.click(dialog.accept_button)
    ui.click(dialog.stop)
    opened.set()
    ui.finish_task()
    assert dialog.replay_page.notice.text().startswith("Stopped after adopting 0 puzzles")
    go_on(ui, 2)
    assert len(ui.desk.archive.slots()) == 3


def test_a_folder_dropped_at_once_on_a_new_workspace_replaces_its_first_week(
    launch, tmp_path, site
):
    ui = launch(Workspace(tmp_path / "new"))
    begin(ui, game_site(site, ui.desk.today))
    go_on(ui, 3)
    assert (ui.desk.reviews, ui.desk.settings.modes) == ({}, ("classic",))
    assert ui.review.message.isVisible()
    assert ui.review.message.title.text() == "Your game's puzzles are here"


def test_once_work_has_begun_only_untouched_boards_on_adopted_days_give_way(launch, tmp_path, site):
    ui = launch(Workspace(tmp_path / "new"))
    ui.finish_task()
    ui.controller.close()
    ui = launch(Workspace(tmp_path / "new"))
    today = ui.desk.today
    classics = {r.date: r.id for r in ui.desk.reviews.values() if r.mode == "classic"}
    ui.controller.open_board(classics[today])
    ui.press("H")
    ui.wait_for_save()
    before = set(ui.desk.reviews)
    begin(ui, game_site(site, today))
    go_on(ui, 3)
    assert before - set(ui.desk.reviews) == {classics[today + dt.timedelta(n)] for n in (1, 2)}
