"""The Words view: looking a word up, and changing the house lists and the lexicon."""

import pytest
from PySide6.QtCore import Qt

from editor.games.grid.edits import MoveWords
from editor.ui.games.grid.word_query import Scope
from editor.ui.widgets.dialogs import ReportBox
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.support import approve, drop, queued


@pytest.fixture
def ui(launch, workspace, desk, clock):
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lane"], Verdict.BONUS))
    approve(desk)
    drop(workspace, "zen", letters="ZEN/BOT/ARS", mode="mini")
    return launch(workspace, now=clock)


def choose(choice, text):
    choice.setCurrentText(text)
    choice.activated.emit(choice.currentIndex())


def test_a_word_shows_its_facts_rulings_and_dates_and_its_ruling_is_edited_and_forgotten(ui):
    view = ui.view("words")
    ui.type("lane")
    pane = view.details
    assert "narrow way" in pane.definition.text()
    assert pane.general.text() == "On general boards: bonus, you moved it on 1 Dec"
    assert [(use.date.day, use.verdict) for use in pane.published.rows] == [(4, "bonus")]
    assert view.moves.toPlainText().startswith("LANE: listed → bonus")
    choose(pane.choices[HouseList.RULINGS], "Discard")
    ui.type("a test")
    ui.press("Return")
    assert [ruling.judgement.verdict for ruling in pane.rulings.rows] == ["discard", "bonus"]
    view.entries.select(["lane"])
    ui.click(view.forget)
    assert pane.general.text() == "On general boards: listed, everyday word"


def test_blocking_a_word_lists_the_approved_puzzles_that_have_it(ui):
    view = ui.view("words")
    ui.type("dope")
    choose(view.details.choices[HouseList.GRADES], "Blocked")
    assert (
        "Classic for Mon 4 Jan 2027 has DOPE as listed"
        in ui.dialog.findChild(ReportBox).toPlainText()
    )
    assert ui.dialog.heading.text() == "Some approved puzzles disagree"
    assert (
        "Your change is saved, but it does not alter approved puzzles. They disagree with it in "
        "1 place. To open one, look the word up and double-click the puzzle under Shipped."
    ) in ui.visible_text(ui.dialog)
    assert view.details.published.model().headerData(0, Qt.Orientation.Horizontal) == "Shipped"


def test_a_lexicon_change_is_shown_before_it_is_made(ui):
    view = ui.view("words")
    ui.type("zen")
    ui.click(view.details.lexicon)
    assert "zen gains ZEN" in ui.dialog.findChild(ReportBox).toPlainText()
    assert view.lexicon_in_use.text().endswith("use the standard word list (ENABLE).")
    ui.click(ui.dialog.accept_button)
    assert view.lexicon_in_use.text().endswith("(ENABLE) with 1 word added.")
    ui.press("Ctrl+1")
    assert ui.verdict("zen") == "listed"


def test_a_dropped_word_list_changes_the_lexicon(ui, tmp_path):
    ui.view("words")
    path = tmp_path / "new.txt"
    path.write_text("EMAIL\r\nZen\r\n", "utf-16")
    ui.drop_file(path)
    for _ in range(2):
        ui.click(ui.dialog.accept_button)
    assert ui.desk.context.vocabulary.lexicon.added == ("email", "zen")


def test_the_selected_word_is_looked_up_from_review(ui):
    ui.click_tab(Scope.ALL)
    ui.click_word("boar")
    ui.press("I")
    assert ui.window.views.view("words").details.title.text() == "BOAR"


def test_making_a_grade_less_strict_needs_confirming_and_a_stray_key_does_not_do_it(ui):
    view = ui.view("words")
    ui.type("shit")
    grade = view.details.choices[HouseList.GRADES]
    grade.setFocus()
    ui.press("Down")
    grade.hidePopup()
    choose(grade, "Clean")
    ui.press("Return")
    assert ui.desk.house.entries == []
    choose(grade, "Clean")
    ui.click(ui.dialog.accept_button)
    assert [entry.line.value for entry in view.entries.rows] == ["clean"]
