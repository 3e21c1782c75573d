"""The move's second step: a board as Handcap read it, or the question or fault in its way."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from editor.desk.moving.walk import ArchiveReading, ShownBoard
from editor.desk.window_wording import without_flags
from editor.exchange.boards.questions import DATE_ORDER, MODE, Answers, Question
from editor.messages.phrases import counted, quoted
from editor.ui.games.grid.board_view import BoardView
from editor.ui.shell.controller import Controller
from editor.ui.shell.file_choices import date_order_choice, mode_choice
from editor.ui.widgets.basic import STRETCH, ElidedLabel, column, frame, label, row
from editor.ui.widgets.dialogs import ReportBox, form
from editor.ui.widgets.fields import Choice
from editor.ui.widgets.paragraph import Paragraph, scrolling
from editor.ui.widgets.question_box import QuestionBox, ReplyButtons
from editor.ui.widgets.tabs import TabbedPages

_MOST_LISTS = 3  # a ladder's start, target and route
_WHAT_NEXT = (
    "If the files do not show their mode or the order of their dates, choose it below. Otherwise "
    "go back and choose another folder, or put the files right and drop them here again."
)


class BoardAndLists(QWidget):
    """One board of each mode in turn, beside its lists and the other ways to read it."""

    def __init__(self) -> None:
        super().__init__()
        self._boards: Sequence[ShownBoard] = ()
        self.which = Choice("Board to show")
        self.which.activated.connect(self._show_chosen)
        self._title = Paragraph()
        self._file = ElidedLabel("small", elide=Qt.TextElideMode.ElideMiddle)
        self.board = BoardView()
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        left = frame(column(self.which, self._title, self._file, (self.board, 100), STRETCH))
        left.setFixedWidth(290)
        self.corrections = ReplyButtons()
        self._if_wrong = label("If that is wrong", "caption")
        self._right = scrolling(column(self._if_wrong, self.corrections, STRETCH), "Corrections")
        self._right.setFixedWidth(240)
        self._right.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lists = [ReportBox("Words", is_small=True) for _ in range(_MOST_LISTS)]
        self._lists = [(Paragraph(role="caption"), box) for box in self.lists]
        middle = column(spacing=6)
        for caption, box in self._lists:
            middle.addWidget(caption)
            middle.addWidget(box, 1)
        self.setLayout(row(left, (middle, 1), self._right, spacing=20))

    def show_boards(self, boards: Sequence[ShownBoard]) -> None:
        self._boards = boards
        self.which.offer({at: board.title for at, board in enumerate(boards)}, self.which.value)
        self.which.setVisible(len(boards) > 1)
        self._show_chosen()

    def _show_chosen(self) -> None:
        shown = self._boards[self.which.value]
        self._title.say("" if len(self._boards) > 1 else shown.title)
        self._file.setText(shown.file)
        self.board.setVisible(bool(shown.rows))
        if shown.rows:
            self.board.draw(tuple(tile for tiles in shown.rows for tile in tiles), (), (), None)
            self.board.setAccessibleDescription("")
        for at, (caption, box) in enumerate(self._lists):
            caption.say("")
            box.setVisible(at < len(shown.words))
        for (caption, box), (meaning, key, words) in zip(self._lists, shown.words, strict=False):
            facts = [counted(len(words), "word")] if len(words) > 1 else []
            facts += [f"from {quoted(key)}"] if key else []
            caption.say(f"{meaning} ({' '.join(facts)})" if facts else meaning)
            box.setAccessibleName(caption.text())
            box.setPlainText("   ".join(words))
        self.corrections.offer(shown.corrections)
        self._right.setVisible(bool(shown.corrections))


class ReadingPage(QWidget):
    answered = Signal(dict)  # what to add to the answers; an empty value takes an answer back

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.summary = Paragraph(role="message")
        self.advice = Paragraph(role="muted")
        self.question = QuestionBox()
        self.question.setMaximumWidth(620)
        self._asking = scrolling(column(self.question, STRETCH), "Question")
        self._asking.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.shown = BoardAndLists()
        self.causes = ReportBox("What could not be read", is_small=True)
        self.mode = mode_choice(controller)
        self.order = date_order_choice()
        choices = form(("&Mode", self.mode), ("&Dates such as 04/01/2027", self.order))
        self._unread = frame(column((self.causes, 1), choices))
        self.tabs = TabbedPages("What was read", self.shown, self._unread)
        heading = column(self.summary, self.advice, spacing=4)
        self.setLayout(column(heading, (self._asking, 1), (self.tabs, 1), spacing=14))
        self.question.answered.connect(self.answered)
        self.shown.corrections.answered.connect(self.answered)
        self.mode.activated.connect(lambda: self.answered.emit({MODE: self.mode.value or ""}))
        self.order.activated.connect(
            lambda: self.answered.emit({DATE_ORDER: str(self.order.value or "")})
        )

    def show_answers(self, answers: Answers) -> None:
        self.mode.choose(answers.get(MODE))
        self.order.choose(answers.get(DATE_ORDER))

    def show_question(self, question: Question) -> None:
        self._say(
            "The files do not settle this.", "Your game's programmer will know, if you do not."
        )
        self.tabs.offer({})
        self._asking.show()
        self.question.ask(question)

    def show_failure(self, causes: Sequence[str]) -> None:
        self._say("✗ No puzzle could be read.", _WHAT_NEXT)
        self.causes.show_paragraphs(map(without_flags, causes))
        self.tabs.offer({self._unread: "Why not"})

    def show_reading(self, reading: ArchiveReading) -> None:
        causes = [f"{place}: {cause}" for place, cause in reading.archive.left_out]
        if not reading.boards:
            self.show_failure(causes)
            return
        self._say(reading.summary, "Is this the puzzle that your players had on that day?")
        self.shown.show_boards(reading.boards)
        self.causes.show_paragraphs(map(without_flags, causes))
        left_out = f"✗ Left out {len(causes):,}" if causes else ""
        self.tabs.offer({self.shown: "As Handcap reads it", self._unread: left_out})

    def _say(self, summary: str, advice: str) -> None:
        self.summary.say(summary)
        self.advice.say(advice)
        self._asking.hide()
        self.question.ask(None)
