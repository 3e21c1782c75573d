"""Works and reads the bench in the real window. No test depends on which boards it offers."""

from PySide6.QtTest import QTest

from editor.desk.core.desk import Desk
from tests.ui.driver import LEFT, PLAIN

PATTERN = "SNOW/??LF/??A?/?EK?"


def tiles(text):
    return tuple(text.replace("/", "").lower())


def centre(bench, tile):
    return bench.board.tile_area(tile).center().toPoint()


def click_tile(ui, tile):
    ui.click(ui.dialog.board, centre(ui.dialog, tile))


def enter(ui, field, text):
    ui.type_over(field, text)
    ui.press("Return")


def rows(view):
    return [view.item(row) for row in range(view.count())]


def click_row(ui, view, item):
    view.scrollToItem(item)
    ui.click(view.viewport(), view.visualItemRect(item).center())


def click_bench_word(ui, word):
    bench = ui.dialog
    ui.click(bench.tabs.bar, bench.tabs.bar.tabRect(1).center())
    [item] = [item for item in rows(bench.words) if item.text() == word]
    click_row(ui, bench.words, item)


def double_click(ui, widget, point):
    ui.click(widget, point)
    QTest.mouseDClick(widget, LEFT, PLAIN, point)


def leave_unfinished(ui):
    ui.press("Escape")
    ui.click_button("&Leave")
    assert ui.dialog is None


def card_texts(ui):
    ui.finish_search()
    return [card.details.toPlainText() for card in ui.dialog.cards.cards if card.isVisible()]


def listed(ui):
    return {entry.word for entry in ui.panel.board.listed}


def state(ui):
    """All that a step can change, as the bench and the Review view behind it show it."""
    bench = ui.dialog
    fields = bench.pattern, bench.theme.words, bench.theme.title, bench.purpose
    return (
        bench.board.letters,
        set(bench.board.locked),
        [field.text() for field in fields],
        ui.side.board.letters,
        ui.panel.board.theme,
    )


def saved(ui):
    """The open board, as the next launch would read it."""
    ui.wait_for_save()
    desk = Desk(ui.controller.workspace)
    return desk.assess(desk.review(ui.open_id)).evaluation
