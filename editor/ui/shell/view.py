"""The base class of the Calendar, Kids, QA and Words views."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.desk.session import EditorSession
from editor.ui.shell.controller import Controller


class View(QWidget):
    """A page of the window beside Review. It is made when it is first looked at."""

    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller

    @property
    def session(self) -> EditorSession:
        assert self._controller.session is not None  # A view lives only while there is one.
        return self._controller.session

    def refresh(self, session: EditorSession) -> None:
        """Shows the desk afresh. It is called after each change, while the view is in front."""
        raise NotImplementedError

    def arrive(self, subject: object) -> None:
        """Takes the focus, and shows what another view has sent here, if anything."""
        raise NotImplementedError

    def act(self, command: str) -> None:
        """Runs one of the window's commands that belongs to this view."""
        raise NotImplementedError
