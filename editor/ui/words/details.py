"""Everything that is known of one word, with the house lists' entries for it."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.words import house, lookup
from editor.games.rulings import Ruling
from editor.messages.phrases import NO_DEFINITION, full_day
from editor.ui.puzzles.page import PuzzleDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, label, row
from editor.ui.widgets.fields import Choice
from editor.ui.widgets.table import Column, Table, muted
from editor.ui.words.house_actions import CHOICE_LISTS, LIST_NAMES, HouseActions
from editor.words.house import HouseList
from editor.words.verdict import Audience

# The values of house lists whose stored names would not explain themselves.
_SPELT_OUT = {"second-sense": "Rude in a second sense", "older": "For older players"}


def _verdict_text(ruling: Ruling) -> str:
    verdict = ruling.judgement.verdict.title()
    return f"{verdict}, Kids" if ruling.judgement.audience is Audience.KIDS else verdict


def _who_and_why(ruling: Ruling) -> str:
    text = ruling.editor
    if ruling.board:
        text += f" on {ruling.board}"
    if ruling.judgement.reason:
        text += f": {ruling.judgement.reason}"
    return text


_RULING_COLUMNS: list[Column[Ruling]] = [
    Column("Rulings", 100, _verdict_text),
    Column("When", 124, lambda ruling: full_day(ruling.at), muted, lambda ruling: ruling.at),
    Column("By", 60, _who_and_why, muted),
]
_SHIPPED_COLUMNS: list[Column[PuzzleWord]] = [
    Column("Shipped", 124, lambda use: full_day(use.date), order=lambda use: use.date),
    Column("As", 60, lambda use: f"{use.verdict}, {use.mode}", muted),
]


class WordDetailsPane(QWidget):
    def __init__(self, controller: Controller, actions: HouseActions) -> None:
        super().__init__()
        self._controller = controller
        self._house_actions = actions
        self._word = ""
        self._in_lexicon = False
        self.title = label(role="title")
        self.facts = ElidedLabel("muted")
        self.definition = label(wrap=True)
        self.family = ElidedLabel("muted")
        self.general = ElidedLabel()
        self.kids = ElidedLabel()
        self.lexicon = Button(
            "", lambda: actions.change_lexicon([self._word], add=not self._in_lexicon)
        )
        self.define = Button("Define…", lambda: actions.define(self._word), "flat")
        self.online = Button(
            "Look up online", lambda: controller.look_up_online(self._word), "flat"
        )
        self.choices = {name: Choice(LIST_NAMES[name]) for name in CHOICE_LISTS}
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        for place, (name, choice) in enumerate(self.choices.items()):
            line, side = divmod(place, 2)  # Each line has two pairs of a label and a drop-down.
            grid.addWidget(label(LIST_NAMES[name], "muted"), line, 2 * side)
            grid.addWidget(choice, line, 2 * side + 1)
            grid.setColumnStretch(2 * side + 1, 1)
            choice.keys_open_list = True
            choice.activated.connect(partial(self._chosen, name))
        self.rulings = Table("Its rulings", _RULING_COLUMNS, lambda ruling: ruling)
        self.rulings.empty_text = "Nobody has made a ruling on it."
        self.published = Table(
            "The approved puzzles that have it", _SHIPPED_COLUMNS, lambda use: use
        )
        self.published.empty_text = "No approved puzzle has it."
        self.published.activated.connect(self._open)
        card = column(
            row(self.title, STRETCH, self.online, self.define, self.lexicon),
            self.facts,
            self.definition,
            self.family,
            column(self.general, self.kids, spacing=3, margins=(0, 4, 0, 4)),
            grid,
            spacing=6,
            margins=(16, 12, 14, 14),
        )
        tables = row((self.rulings.in_card(), 4), (self.published.in_card(), 3))
        self.setLayout(column(frame(card, "card"), (tables, 1)))

    def show_word(self, desk: Desk, word: str) -> None:
        details = lookup.details(desk, word)
        self._word = word
        self._in_lexicon = details.in_lexicon
        self.title.setText(word.upper())
        self.facts.setText(" · ".join(details.summary))
        self.definition.setText(details.definition or NO_DEFINITION)
        self.family.setText(
            f"Family: {', '.join(details.family)}" if details.family else "No other forms"
        )
        general = details.suggestions[Audience.GENERAL]
        kids = details.suggestions[Audience.KIDS]
        self.general.setText(f"On general boards: {general.verdict}, {general.reason}")
        text = f"On Kids boards: {kids.verdict}, {kids.reason}"
        if details.for_early_readers.verdict is not kids.verdict:
            text += f"; {details.for_early_readers.reason}"
        self.kids.setText(text)
        self.lexicon.setText(
            "Remove from the lexicon…" if details.in_lexicon else "Add to the lexicon…"
        )
        self._show_house_values(desk, word)
        self.rulings.show_rows(details.rulings)
        self.published.show_rows(details.published)

    def _show_house_values(self, desk: Desk, word: str) -> None:
        """Fills the drop-downs. Each one's first item leaves the word out of that house list."""
        bundled = desk.context.vocabulary.bundled_facts(word)
        defaults = {
            HouseList.GRADES: bundled.grade.value,
            HouseList.NAMES: "name" if bundled.is_name else "word",
            HouseList.KIDS_LEXICON: bundled.kids.value,
        }
        for name, choice in self.choices.items():
            unset = f"Default: {defaults[name]}" if name in defaults else "None"
            values: dict[str | None, str] = {None: unset}
            for value in name.values:
                values[value] = _SPELT_OUT.get(value, value.capitalize())
            choice.offer(values, house.current_value(desk, name, word))

    def _chosen(self, name: HouseList, _index: int) -> None:
        self._house_actions.set_value(name, [self._word], self.choices[name].value)
        # If the change was refused, or awaits confirmation, this puts the drop-down back.
        if self._controller.session:
            self.show_word(self._controller.session.desk, self._word)

    def _open(self) -> None:
        if occurrence := self.published.current:
            dialog = PuzzleDialog(self, self._controller, occurrence.date, occurrence.mode)
            dialog.page.words.select([occurrence.word])
            dialog.ask()
