import gc

import pytest
from PySide6.QtCore import QEvent

from editor.desk.schedule import local_now
from editor.ui.app import dress
from editor.ui.window import MainWindow
from tests.support import drop
from tests.ui.driver import Driver


def pytest_collection_modifyitems(items):
    for item in items:
        if "ui" in item.path.parent.parts[-1:]:
            item.add_marker(pytest.mark.qt_log_level_fail("WARNING"))
            # The offscreen platform has no window manager, and says so.
            item.add_marker(pytest.mark.qt_log_ignore("^This plugin does not support "))


@pytest.fixture(scope="session")
def dressed(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDCAP_USER_DIR", str(tmp_path_factory.mktemp("user")))
        dress(qapp)
    return qapp


@pytest.fixture
def launch(qtbot, dressed):
    windows = []

    def start(workspace, editor="ada", now=local_now):
        window = MainWindow(workspace, editor, now)
        windows.append(window)
        with qtbot.waitActive(window):
            window.showNormal()
            window.activateWindow()
        qtbot.waitUntil(
            lambda: bool(window.controller.sitting or window.controller.trouble), timeout=60_000
        )
        return Driver(qtbot, window)

    # As in the real program: a collection on a worker thread could destroy Qt objects.
    gc.disable()
    yield start
    for window in windows:
        window.controller.close()
        window.deleteLater()
    dressed.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()


@pytest.fixture
def ui(launch, workspace):
    drop(workspace, "star", date="2097-01-04")
    drop(workspace, "mini", letters="EDA/SCN/ENT", mode="mini", date="2097-01-05")
    drop(workspace, "kids", letters="ARF/LOR/HGU", mode="kids-mini", date="2097-01-05")
    driver = launch(workspace)
    driver.window.resize(1280, 720)
    driver.wait(lambda: driver.window.width() == 1280)
    return driver
