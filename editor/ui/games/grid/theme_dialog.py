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
    "These words stay listed through the cap, a repair or a rejection. "
    "With a title, the puzzle ships them as its theme."
)


class CandidateCard(QFrame):
    """One board on offer, with its figures and where it falls short."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "card")
        self.choice, self.board = QRadioButton(), BoardView()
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
        name = "Its own letters: " * is_current
        self.choice.setText(f"{name}{board.listed_count} listed, {board.difficulty.label}")
        self.board.draw(board.letters, (), (), None)
        longest = max((entry.word for entry in board.listed), key=len, default="")
        featured = f" ★ {board.word_of_the_day.upper()}" if board.word_of_the_day else ""
        costs = editing.costs(shown) or ["It meets every aim."]
        self.details.setText("\n".join([f"Longest: {longest.upper()}   {featured}", *costs]))
        self.choice.setAccessibleDescription(self.details.text())


class ThemeDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, shown: Assessment) -> None:
        self._shown, self._attempt = shown, 0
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
        self.fields.words.textChanged.connect(lambda: self._offer([]))
        self.fields.words.setFocus()
        self._offer([])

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
            self.say(f"Wait for this to finish: {self._controller.task.title.lower()}.")
            return
        try:
            theme = self.fields.theme
        except HandcapError as error:
            self._refuse(error.message)
            return
        review, attempt = self._shown.review, self._attempt

        def work(desk: Desk, task: Task) -> list[SetTheme] | str:
            board = desk.evaluate(review)
            assert isinstance(board, GridEvaluation)
            edit = BuildAround(theme, editing.wanted_difficulty(desk, review))
            try:
                return edit.choices(board, _OFFERED, attempt)
            except HandcapError as error:
                return error.message

        self._attempt += 1
        self.fields.words.setReadOnly(True)
        self.say("Looking for boards…", blocks=True, is_fault=False)
        self._controller.in_background("Looking for themed boards", work, self._found)

    def _found(self, result: list[SetTheme] | str) -> None:
        if not shiboken6.isValid(self):  # It was closed meanwhile.
            return
        self.fields.words.setReadOnly(False)
        if isinstance(result, str):
            self._refuse(result)
        else:
            self._offer(result)

    def _refuse(self, message: str) -> None:
        self.say(message)
        styled(self.remark, "error")

    def _offer(self, offers: list[SetTheme]) -> None:
        self._offers, session = offers, self._controller.session
        assert session is not None
        for card, offer in zip(self.cards, offers, strict=False):
            after = session.desk.assess(self._shown.edited(offer)[0])
            card.show_candidate(after, is_current=offer.letters is None)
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
