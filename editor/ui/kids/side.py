"""The side of the Kids view: the selected word's meaning, its boards, and its path on each."""

from PySide6.QtWidgets import QFrame

from editor.desk.core.desk import Desk
from editor.desk.kids.attention import Attention, adult_senses
from editor.desk.kids.kids_words import KidsBoard, KidsWord
from editor.messages.phrases import full_day, short_day, some_words
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.widgets.basic import STRETCH, Button, column, label, row
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.dialogs import show_report
from editor.ui.widgets.table import Column, Table, muted

_NO_DEFINITION = "Handcap has no definition of it that is suitable for a child."
_NOT_SHOWN = "Children are not shown this. It is why the word needs a look."


def _details(word: KidsWord) -> str:
    lines = [word.definition or _NO_DEFINITION]
    if word.attention is not Attention.NONE:
        lines.append(f"Why it needs a look: {word.reason}.")
    if word.forms:
        which = "Only a mark of fine" if word.is_form else "The mark"
        lines.append(f"{which} also covers {some_words(word.forms, len(word.forms))}.")
    if word.vetting:
        lines.append(f"Marked {word.mark} by {word.vetting.editor}, {short_day(word.vetting.at)}.")
    return "\n".join(lines)


class WordSide(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._word: KidsWord | None = None
        self._other_senses: list[str] = []
        self.word = label(role="heading")
        self.other_sense = Button("See the other sen&se…", self._show_other_senses, "flat")
        self.meaning = DefinitionView("Definition")
        self.meaning.setFixedHeight(100)
        self.viewer = PuzzleViewer()
        board_columns: list[Column[KidsBoard]] = [
            Column("Its boards", 118, lambda board: full_day(board.date)),
            Column("", 92, lambda board: desk.catalog.label(board.mode)),
            Column("", 60, lambda board: "queued" if board.id else "approved", muted),
        ]
        self.boards = Table(
            "The word's boards", board_columns, lambda board: (board.date, board.mode, board.id)
        )
        self.boards.picked.connect(self._show_path)
        heading = row(self.word, STRETCH, self.other_sense)
        self.word.setMinimumHeight(self.other_sense.sizeHint().height())
        parts = heading, self.meaning, (self.viewer, 3), (self.boards.in_card(), 2)
        self.setLayout(column(*parts, spacing=4))
        self.setFixedWidth(300)

    def show_word(self, word: KidsWord | None, others: int) -> None:
        """`others` is how many more rows are selected."""
        self._word = word
        if word is None:
            self.word.setText("No word selected")
        elif others > 0:
            self.word.setText(f"{word.word.upper()}  and {others:,} more")
        else:
            self.word.setText(word.word.upper())
        self.meaning.setText(_details(word) if word else "")
        vocabulary = self._desk.context.vocabulary
        self._other_senses = adult_senses(vocabulary, word.covered) if word and not others else []
        self.other_sense.setVisible(bool(self._other_senses))
        self.boards.show_rows(word.boards if word else [], select_first=True)

    def _show_other_senses(self) -> None:
        show_report(self, f"Another sense of {self.word.text()}", _NOT_SHOWN, self._other_senses)

    def _show_path(self) -> None:
        word, board = self._word, self.boards.current
        if word and board:
            # A row stands for a family, and the board may have only another of its forms.
            form = next((form for form in word.covered if form in board.words), word.word)
            self.viewer.show_word(self._desk, board.mode, board.published, form)
        else:
            self.viewer.say("Select a word to see its path.")
