"""Works the real window as a person does: by keys sent to whatever has the focus, and by clicks."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QCursor, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit

from editor.ui.games.grid.word_query import FILTERS
from editor.ui.shell.commands import VIEWS

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.review = window.review
        self.controller = window.controller
        self.panel = window.review.panels["grid"]
        self.table = self.panel.table
        self.side = self.panel.side
        # A menu ignores a click near where the pointer was, and an earlier test may have moved it.
        QCursor.setPos(0, 0)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    def _target(self):
        """Returns the widget that a key press would reach."""
        QApplication.processEvents()
        if popup := QApplication.activePopupWidget():
            return popup
        top = QApplication.activeModalWidget() or self.window
        if not top.isActiveWindow():
            top.activateWindow()
            self.wait(top.isActiveWindow)
        return QApplication.focusWidget() or top

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._target(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()

    def type(self, text):
        QTest.keyClicks(self._target(), text)

    def type_over(self, field, text):
        """Clicks in a field, and types in place of what it holds."""
        self.click(field)
        self.press("Ctrl+A", "Backspace")
        self.type(text)

    def click(self, widget, point=None, modifier=PLAIN):
        QApplication.processEvents()
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, modifier, point or widget.rect().center())

    def click_button(self, text):
        """Clicks the open dialog's button that says this."""
        buttons = self.dialog.findChildren(QAbstractButton)
        [button] = [button for button in buttons if button.text() == text]
        self.click(button)

    def row_centre(self, word):
        index = self.table.model().index(self.table.words.index(word), 0)
        self.table.scrollTo(index)
        return self.table.visualRect(index).center()

    def click_word(self, word, modifier=PLAIN):
        self.click(self.table.viewport(), self.row_centre(word), modifier)

    def click_tab(self, scope):
        """Clicks the second tab, and then chooses among its filters."""
        browser = self.panel.browser
        self.click(browser.tabs, browser.tabs.tabRect(1).center())
        self.click(browser.verdicts)
        choices = browser.verdicts.view()
        row = choices.model().index(FILTERS.index(scope), 0)
        QTest.mouseMove(choices.viewport(), choices.visualRect(row).center())
        choices.setCurrentIndex(row)
        QTest.keyClick(choices, Qt.Key.Key_Return)
        assert browser.query.scope is scope

    def in_pool(self, word):
        """The side of the pool that has a word, and the word's middle there."""
        pool = self.panel.browser.pool
        flow = pool.listed if word in pool.listed.items_of else pool.bonus
        flow.scrollToItem(flow.items_of[word])
        return flow.viewport(), flow.visualItemRect(flow.items_of[word]).center()

    def double_click(self, widget, point):
        self.click(widget, point)
        QTest.mouseDClick(widget, LEFT, PLAIN, point)

    def click_in_menu(self, text):
        menu = QApplication.activePopupWidget()
        [action] = [action for action in menu.actions() if text in action.text().replace("&", "")]
        self.click(menu, menu.actionGeometry(action).center())

    def click_in_queue(self, text):
        queue = self.review.queue.list
        rows = (queue.model().index(row) for row in range(queue.model().rowCount()))
        index = next(
            index for index in rows if text in index.data(Qt.ItemDataRole.AccessibleTextRole)
        )
        self.click(queue.viewport(), queue.visualRect(index).center())

    def drag(self, widget, *points):
        QTest.mousePress(widget, LEFT, PLAIN, points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, LEFT, PLAIN, points[-1])

    def drop_file(self, path, on=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        details = Qt.DropAction.CopyAction, data, LEFT, PLAIN
        for event in (
            QDragEnterEvent(QPoint(9, 9), *details),
            QDropEvent(QPointF(9, 9), *details),
        ):
            QApplication.sendEvent(on or self.window, event)
            assert event.isAccepted()

    def choose_file(self, path):
        self.wait(lambda: isinstance(self.dialog, QFileDialog))
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.dialog.accept()

    def finish_task(self):
        self.wait(lambda: self.controller.task is None)

    def finish_search(self):
        """Waits until the searches for boards and for a tile's letters have been answered."""
        searches = self.controller.board_search, self.controller.letter_search
        self.wait(lambda: not any(search.is_busy for search in searches))

    def offers(self):
        """The boards that the open dialog offers, once it has found them."""
        self.finish_search()
        return list(self.dialog.cards.choices)

    @contextmanager
    def slow_search(self):
        """A search for boards that starts inside this block does not end until the block does."""
        search, may_end = self.controller.board_search, threading.Event()
        run = search.run

        def run_later(ask, *shows):
            run(lambda: may_end.wait(60) and ask(), *shows)

        try:
            with patch.object(search, "run", run_later):
                yield
        finally:
            may_end.set()

    def view(self, name):
        """Opens a view by its key, and returns it."""
        self.press(f"Ctrl+{list(VIEWS).index(name) + 1}")
        assert self.window.views.name == name
        return self.window.views.view(name)

    @property
    def desk(self):
        return self.controller.session.desk

    def agree_with_all(self):
        self.press("1")
        for _ in self.table.words:
            self.press("Space")

    def settle(self):
        """Waits out the moment after a board appears, during which Approve is ignored."""
        self.wait(lambda: self.controller.accepts_approvals)

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def open_id(self):
        shown = self.controller.session.shown
        return shown.review.id if shown else None

    @property
    def tab_texts(self):
        tabs = self.panel.browser.tabs
        return [tabs.tabText(index) for index in range(tabs.count())]

    @property
    def filter_texts(self):
        verdicts = self.panel.browser.verdicts
        return [verdicts.itemText(index) for index in range(verdicts.count())]

    @property
    def current(self):
        return self.panel.browser.current

    @property
    def undo_text(self):
        """The Undo command's text, as the Edit menu shows it."""
        menu = self.window.menus["&Edit"]
        menu.popup(self.window.pos())
        text = self.window.action["undo"].text()
        menu.close()
        return text

    @property
    def toast(self):
        return self.window.toast.text() if self.window.toast.isVisible() else ""

    def visible_text(self, widget):
        return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]

    def verdict(self, word):
        return self.panel.board.entries[word].verdict

    def wait_for_save(self, state="Saved"):
        self.wait(lambda: state in self.window.status.saved.text())
