"""A board's pool: its words as the machine proposes them, and all that no move can change."""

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

_WELL_KNOWN_NAME = 3.3  # as a Zipf value


class Pool:
    def __init__(
        self, letters: Letters, mode: GridMode, split: Split, date: dt.date | None, context: Context
    ) -> None:
        self.letters, self._mode, self._date, self._context = letters, mode, date, context
        self.refusal: TooManyPaths | None = None
        try:
            found = solve(letters, context.vocabulary.lexicon.trie, mode.min_length)
        except TooManyPaths as refusal:  # The board still opens, to be retyped or rejected.
            found, self.refusal = {}, refusal
        self.words = tuple(sorted(found))
        self.entries: Mapping[str, Entry] = MappingProxyType(
            {word: proposed_entry(word, found[word], mode, split, context) for word in self.words}
        )
        entries = self.entries.values()
        self.by_risk = tuple(entry.word for entry in sorted(entries, key=lambda e: -e.risk))
        self.names = tuple(
            e.word for e in entries if e.facts.is_name and e.facts.zipf >= _WELL_KNOWN_NAME
        )

    def _traced(self, words: WordSet, shortest: int) -> Mapping[str, Sequence[Path]]:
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


# A pool is kept from one edit to the next, so that a move does not solve the board again.
pool_of = functools.lru_cache(maxsize=8)(Pool)
