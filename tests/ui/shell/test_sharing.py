"""Importing boards through the window, and seeing which boards colleagues have open."""

import datetime as dt
import json
import os

from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from tests.support import drop


def test_dropped_boards_are_imported_once_the_date_order_is_chosen(ui, tmp_path):
    path = tmp_path / "boards.csv"
    path.write_text("Mode;Letters;Date\nMini;ALT/HSE/UON;04/01/2027\n")
    ui.drop_file(path)
    assert "row 2" in ui.dialog.lines.toPlainText()
    assert not ui.dialog.accept_button.isEnabled()
    ui.dialog.order.setCurrentIndex(1)
    ui.dialog.order.activated.emit(1)
    ui.click(ui.dialog.accept_button)
    ui.click_in_queue("Mini, Mon 4 Jan 2027")
    assert ui.side.board.letters == tuple("althseuon")


def test_an_import_asks_whether_a_list_is_of_refused_words(ui, tmp_path):
    path = tmp_path / "board.json"
    board = {"grid": ["ALT", "HSE", "UON"], "words": ["salt"], "banned": ["lash"]}
    path.write_text(json.dumps(board))
    ui.drop_file(path)
    question = ui.dialog.question
    assert '"banned"' in question.text.text()
    assert not ui.dialog.accept_button.isEnabled()
    ui.press("Return")
    assert not question.isVisible()
    ui.click(ui.dialog.start_over)
    ui.click(question.replies.buttons[0])
    ui.press("Return")
    assert ui.window.status.message.text().startswith("Imported 1 board.")


def test_boards_are_imported_by_dialog(ui, tmp_path):
    path = tmp_path / "boards.jsonl"
    path.write_text('{"mode": "mini", "letters": "ALT/HSE/UON"}\n')
    ui.press("Ctrl+I")
    ui.choose_file(path)
    ui.click(ui.dialog.accept_button)
    assert ui.window.status.message.text() == "Imported 1 board."


def test_the_queue_shows_who_has_a_board_and_a_stale_claim_is_taken_over(launch, workspace, clock):
    drop(workspace)
    drop(workspace, "next", date="2027-01-05")
    EditorSession(Desk(workspace, "<i>bo</i>", now=clock))
    ui = launch(workspace, now=clock)
    assert ui.open_id == "next"
    ui.click_in_queue("with <i>bo</i>")
    assert ui.review.other_claim.text.text().startswith("<i>bo</i> has this board open")
    assert not ui.review.take_over.isVisible()
    clock.time += dt.timedelta(minutes=4)
    ui.controller.reload()
    ui.click(ui.review.take_over)
    assert not ui.review.other_claim.isVisible()
    assert EditorSession(Desk(workspace, "cy", now=clock)).colleagues.editor_on("star") == "ada"
    ui.window.close()
    assert "star" not in Desk(workspace).claims.of_others(clock())


def test_a_colleague_on_a_newer_release_is_mentioned_while_they_are_at_work(ui, workspace):
    claim = workspace.claims / f"{'0' * 32}.json"
    claim.write_text('{"schema": 2}')
    ui.controller.reload()
    assert "newer Handcap" in ui.review.other_claim.text.text()
    os.utime(claim, (0, 0))
    ui.controller.reload()
    assert not ui.review.other_claim.isVisible()
