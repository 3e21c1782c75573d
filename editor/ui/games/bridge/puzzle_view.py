"""A published bridge: it draws the solution, an answer to a QA question, or a player's chain."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QScrollArea

from editor.games.bridge import chain_items
from editor.games.bridge.explaining import BridgeDrawing, Referee, Step
from editor.games.bridge.formats import PlayableBridge
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import threshold_text
from editor.games.context import Context
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation, Play
from editor.messages.phrases import counted
from editor.ui.games.base import PuzzleView
from editor.ui.games.bridge.chain_view import ChainView
from editor.ui.widgets.basic import ElidedLabel, column, frame, row, styled
from editor.ui.widgets.theme import CENTRE


class BridgeView(PuzzleView):
    """A chain of words with a list beside it.

    In play, the list has the words of the puzzle's vocabulary that the player could try next.
    Otherwise it has the links of the word that was asked about, and is hidden if there are none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.chain = ChainView()
        self.caption = ElidedLabel("muted", CENTRE)
        self._scroll = styled(QScrollArea(widgetResizable=True), "bare", "The bridge")
        self._scroll.setWidget(styled(self.chain, "bare"))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading = ElidedLabel("caption")
        self.words = styled(QListWidget(), "bare", "Words from the puzzle's vocabulary")
        self.words.setUniformItemSizes(True)
        self.words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._side = frame(column(self.heading, self.words, margins=(10, 10, 4, 6)), "card")
        self._side.setFixedWidth(184)
        picture = frame(column(self._scroll, margins=(4, 8, 4, 8)), "card")
        self.setLayout(column((row((picture, 1), self._side), 1), self.caption))
        self._file: PlayableBridge | None = None
        self._route: list[Step] = []
        self._play: BridgePlay | None = None
        self.words.itemClicked.connect(self._play_clicked_word)
        self.words.currentTextChanged.connect(self._preview_word)
        self.chain.word_clicked.connect(self._step_back)

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        assert isinstance(published, PublishedBridge)
        referee = Referee(published, context)
        self._file = published.core
        self._play = play if isinstance(play, BridgePlay) else None
        self._route = [referee.step(*pair) for pair in pairwise(published.core.route)]
        self.show_answer(None)

    def show_answer(self, answer: Explanation | None) -> None:
        file = self._file
        if file is None:
            return
        drawing = BridgeDrawing.of(answer)
        if self._play:
            items = chain_items.of_play(self._play, drawing.refused, file)
            self.chain.show_items(items)
            self._scroll.ensureVisible(0, self.chain.area(len(items) - 1).bottom())
            self._list_choices(drawing.begins)
            self.caption.setText(self._rule(file))
            return
        neighbours = drawing.neighbours
        if drawing.first and neighbours is None:  # The question was a chain, not one word.
            self.chain.show_items(chain_items.of_chain(drawing.first, drawing.steps, file))
            self.caption.setText(self._rule(file))
        else:
            self.chain.show_items(chain_items.of_chain(file.route[0], self._route, file))
            self.caption.setText(f"Par {file.par}. {self._rule(file)}")
        self._side.setVisible(bool(neighbours))
        if neighbours:
            items = [chain_items.item_after(step, file) for step in neighbours]
            lines = [f"{item.word.upper()}  {item.score}" for item in items]
            self._show_list(f"Links of {drawing.first.upper()}", lines)

    def show_typing(self, text: str) -> None:
        if self._play and self._file:
            self._list_choices(text)
            self.caption.setText(self._play.preview(text) or self._rule(self._file))

    def _rule(self, file: PlayableBridge) -> str:
        rule = f"Words link if they are at least {threshold_text(file.threshold)} alike."
        if self._play and len(self._play.chain) > 1 and not self._play.is_finished:
            rule += " Play an earlier word to go back."
        return rule

    def _list_choices(self, prefix: str) -> None:
        assert self._play is not None
        choices = self._play.choices(prefix)
        heading = f"{counted(len(choices), 'word')} to try"
        self._show_list(heading, [word.upper() for word in choices])
        self._side.setVisible(not self._play.is_finished)

    def _show_list(self, heading: str, lines: list[str]) -> None:
        self.heading.setText(heading)
        shown = [self.words.item(index).text() for index in range(self.words.count())]
        if lines != shown:  # Refilling it after a refused word would lose the player's place.
            self.words.clear()
            self.words.addItems(lines)

    def _preview_word(self, word: str) -> None:
        if self._play and word and self.words.hasFocus():
            self.spelling_changed.emit(word)
            self.caption.setText(self._play.preview(word))

    def _play_clicked_word(self, item: QListWidgetItem) -> None:
        if self._play:
            self.played.emit(item.text())

    def _step_back(self, word: str) -> None:
        if self._play and word in self._play.chain[:-1]:
            self.played.emit(word)
