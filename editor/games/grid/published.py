"""A published grid puzzle, read back from its file."""

import contextlib
import re
from functools import cached_property
from itertools import pairwise

from editor.games.grid.formats import GridLog, LoggedWord, ModeRules, PlayableGrid
from editor.games.grid.modes import MODES, GridMode
from editor.games.grid.tiles import fingerprint, neighbours, read_letters
from editor.games.grid.tracer import is_on_board
from editor.games.history import Signature
from editor.games.models import validated
from editor.games.published import Fit, JsonObject, PublishedPuzzle
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict

NO_RULES = (
    'Its rules are unknown: its "mode" is not a built-in grid mode, and its "mode_rules" are '
    "missing or faulty."
)


def shipped_mode(puzzle: JsonObject) -> GridMode | None:
    """The rules that a puzzle is judged by, or None if they cannot be told.

    They are its own "mode_rules", or else those of the built-in mode. Today's settings are never
    used, so that changing a mode cannot make an old puzzle wrong.
    """
    name = str(puzzle.get("mode"))
    if "mode_rules" in puzzle and re.fullmatch("[a-z0-9-]+", name):
        with contextlib.suppress(BadInput):
            return validated(ModeRules, puzzle["mode_rules"]).mode(name)
    return MODES.get(name)


class PublishedGrid(PublishedPuzzle[GridLog]):
    @cached_property
    def core(self) -> PlayableGrid:
        """What is needed to play the puzzle. Raises BadInput if any of that is damaged."""
        mode = shipped_mode(self.fields)
        if mode is None:
            raise BadInput("bad_file", NO_RULES)
        listed, bonus = self._word_list(Verdict.LISTED), self._word_list(Verdict.BONUS)
        letters = read_letters(self.fields.get("letters"), mode)
        return PlayableGrid(mode, letters, listed, bonus, self.featured)

    @property
    def featured(self) -> str | None:
        word = self.fields.get("word_of_the_day")
        return word if isinstance(word, str) else None

    @property
    def signature(self) -> Signature:
        return Signature(fingerprint(self.core.letters), tuple(self.core.listed), self.featured)

    @cached_property
    def words(self) -> dict[str, Verdict]:
        bonus = dict.fromkeys(self._word_list(Verdict.BONUS), Verdict.BONUS)
        listed = dict.fromkeys(self._word_list(Verdict.LISTED), Verdict.LISTED)
        return bonus | listed  # A word that a damaged file has in both counts as listed.

    @property
    def lexicon_version(self) -> str:
        version = self.fields.get("lexicon")
        if not isinstance(version, str):
            raise BadInput("bad_file", 'Its "lexicon" does not say which word list it uses.')
        return version

    @property
    def pinned(self) -> list[str]:
        return [self.lexicon_version]

    @property
    def tile_rows(self) -> list[list[str]]:
        rows = self.fields.get("letters")
        if not isinstance(rows, list):
            return []
        return [list(map(str, row)) if isinstance(row, list) else list(str(row)) for row in rows]

    @property
    def is_adopted(self) -> bool:
        """Whether the puzzle was made before Handcap, and so had no review here."""
        return self.fields.get("lexicon_assumed") is True

    @property
    def refused(self) -> set[str]:
        """The words that an adopted puzzle's own file named as refused, unless amended in since."""
        words = self.fields.get("refused") if self.is_adopted else None
        if not isinstance(words, list):
            return set()
        with contextlib.suppress(BadInput):
            return {word for word in words if isinstance(word, str)} - self.words.keys()
        return set()

    @property
    def discards(self) -> dict[str, str]:
        return dict.fromkeys(sorted(self.refused), "the game refused it") | super().discards

    def fit(self, word: str) -> Fit:
        if word in self.words:
            return Fit.PLAYABLE
        letters, steps = self._letters_and_steps
        if not letters.issuperset(word):
            return Fit.NONE
        # A doubled letter with only one tile is a slip too.
        slips = sum(step not in steps for step in pairwise(word))
        grid = self.core
        if slips == 0 and len(word) >= grid.mode.min_length and is_on_board(word, grid.letters):
            return Fit.PLAYABLE
        return Fit.NEARLY if slips <= 1 else Fit.LETTERS

    @cached_property
    def _letters_and_steps(self) -> tuple[frozenset[str], set[tuple[str, str]]]:
        """The board's letters, and each two that a path can have in a row."""
        tiles = self.core.letters
        steps = {step for tile in tiles for step in pairwise(tile)}
        for tile, others in zip(tiles, neighbours(self.core.mode.size), strict=True):
            steps.update((tile[-1], tiles[other][0]) for other in others)
        return frozenset("".join(tiles)), steps

    def logged(self, word: str) -> LoggedWord | None:
        return self.log.words.get(word) if self.log else None

    def _word_list(self, verdict: Verdict) -> list[str]:
        words = self.fields.get(verdict)
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise BadInput("bad_file", f'Its "{verdict}" is not a list of words.')
        return words
