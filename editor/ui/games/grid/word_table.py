"""The table of words: its model, how a row is drawn, and its selection."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress, count, islice

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QTableView, QWidget

from editor.games.grid.entries import Entry
from editor.games.grid.state import BoardState
from editor.ui.games.grid.word_query import Column
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, tooltip
from editor.ui.widgets.painting import ScrollBar, covers_itself, draw_text, fill_rounded, ink
from editor.ui.widgets.pictures import Pictures
from editor.ui.widgets.table import NO_PARENT, ROW_HEIGHT, RowTable
from editor.ui.widgets.theme import RIGHT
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
        self.words: list[str] = []
        self.entries: Mapping[str, Entry] = {}
        self.featured: str | None = None

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.words)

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
        entry, column = self.entries[self.words[index.row()]], COLUMNS[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and column in (Column.WORD, Column.REASON):
            return tooltip(self.text(entry, column))
        return self.text(entry, column) if role == Qt.ItemDataRole.DisplayRole else None


def _paint_cell(cell: QRect, entry: Entry, column: Column, text: str, painter: QPainter) -> None:
    colours, area = theme.colours(), cell.adjusted(10, 0, -2, 0)
    if column is Column.WORD:
        if entry.changed:
            bar = QRect(cell.left() + 2, area.top() + 5, 3, area.height() - 10)
            fill_rounded(painter, bar, colours.accent, 1.5)
        draw_text(painter, area, text, colours.text, bold=True)
    elif column is Column.VERDICT:
        tones = {Verdict.LISTED: colours.accent, Verdict.DISCARD: colours.danger}
        draw_text(painter, area, _MARKS[entry.verdict], tones.get(entry.verdict, colours.muted), 11)
        draw_text(painter, area.adjusted(17, 0, 0, 0), text, colours.text)
    elif column is Column.RANK:
        track = QRect(area.left(), area.center().y() - 1, _BAR, 4)
        fill_rounded(painter, track, colours.edge, 2)
        if rank := entry.facts.rank:
            # Full at rank 300 and empty at 300,000, where wordfreq's list ends.
            track.setWidth(round(_BAR * min(max(math.log10(300_000 / rank) / 3, 0.08), 1)))
            fill_rounded(painter, track, colours.accent, 2)
        draw_text(painter, area.adjusted(_BAR, 0, -8, 0), text, colours.muted, alignment=RIGHT)
    else:
        is_marked = column is Column.REASON and entry.changed
        draw_text(painter, area, text, colours.accent if is_marked else colours.muted)


class WordTable(RowTable):
    moved_on = Signal()  # the selection changed

    def __init__(self) -> None:
        super().__init__("Words")
        self.setVerticalScrollBar(ScrollBar())
        clear_of_the_corner = QWidget()  # of the card, which the bar would paint over
        clear_of_the_corner.setFixedHeight(8)
        self.addScrollBarWidget(clear_of_the_corner, Qt.AlignmentFlag.AlignTop)
        self._model = _WordModel(self)
        self.setModel(self._model)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # They never show the selection, so need not be repainted whenever it moves.
            header.setSelectionModel(QItemSelectionModel(self._model, header))
        self._pictures = Pictures(self)
        self._selected: list[str] | None = None  # until the selection or the rows next change
        covers_itself(self.viewport())
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.make_sortable()
        for index, width in enumerate(_WIDTHS):
            self.horizontalHeader().resizeSection(index, width)
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.selectionModel().currentChanged.connect(self.moved_on)

    @property
    def words(self) -> list[str]:
        return self._model.words

    @property
    def selected(self) -> list[str]:
        """Shared: do not change it."""
        if self._selected is None:
            self._selected = [self._model.words[row] for row in self.selected_rows]
        return self._selected

    def _selection_changed(self) -> None:
        self._selected = None
        self.moved_on.emit()

    @property
    def current(self) -> str | None:
        """The selected word that the keyboard is on."""
        if len(selected := self.selected) == 1:
            return selected[0]
        index = self.currentIndex()
        word = self._model.words[index.row()] if index.isValid() else None
        return word if word in selected else next(iter(selected), None)

    def show_rows(self, words: list[str], board: BoardState) -> None:
        """The selection survives, as far as its words do."""
        model, before = self._model, self._model.entries
        featured = {model.featured, board.word_of_the_day}
        if words is not model.words and words != model.words:
            self._change_rows(words, board)
        model.words, model.entries, model.featured = words, board.entries, board.word_of_the_day
        for row in self._rows_in(self.viewport().rect()):
            if len(featured) > 1 or before.get(words[row]) is not board.entries[words[row]]:
                top = self.rowViewportPosition(row)
                self.viewport().update(0, top, self.viewport().width(), ROW_HEIGHT)

    def _change_rows(self, words: list[str], board: BoardState) -> None:
        model, row = self._model, self.currentIndex().row()
        if row >= 0 and words == model.words[:row] + model.words[row + 1 :]:
            # The usual move. A reset would have the whole table laid out and painted again.
            model.beginRemoveRows(NO_PARENT, row, row)
            model.words, model.entries = words, board.entries
            model.endRemoveRows()
            self._selected = None
            return
        selected, current, scroll = self.selected, self.current, self.verticalScrollBar().value()
        model.beginResetModel()
        model.words, model.entries = words, board.entries
        model.endResetModel()
        self._selected = None
        self.select(selected, current, scroll=False)
        self.verticalScrollBar().setValue(scroll)

    def select(
        self, words: Sequence[str], current: str | None = None, *, scroll: bool = True
    ) -> None:
        wanted, shown = set(words), self._model.words
        found = compress(count(), map(wanted.__contains__, shown))
        rows = list(islice(found, len(wanted)))
        focus = next((row for row in rows if shown[row] == current), rows[0] if rows else None)
        self.select_rows(rows, focus, scroll=scroll)

    def _rows_in(self, area: QRect) -> range:
        first, last = self.rowAt(area.top()), self.rowAt(area.bottom())
        return range(first, last + 1 if last >= 0 else len(self.words)) if first >= 0 else range(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A row at a time, from pictures: a cell at a time would take most of a frame."""
        colours = theme.colours()
        if not self._model.words:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(event.rect(), ink(colours.surface))
            super().paintEvent(event)
            return
        widths, selected = self._widths, set(self.selected)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), ink(colours.surface))
            for row in self._rows_in(event.rect()):
                top = self.rowViewportPosition(row)
                if self._model.words[row] in selected:
                    painter.fillRect(0, top, sum(widths), ROW_HEIGHT, ink(colours.accent_soft))
                painter.drawPixmap(self.columnViewportPosition(0), top, self._picture(row, widths))

    def draw_ahead(self) -> None:
        """The row that the next step down will bring into sight."""
        if (row := self._rows_in(self.viewport().rect()).stop) < len(self.words):
            self._picture(row, self._widths)

    @property
    def _widths(self) -> tuple[int, ...]:
        return tuple(map(self.columnWidth, range(len(COLUMNS))))

    def _picture(self, row: int, widths: tuple[int, ...]) -> QPixmap:
        entry = self._model.entries[self._model.words[row]]
        key = entry[:3], entry.proposed, entry.word == self._model.featured, widths
        size = QSize(sum(widths), ROW_HEIGHT)
        return self._pictures.get(key, size, partial(self._paint_row, entry, widths))

    def _paint_row(self, entry: Entry, widths: Sequence[int], painter: QPainter) -> None:
        left = 0
        for column, width in zip(COLUMNS, widths, strict=True):
            star = " ★" * (column is Column.WORD and entry.word == self._model.featured)
            text = self._model.text(entry, column) + star
            _paint_cell(QRect(left, 0, width, ROW_HEIGHT), entry, column, text, painter)
            left += width
