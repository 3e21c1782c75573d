"""Changing a board's letters: type over a tile, or swap two."""

import string
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from editor.games.grid.edits import RetypeTile, SwapTiles
from editor.ui.games.grid.board_view import BoardView
from editor.ui.widgets.basic import popup_menu

EDITING_HINT = "Change a tile: type or right-click. Swap: drag or use Space."
_FINISH_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SHORTCUT_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class TileEditing(QObject):
    """The board's edit mode, in which letter keys retype tiles and are not commands.

    While it is active, it takes the board's key and mouse events through an event filter. A swap
    has two steps: Space or a mouse press picks a tile up, and Space or a release on another swaps
    the two. Escape, Return or moving the focus elsewhere in the window ends the mode.
    """

    edited = Signal(object)  # a RetypeTile or a SwapTiles, for the panel to apply
    finished = Signal()

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self._board = board
        self._held: int | None = None  # the tile that has been picked up to swap

    def set_active(self, is_on: bool) -> None:
        self._hold(None)
        if is_on:
            self._board.installEventFilter(self)
            self._board.setFocus()
        else:
            self._board.removeEventFilter(self)

    def _hold(self, tile: int | None) -> None:
        self._held = tile
        self._board.marked = () if tile is None else (tile,)
        self._board.update()

    def _swap_with(self, tile: int | None) -> None:
        held = self._held
        self._hold(None)
        if held is not None and tile is not None and tile != held:
            self._board.cursor_tile = tile
            self.edited.emit(SwapTiles(held, tile))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            return self._handle_key(event)
        if isinstance(event, QMouseEvent):
            self._handle_mouse(event)
            return True
        # The board also loses focus to a menu or another window, but then stays the focus widget.
        if (
            event.type() == QEvent.Type.FocusOut
            and self._board.window().focusWidget() is not self._board
        ):
            self.finished.emit()
        return False

    def _handle_key(self, event: QKeyEvent) -> bool:
        """Acts on a key, and returns whether it was one of the edit mode's."""
        letter = event.text().lower()
        key = event.key()
        tile = self._board.cursor_tile
        is_letter = len(letter) == 1 and letter in string.ascii_lowercase
        is_editing_key = is_letter or key in _FINISH_KEYS or key == Qt.Key.Key_Space
        if event.modifiers() & _SHORTCUT_MODIFIERS or not is_editing_key:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # Qt then skips the key's command, and sends it here as a key press.
        elif is_letter:
            self.edited.emit(RetypeTile(tile, self._typed_over(tile, letter)))
        elif key in _FINISH_KEYS:
            self.finished.emit()
        elif self._held is None:
            self._hold(tile)
        else:
            self._swap_with(tile)
        return True

    def _typed_over(self, tile: int, letter: str) -> str:
        """Returns what a typed letter puts on a tile.

        Typing it again cycles through the long tiles that start with it: Q, QU, and Q again.
        """
        cycle = [letter, *(text for text in self._board.long_tiles if text[0] == letter)]
        current = self._board.letters[tile]
        if current not in cycle:
            return letter
        return cycle[(cycle.index(current) + 1) % len(cycle)]

    def _handle_mouse(self, event: QMouseEvent) -> None:
        tile = self._board.tile_at(event.position())
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._swap_with(tile)
        elif event.type() == QEvent.Type.MouseButtonPress and tile is not None:
            self._board.cursor_tile = tile
            if event.button() is Qt.MouseButton.RightButton:
                menu = popup_menu(self._board)
                for letter in sorted([*string.ascii_lowercase, *self._board.long_tiles]):
                    menu.addAction(
                        f"&{letter.upper()}", partial(self.edited.emit, RetypeTile(tile, letter))
                    )
                menu.popup(event.globalPosition().toPoint())
            else:
                self._hold(tile)
