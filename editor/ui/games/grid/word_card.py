"""The selected word: its rank, its meanings and its family."""

import functools

from PySide6.QtWidgets import QFrame

from editor.games.grid.entries import Entry
from editor.games.grid.state import BoardState
from editor.ui.widgets.basic import ElidedLabel, column, row, styled
from editor.ui.widgets.definition_view import DefinitionView
from editor.ui.widgets.theme import RIGHT
from editor.words.vocabulary import Vocabulary

_MOST_RELATIVES = 8


class WordCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "card", "The selected word")
        self.word, self.rank, self.family = (
            ElidedLabel("heading"),
            ElidedLabel("muted", RIGHT),
            ElidedLabel("muted"),
        )
        self.meaning = DefinitionView("Definition")
        self.setLayout(
            column(
                row((self.word, 1), (self.rank, 1)),
                (self.meaning, 1),
                self.family,
                spacing=4,
                margins=(14, 9, 14, 9),
            )
        )

    def show_word(self, board: BoardState, entry: Entry | None) -> None:
        if entry is None:
            texts = ["No word selected", "", "Choose a word to see its path and meaning.", ""]
        else:
            rank = f"rank {entry.facts.rank:,}" if entry.facts.rank else "too rare to rank"
            meaning = _meaning(board.context.vocabulary, entry.word)
            texts = [
                entry.word.upper(),
                f"{entry.verdict} · {rank}",
                meaning,
                _family(board, entry),
            ]
        parts: list[ElidedLabel | DefinitionView] = [
            self.word,
            self.rank,
            self.meaning,
            self.family,
        ]
        for part, text in zip(parts, texts, strict=True):
            part.setText(text)

    def read_ahead(self, board: BoardState, word: str) -> None:
        self.meaning.shaped(_meaning(board.context.vocabulary, word))


@functools.lru_cache(maxsize=4)
def _meaning(vocabulary: Vocabulary, word: str) -> str:
    return vocabulary.definition(word) or "WordNet has no definition of it."


def _family(board: BoardState, entry: Entry) -> str:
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
