"""The selected word: its part in the bridge, its scores with the anchors, and its meaning."""

from PySide6.QtWidgets import QFrame, QWidget

from editor.games.bridge.listings import against_anchors, standing_of
from editor.games.bridge.standing import Standing
from editor.ui.painting import RIGHT
from editor.ui.passage import Passage
from editor.ui.widgets import STRETCH, OneLine, column, row, styled


class WordCard(QFrame):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.standing = OneLine("heading"), OneLine("muted", RIGHT)
        self.scores, self.meaning = OneLine(), Passage("Definition", "muted")
        self.setLayout(
            column(
                row((self.word, 1), (self.standing, 1)),
                self.scores,
                (self.meaning, 1),
                row(*buttons, STRETCH),
                spacing=5,
                margins=(14, 10, 14, 10),
            )
        )

    def show_word(self, board: Standing, word: str) -> None:
        self.word.setText(word.upper())
        self.standing.setText(standing_of(board, word))
        self.scores.setText(against_anchors(board, word))
        self.scores.setVisible(bool(self.scores.text()))
        meaning = board.context.vocabulary.definition(word)
        self.meaning.setText(meaning or "WordNet has no definition of it.")
