"""The editor's work laid over a pool. The pool is shared, so every view here is read-only."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from types import MappingProxyType

from editor.games.grid.entries import Entry, in_a_theme, worked_on
from editor.games.grid.formats import GridWork
from editor.games.grid.pool import Pool
from editor.games.themes import NO_THEME, Theme
from editor.words.verdict import Verdict


class Overlay:
    def __init__(self, pool: Pool, work: GridWork, theme: Theme = NO_THEME) -> None:
        self.pool, self.work, self.theme = pool, work, theme
        touched = sorted({*work.moves, *work.cap, *theme.words} & pool.entries.keys())
        themed = {w: in_a_theme(pool.entries[w]) for w in touched if w in theme.words}
        # Only the words that the work names get new entries; the rest are the pool's own.
        self.worked: Mapping[str, Entry] = MappingProxyType(
            {word: worked_on(themed.get(word, pool.entries[word]), work) for word in touched}
        )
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
        return MappingProxyType({word: e for word, e in self.worked.items() if e.changed})

    @cached_property
    def tile_use(self) -> tuple[int, ...]:
        """For each tile, how many listed words can pass through it."""
        uses = Counter(chain.from_iterable(entry.tiles for entry in self.listed))
        return tuple(uses[tile] for tile in range(len(self.pool.letters)))
