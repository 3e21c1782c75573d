"""A board's words as the machine proposes them, with all that no move can change.

It is kept from one edit to the next, which is what makes a move quick on a vast board.
"""

import datetime as dt
import functools
from collections import Counter, defaultdict
from itertools import chain

from editor.games.grid import word_of_the_day
from editor.games.grid.difficulty import Tally
from editor.games.grid.entries import Entry, Split, proposed_entry
from editor.games.grid.formats import Work
from editor.games.grid.modes import GridMode
from editor.games.grid.overlay import NO_WORK, Overlay
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Path
from editor.games.protocol import Context
from editor.words.suggestion import CUTS
from editor.words.verdict import LISTED, Verdict

SHORTEST_OFFENCE = 3
_NEAR_THE_CUT = 0.3
_WELL_KNOWN_NAME = 3.3  # as a Zipf value


class Pool:
    def __init__(
        self, letters: str, mode: GridMode, split: Split, date: dt.date | None, context: Context
    ) -> None:
        self._letters, self._mode, self._date, self._context = letters, mode, date, context
        found = solve(letters, context.vocabulary.lexicon.trie, mode.min_length)
        self.entries = {w: proposed_entry(w, found[w], mode, split, context) for w in sorted(found)}
        entries = self.entries.values()
        self.words = list(self.entries)
        self.well_known = CUTS[context.strictness] + _NEAR_THE_CUT  # as a familiarity
        self.listed = [entry for entry in entries if entry.verdict is LISTED]
        doubtful = sorted((e for e in entries if e.doubtful), key=lambda entry: -entry.doubt)
        self.doubtful = {entry.word: entry for entry in doubtful}
        self.names = [
            e.word for e in entries if e.facts.is_name and e.facts.zipf >= _WELL_KNOWN_NAME
        ]
        uses = Counter(chain.from_iterable(entry.tiles for entry in self.listed))
        self._latest = Overlay(
            work=NO_WORK,
            worked={},
            changed={},
            entries=self.entries,
            words={v: [e.word for e in entries if e.verdict is v] for v in Verdict},
            tally=Tally.of(entry.facts for entry in self.listed),
            tile_use=[uses[tile] for tile in range(len(letters))],
        )

    def under(self, work: Work) -> Overlay:
        overlay = self._latest
        if work is not overlay.work:
            overlay = self._latest = overlay.with_work(work, self.entries)
        return overlay

    @functools.cached_property
    def offences(self) -> dict[str, list[Path]]:
        off_limits = self._context.vocabulary.off_limits(self._mode.audience)
        return solve(self._letters, off_limits.trie, SHORTEST_OFFENCE)

    @functools.cached_property
    def featurable(self) -> list[str]:
        """Those that could be the Word of the Day if they were bonus words, the best first."""
        if not self._mode.has_word_of_the_day:
            return []
        return word_of_the_day.candidates(self.entries, self._mode.name, self._date, self._context)

    @functools.cached_property
    def barely_known(self) -> list[str]:
        """The listed words that are at or near the cut."""
        return [entry.word for entry in self.listed if entry.familiarity < self.well_known]

    @functools.cached_property
    def split_bases(self) -> list[str]:
        """The base words that are not listed, though a form of theirs is."""
        bases = (self.entries.get(entry.facts.base) for entry in self.listed)
        return [base.word for base in bases if base and base.verdict is not LISTED]

    @functools.cached_property
    def families(self) -> dict[str, list[Entry]]:
        """By base word, the best-known member first."""
        families = defaultdict(list)
        for entry in sorted(self.entries.values(), key=lambda e: (-e.familiarity, len(e.word))):
            families[entry.facts.base].append(entry)
        return dict(families)


pool_of = functools.lru_cache(maxsize=8)(Pool)
