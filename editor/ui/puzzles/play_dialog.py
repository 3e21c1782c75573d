"""Play-testing: any game's puzzle, played from the JSON that players get."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QProgressBar, QWidget

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day
from editor.ui.games.registry import puzzle_view_type
from editor.ui.widgets.basic import Button, column, frame, label, named, row, styled
from editor.ui.widgets.dialogs import Dialog


def play_test(parent: QWidget, desk: Desk, shown: Assessment) -> None:
    """Play-tests a board under review, as the puzzle that approving it now would make."""
    review = shown.review
    PlayDialog(parent, desk, review.mode, full_day(review.date), shown.preview()).ask()


class PlayDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, mode: str, day: str, published: AnyPuzzle
    ) -> None:
        """Starts a game. Raises HandcapError if the puzzle cannot be played."""
        self._game = desk.catalog.game(mode)
        self._published = published
        self._context = desk.context
        self.play = self._game.play(published, desk.context)
        self.view = puzzle_view_type(self._game.name)()
        self.view.show_puzzle(published, desk.context, self.play)
        self.view.setMinimumSize(440, 400)
        self.entry = named(QLineEdit(placeholderText="Type a word", maxLength=40), "Your word")
        self.feedback = label(wrap=True)
        self.score = label(wrap=True)
        self.feedback.setMinimumHeight(54)
        self.feedback.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.played_words = styled(QListWidget(), "bare", "Words played")
        self.enter = Button("Play", lambda: self._submit(self.entry.text()), "primary")
        self.hint = Button("&Hint", self._hint)
        side = frame(
            column(
                self.score,
                self.bar,
                row((self.entry, 1), self.enter),
                self.feedback,
                (frame(column(self.played_words, margins=(8, 6, 4, 6)), "card"), 1),
                row(self.hint, Button("&Start again", self._restart)),
                spacing=10,
            )
        )
        side.setFixedWidth(330)
        title = f"Play-test: {desk.catalog.label(mode)}, {day}"
        body = row((self.view, 1), side, spacing=20)
        super().__init__(parent, title, (body, 1), accept="Close", cancel="")
        # Return must play the typed word, not close the dialog.
        styled(self.accept_button, "").setDefault(False)
        self.enter.setDefault(True)
        self.entry.textEdited.connect(self.view.show_typing)
        self.view.spelling_changed.connect(self.entry.setText)
        self.view.played.connect(self._submit)
        self.resize(900, 600)
        self._show(None)

    def _submit(self, text: str) -> None:
        if text.strip():
            self.entry.clear()
            self._show(self.play.submit(text))

    def _hint(self) -> None:
        try:
            self._show(self.play.hint())
        except HandcapError as error:
            self._show(Explanation(error.code, error.message))

    def _restart(self) -> None:
        self.play = self._game.play(self._published, self._context)
        self.view.show_puzzle(self._published, self._context, self.play)
        self._show(None)

    def _show(self, answer: Explanation | None) -> None:
        score = self.play.score
        is_refusal = answer is not None and not answer.is_accepted and answer.answer != "hint"
        styled(self.feedback, "error" if is_refusal else "")
        self.feedback.setText(answer.message if answer else "")
        self.score.setText("\n".join(score.lines))
        self.bar.setRange(0, max(score.total, 1))
        self.bar.setValue(min(score.done, score.total))
        self.played_words.clear()
        self.played_words.addItems(self.play.played[::-1])  # the latest first
        self.hint.setText(f"&Hint ({self.play.hints_left} left)")
        self.hint.setEnabled(self.play.hints_left > 0 and not score.is_finished)
        self.view.show_answer(answer)
        self.entry.setFocus()
