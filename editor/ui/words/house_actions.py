"""Changes a house list after any confirmation, and reports the puzzles that go against it."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.messages.phrases import counted, some_words
from editor.ui.shell.controller import Controller
from editor.ui.shell.lexicon_dialog import offer_lexicon_change
from editor.ui.widgets.basic import label, named
from editor.ui.widgets.dialogs import Dialog, ReasonDialog, tell
from editor.words.house import LONGEST_DEFINITION, HouseList
from editor.words.verdict import Verdict

LIST_NAMES = {
    HouseList.RULINGS: "Ruling",
    HouseList.KIDS_RULINGS: "Kids ruling",
    HouseList.GRADES: "Grade",
    HouseList.KIDS_MARKS: "Kids mark",
    HouseList.NAMES: "Name or word",
    HouseList.KIDS_LEXICON: "Kids lexicon",
    HouseList.LEXICON: "Lexicon",
    HouseList.DEFINITIONS: "Definition",
    HouseList.LADDER: "Ladder dictionary",
}


class HouseActions(QObject):
    list_changed = Signal(HouseList)

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self._parent, self._controller = parent, controller

    def set_value(self, name: HouseList, words: Sequence[str], value: str | None) -> None:
        session = self._controller.session
        if (
            session
            and name is HouseList.GRADES
            and (eased := house.eased(session.desk, words, value))
        ):
            effect = label(
                f"{some_words(eased)} could then ship in the whole team's puzzles.", wrap=True
            )
            confirm = Dialog(
                self._parent, "Ease this grade?", effect, accept="&Ease it", risky=True
            )
            confirm.ask(lambda: self._make(name, words, value, ""))
            return
        if value != Verdict.DISCARD:
            self._make(name, words, value, "")
            return
        question = f"The game will refuse {some_words(words)} on every board from now on. Why?"
        dialog = ReasonDialog(self._parent, "Discard on every board", question, "Discard")
        dialog.ask(lambda: self._make(name, words, value, dialog.reason))

    def _make(self, name: HouseList, words: Sequence[str], value: str | None, reason: str) -> None:
        title = f"{LIST_NAMES[name]} for {some_words(words, 2)}: {value or 'none'}"
        against: list[str] = []

        def operation(session: EditorSession) -> str:
            desk = session.desk
            message = session.change_house(house.lines_for(desk, name, words, value, reason), title)
            if name in (HouseList.GRADES, HouseList.KIDS_MARKS):
                against.extend(house.contradiction_lines(desk, house.contradicted(desk, words)))
            return message

        if self._controller.run(operation):
            self.list_changed.emit(name)
        if against:
            summary = f"It is carried in {counted(len(against), 'place')}, listed under Shipped."
            tell(self._parent, "Shipped puzzles go against this", summary, against)

    def change_lexicon(self, words: Sequence[str], *, add: bool) -> None:
        offer_lexicon_change(self._parent, self._controller, words, add=add)

    def define(self, word: str) -> None:
        written = self._controller.attempt(
            lambda session: house.current_value(session.desk, HouseList.DEFINITIONS, word)
        )
        field = named(QLineEdit(written or "", maxLength=LONGEST_DEFINITION), "Definition")
        advice = label("The team sees it first. Leave it empty to take it away.", "muted")
        Dialog(self._parent, f"Define {word.upper()}", advice, field, accept="Save").ask(
            lambda: self._make(HouseList.DEFINITIONS, [word], field.text().strip() or None, "")
        )
