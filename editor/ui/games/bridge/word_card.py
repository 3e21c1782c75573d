"""The selected word: its part in the bridge, its scores with the anchors, and its meaning."""

from PySide6.QtWidgets import QFrame, QWidget

from editor.games.bridge.listings import against_anchors, role_and_links
from editor.games.bridge.state import BridgeState
from editor.ui.widgets.basic import STRETCH, ElidedLabel, column, row, styled
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.theme import RIGHT


class WordCard(QFrame):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.standing = ElidedLabel("heading"), ElidedLabel("muted", RIGHT)
        self.scores, self.meaning = ElidedLabel(), DefinitionView("Definition", is_muted=True)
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

    def show_word(self, board: BridgeState, word: str) -> None:
        self.word.setText(word.upper())
        self.standing.setText(role_and_links(board, word))
        self.scores.setText(against_anchors(board, word))
        self.scores.setVisible(bool(self.scores.text()))
        meaning = board.context.vocabulary.definition(word)
        self.meaning.setText(meaning or "WordNet has no definition of it.")
