"""The tabs, the filter and the table together: a way to look through a board's words."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from editor.games.grid.state import BoardState
from editor.ui.games.grid.pool_page import PoolPage
from editor.ui.games.grid.word_query import Query, Tab
from editor.ui.games.grid.word_table import COLUMNS, WordTable
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, named, row
from editor.ui.widgets.table import word_after
from editor.words.verdict import Audience

_TABS = tuple(Tab)
_COUNTED_TABS = _TABS[:-1]  # Pool, the last, would only repeat the count on All.
_MORE_AT_A_TIME = 5
_TAB_PADDING = 13  # what the style sheet puts beside a tab's text


class WordTabs(QTabBar):
    """Tabs with word counts.

    A tab keeps room for the largest count that it has had on this board, and for two digits at
    least, so that moving a word seldom shifts the tabs under the pointer.
    """

    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        named(self, "Which words")
        self._largest_count = dict.fromkeys(Tab, 0)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for tab in Tab:
            self.addTab(tab.value)

    def show_counts(self, board: BoardState, *, is_new_board: bool) -> None:
        for index, tab in enumerate(_COUNTED_TABS):
            count = len(tab.words(board))
            self._largest_count[tab] = (
                count if is_new_board else max(count, self._largest_count[tab])
            )
            self.setTabText(index, f"{tab.value} {count:,}")

    def tabSizeHint(self, index: int) -> QSize:
        tab = _TABS[index]
        widest = tab.value
        if tab in _COUNTED_TABS:
            # Measure zeros, so that the width does not depend on which digits the count has.
            widest += " " + re.sub(r"\d", "0", f"{self._largest_count[tab]:02,}")
        width = self.fontMetrics().horizontalAdvance(widest) + _TAB_PADDING
        return QSize(width, super().tabSizeHint(index).height())


class WordBrowser(QWidget):
    """The tabs and the filter, over the word table or the Pool page.

    All of its state is in `query`. Each action makes a new query and passes it to `_apply`, which
    updates every widget to match. Filtering may switch to the All tab, and clearing the filter
    then switches back.
    """

    selection_changed = Signal()  # the selected word or the filter has changed

    def __init__(self, show_more: QAction) -> None:
        super().__init__()
        self.query = Query()
        self._board: BoardState | None = None
        self._tab_before_filter: Tab | None = None
        self._updating = False  # True during `_apply`, to ignore the signals that it causes
        self.tabs = WordTabs()
        self.tabs.currentChanged.connect(self._tab_picked)
        self.filter = named(QLineEdit(placeholderText="Filter", maxLength=25), "Filter the words")
        self.filter.setMinimumWidth(64)
        self.filter.setMaximumWidth(200)
        self.filter.textEdited.connect(self._filter_edited)
        self.table = WordTable()
        self.table.selection_changed.connect(self._word_picked)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._sort)
        self.filter.returnPressed.connect(self.take_focus)
        down = QShortcut(QKeySequence("Down"), self.filter)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self.take_focus)
        self._filter_caption = ElidedLabel("caption")
        self.show_all = Button("Show all", self.clear_filter, "flat", "Esc")
        self._filter_strip = frame(
            row((self._filter_caption, 1), self.show_all, margins=(10, 2, 4, 0))
        )
        self._filter_strip.hide()
        # The table holds the selection even while it is hidden and the Pool page is shown.
        self.pool = PoolPage()
        self.pool.word_picked.connect(lambda word: self.table.select([word]))
        self.slips = ElidedLabel("small")
        more = Button.of(show_more, "Show the next few", "flat")
        self._slips_row = frame(row((self.slips, 1), more, margins=(10, 0, 4, 0)))
        parts = self._filter_strip, (self.table, 1), (self.pool, 1), self._slips_row
        card = frame(column(*parts, spacing=0, margins=(1, 1, 1, 6)), "card")
        self.setLayout(
            column(row(self.tabs, STRETCH, (self.filter, 4), spacing=0), (card, 1), spacing=6)
        )

    def show_board(self, board: BoardState, *, is_new_board: bool) -> None:
        self._board = board
        self.tabs.show_counts(board, is_new_board=is_new_board)
        self.slips.setText(board.slips_text)
        if is_new_board:
            self._tab_before_filter = None
            # Somebody must read every word that a child may meet, not only the doubtful ones.
            tab = Tab.POOL if board.mode.audience is Audience.KIDS else Tab.TO_CHECK
            query = Query(tab, sort=self.query.sort, descending=self.query.descending)
            self._apply(query, from_the_top=True)
        else:
            self._apply(self.query, after_edit=True)

    def show_tab(self, tab: Tab) -> None:
        self._tab_before_filter = None
        self._apply(replace(self.query, tab=tab), from_the_top=True)
        if not self.tabs.hasFocus():
            self.take_focus()

    def take_focus(self) -> None:
        if self.query.tab is Tab.POOL:
            self.pool.take_focus()
        else:
            self.table.setFocus()

    def show_more(self) -> None:
        """Adds the next few riskiest words to To check, and selects the first."""
        unasked = self._board.unasked if self._board else ()
        not_yet_shown = [entry.word for entry in unasked if entry.word not in self.query.more]
        words = not_yet_shown[:_MORE_AT_A_TIME]
        self._tab_before_filter = None
        self._apply(Query(more=self.query.more.union(words)))
        if words:
            self.reveal(words[0], Tab.TO_CHECK)

    def show_tile(self, tile: int) -> None:
        """Shows only the words that use a tile, or clears the filter if it is already that tile."""
        if tile == self.query.tile:
            self.clear_filter()
        else:
            self._narrow(tile=tile, words=None)

    def show_words(self, words: Iterable[str]) -> None:
        """Shows only these words, and selects them all."""
        self._narrow(words=frozenset(words), tile=None, text="", tab=Tab.ALL)
        self.table.select(self.table.words)

    def reveal(self, word: str, tab: Tab) -> None:
        """Selects a word, on the given tab if it is not among those shown."""
        if word not in self.table.words:
            self._tab_before_filter = None
            self._apply(replace(self.query, tab=tab, text="", tile=None, words=None))
        self.table.select([word])
        self.take_focus()

    def clear_filter(self, *, focus: bool = True) -> None:
        tab = self._tab_before_filter or self.query.tab
        self._tab_before_filter = None
        self._apply(replace(self.query, tab=tab, text="", tile=None, words=None))
        if focus:
            self.take_focus()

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
            self.pool.select(self.table.current)
            self.selection_changed.emit()

    def _filter_edited(self, text: str) -> None:
        if text:
            self._narrow(text=text)
        else:
            self.clear_filter(focus=False)

    def _narrow(self, **changes: Any) -> None:
        """Filters the words. `changes` are new values for the query's fields."""
        # These tabs have so few words that a filter on them would nearly always find nothing.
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

    def _apply(self, query: Query, *, from_the_top: bool = False, after_edit: bool = False) -> None:
        """Shows a query's words, keeping the selection where it can.

        `from_the_top` selects the first word instead. With `after_edit`, the list stays where it
        is scrolled to, and if the selected words have left it, the next word is selected.
        """
        self.query = query
        board = self._board
        if board is None:
            return
        self._updating = True
        self.tabs.setCurrentIndex(_TABS.index(query.tab))
        if self.filter.text() != query.text:
            self.filter.setText(query.text)
        caption = query.describe_filter(board)
        self._filter_caption.setText(caption)
        self._filter_strip.setVisible(bool(caption))
        self.table.empty_text = query.empty_text(board)
        order = self.table.words
        selected = self.table.selected
        self.table.show_words(query.rows(board), board)
        if after_edit and not self.table.selected:
            self.advance(order, selected)
        elif from_the_top or not self.table.selected:
            self.table.select(self.table.words[:1])
        elif not after_edit:
            self.table.scrollTo(self.table.currentIndex())
        self._show_page(board)
        self._updating = False
        self.selection_changed.emit()

    def _show_page(self, board: BoardState) -> None:
        is_pool = self.query.tab is Tab.POOL
        word_lists = (self.table, self.pool.listed, self.pool.bonus)
        had_focus = any(word_list.hasFocus() for word_list in word_lists)
        self.pool.setVisible(is_pool)
        self.table.setVisible(not is_pool)
        self._slips_row.setVisible(self.query.tab is Tab.TO_CHECK and bool(board.unasked))
        if is_pool:
            self.pool.show_words(self.table.words, board)
            self.pool.select(self.table.current)
        if had_focus:
            self.take_focus()
