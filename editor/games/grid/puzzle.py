"""The shipped grid puzzle: making one, and reading one back."""

from typing import NamedTuple

from editor.errors import BadInput
from editor.games.grid.entries import POINTS_A_LETTER
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.modes import MODES, GridMode
from editor.games.grid.tiles import fingerprint, read_letters, rows_of
from editor.games.history import Signature
from editor.games.published import JsonObject
from editor.words.verdict import Verdict

ACCEPTED = (Verdict.LISTED, Verdict.BONUS)


def publish(board: GridEvaluation) -> JsonObject:
    featured = {"word_of_the_day": board.word_of_the_day} if board.mode.has_word_of_the_day else {}
    return {
        "size": board.mode.size,
        "min_length": board.mode.min_length,
        "letters": rows_of(board.letters),
        "listed": list(board.words(Verdict.LISTED)),
        "bonus": list(board.words(Verdict.BONUS)),
        **featured,
        "paths": {entry.word: list(entry.paths[0]) for entry in board.listed},
        **board.totals(),
        "lexicon": board.context.vocabulary.lexicon.version,
    }


def points_of(listed: list[str], bonus: list[str]) -> dict[str, int]:
    return {
        verdict.value: POINTS_A_LETTER[verdict] * sum(map(len, words))
        for verdict, words in zip(ACCEPTED, (listed, bonus), strict=True)
    }


class Core(NamedTuple):
    """As much of a puzzle file as playing it needs, whatever else is wrong with the file."""

    mode: GridMode
    letters: str
    listed: list[str]
    bonus: list[str]
    featured: str | None

    @classmethod
    def of(cls, puzzle: JsonObject) -> "Core":
        mode = MODES.get(str(puzzle.get("mode")))
        if mode is None:
            raise BadInput("bad_file", 'Its "mode" is not one of the grid modes.')
        listed, bonus = (word_list(puzzle, verdict) for verdict in ACCEPTED)
        featured = puzzle.get("word_of_the_day")
        letters = read_letters(puzzle.get("letters"), mode)
        return cls(mode, letters, listed, bonus, featured if isinstance(featured, str) else None)

    @property
    def trace(self) -> Signature:
        return Signature(fingerprint(self.letters), tuple(self.listed), self.featured)

    def verdict(self, word: str) -> Verdict | None:
        if word in self.listed:
            return Verdict.LISTED
        return Verdict.BONUS if word in self.bonus else None


def word_list(puzzle: JsonObject, verdict: Verdict) -> list[str]:
    words = puzzle.get(verdict)
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise BadInput("bad_file", f'Its "{verdict}" is not a list of words.')
    return words


def pinned_version(puzzle: JsonObject) -> str:
    version = puzzle.get("lexicon")
    if not isinstance(version, str):
        raise BadInput("bad_file", "It names no lexicon.")
    return version


def is_adopted(puzzle: JsonObject) -> bool:
    return puzzle.get("lexicon_assumed") is True


def reviewed(review: JsonObject | None, word: str) -> JsonObject:
    """What a record's review says of one word; nothing if it is silent."""
    found: JsonObject = (review or {}).get("words", {}).get(word, {})
    return found
