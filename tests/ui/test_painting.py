"""What is on the screen, as against what the widgets hold."""

import pytest
from PySide6.QtWidgets import QApplication

from editor.ui import theme
from editor.ui.commands import VIEWS
from editor.ui.widgets import OneLine


def on_screen(window):
    """Unlike a widget's own grab, this does not paint afresh."""
    for _ in range(3):
        QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


@pytest.mark.parametrize(
    "keys",
    ["Space Space B L Ctrl+Z", "6 T Down B Down L D Ctrl+Z Ctrl+Shift+Z", "2 B T [ ] 3 W L Ctrl+Z"],
)
def test_repainting_only_what_changed_leaves_nothing_stale(ui, keys):
    before = on_screen(ui.window)
    for key in keys.split():
        ui.press(key)
        ui.wait_for_save()
        patched = on_screen(ui.window)
        assert patched == ui.window.grab().toImage().convertToFormat(patched.format()), key
    assert patched != before


@pytest.mark.parametrize("view", VIEWS)
def test_every_label_that_says_something_has_room(ui, view):
    ui.press(f"Ctrl+{list(VIEWS).index(view) + 1}")
    assert ui.window.views.name == view
    speaking = [
        each for each in ui.window.findChildren(OneLine) if each.isVisible() and each.text().strip()
    ]
    assert ui.window.status.saved in speaking
    assert [
        each.text() for each in speaking if each.visibleRegion().boundingRect().width() < 40
    ] == []


def test_a_change_of_theme_reaches_every_pixel(ui):
    before = on_screen(ui.window)
    theme.choose("dark")
    try:
        shown = on_screen(ui.window)
        assert before != shown == ui.window.grab().toImage().convertToFormat(shown.format())
    finally:
        theme.choose("system")
