"""The table of words: its model, how a row is drawn, and its selection."""

import math
from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from editor.games.grid.entries import Entry
from editor.ui import theme
from editor.ui.panels.grid.word_query import Column
from editor.ui.widgets import CENTRE, LEFT, RIGHT, Index, draw_text, fill_rounded, styled, tooltip
from editor.words.verdict import Verdict

COLUMNS = list(Column)
_WIDTHS = (122, 84, 116, 44, 44)
_MARKS = {Verdict.LISTED: "●", Verdict.BONUS: "○", Verdict.DISCARD: "✗"}
_BAR = 34
_NO_PARENT = QModelIndex()


def rank_text(entry: Entry) -> str:
    return f"{entry.facts.rank:,}" if entry.facts.rank else "none"


class _WordModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.rows: Sequence[Entry] = ()
        self.featured: str | None = None

    def show(self, rows: Sequence[Entry], featured: str | None) -> None:
        self.beginResetModel()
        self.rows, self.featured = rows, featured
        self.endResetModel()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        return (
            COLUMNS[section].value
            if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
            else None
        )

    def text(self, entry: Entry, column: Column) -> str:
        match column:
            case Column.WORD:
                return entry.word.upper()
            case Column.VERDICT:
                return entry.verdict.title()
            case Column.RANK:
                return rank_text(entry)
            case Column.LENGTH:
                return str(len(entry.word))
            case Column.POINTS:
                return str(entry.points)
            case Column.REASON:
                return (
                    "Word of the Day"
                    if entry.word == self.featured and not entry.changed
                    else entry.reason
                )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        entry, column = self.rows[index.row()], COLUMNS[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and column in (Column.WORD, Column.REASON):
            return tooltip(self.text(entry, column))
        return self.text(entry, column) if role == Qt.ItemDataRole.DisplayRole else None


class _WordDelegate(QStyledItemDelegate):
    def __init__(self, model: _WordModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, column, colours = (
            self._model.rows[index.row()],
            COLUMNS[index.column()],
            theme.colours(),
        )
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.accent_soft))
        area, text = option.rect.adjusted(10, 0, -2, 0), self._model.text(entry, column)
        if column is Column.WORD:
            if entry.changed:
                fill_rounded(
                    painter,
                    QRect(option.rect.left() + 2, area.top() + 5, 3, area.height() - 10),
                    colours.accent,
                    1.5,
                )
            draw_text(
                painter,
                area,
                text + " ★" * (entry.word == self._model.featured),
                colours.text,
                bold=True,
            )
        elif column is Column.VERDICT:
            colour = {Verdict.LISTED: colours.accent, Verdict.DISCARD: colours.danger}.get(
                entry.verdict, colours.muted
            )
            draw_text(painter, area, _MARKS[entry.verdict], colour, 11)
            draw_text(painter, area.adjusted(17, 0, 0, 0), text, colours.text)
        elif column is Column.RANK:
            self._paint_rank(painter, area, entry)
        else:
            marked = column is Column.REASON and entry.changed
            draw_text(painter, area, text, colours.accent if marked else colours.muted)

    def _paint_rank(self, painter: QPainter, area: QRect, entry: Entry) -> None:
        colours = theme.colours()
        track = QRect(area.left(), area.center().y() - 1, _BAR, 4)
        fill_rounded(painter, track, colours.edge, 2)
        if rank := entry.facts.rank:
            # Full at rank 300 and empty at 300,000, where wordfreq's list ends.
            track.setWidth(round(_BAR * min(max(math.log10(300_000 / rank) / 3, 0.08), 1)))
            fill_rounded(painter, track, colours.accent, 2)
        draw_text(
            painter, area.adjusted(_BAR, 0, -8, 0), rank_text(entry), colours.muted, alignment=RIGHT
        )


class WordTable(QTableView):
    moved_on = Signal()  # the selection changed

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        styled(self, "bare", "Words")
        self.empty_text = ""
        self._model = _WordModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_WordDelegate(self._model))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(27)
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        for index, width in enumerate(_WIDTHS):
            header.resizeSection(index, width)
        self.selectionModel().selectionChanged.connect(self.moved_on)
        self.selectionModel().currentChanged.connect(self.moved_on)

    @property
    def words(self) -> list[str]:
        return [entry.word for entry in self._model.rows]

    @property
    def selected(self) -> list[str]:
        spans = self.selectionModel().selection()
        rows = {
            row
            for index in range(spans.count())
            for row in range(spans.at(index).top(), spans.at(index).bottom() + 1)
        }
        return [self._model.rows[row].word for row in sorted(rows)]

    @property
    def current(self) -> str | None:
        """The selected word that the keyboard is on."""
        selected, index = self.selected, self.currentIndex()
        word = self._model.rows[index.row()].word if index.isValid() else None
        return word if word in selected else next(iter(selected), None)

    def show_rows(self, rows: Sequence[Entry], featured: str | None) -> None:
        """The selection survives, as far as its words do."""
        selected, current, scroll = self.selected, self.current, self.verticalScrollBar().value()
        self._model.show(rows, featured)
        self.select(selected, current, scroll=False)
        self.verticalScrollBar().setValue(scroll)

    def select(
        self, words: Sequence[str], current: str | None = None, *, scroll: bool = True
    ) -> None:
        rows = {entry.word: row for row, entry in enumerate(self._model.rows)}
        present = [word for word in words if word in rows]
        selection = QItemSelection()
        for word in present:
            selection.select(
                self._model.index(rows[word], 0), self._model.index(rows[word], len(COLUMNS) - 1)
            )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if present:
            index = self._model.index(
                rows[current if current and current in present else present[0]], 0
            )
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            if scroll:
                self.scrollTo(index)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, so a stray one must not jump to another word."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rows:
            with QPainter(self.viewport()) as painter:
                draw_text(
                    painter,
                    self.viewport().rect(),
                    self.empty_text,
                    theme.colours().muted,
                    alignment=CENTRE,
                )
