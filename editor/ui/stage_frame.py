"""Holds whichever game's stage a puzzle needs."""

from PySide6.QtWidgets import QStackedWidget

from editor.desk.desk import Desk
from editor.errors import HandcapError
from editor.games.shipped import Explanation, Shipped
from editor.ui.painting import CENTRE
from editor.ui.panels import stage_class
from editor.ui.panels.base import Stage
from editor.ui.widgets import label


class StageFrame(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stages: dict[str, Stage] = {}
        self._nothing = label(role="muted", wrap=True)
        self._nothing.setAlignment(CENTRE)
        self.addWidget(self._nothing)
        self.setMinimumSize(220, 220)

    @property
    def stage(self) -> Stage | None:
        current = self.currentWidget()
        return current if isinstance(current, Stage) else None

    def say(self, text: str) -> None:
        self._nothing.setText(text)
        self.setCurrentWidget(self._nothing)

    def show_puzzle(
        self, desk: Desk, mode: str, shipped: Shipped, answer: Explanation | None = None
    ) -> None:
        game = desk.catalog.game(mode).name
        if game not in self._stages:
            self._stages[game] = stage_class(game)()
            self.addWidget(self._stages[game])
        try:
            self._stages[game].show_puzzle(shipped, desk.context)
        except HandcapError as error:
            self.say(f"This puzzle cannot be drawn. {error.message}")
            return
        self._stages[game].show_answer(answer)
        self.setCurrentWidget(self._stages[game])

    def show_word(self, desk: Desk, mode: str, shipped: Shipped, word: str) -> None:
        try:
            answer = desk.catalog.game(mode).explain(shipped, word, desk.context) if word else None
        except HandcapError:
            answer = None  # The stage will say what is wrong with the puzzle, if it cannot draw it.
        self.show_puzzle(desk, mode, shipped, answer)
