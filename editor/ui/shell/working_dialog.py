"""A dialog that runs slow work, and shows its progress in place of its pages."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from editor.desk.core.desk import Desk
from editor.messages.errors import HandcapError
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.widgets.basic import STRETCH, Button, Item, column, frame, label, named, row
from editor.ui.widgets.dialogs import Dialog
from editor.ui.widgets.theme import CENTRE

_T = TypeVar("_T")


class WorkingDialog(Dialog):
    """A dialog of a steady size, whose body is a stack of `pages`.

    If it is closed during its work, it stops that work first, so no result outlives it.
    """

    def __init__(
        self, parent: QWidget, controller: Controller, title: str, size: QSize, *above: Item
    ) -> None:
        self.pages = QStackedWidget()
        super().__init__(parent, title, *above, (self.pages, 1), accept="Continue")
        self._controller = controller
        self.accept_button.ignores_double_clicks = True  # The second would accept the next page.
        self.is_working = False
        self._closes_when_stopped = False
        self.doing = label(role="message")
        self.doing.setAlignment(CENTRE)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedWidth(320)
        self.stop = Button("Stop", self._stop)
        parts = self.doing, row(STRETCH, self._bar, STRETCH), row(STRETCH, self.stop, STRETCH)
        self._busy_page = frame(column(STRETCH, *parts, STRETCH, spacing=16))
        self.pages.addWidget(self._busy_page)
        controller.progress_changed.connect(self._show_progress)
        self.fill_screen(size)

    def work(
        self,
        title: str,
        work: Callable[[Desk, Task], _T],
        on_success: Callable[[_T], None],
        on_failure: Callable[[HandcapError], None],
    ) -> None:
        """Runs `work` as `Controller.in_background` does. Either callback must show a page."""

        def end(show: Callable[[], None]) -> None:
            self.is_working = False
            if self._closes_when_stopped:
                self.reject()
            else:
                show()

        self.is_working = True
        self.pages.setCurrentWidget(self._busy_page)
        self.stop.setFocus()
        self.accept_button.setEnabled(False)
        self._controller.in_background(
            title,
            work,
            lambda result: end(lambda: on_success(result)),
            lambda error: end(lambda: on_failure(error)),
        )

    def reject(self) -> None:
        if self.is_working and self._controller.task:
            self._closes_when_stopped = True
            self._stop()
        else:
            super().reject()

    def _stop(self) -> None:
        if task := self._controller.task:
            task.cancelled.set()
            self._show_progress()

    def _show_progress(self) -> None:
        if task := self._controller.task:
            self.doing.setText("Stopping…" if task.cancelled.is_set() else task.description)
            self._bar.setRange(0, task.progress[1])
            self._bar.setValue(task.progress[0])
