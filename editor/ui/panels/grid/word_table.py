"""The table of words: its model, how a row is drawn, and its selection."""

import math
from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from editor.games.grid.entries import Entry
from editor.ui import theme
from editor.ui.panels.grid.word_query import Column
from editor.ui.table import NO_PARENT, RowTable
from editor.ui.widgets import RIGHT, Index, draw_text, fill_rounded, tooltip
from editor.words.verdict import Verdict

COLUMNS = list(Column)
_WIDTHS = (122, 84, 116, 44, 44)
_MARKS = {Verdict.LISTED: "●", Verdict.BONUS: "○", Verdict.DISCARD: "✗"}
_BAR = 34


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

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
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


class WordTable(RowTable):
    moved_on = Signal()  # the selection changed

    def __init__(self) -> None:
        super().__init__("Words")
        self._model = _WordModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_WordDelegate(self._model))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.make_sortable()
        for index, width in enumerate(_WIDTHS):
            self.horizontalHeader().resizeSection(index, width)
        self.selectionModel().selectionChanged.connect(self.moved_on)
        self.selectionModel().currentChanged.connect(self.moved_on)

    @property
    def words(self) -> list[str]:
        return [entry.word for entry in self._model.rows]

    @property
    def selected(self) -> list[str]:
        return [self._model.rows[row].word for row in self.selected_rows]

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
        focus = current if current in present else next(iter(present), None)
        self.select_rows([rows[word] for word in present], rows.get(focus or ""), scroll=scroll)
