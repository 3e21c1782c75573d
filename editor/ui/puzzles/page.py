"""An approved puzzle, read-only: its words, its history, and what can still be done to it."""

import datetime as dt

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa import slot_history
from editor.desk.session import EditorSession
from editor.desk.words.lookup import PuzzleEntry, entries_of
from editor.games.abilities import Amendable
from editor.games.protocol import AnyPuzzle
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, full_day
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.puzzles.play_dialog import PlayDialog
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, label, row, styled
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.dialogs import Dialog
from editor.ui.widgets.table import Column, Table, muted


class PuzzlePage(QWidget):
    """Shows the approved puzzle of one date and mode. `extra` buttons go at the bottom right."""

    reopened = Signal()

    def __init__(self, controller: Controller, *extra: Button) -> None:
        super().__init__()
        self._controller = controller
        self._slot: tuple[dt.date, str] = dt.date.min, ""
        self._published: AnyPuzzle | None = None
        self.title = ElidedLabel("title")
        self.state = ElidedLabel("muted")
        self.viewer = PuzzleViewer()
        columns: list[Column[PuzzleEntry]] = [
            Column("Word", 120, lambda row: row.word.upper(), bold=True),
            Column("Verdict", 74, lambda row: row.verdict.title()),
            Column("Meaning", 60, lambda row: row.text.replace("\n", " "), muted),
        ]
        self.words = Table("The puzzle's words", columns, lambda row: row.word)
        self.words.picked.connect(self._draw)
        self.meaning = DefinitionView("Meaning")
        self.meaning.setFixedHeight(self.meaning.sizeHint().height())
        self.history = styled(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "bare", "History"
        )
        self.play = Button("Play-test", self._play)
        self.amend = Button("Amend…", self._amend)
        self.reopen = Button("Reopen", self._reopen)
        history = frame(
            column(label("History", "caption"), self.history, spacing=0, margins=(10, 8, 4, 4)),
            "card",
        )
        meaning = frame(column(self.meaning, margins=(14, 10, 14, 10)), "card")
        board, words = (self.viewer, 1), (self.words.in_card(), 3)
        body = row((column(board, meaning), 4), (column(words, (history, 2)), 5), spacing=16)
        self._body = frame(body)
        buttons = row(self.play, self.amend, self.reopen, STRETCH, *extra)
        self.setLayout(column(column(self.title, self.state, spacing=0), (self._body, 1), buttons))

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    @property
    def _selected_word(self) -> str:
        return self.words.current.word if self.words.current else ""

    def show_slot(self, date: dt.date, mode: str) -> None:
        desk = self._desk
        self._slot = (date, mode)
        self._published = None
        self.title.setText(f"{full_day(date)} · {desk.catalog.label(mode)} is approved")
        rows: list[PuzzleEntry] = []
        try:
            game = desk.catalog.game(desk.catalog.mode(mode).name)
            published = desk.archive.published(date, mode)
            rows = entries_of(desk, mode, published)
            if desk.may_be_live(date):
                reach = "Players may already have it"
            else:
                reach = "Too early for players to have it"
            count = counted(len(published.words), "word")
            if published.tile_rows:
                count += f", {len(published.signature.words):,} listed"
            facts = f"Revision {published.revision or 1}", count, published.difficulty_text, reach
            self.state.setText(" · ".join(filter(None, facts)))
            self.history.setPlainText("\n".join(slot_history.history_lines(desk, date, mode)))
            self._published = published
            self.amend.setVisible(isinstance(game, Amendable))
        except HandcapError as error:
            self.state.setText("This puzzle cannot be read.")
            self.viewer.say(error.message)
            self.history.clear()
        self.words.show_rows(rows, select_first=True)
        for button in (self.play, self.amend):
            button.setEnabled(self._published is not None)
        self.reopen.setEnabled(not desk.may_be_live(date))

    def _draw(self) -> None:
        self.meaning.setText(self.words.current.text if self.words.current else "")
        if self._published:
            _, mode = self._slot
            self.viewer.show_word(self._desk, mode, self._published, self._selected_word)

    def _play(self) -> None:
        date, mode = self._slot
        published = self._published
        assert published is not None

        def play(session: EditorSession) -> None:
            PlayDialog(self, session.desk, mode, full_day(date), published).ask_hiding(self._body)

        self._controller.attempt(play)

    def _amend(self) -> None:
        date, mode = self._slot
        dialog = AmendDialog(self, self._controller, date, mode, self._selected_word)
        dialog.ask(lambda: self.show_slot(date, mode))

    def _reopen(self) -> None:
        if self._controller.run(lambda session: session.reopen(*self._slot)):
            self.reopened.emit()
            self._controller.navigated.emit("review", None)


class PuzzleDialog(Dialog):
    """A `PuzzlePage` in a dialog. The page's title and buttons stand in for the dialog's own."""

    def __init__(self, parent: QWidget, controller: Controller, date: dt.date, mode: str) -> None:
        self.page = PuzzlePage(controller, Button("Close", lambda: self.accept(), "primary"))
        self.page.show_slot(date, mode)
        super().__init__(parent, "Approved puzzle", (self.page, 1), accept="Close", cancel="")
        self.heading.hide()
        self.accept_button.hide()
        self.page.reopened.connect(self.accept)
        self.resize(980, 640)
