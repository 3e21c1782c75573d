"""Asks before a new lexicon version is started, and shows what it would change."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from editor.desk.session import EditorSession
from editor.desk.words.lexicon_change import LexiconChange, Pack, lexicon_change
from editor.messages.phrases import counted, some_words
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import column
from editor.ui.widgets.dialogs import Lines


def offer_lexicon_change(
    parent: QWidget, controller: Controller, words: Sequence[str], *, add: bool
) -> None:
    if change := controller.attempt(lambda session: lexicon_change(session.desk, words, add=add)):
        LexiconDialog(parent, controller, words, change, add=add).ask()


class LexiconDialog(ActionDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        words: Sequence[str],
        change: LexiconChange,
        *,
        add: bool,
    ) -> None:
        self._words, self._add, pack = words, add, Pack.MODERN.words
        self.lines = Lines("What this changes")
        self.forms = QCheckBox(f"Add the &forms too: {some_words(change.forms)}")
        self.pack = QCheckBox(f"Add the whole &modern pack: {counted(len(pack), 'word')}")
        body = (self.lines, 1), column(self.forms, self.pack)
        super().__init__(
            parent, controller, "Start a new lexicon version?", *body, accept="Start it"
        )
        self.forms.setVisible(bool(change.forms))
        self.pack.setVisible(not {*change.added}.isdisjoint(pack) and not {*words} >= {*pack})
        for box in (self.forms, self.pack):
            box.toggled.connect(lambda: controller.attempt(self._work_out))
        self._show(change)

    def _work_out(self, session: EditorSession) -> None:
        words = [*self._words, *Pack.MODERN.words * self.pack.isChecked()]
        with_forms = self.forms.isChecked()
        self._show(lexicon_change(session.desk, words, add=self._add, with_forms=with_forms))

    def _show(self, change: LexiconChange) -> None:
        self._change, (*details, outcome) = change, change.describe()
        self.lines.show_lines(details)
        self.say(outcome, blocks=not change.lines, is_fault=False)

    def act(self, session: EditorSession) -> str:
        changed = some_words(self._change.added or self._change.removed, 2)
        name = f"Lexicon {'with' if self._add else 'without'} {changed}"
        return session.change_house(self._change.lines, name)
