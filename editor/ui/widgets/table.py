"""Tables for the views that list things.

`Table` is the one to use: give it `Column`s, then a list of Python values, one for each row.
`RowTable` is the look and the row selection alone, for a table that has a model of its own.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, column, frame, label, styled, tooltip
from editor.ui.widgets.theme import CENTRE, LEFT

RowT = TypeVar("RowT")
NO_PARENT = QModelIndex()
ROW_HEIGHT = 27
_Role = Qt.ItemDataRole


def word_after(
    before: Sequence[str], acted_on: Sequence[str], remaining: Sequence[str]
) -> str | None:
    """Returns the word to select after an edit, or None if the list is now empty.

    `before` and `remaining` are the list's words before and after the edit. `acted_on` are the
    edited words, in the order of `before`. The choice is the first word that is still in the list,
    looking down from the last edited word, then up from it, and then among any new words.
    """
    start = before.index(acted_on[-1]) + 1 if acted_on else 0
    candidates = chain(before[start:], reversed(before[:start]), remaining)
    still_there = set(remaining)
    return next((word for word in candidates if word in still_there), None)


class RowTable(QTableView):
    """A table that selects whole rows, and shows `empty_text` while it has none."""

    def __init__(self, name: str, model: QAbstractTableModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        styled(self, "table", name)
        model.setParent(self)
        self.setModel(model)
        self._placeholder = label(role="muted", wrap=True)
        self._placeholder.setAlignment(CENTRE)
        self.viewport().setLayout(column(self._placeholder, margins=(24, 0, 24, 0)))
        model.modelReset.connect(self._update_placeholder)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)  # -1 is no column: unsorted.

    @property
    def empty_text(self) -> str:
        return self._placeholder.text()

    @empty_text.setter
    def empty_text(self, text: str) -> None:
        self._placeholder.setText(text)
        self._update_placeholder()

    def _update_placeholder(self) -> None:
        is_empty = not self.model().rowCount()
        self._placeholder.setVisible(is_empty)
        self.setAccessibleDescription(self.empty_text if is_empty else "")

    @property
    def selected_rows(self) -> list[int]:
        """The numbers of the selected rows, from the top down."""
        selection = self.selectionModel().selection()
        rows: set[int] = set()
        for index in range(selection.count()):
            span = selection.at(index)
            rows.update(range(span.top(), span.bottom() + 1))
        return sorted(rows)

    @property
    def current_row(self) -> int | None:
        """The keyboard's row if it is selected, else the first selected row, else None."""
        selected = self.selected_rows
        if not selected:
            return None
        row = self.currentIndex().row()
        return row if row in selected else selected[0]

    def select_rows(self, rows: Sequence[int], current: int | None, *, scroll: bool = True) -> None:
        """Selects exactly these rows, and puts the keyboard on the `current` one."""
        model = self.model()
        selection = QItemSelection()
        for row in rows:
            selection.select(model.index(row, 0), model.index(row, model.columnCount() - 1))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if current is not None:
            index = model.index(current, 0)
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            if scroll:
                self.scrollTo(index)

    def keyboardSearch(self, search: str) -> None:
        """Does nothing: letters are commands, so a stray one must not jump to another row."""


@dataclass(frozen=True)
class Column(Generic[RowT]):
    """One column of a `Table`. Its functions are given a row's value."""

    heading: str
    width: int
    text: Callable[[RowT], str]
    tone: Callable[[RowT], str] = lambda row: "text"  # the name of one of the theme's colours
    order: Callable[[RowT], Any] | None = None  # the sort key; None sorts by the text
    bold: bool = False


def muted(_row: object) -> str:
    """A `Column.tone` that shows every row in the muted colour."""
    return "muted"


class _Model(QAbstractTableModel):
    """Presents a list of values to Qt as cells.

    Qt calls `data` for each cell that it draws, once for each "role": the text, the colour, the
    tooltip and so on. The cell's `Column` works out the answer from the row's value, so nothing is
    stored for a cell. None asks for Qt's default.
    """

    def __init__(self, columns: Sequence[Column[Any]]) -> None:
        super().__init__()
        self._columns = columns
        self.rows: Sequence[Any] = ()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        is_heading = role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self._columns[section].heading if is_heading else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        row = self.rows[index.row()]
        col = self._columns[index.column()]
        if role == _Role.DisplayRole:
            return col.text(row)
        if role == _Role.ToolTipRole:
            return tooltip(col.text(row))
        if role == _Role.ForegroundRole:
            return theme.colour(col.tone(row))
        if role == _Role.FontRole and col.bold:
            return theme.font(13, bold=True)
        if role == _Role.AccessibleTextRole and index.column() == 0:
            # The keyboard moves down the first column, so a screen reader gets the whole row there.
            cells = ((col.heading, col.text(row)) for col in self._columns)
            return ", ".join(f"{heading} {text}".strip() for heading, text in cells if text)
        return None


class Table(RowTable, Generic[RowT]):
    """A table of Python values, one for each row, which a click on a heading sorts.

    `key` identifies a row, so that it stays selected when the rows are replaced or sorted. `many`
    lets the user select several rows.
    """

    picked = Signal()  # the selection has changed, or the rows have been replaced

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[RowT]],
        key: Callable[[RowT], Hashable],
        *,
        many: bool = False,
    ) -> None:
        model = _Model(columns)
        super().__init__(name, model)
        self._model = model
        self._columns = columns
        self._key = key
        self._unsorted: Sequence[RowT] = ()
        self._is_filling = False
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if many else modes.SingleSelection)
        for index, col in enumerate(columns):
            self.horizontalHeader().resizeSection(index, col.width)
        self.horizontalHeader().sortIndicatorChanged.connect(lambda: self.show_rows(self._unsorted))
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    def in_card(self) -> QFrame:
        return frame(column(self), "card")

    @property
    def rows(self) -> Sequence[RowT]:
        return self._model.rows

    @property
    def selected(self) -> list[RowT]:
        return [self.rows[row] for row in self.selected_rows]

    @property
    def current(self) -> RowT | None:
        row = self.current_row
        return None if row is None else self.rows[row]

    def show_rows(self, rows: Sequence[RowT], *, select_first: bool = False) -> None:
        """Replaces the rows, keeping the sort, the selection and the scroll position.

        With `select_first`, the first row is selected if no selected row is left. `picked` is
        emitted once, at the end.
        """
        selected_keys = [self._key(row) for row in self.selected]
        scroll_position = self.verticalScrollBar().value()
        self._unsorted = rows
        header = self.horizontalHeader()
        if header.sortIndicatorSection() in range(len(self._columns)):
            sort_column = self._columns[header.sortIndicatorSection()]
            is_descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            rows = sorted(rows, key=sort_column.order or sort_column.text, reverse=is_descending)
        self._is_filling = True
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        has_selection = self.select(selected_keys, scroll=False)
        if select_first and rows and not has_selection:
            self.select_rows([0], 0, scroll=False)
        self.verticalScrollBar().setValue(scroll_position)
        self._is_filling = False
        self.picked.emit()

    def select(self, keys: Sequence[Hashable], *, scroll: bool = True) -> bool:
        """Selects the rows that have these keys, and returns whether there were any."""
        wanted = set(keys)
        rows = [number for number, row in enumerate(self.rows) if self._key(row) in wanted]
        self.select_rows(rows, rows[0] if rows else None, scroll=scroll)
        return bool(rows)

    def _selection_changed(self) -> None:
        if not self._is_filling:
            self.picked.emit()
