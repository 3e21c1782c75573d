"""The dialog that builds the open board around a theme, with candidates side by side."""

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QRadioButton, QWidget

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment
from editor.desk.review import editing
from editor.desk.session import EditorSession
from editor.games.grid.edits import BuildAround, SetTheme
from editor.games.grid.evaluation import GridEvaluation
from editor.games.themes import NO_THEME
from editor.messages.errors import HandcapError
from editor.ui.games.grid.board_view import BoardView
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.tasks import Task
from editor.ui.widgets.basic import STRETCH, Button, column, label, row, styled
from editor.ui.widgets.dialogs import form
from editor.ui.widgets.fields import ThemeFields

_OFFERED = 3
_EFFECT = (
    "These words stay listed, even if you move the cap, repair the board or reject it. "
    "With a title, they are published as the puzzle's theme."
)


class CandidateCard(QFrame):
    """One board on offer, with its figures and where it falls short."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "card")
        self.choice = QRadioButton()
        self.board = BoardView()
        self.details = label(role="small", wrap=True)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.setFixedHeight(200)
        self.board.tile_chosen.connect(self.choice.click)
        self.setLayout(column(self.choice, self.board, (self.details, 1), margins=(12, 10, 12, 8)))
        self.setFixedWidth(300)

    def show_candidate(self, shown: Assessment, *, is_current: bool) -> None:
        board = shown.evaluation
        assert isinstance(board, GridEvaluation)
        name = "Current board: " if is_current else ""
        self.choice.setText(f"{name}{board.listed_count} listed, {board.difficulty.label}")
        self.board.draw(board.letters, (), (), None)
        longest = max((entry.word for entry in board.listed), key=len, default="")
        lines = [f"Longest listed word: {longest.upper()}"]
        if board.word_of_the_day:
            lines.append(f"Word of the Day: {board.word_of_the_day.upper()}")
        lines += editing.drawbacks(shown) or ["No problems were found with these letters."]
        self.details.setText("\n".join(lines))
        self.choice.setAccessibleDescription(self.details.text())


class ThemeDialog(ActionDialog):
    """Asks for a theme, and then offers boards that contain its words.

    The accept button first searches, in the background, and once there are offers it applies the
    chosen one. Changing the words drops the offers.
    """

    def __init__(self, parent: QWidget, controller: Controller, shown: Assessment) -> None:
        self._shown = shown
        self._attempt = 0  # counts the searches, so that each finds different boards
        self._offers: list[SetTheme] = []
        self.fields = ThemeFields(shown.review.theme)
        self.cards = [CandidateCard() for _ in range(_OFFERED)]
        self.others = Button("Find other boards", self._search, "flat")
        self.remove = Button("Take the theme off", self._remove, "flat")
        body = (
            label(_EFFECT, "muted", wrap=True),
            form(*self.fields.rows),
            row(*self.cards, STRETCH),
            row(self.others, self.remove, STRETCH),
        )
        super().__init__(parent, controller, "Build around a theme", *body, accept="Find boards")
        self._choices = QButtonGroup(self)
        for number, card in enumerate(self.cards):
            self._choices.addButton(card.choice, number)
        self.remove.setVisible(bool(shown.review.theme))
        self.fields.words.textChanged.connect(lambda: self._show_offers([]))
        self.fields.words.setFocus()
        self._show_offers([])

    def accept(self) -> None:
        if self._offers:
            super().accept()
        else:
            self._search()

    def act(self, session: EditorSession) -> str:
        letters = self._offers[self._choices.checkedId()].letters
        return session.edit(SetTheme(self.fields.theme, letters))

    def _remove(self) -> None:
        if self._controller.run(lambda session: session.edit(SetTheme(NO_THEME))):
            self.reject()

    def _search(self) -> None:
        if self._controller.task:
            running = self._controller.task.title.lower()
            self.say(f"Handcap is busy: {running}. Try again when that has finished.")
            return
        try:
            theme = self.fields.theme
        except HandcapError as error:
            self._show_error(error.message)
            return
        review = self._shown.review
        attempt = self._attempt

        def work(desk: Desk, task: Task) -> list[SetTheme] | str:
            """Returns the offers, or an error's message. It runs on a thread: no Qt here."""
            board = desk.evaluate(review)
            assert isinstance(board, GridEvaluation)
            edit = BuildAround(theme, editing.wanted_difficulty(desk, review))
            try:
                return edit.choices(board, _OFFERED, attempt)
            except HandcapError as error:
                return error.message

        self._attempt += 1
        self.fields.words.setReadOnly(True)
        self.say("Looking for boards…", blocks=True, is_error=False)
        self._controller.in_background("Looking for themed boards", work, self._search_finished)

    def _search_finished(self, result: list[SetTheme] | str) -> None:
        if not shiboken6.isValid(self):  # The dialog was closed during the search.
            return
        self.fields.words.setReadOnly(False)
        if isinstance(result, str):
            self._show_error(result)
        else:
            self._show_offers(result)

    def _show_error(self, message: str) -> None:
        self.say(message)
        styled(self.remark, "error")

    def _show_offers(self, offers: list[SetTheme]) -> None:
        self._offers = offers
        session = self._controller.session
        assert session is not None
        for card, offer in zip(self.cards, offers, strict=False):
            review, _ = self._shown.edited(offer)
            card.show_candidate(session.desk.assess(review), is_current=offer.letters is None)
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(offers))
        self.others.setVisible(bool(offers))
        self.accept_button.setText("Use this board" if offers else "Find boards")
        self.accept_button.setEnabled(True)
        self.remark.hide()
        if offers:
            self.cards[0].choice.setChecked(True)
            self.cards[0].choice.setFocus()
        self.fit()
