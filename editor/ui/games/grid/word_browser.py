"""The tabs, the filter and the table together: a way to look through a board's words."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from editor.games.grid.state import BoardState
from editor.ui.games.grid.word_query import Query, Tab
from editor.ui.games.grid.word_table import COLUMNS, WordTable
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, named, row
from editor.ui.widgets.table import word_after

_TABS = tuple(Tab)
_TAB_PADDING = 13  # what the style sheet puts beside a tab's text


class WordTabs(QTabBar):
    """Tabs with word counts. On one board a tab never narrows, so that the tabs stay put."""

    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        named(self, "Which words")
        self._largest = dict.fromkeys(Tab, 0)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for tab in Tab:
            self.addTab(tab.value)

    def show_counts(self, board: BoardState, *, is_another: bool) -> None:
        for index, tab in enumerate(Tab):
            count = len(tab.words(board))
            self._largest[tab] = count if is_another else max(count, self._largest[tab])
            self.setTabText(index, f"{tab.value} {count:,}")

    def tabSizeHint(self, index: int) -> QSize:
        tab = _TABS[index]
        widest = re.sub(r"\d", "0", f"{tab.value} {self._largest[tab]:02,}")
        width = self.fontMetrics().horizontalAdvance(widest) + _TAB_PADDING
        return QSize(width, super().tabSizeHint(index).height())


class WordBrowser(QWidget):
    selection_changed = Signal()  # the selected word, or the filter that it is seen through

    def __init__(self) -> None:
        super().__init__()
        self.query = Query()
        self._board: BoardState | None = None
        self._tab_before_filter: Tab | None = None
        self._updating = False
        self.tabs = WordTabs()
        self.tabs.currentChanged.connect(self._tab_picked)
        self.filter = named(QLineEdit(placeholderText="Filter", maxLength=25), "Filter the words")
        self.filter.setMinimumWidth(64)
        self.filter.setMaximumWidth(200)
        self.filter.textEdited.connect(
            lambda text: self._narrow(text=text) if text else self.clear_filter(focus=False)
        )
        self.table = WordTable()
        self.table.selection_changed.connect(self._word_picked)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._sort)
        self.filter.returnPressed.connect(self.table.setFocus)
        down = QShortcut(QKeySequence("Down"), self.filter)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self.table.setFocus)
        self._narrowed_to = ElidedLabel("caption")
        self.show_all = Button("Show all", self.clear_filter, "flat", "Esc")
        self._strip = frame(row((self._narrowed_to, 1), self.show_all, margins=(10, 2, 4, 0)))
        self._strip.hide()
        card = frame(column(self._strip, (self.table, 1), spacing=0, margins=(1, 1, 1, 6)), "card")
        self.setLayout(
            column(row(self.tabs, STRETCH, (self.filter, 4), spacing=0), (card, 1), spacing=6)
        )

    def show_board(self, board: BoardState, *, is_another: bool) -> None:
        self._board = board
        self.tabs.show_counts(board, is_another=is_another)
        if is_another:
            self._tab_before_filter = None
            self._apply(
                Query(sort=self.query.sort, descending=self.query.descending), from_the_top=True
            )
        else:
            self._apply(self.query, in_place=True)

    def show_tab(self, tab: Tab) -> None:
        self._tab_before_filter = None
        self._apply(replace(self.query, tab=tab), from_the_top=True)
        if not self.tabs.hasFocus():
            self.table.setFocus()

    def show_tile(self, tile: int) -> None:
        if tile == self.query.tile:
            self.clear_filter()
        else:
            self._narrow(tile=tile, words=None)

    def show_words(self, words: Iterable[str]) -> None:
        self._narrow(words=frozenset(words), tile=None, text="", tab=Tab.ALL)
        self.table.select(self.table.words)

    def reveal(self, word: str, tab: Tab) -> None:
        """Selects a word, on the given tab if it is not among those shown."""
        if word not in self.table.words:
            self._tab_before_filter = None
            self._apply(replace(self.query, tab=tab, text="", tile=None, words=None))
        self.table.select([word])
        self.table.setFocus()

    def clear_filter(self, *, focus: bool = True) -> None:
        tab, self._tab_before_filter = self._tab_before_filter or self.query.tab, None
        self._apply(replace(self.query, tab=tab, text="", tile=None, words=None))
        if focus:
            self.table.setFocus()

    def advance(self, order_before: list[str], acted_on: list[str]) -> None:
        """Selects the word after those that an edit has acted on."""
        word = word_after(order_before, acted_on, self.table.words)
        if word and self.table.selected != [word]:
            self.table.select([word])

    def _tab_picked(self, index: int) -> None:
        if not self._updating:
            self.show_tab(_TABS[index])

    def _word_picked(self) -> None:
        if not self._updating:
            self.selection_changed.emit()

    def _narrow(self, **changes: Any) -> None:
        # A filter on the few words to check would nearly always find nothing.
        if self.query.tab in (Tab.TO_CHECK, Tab.CHANGED):
            changes["tab"] = Tab.ALL
        if "tab" in changes:
            self._tab_before_filter = self._tab_before_filter or self.query.tab
        self._apply(replace(self.query, **changes), from_the_top=True)

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        sort = COLUMNS[section] if section >= 0 else None
        self._apply(
            replace(self.query, sort=sort, descending=order is Qt.SortOrder.DescendingOrder),
            from_the_top=True,
        )

    def _apply(self, query: Query, *, from_the_top: bool = False, in_place: bool = False) -> None:
        """Shows a query's words. With `in_place`, the word after one that has gone is selected."""
        board, self.query = self._board, query
        if board is None:
            return
        self._updating = True
        self.tabs.setCurrentIndex(_TABS.index(query.tab))
        if self.filter.text() != query.text:
            self.filter.setText(query.text)
        caption = query.describe_filter(board)
        self._narrowed_to.setText(caption)
        self._strip.setVisible(bool(caption))
        self.table.empty_text = query.empty_text(board)
        order, selected = self.table.words, self.table.selected
        self.table.show_words(query.rows(board), board)
        if in_place and not self.table.selected:
            self.advance(order, selected)
        elif from_the_top or not self.table.selected:
            self.table.select(self.table.words[:1])
        elif not in_place:
            self.table.scrollTo(self.table.currentIndex())
        self._updating = False
        self.selection_changed.emit()
