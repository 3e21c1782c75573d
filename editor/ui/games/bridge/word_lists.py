"""The tabs under the routes: a word's links, near misses, hubs, changes and the vocabulary."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QWidget

from editor.games.bridge.listings import Listing, Row, rows_of
from editor.games.bridge.state import BridgeState
from editor.ui.widgets.basic import column, named
from editor.ui.widgets.table import Column, Table, muted

_WHEN_EMPTY = {
    Listing.LINKS: "No word of the day comes near it.",
    Listing.NEAR_MISSES: "No pair just short of a link would lower par.",
    Listing.HUBS: "No word links to more than 15% of the vocabulary.",
    Listing.CHANGED: "Words that you bar or drop are listed here.",
    Listing.ALL: "",
}


def _tone(row: Row) -> str:
    return "muted" if row.is_miss else "text"


class WordLists(QWidget):
    word_picked = Signal(str)  # to act on
    word_opened = Signal(str)  # to see the links of

    def __init__(self) -> None:
        super().__init__()
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Lists")
        for listing in Listing:
            self.tabs.addTab(listing.value)
        columns: list[Column[Row]] = [
            Column("Word", 220, lambda row: row.title, _tone, bold=True),
            Column("Score", 70, lambda row: row.score, _tone, lambda row: row.score.zfill(6)),
            Column("Note", 60, lambda row: row.remark, muted),
        ]
        self.table = Table("Words", columns, lambda row: row.title)
        self.setLayout(column(self.tabs, (self.table.in_card(), 1), spacing=6))
        self._board: BridgeState | None = None
        self._word = ""
        self._is_filling = False
        self.tabs.currentChanged.connect(self._fill)
        self.table.picked.connect(self._picked)
        self.table.activated.connect(self._opened)

    @property
    def listing(self) -> Listing:
        return list(Listing)[self.tabs.currentIndex()]

    def show_listing(self, listing: Listing) -> None:
        self.tabs.setCurrentIndex(list(Listing).index(listing))

    def show_next(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())
        self.table.setFocus()

    def show_board(self, board: BridgeState, word: str) -> None:
        if word != self._word:
            self.table.clearSelection()
            self.table.scrollToTop()
        self._board, self._word = board, word
        for index, listing in enumerate(Listing):
            if listing is Listing.LINKS:
                title = f"Links of {word[:14].upper()}"
            else:
                rows = board.words if listing is Listing.ALL else rows_of(listing, board, word)
                title = f"{listing.value} {len(rows):,}"
            self.tabs.setTabText(index, title)
        self._fill()

    def _fill(self) -> None:
        if self._board is None:
            return
        is_scored = self._board.model or self.listing is Listing.CHANGED
        self.table.empty_text = _WHEN_EMPTY[self.listing] if is_scored else "This needs the model."
        self.table.setColumnHidden(1, self.listing not in (Listing.LINKS, Listing.NEAR_MISSES))
        self._is_filling = True
        self.table.show_rows(rows_of(self.listing, self._board, self._word))
        self._is_filling = False

    def _picked(self) -> None:
        if (row := self.table.current) and not self._is_filling:
            self.word_picked.emit(row.word)

    def _opened(self) -> None:
        if row := self.table.current:
            self.word_opened.emit(row.word)
