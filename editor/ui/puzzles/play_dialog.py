"""Play-testing: any game's puzzle, played against the clock from the JSON that players get."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QListWidget, QProgressBar, QStackedWidget, QWidget

from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from editor.desk.solves.own_solve import OwnSolve, PlayedWord
from editor.games.abilities import WordEditable
from editor.games.protocol import AnyPuzzle
from editor.games.published import Explanation
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day, minutes_and_seconds
from editor.ui.games.registry import puzzle_view_type
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, column, frame, label, named, row, styled
from editor.ui.widgets.dialogs import Dialog
from editor.ui.widgets.table import Column, Table
from editor.words.verdict import Verdict

# Gives a word a verdict, and returns the puzzle as it then is.
Mover = Callable[[str, Verdict], AnyPuzzle | None]
_COLUMNS: list[Column[PlayedWord]] = [
    Column("Word", 120, lambda played: played.word.upper(), bold=True),
    Column("Verdict", 80, lambda played: played.verdict.title()),
    Column(
        "You",
        80,
        lambda played: played.outcome,
        lambda played: "warning" if played.is_a_surprise else "muted",
    ),
]


def play_test(parent: QWidget, controller: Controller, session: EditorSession) -> "PlayDialog":
    """A play-test of the open board, as the puzzle that approving it now would make."""
    review = session.open_board.review

    def move(word: str, to: Verdict) -> AnyPuzzle | None:
        assert isinstance(review.game, WordEditable)
        edit = review.game.move_words([word], to, False, "", False)
        controller.run(lambda session: session.edit(edit))
        return controller.attempt(lambda session: session.open_board.preview())

    puzzle = session.open_board.preview()
    return PlayDialog(parent, session.desk, review.mode, full_day(review.date), puzzle, move)


class PlayDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        mode: str,
        day: str,
        published: AnyPuzzle,
        move: Mover | None = None,
    ) -> None:
        """Starts a game. Raises HandcapError if the puzzle cannot be played."""
        self._game = desk.catalog.game(mode)
        self._published = published
        self._context = desk.context
        self._move = move
        self.solve = OwnSolve(self._game.play(published, desk.context))
        self.view = puzzle_view_type(self._game.name)()
        self.view.show_puzzle(published, desk.context, self.solve.play)
        self.view.setMinimumSize(440, 400)
        self.clock = label(role="heading")
        self.score = label(wrap=True)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self._pages = QStackedWidget()
        self._pages.addWidget(self._playing_page())
        self._pages.addWidget(self._words_page())
        side = frame(column(self.clock, self.score, self.bar, (self._pages, 1), spacing=8))
        side.setFixedWidth(350)
        title = f"Play-test: {desk.catalog.label(mode)}, {day}"
        body = row((self.view, 1), side, spacing=20)
        super().__init__(parent, title, (body, 1), accept="Close", cancel="")
        self.button_row.insertWidget(0, Button("&Start again", self._restart))
        # Return must play the typed word, not close the dialog.
        styled(self.accept_button, "").setDefault(False)
        self.enter.setDefault(True)
        self.entry.textEdited.connect(self.view.show_typing)
        self.view.spelling_changed.connect(self.entry.setText)
        self.view.played.connect(self._submit)
        ticks = QTimer(self, interval=250)
        ticks.timeout.connect(self._show_time)
        ticks.start()
        self.resize(920, 620)
        self._show(None)

    def _playing_page(self) -> QWidget:
        self.entry = named(QLineEdit(placeholderText="Type a word", maxLength=40), "Your word")
        self.enter = Button("Play", lambda: self._submit(self.entry.text()), "primary")
        self.feedback = label(wrap=True)
        self.feedback.setMinimumHeight(54)
        self.feedback.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.played_words = styled(QListWidget(), "bare", "Words played")
        self.hint = Button("&Hint", self._hint)
        self.stop = Button("S&top, and see the words", self._stop)
        self.stop.setVisible(isinstance(self._game, WordEditable))
        played = frame(column(self.played_words, margins=(8, 6, 4, 6)), "card")
        entry = row((self.entry, 1), self.enter)
        return frame(column(entry, self.feedback, (played, 1), row(self.hint, self.stop)))

    def _words_page(self) -> QWidget:
        self.words = Table("The puzzle's words", _COLUMNS, lambda played: played.word)
        self.words.picked.connect(self._show_selected)
        self.move_to = {
            Verdict.LISTED: Button("Make it &listed", partial(self._move_word, Verdict.LISTED)),
            Verdict.BONUS: Button("Make it &bonus", partial(self._move_word, Verdict.BONUS)),
        }
        approved = label("It is approved. To move a word, reopen or amend it.", "small")
        moving = frame(row(*self.move_to.values(), STRETCH))
        approved.setHidden(bool(self._move))
        moving.setHidden(not self._move)
        return frame(column((self.words.in_card(), 1), moving, approved))

    def ask_hiding(self, answers: QWidget) -> None:
        """Opens the dialog, with `answers` out of sight until it closes."""
        focused = answers.window().focusWidget()
        policy = answers.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        answers.setSizePolicy(policy)
        answers.hide()
        self.finished.connect(answers.show)
        if focused:
            self.finished.connect(lambda: focused.setFocus())
        self.ask()

    def _submit(self, text: str) -> None:
        if text.strip():
            self.entry.clear()
            self._show(self.solve.submit(text))

    def _hint(self) -> None:
        try:
            self._show(self.solve.play.hint())
        except HandcapError as error:
            self._show(Explanation(error.code, error.message))

    def _restart(self) -> None:
        self.solve = OwnSolve(self._game.play(self._published, self._context))
        self.view.show_puzzle(self._published, self._context, self.solve.play)
        self._pages.setCurrentIndex(0)
        self._show(None)

    def _stop(self) -> None:
        self.solve.stop()
        self.view.show_puzzle(self._published, self._context)
        self._pages.setCurrentIndex(1)
        self.words.show_rows(self.solve.words(self._published))
        self.words.select_rows([0], 0)
        self.words.setFocus()

    def _show_selected(self) -> None:
        if played := self.words.current:
            for verdict, button in self.move_to.items():
                button.setEnabled(played.verdict is not verdict)
            self.view.show_answer(self._game.explain(self._published, played.word, self._context))

    def _move_word(self, to: Verdict) -> None:
        """The rows keep their order, so that the next word is still the one below."""
        if self._move and self.words.current:
            self._published = self._move(self.words.current.word, to) or self._published
            verdicts = self._published.words
            rows = self.words.rows
            self.words.show_rows(
                [r._replace(verdict=verdicts.get(r.word, r.verdict)) for r in rows]
            )
            self.words.setFocus()

    def _show_time(self) -> None:
        self.clock.setText(minutes_and_seconds(self.solve.seconds))

    def _show(self, answer: Explanation | None) -> None:
        play = self.solve.play
        score = play.score
        is_refusal = answer is not None and not answer.is_accepted and answer.answer != "hint"
        styled(self.feedback, "error" if is_refusal else "")
        self.feedback.setText(answer.message if answer else "")
        self.score.setText("\n".join(score.lines))
        self.bar.setRange(0, max(score.total, 1))
        self.bar.setValue(min(score.done, score.total))
        self.played_words.clear()
        self.played_words.addItems(play.played[::-1])  # the latest first
        self.hint.setText(f"&Hint ({play.hints_left} left)")
        self.hint.setEnabled(play.hints_left > 0 and not score.is_finished)
        self.view.show_answer(answer)
        self._show_time()
        self.entry.setFocus()
