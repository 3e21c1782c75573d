"""The Kids view: each word that Kids boards accept, once, for the producer to mark."""

import datetime as dt
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLineEdit

from editor.desk.kids import word_sheet, word_survey
from editor.desk.kids.word_survey import KidsBoard, KidsWord
from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.errors import HandcapError
from editor.phrases import NO_DEFINITION, counted, full_day, short_day, some_words
from editor.ui.kids.concerns import Concerns
from editor.ui.kids.pdf import write_pdf
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    frame,
    label,
    named,
    popup_menu,
    row,
    styled,
)
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.dialogs import SHEETS, Dialog, Lines, choose_file, choose_new_file
from editor.ui.widgets.fields import DateField
from editor.ui.widgets.table import Column, Table, muted, word_after
from editor.words.facts import Mark
from editor.words.house import HouseList

_MARKS = {"fine": Mark.FINE, "too_hard": Mark.TOO_HARD, "unsuitable": Mark.UNSUITABLE, "none": None}
_SHOWN_AS = {
    "": "? unvetted",
    "fine": "✓ fine",
    "too hard": "↓ too hard",
    "unsuitable": "✗ unsuitable",
}
_TONES = {"": "warning", "fine": "accent", "too hard": "muted", "unsuitable": "danger"}
_NO_BOARDS = "No Kids board is queued or approved for these days."
_EXPORTS = {"xlsx": "&Workbook (xlsx)…", "csv": "&CSV…", "pdf": "&PDF, to print…"}


def _vetted_by(word: KidsWord) -> str:
    return f"{word.vetting.editor}, {short_day(word.vetting.at)}" if word.vetting else ""


def _first(word: KidsWord) -> str:
    return short_day(word.first_date) if word.first_date else "undated"


_WORD_COLUMNS: list[Column[KidsWord]] = [
    Column("Word", 104, lambda w: w.word.upper(), bold=True),
    Column("Mark", 106, lambda w: _SHOWN_AS[w.mark], lambda w: _TONES[w.mark]),
    Column("Verdict", 70, lambda w: w.verdict.title()),
    Column("Why", 186, lambda w: w.reason, muted),
    Column("Boards", 62, lambda w: str(len(w.boards)), muted, lambda w: len(w.boards)),
    Column("First", 68, _first, muted, lambda w: w.first_date or dt.date.max),
    Column("Vetted by", 96, _vetted_by, muted),
    Column("Definition", 100, lambda w: w.definition, muted),
]


