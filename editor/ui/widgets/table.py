"""A plain table of values, for the views that list things."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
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
    """The word to select after an edit: the next in the order `before` it, or else the previous.

    `acted_on` is in the order of `before`.
    """
    last = before.index(acted_on[-1]) if acted_on else -1
    order = chain(islice(before, last + 1, None), reversed(before[: last + 1]), remaining)
    return next(filter(set(remaining).__contains__, order), None)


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
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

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
        spans = self.selectionModel().selection()
        ranges = (spans.at(index) for index in range(spans.count()))
        return sorted({row for span in ranges for row in range(span.top(), span.bottom() + 1)})

    def select_rows(self, rows: Sequence[int], current: int | None, *, scroll: bool = True) -> None:
        model, selection = self.model(), QItemSelection()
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
    heading: str
    width: int
    text: Callable[[RowT], str]
    tone: Callable[[RowT], str] = lambda row: "text"  # the name of one of the theme's colours
    order: Callable[[RowT], Any] | None = None  # to sort by, if not by its text
    bold: bool = False


def muted(_row: object) -> str:
    return "muted"


class _Model(QAbstractTableModel):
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
        row, cell = self.rows[index.row()], self._columns[index.column()]
        if role == _Role.DisplayRole:
            return cell.text(row)
        if role == _Role.ToolTipRole:
            return tooltip(cell.text(row))
        if role == _Role.ForegroundRole:
            return theme.colour(cell.tone(row))
        if role == _Role.AccessibleTextRole and index.column() == 0:
            # The keyboard moves down the first column, so that cell speaks for its row.
            cells = ((each.heading, each.text(row)) for each in self._columns)
            return ", ".join(f"{heading} {text}".strip() for heading, text in cells if text)
        return theme.font(13, bold=True) if role == _Role.FontRole and cell.bold else None


class Table(RowTable, Generic[RowT]):
    """A sortable table of Python values. Its selection survives new rows, by their `key`."""

    picked = Signal()  # the selection has changed, or what is in it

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
        self._columns, self._key = columns, key
        self._given: Sequence[RowT] = ()
        self._is_filling = False
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if many else modes.SingleSelection)
        for index, cell in enumerate(columns):
            self.horizontalHeader().resizeSection(index, cell.width)
        self.horizontalHeader().sortIndicatorChanged.connect(lambda: self.show_rows(self._given))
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
        rows, row = self.selected_rows, self.currentIndex().row()
        return self.rows[row if row in rows else rows[0]] if rows else None

    def show_rows(self, rows: Sequence[RowT], *, select_first: bool = False) -> None:
        keys, header = [self._key(row) for row in self.selected], self.horizontalHeader()
        self._given, scrolled = rows, self.verticalScrollBar().value()
        if header.sortIndicatorSection() in range(len(self._columns)):
            cell = self._columns[header.sortIndicatorSection()]
            is_descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            rows = sorted(rows, key=cell.order or cell.text, reverse=is_descending)
        self._is_filling = True
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        if not self.select(keys, scroll=False) and select_first and rows:
            self.select_rows([0], 0, scroll=False)
        self.verticalScrollBar().setValue(scrolled)
        self._is_filling = False
        self.picked.emit()

    def select(self, keys: Sequence[Hashable], *, scroll: bool = True) -> bool:
        wanted = set(keys)
        rows = [number for number, row in enumerate(self.rows) if self._key(row) in wanted]
        self.select_rows(rows, rows[0] if rows else None, scroll=scroll)
        return bool(rows)

    def _selection_changed(self) -> None:
        if not self._is_filling:
            self.picked.emit()
