"""The dialog that amends in many missing words at once, or notes them as left out on purpose."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.desk.core.desk import Desk
from editor.desk.qa import omissions
from editor.desk.qa.omissions import Omission, Outcome
from editor.desk.schedule.withholding import awaits_publishing
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted
from editor.ui.shell.controller import Controller
from editor.ui.shell.publish_actions import ask_to_publish
from editor.ui.shell.tasks import Task
from editor.ui.shell.working_dialog import WorkingDialog
from editor.ui.widgets.basic import column, frame, label
from editor.ui.widgets.dialogs import ReportBox, form
from editor.ui.widgets.fields import Choice
from editor.ui.widgets.table import Column, Table, muted
from editor.words.spelling import is_real

_AMEND, _LEAVE_OUT = "amend", "leave out"
_ACTIONS = {
    _AMEND: "Accept them as bonus words, in a new revision of each puzzle",
    _LEAVE_OUT: "Note them as left out on purpose, and change no puzzle",
}


def _amend(chosen: list[Omission], reason: str, add: bool, desk: Desk, task: Task) -> Outcome:
    return omissions.amend_in(desk, chosen, reason, task.report_or_stop, add_to_lexicon=add)


def _leave_out(chosen: list[Omission], reason: str, desk: Desk, _task: Task) -> Outcome:
    return omissions.leave_out(desk, chosen, reason)


class OmissionsDialog(WorkingDialog):
    """Lists the words, with the real ones selected. Afterwards it names any that were refused."""

    def __init__(
        self, parent: QWidget, controller: Controller, missing: Sequence[Omission]
    ) -> None:
        super().__init__(parent, controller, "Missing words", QSize(720, 560))
        assert controller.session is not None
        self._desk = desk = controller.session.desk
        self._by_word = by_word = omissions.by_word(missing)
        self._outcome: Outcome | None = None
        columns: list[Column[str]] = [
            Column("Word", 120, str.upper, bold=True),
            Column("Missing from", 300, lambda word: omissions.puzzles_text(desk, by_word[word])),
            Column("Meaning", 100, self._meaning, muted),
        ]
        self.table = Table("Missing words", columns, lambda word: word, many=True)
        self.action = Choice("What to do")
        self.action.offer(_ACTIONS, _AMEND)
        self.reason = QLineEdit(maxLength=500)
        self.add = QCheckBox("Add to the &lexicon any that it lacks, for new boards too")
        fields = form(("What to &do", self.action), ("&Reason", self.reason))
        self._choosing = frame(column((self.table.in_card(), 1), fields, self.add, spacing=10))
        self.summary = label(wrap=True)
        self.refusals = ReportBox("Words that were refused", is_small=True)
        self._result = frame(column(self.summary, (self.refusals, 1), spacing=10))
        self.pages.addWidget(self._choosing)
        self.pages.addWidget(self._result)
        self.table.picked.connect(self._show_choice)
        self.action.currentIndexChanged.connect(self._show_choice)
        self.table.show_rows(list(by_word))
        known = [word for word in by_word if is_real(word, desk.context.vocabulary)]
        self.table.select(known or list(by_word), scroll=False)
        self._show_choice()
        self.reason.setFocus()
        self.put_last_in_tab_order()

    def _meaning(self, word: str) -> str:
        vocabulary = self._desk.context.vocabulary
        return vocabulary.definition(word) if is_real(word, vocabulary) else "? In no word list"

    def _show_choice(self) -> None:
        words = counted(len(self.table.selected), "word")
        is_amending = self.action.value == _AMEND
        self.pages.setCurrentWidget(self._choosing)
        self.add.setEnabled(is_amending)
        self.accept_button.setText(f"Amend in {words}" if is_amending else f"Leave out {words}")
        self.accept_button.setEnabled(bool(self.table.selected))

    def accept(self) -> None:
        if self._outcome:
            self._finish(self._outcome)
            return
        chosen = [each for word in self.table.selected for each in self._by_word[word]]
        reason = self.reason.text()
        work = partial(_leave_out, chosen, reason)
        if self.action.value == _AMEND:
            work = partial(_amend, chosen, reason, self.add.isChecked())
        self.remark.hide()
        self.work("Dealing with missing words", work, self._show_outcome, self._show_failure)

    def _show_failure(self, error: HandcapError) -> None:
        self.say(error.message, blocks=True)
        self._show_choice()
        self.reason.setFocus()

    def _show_outcome(self, outcome: Outcome) -> None:
        self._outcome = outcome
        if not outcome.refused:
            self._finish(outcome)
            return
        self.summary.setText(outcome.summary)
        self.refusals.show_paragraphs(outcome.refusals(self._desk))
        self.pages.setCurrentWidget(self._result)
        self.cancel_button.hide()
        self.accept_button.setText("Close")
        self.accept_button.setEnabled(True)
        self.accept_button.setFocus()

    def _finish(self, outcome: Outcome) -> None:
        window, controller = self.parentWidget(), self._controller
        is_live = any(awaits_publishing(self._desk, each.date) for each in outcome.done)
        needs_publishing = is_live and self.action.value == _AMEND
        controller.status_message.emit(outcome.summary)
        super().accept()
        if needs_publishing and window:
            need = "Players will not have the amendments until they are published."
            ask_to_publish(window.window(), controller, need)
