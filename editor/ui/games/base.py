"""What the window asks of a game: a panel to review it in, and a puzzle view to play it on."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from editor.desk.core.review import Assessment
from editor.desk.proposals.surroundings import Replacement
from editor.games.context import Context
from editor.games.models import Model
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation, Play
from editor.ui.shell.commands import Command
from editor.ui.shell.controller import Controller
from editor.ui.widgets.dialogs import Dialog


class Panel(QWidget):
    """The part of the Review view in which one game's boards are edited.

    A subclass lists its menu items in `commands`, keeps their actions in `action` by command id,
    and implements `_show` and `take_focus`. One panel serves every board of its game. Games share
    shortcut keys, so a panel's actions are enabled only while it is showing a board.
    """

    commands: Sequence[Command]
    action: dict[str, QAction]

    def __init__(self, controller: Controller, window_actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller
        self._shown: Assessment | None = None
        self._are_actions_off = False

    def disable_commands(self) -> None:
        """Disables the panel's commands until it is next shown a board."""
        self._are_actions_off = True
        for action in self.action.values():
            action.setEnabled(False)

    def show_board(self, shown: Assessment | None) -> None:
        """Called after every change, with the open board, or None if that is not of this game."""
        before = self._shown
        self._shown = shown
        if shown is None:
            self.disable_commands()
            return
        if self._are_actions_off:
            self._are_actions_off = False
            for action in self.action.values():
                action.setEnabled(True)
        self._show(shown, before)

    def _show(self, shown: Assessment, before: Assessment | None) -> None:
        """Updates the widgets. `before` is what the panel showed last, perhaps another board."""
        raise NotImplementedError

    def words_in_sight(self) -> set[str]:
        """The words that are on screen in a page of all the board's words, if the panel has one.

        Approval uses this to tell whether the editor could see a Kids board's unread words.
        """
        return set()

    def choose_replacement(
        self, search: Replacement, then: Callable[[Model | None], object]
    ) -> None:
        """Calls `then` with a board to replace a rejected one, unless the editor thinks again.

        By default that is the best, which is searched for behind a small dialog.
        """
        searches = self._controller.board_search
        dialog = Dialog(
            self, "Looking for its replacement…", accept="Reject", cancel="Keep the old board"
        )
        dialog.accept_button.hide()
        dialog.finished.connect(searches.forget)
        dialog.ask()

        def found(board: Model | None) -> None:
            dialog.accept()
            then(board)

        searches.run(search.best, found, lambda message: dialog.say(message, blocks=True))

    def take_focus(self) -> None:
        """Gives the keyboard to the panel's main widget.

        A Qt focus proxy is not used for this, because Tab would then skip the widgets before it.
        """
        raise NotImplementedError


class PuzzleView(QWidget):
    """Draws a published puzzle for QA, for play-testing, and for looking at an approved one."""

    spelling_changed = Signal(str)  # what the player has spelt so far without typing it
    played = Signal(str)  # a word that the player has played with the mouse
    tile_clicked = Signal(str)  # a tile's name, such as "B2"; sent only when not playing

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        """Shows a puzzle. With a `play`, the view takes a player's moves and hides the solution.

        Raises BadInput if the puzzle is too damaged to draw.
        """
        raise NotImplementedError

    def show_answer(self, answer: Explanation | None) -> None:
        """Draws the latest answer, move or hint."""
        raise NotImplementedError

    def show_typing(self, text: str) -> None:
        """Draws what a player has typed and not yet played."""
