"""A published ladder: it draws a route or an answer, and takes a player's taps."""

from functools import partial
from string import ascii_lowercase

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QScrollArea

from editor.games.context import Context
from editor.games.ladder.explaining import LadderDrawing
from editor.games.ladder.formats import PlayableLadder
from editor.games.ladder.play import LadderPlay
from editor.games.ladder.published import PublishedLadder
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation, Play
from editor.ui.games.base import PuzzleView
from editor.ui.games.ladder.rungs import Look, Rung, Rungs
from editor.ui.widgets.basic import Button, ElidedLabel, column, frame, named, styled
from editor.ui.widgets.theme import CENTRE

_KEYS_A_ROW = 13


class LadderView(PuzzleView):
    """A ladder as rows of tiles. To play by mouse, tap a letter and then an on-screen key."""

    _core: PlayableLadder

    def __init__(self) -> None:
        super().__init__()
        self.rungs = Rungs()
        self.caption = ElidedLabel("muted", CENTRE)
        self._scroll = styled(QScrollArea(widgetResizable=True), "bare")
        self._scroll.setWidget(self.rungs)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.keys = {letter: self._key(letter) for letter in ascii_lowercase}
        grid = QGridLayout()
        grid.setSpacing(3)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, key in enumerate(self.keys.values()):
            grid.addWidget(key, index // _KEYS_A_ROW, index % _KEYS_A_ROW)
        self._keyboard = frame(grid)
        self.setLayout(column((self._scroll, 1), self.caption, self._keyboard))
        self._play: LadderPlay | None = None
        self._place: int | None = None  # the index of the letter that the player has tapped
        self._typed = ""
        self.rungs.tapped.connect(self._tap)

    def _key(self, letter: str) -> Button:
        key = Button(letter.upper(), partial(self._change_to, letter))
        key.setStyleSheet("QPushButton { padding: 7px 0; min-width: 22px; }")
        key.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Keyboard users type whole words instead.
        return named(key, f"Change the letter to {letter.upper()}")

    def show_puzzle(self, published: AnyPuzzle, context: Context, play: Play | None = None) -> None:
        assert isinstance(published, PublishedLadder)
        self._core = published.core
        self._play = play if isinstance(play, LadderPlay) else None
        self._keyboard.setVisible(self._play is not None)
        self.show_answer(None)

    def show_answer(self, answer: Explanation | None) -> None:
        drawing = LadderDrawing.of(answer)
        if self._play:
            self._place = drawing.place
            self._typed = ""
            self._draw_play(self._play)
            return
        core = self._core
        length = len(core.target)
        chain = list(drawing.chain or core.route)
        rungs = [self._rung(chain, index) for index in range(len(chain))]
        if drawing.is_refused:
            word = chain[-1]
            if len(word) > length:
                word = word[: length - 1] + "…"
            rungs[-1] = Rung(word, "Refused", Look.REFUSED)
        for index, rung in enumerate(rungs):
            if rung.word == drawing.marked:
                rungs[index] = rung._replace(look=Look.MARKED)
        self.rungs.draw(rungs, length)
        self.caption.setText(f"{core.start.upper()} to {core.target.upper()}, par {core.par}")

    def show_typing(self, text: str) -> None:
        if self._play:
            self._typed = text.strip().lower()[: len(self._core.target)]
            self._draw_play(self._play)

    def _rung(self, chain: list[str], index: int) -> Rung:
        word = chain[index]
        if word == self._core.target:
            return Rung(word, "Target")
        if word == self._core.start:
            return Rung(word, "Start")
        # A chain that QA asks about may begin with any word.
        return Rung(word, "From" if index == 0 else str(index))

    def _draw_play(self, play: LadderPlay) -> None:
        chain = play.chain
        rungs = [self._rung(chain, index) for index in range(len(chain))]
        rungs[-1] = rungs[-1]._replace(look=Look.MARKED, chosen_place=self._place)
        if play.is_finished:
            self.caption.setText("The ladder is finished.")
        else:
            # One rung for the next word, even past par, then an empty one for each step up to par.
            rungs.append(Rung(self._typed, str(len(chain)), Look.WAITING))
            for step in range(len(chain) + 1, self._core.par):
                rungs.append(Rung("", str(step), Look.WAITING))
            rungs.append(Rung(self._core.target, "Target", Look.WAITING))
            self.caption.setText(self._prompt(chain))
        self._keyboard.setEnabled(self._place is not None)
        self.rungs.draw(rungs, len(self._core.target))
        # Wait until the new rungs have been laid out.
        QTimer.singleShot(0, self, self._scroll_to_latest_word)

    def _prompt(self, chain: list[str]) -> str:
        if self._place is not None:
            return "Now tap the letter to put there."
        prompt = f"Type a word, or tap a letter of {chain[-1].upper()}."
        if len(chain) > 1:
            prompt += " Tap an earlier word to go back."
        return prompt

    def _scroll_to_latest_word(self) -> None:
        if self._play:
            tile = self.rungs.tile(len(self._play.chain) - 1, 0)
            self._scroll.ensureVisible(0, tile.center().y(), 0, 3 * tile.height())

    def _tap(self, index: int, place: int) -> None:
        if self._play is None or self._play.is_finished:
            return
        if index < len(self._play.chain) - 1:
            self.played.emit(self._play.chain[index])  # Playing an earlier word goes back to it.
        elif index <= len(self._play.chain):  # the latest word, or the empty rung under it
            self._place = place
            self._draw_play(self._play)

    def _change_to(self, letter: str) -> None:
        if self._play and self._place is not None:
            word = self._play.chain[-1]
            place = self._place
            self.played.emit(word[:place] + letter + word[place + 1 :])
