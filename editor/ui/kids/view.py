"""The Kids view: each word that Kids boards accept, once, for the producer to mark."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction

from editor.desk.kids import marking, sheet_export, word_sheet, word_survey
from editor.desk.kids.attention import Attention
from editor.desk.kids.kids_words import KidsWord
from editor.desk.session import EditorSession
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, some_words
from editor.ui.kids.concerns import Concerns
from editor.ui.kids.filters import Filters
from editor.ui.kids.pdf import write_pdf
from editor.ui.kids.replace_dialog import ReplaceDialog
from editor.ui.kids.school_dialog import SchoolDialog
from editor.ui.kids.side import WordSide
from editor.ui.kids.table import KidsTable
from editor.ui.review.clean_dialog import CleanBoardsDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import (
    STRETCH,
    Button,
    ElidedLabel,
    column,
    label,
    popup_menu,
    row,
    styled,
)
from editor.ui.widgets.dialogs import (
    SHEET_FILE_FILTER,
    Dialog,
    ReportBox,
    choose_file,
    choose_new_file,
)
from editor.ui.widgets.fields import DateField
from editor.ui.widgets.table import word_after
from editor.words.facts import Mark

# The mark that each command gives.
_MARKS = {mark.name.lower(): mark for mark in Mark} | {"none": None}
_NO_BOARDS = "No Kids board is queued or approved for these days."
_EXPORTS = {"xlsx": "&Workbook (xlsx)…", "csv": "&CSV…", "pdf": "&PDF, to print…"}
_WORD_LISTS = "Word lists (*.txt *.csv *.tsv *.xlsx *.json);;All files (*)"


def _row_text(word: KidsWord, mark: Mark | None) -> str:
    """Returns a row's line in the dialog that confirms marking several rows."""
    head, *relatives = word.reached_by(mark)
    text = " ".join([head.upper(), *relatives])
    return text if word.attention is Attention.NONE else f"{text}: {word.reason}"


