"""The pool: every word of the board on one page, listed on the left and bonus on the right."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.games.grid.overview import Groups, bonus_by_familiarity, listed_by_length
from editor.games.grid.state import BoardState
from editor.messages.phrases import counted
from editor.ui.games.grid.word_table import THEME_MARK
from editor.ui.widgets import theme
from editor.ui.widgets.basic import column, frame, label, row, show_whole_lines, styled, tooltip
from editor.words.verdict import Verdict

_WORD_ROLE = Qt.ItemDataRole.UserRole
_LINE_HEIGHT = 21
_PADDING = 9
_SCROLL_BAR = 14
_UNREAD_MARK = "•"
_HINT = "Point at a word to look at it. Double-click, or press Return, to move it across."


class _Cell(NamedTuple):
    """A word, or with no word a heading, as it is shown."""

    text: str
    word: str = ""
    reason: str = ""
    colour: str = ""
    is_changed: bool = False


_LINE_BREAK = _Cell("")


def _cells_for(groups: Groups, board: BoardState) -> Iterator[_Cell]:
    """Each group starts a new line, and its words follow its heading on that line, to save room."""
    to_check, unread = set(board.to_check), {*board.unread, *board.unvetted}
    colours = theme.colours()
    for heading, words in groups.items():
        yield from (_LINE_BREAK, _Cell(heading))
        for word in words:
            entry = board.entries[word]
            text = _UNREAD_MARK + word if word in unread else word
            if word == board.word_of_the_day:
                text += "★"
            elif word in to_check:
                text += "?"
            if word in board.theme.words:
                text += THEME_MARK
            if word in to_check:
                colour = colours.warning
            elif entry.changed:
                colour = colours.accent
            else:  # A discard is dimmed, so that the accepted words stand out.
                colour = colours.muted if entry.verdict is Verdict.DISCARD else ""
            yield _Cell(text, word, entry.reason, colour, entry.changed)


def _shared_start(old: Sequence[_Cell], new: Sequence[_Cell]) -> int:
    """How many cells two runs have alike before they first differ."""
    differing = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


class WordFlow(QListWidget):
    """One side of the page: words that wrap like text, after headings.

    A click selects a word. A double click or Return asks for it to be moved to the other side.
    """

    word_picked = Signal(str)
    word_pointed_at = Signal(str)  # empty when the pointer is on none
    word_toggled = Signal(str, bool)  # the word, and whether it was clicked

    def __init__(self, name: str) -> None:
        super().__init__()
        styled(self, "flow", name)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self.items_of: dict[str, QListWidgetItem] = {}
        self._cells: list[_Cell] = []
        self.itemSelectionChanged.connect(self._selection_changed)
        self.itemDoubleClicked.connect(lambda item: self._toggle(item, by_click=True))

    def show_groups(self, groups: Groups, board: BoardState) -> None:
        """Replaces only the run of cells that differs, since a board may have thousands."""
        old, new = self._cells, list(_cells_for(groups, board))
        start = _shared_start(old, new)
        end = _shared_start(old[start:][::-1], new[start:][::-1])
        scroll = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clearSelection()
            self.model().removeRows(start, len(old) - end - start)
            for place in range(start, len(new) - end):
                self.insertItem(place, self._item_for(new[place]))
        self._cells = new
        self.items_of = {cell.word: self.item(place) for place, cell in enumerate(new) if cell.word}
        self._fit_line_breaks()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll)

    def _item_for(self, cell: _Cell) -> QListWidgetItem:
        item = QListWidgetItem(cell.text)
        font = self.font() if cell.word else theme.font(11, bold=True)
        font.setUnderline(cell.is_changed)
        item.setFont(font)
        width = QFontMetrics(font).horizontalAdvance(cell.text) + _PADDING
        item.setSizeHint(QSize(width if cell.word else width + 3, _LINE_HEIGHT))
        if not cell.word:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            return item
        item.setData(_WORD_ROLE, cell.word)
        item.setToolTip(tooltip(cell.reason))
        if cell.colour:
            item.setForeground(QColor(cell.colour))
        if cell.text.startswith(_UNREAD_MARK):
            spoken = f"{cell.text.removeprefix(_UNREAD_MARK)}, unread"
            item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)
        return item

    def _fit_line_breaks(self) -> None:
        for place, cell in enumerate(self._cells):
            if cell is _LINE_BREAK:  # It is as wide as the list, and has no height.
                self.item(place).setSizeHint(QSize(self.width() - _SCROLL_BAR, 0))

    def select(self, word: str | None) -> None:
        with QSignalBlocker(self):
            self.clearSelection()
            if item := self.items_of.get(word or ""):
                self.setCurrentItem(item)
                self.scrollToItem(item)

    def in_sight(self) -> set[str]:
        """The words that are wholly on the screen."""
        if not self.isVisible():
            return set()
        page = self.viewport().rect()
        return {
            word for word, item in self.items_of.items() if page.contains(self.visualItemRect(item))
        }

    def _selection_changed(self) -> None:
        for item in self.selectedItems():
            self.word_picked.emit(item.data(_WORD_ROLE))

    def _toggle(self, item: QListWidgetItem, *, by_click: bool) -> None:
        if word := item.data(_WORD_ROLE):
            self.word_toggled.emit(word, by_click)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Selects a word when Tab arrives, so that the keys act on the side that has the focus."""
        super().focusInEvent(event)
        by_tab = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if by_tab and self.currentIndex().isValid():
            self.currentItem().setSelected(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            for item in self.selectedItems():
                self._toggle(item, by_click=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        item = self.itemAt(event.position().toPoint())
        self.word_pointed_at.emit((item and item.data(_WORD_ROLE)) or "")

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.word_pointed_at.emit("")

    def keyboardSearch(self, search: str) -> None:
        """Does nothing: letters are commands, so a stray one must not jump to another word."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_line_breaks()
        show_whole_lines(self, _LINE_HEIGHT)


class PoolPage(QWidget):
    """Two `WordFlow`s side by side. The bonus side also has the discards, at its end."""

    word_picked = Signal()
    word_pointed_at = Signal(str)
    word_toggled = Signal(str, bool)  # the word, and whether it was clicked
    menu_wanted = Signal(QPoint)  # in screen coordinates

    def __init__(self) -> None:
        super().__init__()
        self.listed = WordFlow("Listed words")
        self.bonus = WordFlow("Bonus words")
        for flow in (self.listed, self.bonus):
            flow.word_picked.connect(self._pick)
            flow.word_pointed_at.connect(self.word_pointed_at)
            flow.word_toggled.connect(self.word_toggled)
            flow.customContextMenuRequested.connect(
                lambda at, flow=flow: self.menu_wanted.emit(flow.viewport().mapToGlobal(at))
            )
        divider = frame(column(), "divider")
        divider.setFixedWidth(1)
        self.hint = label(_HINT, "small")
        self.unread = label(role="muted", wrap=True)
        sides = row(
            (column(label("Listed", "cut"), (self.listed, 1), spacing=2), 1),
            divider,
            (column(label("Bonus", "cut"), (self.bonus, 1), spacing=2), 1),
        )
        self.setLayout(column((sides, 1), self.unread, self.hint, spacing=4, margins=(10, 8, 4, 0)))

    @property
    def words(self) -> list[str]:
        return [*self.listed.items_of, *self.bonus.items_of]

    @property
    def selected(self) -> list[str]:
        """The selected word, if there is one."""
        items = *self.listed.selectedItems(), *self.bonus.selectedItems()
        return [item.data(_WORD_ROLE) for item in items]

    @property
    def has_focus(self) -> bool:
        return self.listed.hasFocus() or self.bonus.hasFocus()

    def _pick(self, word: str) -> None:
        for flow in (self.listed, self.bonus):
            if word not in flow.items_of:
                flow.select(None)
        self.word_picked.emit()

    def show_board(self, board: BoardState) -> None:
        self.listed.show_groups(listed_by_length(board), board)
        self.bonus.show_groups(bonus_by_familiarity(board), board)
        if board.unread:
            count = counted(len(board.unread), "word")
            note = (
                f"Nobody has read the {count} with a {_UNREAD_MARK}. "
                "Approving will mark each as fine for Kids, in your name."
            )
        elif board.unvetted:
            note = (
                f"Words with a {_UNREAD_MARK} need the Kids producer's mark "
                "before this board can be approved."
            )
        else:
            note = ""
        self.unread.setText(note)
        self.unread.setVisible(bool(note))

    def in_sight(self) -> set[str]:
        return self.listed.in_sight() | self.bonus.in_sight()

    def select(self, word: str | None) -> None:
        """Selects a word. If this page has the keyboard focus, that moves to the word's side."""
        has_focus = self.has_focus
        for flow in (self.listed, self.bonus):
            flow.select(word)
        if has_focus and word:
            self.take_focus()

    def take_focus(self) -> None:
        flow = self.bonus if self.bonus.selectedItems() else self.listed
        flow.setFocus()
