"""The Words view: any word looked up, the house lists, and the recent moves on each board."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar

from editor.desk.session import EditorSession
from editor.desk.words import house, lookup
from editor.desk.words.lexicon_change import Pack
from editor.desk.words.lookup import Reviewed
from editor.desk.words.style import style
from editor.exchange.word_lists.reader import read_words
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted, short_day, some_words
from editor.store.house_changes import HouseEntry
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, label, named, row
from editor.ui.widgets.dialogs import Dialog, ReportBox, choose_file, form
from editor.ui.widgets.fields import Choice
from editor.ui.widgets.notices import MessagePage
from editor.ui.widgets.table import Column, Table, muted
from editor.ui.words.details import WordDetailsPane
from editor.ui.words.house_actions import CHOICE_LISTS, LIST_NAMES, HouseActions
from editor.ui.words.taste_page import TastePage
from editor.words.house import HouseList

_ENTRY_COLUMNS: list[Column[HouseEntry]] = [
    Column("Word", 116, lambda entry: entry.line.word.upper(), bold=True),
    Column("Set to", 100, lambda entry: entry.line.value or ""),
    Column(
        "By",
        120,
        lambda entry: f"{entry.editor}, {short_day(entry.at)}",
        muted,
        lambda entry: entry.at,
    ),
    Column("Reason", 60, lambda entry: entry.line.reason, muted),
]
_WORD_LISTS = "Word lists (*.txt *.csv *.tsv *.xlsx *.json *.dic);;All files (*)"
# What can be done with a file's words, by the list and the value that they would be given.
_FILE_ACTIONS = {
    (HouseList.LEXICON, "added"): "Add them to the lexicon",
    (HouseList.LEXICON, "removed"): "Remove them from the lexicon",
    **{
        (name, value): f"{LIST_NAMES[name]}: {value}"
        for name in CHOICE_LISTS
        for value in name.values
    },
}


def _outcome(reviewed: Reviewed) -> str:
    return f"{reviewed.outcome.board.state} by {reviewed.outcome.editor}"


def _move_count(reviewed: Reviewed) -> int:
    return len(reviewed.changes)


class WordsView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self._house_actions = HouseActions(self, controller)
        self._house_actions.list_changed.connect(self._show_list)
        self.search = named(QLineEdit(placeholderText="Look up any word", maxLength=30), "Word")
        self.search.textChanged.connect(self._look_up)
        self.details = WordDetailsPane(controller, self._house_actions)
        self._nothing = MessagePage([])
        self._left = QStackedWidget()
        self._left.addWidget(self._nothing)
        self._left.addWidget(self.details)

        self.house_list = Choice("House list")
        self.house_list.setMinimumWidth(170)
        self.house_list.activated.connect(self._list_entries)
        self.entries = Table(
            "The list's words", _ENTRY_COLUMNS, lambda entry: entry.line.word, many=True
        )
        self.entries.empty_text = "This list is empty. To add a word, look it up on the left."
        self.entries.picked.connect(self._entry_picked)
        self.lexicon_in_use = label(role="small", wrap=True)
        self.forget = Button("For&get", self._forget)
        load = Button(
            "From a file…",
            lambda: choose_file(self, "Choose a list of words", _WORD_LISTS, self.arrive),
        )
        self.add_pack = Button(
            "Add the modern words…",
            lambda: self._house_actions.change_lexicon(Pack.MODERN.words, add=True),
            "flat",
        )
        lists = column(
            row(self.house_list, STRETCH, self.forget, load),
            (self.entries.in_card(), 1),
            self.lexicon_in_use,
            row(self.add_pack, STRETCH),
        )

        review_columns: list[Column[Reviewed]] = [
            Column("Board", 160, self._board_name),
            Column("Outcome", 150, _outcome, muted),
            Column("Moves", 60, lambda reviewed: str(_move_count(reviewed)), order=_move_count),
        ]
        self.reviews = Table("Recent boards", review_columns, lambda reviewed: reviewed.outcome[:2])
        self.reviews.empty_text = "No board has been approved or rejected yet."
        self.moves = ReportBox("The board's moves")
        self.moves.setMinimumSize(0, 0)
        self.average = ElidedLabel("small")
        self.reviews.picked.connect(self._show_moves)
        self.tabs = named(
            QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), "Lists"
        )
        self._right = QStackedWidget()
        recent = column((self.reviews.in_card(), 3), (self.moves, 1), self.average)
        self.taste = TastePage()
        pages = {"House lists": lists, "Recent moves": recent, "Taste": column(self.taste)}
        for title, page in pages.items():
            self.tabs.addTab(title)
            self._right.addWidget(frame(page))
        self.tabs.currentChanged.connect(self._right.setCurrentIndex)
        left = column(
            row(label("Words", "title"), (self.search, 1), spacing=16), (self._left, 1), spacing=10
        )
        right = column(row(self.tabs, STRETCH), (self._right, 1), spacing=10)
        self.setLayout(row((left, 3), (right, 2), spacing=18, margins=(18, 10, 18, 10)))

    def _board_name(self, reviewed: Reviewed) -> str:
        outcome = reviewed.outcome
        day = short_day(outcome.date) if outcome.date else "Undated"
        return f"{day} {self.session.desk.catalog.label(outcome.mode)}"

    def _show_moves(self) -> None:
        reviewed = self.reviews.current
        self.moves.show_lines(reviewed.changes if reviewed else [])

    def arrive(self, subject: object) -> None:
        if isinstance(subject, Path):
            self._take_file(subject)
        elif isinstance(subject, str):
            self.search.setText(subject.upper())
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self, session: EditorSession) -> None:
        desk = session.desk
        lists = dict(LIST_NAMES)
        if not desk.house.values(HouseList.LADDER):  # Only teams that run ladders have one.
            del lists[HouseList.LADDER]
        self.house_list.offer(lists, self.house_list.value)
        self._list_entries()
        lexicon = desk.context.vocabulary.lexicon
        self.lexicon_in_use.setText(f"Boards not yet approved use {lexicon.description}.")
        self.add_pack.setVisible(not Pack.MODERN.is_added(desk))
        self.taste.show_style(style(desk))
        recent = lookup.recent_reviews(desk)
        self.reviews.show_rows(recent, select_first=True)
        mean = sum(_move_count(reviewed) for reviewed in recent) / max(len(recent), 1)
        self.average.setText(
            f"An average of {mean:.1f} moves per board, "
            f"over the last {counted(len(recent), 'board')}."
        )
        self._look_up()

    def _show_list(self, name: str) -> None:
        self.house_list.setCurrentText(LIST_NAMES[HouseList(name)])
        self._list_entries()

    def _list_entries(self) -> None:
        self.entries.show_rows(lookup.house_entries(self.session.desk, self.house_list.value))

    def _entry_picked(self) -> None:
        entry = self.entries.current
        self.forget.setEnabled(entry is not None)
        if entry and self.entries.hasFocus():
            self.search.setText(entry.line.word.upper())

    def _look_up(self) -> None:
        try:
            self.details.show_word(self.session.desk, house.read_word(self.search.text()))
        except HandcapError as error:
            advice = "See its facts, rulings and past puzzles, and change how it is treated."
            has_barely_started = len(self.search.text()) <= 1
            self._nothing.say("Type a word", advice if has_barely_started else error.message)
            self._left.setCurrentWidget(self._nothing)
        else:
            self._left.setCurrentWidget(self.details)

    def _forget(self) -> None:
        words = [entry.line.word for entry in self.entries.selected]
        self._house_actions.set_value(self.house_list.value, words, None)

    def _take_file(self, path: Path) -> None:
        """Reads a list of words, and asks what to do with them."""
        word_list = self._controller.attempt(lambda _: read_words(path))
        if word_list is None:
            return
        words = word_list.words
        contents = f"This file has {counted(len(words), 'word')}: {some_words(words, 8)}."
        remarks = ReportBox("What was not read")
        remarks.show_lines(word_list.remarks)
        action = Choice("What to do")
        action.offer(_FILE_ACTIONS, None)

        def apply() -> None:
            name, value = action.value
            if name is HouseList.LEXICON:
                self._house_actions.change_lexicon(words, add=value == "added")
            else:
                self._house_actions.set_value(name, words, value)

        body = label(contents, wrap=True), (remarks, 1), form(("&Do this", action))
        dialog = Dialog(self, path.name, *body, accept="Continue")
        remarks.setVisible(bool(word_list.remarks))
        action.setFocus()
        dialog.ask(apply)
