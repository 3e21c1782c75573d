"""Changing a board's letters: type over a tile, or swap two."""

import string
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from editor.games.grid.edits import RetypeTile, SwapTiles
from editor.ui.games.grid.board_view import BoardView
from editor.ui.widgets.basic import popup_menu

HINT = "Type or right-click to retype. Drag or Space swaps."
_DONE = (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class TileEditing(QObject):
    """The board's edit mode, in which letter keys retype tiles and are not commands."""

    edited = Signal(object)
    finished = Signal()

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self._board = board
        self._held: int | None = None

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
            return self._key(event)
        if isinstance(event, QMouseEvent):
            self._mouse(event)
            return True
        if (
            event.type() == QEvent.Type.FocusOut
            and self._board.window().focusWidget() is not self._board
        ):
            self.finished.emit()
        return False

    def _key(self, event: QKeyEvent) -> bool:
        letter, key, tile = event.text().lower(), event.key(), self._board.cursor_tile
        is_letter = len(letter) == 1 and letter in string.ascii_lowercase
        if event.modifiers() & _CHORDS or not (is_letter or key in (*_DONE, Qt.Key.Key_Space)):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif is_letter:
            self.edited.emit(RetypeTile(tile, self._typed_over(tile, letter)))
        elif key in _DONE:
            self.finished.emit()
        elif self._held is None:
            self._hold(tile)
        else:
            self._swap_with(tile)
        return True

    def _typed_over(self, tile: int, letter: str) -> str:
        """What a key puts on a tile. Pressed again, it gives each long tile that starts with it."""
        turns = [letter, *(long for long in self._board.long_tiles if long[0] == letter)]
        now = self._board.letters[tile]
        return turns[(turns.index(now) + 1) % len(turns)] if now in turns else letter

    def _mouse(self, event: QMouseEvent) -> None:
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
