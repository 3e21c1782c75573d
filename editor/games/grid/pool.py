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

from editor.games.grid import word_of_the_day
from editor.games.grid.entries import Entry, Split, proposed_entry
from editor.games.grid.hazards import SHORTEST_OFFENCE, rude_lines
from editor.games.grid.modes import GridMode
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import Letters, Path
from editor.games.protocol import Context
from editor.words.vocabulary import WordSet

_WELL_KNOWN_NAME = 3.3  # a Zipf frequency: about two uses in a million words


class Pool:
    def __init__(
        self, letters: Letters, mode: GridMode, split: Split, date: dt.date | None, context: Context
    ) -> None:
        self.letters = letters
        self._mode = mode
        self._date = date
        self._context = context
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
        # The words that are mostly known as names, and that players will try.
        self.names = tuple(
            entry.word
            for entry in entries
            if entry.facts.is_name and entry.facts.zipf >= _WELL_KNOWN_NAME
        )

    def _traced(self, words: WordSet, shortest: int) -> Mapping[str, Sequence[Path]]:
        """Those of these words that the board spells, with their paths."""
        return MappingProxyType({} if self.refusal else solve(self.letters, words.trie, shortest))

    @functools.cached_property
    def offences(self) -> Mapping[str, Sequence[Path]]:
        """The words that this audience's boards should not spell, but this one does."""
        off_limits = self._context.vocabulary.off_limits(self._mode.audience)
        return self._traced(off_limits, SHORTEST_OFFENCE)

    @functools.cached_property
    def rude_lines(self) -> Mapping[str, Path]:
        return MappingProxyType(rude_lines(self.letters, self._context.vocabulary))

    @functools.cached_property
    def sensitive(self) -> Mapping[str, Sequence[Path]]:
        """The sensitive words that a player can trace, in the lexicon or not."""
        return self._traced(self._context.vocabulary.sensitive, self._mode.min_length)

    @functools.cached_property
    def missing(self) -> Mapping[str, Sequence[Path]]:
        """The everyday words that a player can trace, and that the lexicon lacks."""
        return self._traced(self._context.vocabulary.missing, self._mode.min_length)

    @functools.cached_property
    def featurable(self) -> Sequence[str]:
        """The words that could be the Word of the Day if they were bonus, the best first."""
        if not self._mode.has_word_of_the_day:
            return ()
        return tuple(word_of_the_day.candidates(self.words, self._mode, self._date, self._context))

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
