"""The base class of the Calendar, Kids, QA and Words views."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.desk.session import EditorSession
from editor.ui.shell.controller import Controller


class View(QWidget):
    """A view other than Review. It is made when first opened, and deleted with its workspace."""

    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller

    @property
    def session(self) -> EditorSession:
        assert self._controller.session is not None  # A view lives only while there is one.
        return self._controller.session

    def refresh(self, session: EditorSession) -> None:
        """Updates what is shown. It is called after each change, while the view is in front."""
        raise NotImplementedError

    def arrive(self, subject: object) -> None:
        """Takes the focus. It is called each time that the view is opened.

        `subject` is None, or something for the view to show, such as a word or a dropped file.
        """
        raise NotImplementedError

    def act(self, command: str) -> None:
        """Runs one of the window's commands that belongs to this view."""
        raise NotImplementedError
