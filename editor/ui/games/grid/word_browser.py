"""The right side of a review: the words to check above the pool, or all the words as a table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from editor.games.grid.state import BoardState
from editor.ui.games.grid.pool_page import PoolPage
from editor.ui.games.grid.word_query import FILTERS, Query, Scope
from editor.ui.games.grid.word_table import COLUMNS, WordTable
from editor.ui.widgets.basic import STRETCH, Button, ElidedLabel, column, frame, named, row
from editor.ui.widgets.fields import Choice
from editor.ui.widgets.table import word_after

_FIRST_TAB, _SECOND_TAB = range(2)
_MORE_AT_A_TIME = 5
_MOST_ROWS_ABOVE_THE_POOL = 6


class WordBrowser(QWidget):
    """Two tabs. The first has the words to check and the pool, and the second a table with filters.

    What is shown is all in `query`. Each action makes a new query and passes it to `_apply`, which
    updates every widget to match. Filtering switches to the second tab, and clearing the filter
    then switches back. The selection is in the pool if the scope is the pool, or else in the table.
    """

    selection_changed = Signal()  # the selected word or the filter has changed

    def __init__(self, show_more: QAction) -> None:
        super().__init__()
        self.query = Query()
        self._board: BoardState | None = None
        self._scope_before_filter: Scope | None = None
        self._updating = False  # True during `_apply`, to ignore the signals that it causes
        # It only grows while a board is open, so that the pool does not move under the pointer.
        self._rows_above_the_pool = 1
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Which words")
        self.tabs.setUsesScrollButtons(False)
        self.tabs.addTab("To check")
        self.tabs.addTab("All words")
        self.tabs.currentChanged.connect(self._tab_picked)
        self.verdicts = Choice("Filter by verdict")
        self.verdicts.setMinimumWidth(140)
        self.verdicts.activated.connect(lambda: self.show_scope(self.verdicts.value))
        self.filter = named(QLineEdit(placeholderText="Filter", maxLength=25), "Filter the words")
        self.filter.setFixedWidth(140)
        self.filter.textEdited.connect(self._filter_edited)
        self.table = WordTable()
        self.table.selection_changed.connect(self._picked_in_table)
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
        self.slips = ElidedLabel("small")
        self._more = Button.of(show_more, "Show the next few", "flat")
        self._slips_row = frame(row((self.slips, 1), self._more, margins=(10, 0, 4, 0)))
        self.pool = PoolPage()
        self.pool.word_picked.connect(self._picked_in_pool)
        parts = self._filter_strip, (self.table, 1), self._slips_row
        self._table_card = frame(column(*parts, spacing=0, margins=(1, 1, 1, 4)), "card")
        self._pool_card = frame(column(self.pool, margins=(1, 1, 1, 6)), "card")
        top = row(self.tabs, STRETCH, self.verdicts, self.filter)
        self.setLayout(column(top, self._table_card, (self._pool_card, 1), spacing=6))

    # The selection

    @property
    def _is_in_pool(self) -> bool:
        return self.query.scope is Scope.POOL

    @property
    def words(self) -> list[str]:
        """The words of the list that has the selection, in its order."""
        return self.pool.words if self._is_in_pool else self.table.words

    @property
    def selected(self) -> list[str]:
        return self.pool.selected if self._is_in_pool else self.table.selected

    @property
    def current(self) -> str | None:
        """The selected word that the keyboard is on."""
        return next(iter(self.pool.selected), None) if self._is_in_pool else self.table.current

    def select(self, words: Sequence[str]) -> None:
        if self._is_in_pool:
            self.pool.select(words[0] if words else None)
            self.selection_changed.emit()
        else:
            self.table.select(words)

    def pick_in_pool(self, word: str) -> None:
        """Selects a word of the pool, as a click on it would."""
        self.pool.select(word)
        self._picked_in_pool()
        self.take_focus()

    def advance(self, order_before: list[str], acted_on: list[str]) -> None:
        """Selects the word after those that an edit has acted on."""
        word = word_after(order_before, acted_on, self.words)
        if word and self.selected != [word]:
            self.select([word])

    def take_focus(self) -> None:
        if self._is_in_pool:
            self.pool.take_focus()
        else:
            self.table.setFocus()

    def _picked_in_table(self) -> None:
        if not self._updating:
            if self._is_in_pool and self.table.selected:
                self.query = replace(self.query, scope=Scope.TO_CHECK)
                self.pool.select(None)
            self.selection_changed.emit()

    def _picked_in_pool(self) -> None:
        self.query = replace(self.query, scope=Scope.POOL)
        self.table.select([])
        self.selection_changed.emit()

    # What is shown

    def show_board(self, board: BoardState, *, is_new_board: bool) -> None:
        self._board = board
        self.tabs.setTabText(_FIRST_TAB, f"To check {len(board.to_check):,}")
        self.tabs.setTabText(_SECOND_TAB, f"All words {len(board.entries):,}")
        self.slips.setText(board.slips_text)
        self._more.setEnabled(bool(board.unasked))
        if is_new_board:
            self._scope_before_filter = None
            self._rows_above_the_pool = 1
            # Somebody must read every word that a child may meet, not only the doubtful ones.
            scope = Scope.POOL if board.mode.is_for_kids and not board.to_check else Scope.TO_CHECK
            query = Query(scope, sort=self.query.sort, descending=self.query.descending)
            self._apply(query, from_the_top=True)
        else:
            self._apply(self.query, after_edit=True)

    def show_scope(self, scope: Scope) -> None:
        self._scope_before_filter = None
        query = replace(self.query, scope=scope)
        self._apply(query if scope in FILTERS else query.unfiltered(scope), from_the_top=True)
        if not (self.tabs.hasFocus() or self.verdicts.hasFocus()):
            self.take_focus()

    def show_more(self) -> None:
        """Adds the next few riskiest words to To check, and selects the first."""
        unasked = self._board.unasked if self._board else ()
        not_yet_shown = [entry.word for entry in unasked if entry.word not in self.query.more]
        words = not_yet_shown[:_MORE_AT_A_TIME]
        self._scope_before_filter = None
        self._apply(Query(more=self.query.more.union(words)))
        if words:
            self.select(words[:1])
            self.take_focus()

    def show_tile(self, tile: int) -> None:
        """Shows only the words that use a tile, or clears the filter if it is already that tile."""
        if tile == self.query.tile:
            self.clear_filter()
        else:
            self._narrow(tile=tile, words=None)

    def show_words(self, words: Iterable[str]) -> None:
        """Shows only these words, and selects them all."""
        self._narrow(words=frozenset(words), tile=None, text="", scope=Scope.ALL)
        self.table.select(self.table.words)

    def clear_filter(self, *, focus: bool = True) -> None:
        scope = self._scope_before_filter or self.query.scope
        self._scope_before_filter = None
        self._apply(self.query.unfiltered(scope))
        if focus:
            self.take_focus()

    def _tab_picked(self, index: int) -> None:
        if not self._updating:
            self.show_scope(Scope.TO_CHECK if index == _FIRST_TAB else Scope.ALL)

    def _filter_edited(self, text: str) -> None:
        if text:
            self._narrow(text=text)
        else:
            self.clear_filter(focus=False)

    def _narrow(self, **changes: Any) -> None:
        """Filters the words. `changes` are new values for the query's fields."""
        # So few words are changed that a filter on them would nearly always find nothing.
        if self.query.scope not in FILTERS or self.query.scope is Scope.CHANGED:
            changes["scope"] = Scope.ALL
        if "scope" in changes:
            self._scope_before_filter = self._scope_before_filter or self.query.scope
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
        order, selected = self.words, self.selected
        self.query = query
        board = self._board
        if board is None:
            return
        self._updating = True
        had_focus = self.table.hasFocus() or self.pool.has_focus
        self.table.empty_text = query.empty_text(board)
        self.table.show_words(query.rows(board), board)
        self._show_tab(board)
        if self._is_in_pool:
            self.table.select([])
        self.pool.select(selected[0] if selected and self._is_in_pool else None)
        if after_edit:
            if not self.selected:
                self.advance(order, selected)
        elif from_the_top or not self.selected:
            self.select(self.words[:1])
        else:
            self.table.scrollTo(self.table.currentIndex())
        if had_focus:
            self.take_focus()
        self._updating = False
        self.selection_changed.emit()

    def _show_tab(self, board: BoardState) -> None:
        query = self.query
        is_first = query.scope not in FILTERS
        self.tabs.setCurrentIndex(_FIRST_TAB if is_first else _SECOND_TAB)
        counts = {scope: f"{scope.value} {len(scope.words(board)):,}" for scope in FILTERS}
        self.verdicts.offer(counts, query.scope)
        self.verdicts.setVisible(not is_first)
        if self.filter.text() != query.text:
            self.filter.setText(query.text)
        caption = query.describe_filter(board)
        self._filter_caption.setText(caption)
        self._filter_strip.setVisible(bool(caption))
        self._slips_row.setVisible(is_first)
        self._pool_card.setVisible(is_first)
        if is_first:
            rows = min(len(self.table.words), _MOST_ROWS_ABOVE_THE_POOL)
            self._rows_above_the_pool = max(rows, self._rows_above_the_pool)
            self.pool.show_board(board)
        self.table.hold_height(self._rows_above_the_pool if is_first else None)
        self._table_card.updateGeometry()  # Qt would keep the card's old height until later.
