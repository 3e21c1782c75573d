"""The page that explains why a player's word was refused. It answers at each keystroke."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa import path_cases, slot_history
from editor.desk.qa.why import Answer
from editor.desk.reports.as_served import ServedFiles, fetch
from editor.desk.reports.clues import read_clues
from editor.desk.reports.searching import Search
from editor.games.published import Blame, Explanation
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day
from editor.store.puzzles import Slot
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.puzzles.play_dialog import PlayDialog
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.qa.reply_card import copy_reply
from editor.ui.shell.controller import Controller
from editor.ui.shell.publish_actions import ask_to_publish
from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    frame,
    label,
    named,
    row,
    styled,
)
from editor.ui.widgets.dialogs import ReportBox, choose_new_file
from editor.ui.widgets.fields import Choice, DateField
from editor.ui.widgets.table import Column, Table
from editor.ui.widgets.theme import CENTRE
from editor.words.verdict import Verdict

# The colour of an answer, by its cause.
TONES = dict.fromkeys(Blame, "muted") | {
    Blame.FILE: "danger",
    Blame.SERVED: "danger",
    Blame.GAME: "danger",
    Blame.LEXICON: "warning",
    Blame.OBJECTION: "warning",
    Blame.AMENDED: "accent",
    Blame.CHOICE: "warning",
}
_START = (
    "Type the word that a player says was refused. Give the date, mode or letters if you know them."
)
_TRACING = "To check a player's path, click its tiles or type it, like A1-B2-C2."
_TILE_PATH = re.compile(r"[A-F][1-6](-[A-F][1-6])*")


def answer_title(code: str) -> str:
    """Turns an answer's code, such as "not_adjacent", into a title."""
    return code.replace("_", " ").capitalize()


def _short_answer(answer: Answer) -> str:
    return answer_title(answer.explanation.answer) if answer.word else ""


def _remedy_text(explanation: Explanation) -> str:
    """Returns the text of the button that amends the puzzle. Its key is always Alt+A."""
    if explanation.remedy is Verdict.DISCARD:
        return "Withdr&aw it…"
    if explanation.answer == "not_in_lexicon":
        return "&Add it as a bonus word…"
    if explanation.answer == "not_in_dictionary":
        return "&Add it to the dictionary…"
    return "M&ake it a bonus word…"


