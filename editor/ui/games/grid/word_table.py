"""The table of a board's words: its model, its delegates and its selection."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from editor.games.grid.entries import Entry
from editor.games.grid.state import BoardState
from editor.ui.games.grid import meanings
from editor.ui.games.grid.word_query import Column
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, tooltip
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.table import NO_PARENT, RowTable
from editor.ui.widgets.theme import RIGHT
from editor.words.verdict import Verdict

COLUMNS = tuple(Column)
_WIDTHS = (122, 88, 116, 42, 42)
_MARKS = {
    Verdict.LISTED: ("●", "accent"),
    Verdict.BONUS: ("○", "muted"),
    Verdict.DISCARD: ("✗", "danger"),
}
_MEANINGS = {Column.RANK: meanings.RANK, Column.VERDICT: "\n".join(meanings.VERDICTS.values())}
_RANK_BAR = 34
THEME_MARK = "◆"
_Role = Qt.ItemDataRole


class WordModel(QAbstractTableModel):
    """The words that the table shows, already filtered and sorted."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self._entries: Mapping[str, Entry] = {}
        self._word_of_the_day: str | None = None
        self._theme_words: Sequence[str] = ()

    def show_words(self, words: Sequence[str], board: BoardState) -> None:
        """Shows these words. The model is reset only if they differ from those shown."""
        is_reset = list(words) != self.words
        if is_reset:
            self.beginResetModel()
        self.words, self._entries = list(words), board.entries
        self._word_of_the_day, self._theme_words = board.word_of_the_day, board.theme.words
        if is_reset:
            self.endResetModel()
        elif words:
            self.dataChanged.emit(self.index(0, 0), self.index(len(words) - 1, len(COLUMNS) - 1))

    def entry(self, index: Index) -> Entry:
        return self._entries[self.words[index.row()]]

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.words)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        if role == _Role.ToolTipRole and orientation is Qt.Orientation.Horizontal:
            return tooltip(_MEANINGS.get(COLUMNS[section], ""))
        is_heading = role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal
        return COLUMNS[section].value if is_heading else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        entry, column = self.entry(index), COLUMNS[index.column()]
        match role:
            case _Role.DisplayRole:
                return self._text(entry, column)
            case _Role.FontRole if column is Column.WORD:
                return theme.font(13, bold=True)
            case _Role.ForegroundRole if column not in (Column.WORD, Column.VERDICT):
                is_marked = column is Column.REASON and entry.changed
                return theme.colour("accent" if is_marked else "muted")
            case _Role.TextAlignmentRole if column is Column.RANK:
                return RIGHT
            case _Role.ToolTipRole if column in (Column.WORD, Column.REASON):
                return tooltip(self._text(entry, column))
            case _Role.ToolTipRole if column is Column.RANK:
                return tooltip(meanings.RANK)
            case _Role.AccessibleTextRole if column is Column.WORD:
                # The keyboard moves down this column, so its cell speaks for the row.
                verdict = f"{entry.verdict}{', changed' * entry.changed}"
                rank, reason = self._text(entry, Column.RANK), self._text(entry, Column.REASON)
                return f"{entry.word.upper()}, {verdict}, rank {rank}, {reason}"
        return None

    def _text(self, entry: Entry, column: Column) -> str:
        is_featured = entry.word == self._word_of_the_day
        match column:
            case Column.WORD:
                is_themed = entry.word in self._theme_words
                return entry.word.upper() + " ★" * is_featured + f" {THEME_MARK}" * is_themed
            case Column.VERDICT:
                return entry.verdict.title()
            case Column.RANK:
                return f"{entry.facts.rank:,}" if entry.facts.rank else "none"
            case Column.LENGTH:
                return str(len(entry.word))
            case Column.POINTS:
                return str(entry.points)
            case Column.REASON:
                return "Word of the Day" if is_featured and not entry.changed else entry.reason


class _MarkDelegate(QStyledItemDelegate):
    """Draws a cell as usual, then adds a mark for the row's entry."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, WordModel)
        painter.save()
        self.draw_mark(painter, option.rect, model.entry(index))
        painter.restore()

    def draw_mark(self, painter: QPainter, cell: QRect, entry: Entry) -> None:
        raise NotImplementedError


class _WordDelegate(_MarkDelegate):
    """Puts a bar before a word that the editor has changed."""

    def draw_mark(self, painter: QPainter, cell: QRect, entry: Entry) -> None:
        if entry.changed:
            bar = QRect(cell.left() + 2, cell.top() + 5, 3, cell.height() - 10)
            fill_rounded(painter, bar, theme.colours().accent, 1.5)


class _VerdictDelegate(_MarkDelegate):
    """Puts a verdict's symbol before its name."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.decorationSize = QSize(11, 11)

    def draw_mark(self, painter: QPainter, cell: QRect, entry: Entry) -> None:
        mark, tone = _MARKS[entry.verdict]
        draw_text(painter, cell.adjusted(10, 0, 0, 0), mark, theme.colour(tone), 11)


class _RankDelegate(_MarkDelegate):
    """Puts a bar before a word's rank, which is longer for a commoner word."""

    def draw_mark(self, painter: QPainter, cell: QRect, entry: Entry) -> None:
        colours, bar = theme.colours(), QRect(cell.left() + 10, cell.center().y() - 1, _RANK_BAR, 4)
        fill_rounded(painter, bar, colours.edge, 2)
        if rank := entry.facts.rank:
            # Full at rank 300 and empty at 300,000, where wordfreq's list ends.
            bar.setWidth(round(_RANK_BAR * min(max(math.log10(300_000 / rank) / 3, 0.08), 1)))
            fill_rounded(painter, bar, colours.accent, 2)


class WordTable(RowTable):
    selection_changed = Signal()  # the selected words, or which of them is current

    def __init__(self) -> None:
        model = WordModel()
        super().__init__("Words", model)
        self._model = model
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        for column, delegate in (
            (Column.WORD, _WordDelegate),
            (Column.VERDICT, _VerdictDelegate),
            (Column.RANK, _RankDelegate),
        ):
            self.setItemDelegateForColumn(COLUMNS.index(column), delegate(self))
        for index, width in enumerate(_WIDTHS):
            self.horizontalHeader().resizeSection(index, width)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self.selectionModel().currentChanged.connect(self.selection_changed)

    @property
    def words(self) -> list[str]:
        return self._model.words

    @property
    def selected(self) -> list[str]:
        return [self.words[row] for row in self.selected_rows]

    @property
    def current(self) -> str | None:
        """The selected word that the keyboard is on."""
        rows, row = self.selected_rows, self.currentIndex().row()
        return self.words[row if row in rows else rows[0]] if rows else None

    def show_words(self, words: Sequence[str], board: BoardState) -> None:
        """Shows these words, keeping the scroll position and what is left of the selection."""
        selected, current, scroll = self.selected, self.current, self.verticalScrollBar().value()
        self._model.show_words(words, board)
        if self.selected != selected:
            self.select(selected, current, scroll=False)
        self.verticalScrollBar().setValue(scroll)

    def select(
        self, words: Sequence[str], current: str | None = None, *, scroll: bool = True
    ) -> None:
        wanted, shown = set(words), self.words
        rows = [row for row, word in enumerate(shown) if word in wanted]
        focus = next((row for row in rows if shown[row] == current), rows[0] if rows else None)
        self.select_rows(rows, focus, scroll=scroll)
