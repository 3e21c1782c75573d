"""A published grid: it draws an answer's path, and takes a player's drags and taps."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from editor.games.context import Context
from editor.games.grid.published import PublishedGrid
from editor.games.grid.tiles import Letters, Path, place, size_of, spelt
from editor.games.grid.tracer import GridDrawing, longest_attempt, stepped
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation, Play
from editor.ui.games.base import PuzzleView
from editor.ui.games.grid.board_view import BoardView, path_text
from editor.ui.widgets.basic import Button, ElidedLabel, column, row
from editor.ui.widgets.theme import CENTRE

# A drag counts only near a tile's middle, or a diagonal would catch the tiles beside it.
_DRAG_REACH = 0.38  # as a share of a tile's side
_CLICK_REACH = 0.5  # the whole tile
_HOW_TO_PLAY = "Drag through the tiles, tap them, or type."


class GridView(PuzzleView):
    def __init__(self) -> None:
        super().__init__()
        self.board = BoardView()
        self.caption = ElidedLabel("muted", CENTRE)
        # The board only draws. This view handles the mouse, since a drag spans several tiles.
        self.board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.other_path = Button("Next path", self._next_path, "flat")
        self.caption.setMinimumHeight(self.other_path.sizeHint().height())
        self.setLayout(column((self.board, 1), row((self.caption, 1), self.other_path), spacing=2))
        self._letters: Letters = ()
        self._is_playing = False
        self._has_dragged = False
        self._tracing: Path = ()  # the tiles that the player has tapped or dragged through so far
        self._answer: Explanation | None = None
        self._path_step = 0

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        assert isinstance(published, PublishedGrid)
        self._letters = published.core.letters
        self._is_playing = play is not None
        self.show_answer(None)

    def show_answer(self, answer: Explanation | None) -> None:
        self._answer = answer
        self._path_step = 0
        self._tracing = ()
        self._draw_answer()

    def show_typing(self, text: str) -> None:
        self._tracing = ()
        self._draw(longest_attempt(text.strip().lower(), self._letters))

    def _next_path(self) -> None:
        self._path_step += 1
        self._draw_answer()

    def _draw_answer(self) -> None:
        drawing = GridDrawing.of(self._answer)
        paths = drawing.paths or [()]
        index = self._path_step % len(paths)
        path = tuple(paths[index])
        is_stuck = bool(path and drawing.stuck)
        suffix = ""
        if is_stuck:
            suffix += f" → cannot reach {drawing.stuck}"
        if len(paths) > 1:
            suffix += f"  (path {index + 1} of {len(paths)})"
        self._draw(path, suffix, tuple(drawing.marked))
        self.board.is_path_stuck = is_stuck
        self.other_path.setVisible(len(paths) > 1)

    def _draw(self, path: Path, suffix: str = "", marked: Path = ()) -> None:
        """Draws a path, and spells it out in the caption, followed by `suffix`."""
        self.board.is_path_stuck = False
        self.board.draw(self._letters, path, marked, None)
        self.other_path.hide()
        if path:
            self.caption.setText(path_text(self._letters, path) + suffix)
        else:
            self.caption.setText(_HOW_TO_PLAY if self._is_playing else "")

    def _tile_at(self, position: QPointF, reach: float) -> int | None:
        return self.board.tile_at(self.board.mapFrom(self, position), reach)

    def _trace(self, path: Path) -> None:
        self._tracing = path
        self._draw(path)
        self.spelling_changed.emit(self._word.upper())

    @property
    def _word(self) -> str:
        return spelt(self._tracing, self._letters)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._has_dragged = False
        tile = self._tile_at(event.position(), _CLICK_REACH)
        if tile is None:
            return
        if not self._is_playing:
            self.tile_clicked.emit(place(tile, size_of(self._letters)))
        elif len(self._tracing) > 1 and tile == self._tracing[-1]:
            self.played.emit(self._word)  # A second tap on the last tile plays the word.
        else:
            # A tile that does not touch the last one starts a new word.
            self._trace(stepped(self._tracing, tile, self._letters) or (tile,))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tile = self._tile_at(event.position(), _DRAG_REACH)
        if not self._tracing or tile is None or tile == self._tracing[-1]:
            return
        if path := stepped(self._tracing, tile, self._letters):
            self._has_dragged = True
            self._trace(path)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._has_dragged and len(self._tracing) > 1:
            self.played.emit(self._word)
