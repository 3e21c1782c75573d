"""The bridge panel's lower half: the selected word's card, and the lists of words beside it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QTabBar, QWidget

from editor.games.bridge.listings import (
    Listing,
    ListingRow,
    against_anchors,
    role_and_links,
    rows_of,
)
from editor.games.bridge.state import BridgeState
from editor.messages.phrases import NO_DEFINITION
from editor.ui.widgets.basic import STRETCH, ElidedLabel, column, named, row, styled
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.table import Column, Table, muted
from editor.ui.widgets.theme import RIGHT

_WHEN_EMPTY = {
    Listing.LINKS: "No word of the day comes near it.",
    Listing.OBVIOUS: "The day has all of the anchors' obvious neighbours.",
    Listing.NEAR_MISSES: "No pair just short of a link would lower par.",
    Listing.HUBS: "No word links to more than 15% of the vocabulary.",
    Listing.CHANGED: "Words that you bar, drop or add are listed here.",
    Listing.ALL: "",
}
_SCORED = (Listing.LINKS, Listing.OBVIOUS, Listing.NEAR_MISSES)


def _tone(listed: ListingRow) -> str:
    return "muted" if listed.is_miss else "text"


class BridgeWordCard(QFrame):
    """The selected word's part in the bridge, its scores with the anchors, and its meaning."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.role = ElidedLabel("heading"), ElidedLabel("muted", RIGHT)
        self.scores, self.meaning = ElidedLabel(), DefinitionView("Definition", is_muted=True)
        self.setLayout(
            column(
                row((self.word, 1), (self.role, 1)),
                self.scores,
                (self.meaning, 1),
                row(*buttons, STRETCH),
                spacing=5,
                margins=(14, 10, 14, 10),
            )
        )

    def show_word(self, board: BridgeState, word: str) -> None:
        self.word.setText(word.upper())
        self.role.setText(role_and_links(board, word))
        self.scores.setText(against_anchors(board, word))
        self.scores.setVisible(bool(self.scores.text()))
        meaning = board.context.vocabulary.definition(word)
        self.meaning.setText(meaning or NO_DEFINITION)


class WordLists(QWidget):
    """Tabs for a word's links, words to add, near misses, hubs, changes and the vocabulary."""

    word_picked = Signal(str)  # to act on
    word_opened = Signal(str)  # to see the links of

    def __init__(self) -> None:
        super().__init__()
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Lists")
        for listing in Listing:
            self.tabs.addTab(listing.value)
        columns: list[Column[ListingRow]] = [
            Column("Word", 220, lambda r: r.title, _tone, bold=True),
            Column("Score", 70, lambda r: r.score, _tone, lambda r: r.score.zfill(6)),
            Column("Note", 60, lambda r: r.remark, muted),
        ]
        self.table = Table("Words", columns, lambda r: r.title)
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
        self.table.setColumnHidden(1, self.listing not in _SCORED)
        self._is_filling = True
        self.table.show_rows(rows_of(self.listing, self._board, self._word))
        self._is_filling = False

    def _picked(self) -> None:
        if (current := self.table.current) and not self._is_filling:
            self.word_picked.emit(current.word)

    def _opened(self) -> None:
        if current := self.table.current:
            self.word_opened.emit(current.word)
