"""The five views, and the tabs that switch between them."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QStackedWidget, QTabBar

from editor.ui.review.view import ReviewView
from editor.ui.shell.commands import VIEWS
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import styled


def _view_type(name: str) -> type[View]:
    """Imports a view when it is first opened, which keeps it out of the window's start-up."""
    match name:
        case "calendar":
            from editor.ui.calendar.view import CalendarView

            return CalendarView
        case "kids":
            from editor.ui.kids.view import KidsView

            return KidsView
        case "qa":
            from editor.ui.qa.view import QaView

            return QaView
        case "words":
            from editor.ui.words.view import WordsView

            return WordsView
    raise KeyError(name)


class ViewStack(QStackedWidget):
    """Review is there from the start. Each other view is made when it is first opened."""

    switched = Signal()

    def __init__(
        self, controller: Controller, review: ReviewView, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._controller = controller
        self._review = review
        self._actions = actions
        self._views: dict[str, View] = {}
        # The state of the desk that each view last showed, so that none is refreshed for nothing.
        self._shown_as: dict[str, object] = {}
        self.name = "review"
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        styled(self.tabs, "views", "Views").setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for number, (name, title) in enumerate(VIEWS.items()):
            self.tabs.addTab(title)
            keys = actions[f"view_{name}"].shortcut()
            self.tabs.setTabToolTip(number, keys.toString(QKeySequence.SequenceFormat.NativeText))
        self.tabs.currentChanged.connect(lambda index: self.go(list(VIEWS)[index], None))
        self.addWidget(review)
        controller.navigated.connect(self.go)

    def view(self, name: str) -> View:
        if name not in self._views:
            self._views[name] = _view_type(name)(self._controller, self._actions)
            self.addWidget(self._views[name])
        return self._views[name]

    def go(self, name: str, subject: object) -> None:
        self._bring_forward(name)
        self.switched.emit()
        if self.name == "review":
            self._review.focus_board()
        else:
            self.view(name).arrive(subject)

    def _bring_forward(self, name: str) -> None:
        self.name = name if self._controller.session else "review"
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(VIEWS).index(self.name))
        self.setCurrentWidget(self._review if self.name == "review" else self.view(self.name))

    def refresh(self) -> None:
        session = self._controller.session
        self.tabs.setEnabled(session is not None)
        if session is None:
            # What they show belongs to the workspace that was left.
            self._bring_forward("review")
            for view in self._views.values():
                view.deleteLater()
            self._views = {}
            self._shown_as = {}
        if session is None or self.name == "review":
            self._review.refresh()
            return
        self._review.disable_commands()
        state = session.desk.version, session.desk.today
        if self._shown_as.get(self.name) != state:
            self._shown_as[self.name] = state
            self.view(self.name).refresh(session)
