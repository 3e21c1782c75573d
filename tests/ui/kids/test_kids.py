import subprocess

import pytest

from tests.support import HANDCAP, approve, drop, puzzle, queued

FROG = {"letters": "ARF/LOR/HGU", "mode": "kids-mini"}


@pytest.fixture
def ui(launch, workspace, desk, clock):
    approve(desk, queued(desk, "approved", **FROG).id)
    drop(workspace, "waits", letters="CLO/HTB/WAD", mode="kids-mini", date="2027-01-05")
    return launch(workspace, "pat", clock)


def marks(ui):
    return ui.desk.house.values("kids-marks")


def test_words_are_marked_one_by_one_or_in_bulk_with_undo(ui):
    view = ui.view("kids")
    first, second, third = (word.word for word in view.table.rows[:3])
    ui.press("F", "H")
    assert marks(ui) == {first: "fine", second: "too hard"}
    assert view.table.current.word == third
    assert {word.word for word in view.table.rows[-2:]} == {first, second}
    assert view.table.rows[-1].vetting.editor == "pat"
    ui.click(view.unvetted)
    ui.click(view.buttons["fine"])
    assert "; 0 unvetted" in view.summary.text()
    assert marks(ui)[second] == "too hard"
    ui.press("Ctrl+Z")
    assert marks(ui) == {first: "fine", second: "too hard"}


def test_a_word_shows_its_boards_and_path_and_the_range_narrows(ui):
    view = ui.view("kids")
    view.table.select(["frog"])
    assert [board.date.day for board in view.boards.rows] == [4]
    assert view.viewer.view.board.path == (2, 1, 4, 7)
    view.start.text.setText("5 Jan 2027")
    assert "frog" not in [word.word for word in view.table.rows]
    assert "discard" not in {word.verdict for word in view.table.rows}
    view.discards.setChecked(True)
    assert "discard" in {word.verdict for word in view.table.rows}


def test_a_contradicted_board_is_named_and_amended(ui):
    view = ui.view("kids")
    view.table.select(["rug"])
    ui.press("U")
    assert view.concerns.table.current.text == "Approved with RUG as listed"
    ui.click(view.concerns.amend)
    ui.press("Return")
    published = puzzle(ui.controller.workspace, "2027-01-04-kids-mini")
    assert (published["revision"], "rug" in published["listed"] + published["bonus"]) == (2, False)
    assert not [concern for concern in view.concerns.table.rows if concern.occurrence]


def test_a_contradicted_board_is_reopened_and_repaired(ui):
    view = ui.view("kids")
    view.table.select(["rug"])
    ui.press("U")
    ui.click(view.concerns.repair)
    ui.press("Return")
    assert (ui.window.views.name, ui.open_id) == ("review", "approved")
    assert "rug" not in ui.panel.board.entries


def test_a_board_waiting_for_the_producer_says_so_in_the_queue(ui):
    ui.press("Ctrl+,")
    ui.dialog.sign_off.setChecked(True)
    ui.dialog.accept()
    ui.click_in_queue("waiting for the producer")
    ui.settle()
    ui.press("Ctrl+Return")
    assert "Waiting for the producer to vet" in ui.toast


def test_a_sheet_is_exported_marked_and_dropped_back(ui, tmp_path):
    view, path = ui.view("kids"), tmp_path / "words.csv"
    ui.click(view.export)
    ui.click_in_menu("CSV")
    ui.choose_file(path)
    text = path.read_text("utf-8-sig")
    path.write_text(text.replace("\nfrog,,", "\nfrog,maybe,"))
    ui.drop_file(path)
    assert not ui.dialog.accept_button.isEnabled()
    ui.press("Escape")
    path.write_text(text.replace("\nfrog,,", "\nfrog,too hard,"))
    ui.drop_file(path)
    assert marks(ui) == {}
    ui.click(ui.dialog.accept_button)
    assert marks(ui) == {"frog": "too hard"}


def test_the_pdf_needs_no_display_and_has_the_words_then_the_boards(
    workspace, tmp_path, monkeypatch
):
    drop(workspace, **FROG)
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    path = tmp_path / "kids.pdf"
    subprocess.run([HANDCAP, "kids", "export", path, "--workspace", workspace.root], check=True)
    content = path.read_bytes()
    assert content.startswith(b"%PDF")
    assert content.count(b"/Type /Page\n") == 2
