"""Shows any game's puzzle, in that game's puzzle view."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from editor.desk.core.desk import Desk
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation
from editor.messages.errors import HandcapError
from editor.ui.games.base import PuzzleView
from editor.ui.games.registry import PUZZLE_VIEWS
from editor.ui.widgets.basic import label
from editor.ui.widgets.theme import CENTRE


class PuzzleViewer(QStackedWidget):
    tile_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._views: dict[str, PuzzleView] = {}
        self._nothing = label(role="muted", wrap=True)
        self._nothing.setAlignment(CENTRE)
        self.addWidget(self._nothing)
        self.setMinimumSize(220, 220)

    @property
    def view(self) -> PuzzleView | None:
        current = self.currentWidget()
        return current if isinstance(current, PuzzleView) else None

    def say(self, text: str) -> None:
        self._nothing.setText(text)
        self.setCurrentWidget(self._nothing)

    def show_puzzle(
        self, desk: Desk, mode: str, published: AnyPuzzle, answer: Explanation | None = None
    ) -> None:
        game = desk.catalog.game(mode).name
        if game not in self._views:
            self._views[game] = PUZZLE_VIEWS[game]()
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
        try:
            answer = (
                desk.catalog.game(mode).explain(published, word, desk.context) if word else None
            )
        except HandcapError:
            answer = None  # The view will say what is wrong with the puzzle, if it cannot draw it.
        self.show_puzzle(desk, mode, published, answer)
