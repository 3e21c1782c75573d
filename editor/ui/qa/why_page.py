"""Answers "it rejected my word" as it is typed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions, slot_history
from editor.desk.qa.why import Answer, answers
from editor.errors import HandcapError
from editor.games.published import Blame
from editor.phrases import full_day
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.puzzles.play_dialog import PlayDialog
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, column, frame, label, named, row, styled
from editor.ui.widgets.dialogs import Lines
from editor.ui.widgets.fields import Choice, DateField
from editor.ui.widgets.table import Column, Table
from editor.words.verdict import Verdict

TONES = {Blame.FILE: "danger", Blame.GAME: "accent", Blame.CHOICE: "warning", Blame.PLAYER: "muted"}
_START = (
    "Type the word that a player says was refused. Give the date, mode or letters if you know them."
)


def answer_title(code: str) -> str:
    return code.replace("_", " ").capitalize()


class WhyPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.word = named(QLineEdit(placeholderText="The word", maxLength=120), "The word")
        self.date, self.mode = DateField(None), Choice("Mode")
        self.letters = named(
            QLineEdit(placeholderText="The board's letters, if given", maxLength=80), "Letters"
        )
        self.mode.setMinimumWidth(130)
        for changed in (
            self.word.textChanged,
            self.date.changed,
            self.letters.textChanged,
            self.mode.activated,
        ):
            changed.connect(self.refresh)
        columns: list[Column[Answer]] = [
            Column("Likely puzzle", 140, lambda a: full_day(a.date), order=lambda a: str(a.date)),
            Column("Mode", 110, lambda a: self._desk.catalog.label(a.mode or "")),
            Column("Answer", 100, self._code, lambda a: TONES[a.explanation.blame]),
        ]
        self.likely = Table("Likely puzzles", columns, lambda answer: (answer.date, answer.mode))
        self.likely.picked.connect(self._show_answer)
        self._likely_card = self.likely.in_card()
        self.viewer, self.verdict, self.where = (
            PuzzleViewer(),
            label(role="title"),
            label(role="muted"),
        )
        self.message, self.detail = label(role="message", wrap=True), label(role="muted", wrap=True)
        for text in (self.message, self.detail):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy = Button("&Copy for the player", self._copy, "primary")
        self.amend, self.play = Button("", self._amend), Button("Play-test", self._play, "flat")
        self.whole = Button("All its words…", self._open_whole, "flat")
        card = column(
            row(self.verdict, STRETCH, self.where),
            self.message,
            self.detail,
            row(self.copy, self.amend, STRETCH, self.play, self.whole, margins=(0, 6, 0, 0)),
            spacing=10,
            margins=(18, 14, 14, 14),
        )
        self.story = Lines("The puzzle's history")
        self.story.setMinimumSize(0, 0)
        self.story.setPlaceholderText("The puzzle's history will be here.")
        right = column(frame(card, "card"), (self._likely_card, 2), (self.story, 1), spacing=10)
        fields = row((self.word, 3), (self.date, 3), self.mode, (self.letters, 3))
        self.setLayout(
            column(fields, (row((self.viewer, 4), (right, 5), spacing=20), 1), spacing=12)
        )

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    def _code(self, answer: Answer) -> str:
        return answer_title(answer.explanation.answer) if answer.word else ""

    def ask(self, answer: Answer) -> None:
        self.word.clear()
        self.letters.clear()
        self.date.text.setText(str(answer.date or ""))
        self._offer_modes(answer.mode)
        self.word.setText(answer.word.upper())

    def _offer_modes(self, chosen: str | None) -> None:
        self.mode.offer({None: "Any mode", **{m.name: m.label for m in self._desk.modes}}, chosen)

    def refresh(self) -> None:
        self._offer_modes(self.mode.value)
        found, remark = [], _START
        try:
            asked = self.date.day_or_none, self.mode.value, self.letters.text().strip()
            if self.word.text().strip() or any(asked):
                found = answers(self._desk, self.word.text(), *asked)
        except HandcapError as error:
            remark = error.message
        self.message.setText(remark)
        self._likely_card.setVisible(len(found) > 1)
        self.likely.clearSelection()
        self.likely.show_rows(found, select_first=True)

    def _show_answer(self) -> None:
        answer, desk = self.likely.current, self._desk
        found = answer.explanation if answer and (answer.word or not answer.published) else None
        self.verdict.setText(answer_title(found.answer) if found else "Why was it refused?")
        styled(self.verdict, "alert" if found and found.blame is Blame.FILE else "title")
        if answer:
            self.message.setText(answer.message if found else _START)
        self.detail.setText(f"For the team: {found.detail}" if found and found.detail else "")
        self.detail.setVisible(bool(self.detail.text()))
        self.copy.setEnabled(found is not None)
        remedy = found.remedy if found else None
        self.amend.setText(
            "&Withdraw it…" if remedy is Verdict.DISCARD else "&Make it a bonus word…"
        )
        self.amend.setVisible(remedy is not None)
        for button in (self.play, self.whole):
            button.setEnabled(bool(answer and answer.published))
        if answer and answer.published and answer.date and answer.mode:
            revision = answer.published.revision or 1
            self.where.setText(
                f"{revisions.title(desk, answer.date, answer.mode)}, revision {revision}"
            )
            self.viewer.show_puzzle(desk, answer.mode, answer.published, found)
            date, mode = answer.date, answer.mode
            history = self._controller.attempt(
                lambda s: slot_history.history_lines(s.desk, date, mode)
            )
            self.story.show_lines(history or ())
        else:
            self.story.clear()
            self.where.clear()
            self.viewer.say("The puzzle will be drawn here.")

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.message.text())
        self._controller.status_message.emit("Copied.")

    def _amend(self) -> None:
        answer = self.likely.current
        if answer and answer.date and answer.mode and (to := answer.explanation.remedy):
            slot = answer.date, answer.mode
            AmendDialog(
                self, self._controller, *slot, answer.word, to, "Reported by a player"
            ).ask()

    def _play(self) -> None:
        answer = self.likely.current
        if answer and (mode := answer.mode) and (published := answer.published):
            day = full_day(answer.date)
            self._controller.attempt(lambda s: PlayDialog(self, s.desk, mode, day, published).ask())

    def _open_whole(self) -> None:
        answer = self.likely.current
        if answer and answer.date and answer.mode:
            PuzzleDialog(self, self._controller, answer.date, answer.mode).ask()
