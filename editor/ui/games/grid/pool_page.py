"""The whole pool on one page: the listed words, and across the cut from them the bonus words."""

from collections.abc import Collection

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from editor.games.grid.overview import Groups, bonus_by_familiarity, listed_by_length
from editor.games.grid.state import BoardState
from editor.messages.phrases import counted
from editor.ui.games.grid.word_table import THEME_MARK
from editor.ui.widgets import theme
from editor.ui.widgets.basic import column, frame, label, row, show_whole_lines, styled, tooltip
from editor.words.verdict import Verdict

_WORD = Qt.ItemDataRole.UserRole
_LINE_HEIGHT, _PADDING, _SCROLL_BAR = 21, 9, 14
_UNREAD_MARK = "•"
_HINT = "Click a word, or press Return, to move it across. ? is to check."


class WordFlow(QListWidget):
    """Words that wrap like text, under headings. A click or Return sends one across the cut."""

    word_picked = Signal(str)
    word_sent = Signal(str, bool)  # and whether by a click

    def __init__(self, name: str) -> None:
        super().__init__()
        styled(self, "flow", name)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.items_of: dict[str, QListWidgetItem] = {}
        self._headings: list[QListWidgetItem] = []
        self.itemSelectionChanged.connect(self._selection_changed)
        self.itemClicked.connect(lambda item: self._send(item, by_click=True))

    def show_groups(self, groups: Groups, board: BoardState, shown: Collection[str]) -> None:
        scroll = self.verticalScrollBar().value()
        asked, unread = set(board.to_check), {*board.unread, *board.unvetted}
        with QSignalBlocker(self):
            self.clear()
            self.items_of, self._headings = {}, []
            for heading, every in groups.items():
                if words := [word for word in every if word in shown]:
                    self._add_heading(heading)
                    for word in words:
                        self._add_word(word, board, word in asked, word in unread)
        self._fit_headings()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll)

    def _add_heading(self, text: str) -> None:
        item = QListWidgetItem(text, self)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(theme.font(11, bold=True))
        self._headings.append(item)

    def _add_word(self, word: str, board: BoardState, is_asked: bool, is_unread: bool) -> None:
        entry = board.entries[word]
        text = word + ("★" if word == board.word_of_the_day else "?" * is_asked)
        text += THEME_MARK * (word in board.theme.words)
        if is_unread:
            text = _UNREAD_MARK + text
        item = self.items_of[word] = QListWidgetItem(text, self)
        if is_unread:
            item.setData(
                Qt.ItemDataRole.AccessibleTextRole, f"{text.removeprefix(_UNREAD_MARK)}, unread"
            )
        item.setData(_WORD, word)
        item.setSizeHint(QSize(self.fontMetrics().horizontalAdvance(text) + _PADDING, _LINE_HEIGHT))
        item.setToolTip(tooltip(entry.reason))
        if entry.verdict is Verdict.DISCARD:  # so that the eye stays on what ships
            item.setForeground(theme.colour("muted"))
        if is_asked or entry.changed:
            item.setForeground(theme.colour("warning" if is_asked else "accent"))
            font = self.font()
            font.setUnderline(entry.changed)
            item.setFont(font)

    def _fit_headings(self) -> None:
        for item in self._headings:  # As wide as the list, so that each has a line of its own.
            item.setSizeHint(QSize(self.width() - _SCROLL_BAR, _LINE_HEIGHT))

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
        return {w for w, item in self.items_of.items() if page.contains(self.visualItemRect(item))}

    def _selection_changed(self) -> None:
        for item in self.selectedItems():
            self.word_picked.emit(item.data(_WORD))

    def _send(self, item: QListWidgetItem, *, by_click: bool) -> None:
        if word := item.data(_WORD):
            self.word_sent.emit(word, by_click)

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
                self._send(item, by_click=False)

    def keyboardSearch(self, search: str) -> None:
        """Does nothing: letters are commands."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_headings()
        show_whole_lines(self, _LINE_HEIGHT)


class PoolPage(QWidget):
    word_picked = Signal(str)
    word_sent = Signal(str, bool)
    menu_wanted = Signal(QPoint)  # on the screen

    def __init__(self) -> None:
        super().__init__()
        self.listed, self.bonus = WordFlow("Listed words"), WordFlow("Bonus words")
        for flow in (self.listed, self.bonus):
            flow.word_picked.connect(self.word_picked)
            flow.word_sent.connect(self.word_sent)
            flow.customContextMenuRequested.connect(
                lambda at, flow=flow: self.menu_wanted.emit(flow.viewport().mapToGlobal(at))
            )
        cut = frame(column(), "divider")
        cut.setFixedWidth(2)
        self.hint, self.unread = label(_HINT, "small"), label(role="muted", wrap=True)
        sides = row(
            (column(label("Listed", "cut"), (self.listed, 1), spacing=2), 1),
            cut,
            (column(label("Bonus", "cut"), (self.bonus, 1), spacing=2), 1),
        )
        self.setLayout(column((sides, 1), self.unread, self.hint, spacing=4, margins=(10, 8, 4, 0)))

    def show_words(self, words: Collection[str], board: BoardState) -> None:
        shown = set(words)
        self.listed.show_groups(listed_by_length(board), board, shown)
        self.bonus.show_groups(bonus_by_familiarity(board), board, shown)
        if board.unread:
            count = counted(len(board.unread), "word")
            note = (
                f"Nobody has read the {count} with a {_UNREAD_MARK}. "
                "Approving marks each fine for Kids, in your name."
            )
        else:
            note = f"A word with a {_UNREAD_MARK} waits for the producer." if board.unvetted else ""
        self.unread.setText(note)
        self.unread.setVisible(bool(note))

    def in_sight(self) -> set[str]:
        return self.listed.in_sight() | self.bonus.in_sight()

    def select(self, word: str | None) -> None:
        """Marks a word. If the keyboard is on this page, it goes to that word's side."""
        has_focus = self.listed.hasFocus() or self.bonus.hasFocus()
        for flow in (self.listed, self.bonus):
            flow.select(word)
        if has_focus:
            self.take_focus()

    def take_focus(self) -> None:
        (self.bonus if self.bonus.selectedItems() else self.listed).setFocus()
