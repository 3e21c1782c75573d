"""The move's third step: whether Handcap can write the game's files, and what stands in the way."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from editor.desk.guided_move import Replayed
from editor.desk.moving.learning import LearnedFormat
from editor.desk.moving.starters import Starter
from editor.desk.window_wording import without_flags
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, label, row, styled
from editor.ui.widgets.dialogs import ReportBox
from editor.ui.widgets.paragraph import Paragraph, scrolling
from editor.ui.widgets.question_box import QuestionBox, ReplyButtons
from editor.ui.widgets.tabs import TabbedPages

_SAVES = (
    "Handcap wrote each puzzle back, and got your game's own files, apart from spacing and the "
    "order of words. It can write new days too."
)
_ASKS = "Answer this, or adopt without a format. With none, new days cannot be published yet."
_CANNOT_SAVE = (
    "You can adopt the puzzles without a format, but new days cannot be published yet. "
    "Replay again once this is put right."
)


class ReplayPage(QWidget):
    answered = Signal(dict)  # what to add to the answers
    starter_wanted = Signal(object)  # the Starter to save

    def __init__(self) -> None:
        super().__init__()
        self._starter: Starter | None = None
        self.verdict = Paragraph(role="title")
        self.meaning = Paragraph(role="muted")
        self.notice = Paragraph()
        self.question = QuestionBox()
        self.question.answered.connect(self.answered)
        self._about_starter = Paragraph()
        self.save_starter = Button(
            "Save a starter &template", lambda: self.starter_wanted.emit(self._starter)
        )
        look = Button("&Look at it", lambda: self.tabs.open(self.starter_text), "flat")
        offer = self._about_starter, row(self.save_starter, look, STRETCH)
        self._offer = frame(column(*offer, spacing=10, margins=(14, 12, 14, 14)), "card")
        self.notes = Paragraph()
        self.corrections = ReplyButtons()
        self.corrections.answered.connect(self.answered)
        notes = label("Good to know", "caption"), self.notes, self.corrections
        self._notes = frame(column(*notes, spacing=4))
        self.again = Button("&Replay again", lambda: self.answered.emit({}), "flat")
        parts = (
            self.notice,
            self.question,
            self._offer,
            self._notes,
            row(self.again, STRETCH),
            STRETCH,
        )
        self._side = scrolling(column(*parts, spacing=12), "Questions and notes")
        self._side.setMinimumWidth(350)

        self.sample = ReportBox("Your game's file", is_small=True)
        self.written = ReportBox("What Handcap would write", is_small=True)
        self._file = ElidedLabel("caption", elide=Qt.TextElideMode.ElideMiddle)
        self._example = frame(
            row(
                (column(self._file, (self.sample, 1), spacing=4), 1),
                (column(label("Handcap would write", "caption"), (self.written, 1), spacing=4), 1),
            )
        )
        self.differences = ReportBox("The first difference in each file", is_small=True)
        self.starter_text = ReportBox("The starter template", is_small=True)
        self.tabs = TabbedPages("The replay", self.differences, self._example, self.starter_text)
        body = row((self._side, 2), (self.tabs, 3), spacing=20, margins=(0, 10, 0, 0))
        self.setLayout(column(self.verdict, self.meaning, (body, 1), spacing=4))

    def show_replay(self, replayed: Replayed, notice: str = "", *, is_error: bool = False) -> None:
        """`notice` says what has just happened, such as that a starter was saved."""
        learned, questions = replayed.learned, replayed.questions
        is_whole = learned is not None and learned.replay.is_whole
        summary = learned.replay.summary if learned else "No format could be learned."
        styled(self.verdict, "title" if is_whole else "alert")
        self.verdict.say(f"{'✓' if is_whole else '✗'} {summary}")
        if replayed.has_format:
            self.meaning.say(_SAVES)
        else:
            self.meaning.say(_ASKS if questions else _CANNOT_SAVE)
        obstacle = "" if questions else replayed.obstacle
        styled(self.notice, "error" if is_error else "").say(f"{notice} {obstacle}".strip())
        self.question.ask(questions[0] if questions else None)
        self._starter = learned.starters[0] if learned and learned.starters else None
        self._offer.setVisible(self._starter is not None)
        self._notes.setVisible(bool(learned and learned.notes))
        self.again.setVisible(not replayed.has_format)
        self._side.verticalScrollBar().setValue(0)
        if learned:
            self._show_learned(learned)
        else:
            self.tabs.offer({})

    def _show_learned(self, learned: LearnedFormat) -> None:
        self.notes.say("\n\n".join(map(without_flags, learned.notes)))
        self.corrections.offer(learned.corrections)
        self._file.setText(f"Your {learned.example.file}")
        self.sample.setPlainText(learned.example.sample)
        self.written.setPlainText(learned.example.written)
        differences = learned.replay.differences
        self.differences.show_paragraphs(
            f"{name}: {without_flags(first)}" for name, first in differences.items()
        )
        if starter := self._starter:
            self._about_starter.say(
                f"A template can write {starter.table.file}. Handcap has drafted one, and replays "
                "it once it is saved. Your game's programmer may need to finish it."
            )
            self.starter_text.setPlainText(starter.text)
        titles: dict[QWidget, str] = {
            self.differences: f"Differences {len(differences):,}" if differences else "",
            self._example: "Side by side",
            self.starter_text: "Starter template" if starter else "",
        }
        self.tabs.offer(titles)
