"""A plain table of values, for the views that list things."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, column, frame, styled, tooltip
from editor.ui.widgets.theme import CENTRE, LEFT

RowT = TypeVar("RowT")
NO_PARENT = QModelIndex()
ROW_HEIGHT = 27
_Role = Qt.ItemDataRole


class RowTable(QTableView):
    """Whole rows of a fixed height, with something to say when there are none."""

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        styled(self, "bare", name)
        self.empty_text = ""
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

    def make_sortable(self) -> None:
        header = self.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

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
        """Letters are commands here, so a stray one must not jump to another row."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colours().muted))
                area = self.viewport().rect().adjusted(24, 0, -24, 0)
                painter.drawText(area, int(CENTRE) | Qt.TextFlag.TextWordWrap, self.empty_text)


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
    def __init__(self, parent: QTableView, columns: Sequence[Column[Any]]) -> None:
        super().__init__(parent)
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
            return QColor(getattr(theme.colours(), cell.tone(row)))
        return theme.font(13, bold=True) if role == _Role.FontRole and cell.bold else None


class Table(RowTable, Generic[RowT]):
    picked = Signal()  # the selection has changed, or what is in it

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[RowT]],
        key: Callable[[RowT], Hashable],
        *,
        many: bool = False,
    ) -> None:
        """The selection survives new rows, by their `key`."""
        super().__init__(name)
        styled(self, "table")
        self._columns, self._key = columns, key
        self._given: Sequence[RowT] = ()
        self._is_filling = False
        self._model = _Model(self, columns)
        self.setModel(self._model)
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if many else modes.SingleSelection)
        self.make_sortable()
        for index, cell in enumerate(columns):
            self.horizontalHeader().resizeSection(index, cell.width)
        self.horizontalHeader().sortIndicatorChanged.connect(lambda: self.show_rows(self._given))
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    def in_card(self) -> QFrame:
        return frame(column(self, margins=(1, 1, 1, 6)), "card")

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
