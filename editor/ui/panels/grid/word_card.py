"""The selected word: its rank, its meanings and its family."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from editor.games.grid.entries import Entry
from editor.games.grid.standing import Standing
from editor.ui.widgets import RIGHT, OneLine, column, label, row, styled

_MOST_RELATIVES = 8


class WordCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.rank, self.family = (
            OneLine("heading"),
            OneLine("muted", RIGHT),
            OneLine("muted"),
        )
        self.meaning = label(wrap=True)
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroll = styled(QScrollArea(widgetResizable=True), "bare", "Definition")
        self._scroll.setWidget(styled(self.meaning, "bare"))
        self._scroll.setMinimumHeight(32)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A scroll bar that came and went would have the text wrapped again each time.
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self._scroll.verticalScrollBar()
        bar.rangeChanged.connect(lambda _least, most: bar.setEnabled(most > 0))
        bar.setEnabled(False)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column(
                row((self.word, 1), (self.rank, 1)),
                (self._scroll, 1),
                self.family,
                spacing=4,
                margins=(14, 9, 14, 9),
            )
        )

    def show_word(self, board: Standing, entry: Entry | None) -> None:
        if entry is None:
            texts = ["No word selected", "", "Choose a word to see its path and meaning.", ""]
        else:
            rank = f"rank {entry.facts.rank:,}" if entry.facts.rank else "too rare to rank"
            texts = [
                entry.word.upper(),
                f"{entry.verdict} · {rank}",
                board.context.vocabulary.definition(entry.word)
                or "WordNet has no definition of it.",
                _family(board, entry),
            ]
        is_another = texts[0] != self.word.text()
        for part, text in zip(
            (self.word, self.rank, self.meaning, self.family), texts, strict=True
        ):
            part.setText(text)
        if is_another:
            self._scroll.verticalScrollBar().setValue(0)


def _family(board: Standing, entry: Entry) -> str:
    ruling = board.context.rulings.get((board.mode.audience, entry.word))
    ruled = (
        f"Ruled {ruling.call.verdict}: {ruling.summary(board.context.editor)}. " if ruling else ""
    )
    relatives = [word for word in board.context.vocabulary.family(entry.word) if word != entry.word]
    here = [
        f"{word.upper()} ({board.entries[word].verdict})"
        for word in relatives
        if word in board.entries
    ]
    elsewhere = [word for word in relatives if word not in board.entries]
    family = ", ".join([*here, *elsewhere][:_MOST_RELATIVES])
    return ruled + (f"Family: {family}" if relatives else "No other forms")
