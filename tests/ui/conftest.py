"""Fixtures that open the real window on a workspace, and fail a test on any Qt warning."""

import gc
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent

from editor.desk.core.days import local_now
from editor.ui.app import apply_style
from editor.ui.widgets import theme
from editor.ui.window import MainWindow
from tests.support import drop
from tests.ui.driver import Driver


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.qt_log_level_fail("WARNING"))
            # The offscreen platform has no window manager, and says so.
            item.add_marker(pytest.mark.qt_log_ignore("^This plugin does not support "))


@pytest.fixture(scope="session")
def styled_app(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDCAP_USER_DIR", str(tmp_path_factory.mktemp("user")))
        apply_style(qapp)
    return qapp


@pytest.fixture
def launch(qtbot, styled_app):
    """A function that opens a window on a workspace, and returns its `Driver`."""
    windows = []

    def start(workspace, editor="ada", now=local_now):
        window = MainWindow(workspace, editor, now)
        windows.append(window)
        with qtbot.waitActive(window):
            window.showNormal()
            window.activateWindow()
        qtbot.waitUntil(
            lambda: bool(window.controller.session or window.controller.error_message),
            timeout=60_000,
        )
        return Driver(qtbot, window)

    # As in the real program: a collection on a worker thread could destroy Qt objects.
    gc.disable()
    yield start
    for window in windows:
        window.controller.close()
        window.deleteLater()
    styled_app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    theme.choose("system")


@pytest.fixture
def ui(launch, workspace):
    """The window at 1280x720, with three boards queued and the first, "star", open."""
    drop(workspace, "star", date="2097-01-04")
    drop(workspace, "mini", letters="EDA/SCN/ENT", mode="mini", date="2097-01-05")
    drop(workspace, "kids", letters="ARF/LOR/DGU", mode="kids-mini", date="2097-01-05")
    driver = launch(workspace)
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver


@pytest.fixture
def vast(launch, workspace):
    """The window on a board of 2,189 words."""
    drop(workspace, "vast", letters="LIGDR/MANES/IETIL/DSRAC/SEPES", mode="mega", date="2097-01-04")
    driver = launch(workspace)
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver
