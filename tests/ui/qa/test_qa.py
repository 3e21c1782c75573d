"""The QA view: answering players' reports, verifying the archive, and play-testing."""

import json
import threading

import pytest
from PySide6.QtWidgets import QApplication

from editor.games.grid.edits import MoveWords
from editor.words.verdict import Verdict
from tests.desk.schedule.test_served import Quiet, serving
from tests.support import approve, drop, puzzle, queued


@pytest.fixture
def ui(launch, workspace, desk, clock):
    queued(desk, date="2026-12-01")
    desk.edit_and_save("star", MoveWords(["dope"], Verdict.DISCARD, reason="<b>drugs</b>"))
    approve(desk)
    approve(desk, queued(desk, "mini", date="2026-12-01", letters="GRE/STE/ALN", mode="mini").id)
    drop(workspace, "waits", letters="CVET/IEOO/GTED/AELA")
    return launch(workspace, "quinn", clock)


def test_the_answer_is_drawn_as_it_is_typed(ui):
    page = ui.view("qa").why
    page.letters.setText("star enil dope much")
    ui.type("sta")
    assert page.verdict.text() == "Too short"
    ui.type("r")
    assert (page.verdict.text(), page.viewer.view.board.path) == ("Listed", (0, 1, 2, 3))
    page.word.setText("stone")
    board = page.viewer.view.board
    assert (page.verdict.text(), board.path, board.is_path_stuck) == ("Not adjacent", (0, 1), True)
    ui.click(page.copy)
    assert "STONE stops after ST" in QApplication.clipboard().text()


def test_a_vague_report_lists_the_likely_puzzles(ui):
    page = ui.view("qa").why
    ui.type("tree")
    assert (page.likely.current.mode, page.verdict.text()) == ("mini", "Listed")
    assert (len(page.likely.rows), page.likely.isVisible()) == (2, True)
    first = page.viewer.view.board.path
    ui.click(page.viewer.view.other_path)
    assert page.viewer.view.board.path != first


def test_only_the_team_is_told_who_discarded_a_word_and_it_can_be_made_a_bonus(ui):
    page = ui.view("qa").why
    ui.type("dope")
    assert "ada" in page.detail.text()
    assert "<b>drugs</b>" in page.detail.text()
    assert "ada" not in page.message.text()
    ui.click(page.amend)
    ui.press("Return")
    assert "dope" in puzzle(ui.controller.workspace, "2026-12-01-classic")["bonus"]
    assert page.verdict.text() == "Bonus"
    assert "quinn: Amended to revision 2" in page.story.toPlainText()


def test_a_dropped_sheet_is_answered_opened_and_exported(ui, tmp_path):
    sheet = tmp_path / "reports.csv"
    sheet.write_text("ticket,word,date,mode\n7,stone,1 Dec 2026,Classic\n8,dope,,\n9,,soon,mini\n")
    view = ui.view("qa")
    ui.drop_file(sheet)
    ui.finish_task()
    page = view.reports
    *answered, bad = page.table.rows
    assert [(r.answer.word, r.answer.explanation.answer) for r in answered] == [
        ("dope", "discarded"),
        ("stone", "not_adjacent"),
    ]
    assert bad.problem.startswith("Row 4: ")
    ui.click(page.export)
    out = tmp_path / "answered.csv"
    ui.choose_file(out)
    assert out.read_text("utf-8-sig").startswith("ticket,word,date,mode,answer")
    page.table.setFocus()
    ui.press("Return")
    assert (view.why.isVisible(), view.why.verdict.text()) == (True, "Discarded")


def test_the_button_verifies_the_archive(ui):
    view = ui.view("qa")
    view.tabs.setCurrentIndex(3)
    path = ui.controller.workspace.approved / "2026-12-01-mini.json"
    path.write_text(path.read_text().replace('"bonus": ["', '"bonus": ["aaz","'))
    ui.click(view.verify.run)
    ui.finish_task()
    assert view.verify.summary.text().startswith("Checked 2 puzzles")
    assert {entry.finding.file for entry in view.verify.table.rows} == {path.name}
    assert any("AAZ" in entry.finding.message for entry in view.verify.table.rows)


