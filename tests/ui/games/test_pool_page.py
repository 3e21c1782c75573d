"""The grid's pool, the filter, "Show the next few", and adding words to the lexicon."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QDesktopServices, QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.support import drop
from tests.ui.driver import PLAIN

NO_BUTTON = Qt.MouseButton.NoButton


def test_the_page_has_every_word_in_its_order(ui):
    page, board = ui.panel.browser.pool, ui.panel.board
    assert list(page.listed.items_of) == sorted(board.words("listed"), key=len)
    assert {*page.listed.items_of, *page.bonus.items_of} == board.entries.keys()
    assert page.bonus.item(1).text() == "Almost listed"
    first = [board.entries[word].listability for word in list(page.bonus.items_of)[:20]]
    assert first == sorted(first, reverse=True)


def test_a_click_only_looks_at_a_word_and_a_double_click_moves_it(ui):
    ui.click(*ui.in_pool("lane"))
    assert (ui.verdict("lane"), ui.side.card.word.text()) == ("listed", "LANE")
    assert (ui.side.route.text(), ui.table.selected) == ("D2 → C1 → B2 → A2", [])
    ui.double_click(*ui.in_pool("lane"))
    assert (ui.verdict("lane"), ui.current) == ("bonus", "lane")
    assert ui.panel.browser.pool.bonus.items_of["lane"].font().underline()
    ui.double_click(*ui.in_pool("lane"))
    assert ui.verdict("lane") == "listed"


def test_pointing_at_a_word_shows_it_and_a_key_acts_on_the_word_that_is_shown(ui):
    selected, verdict = ui.current, ui.verdict(ui.current)
    side, point = ui.in_pool("lane")
    moved = QMouseEvent(
        QEvent.Type.MouseMove, point, side.mapToGlobal(point), *[NO_BUTTON] * 2, PLAIN
    )
    QApplication.sendEvent(side, moved)
    assert (ui.side.card.word.text(), ui.side.route.text()) == ("LANE", "D2 → C1 → B2 → A2")
    assert "road" in ui.side.card.meaning.text()
    QApplication.sendEvent(side.parent(), QEvent(QEvent.Type.Leave))
    assert ui.side.card.word.text() == selected.upper()
    QApplication.sendEvent(side, moved)
    ui.press("D")
    assert (ui.verdict(selected), ui.verdict("lane")) == (verdict, "discard")


def test_the_page_works_by_keyboard(ui):
    ui.press("7")
    page = ui.panel.browser.pool
    first, second, third = list(page.listed.items_of)[:3]
    ui.press("Right", "Return")
    assert [ui.verdict(first), ui.verdict(second), ui.current] == ["listed", "bonus", third]
    ui.press("B", "Tab")
    assert (ui.verdict(third), page.bonus.hasFocus()) == ("bonus", True)
    ui.press("Right")
    word = ui.current
    assert word in page.bonus.items_of
    ui.press("L")
    assert ui.verdict(word) == "listed"
    ui.press("1")
    assert ui.table.hasFocus()


def test_tab_selects_a_word_on_the_other_side(ui):
    ui.press("7", "Right")
    page, listed = ui.panel.browser.pool, ui.current
    ui.press("Tab")
    assert ui.current == next(iter(page.bonus.items_of))
    assert (len(page.listed.selectedItems()), len(page.bonus.selectedItems())) == (0, 1)
    ui.press("Shift+Backtab")
    assert (ui.current, page.listed.hasFocus()) == (listed, True)


def test_the_filter_selects_an_exact_match_on_any_tab(ui):
    for tab in "1327":
        ui.press(tab, "/")
        ui.type("line")
        assert ui.current == "line"
        assert any(word < "line" for word in ui.table.words) or tab == "2"
        ui.press("Return", "Escape")


def test_one_key_shows_the_next_few_words(ui):
    asked, board = list(ui.table.words), ui.panel.board
    likely = round(board.likely_slips)
    assert (
        ui.panel.browser.slips.text() == f"About {likely} words outside To check may need moving."
    )
    ui.press("=", "=")
    following = [entry.word for entry in board.unasked[:10]]
    assert (ui.table.words, ui.current) == (asked + following, following[5])
    ui.press("Space")
    assert following[5] not in ui.table.words
    assert ui.panel.board.likely_slips < board.likely_slips


def test_one_key_looks_a_word_up_at_the_teams_address(ui, workspace, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    workspace.settings_file.write_text('dictionary_url = "https://example.org/?q={word}"')
    ui.controller.reload()
    ui.press("O")
    assert opened == [f"https://example.org/?q={ui.current}"]
    assert "No browser could be opened" in ui.toast


def test_a_missing_word_is_added_with_its_forms(launch, workspace):
    drop(workspace, letters="BLO/TEG/ARS", mode="mini", date="2097-01-04")
    ui = launch(workspace)
    ui.click(ui.side.add_missing)
    assert "BLOGGED" in ui.dialog.forms.text()
    ui.dialog.forms.click()
    ui.click(ui.dialog.accept_button)
    assert "blogged" in ui.desk.context.vocabulary.lexicon
    assert (ui.verdict("blog"), ui.side.add_missing.isVisible()) == ("listed", False)


def test_the_words_view_adds_the_pack_defines_a_word_and_charts_the_moves(ui):
    ui.press("/")
    ui.type("rani")
    ui.press("Return", "L")

    def approve(session):
        session.approve(session.shown, accept_warnings=True)

    ui.controller.run(approve)
    view = ui.view("words")
    assert list(view.taste.chart.moves) == [1]
    assert view.taste.summary.text().startswith("From 1 board")
    ui.click(view.add_pack)
    ui.click(ui.dialog.accept_button)
    assert "email" in ui.desk.context.vocabulary.lexicon
    assert not view.add_pack.isVisible()
    view.search.setText("tirl")
    ui.click(view.details.define)
    ui.type("<b>to spin")
    ui.press("Return")
    assert view.details.definition.text() == "<b>to spin [team-written]"
