"""A published grid puzzle, read back from its file."""

from functools import cached_property
from typing import NamedTuple

from editor.errors import BadInput
from editor.games.grid.entries import POINTS_A_LETTER
from editor.games.grid.formats import Log, LoggedWord
from editor.games.grid.modes import MODES, GridMode
from editor.games.grid.tiles import fingerprint, read_letters
from editor.games.history import Signature
from editor.games.published import PublishedPuzzle
from editor.words.verdict import Verdict

ACCEPTED = (Verdict.LISTED, Verdict.BONUS)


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

    def verdict(self, word: str) -> Verdict | None:
        if word in self.listed:
            return Verdict.LISTED
        return Verdict.BONUS if word in self.bonus else None


class PublishedGrid(PublishedPuzzle[Log]):
    @cached_property
    def core(self) -> Core:
        mode = MODES.get(str(self.fields.get("mode")))
        if mode is None:
            raise BadInput("bad_file", 'Its "mode" is not one of the grid modes.')
        listed, bonus = map(self._word_list, ACCEPTED)
        letters = read_letters(self.fields.get("letters"), mode)
        return Core(mode, letters, listed, bonus, self.featured)

    @property
    def featured(self) -> str | None:
        word = self.fields.get("word_of_the_day")
        return word if isinstance(word, str) else None

    @property
    def signature(self) -> Signature:
        return Signature(fingerprint(self.core.letters), tuple(self.core.listed), self.featured)

    @property
    def words(self) -> dict[str, Verdict]:
        return {word: verdict for verdict in ACCEPTED[::-1] for word in self._word_list(verdict)}

    @property
    def lexicon_version(self) -> str:
        version = self.fields.get("lexicon")
        if not isinstance(version, str):
            raise BadInput("bad_file", "It names no lexicon.")
        return version

    @property
    def pinned(self) -> list[str]:
        return [self.lexicon_version]

    @property
    def tile_rows(self) -> list[str]:
        rows = self.fields.get("letters")
        return [*map(str, rows)] if isinstance(rows, list) else []

    @property
    def is_adopted(self) -> bool:
        return self.fields.get("lexicon_assumed") is True

    def logged(self, word: str) -> LoggedWord | None:
        return self.log.words.get(word) if self.log else None

    def _word_list(self, verdict: Verdict) -> list[str]:
        words = self.fields.get(verdict)
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise BadInput("bad_file", f'Its "{verdict}" is not a list of words.')
        return words
