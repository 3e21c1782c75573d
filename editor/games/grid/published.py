"""A published grid puzzle, read back from its file."""

import contextlib
import re
from functools import cached_property
from typing import NamedTuple

from editor.games.grid.formats import GridLog, LoggedWord, ModeRules
from editor.games.grid.modes import MODES, GridMode
from editor.games.grid.tiles import Letters, fingerprint, read_letters
from editor.games.history import Signature
from editor.games.models import validated
from editor.games.published import JsonObject, PublishedPuzzle
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict

ACCEPTED = (Verdict.LISTED, Verdict.BONUS)
NO_RULES = 'Its "mode" is not a built-in grid mode, and it has no sound "mode_rules" to go by.'


def points_of(listed: list[str], bonus: list[str], mode: GridMode) -> dict[str, int]:
    return {
        verdict.value: sum(mode.points.of(word, verdict) for word in words)
        for verdict, words in zip(ACCEPTED, (listed, bonus), strict=True)
    }


def shipped_mode(puzzle: JsonObject) -> GridMode | None:
    """The rules that a puzzle is judged by. They are in its file, never in today's settings."""
    name = str(puzzle.get("mode"))
    if "mode_rules" in puzzle and re.fullmatch("[a-z0-9-]+", name):
        with contextlib.suppress(BadInput):
            return validated(ModeRules, puzzle["mode_rules"]).mode(name)
    return MODES.get(name)


class PlayableGrid(NamedTuple):
    """As much of a puzzle file as playing it needs, whatever else is wrong with the file."""

    mode: GridMode
    letters: Letters
    listed: list[str]
    bonus: list[str]
    featured: str | None

    def verdict(self, word: str) -> Verdict | None:
        if word in self.listed:
            return Verdict.LISTED
        return Verdict.BONUS if word in self.bonus else None


class PublishedGrid(PublishedPuzzle[GridLog]):
    @cached_property
    def core(self) -> PlayableGrid:
        mode = shipped_mode(self.fields)
        if mode is None:
            raise BadInput("bad_file", NO_RULES)
        listed, bonus = map(self._word_list, ACCEPTED)
        letters = read_letters(self.fields.get("letters"), mode)
        return PlayableGrid(mode, letters, listed, bonus, self.featured)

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
    def tile_rows(self) -> list[list[str]]:
        rows = self.fields.get("letters")
        rows = rows if isinstance(rows, list) else []
        return [[*map(str, row if isinstance(row, list) else str(row))] for row in rows]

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
