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
    Listing.LINKS: "No word in this bridge's vocabulary is close to it in meaning.",
    Listing.OBVIOUS: "The vocabulary already has the words closest to the start and the target.",
    Listing.NEAR_MISSES: "No two words that almost link would give a shorter route.",
    Listing.HUBS: "There are no hubs: no word links to more than 15% of the vocabulary.",
    Listing.CHANGED: "Words that you bar, drop or add will appear here.",
    Listing.ALL: "",
}
_NO_MODEL = "This list needs the language model. Click Get the model, above, to download it."
_SCORED = (Listing.LINKS, Listing.OBVIOUS, Listing.NEAR_MISSES)
_SCORE_COLUMN = 1
_MOST_LETTERS_ON_A_TAB = 14


def _tone(listed: ListingRow) -> str:
    return "muted" if listed.is_miss else "text"


def _score_order(listed: ListingRow) -> str:
    """Pads a score with zeros, so that "9.5%" sorts before "40.0%"."""
    return listed.score.zfill(len("100.0%"))


class BridgeWordCard(QFrame):
    """The selected word's part in the bridge, its scores with the anchors, and its meaning."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word = ElidedLabel("heading")
        self.role = ElidedLabel("muted", RIGHT)
        self.scores = ElidedLabel()
        self.meaning = DefinitionView("Definition", is_muted=True)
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

    word_picked = Signal(str)  # a row was selected, so commands should act on its word
    word_opened = Signal(str)  # a row was activated, so its word's links should be shown

    def __init__(self) -> None:
        super().__init__()
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Lists")
        for listing in Listing:
            self.tabs.addTab(listing.value)
        columns: list[Column[ListingRow]] = [
            Column("Word", 220, lambda listed: listed.title, _tone, bold=True),
            Column("Score", 70, lambda listed: listed.score, _tone, _score_order),
            Column("Note", 60, lambda listed: listed.remark, muted),
        ]
        self.table = Table("Words", columns, lambda listed: listed.title)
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
        """Refills the lists. The first tab shows the links of `word`."""
        if word != self._word:
            self.table.clearSelection()
            self.table.scrollToTop()
        self._board = board
        self._word = word
        for index, listing in enumerate(Listing):
            if listing is Listing.LINKS:
                title = f"Links of {word[:_MOST_LETTERS_ON_A_TAB].upper()}"
            else:
                rows = board.words if listing is Listing.ALL else rows_of(listing, board, word)
                title = f"{listing.value} {len(rows):,}"
            self.tabs.setTabText(index, title)
        self._fill()

    def _fill(self) -> None:
        if self._board is None:
            return
        if self._board.model or self.listing is Listing.CHANGED:
            self.table.empty_text = _WHEN_EMPTY[self.listing]
        else:
            self.table.empty_text = _NO_MODEL
        self.table.setColumnHidden(_SCORE_COLUMN, self.listing not in _SCORED)
        self._is_filling = True
        self.table.show_rows(rows_of(self.listing, self._board, self._word))
        self._is_filling = False

    def _picked(self) -> None:
        current = self.table.current
        if current and not self._is_filling:
            self.word_picked.emit(current.word)

    def _opened(self) -> None:
        if current := self.table.current:
            self.word_opened.emit(current.word)
