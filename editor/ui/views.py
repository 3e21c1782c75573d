"""The five views and their tabs. All but Review are made when they are first looked at."""

from collections.abc import Mapping
from importlib import import_module

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from editor.desk.sitting import Sitting
from editor.ui.commands import VIEWS
from editor.ui.controller import Controller
from editor.ui.review_view import ReviewView
from editor.ui.widgets import styled


class View(QWidget):
    """Each is `VIEW` in the module `editor.ui.NAME.view`."""

    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller

    @property
    def sitting(self) -> Sitting:
        assert self._controller.sitting is not None  # A view lives only while there is one.
        return self._controller.sitting

    def refresh(self, sitting: Sitting) -> None:
        """Called while the view is in front, whenever the desk has changed."""
        raise NotImplementedError

    def arrive(self, subject: object) -> None:
        """Takes the focus, and shows what another view has sent here, if anything."""
        raise NotImplementedError

    def act(self, command: str) -> None:
        raise NotImplementedError


class Views(QStackedWidget):
    switched = Signal()

    def __init__(
        self, controller: Controller, review: ReviewView, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._controller, self._review, self._actions = controller, review, actions
        self._views: dict[str, View] = {}
        self._shown_as: dict[str, object] = {}
        self.name = "review"
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        styled(self.tabs, "views", "Views").setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for number, title in enumerate(VIEWS.values()):
            self.tabs.addTab(title)
            self.tabs.setTabToolTip(number, f"Ctrl+{number + 1}")
        self.tabs.currentChanged.connect(lambda index: self.go(list(VIEWS)[index], None))
        self.addWidget(review)
        controller.went.connect(self.go)

    def view(self, name: str) -> View:
        if name not in self._views:
            made = import_module(f"editor.ui.{name}.view").VIEW(self._controller, self._actions)
            self._views[name] = made
            self.addWidget(made)
        return self._views[name]

    def go(self, name: str, subject: object) -> None:
        self._bring_forward(name)
        self.switched.emit()
        if self.name == "review":
            self._review.focus_board()
        else:
            self.view(name).arrive(subject)

    def _bring_forward(self, name: str) -> None:
        self.name = name if self._controller.sitting else "review"
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(VIEWS).index(self.name))
        self.setCurrentWidget(self._review if self.name == "review" else self.view(self.name))

    def refresh(self) -> None:
        sitting = self._controller.sitting
        self.tabs.setEnabled(sitting is not None)
        if sitting is None:
            # What they show belongs to the workspace that was left.
            self._bring_forward("review")
            for view in self._views.values():
                view.deleteLater()
            self._views, self._shown_as = {}, {}
        if sitting is None or self.name == "review":
            self._review.refresh()
            return
        self._review.rest()
        state = sitting.desk.version, sitting.desk.today
        if self._shown_as.get(self.name) != state:
            self._shown_as[self.name] = state
            self.view(self.name).refresh(sitting)