class KidsView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self._surveyor = word_survey.Surveyor(self.session.desk)
        self.survey = word_survey.Survey([], [], [], [])
        self._days: tuple[dt.date | None, dt.date | None] = None, None
        self.start = DateField(None, "First date")
        self.end = DateField(None, "Last date")
        self.filters = Filters()
        self.summary = ElidedLabel("muted")
        for field in (self.start, self.end):
            field.setFixedWidth(210)
        for changed in (self.start.changed, self.end.changed, self.filters.changed):
            changed.connect(lambda: self.refresh(self.session))
        self.table = KidsTable()
        self.filters.text.returnPressed.connect(self.table.setFocus)
        self.table.picked.connect(self._show_word)
        self.side = WordSide(self.session.desk)
        self.advice = label(role="muted", wrap=True)
        self.concerns = Concerns(controller, self._replace_broken)
        self.export = Button("Export…", self._choose_export)
        self.load = Button("Import…", self._choose_import)
        self.approve = Button("&Approve the clean boards…", self._approve_clean, "primary")
        top = row(
            label("Kids words", "title"),
            STRETCH,
            label("From", "muted"),
            self.start,
            label("to", "muted"),
            self.end,
            STRETCH,
            self.load,
            self.export,
            self.approve,
        )
        self.buttons = {
            "fine": Button.of(actions["mark_fine"], "Fine"),
            "too_hard": Button.of(actions["mark_too_hard"], "Too hard"),
            "leave_out": Button.of(actions["mark_leave_out"], "Leave out"),
            "unsuitable": Button.of(actions["mark_unsuitable"], "Unsuitable"),
            "none": Button.of(actions["mark_none"], "No mark", "flat", hint=False),
            "required": Button("Make it re&quired", partial(self.act, "required"), "flat"),
        }
        for button in self.buttons.values():
            button.ignores_double_clicks = True  # The second click would land on the next word.
        self.unvetted = Button("Select the unvetted", self._select_unvetted, "flat")
        words = column(
            row(self.filters, STRETCH, self.unvetted),
            (self.table.in_card(), 5),
            (self.concerns, 2),
            row(*self.buttons.values(), STRETCH),
        )
        body = row((words, 1), self.side, spacing=16)
        parts = top, self.summary, self.advice, (body, 1)
        self.setLayout(column(*parts, spacing=6, margins=(18, 10, 18, 10)))

    def arrive(self, subject: object) -> None:
        self.table.setFocus()
        if isinstance(subject, Path):
            self._import(subject)

    def refresh(self, session: EditorSession) -> None:
        fault = ""
        try:
            self._days = self.start.day_or_none, self.end.day_or_none
        except HandcapError as error:
            fault = f"{error.message} The list still shows the dates from before."
        survey = self.survey = self._surveyor.survey(*self._days, self.filters.wants_discards)
        styled(self.summary, "error" if fault else "muted").setText(fault or self._summary())
        self.table.empty_text = "No word here matches." if survey.boards else _NO_BOARDS
        self.table.show_rows(self.filters.rows_of(survey), select_first=True)
        self.concerns.show_survey(survey)
        self.advice.setText(session.desk.catalog.advice_on_settings(session.desk.settings.modes))
        self.advice.setVisible(bool(self.advice.text()))

    def _summary(self) -> str:
        """Returns the line above the table: how many words there are, and how many need a mark."""
        survey = self.survey
        settings = self.session.desk.settings
        counts = f"{counted(len(survey.words), 'word')} on {counted(len(survey.boards), 'board')}"
        if not any(self._days):
            counts += ", queued or still to come"
        counts += f"; {survey.unvetted:,} unvetted"
        if rows := sum(family.awaits_vetting for family in survey.families):
            counts += f", in {counted(rows, 'row')}"
        if not settings.require_sign_off:
            rule = "Sign-off is not required, so whoever approves a board marks its words."
        elif settings.sign_off_covers == "listed":
            rule = "A board cannot be approved until its listed words are marked."
        else:
            rule = "A board cannot be approved until its words are marked."
        return " ".join([f"{counts}.", rule, *survey.unreadable])

    def act(self, command: str) -> None:
        selected = self.table.selected
        if command == "required":
            self._require(selected)
        elif len(selected) > 1:
            self._ask_to_mark(selected, _MARKS[command])
        elif selected:
            self._mark(selected, _MARKS[command])

    def _mark(self, rows: Sequence[KidsWord], mark: Mark | None) -> None:
        """Marks these rows, then selects the row that came next before they were sorted again."""
        order = [word.word for word in self.table.rows]
        words = some_words((form for word in rows for form in word.reached_by(mark)), 2)
        name = f"Mark {words} {mark}" if mark else f"Unmark {words}"
        if self._controller.run(
            lambda session: session.change_house(marking.mark_lines(session.desk, rows, mark), name)
        ):
            marked = [word.word for word in rows]
            remaining = [word.word for word in self.table.rows]
            self.table.select([word_after(order, marked, remaining)])

    def _ask_to_mark(self, selected: Sequence[KidsWord], mark: Mark | None) -> None:
        """Lists the selected rows that a mark would change, and asks before making it."""
        new_mark = mark or ""
        rows = [word for word in marking.to_mark(selected, mark) if word.mark != new_mark]
        need_a_look = sum(word.attention is not Attention.NONE for word in rows)
        skipped = sum(word.mark != new_mark for word in selected) - len(rows)
        words = counted(sum(len(word.reached_by(mark)) for word in rows), "word")
        command = f"Mark {words} {mark}" if mark else f"Unmark {words}"
        lines = ReportBox("The words")
        by_urgency = sorted(rows, key=lambda word: word.attention)
        lines.show_lines(_row_text(word, mark) for word in by_urgency)
        dialog = Dialog(self, f"{command}?", (lines, 1), accept=f"&{command}", risky=True)
        remarks = []
        if mark:
            editor = self.session.desk.editor
            remarks.append(f"This marks {counted(len(rows), 'row')} in your name, {editor}.")
            if any(len(word.reached_by(mark)) > 1 for word in rows):
                remarks.append("A word's other forms, such as its plural, are marked with it.")
        if need_a_look:
            remarks.append(f"Take a close look at the first {counted(need_a_look, 'row')}.")
        if skipped:
            remarks.append(
                f"{counted(skipped, 'row')} will be skipped. To accept a discarded word, or to "
                "make a mark less strict, select its row by itself."
            )
        dialog.say(" ".join(remarks), blocks=not rows, is_error=False)
        dialog.ask(lambda: self._mark(rows, mark))

    def _require(self, selected: Sequence[KidsWord]) -> None:
        if len(selected) != 1:
            self._controller.failed.emit("Select one word to make it required.")
            return
        [word] = selected

        def operation(session: EditorSession) -> str:
            lines = marking.required_lines(session.desk, word)
            return session.change_house(lines, f"Make {word.word.upper()} required")

        if not self._controller.run(operation):
            return
        if obstacle := marking.why_not_required(self.session.desk, word):
            self._controller.failed.emit(obstacle)

    def _approve_clean(self) -> None:
        desk = self.session.desk
        modes = word_survey.kids_modes(desk)
        CleanBoardsDialog(self, self._controller, desk, self._days, modes).ask()

    def _select_unvetted(self) -> None:
        self.table.select([word.word for word in self.table.rows if word.awaits_vetting])
        self.table.setFocus()

    def _replace_broken(self) -> None:
        self.table.setFocus()  # Or Undo would then go to a text field.
        ReplaceDialog(self, self._controller, self._days).ask()

    def _show_word(self) -> None:
        self.side.show_word(self.table.current, others=len(self.table.selected_rows) - 1)

    def _choose_import(self) -> None:
        self.table.setFocus()

        def load_school_list(path: Path) -> None:
            SchoolDialog(self, self._controller, self.session.desk, path).ask()

        menu = popup_menu(self)
        menu.addAction(
            "&Marks, from a sheet…",
            partial(choose_file, self, "Choose a marked sheet", SHEET_FILE_FILTER, self.arrive),
        )
        menu.addAction(
            "A &school's word list…",
            partial(choose_file, self, "Choose a word list", _WORD_LISTS, load_school_list),
        )
        menu.popup(self.load.mapToGlobal(QPoint(0, self.load.height())))

    def _choose_export(self) -> None:
        menu = popup_menu(self)
        for suffix, text in _EXPORTS.items():
            menu.addAction(
                text, partial(choose_new_file, self, f"kids-words.{suffix}", self._export)
            )
        menu.popup(self.export.mapToGlobal(QPoint(0, self.export.height())))

    def _export(self, path: Path) -> None:
        """Exports the rows that the filters leave, in the table's order."""
        rows = list(self.table.rows)
        are_families = self.filters.families.isChecked()

        def operation(session: EditorSession) -> str:
            if path.suffix.lower() == ".pdf":
                write_pdf(session.desk, self.survey._replace(families=rows), path)
            else:
                sheet_export.export(session.desk, rows, path, with_forms=are_families)
            return f"Wrote {counted(len(rows), 'row')} to {path}."

        self._controller.run(operation)

    def _import(self, path: Path) -> None:
        lines = ReportBox("What the sheet would change")
        dialog = Dialog(self, f"Import {path.name}", (lines, 1), accept="Make these marks")
        try:
            sheet = word_sheet.read(self.session.desk, path)
        except HandcapError as error:
            lines.show_lines([error.message])
            dialog.say("Nothing can be imported until this problem is fixed.", blocks=True)
            dialog.ask()
            return
        *changes, summary = sheet.describe()
        lines.show_lines(changes)
        dialog.say(summary, blocks=not changes, is_error=False)
        name = f"Import {counted(len(changes), 'mark')}"
        dialog.ask(
            lambda: self._controller.run(lambda session: session.change_house(sheet.lines, name))
        )
