"""Asks for an amendment's reason, and shows a refusal without closing."""

import datetime as dt

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.desk.qa import revisions
from editor.desk.schedule.publishing import awaits_publishing
from editor.desk.session import EditorSession
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.publish_actions import ask_to_publish
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import form
from editor.ui.widgets.fields import Choice
from editor.words.verdict import Verdict

_CHANGES = {
    Verdict.BONUS: "Accept it as a bonus word",
    Verdict.DISCARD: "Withdraw it as offensive, unsuitable or unplayable",
}


class AmendDialog(ActionDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        date: dt.date,
        mode: str,
        word: str,
        to: Verdict = Verdict.BONUS,
        reason: str = "",
        *,
        add_to_lexicon: bool = False,
    ) -> None:
        assert controller.session is not None
        self._slot, self._lexicon = (date, mode), controller.session.desk.context.vocabulary.lexicon
        self.word, self.change = QLineEdit(word.upper(), maxLength=40), Choice("Change")
        self.change.offer(_CHANGES, to)
        self.reason = QLineEdit(reason, maxLength=500)
        self.add = QCheckBox("Add it to the &lexicon too, for this puzzle and for new boards")
        self.add.setChecked(add_to_lexicon)
        effect = "This makes a new revision. The former file stays in the records."
        super().__init__(
            parent,
            controller,
            f"Amend {revisions.title(controller.session.desk, date, mode)}",
            form(("&Word", self.word), ("&Change", self.change), ("&Reason", self.reason)),
            self.add,
            label(effect, "muted", wrap=True),
            accept="Amend",
        )
        self.word.textChanged.connect(self._offer_to_add)
        self.change.currentIndexChanged.connect(self._offer_to_add)
        self._offer_to_add()
        self.reason.setFocus()
        self.reason.selectAll()
        if awaits_publishing(controller.session.desk, date):
            why = "Players will not have the amendment until it is published."
            self.accepted.connect(lambda: ask_to_publish(parent.window(), controller, why))

    def _offer_to_add(self) -> None:
        word = self.word.text().strip().lower()
        is_new = bool(word) and word not in self._lexicon
        self.add.setVisible(is_new and self.change.value == Verdict.BONUS)

    def act(self, session: EditorSession) -> str:
        return session.amend(
            *self._slot,
            self.word.text(),
            self.change.value,
            self.reason.text(),
            add_to_lexicon=self.add.isChecked() and not self.add.isHidden(),
        )
