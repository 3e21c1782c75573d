"""What the window asks of a game: a panel to review it in, and a stage to play it on."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.desk.core.review import Assessment
from editor.games.protocol import AnyPuzzle, Context
from editor.games.published import Explanation, Play
from editor.ui.shell.commands import Command
from editor.ui.shell.controller import Controller


class Panel(QWidget):
    commands: Sequence[Command]
    action: dict[str, QAction]

    def __init__(self, controller: Controller, window_actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller
        self._shown: Assessment | None = None
        self._is_resting = False

    def rest(self) -> None:
        """Its keys do nothing until it is next shown a board."""
        self._is_resting = True
        for action in self.action.values():
            action.setEnabled(False)

    def show_board(self, shown: Assessment | None) -> None:
        """Called after every change; with None while no board of this game is open."""
        before, self._shown = self._shown, shown
        if shown is None:
            self.rest()
            return
        if self._is_resting:
            self._is_resting = False
            for action in self.action.values():
                action.setEnabled(True)
        self._show(shown, before)

    def _show(self, shown: Assessment, before: Assessment | None) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        # Not a focus proxy, which would make Tab pass over everything before it.
        raise NotImplementedError


class PuzzleView(QWidget):
    """Draws a shipped puzzle for QA, for play-testing, and for looking at an approved one."""

    spelling_changed = Signal(str)  # the player has spelt this much with the mouse
    played = Signal(str)  # and has finished a word that way

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        """With a `play`, it must give nothing away. Raises BadInput if the puzzle is unsound."""
        raise NotImplementedError

    def show_answer(self, answer: Explanation | None) -> None:
        """Called after every answer, move and hint."""
        raise NotImplementedError

    def show_typing(self, text: str) -> None:
        """What a player has typed and not yet played."""
