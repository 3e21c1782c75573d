"""An approved puzzle, read-only: its words, its history, and what can still be done to it."""

import datetime as dt

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa import slot_history
from editor.games.abilities import Amendable
from editor.games.protocol import AnyPuzzle
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, full_day
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.puzzles.play_dialog import PlayDialog
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, label, row, styled
from editor.ui.widgets.dialogs import Dialog
from editor.ui.widgets.table import Column, Table, muted
from editor.words.verdict import Verdict

_Row = tuple[str, Verdict, str]  # the word, its verdict, and why if it is a discard


class PuzzlePage(QWidget):
    reopened = Signal()

    def __init__(self, controller: Controller, *extra: Button) -> None:
        super().__init__()
        self._controller = controller
        self._slot: tuple[dt.date, str] = dt.date.min, ""
        self._published: AnyPuzzle | None = None
        self.title, self.state, self.viewer = (
            ElidedLabel("title"),
            ElidedLabel("muted"),
            PuzzleViewer(),
        )
        columns: list[Column[_Row]] = [
            Column("Word", 130, lambda row: row[0].upper(), bold=True),
            Column("Verdict", 90, lambda row: row[1].title()),
            Column("", 60, lambda row: row[2], muted),
        ]
        self.words = Table("The puzzle's words", columns, lambda row: row[0])
        self.words.picked.connect(self._draw)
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
        body = row(
            (self.viewer, 4), (column((self.words.in_card(), 3), (history, 2)), 5), spacing=16
        )
        buttons = row(self.play, self.amend, self.reopen, STRETCH, *extra)
        self.setLayout(column(column(self.title, self.state, spacing=0), (body, 1), buttons))

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    def show_slot(self, date: dt.date, mode: str) -> None:
        desk, self._slot, self._published = self._desk, (date, mode), None
        self.title.setText(f"{full_day(date)} · {desk.catalog.label(mode)} is approved")
        rows: list[_Row] = []
        try:
            game = desk.catalog.game(desk.catalog.mode(mode).name)
            published = desk.archive.published(date, mode)
            featured, accepted = published.signature.featured, published.words
            rows = [(w, v, "★ Word of the Day" * (w == featured)) for w, v in accepted.items()]
            rows += [(w, Verdict.DISCARD, why) for w, why in published.discards.items()]
            rows.sort(key=lambda row: list(Verdict).index(row[1]))
            reach = "Players may have it" if desk.may_be_live(date) else "No player can have it yet"
            revision = published.revision or 1
            self.state.setText(f"Revision {revision} · {counted(len(accepted), 'word')} · {reach}")
            self.history.setPlainText("\n".join(slot_history.history_lines(desk, date, mode)))
            self._published = published
            self.amend.setVisible(isinstance(game, Amendable))
        except HandcapError as error:
            self.state.setText("It cannot be read.")
            self.viewer.say(error.message)
            self.history.clear()
        self.words.show_rows(rows, select_first=True)
        for button in (self.play, self.amend):
            button.setEnabled(self._published is not None)
        self.reopen.setEnabled(not desk.may_be_live(date))

    def _draw(self) -> None:
        if self._published:
            word = self.words.current[0] if self.words.current else ""
            self.viewer.show_word(self._desk, self._slot[1], self._published, word)

    def _play(self) -> None:
        (date, mode), published = self._slot, self._published
        assert published is not None
        self._controller.attempt(
            lambda s: PlayDialog(self, s.desk, mode, full_day(date), published).ask()
        )

    def _amend(self) -> None:
        word, (date, mode) = self.words.current[0] if self.words.current else "", self._slot
        dialog = AmendDialog(self, self._controller, date, mode, word)
        dialog.ask(lambda: self.show_slot(date, mode))

    def _reopen(self) -> None:
        if self._controller.run(lambda session: session.reopen(*self._slot)):
            self.reopened.emit()
            self._controller.navigated.emit("review", None)


class PuzzleDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, date: dt.date, mode: str) -> None:
        self.page = PuzzlePage(controller, Button("Close", lambda: self.accept(), "primary"))
        self.page.show_slot(date, mode)
        super().__init__(parent, "Approved puzzle", (self.page, 1), accept="Close", cancel="")
        self.heading.hide()
        self.accept_button.hide()
        self.page.reopened.connect(self.accept)
        self.resize(980, 640)