class WhyPage(QWidget):
    """Fields for what the player reported, and the answer on each puzzle that they might mean.

    The answer comes first from the approved files. What players are served is fetched in the
    background, and the answer is worked out again when that arrives.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.word = named(
            QLineEdit(placeholderText="The word, or a path", maxLength=120), "The word, or a path"
        )
        self.word.setClearButtonEnabled(True)
        self._served = ServedFiles()
        self._served_as_of: object = None  # what `_served` depends on, as of when it was asked for
        # The Calendar also starts a look on this signal, and only the later of two looks is
        # answered. Queueing the call makes this one the later.
        controller.published.connect(self.look_again, Qt.ConnectionType.QueuedConnection)
        self.date = DateField(None)
        self.mode = Choice("Mode")
        self.letters = named(
            QLineEdit(placeholderText="The board's letters, if known", maxLength=80), "Letters"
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
            Column(
                "Likely puzzle",
                140,
                lambda answer: full_day(answer.date),
                order=lambda answer: str(answer.date),
            ),
            Column("Mode", 110, lambda answer: self._desk.catalog.label(answer.mode or "")),
            Column("Answer", 100, _short_answer, lambda answer: TONES[answer.explanation.blame]),
        ]
        self.likely = Table("Likely puzzles", columns, lambda answer: (answer.date, answer.mode))
        self.likely.picked.connect(self._show_answer)
        self.likely.activated.connect(self._ask_on_the_chosen_puzzle)
        self._likely_card = self.likely.in_card()
        self.viewer = PuzzleViewer()
        self.verdict = label(role="title")
        self.where = label(role="muted")
        self.message = label(role="message", wrap=True)  # for the player
        self.detail = label(role="muted", wrap=True)  # for the team
        for text in (self.message, self.detail):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy = Button("&Copy for the player", self._copy, "primary")
        self.amend = Button("", self._amend)
        self.play = Button("Play-test", self._play, "flat")
        self.all_words = Button("All its words…", self._open_puzzle, "flat")
        self.cases = Button("&Test cases…", self._export_cases, "flat")
        self.publish = Button("&Publish…", lambda: ask_to_publish(self.window(), controller))
        self.site = label(role="muted", wrap=True)
        self.hint = ElidedLabel("small", CENTRE)
        self.viewer.tile_clicked.connect(self._step_to)
        card = column(
            row(self.verdict, STRETCH, self.where),
            self.message,
            self.detail,
            self.site,
            row(self.copy, self.amend, self.publish, STRETCH, margins=(0, 6, 0, 0)),
            spacing=10,
            margins=(18, 14, 14, 14),
        )
        self.story = ReportBox("The puzzle's history")
        self.story.setMinimumSize(0, 0)
        self.story.setPlaceholderText("The puzzle's history will be here.")
        right = column(frame(card, "card"), (self._likely_card, 2), (self.story, 1), spacing=10)
        tools = row(STRETCH, self.play, self.all_words, self.cases, STRETCH)
        left = column((self.viewer, 1), self.hint, tools, spacing=2)
        fields = row((self.word, 3), (self.date, 3), self.mode, (self.letters, 3))
        self.setLayout(column(fields, (row((left, 4), (right, 5), spacing=20), 1), spacing=12))

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    def ask(self, answer: Answer) -> None:
        """Fills in the fields so that the page shows this answer."""
        self._ask_on(answer, (answer.path or answer.word).upper())

    def _ask_on_the_chosen_puzzle(self) -> None:
        if answer := self.likely.current:
            self.ask(answer)

    def _ask_on(self, answer: Answer, text: str) -> None:
        """Fills in the fields to ask about this word or path, on the answer's puzzle only."""
        with QSignalBlocker(self.letters), QSignalBlocker(self.date.text):
            self.letters.clear()
            self.date.text.setText(str(answer.date or ""))
        self._offer_modes(answer.mode)
        self.word.setText(text)
        self.refresh()

    def _step_to(self, tile: str) -> None:
        """Adds a clicked tile to the path in the word's field, or starts one there."""
        if answer := self.likely.current:
            so_far = self.word.text().strip().upper()
            self._ask_on(answer, f"{so_far}-{tile}" if _TILE_PATH.fullmatch(so_far) else tile)
            self.word.setFocus()

    def _offer_modes(self, chosen: str | None) -> None:
        labels = {mode.name: mode.label for mode in self._desk.modes}
        self.mode.offer({None: "Any mode", **labels}, chosen)

    def refresh(self) -> None:
        self._offer_modes(self.mode.value)
        word = self.word.text()
        date = self.date.text.text()
        mode = self.mode.value or ""
        letters = self.letters.text()
        likely = []
        remark = _START
        try:
            if any(field.strip() for field in (word, date, mode, letters)):
                clues = read_clues(self._desk, date, mode, letters)
                search = Search(self._desk)
                self._look_at_what_is_served(search.slots(clues))
                search.files = self._served
                likely = search.answers(word, clues)
        except HandcapError as error:
            remark = error.message
        self.message.setText(remark)
        self._likely_card.setVisible(len(likely) > 1)
        self.likely.clearSelection()
        self.likely.show_rows(likely, select_first=True)

    def look_again(self) -> None:
        """Forgets what players were being served, so that it is fetched again."""
        self._served_as_of = None
        if self.isVisible():
            self.refresh()

    def _look_at_what_is_served(self, in_question: list[Slot]) -> None:
        """Starts to fetch the served files of the puzzles in question, if it has not already."""
        desk = self._desk
        slots = in_question if desk.settings.published else []
        as_of = slots, desk.settings, desk.records.in_force
        if as_of != self._served_as_of:
            self._served_as_of = as_of
            self._served = ServedFiles()
            self.site.setText("Checking what players are served…" if slots else "")
            if slots:
                show = partial(self._show_served, as_of)
                self._controller.look_in_background(partial(fetch, slots=slots), show)

    def _show_served(self, as_of: object, served: ServedFiles) -> None:
        if as_of == self._served_as_of:
            self._served = served
            self.site.setText(served.trouble)
            self.refresh()

    def _show_answer(self) -> None:
        answer = self.likely.current
        explanation = None
        # Before a word is typed there is nothing to explain, unless the puzzle itself is missing.
        if answer and (answer.word or not answer.published):
            explanation = answer.explanation
        blame = explanation.blame if explanation else None
        if explanation is None:
            self.verdict.setText("Why was it refused?")
        elif blame is Blame.SERVED:
            self.verdict.setText("Not as approved")
        else:
            self.verdict.setText(answer_title(explanation.answer))
        styled(self.verdict, "alert" if blame in (Blame.FILE, Blame.SERVED) else "title")
        if answer:
            self.message.setText(answer.message if explanation else _START)
        detail = answer.detail if answer and explanation else ""
        self.detail.setText(f"For the team: {detail}" if detail else "")
        self.detail.setVisible(bool(detail))
        self.site.setVisible(bool(answer and self.site.text()))
        self.copy.setEnabled(explanation is not None)
        self.amend.setText(_remedy_text(explanation) if explanation else "")
        self.amend.setVisible(bool(explanation and explanation.remedy))
        self.publish.setVisible(blame is Blame.SERVED)
        self._show_puzzle(answer, explanation)

    def _show_puzzle(self, answer: Answer | None, explanation: Explanation | None) -> None:
        desk = self._desk
        slot = answer.slot if answer else None
        published = answer.published if answer else None
        has_paths = bool(slot and published and path_cases.has_cases(desk, slot[1]))
        self.hint.setText(_TRACING if has_paths else "")
        self.cases.setEnabled(has_paths)
        for button in (self.play, self.all_words):
            button.setEnabled(bool(published))
        if not (slot and published):
            self.story.clear()
            self.where.clear()
            self.viewer.say("The puzzle will be drawn here.")
            return
        date, mode = slot
        title = desk.catalog.title(date, mode)
        self.where.setText(f"{title}, revision {published.revision or 1}")
        self.viewer.show_puzzle(desk, mode, published, explanation)
        try:
            self.story.show_lines(slot_history.history_lines(desk, date, mode))
        except HandcapError as error:
            self.story.show_lines([error.message])

    def _copy(self) -> None:
        copy_reply(self._controller, self.message.text())

    def _amend(self) -> None:
        answer = self.likely.current
        if not (answer and answer.slot and answer.explanation.remedy):
            return
        date, mode = answer.slot
        AmendDialog(
            self,
            self._controller,
            date,
            mode,
            answer.word,
            answer.explanation.remedy,
            "Reported by a player",
            add_to_lexicon=answer.explanation.answer == "not_in_lexicon",
        ).ask()

    def _export_cases(self) -> None:
        answer = self.likely.current
        if not (answer and answer.slot):
            return
        date, mode = answer.slot

        def write(path: Path) -> None:
            self._controller.run(lambda session: path_cases.export(session.desk, date, mode, path))

        choose_new_file(self, f"{date}-{mode}-testcases.json", write)

    def _play(self) -> None:
        answer = self.likely.current
        if not (answer and answer.mode and answer.published):
            return
        mode = answer.mode
        day = full_day(answer.date)
        published = answer.published
        self._controller.attempt(
            lambda session: PlayDialog(self, session.desk, mode, day, published).ask()
        )

    def _open_puzzle(self) -> None:
        answer = self.likely.current
        if answer and answer.date and answer.mode:
            PuzzleDialog(self, self._controller, answer.date, answer.mode).ask()