def test_a_queued_board_is_played_by_typing_drag_and_tap(ui):
    ui.press("Ctrl+P")
    dialog = ui.dialog
    viewer = dialog.view

    def at(tile):
        return viewer.board.mapTo(viewer, viewer.board.tile_area(tile).center().toPoint())

    ui.type("lead")
    ui.press("Return")
    ui.drag(viewer, *map(at, (11, 15, 14, 10)))
    for tile in (1, 2, 3, 7, 7):
        ui.click(viewer, at(tile))
    assert [line.split()[0] for line in dialog.solve.play.played] == ["LEAD", "DALE", "VETO"]
    ui.type("zoo")
    ui.press("Return")
    assert "too short" in dialog.feedback.text()
    for _ in range(3):
        ui.click(dialog.hint)
    assert "starts with DELE" in dialog.feedback.text()
    assert not dialog.hint.isEnabled()


def test_the_amend_button_has_an_alt_key_that_no_menu_has(ui):
    page = ui.view("qa").why
    ui.type("dope")
    assert page.amend.shortcut().toString() == "Alt+A"


def test_a_players_path_is_clicked_or_typed_and_judged(ui):
    page = ui.view("qa").why
    ui.type("tree")
    view = page.viewer.view
    for tile in (4, 2, 8):
        ui.click(view, view.board.mapTo(view, view.board.tile_area(tile).center().toPoint()))
    assert (page.word.text(), page.verdict.text()) == ("B2-C1-C3", "Not adjacent")
    assert (view.board.path, view.board.marked) == ((4, 2), (8,))
    page.word.clear()
    ui.type("b2 c2 c3")
    assert (page.verdict.text(), view.board.path) == ("Listed", (4, 5, 8))


def test_a_word_that_the_lexicon_lacks_is_added_in_one_step(ui):
    page = ui.view("qa").why
    page.date.text.setText("today")
    ui.type("stel")
    ui.click(page.amend)
    assert (ui.dialog.add.isVisible(), ui.dialog.add.isChecked()) == (True, True)
    ui.press("Return")
    assert "stel" in puzzle(ui.controller.workspace, "2026-12-01-mini")["bonus"]
    assert "stel" in ui.desk.context.vocabulary.lexicon


def test_test_cases_are_saved_for_the_puzzle_in_view(ui, tmp_path):
    page = ui.view("qa").why
    ui.type("tree")
    ui.click(page.cases)
    out = tmp_path / "cases.json"
    ui.choose_file(out)
    exported = json.loads(out.read_bytes())
    assert exported["letters"] == ["gre", "ste", "aln"]
    assert {case["expect"] for case in exported["cases"]} == {"listed", "bonus", "refused"}


def test_the_answer_does_not_wait_for_a_slow_server_and_is_updated_when_it_replies(ui, tmp_path):
    released = threading.Event()

    class Slow(Quiet):
        def do_GET(self):
            released.wait(30)
            self.send_error(404)

    page = ui.view("qa").why
    with serving(Slow) as address:
        ui.controller.workspace.settings_file.write_text(f'published = "{address}"')
        ui.controller.reload()
        ui.type("tree")
        assert page.verdict.text() == "Listed"
        assert page.site.text().startswith("Checking")
        released.set()
        ui.wait(lambda: page.verdict.text() == "Not as approved")
        assert page.message.text().startswith("Which puzzle were you playing?")
        page.likely.setFocus()
        ui.press("Return")
        ui.wait(lambda: "has not reached the game" in page.message.text())
    assert (page.site.isVisible(), page.publish.isVisible()) == (False, True)


def test_a_puzzle_that_players_lack_can_be_published_from_the_answer(ui, tmp_path):
    ui.controller.workspace.settings_file.write_text(f"published = '{tmp_path / 'www'}'")
    ui.controller.reload()
    page = ui.view("qa").why
    ui.type("tree")
    ui.wait(lambda: "was not checked" in page.site.text())
    assert page.verdict.text() == "Listed"
    (tmp_path / "www").mkdir()
    ui.view("calendar")
    ui.view("qa")
    ui.wait(page.publish.isVisible)
    ui.click(page.publish)
    ui.finish_task()
    ui.press("Return")
    ui.finish_task()
    ui.wait(lambda: "Players are served the approved file" in page.detail.text())
