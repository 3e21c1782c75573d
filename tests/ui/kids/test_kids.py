"""The Kids view: marking words, filters, fixing boards, and sheets in and out."""

import subprocess

import pytest

from editor.desk.proposals import generating, proposing
from tests.desk.shipping import forget_marks
from tests.support import HANDCAP, MONDAY, approve, drop, puzzle, queued

FROG = {"letters": "ARF/LOR/HGU", "mode": "kids-mini"}


@pytest.fixture
def ui(launch, workspace, desk, clock):
    approve(desk, queued(desk, "approved", **FROG).id)
    forget_marks(desk)
    drop(workspace, "waits", letters="CLO/HTB/WAD", mode="kids-mini", date="2027-01-05")
    return launch(workspace, "pat", clock)


def marks(ui):
    return ui.desk.house.values("kids-marks")


def test_families_are_marked_one_by_one_or_in_bulk_with_undo(ui):
    view = ui.view("kids")
    first, second, third = view.table.rows[:3]
    ui.press("F", "H")
    by_key = dict.fromkeys(first.covered, "fine") | dict.fromkeys(second.covered, "too hard")
    assert marks(ui) == by_key
    assert view.table.current.word == third.word
    assert {word.word for word in view.table.rows[-2:]} == {first.word, second.word}
    assert view.table.rows[-1].vetting.editor == "pat"
    ui.click(view.unvetted)
    ui.click(view.buttons["fine"])
    question = ui.dialog.heading.text()
    ui.press("Return")  # A stray Return must not confirm the marks.
    assert marks(ui) == by_key
    ui.click(view.buttons["fine"])
    ui.click(ui.dialog.accept_button)
    assert question == f"Mark {len(marks(ui)) - len(by_key)} words fine?"
    assert "; 0 unvetted" in view.summary.text()
    assert marks(ui)[second.word] == "too hard"
    ui.press("Ctrl+Z")
    assert marks(ui) == by_key


def test_filters_narrow_the_rows_and_a_form_can_be_marked_alone(ui):
    view = ui.view("kids")
    view.table.select(["rug"])
    ui.press("U")
    view.filters.mark.setCurrentText("Unsuitable")
    assert [row.covered for row in view.table.rows] == [("rug", "rugs")]
    view.filters.mark.setCurrentText("Needs a mark")
    view.filters.verdict.setCurrentText("Bonus")
    assert {(row.verdict, row.mark) for row in view.table.rows} == {("bonus", "")}
    view.filters.verdict.setCurrentText("Listed")
    view.filters.families.setChecked(False)
    view.table.select(["frog"])
    ui.click(view.buttons["fine"])
    assert marks(ui) == {"rug": "unsuitable", "rugs": "unsuitable", "frog": "fine"}


def test_a_bonus_word_is_made_required_with_one_undo(ui):
    view = ui.view("kids")
    word = next(row.word for row in view.table.rows if row.verdict == "bonus" and row.boards[0].id)
    view.table.select([word])
    ui.click(view.buttons["required"])
    assert (view.table.current.verdict, view.table.current.mark) == ("listed", "fine")
    ui.press("Ctrl+Z")
    assert (view.table.current.verdict, marks(ui)) == ("bonus", {})


def test_clean_boards_are_shown_then_approved_and_one_undo_takes_them_back(
    launch, workspace, desk, clock
):
    workspace.settings_file.write_text("require_sign_off = true")
    desk.refresh()
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 2, ["kids-mini", "kids-classic"]))
    ui = launch(workspace, "pat", clock)
    view = ui.view("kids")
    ui.click(view.approve)
    assert ui.dialog.page.toPlainText().count("Waiting for the producer") == 4
    assert not ui.dialog.accept_button.isEnabled()
    ui.press("Escape")
    ui.click(view.unvetted)
    ui.press("F")
    ui.click(ui.dialog.accept_button)
    ui.click(view.approve)
    page = ui.dialog.page.toPlainText()
    ui.click(ui.dialog.accept_button)
    assert ", ".join(puzzle(workspace, "2027-01-05-kids-mini")["listed"]) in page
    assert ui.desk.reviews == {}
    ui.press("Ctrl+Z")
    assert (len(ui.desk.reviews), ui.window.views.name) == (4, "kids")


def test_a_word_shows_its_boards_and_path_and_dates_and_verdicts_filter_the_words(ui):
    view = ui.view("kids")
    view.table.select(["frog"])
    assert [board.date.day for board in view.side.boards.rows] == [4]
    assert view.side.viewer.view.board.path == (2, 1, 4, 7)
    view.start.text.setText("5 Jan 2027")
    assert "frog" not in [word.word for word in view.table.rows]
    assert "discard" not in {word.verdict for word in view.table.rows}
    view.filters.verdict.setCurrentText("Any verdict")
    assert "discard" in {word.verdict for word in view.table.rows}


def test_an_approved_board_with_an_unsuitable_word_is_listed_and_amended(ui):
    view = ui.view("kids")
    view.table.select(["rug"])
    ui.press("U")
    assert view.concerns.table.current.text == "Approved with RUG as listed"
    ui.click(view.concerns.amend)
    ui.press("Return")
    published = puzzle(ui.controller.workspace, "2027-01-04-kids-mini")
    assert published["revision"] == 2
    assert "rug" not in published["listed"] + published["bonus"]
    assert not [concern for concern in view.concerns.table.rows if concern.occurrence]


def test_an_approved_board_with_an_unsuitable_word_is_reopened_and_repaired(ui):
    view = ui.view("kids")
    view.table.select(["rug"])
    ui.press("U")
    ui.click(view.concerns.repair)
    ui.finish_search()
    ui.press("Return")
    assert (ui.dialog, ui.window.views.name, ui.open_id) == (None, "review", "approved")
    assert "rug" not in ui.panel.board.entries


def test_a_queued_board_with_an_unsuitable_word_is_opened_on_the_bench_and_repaired(ui):
    view = ui.view("kids")
    view.table.select(["cloth"])
    ui.press("U")
    assert view.concerns.table.current.proposal_id == "waits"
    ui.click(view.concerns.repair)
    assert (ui.window.views.name, ui.open_id) == ("review", "waits")
    best = ui.offers()[0]
    ui.press("Return")
    assert (ui.dialog, ui.panel.board.letters) == (None, best.letters)
    assert "cloth" not in ui.panel.board.entries


def test_a_board_waiting_for_the_producer_says_so_in_the_queue(ui):
    ui.press("Ctrl+,")
    ui.dialog.sign_off.setChecked(True)
    ui.dialog.accept()
    ui.click_in_queue("waiting for the producer")
    ui.settle()
    ui.press("Ctrl+Return")
    assert "Waiting for the producer to vet" in ui.toast


def test_a_sheet_is_exported_marked_and_dropped_back(ui, tmp_path):
    view = ui.view("kids")
    path = tmp_path / "words.csv"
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
    assert marks(ui) == {"frog": "too hard", "frogs": "too hard"}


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
