"""Lays the theme and the editor's work over a shared pool, without changing the pool.

`Entry` is immutable, so an overlay makes new entries for the few words that the theme, the moves
or the cap name, and reuses the pool's own for all the rest. It is always built from the pool and
the whole of the work, never from the previous overlay. So the same work gives the same board,
whatever edits and undos led to it.

Work on a word that the pool lacks is ignored but kept. If the editor changes a tile and then
changes it back, the words return with their moves.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from types import MappingProxyType

from editor.games.grid.entries import Entry, VerdictSource, as_tested, as_theme_word, worked_on
from editor.games.grid.formats import GridWork
from editor.games.grid.pool import Pool
from editor.games.themes import NO_THEME, Theme
from editor.words.verdict import Verdict


class Overlay:
    def __init__(self, pool: Pool, work: GridWork, theme: Theme = NO_THEME) -> None:
        self.pool = pool
        self.work = work
        self.theme = theme
        worked = {}
        for word in sorted({*work.moves, *work.cap, *theme.words} & pool.entries.keys()):
            entry = pool.entries[word]
            if word in theme.words:
                entry = as_theme_word(entry)
            entry = worked_on(entry, work)
            move = work.moves.get(word)
            is_answered = move is not None and move.tested
            worked[word] = entry if is_answered else as_tested(entry, pool.mode, pool.context)
        # The entries of only those words that the theme or the work names.
        self.worked: Mapping[str, Entry] = MappingProxyType(worked)
        self.entries: Mapping[str, Entry] = MappingProxyType({**pool.entries, **self.worked})
        grouped: dict[Verdict, list[Entry]] = {verdict: [] for verdict in Verdict}
        for entry in self.entries.values():
            grouped[entry.verdict].append(entry)
        self._by_verdict = {verdict: tuple(entries) for verdict, entries in grouped.items()}
        self.listed = self.having(Verdict.LISTED)
        self.listed_count = len(self.listed)

    def having(self, verdict: Verdict) -> tuple[Entry, ...]:
        """The entries with this verdict, in alphabetical order."""
        return self._by_verdict[verdict]

    def words(self, verdict: Verdict) -> list[str]:
        """The words with this verdict, in alphabetical order, as a new list."""
        return [entry.word for entry in self.having(verdict)]

    @cached_property
    def theme_words(self) -> tuple[str, ...]:
        """Those of the theme's words that are listed."""
        return tuple(entry.word for entry in self.listed if entry.word in self.theme.words)

    @cached_property
    def changed(self) -> Mapping[str, Entry]:
        """The entries whose verdict the work changes."""
        return MappingProxyType(
            {word: entry for word, entry in self.worked.items() if entry.changed}
        )

    @cached_property
    def settled_verdicts(self) -> Mapping[str, Verdict]:
        """The verdicts that come from this board's own work or proposal, and not from its words."""
        own = (VerdictSource.MOVE, VerdictSource.CAP, VerdictSource.PROPOSAL)
        return {word: entry.verdict for word, entry in self.entries.items() if entry.source in own}

    @cached_property
    def tile_use(self) -> tuple[int, ...]:
        """For each tile, how many listed words can pass through it."""
        uses = Counter(chain.from_iterable(entry.tiles for entry in self.listed))
        return tuple(uses[tile] for tile in range(len(self.pool.letters)))
