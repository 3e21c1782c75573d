"""Shows any game's puzzle, in that game's puzzle view."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from editor.desk.core.desk import Desk
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation
from editor.messages.errors import HandcapError
from editor.ui.games.base import PuzzleView
from editor.ui.games.registry import puzzle_view_type
from editor.ui.widgets.basic import label
from editor.ui.widgets.theme import CENTRE


class PuzzleViewer(QStackedWidget):
    """Shows a puzzle, or a message in its place. Each game's view is made when first needed."""

    tile_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._views: dict[str, PuzzleView] = {}
        self._message = label(role="muted", wrap=True)
        self._message.setAlignment(CENTRE)
        self.addWidget(self._message)
        self.setMinimumSize(220, 220)

    @property
    def view(self) -> PuzzleView | None:
        current = self.currentWidget()
        return current if isinstance(current, PuzzleView) else None

    def say(self, text: str) -> None:
        self._message.setText(text)
        self.setCurrentWidget(self._message)

    def show_puzzle(
        self, desk: Desk, mode: str, published: AnyPuzzle, answer: Explanation | None = None
    ) -> None:
        game = desk.catalog.game(mode).name
        if game not in self._views:
            self._views[game] = puzzle_view_type(game)()
            self._views[game].tile_clicked.connect(self.tile_clicked)
            self.addWidget(self._views[game])
        try:
            self._views[game].show_puzzle(published, desk.context)
        except HandcapError as error:
            self.say(f"This puzzle cannot be drawn. {error.message}")
            return
        self._views[game].show_answer(answer)
        self.setCurrentWidget(self._views[game])

    def show_word(self, desk: Desk, mode: str, published: AnyPuzzle, word: str) -> None:
        """Shows a puzzle with the game's answer to a word drawn on it, such as the word's path."""
        try:
            game = desk.catalog.game(mode)
            answer = game.explain(published, word, desk.context) if word else None
        except HandcapError:
            answer = None  # `show_puzzle` will say what is wrong, if it cannot draw the puzzle.
        self.show_puzzle(desk, mode, published, answer)
