"""The Kids view: each word that Kids boards accept, once, for the producer to mark."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction

from editor.desk.kids import marking, sheet_export, word_sheet, word_survey
from editor.desk.kids.attention import Attention
from editor.desk.kids.kids_words import KidsBoard, KidsWord
from editor.desk.session import EditorSession
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, full_day, short_day, some_words
from editor.ui.kids.concerns import Concerns
from editor.ui.kids.filters import Filters
from editor.ui.kids.pdf import write_pdf
from editor.ui.puzzles.viewer import PuzzleViewer
from editor.ui.review.clean_dialog import CleanBoardsDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    frame,
    label,
    popup_menu,
    row,
    styled,
)
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.dialogs import SHEETS, Dialog, Lines, choose_file, choose_new_file
from editor.ui.widgets.fields import DateField
from editor.ui.widgets.table import Column, Table, muted, word_after
from editor.words.facts import Mark

_MARKS = {"fine": Mark.FINE, "too_hard": Mark.TOO_HARD, "unsuitable": Mark.UNSUITABLE, "none": None}
_SHOWN_AS = {"fine": "✓ fine", "too hard": "↓ too hard", "unsuitable": "✗ unsuitable"}
_TONES = {"fine": "accent", "unsuitable": "danger"}
_NO_BOARDS = "No Kids board is queued or approved for these days."
_NO_SENSE = "The glossary has no sense of it that is fit for a child."
_EXPORTS = {"xlsx": "&Workbook (xlsx)…", "csv": "&CSV…", "pdf": "&PDF, to print…"}


def _mark(word: KidsWord) -> str:
    return "? unvetted" if word.awaits_vetting else _SHOWN_AS.get(word.mark, "none needed")


def _mark_tone(word: KidsWord) -> str:
    return "warning" if word.awaits_vetting else _TONES.get(word.mark, "muted")


def _why_tone(word: KidsWord) -> str:
    return "muted" if word.attention is Attention.NONE else "text"


def _details(word: KidsWord) -> str:
    """What the side shows in full, since a cell may cut it short."""
    lines = []
    if word.forms:
        which = "Only a mark of fine" if word.is_form else "The mark"
        lines.append(f"{which} also covers {some_words(word.forms, len(word.forms))}.")
    lines.append(word.definition or _NO_SENSE)
    if word.attention is not Attention.NONE:
        lines.append(f"Why look: {word.reason}.")
    if word.vetting:
        lines.append(f"Marked {word.mark} by {word.vetting.editor}, {short_day(word.vetting.at)}.")
    return "\n".join(lines)


def _row_text(word: KidsWord, mark: Mark | None) -> str:
    """A row in the list of those that are about to be marked."""
    own, *relatives = word.reached_by(mark)
    text = " ".join([own.upper(), *relatives])
    return text if word.attention is Attention.NONE else f"{text}: {word.reason}"


def _first(word: KidsWord) -> str:
    return short_day(word.first_date) if word.first_date else "undated"


_WORD_COLUMNS: list[Column[KidsWord]] = [
    Column("Word", 104, lambda w: w.word.upper(), bold=True),
    Column("Also covers", 200, lambda w: " ".join(w.forms)),
    Column("Mark", 102, _mark, _mark_tone),
    Column("Verdict", 66, lambda w: w.verdict.title()),
    Column("Why", 160, lambda w: w.reason, _why_tone, lambda w: (w.attention, w.reason)),
    Column("Boards", 58, lambda w: str(len(w.boards)), muted, lambda w: len(w.boards)),
    Column("First", 62, _first, muted, lambda w: w.first_date or dt.date.max),
    Column("Definition", 100, lambda w: w.definition, muted),
]


class KidsView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self._surveyor = word_survey.Surveyor(self.session.desk)
        self.survey = word_survey.Survey([], [], [], [])
        self._days: tuple[dt.date | None, dt.date | None] = None, None
        self.start, self.end = DateField(None, "First date"), DateField(None, "Last date")
        self.filters, self.summary = Filters(), ElidedLabel("muted")
        for field in (self.start, self.end):
            field.setFixedWidth(210)
        for changed in (self.start.changed, self.end.changed, self.filters.changed):
            changed.connect(lambda: self.refresh(self.session))
        self.table = Table("Kids words", _WORD_COLUMNS, lambda word: word.word, many=True)
        self.filters.text.returnPressed.connect(self.table.setFocus)
        self.table.picked.connect(self._show_word)
        self.word, self.meaning = label(role="heading"), DefinitionView("Definition")
        self.meaning.setFixedHeight(118)
        self.viewer = PuzzleViewer()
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
        self.approve = Button("&Approve the clean boards…", self._approve_clean, "primary")
        top = row(
            *(label("Kids words", "title"), STRETCH, label("From", "muted"), self.start),
            *(label("to", "muted"), self.end, STRETCH, load, self.export, self.approve),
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
        self.buttons["required"] = Button(
            "Make it re&quired", partial(self.act, "required"), "flat"
        )
        for button in self.buttons.values():
            button.ignores_double_clicks = True  # The second click would land on the next word.
        self.unvetted = Button("Select the unvetted", self._select_unvetted, "flat")
        words = column(
            row(self.filters, STRETCH, self.unvetted),
            (self.table.in_card(), 5),
            (self.concerns, 2),
            row(*self.buttons.values(), STRETCH),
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
        survey = self.survey = self._surveyor.survey(*self._days, self.filters.wants_discards)
        styled(self.summary, "error" if fault else "muted").setText(fault or self._summary())
        self.table.empty_text = "No word here matches." if survey.boards else _NO_BOARDS
        self.table.show_rows(self.filters.rows_of(survey), select_first=True)
        self.concerns.show_survey(survey)

    def _summary(self) -> str:
        survey, settings = self.survey, self.session.desk.settings
        rows = sum(family.awaits_vetting for family in survey.families)
        if not settings.require_sign_off:
            rule = "Sign-off is not required, so whoever approves a board marks its words."
        elif settings.sign_off_covers == "listed":
            rule = "Sign-off of listed words is required for approval."
        else:
            rule = "Sign-off is required for approval."
        in_rows = f", in {counted(rows, 'row')}" * bool(rows)
        return (
            f"{counted(len(survey.words), 'word')} on {counted(len(survey.boards), 'board')}"
            f"{'' if any(self._days) else ', queued or still to come'}; "
            f"{survey.unvetted:,} unvetted{in_rows}. "
            f"{rule} "
            f"{' '.join(survey.unreadable)}"
        )

    def act(self, command: str) -> None:
        selected = self.table.selected
        if command == "required":
            self._require(selected)
        elif len(selected) > 1:
            self._ask_to_mark(selected, _MARKS[command])
        elif selected:
            self._mark(selected, _MARKS[command])

    def _mark(self, rows: Sequence[KidsWord], mark: Mark | None) -> None:
        order = [word.word for word in self.table.rows]
        words = some_words((word for each in rows for word in each.reached_by(mark)), 2)
        name = f"Mark {words} {mark}" if mark else f"Unmark {words}"
        if self._controller.run(
            lambda s: s.change_house(marking.mark_lines(s.desk, rows, mark), name)
        ):
            marked, remaining = [w.word for w in rows], [w.word for w in self.table.rows]
            self.table.select([word_after(order, marked, remaining)])

    def _ask_to_mark(self, selected: Sequence[KidsWord], mark: Mark | None) -> None:
        rows = [r for r in marking.to_mark(selected, mark) if r.mark != (mark or "")]
        pressing = sum(r.attention is not Attention.NONE for r in rows)
        passed_over = sum(r.mark != (mark or "") for r in selected) - len(rows)
        words = counted(sum(len(r.reached_by(mark)) for r in rows), "word")
        deed = f"Mark {words} {mark}" if mark else f"Unmark {words}"
        lines = Lines("The words")
        lines.show_lines(_row_text(r, mark) for r in sorted(rows, key=lambda r: r.attention))
        dialog = Dialog(self, f"{deed}?", (lines, 1), accept=f"&{deed}", risky=True)
        remarks = {
            f"This signs {counted(len(rows), 'row')} as {self.session.desk.editor}.": mark,
            f"There is a reason to look at the first {pressing:,}.": pressing,
            f"It passes over {counted(passed_over, 'row')}: to let in a discard or ease a mark, "
            "select that row by itself.": passed_over,
        }
        remark = " ".join(text for text, applies in remarks.items() if applies)
        dialog.say(remark, blocks=not rows, is_fault=False)
        dialog.ask(lambda: self._mark(rows, mark))

    def _require(self, selected: Sequence[KidsWord]) -> None:
        if len(selected) != 1:
            self._controller.failed.emit("Select one word to make it required.")
            return
        [word] = selected
        name = f"Make {word.word.upper()} required"
        if self._controller.run(
            lambda s: s.change_house(marking.required_lines(s.desk, word), name)
        ) and (obstacle := marking.why_not_required(self.session.desk, word.word)):
            self._controller.failed.emit(obstacle)

    def _approve_clean(self) -> None:
        desk = self.session.desk
        modes = word_survey.kids_modes(desk)
        CleanBoardsDialog(self, self._controller, desk, self._days, modes).ask()

    def _select_unvetted(self) -> None:
        self.table.select([word.word for word in self.table.rows if word.awaits_vetting])
        self.table.setFocus()

    def _show_word(self) -> None:
        word, count = self.table.current, len(self.table.selected_rows)
        others = f"  and {count - 1:,} more" * (count > 1)
        self.word.setText(word.word.upper() + others if word else "No word selected")
        self.meaning.setText(_details(word) if word else "")
        self.boards.show_rows(word.boards if word else [], select_first=True)

    def _show_path(self) -> None:
        word, board = self.table.current, self.boards.current
        if word and board:
            form = next((each for each in word.covered if each in board.words), word.word)
            self.viewer.show_word(self.session.desk, board.mode, board.published, form)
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
        """Exports the rows that the filters leave, in the table's order."""
        rows, are_families = [*self.table.rows], self.filters.families.isChecked()

        def operation(session: EditorSession) -> str:
            if path.suffix.lower() == ".pdf":
                write_pdf(session.desk, self.survey._replace(families=rows), path)
            else:
                sheet_export.export(session.desk, rows, path, with_forms=are_families)
            return f"Wrote {counted(len(rows), 'row')} to {path}."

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
