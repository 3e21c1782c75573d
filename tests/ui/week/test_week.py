"""The read-through, test solves and the editor's own play-test, in the window."""

from pathlib import Path

import pytest

from editor.games.grid.edits import MoveWords
from editor.words.verdict import Audience, Verdict
from tests.desk.solves.solving import nine_testers
from tests.support import approve, puzzle, queued


@pytest.fixture
def ui(launch, desk, clock):
    queued(desk, "tuesday", date="2027-01-05", letters="TINE/SDOG/ARMY/PLUB")
    desk.edit_and_save("tuesday", MoveWords(["tine"], Verdict.BONUS))
    approve(desk, "tuesday")
    queued(desk)
    return launch(desk.workspace, now=clock)


def test_a_word_is_ruled_on_and_the_week_brought_into_line_with_one_undo(ui):
    def tuesday():
        return puzzle(ui.desk.workspace, "2027-01-05-classic")

    ui.click(*ui.in_pool("tine"))
    assert ui.side.card.shipped.text() == "Approved as bonus: Classic, Tue 5 Jan 2027"
    ui.press("L", "Ctrl+T")
    ui.finish_task()
    dialog = ui.dialog
    assert dialog.table.current.word == "tine"
    assert not dialog.accept_button.isEnabled()
    ui.click(dialog.rule[Verdict.LISTED])
    ui.finish_task()
    assert "Tue 5 Jan Classic: TINE → listed" in dialog.detail.toPlainText()
    ui.click(dialog.accept_button)
    ui.finish_task()
    assert (dialog.table.current, dialog.rule[Verdict.BONUS].isEnabled()) == (None, False)
    assert "tine" in tuesday()["listed"]
    assert dialog.found.fault == ""
    ui.press("Escape")
    assert ui.undo_text == "&Undo Bring 1 puzzle into line"
    ui.press("Ctrl+Z")
    assert "tine" in tuesday()["bonus"]


def test_a_new_warning_is_asked_about_before_any_puzzle_changes(ui):
    approve(ui.desk, queued(ui.desk, "fits", date="2027-01-06", letters="EROD/FDEK/LTRL/AKST").id)

    def rule(session):
        for word in puzzle(ui.desk.workspace, "2027-01-06-classic")["listed"][20:]:
            session.rule(word, Audience.GENERAL, Verdict.BONUS)

    ui.controller.run(rule)
    ui.press("Ctrl+T")
    ui.finish_task()
    ui.click(ui.dialog.accept_button)
    assert ui.dialog.heading.text() == "Leave 1 puzzle with a new warning?"
    ui.press("Return")
    assert puzzle(ui.desk.workspace, "2027-01-06-classic")["revision"] == 1


def test_the_calendar_reads_the_cursors_week_and_a_bad_date_is_said(ui):
    ui.view("calendar")
    ui.press("PgDown", "Down", "R")
    ui.finish_task()
    assert ui.dialog.summary.text().startswith("2 boards, Mon 4 Jan 2027 to Sun 10 Jan 2027")
    ui.type_over(ui.dialog.start.text, "soon")
    ui.click(ui.dialog.again)
    assert "soon" in ui.dialog.summary.text()


def test_the_page_is_exported(ui):
    ui.window.action["export_for_testers"].trigger()
    assert "holds the answers" in ui.dialog.remark.text()
    ui.click(ui.dialog.accept_button)
    ui.choose_file(Path("week.html").resolve())
    ui.wait(lambda: ui.dialog and "ready" in ui.dialog.heading.text())
    assert Path("week.html").read_text().count('"key"') == 2


@pytest.mark.parametrize("view", ["review", "qa"])
def test_dropped_results_reach_to_check_and_qa(ui, view):
    Path("results.txt").write_text("".join(nine_testers(ui.desk)))
    ui.controller.navigated.emit(view, None)
    ui.drop_file(Path("results.txt").resolve())
    ui.finish_task()
    assert "LANE is listed, and was found by 1 of 9 testers." in ui.dialog.outcome.toPlainText()
    ui.click(ui.dialog.accept_button)
    ui.press("Ctrl+1")
    assert {"lane", "tirl"} <= set(ui.table.words)
    qa = ui.view("qa")
    qa.tabs.setCurrentIndex(1)
    ui.click(qa.reports.testers)
    ui.finish_task()
    assert [report.answer.word for report in qa.reports.table.rows] == ["udon", "stone"]
    qa.reports.table.activated.emit(qa.reports.table.currentIndex())
    assert (ui.window.views.name, ui.open_id) == ("review", "star")


def test_pasted_text_that_is_cut_short_stays_to_be_mended(ui):
    text = nine_testers(ui.desk)[0]
    ui.window.action["import_finds"].trigger()
    dialog = ui.dialog
    dialog.pasted.setPlainText(text[:-20])
    ui.click(dialog.accept_button)
    ui.finish_task()
    assert "cut short" in dialog.remark.text()
    dialog.pasted.setPlainText(text)
    ui.click(dialog.accept_button)
    ui.finish_task()
    assert dialog.outcome.toPlainText().startswith("Read 1 new test solve.")


def test_a_play_test_hides_the_lists_is_timed_and_can_move_a_word(ui, monkeypatch):
    now = [100.0]
    monkeypatch.setattr("editor.desk.solves.own_solve.monotonic", lambda: now[0])
    ui.press("Ctrl+P")
    dialog = ui.dialog
    assert (ui.panel.browser.isVisible(), ui.side.isVisible()) == (False, False)
    now[0] += 75
    ui.type("tirl")
    ui.press("Return")
    ui.click(dialog.stop)
    now[0] += 600
    dialog.words.select(["tirl"])
    assert (dialog.words.current.outcome, dialog.solve.seconds) == ("found at 1:15", 75)
    ui.click(dialog.move_to[Verdict.LISTED])
    assert dialog.words.current.verdict == "listed"
    ui.click(dialog.accept_button)
    assert (ui.verdict("tirl"), ui.undo_text) == ("listed", "&Undo Move TIRL to listed")
    assert ui.window.focusWidget() is ui.table
