"""The pool: every word of the board on one page, listed on the left and bonus on the right."""

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent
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
        self._line_breaks: list[QListWidgetItem] = []
        self.itemSelectionChanged.connect(self._selection_changed)
        self.itemDoubleClicked.connect(lambda item: self._toggle(item, by_click=True))

    def show_groups(self, groups: Groups, board: BoardState) -> None:
        scroll = self.verticalScrollBar().value()
        to_check = set(board.to_check)
        unread = {*board.unread, *board.unvetted}
        with QSignalBlocker(self):
            self.clear()
            self.items_of = {}
            self._line_breaks = []
            for heading, words in groups.items():
                self._add_heading(heading)
                for word in words:
                    self._add_word(word, board, word in to_check, word in unread)
        self._fit_line_breaks()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll)

    def _add_heading(self, text: str) -> None:
        """Starts a new line with a heading. Its words follow on that line, to save room."""
        line_break, heading = QListWidgetItem(self), QListWidgetItem(text, self)
        for item in (line_break, heading):
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFont(theme.font(11, bold=True))
        width = QFontMetrics(heading.font()).horizontalAdvance(text)
        heading.setSizeHint(QSize(width + _PADDING + 3, _LINE_HEIGHT))
        self._line_breaks.append(line_break)

    def _add_word(self, word: str, board: BoardState, is_to_check: bool, is_unread: bool) -> None:
        entry = board.entries[word]
        marked_word = word
        if word == board.word_of_the_day:
            marked_word += "★"
        elif is_to_check:
            marked_word += "?"
        if word in board.theme.words:
            marked_word += THEME_MARK
        text = _UNREAD_MARK + marked_word if is_unread else marked_word
        item = QListWidgetItem(text, self)
        self.items_of[word] = item
        if is_unread:
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{marked_word}, unread")
        item.setData(_WORD_ROLE, word)
        item.setSizeHint(QSize(self.fontMetrics().horizontalAdvance(text) + _PADDING, _LINE_HEIGHT))
        item.setToolTip(tooltip(entry.reason))
        if entry.verdict is Verdict.DISCARD:  # dimmed, so that the accepted words stand out
            item.setForeground(theme.colour("muted"))
        if is_to_check or entry.changed:
            item.setForeground(theme.colour("warning" if is_to_check else "accent"))
            font = self.font()
            font.setUnderline(entry.changed)
            item.setFont(font)

    def _fit_line_breaks(self) -> None:
        for item in self._line_breaks:  # Each is as wide as the list, and has no height.
            item.setSizeHint(QSize(self.width() - _SCROLL_BAR, 0))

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
        self._board: BoardState | None = None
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
        if board is self._board:
            return
        self._board = board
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
