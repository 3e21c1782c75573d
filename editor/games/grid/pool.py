"""A board's pool: every word that it has, with the verdict proposed before the editor's work.

Solving a board and looking up its words is the slow part of an evaluation, and no move or cap can
change the result. So `pool_of` caches it, and each edit only lays a new `Overlay` over it. Many
evaluations then share one pool (the board on screen, and those that Undo can return to), which is
why everything that a pool hands out is a tuple or a read-only mapping.
"""

import datetime as dt
import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from editor.games.context import Context
from editor.games.grid import word_of_the_day
from editor.games.grid.entries import Entry, Split, proposed_entry
from editor.games.grid.hazards import SHORTEST_OFFENCE, rude_lines
from editor.games.grid.modes import GridMode
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import Letters, Path
from editor.games.grid.word_kinds import Kind, kinds_and_doubt


class Pool:
    def __init__(
        self, letters: Letters, mode: GridMode, split: Split, date: dt.date | None, context: Context
    ) -> None:
        self.letters = letters
        self.mode = mode
        self._date = date
        self.context = context
        self.refusal: TooManyPaths | None = None  # If set, the board was not solved and is empty.
        try:
            paths = solve(letters, context.vocabulary.lexicon.trie, mode.min_length)
        except TooManyPaths as refusal:  # The board still opens, to be retyped or rejected.
            paths = {}
            self.refusal = refusal
        self.words = tuple(sorted(paths))
        self.entries: Mapping[str, Entry] = MappingProxyType(
            {word: proposed_entry(word, paths[word], mode, split, context) for word in self.words}
        )
        entries = self.entries.values()
        # The words, starting with those where a wrong verdict is likeliest and would cost most.
        self.by_risk = tuple(entry.word for entry in sorted(entries, key=lambda entry: -entry.risk))

    @functools.cached_property
    def hazards(self) -> Mapping[str, Path]:
        """A path for each word that some board should not spell, in the lexicon or not.

        If the word reads in a straight line, that is its path.
        """
        trie = self.context.vocabulary.hazards.trie
        found = {} if self.refusal else solve(self.letters, trie, SHORTEST_OFFENCE)
        return MappingProxyType({word: paths[0] for word, paths in found.items()} | self._lines)

    @functools.cached_property
    def _lines(self) -> dict[str, Path]:
        return rude_lines(self.letters, self.context.vocabulary)

    @functools.cached_property
    def kinds(self) -> Mapping[str, int]:
        """The `Kind`s of the pool's words and of the hazards, before the editor's work."""
        words = {*self.words, *self.hazards}
        kinds = {word: kinds_and_doubt(word, self.mode, self.context)[0] for word in words}
        for word in self._lines:
            kinds[word] |= Kind.STRAIGHT.value
        return MappingProxyType(kinds)

    @functools.cached_property
    def missing(self) -> tuple[str, ...]:
        """The everyday words that a player can trace, and that the lexicon lacks."""
        return tuple(sorted(word for word in self.hazards if self.kinds[word] & Kind.MISSING))

    @functools.cached_property
    def featurable(self) -> Sequence[str]:
        """The words that could be the Word of the Day if they were bonus, the best first."""
        if not self.mode.has_word_of_the_day:
            return ()
        return tuple(word_of_the_day.candidates(self.words, self.mode, self._date, self.context))

    @functools.cached_property
    def families(self) -> Mapping[str, Sequence[Entry]]:
        """The entries by base word, the best-known member of each family first."""
        families = defaultdict(list)
        for entry in sorted(self.entries.values(), key=lambda e: (-e.listability, len(e.word))):
            families[entry.facts.base].append(entry)
        return MappingProxyType({base: tuple(family) for base, family in families.items()})


# The cache's key includes the `Context`, which compares by identity. A new ruling or setting makes
# a new context, so a cached pool is never out of date.
pool_of = functools.lru_cache(maxsize=8)(Pool)
