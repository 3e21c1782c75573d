"""Changes a house list after any confirmation, and reports approved puzzles that disagree."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.messages.phrases import counted, some_words
from editor.ui.shell.controller import Controller
from editor.ui.shell.lexicon_dialog import offer_lexicon_change
from editor.ui.widgets.basic import label, named
from editor.ui.widgets.dialogs import Dialog, ReasonDialog, show_report
from editor.words.house import LONGEST_DEFINITION, HouseList
from editor.words.verdict import Verdict

LIST_NAMES = {
    HouseList.RULINGS: "Ruling",
    HouseList.KIDS_RULINGS: "Kids ruling",
    HouseList.GRADES: "Grade",
    HouseList.KIDS_MARKS: "Kids mark",
    HouseList.NAMES: "Name or word",
    HouseList.KIDS_LEXICON: "Kids lexicon",
    HouseList.SCHOOL: "School list",
    HouseList.LEXICON: "Lexicon",
    HouseList.DEFINITIONS: "Definition",
    HouseList.LADDER: "Ladder dictionary",
}
# The lists in which a word's value is simply chosen from a drop-down.
CHOICE_LISTS = (
    HouseList.RULINGS,
    HouseList.KIDS_RULINGS,
    HouseList.GRADES,
    HouseList.KIDS_MARKS,
    HouseList.NAMES,
    HouseList.KIDS_LEXICON,
)


class HouseActions(QObject):
    list_changed = Signal(HouseList)

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self._parent = parent
        self._controller = controller

    def set_value(self, name: HouseList, words: Sequence[str], value: str | None) -> None:
        """Gives these words a value in a list, or with None takes them out of it.

        It asks first before making a blocked or sensitive word's grade less strict, and asks for
        the reason for a discard.
        """
        session = self._controller.session
        eased = []
        if session and name is HouseList.GRADES:
            eased = house.eased(session.desk, words, value)
        if eased:
            effect = f"{some_words(eased)} could then appear in any puzzle that the team approves."
            Dialog(
                self._parent,
                "Make this grade less strict?",
                label(effect, wrap=True),
                accept="&Change the grade",
                risky=True,
            ).ask(lambda: self._change(name, words, value))
        elif value == Verdict.DISCARD:
            question = f"The game will refuse {some_words(words)} on every board from now on. Why?"
            dialog = ReasonDialog(self._parent, "Discard on every board", question, "Discard")
            dialog.ask(lambda: self._change(name, words, value, dialog.reason))
        else:
            self._change(name, words, value)

    def _change(
        self, name: HouseList, words: Sequence[str], value: str | None, reason: str = ""
    ) -> None:
        title = f"{LIST_NAMES[name]} for {some_words(words, 2)}: {value or 'none'}"
        disagreements: list[str] = []

        def operation(session: EditorSession) -> str:
            desk = session.desk
            message = session.change_house(house.lines_for(desk, name, words, value, reason), title)
            if name in (HouseList.GRADES, HouseList.KIDS_MARKS):
                occurrences = house.contradicted(desk, words)
                disagreements.extend(house.contradiction_lines(desk, occurrences))
            return message

        if self._controller.run(operation):
            self.list_changed.emit(name)
        if disagreements:
            summary = (
                f"Your change is saved, but it does not alter approved puzzles. They disagree "
                f"with it in {counted(len(disagreements), 'place')}. To open one, look the word "
                "up and double-click the puzzle under Shipped."
            )
            show_report(self._parent, "Some approved puzzles disagree", summary, disagreements)

    def change_lexicon(self, words: Sequence[str], *, add: bool) -> None:
        offer_lexicon_change(self._parent, self._controller, words, add=add)

    def define(self, word: str) -> None:
        written = self._controller.attempt(
            lambda session: house.current_value(session.desk, HouseList.DEFINITIONS, word)
        )
        field = named(QLineEdit(written or "", maxLength=LONGEST_DEFINITION), "Definition")
        advice = label(
            "The team will see this definition first. Leave it empty to remove it.", "muted"
        )
        Dialog(self._parent, f"Define {word.upper()}", advice, field, accept="Save").ask(
            lambda: self._change(HouseList.DEFINITIONS, [word], field.text().strip() or None)
        )
