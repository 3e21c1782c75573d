"""A producer's month in the Kids view: reading meanings, mending boards, and a school's list."""

import pytest

from editor.desk.kids.attention import Attention
from editor.games.grid.settings import GridSettings
from editor.ui.games.grid.mode_dialog import ModeDialog
from tests.desk.shipping import set_house
from tests.support import drop


@pytest.fixture
def ui(launch, desk, clock):
    drop(desk.workspace, "frog", letters="ARF/LOR/DGU", mode="kids-mini", date="2027-01-05")
    drop(desk.workspace, "knot", letters="KNO/JJT/CUP", mode="kids-mini", date="2027-01-06")
    drop(desk.workspace, "ice", letters="NEC/JJK/JJJ", mode="kids-mini", date="2027-01-07")
    set_house(desk, "definitions", "cup", "a thing to drink from, " * 10)
    driver = launch(desk.workspace, "pat", clock)
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver


def test_rows_come_in_the_manuals_order_and_an_adult_sense_is_shown_on_asking(ui):
    view = ui.view("kids")
    order = [row.attention for row in view.table.rows]
    assert order == sorted(order)
    assert order.index(Attention.MINOR_SENSE) < order.index(Attention.HARD)
    row = view.table.rows[order.index(Attention.MINOR_SENSE)]
    view.table.select([row.word])
    assert "[model-written]" in view.side.meaning.text()
    ui.click(view.side.other_sense)
    assert ui.dialog.heading.text() == f"Another sense of {row.word.upper()}"


def test_a_row_grows_to_show_its_whole_meaning(ui):
    view = ui.view("kids")
    view.table.select(["cup"])
    ui.settle()
    row = view.table.current_row
    assert view.table.rowHeight(row) > 5 * view.table.fontMetrics().height()


def test_leaving_a_word_out_breaks_nothing_and_one_step_mends_what_is_broken(ui):
    view = ui.view("kids")
    view.table.select(["fora"])
    ui.press("O")
    assert ui.desk.house.values("kids-marks")["fora"] == "leave out"
    assert not view.concerns.isVisible()
    for word in ("frog", "knot"):
        view.table.select([word])
        ui.press("U")
    before = dict(ui.desk.reviews)
    ui.type_over(view.filters.text, "log")
    assert view.table.rows[0].word == "log"
    ui.click(view.concerns.replace)
    ui.finish_task()
    assert "FROG" in ui.dialog.preview.toPlainText()
    assert ui.desk.reviews == before
    ui.click(ui.dialog.accept_button)
    assert not view.concerns.isVisible()
    ui.press("Ctrl+Z")
    assert ui.desk.reviews == before
    assert {concern.proposal_id for concern in view.concerns.table.rows} == {"frog", "knot"}


def test_a_schools_list_is_previewed_loaded_and_undone(ui, tmp_path):
    path = tmp_path / "spellings.txt"
    path.write_text("knee\ngun\n")
    view = ui.view("kids")
    ui.click(view.load)
    ui.click_in_menu("A school's word list")
    ui.choose_file(path)
    assert "gun" in ui.dialog.report.toPlainText()
    ui.dialog.level.setCurrentIndex(0)
    ui.click(ui.dialog.accept_button)
    assert ui.desk.house.values("school")["knee"] == "early"
    ui.press("Ctrl+Z")
    assert ui.desk.house.values("school") == {}


def test_the_view_says_how_to_change_the_level_and_the_rules_dialog_does_it(ui):
    assert "five and six" in ui.view("kids").advice.text()
    dialog = ModeDialog(ui.window, GridSettings(), "kids-mini")
    dialog.level.setCurrentIndex(0)
    dialog.accept()
    mode = dialog.settings.in_force["kids-mini"]
    assert (mode.reading_level, mode.band) == ("early", (6, 14))
    assert dialog.settings.advice_on_levels == ""
