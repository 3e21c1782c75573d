"""The shared widgets: no text is cut, the focus is visible, and no Alt keys clash."""

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox

from editor.ui.shell.commands import MENUS, VIEWS
from editor.ui.widgets.dialogs import Dialog, ReportBox


def test_a_dialog_that_needs_most_of_the_screen_gets_it(ui):
    wide = QCheckBox("Wide")
    wide.setMinimumWidth(ui.window.screen().size().width() * 3 // 4)
    Dialog(ui.window, "A question", wide, accept="Yes").ask()
    QApplication.processEvents()
    assert ui.dialog.rect().contains(wide.geometry())


@pytest.mark.parametrize("height", [220, 227, 233])
def test_a_report_shows_only_whole_lines(ui, height):
    lines = ReportBox("A report")
    lines.show_lines(map(str, range(50)))
    lines.setFixedHeight(height)
    Dialog(ui.window, "A report", lines, accept="Close").ask()
    QApplication.processEvents()
    line = lines.blockBoundingRect(lines.document().firstBlock()).height()
    assert (lines.viewport().height() - lines.contentOffset().y()) % line <= 2


def test_a_table_and_a_report_show_that_they_have_the_focus(ui):
    kids, why = ui.view("kids"), ui.view("qa").why
    for view, widget, other in (
        ("kids", kids.table, kids.side.boards),
        ("qa", why.story, why.word),
    ):
        ui.view(view)
        other.setFocus()
        without = widget.grab().toImage()
        widget.setFocus()
        edge = 0, widget.height() // 2
        assert widget.grab().toImage().pixel(*edge) != without.pixel(*edge)


def test_no_button_has_the_alt_key_of_a_menu(ui):
    ui.press(*(f"Ctrl+{number}" for number, _ in enumerate(VIEWS, 1)))
    taken = [QKeySequence.mnemonic(menu) for menu in MENUS]
    buttons = ui.window.findChildren(QAbstractButton)
    assert [
        button.text() for button in buttons if QKeySequence.mnemonic(button.text()) in taken
    ] == []
