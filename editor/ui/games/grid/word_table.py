"""The table of a board's words: its model, its delegates and its selection.

A board can have thousands of words, and the table is refreshed after every key press, so nothing is
stored for a cell. `WordModel` holds only the words in order, and Qt asks it about the few cells
that are on screen. Filtering and sorting are done beforehand, by `word_query.py`. The delegates
paint the bars and symbols, and `WordTable` lets its callers deal in words, not row numbers.
"""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from editor.games.grid.entries import Entry
from editor.games.grid.state import BoardState
from editor.ui.games.grid import meanings
from editor.ui.games.grid.word_query import WordColumn
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Index, tooltip
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.table import NO_PARENT, ROW_HEIGHT, RowTable
from editor.ui.widgets.theme import RIGHT
from editor.words.verdict import Verdict

COLUMNS = tuple(WordColumn)
_WIDTHS = {  # The last column takes the room that is left.
    WordColumn.WORD: 118,
    WordColumn.VERDICT: 84,
    WordColumn.RANK: 110,
}
_MARKS = {
    Verdict.LISTED: ("●", "accent"),
    Verdict.BONUS: ("○", "muted"),
    Verdict.DISCARD: ("✗", "danger"),
}
_MEANINGS = {
    WordColumn.VERDICT: "\n".join(meanings.VERDICTS.values()),
    WordColumn.RANK: meanings.RANK,
}
_RANK_BAR = 34  # its full width
_RAREST_RANK = 300_000  # about where wordfreq's list ends
_SHORTEST_BAR = 0.08  # as a share of the full width
_ANY_HEIGHT = 100_000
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
        """Shows these words, as they now stand on the board.

        Resetting a model clears the view's selection and scroll position, so that is done only if
        the words or their order have changed. Otherwise the view is just told to redraw its cells.
        """
        is_reset = list(words) != self.words
        if is_reset:
            self.beginResetModel()
        self.words = list(words)
        self._entries = board.entries
        self._word_of_the_day = board.word_of_the_day
        self._theme_words = board.theme.words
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
        if orientation is not Qt.Orientation.Horizontal:
            return None
        if role == _Role.DisplayRole:
            return COLUMNS[section].value
        if role == _Role.ToolTipRole:
            return tooltip(_MEANINGS.get(COLUMNS[section], ""))
        return None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        """Gives one aspect of a cell, such as its text or colour. None asks for Qt's default."""
        entry = self.entry(index)
        column = COLUMNS[index.column()]
        match role:
            case _Role.DisplayRole:
                return self._text(entry, column)
            case _Role.FontRole if column is WordColumn.WORD:
                return theme.font(13, bold=True)
            case _Role.ForegroundRole if column not in (WordColumn.WORD, WordColumn.VERDICT):
                is_marked = column is WordColumn.REASON and entry.changed
                return theme.colour("accent" if is_marked else "muted")
            case _Role.TextAlignmentRole if column is WordColumn.RANK:
                return RIGHT
            case _Role.ToolTipRole if column in (WordColumn.WORD, WordColumn.REASON):
                return tooltip(self._text(entry, column))
            case _Role.ToolTipRole if column is WordColumn.RANK:
                return tooltip(meanings.RANK)
            case _Role.AccessibleTextRole if column is WordColumn.WORD:
                # The keyboard moves down this column, so a screen reader gets the whole row here.
                return self._spoken_row(entry)
        return None

    def _spoken_row(self, entry: Entry) -> str:
        verdict = f"{entry.verdict}, changed" if entry.changed else entry.verdict
        rank = self._text(entry, WordColumn.RANK)
        reason = self._text(entry, WordColumn.REASON)
        return f"{entry.word.upper()}, {verdict}, rank {rank}, {reason}"

    def _text(self, entry: Entry, column: WordColumn) -> str:
        is_featured = entry.word == self._word_of_the_day
        match column:
            case WordColumn.WORD:
                text = entry.word.upper()
                if is_featured:
                    text += " ★"
                if entry.word in self._theme_words:
                    text += f" {THEME_MARK}"
                return text
            case WordColumn.VERDICT:
                return entry.verdict.title()
            case WordColumn.RANK:
                return f"{entry.facts.rank:,}" if entry.facts.rank else "none"
            case WordColumn.REASON:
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
        # Reserves the room for an icon, which moves the text clear of the symbol.
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.decorationSize = QSize(11, 11)

    def draw_mark(self, painter: QPainter, cell: QRect, entry: Entry) -> None:
        mark, tone = _MARKS[entry.verdict]
        draw_text(painter, cell.adjusted(10, 0, 0, 0), mark, theme.colour(tone), 11)


class _RankDelegate(_MarkDelegate):
    """Puts a bar before a word's rank, which is longer for a commoner word."""

    def draw_mark(self, painter: QPainter, cell: QRect, entry: Entry) -> None:
        colours = theme.colours()
        bar = QRect(cell.left() + 10, cell.center().y() - 1, _RANK_BAR, 4)
        fill_rounded(painter, bar, colours.edge, 2)
        if rank := entry.facts.rank:
            # A log scale over three powers of ten: full at rank 300, and shortest at 300,000.
            share = math.log10(_RAREST_RANK / rank) / 3
            bar.setWidth(round(_RANK_BAR * min(max(share, _SHORTEST_BAR), 1)))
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
            (WordColumn.WORD, _WordDelegate),
            (WordColumn.VERDICT, _VerdictDelegate),
            (WordColumn.RANK, _RankDelegate),
        ):
            self.setItemDelegateForColumn(COLUMNS.index(column), delegate(self))
        for column, width in _WIDTHS.items():
            self.horizontalHeader().resizeSection(COLUMNS.index(column), width)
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
        row = self.current_row
        return None if row is None else self.words[row]

    def hold_height(self, rows: int | None) -> None:
        """Makes the table just tall enough for so many rows. With None, its layout decides."""
        height = self.horizontalHeader().sizeHint().height() + ROW_HEIGHT * (rows or 1)
        self.setMinimumHeight(height)
        self.setMaximumHeight(height if rows else _ANY_HEIGHT)

    def show_words(self, words: Sequence[str], board: BoardState) -> None:
        """Shows these words, keeping the scroll position and what is left of the selection."""
        selected = self.selected
        current = self.current
        scroll = self.verticalScrollBar().value()
        self._model.show_words(words, board)
        if self.selected != selected:
            self.select(selected, current, scroll=False)
        self.verticalScrollBar().setValue(scroll)

    def select(
        self, words: Sequence[str], current: str | None = None, *, scroll: bool = True
    ) -> None:
        """Selects those of these words that are shown.

        The keyboard goes to `current` if that is among them, and otherwise to the top one.
        """
        wanted = set(words)
        rows = [row for row, word in enumerate(self.words) if word in wanted]
        if not rows:
            self.select_rows([], None)
            return
        current_row = next((row for row in rows if self.words[row] == current), rows[0])
        self.select_rows(rows, current_row, scroll=scroll)
