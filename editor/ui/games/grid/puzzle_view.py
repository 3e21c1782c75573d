"""A published grid: it draws an answer's path, and takes a player's drags and taps."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from editor.games.grid.published import PublishedGrid
from editor.games.grid.tiles import Letters, Path, place, size_of, spelt
from editor.games.grid.tracer import GridDrawing, longest_attempt, stepped
from editor.games.protocol import AnyPuzzle, Context
from editor.games.published import Explanation, Play
from editor.ui.games.base import PuzzleView
from editor.ui.games.grid.board_view import BoardView, path_text
from editor.ui.widgets.basic import Button, ElidedLabel, column, row
from editor.ui.widgets.theme import CENTRE

# A drag counts only near a tile's middle, or a diagonal would catch the tiles beside it.
_CATCH = 0.38


class GridView(PuzzleView):
    def __init__(self) -> None:
        super().__init__()
        self.board, self.caption = BoardView(), ElidedLabel("muted", CENTRE)
        self.board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.other_path = Button("Next path", self._next_path, "flat")
        self.caption.setMinimumHeight(self.other_path.sizeHint().height())
        self.setLayout(column((self.board, 1), row((self.caption, 1), self.other_path), spacing=2))
        self._letters: Letters = ()
        self._is_playing = self._has_dragged = False
        self._tracing: Path = ()
        self._answer: Explanation | None = None
        self._which = 0

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        assert isinstance(published, PublishedGrid)
        self._letters, self._is_playing = published.core.letters, play is not None
        self.show_answer(None)

    def show_answer(self, answer: Explanation | None) -> None:
        self._answer, self._which, self._tracing = answer, 0, ()
        self._draw_answer()

    def show_typing(self, text: str) -> None:
        self._tracing = ()
        self._draw(longest_attempt(text.strip().lower(), self._letters))

    def _next_path(self) -> None:
        self._which += 1
        self._draw_answer()

    def _draw_answer(self) -> None:
        drawing = GridDrawing.of(self._answer)
        paths = drawing.paths or [()]
        which = self._which % len(paths)
        path, count = tuple(paths[which]), f"  ({which + 1} of {len(paths)})" * (len(paths) > 1)
        stuck = f" → no way on to {drawing.stuck}" if path and drawing.stuck else ""
        self._draw(path, stuck + count, tuple(drawing.marked))
        self.board.break_after = bool(stuck)
        self.other_path.setVisible(len(paths) > 1)

    def _draw(self, path: Path, sequel: str = "", marked: Path = ()) -> None:
        self.board.break_after = False
        self.board.draw(self._letters, path, marked, None)
        self.other_path.hide()
        idle = "Drag through the tiles, tap them, or type." * self._is_playing
        self.caption.setText(path_text(self._letters, path) + sequel if path else idle)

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
        tile, self._has_dragged = self._tile_at(event.position(), 0.5), False
        if tile is None:
            return
        if not self._is_playing:
            self.tile_clicked.emit(place(tile, size_of(self._letters)))
        elif self._tracing[-1:] == (tile,) and len(self._tracing) > 1:
            self.played.emit(self._word)  # A second tap on the last tile plays the word.
        else:
            self._trace(stepped(self._tracing, tile, self._letters) or (tile,))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tile = self._tile_at(event.position(), _CATCH)
        if not self._tracing or tile is None or tile == self._tracing[-1]:
            return
        if path := stepped(self._tracing, tile, self._letters):
            self._has_dragged = True
            self._trace(path)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._has_dragged and len(self._tracing) > 1:
            self.played.emit(self._word)
