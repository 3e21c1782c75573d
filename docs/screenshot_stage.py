"""Opens the real window for a screenshot, and works it by keys and clicks as a person would."""

import datetime as dt
import time
from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from editor.store.workspace import Workspace
from editor.ui.window import MainWindow

TODAY = dt.date(2027, 1, 4)  # a Monday
WINDOW_SIZE = (1280, 720)
LONGEST_WAIT_SECONDS = 300


def now() -> dt.datetime:
    return dt.datetime.combine(TODAY, dt.time(9), dt.UTC)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not finish what it was doing.")
        # Unlike QTest.qWait, sleeping leaves Python free to run the window's worker thread.
        time.sleep(0.02)
        QApplication.processEvents()


def is_idle(window: MainWindow) -> bool:
    controller = window.controller
    return not (
        controller.task or controller.board_search.is_busy or controller.letter_search.is_busy
    )


class Stage:
    """A window that is open on a workspace."""

    def __init__(self, workspace: Workspace, editor: str | None) -> None:
        self.window = MainWindow(workspace, editor, now)
        self.window.showNormal()
        self.window.resize(*WINDOW_SIZE)
        self.finish_task()

    @property
    def front(self) -> QWidget:
        """The open dialog, or else the window."""
        return QApplication.activeModalWidget() or self.window

    def finish_task(self) -> None:
        wait_until(lambda: is_idle(self.window))

    def press(self, *keys: str) -> None:
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())

    def type(self, text: str, into: QWidget | None = None) -> None:
        """Types into the focused field, or replaces the text of the given one."""
        if into is not None:
            into.setFocus()
            self.press("Ctrl+A")
        QTest.keyClicks(self._focused(), text)

    def click(self, text: str) -> None:
        """Clicks the visible button whose text starts with this."""
        QApplication.processEvents()
        for button in self.front.findChildren(QAbstractButton):
            is_usable = button.isVisible() and button.isEnabled()
            if is_usable and button.text().replace("&", "").startswith(text):
                button.click()
                return
        raise LookupError(f'No button says "{text}". Has the window changed?')

    def close(self) -> None:
        while dialog := QApplication.activeModalWidget():
            dialog.done(0)  # Unlike `close`, this asks no question.
        self.window.close()

    def _focused(self) -> QWidget:
        QApplication.processEvents()
        if popup := QApplication.activePopupWidget():
            return popup
        if not self.front.isActiveWindow():
            self.front.activateWindow()
            wait_until(self.front.isActiveWindow)
        return QApplication.focusWidget() or self.front
