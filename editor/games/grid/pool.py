"""A board's words as the machine proposes them, with all that no move can change.

It is kept from one edit to the next, which is what makes a move quick on a vast board.
"""

import datetime as dt
import functools
from collections import defaultdict
from weakref import WeakValueDictionary

from editor.games.grid import word_of_the_day
from editor.games.grid.entries import Entry, Split, proposed_entry
from editor.games.grid.formats import Work
from editor.games.grid.modes import GridMode
from editor.games.grid.overlay import Overlay
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Path
from editor.games.protocol import Context
from editor.words.suggester import CUTS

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
        doubtful = sorted((e for e in entries if e.doubtful), key=lambda entry: -entry.doubt)
        self.doubtful = [entry.word for entry in doubtful]
        self.names = [
            e.word for e in entries if e.facts.is_name and e.facts.zipf >= _WELL_KNOWN_NAME
        ]
        self._latest = Overlay.bare(self, len(letters))

    def under(self, work: Work) -> Overlay:
        overlay = self._latest
        if work is not overlay.work:
            overlay = self._latest = overlay.with_work(work, self)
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
    def families(self) -> dict[str, list[Entry]]:
        """By base word, the best-known member first."""
        families = defaultdict(list)
        for entry in sorted(self.entries.values(), key=lambda e: (-e.familiarity, len(e.word))):
            families[entry.facts.base].append(entry)
        return dict(families)


# The queue's counting goes through more boards than are cached, and must not cost the open one.
_in_use: WeakValueDictionary[tuple[object, ...], Pool] = WeakValueDictionary()


@functools.lru_cache(maxsize=8)
def pool_of(
    letters: str, mode: GridMode, split: Split, date: dt.date | None, context: Context
) -> Pool:
    key = letters, mode, split, date, context
    return _in_use.get(key) or _in_use.setdefault(key, Pool(*key))
