"""Asks before a new lexicon version is started, and shows what it would change."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from editor.desk.session import EditorSession
from editor.desk.words.lexicon_change import LexiconChange, Pack, lexicon_change
from editor.messages.phrases import counted, some_words
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import column
from editor.ui.widgets.dialogs import ReportBox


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
        self._words = words
        self._add = add
        self._change = change
        pack = Pack.MODERN.words
        self.lines = ReportBox("What this changes")
        self.forms = QCheckBox(f"Add the other &forms too: {some_words(change.forms)}")
        self.pack = QCheckBox(f"Add all of Handcap's &modern words: {counted(len(pack), 'word')}")
        body = (self.lines, 1), column(self.forms, self.pack)
        super().__init__(
            parent, controller, "Start a new lexicon version?", *body, accept="Start it"
        )
        self.forms.setVisible(bool(change.forms))
        adds_some_of_the_pack = not set(change.added).isdisjoint(pack)
        self.pack.setVisible(adds_some_of_the_pack and not set(words).issuperset(pack))
        for box in (self.forms, self.pack):
            box.toggled.connect(lambda: controller.attempt(self._recompute))
        self._show(change)

    def _recompute(self, session: EditorSession) -> None:
        words = list(self._words)
        if self.pack.isChecked():
            words.extend(Pack.MODERN.words)
        with_forms = self.forms.isChecked()
        self._show(lexicon_change(session.desk, words, add=self._add, with_forms=with_forms))

    def _show(self, change: LexiconChange) -> None:
        self._change = change
        *details, outcome = change.describe()
        self.lines.show_lines(details)
        self.say(outcome, blocks=not change.lines, is_error=False)

    def act(self, session: EditorSession) -> str:
        changed = some_words(self._change.added or self._change.removed, 2)
        name = (
            f"Add {changed} to the lexicon" if self._add else f"Remove {changed} from the lexicon"
        )
        return session.change_house(self._change.lines, name)
