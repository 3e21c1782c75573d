"""A published bridge: it draws par's route, an answer or a player's chain, and the day's words."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QScrollArea

from editor.games.bridge import chain_items
from editor.games.bridge.explaining import BridgeDrawing, Referee, Step
from editor.games.bridge.formats import PlayableBridge
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.text import threshold_text
from editor.games.protocol import AnyPuzzle, Context
from editor.games.published import Explanation, Play
from editor.ui.games.base import PuzzleView
from editor.ui.games.bridge.chain_view import ChainView
from editor.ui.widgets.basic import ElidedLabel, column, frame, row, styled
from editor.ui.widgets.theme import CENTRE


class BridgeView(PuzzleView):
    def __init__(self) -> None:
        super().__init__()
        self.chain, self.caption = ChainView(), ElidedLabel("muted", CENTRE)
        self._scroll = styled(QScrollArea(widgetResizable=True), "bare", "The bridge")
        self._scroll.setWidget(styled(self.chain, "bare"))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading = ElidedLabel("caption")
        self.words = styled(QListWidget(), "bare", "The day's words")
        self.words.setUniformItemSizes(True)
        self.words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._side = frame(column(self.heading, self.words, margins=(10, 10, 4, 6)), "card")
        self._side.setFixedWidth(184)
        picture = frame(column(self._scroll, margins=(4, 8, 4, 8)), "card")
        self.setLayout(column((row((picture, 1), self._side), 1), self.caption))
        self._file: PlayableBridge | None = None
        self._route: list[Step] = []
        self._play: BridgePlay | None = None
        self.words.itemClicked.connect(self._offer)
        self.words.currentTextChanged.connect(self._spell)
        self.chain.word_clicked.connect(self._step_back)

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        assert isinstance(published, PublishedBridge)
        referee = Referee(published, context)
        self._file, self._play = published.core, play if isinstance(play, BridgePlay) else None
        self._route = [referee.step(*pair) for pair in pairwise(published.core.route)]
        self.show_answer(None)

    def show_answer(self, answer: Explanation | None) -> None:
        if (file := self._file) is None:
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
        if drawing.first and neighbours is None:
            self.chain.show_items(chain_items.of_chain(drawing.first, drawing.steps, file))
            self.caption.setText(self._rule(file))
        else:
            self.chain.show_items(chain_items.of_chain(file.route[0], self._route, file))
            self.caption.setText(f"Par {file.par}. {self._rule(file)}")
        self._side.setVisible(bool(neighbours))
        if neighbours:
            items = [chain_items.item_after(step, file) for step in neighbours]
            lines = [f"{item.word.upper()}  {item.score}" for item in items]
            self._list(f"Links of {drawing.first.upper()}", lines)

    def show_typing(self, text: str) -> None:
        if self._play and self._file:
            self._list_choices(text)
            self.caption.setText(self._play.preview(text) or self._rule(self._file))

    def _rule(self, file: PlayableBridge) -> str:
        rule = f"Any word that reaches {threshold_text(file.threshold)} is a move."
        can_go_back = self._play and len(self._play.chain) > 1 and not self._play.is_finished
        return rule + " Play an earlier one to go back." * bool(can_go_back)

    def _list_choices(self, begun: str) -> None:
        assert self._play is not None
        choices = self._play.choices(begun)
        self._list(f"{len(choices):,} of the day's words", [w.upper() for w in choices])
        self._side.setVisible(not self._play.is_finished)

    def _list(self, heading: str, lines: list[str]) -> None:
        self.heading.setText(heading)
        shown = [self.words.item(index).text() for index in range(self.words.count())]
        if lines != shown:  # or a refused click would lose the player's place in the list
            self.words.clear()
            self.words.addItems(lines)

    def _spell(self, word: str) -> None:
        if self._play and word and self.words.hasFocus():
            self.spelling_changed.emit(word)
            self.caption.setText(self._play.preview(word))

    def _offer(self, item: QListWidgetItem) -> None:
        if self._play:
            self.played.emit(item.text())

    def _step_back(self, word: str) -> None:
        if self._play and word in self._play.chain[:-1]:
            self.played.emit(word)
