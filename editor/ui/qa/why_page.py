"""Answers "it rejected my word" as it is typed."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa import path_cases, revisions, slot_history
from editor.desk.qa.why import Answer
from editor.desk.reports.as_served import ServedFiles, fetch
from editor.desk.reports.clues import Clues, read_clues
from editor.desk.reports.searching import answers, slots_for
from editor.games.published import Blame, Explanation
from editor.messages.errors import HandcapError
from editor.messages.phrases import full_day
from editor.ui.puzzles.amend_dialog import AmendDialog
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.puzzles.play_dialog import PlayDialog
from editor.ui.puzzles.viewer import PuzzleViewer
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
from editor.ui.widgets.dialogs import Lines, choose_new_file
from editor.ui.widgets.fields import Choice, DateField
from editor.ui.widgets.table import Column, Table
from editor.ui.widgets.theme import CENTRE
from editor.words.verdict import Verdict

TONES = dict.fromkeys(Blame, "muted") | {
    **dict.fromkeys((Blame.FILE, Blame.SERVED, Blame.GAME), "danger"),
    **dict.fromkeys((Blame.LEXICON, Blame.CHOICE), "warning"),
}
_START = (
    "Type the word that a player says was refused. Give the date, mode or letters if you know them."
)
_TRACING = "To judge a player's own path, click its tiles or type it: A1-B2-C2."
_CLICKED = re.compile(r"[A-F][1-6](-[A-F][1-6])*")


def answer_title(code: str) -> str:
    return code.replace("_", " ").capitalize()


def _remedy_text(found: Explanation) -> str:
    if found.remedy is Verdict.DISCARD:
        return "Withdr&aw it…"
    is_new = found.answer == "not_in_lexicon"
    return "&Add it as a bonus word…" if is_new else "M&ake it a bonus word…"


class WhyPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.word = named(
            QLineEdit(placeholderText="The word, or a path", maxLength=120), "The word, or a path"
        )
        self.word.setClearButtonEnabled(True)
        self._served = ServedFiles()
        self._served_as_of: object = None
        # Queued, since of two views that ask at once only the later is answered.
        controller.published.connect(self.look_again, Qt.ConnectionType.QueuedConnection)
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
        self.likely.activated.connect(self._ask_on_the_chosen_puzzle)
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
        self.cases = Button("&Test cases…", self._export_cases, "flat")
        self.publish = Button("&Publish…", lambda: ask_to_publish(self.window(), controller))
        self.site, self.hint = label(role="muted", wrap=True), ElidedLabel("small", CENTRE)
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
        self.story = Lines("The puzzle's history")
        self.story.setMinimumSize(0, 0)
        self.story.setPlaceholderText("The puzzle's history will be here.")
        right = column(frame(card, "card"), (self._likely_card, 2), (self.story, 1), spacing=10)
        tools = row(STRETCH, self.play, self.whole, self.cases, STRETCH)
        left = column((self.viewer, 1), self.hint, tools, spacing=2)
        fields = row((self.word, 3), (self.date, 3), self.mode, (self.letters, 3))
        self.setLayout(column(fields, (row((left, 4), (right, 5), spacing=20), 1), spacing=12))

    @property
    def _desk(self) -> Desk:
        assert self._controller.session is not None
        return self._controller.session.desk

    def _code(self, answer: Answer) -> str:
        return answer_title(answer.explanation.answer) if answer.word else ""

    def ask(self, answer: Answer) -> None:
        self._ask_on(answer, (answer.path or answer.word).upper())

    def _ask_on_the_chosen_puzzle(self) -> None:
        if answer := self.likely.current:
            self.ask(answer)

    def _ask_on(self, answer: Answer, text: str) -> None:
        """Asks about this text on the answer's puzzle alone."""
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
            self._ask_on(answer, f"{so_far}-{tile}" if _CLICKED.fullmatch(so_far) else tile)
            self.word.setFocus()

    def _offer_modes(self, chosen: str | None) -> None:
        self.mode.offer({None: "Any mode", **{m.name: m.label for m in self._desk.modes}}, chosen)

    def refresh(self) -> None:
        self._offer_modes(self.mode.value)
        found, remark = [], _START
        try:
            asked = self.date.text.text(), self.mode.value or "", self.letters.text()
            if "".join([self.word.text(), *asked]).strip():
                clues = read_clues(self._desk, *asked)
                self._look_at_what_is_served(clues)
                found = answers(self._desk, self.word.text(), clues, self._served)
        except HandcapError as error:
            remark = error.message
        self.message.setText(remark)
        self._likely_card.setVisible(len(found) > 1)
        self.likely.clearSelection()
        self.likely.show_rows(found, select_first=True)

    def look_again(self) -> None:
        self._served_as_of = None
        if self.isVisible():
            self.refresh()

    def _look_at_what_is_served(self, clues: Clues) -> None:
        """Fetches the served files on another thread. Until they come, answers go without."""
        desk = self._desk
        slots = slots_for(desk, clues) if desk.settings.published else []
        as_of = slots, desk.settings, desk.records.in_force
        if as_of != self._served_as_of:
            self._served_as_of, self._served = as_of, ServedFiles()
            self.site.setText("Checking what players are served…" * bool(slots))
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
        found = answer.explanation if answer and (answer.word or not answer.published) else None
        blame = found.blame if found else None
        title = answer_title(found.answer) if found else "Why was it refused?"
        self.verdict.setText("Not as approved" if blame is Blame.SERVED else title)
        styled(self.verdict, "alert" if blame in (Blame.FILE, Blame.SERVED) else "title")
        if answer:
            self.message.setText(answer.message if found else _START)
        detail = answer.detail if answer and found else ""
        self.detail.setText(f"For the team: {detail}" if detail else "")
        self.detail.setVisible(bool(self.detail.text()))
        self.site.setVisible(bool(answer and self.site.text()))
        self.copy.setEnabled(found is not None)
        self.amend.setText(_remedy_text(found) if found else "")
        self.amend.setVisible(bool(found and found.remedy))
        self.publish.setVisible(blame is Blame.SERVED)
        self._show_puzzle(answer, found)

    def _show_puzzle(self, answer: Answer | None, found: Explanation | None) -> None:
        desk, slot, published = self._desk, answer and answer.slot, answer and answer.published
        has_paths = bool(slot and published and path_cases.has_cases(desk, slot[1]))
        self.hint.setText(_TRACING * has_paths)
        self.cases.setEnabled(has_paths)
        for button in (self.play, self.whole):
            button.setEnabled(bool(published))
        if not (slot and published):
            self.story.clear()
            self.where.clear()
            self.viewer.say("The puzzle will be drawn here.")
            return
        self.where.setText(f"{revisions.title(desk, *slot)}, revision {published.revision or 1}")
        self.viewer.show_puzzle(desk, slot[1], published, found)
        try:
            self.story.show_lines(slot_history.history_lines(desk, *slot))
        except HandcapError as error:
            self.story.show_lines([error.message])

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.message.text())
        self._controller.status_message.emit("Copied.")

    def _amend(self) -> None:
        answer = self.likely.current
        if answer and answer.slot and (to := answer.explanation.remedy):
            is_new = answer.explanation.answer == "not_in_lexicon"
            asked = *answer.slot, answer.word, to, "Reported by a player"
            AmendDialog(self, self._controller, *asked, add_to_lexicon=is_new).ask()

    def _export_cases(self) -> None:
        if (answer := self.likely.current) and (slot := answer.slot):

            def write(path: Path) -> None:
                self._controller.run(lambda session: path_cases.export(session.desk, *slot, path))

            choose_new_file(self, f"{slot[0]}-{slot[1]}-testcases.json", write)

    def _play(self) -> None:
        answer = self.likely.current
        if answer and (mode := answer.mode) and (published := answer.published):
            day = full_day(answer.date)
            self._controller.attempt(lambda s: PlayDialog(self, s.desk, mode, day, published).ask())

    def _open_whole(self) -> None:
        answer = self.likely.current
        if answer and answer.date and answer.mode:
            PuzzleDialog(self, self._controller, answer.date, answer.mode).ask()
