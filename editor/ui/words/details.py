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
from editor.ui.words.house_actions import LIST_NAMES, HouseActions
from editor.words.house import HouseList
from editor.words.verdict import Audience

_SPELT_OUT = {"second-sense": "Rude in a second sense", "older": "For older players"}
_EDITED_HERE = tuple(LIST_NAMES)[:6]


def _ruled(ruling: Ruling) -> str:
    for_kids = ", Kids" * (ruling.judgement.audience is Audience.KIDS)
    return f"{ruling.judgement.verdict.title()}{for_kids}"


def _how(ruling: Ruling) -> str:
    where = f" on {ruling.board}" if ruling.board else ""
    return f"{ruling.editor}{where}" + (
        f": {ruling.judgement.reason}" if ruling.judgement.reason else ""
    )


class WordDetailsPane(QWidget):
    def __init__(self, controller: Controller, actions: HouseActions) -> None:
        super().__init__()
        self._controller, self._house_actions, self._word = controller, actions, ""
        self._in_lexicon = False
        self.title, self.facts, self.family = (
            label(role="title"),
            ElidedLabel("muted"),
            ElidedLabel("muted"),
        )
        self.definition, self.general, self.kids = label(wrap=True), ElidedLabel(), ElidedLabel()
        self.lexicon = Button(
            "", lambda: actions.change_lexicon([self._word], add=not self._in_lexicon)
        )
        self.define = Button("Define…", lambda: actions.define(self._word), "flat")
        self.online = Button(
            "Look up online", lambda: controller.look_up_online(self._word), "flat"
        )
        self.choices = {name: Choice(LIST_NAMES[name]) for name in _EDITED_HERE}
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        for place, (name, choice) in enumerate(self.choices.items()):
            line, side = divmod(place, 2)
            grid.addWidget(label(LIST_NAMES[name], "muted"), line, 2 * side)
            grid.addWidget(choice, line, 2 * side + 1)
            grid.setColumnStretch(2 * side + 1, 1)
            choice.keys_open_list = True
            choice.activated.connect(partial(self._chosen, name))
        ruling_columns: list[Column[Ruling]] = [
            Column("Rulings", 100, _ruled),
            Column("When", 124, lambda r: full_day(r.at), muted, lambda r: r.at),
            Column("By", 60, _how, muted),
        ]
        self.rulings = Table("Its rulings", ruling_columns, lambda ruling: ruling)
        self.rulings.empty_text = "Nobody has ruled on it."
        published_columns: list[Column[PuzzleWord]] = [
            Column("Shipped", 124, lambda c: full_day(c.date), order=lambda c: c.date),
            Column("As", 60, lambda c: f"{c.verdict}, {c.mode}", muted),
        ]
        self.published = Table(
            "The puzzles that carry it", published_columns, lambda occurrence: occurrence
        )
        self.published.empty_text = "It has never shipped."
        self.published.activated.connect(self._open)
        card = column(
            row(self.title, STRETCH, self.online, self.define, self.lexicon),
            *(self.facts, self.definition, self.family),
            *(column(self.general, self.kids, spacing=3, margins=(0, 4, 0, 4)), grid),
            spacing=6,
            margins=(16, 12, 14, 14),
        )
        tables = row((self.rulings.in_card(), 4), (self.published.in_card(), 3))
        self.setLayout(column(frame(card, "card"), (tables, 1)))

    def show_word(self, desk: Desk, word: str) -> None:
        known, self._word = lookup.details(desk, word), word
        facts, self._in_lexicon = known.facts, known.in_lexicon
        self.title.setText(word.upper())
        self.facts.setText(" · ".join(known.summary))
        self.definition.setText(known.definition or NO_DEFINITION)
        self.family.setText(
            f"Family: {', '.join(known.family)}" if known.family else "No other forms"
        )
        for line, audience in ((self.general, Audience.GENERAL), (self.kids, Audience.KIDS)):
            suggestion = known.suggestions[audience]
            line.setText(
                f"On {audience} boards: {suggestion.verdict}, {suggestion.reason}".replace(
                    "kids b", "Kids b"
                )
            )
        self.lexicon.setText(
            "Remove from the lexicon…" if known.in_lexicon else "Add to the lexicon…"
        )
        bundled = desk.context.vocabulary.bundled_facts(facts.word)
        defaults = {
            HouseList.GRADES: bundled.grade.value,
            HouseList.NAMES: "name" if bundled.is_name else "word",
            HouseList.KIDS_LEXICON: bundled.kids.value,
        }
        for name, choice in self.choices.items():
            unset = f"Handcap's: {defaults[name]}" if name in defaults else "None"
            values: dict[str | None, str] = {None: unset}
            values.update(
                (value, _SPELT_OUT.get(value, value.capitalize())) for value in name.values
            )
            choice.offer(values, house.current_value(desk, name, word))
        self.rulings.show_rows(known.rulings)
        self.published.show_rows(known.published)

    def _chosen(self, name: HouseList, _index: int) -> None:
        self._house_actions.set_value(name, [self._word], self.choices[name].value)
        if self._controller.session:  # A refusal or a question leaves the choice as it was.
            self.show_word(self._controller.session.desk, self._word)

    def _open(self) -> None:
        if occurrence := self.published.current:
            dialog = PuzzleDialog(self, self._controller, occurrence.date, occurrence.mode)
            dialog.page.words.select([occurrence.word])
            dialog.ask()
