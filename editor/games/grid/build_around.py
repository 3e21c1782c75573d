"""The edit that remakes a board around words that the editor asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from editor.errors import Refused
from editor.games.grid.board_quality import QualityTargets
from editor.games.grid.edits import GridEdit, Retile
from editor.games.grid.formats import Work
from editor.games.grid.generator import around_words
from editor.games.grid.state import BoardState
from editor.games.protocol import Edited
from editor.phrases import quoted, some_words


@dataclass(frozen=True)
class BuildAround(GridEdit):
    words: Sequence[str]  # as typed: each may hold several

    def apply(self, board: BoardState) -> Edited[Work]:
        words = list(dict.fromkeys(re.findall(r"[^\s,;]+", " ".join(self.words).lower())))
        if not words:
            raise Refused("words_do_not_fit", "Name at least one word for the board to hold.")
        for word in words:
            if fault := _fault(word, board):
                raise Refused("words_do_not_fit", f"{quoted(word)} {fault}.")
        # Seeded by the letters that it replaces, so that asking again gives another board.
        letters = around_words(
            words, QualityTargets(board.mode, board.date, board.context), board.letters
        )
        return Edited(Retile(letters).apply(board).work, f"Build around {some_words(words)}")


def _fault(word: str, board: BoardState) -> str | None:
    mode, context = board.mode, board.context
    if word not in context.vocabulary.lexicon:
        return "is not in the lexicon"
    if not mode.min_length <= len(word) <= mode.size**2:
        return f"does not fit: a {mode.label} word has {mode.min_length} to {mode.size**2} letters"
    suggestion = context.advise(word, mode.audience).suggestion
    return f"may not ship ({suggestion.reason})" if suggestion.locked else None
