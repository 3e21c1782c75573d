"""What the window asks of a game: a panel to review it in, and a puzzle view to play it on."""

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
    """Where a game's board is reviewed. It brings its own commands to the menus."""

    commands: Sequence[Command]
    action: dict[str, QAction]

    def __init__(self, controller: Controller, window_actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller
        self._shown: Assessment | None = None
        self._is_resting = False

    def rest(self) -> None:
        """Turns the panel's keys off until it is next shown a board."""
        self._is_resting = True
        for action in self.action.values():
            action.setEnabled(False)

    def show_board(self, shown: Assessment | None) -> None:
        """Shows the board after every change. It gets None while no board of this game is open."""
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

    def words_in_sight(self) -> set[str]:
        """The words that a page of all the board's words now has on the screen."""
        return set()

    def take_focus(self) -> None:
        # Not a focus proxy, which would make Tab pass over everything before it.
        raise NotImplementedError


class PuzzleView(QWidget):
    """Draws a published puzzle for QA, for play-testing, and for looking at an approved one."""

    spelling_changed = Signal(str)  # the player has spelt this much with the mouse
    played = Signal(str)  # and has finished a word that way
    tile_clicked = Signal(str)  # outside play, by its name on the board

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        """Shows a puzzle, giving nothing away if there is a `play`.

        Raises BadInput if it is unsound.
        """
        raise NotImplementedError

    def show_answer(self, answer: Explanation | None) -> None:
        """Draws the latest answer, move or hint."""
        raise NotImplementedError

    def show_typing(self, text: str) -> None:
        """Draws what a player has typed and not yet played."""
