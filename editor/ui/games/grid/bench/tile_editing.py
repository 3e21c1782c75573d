"""The keys and mouse on the bench's board: type, clear, lock and swap tiles, and draw a word."""

import string
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from editor.games.grid.tiles import EMPTY, Letters, Path, neighbours, size_of
from editor.ui.games.grid.board_view import BoardView
from editor.ui.widgets.basic import popup_menu

_FINISH_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CLEAR_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace, Qt.Key.Key_Question)
_SHORTCUT_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_DRAG_REACH = 0.36  # of a tile's side, from its middle; so a diagonal drag misses the tiles beside


class TileEditing(QObject):
    """Takes a board's key and mouse events, through an event filter, and signals what they mean.

    A swap has two steps: Space or a mouse press picks a tile up, and Space or a release on another
    swaps the two. While a word is being drawn, they add a tile to its path instead.
    """

    typed = Signal(int, str)  # a tile, and its new letter or EMPTY
    swapped = Signal(int, int)
    path_changed = Signal()  # while a word is being drawn, and when that stops
    drawn = Signal(object, object)  # a word's tiles, and their path
    refused = Signal(str)
    finished = Signal()

    def __init__(self, board: BoardView, long_tiles: Letters) -> None:
        super().__init__(board)
        self._board = board
        self._long_tiles = long_tiles
        self._held: int | None = None  # the tile that has been picked up to swap
        self.word: Letters = ()  # the word that is being drawn, if any
        self.path: Path = ()
        self._waiting: str | None = None  # a letter just typed, which may be typed again
        board.installEventFilter(self)
        board.cursor_moved.connect(self._stop_waiting)

    def draw(self, word: Letters) -> None:
        """Starts to draw a word or, given none, stops."""
        self.word = word
        self._set_path(())

    def _set_path(self, path: Path) -> None:
        self.path = path
        if self.word and len(path) == len(self.word):
            word = self.word
            self.draw(())
            self.drawn.emit(word, path)
        else:
            self.path_changed.emit()

    def _step_to(self, tile: int) -> None:
        """Adds a tile to the path, if it touches the last. A tile on the path goes back to it."""
        if tile in self.path:
            self._set_path(self.path[: self.path.index(tile) + 1])
        elif not self.path or tile in neighbours(size_of(self._board.letters))[self.path[-1]]:
            self._set_path((*self.path, tile))
        else:
            self.refused.emit("Choose a tile that touches the last one. Backspace goes back.")

    def _hold(self, tile: int | None) -> None:
        self._held = tile
        self._board.marked = () if tile is None else (tile,)
        self._board.update()

    def _swap_with(self, tile: int | None) -> None:
        held = self._held
        self._hold(None)
        if held is not None and tile is not None and tile != held:
            self._board.move_cursor(tile)
            self.swapped.emit(held, tile)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.modifiers() & _SHORTCUT_MODIFIERS:
                return False
            return self._key_while_drawing(event) if self.word else self._key(event)
        if isinstance(event, QMouseEvent):
            self._mouse(event)
            return True
        return False

    def _key(self, event: QKeyEvent) -> bool:
        """Acts on a key, and returns whether it meant anything."""
        letter, key, tile = event.text().lower(), event.key(), self._board.cursor_tile
        if len(letter) == 1 and letter in string.ascii_lowercase:
            self._type(letter)
        elif key in _CLEAR_KEYS:
            self._stop_waiting()
            self.typed.emit(tile, EMPTY)
        elif key in _FINISH_KEYS:
            self.finished.emit()
        elif key != Qt.Key.Key_Space:
            return False
        elif self._held is None:
            self._hold(tile)
        else:
            self._swap_with(tile)
        return True

    def _key_while_drawing(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key == Qt.Key.Key_Space or key in _FINISH_KEYS:
            self._step_to(self._board.cursor_tile)
        elif key in _CLEAR_KEYS:
            self._set_path(self.path[:-1])
        elif key == Qt.Key.Key_Escape:
            self.draw(())
        else:
            return False
        return True

    def _type(self, letter: str) -> None:
        """Puts a letter on the tile, and moves on. One that starts a long tile waits a key."""
        board = self._board
        if self._waiting not in (None, letter):
            self._move_on()
        self.typed.emit(board.cursor_tile, self._typed_over(board.cursor_tile, letter))
        if any(text[0] == letter for text in self._long_tiles):
            self._waiting = letter
        else:
            self._move_on()

    def _move_on(self) -> None:
        self._board.move_cursor((self._board.cursor_tile + 1) % len(self._board.letters))

    def _stop_waiting(self) -> None:
        self._waiting = None

    def _typed_over(self, tile: int, letter: str) -> str:
        """Returns what a typed letter puts on a tile.

        Typing it again cycles through the long tiles that start with it: Q, QU, and Q again.
        """
        cycle = [letter, *(text for text in self._long_tiles if text[0] == letter)]
        current = self._board.letters[tile]
        if current not in cycle:
            return letter
        return cycle[(cycle.index(current) + 1) % len(cycle)]

    def _mouse(self, event: QMouseEvent) -> None:
        kind, point = event.type(), event.position()
        tile = self._board.tile_at(point)
        if kind == QEvent.Type.MouseButtonRelease:
            self._swap_with(tile)
        elif kind == QEvent.Type.MouseMove:
            if self.word and (near := self._board.tile_at(point, _DRAG_REACH)) is not None:
                self._step_to(near)
        elif tile is not None:
            self._board.setFocus()
            self._board.move_cursor(tile)
            if self.word:
                self._step_to(tile)
            elif event.button() is Qt.MouseButton.RightButton:
                menu = popup_menu(self._board)
                for letter in sorted([*string.ascii_lowercase, *self._long_tiles]):
                    menu.addAction(f"&{letter.upper()}", partial(self.typed.emit, tile, letter))
                menu.popup(event.globalPosition().toPoint())
            else:
                self._hold(tile)
