"""The dialog that amends an approved puzzle, by accepting or withdrawing one word."""

import contextlib
import datetime as dt

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.desk.core.archive import PuzzleWord
from editor.desk.qa import revisions
from editor.desk.qa.why import why
from editor.desk.schedule import barred_words
from editor.desk.schedule.withholding import awaits_publishing
from editor.desk.session import EditorSession
from editor.games.abilities import Amendable
from editor.messages.errors import BadInput, Refused
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.shell.publish_actions import ask_to_publish
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import form
from editor.ui.widgets.fields import Choice
from editor.words.verdict import Verdict


class AmendDialog(ActionDialog):
    """Asks for the word, the change and a reason. Afterwards it offers to publish, if needed."""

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
        self._slot = (date, mode)
        self._desk = controller.session.desk
        self.word = QLineEdit(word.upper(), maxLength=40)
        self.change = Choice("Change")
        game = self._desk.catalog.game(mode)
        wording = game if isinstance(game, Amendable) else Amendable
        changes = {Verdict.BONUS: wording.accepting, Verdict.DISCARD: wording.withdrawing}
        self.change.offer(changes, to)
        self.reason = QLineEdit(reason, maxLength=500)
        self.add = QCheckBox("Add it to the &lexicon too, for this puzzle and for new boards")
        self.add.setChecked(add_to_lexicon)
        # Shown only once the amendment has warned, so that it cannot be ticked beforehand.
        self.anyway = QCheckBox("I have read the warning: amend the puzzle &all the same")
        effect = "This saves a new revision of the puzzle. The earlier one is kept."
        super().__init__(
            parent,
            controller,
            f"Amend {controller.session.desk.catalog.title(date, mode)}",
            form(("&Word", self.word), ("&Change", self.change), ("&Reason", self.reason)),
            self.add,
            self.anyway,
            label(effect, "muted", wrap=True),
            accept="Amend",
        )
        self._forget_warning()
        self.word.textChanged.connect(self._forget_warning)
        self.change.currentIndexChanged.connect(self._forget_warning)
        self.word.textChanged.connect(self._offer_to_add)
        self.change.currentIndexChanged.connect(self._offer_to_add)
        self._offer_to_add()
        self.reason.setFocus()
        self.reason.selectAll()
        if awaits_publishing(controller.session.desk, date):
            need = "Players will not have the amendment until it is published."
            self.accepted.connect(lambda: ask_to_publish(parent.window(), controller, need))

    def _offer_to_add(self) -> None:
        """Shows the "add to the lexicon" box only when accepting a word that the lexicon lacks."""
        is_new = False
        with contextlib.suppress(BadInput):  # The amendment will say what is wrong.
            explanation = why(self._desk, self.word.text(), *self._slot).explanation
            is_new = explanation.answer == "not_in_lexicon"
        self.add.setVisible(is_new and self.change.value == Verdict.BONUS)

    def _forget_warning(self) -> None:
        self.anyway.setChecked(False)
        self.anyway.hide()

    def act(self, session: EditorSession) -> str:
        try:
            return session.amend(
                *self._slot,
                self.word.text(),
                self.change.value,
                self.reason.text(),
                add_to_lexicon=self.add.isChecked() and not self.add.isHidden(),
                accept_warnings=self.anyway.isChecked(),
            )
        except revisions.Warned as warned:
            self.anyway.show()
            raise Refused(warned.code, warned.causes) from warned


def offer_withdrawal(parent: QWidget, controller: Controller, barred: PuzzleWord) -> None:
    """Opens the dialog, filled in to withdraw a word that was blocked or marked unsuitable."""

    def ask(session: EditorSession) -> None:
        reason = f"It is {barred_words.reason(session.desk, barred)}"
        AmendDialog(
            parent, controller, barred.date, barred.mode, barred.word, Verdict.DISCARD, reason
        ).ask()

    controller.attempt(ask)