class KidsView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self.survey = word_survey.Survey([], [], [])
        self._days: tuple[dt.date | None, dt.date | None] = None, None
        self.start, self.end = DateField(None, "First date"), DateField(None, "Last date")
        self.discards, self.summary = QCheckBox("Show &discards"), ElidedLabel("muted")
        for field in (self.start, self.end):
            field.setFixedWidth(210)
        for changed in (self.start.changed, self.end.changed, self.discards.toggled):
            changed.connect(lambda: self.refresh(self.session))
        self.table = Table("Kids words", _WORD_COLUMNS, lambda word: word.word, many=True)
        self.filter = named(QLineEdit(placeholderText="Filter", maxLength=25), "Filter the words")
        self.filter.setFixedWidth(130)
        self.filter.textChanged.connect(self._list_words)
        self.filter.returnPressed.connect(self.table.setFocus)
        self.table.picked.connect(self._show_word)
        self.word, self.meaning, self.viewer = (
            label(role="heading"),
            DefinitionView("Definition"),
            PuzzleViewer(),
        )
        self.meaning.setFixedHeight(68)
        board_columns: list[Column[KidsBoard]] = [
            Column("Its boards", 130, lambda b: full_day(b.date)),
            Column("", 104, lambda b: self.session.desk.catalog.label(b.mode)),
            Column("", 60, lambda b: "queued" if b.id else "approved", muted),
        ]
        self.boards = Table("The word's boards", board_columns, lambda b: (b.date, b.mode, b.id))
        self.boards.picked.connect(self._show_path)
        self.concerns = Concerns(controller)
        self.export = Button("Export…", self._choose_export)
        load = Button(
            "Import marks…", lambda: choose_file(self, "A marked sheet", SHEETS, self.arrive)
        )
        top = row(
            *(label("Kids words", "title"), STRETCH, label("From", "muted"), self.start),
            *(label("to", "muted"), self.end, self.discards, STRETCH, load, self.export),
        )
        self.buttons = {
            name: Button.of(
                actions[f"mark_{name}"],
                mark.capitalize() if mark else "No mark",
                "" if mark else "flat",
                hint=bool(mark),
            )
            for name, mark in _MARKS.items()
        }
        for button in self.buttons.values():
            button.ignores_double_clicks = True  # The second click would land on the next word.
        self.unvetted = Button("Select the unvetted", self._select_unvetted, "flat")
        words = column(
            (self.table.in_card(), 5),
            (self.concerns, 2),
            row(*self.buttons.values(), STRETCH, self.unvetted, self.filter),
        )
        side = frame(
            column(self.word, self.meaning, (self.viewer, 3), (self.boards.in_card(), 2), spacing=4)
        )
        side.setFixedWidth(330)
        body = row((words, 1), side, spacing=16)
        self.setLayout(column(top, self.summary, (body, 1), spacing=6, margins=(18, 10, 18, 10)))

    def arrive(self, subject: object) -> None:
        self.table.setFocus()
        if isinstance(subject, Path):
            self._import(subject)

    def refresh(self, session: EditorSession) -> None:
        fault = ""
        try:
            self._days = self.start.day_or_none, self.end.day_or_none
        except HandcapError as error:
            fault = f"{error.message} The last good dates still apply."
        days = self._days
        survey = self.survey = word_survey.survey(session.desk, *days, self.discards.isChecked())
        rule = "is" if session.desk.settings.require_sign_off else "is not"
        styled(self.summary, "error" if fault else "muted").setText(
            fault
            or f"{counted(len(survey.words), 'word')} on {counted(len(survey.boards), 'board')}"
            f"{'' if any(days) else ', queued or still to come'}; {survey.unvetted:,} unvetted. "
            f"Sign-off {rule} required for approval. {' '.join(survey.unreadable)}"
        )
        self._list_words()
        self.concerns.show_survey(survey)

    def _list_words(self) -> None:
        text = self.filter.text().strip().lower()
        self.table.empty_text = "No word here matches." if text else _NO_BOARDS
        self.table.show_rows([w for w in self.survey.words if text in w.word], select_first=True)

    def act(self, command: str) -> None:
        mark, order = _MARKS[command], [word.word for word in self.table.rows]
        selected = self.table.selected
        words = word_survey.to_mark(selected, mark)
        left = counted(len(selected) - len(words), "word")
        name = f"Mark {some_words(words, 2)} {mark}" if mark else f"Unmark {some_words(words, 2)}"

        def operation(session: EditorSession) -> str:
            lines = house.lines_for(session.desk, HouseList.KIDS_MARKS, words, mark)
            return session.change_house(lines, name)

        if words and self._controller.run(operation):
            self.table.select([word_after(order, words, [word.word for word in self.table.rows])])
        if len(words) < len(selected):
            advice = "To let in a discard or ease a mark, select that word by itself."
            self._controller.failed.emit(f"Passed over {left}. {advice}")

    def _select_unvetted(self) -> None:
        self.table.select([word.word for word in self.table.rows if word.awaits_vetting])
        self.table.setFocus()

    def _show_word(self) -> None:
        word, count = self.table.current, len(self.table.selected_rows)
        others = f"  and {count - 1:,} more" * (count > 1)
        self.word.setText(word.word.upper() + others if word else "No word selected")
        self.meaning.setText((word.definition or NO_DEFINITION) if word else "")
        self.boards.show_rows(word.boards if word else [], select_first=True)

    def _show_path(self) -> None:
        word, board = self.table.current, self.boards.current
        if word and board:
            self.viewer.show_word(self.session.desk, board.mode, board.published, word.word)
        else:
            self.viewer.say("Select a word to see its path.")

    def _choose_export(self) -> None:
        menu = popup_menu(self)
        for suffix, text in _EXPORTS.items():
            menu.addAction(
                text, partial(choose_new_file, self, f"kids-words.{suffix}", self._export)
            )
        menu.popup(self.export.mapToGlobal(QPoint(0, self.export.height())))

    def _export(self, path: Path) -> None:
        def operation(session: EditorSession) -> str:
            if path.suffix.lower() == ".pdf":
                write_pdf(session.desk, self.survey, path)
            else:
                word_sheet.export(session.desk, self.survey, path)
            return f"Wrote {path}."

        self._controller.run(operation)

    def _import(self, path: Path) -> None:
        lines = Lines("What the sheet would change")
        dialog = Dialog(self, f"Import {path.name}", (lines, 1), accept="Make these marks")
        try:
            sheet = word_sheet.read(self.session.desk, path)
        except HandcapError as error:
            lines.show_lines([error.message])
            dialog.say("Nothing can be imported until this is mended.", blocks=True)
            dialog.ask()
            return
        *changes, summary = sheet.describe()
        lines.show_lines(changes)
        dialog.say(summary, blocks=not changes, is_fault=False)
        name = f"Import {counted(len(changes), 'mark')}"
        dialog.ask(lambda: self._controller.run(lambda s: s.change_house(sheet.lines, name)))
