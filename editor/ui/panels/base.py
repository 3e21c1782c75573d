"""What the Review view asks of a game's panel."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.desk.review import Assessment
from editor.ui.commands import Command


class Panel(QWidget):
    commands: Sequence[Command]
    action: dict[str, QAction]

    def show_board(self, shown: Assessment | None) -> None:
        """Called after every change; with None while no board of this game is open."""
        raise NotImplementedError

    def take_focus(self) -> None:
        # Not a focus proxy, which would make Tab pass over everything before it.
        raise NotImplementedError
