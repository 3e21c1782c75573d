"""The editor's work laid over a pool, each time from the time before.

So the three-hundredth move on a board costs about as little as the first.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Mapping
from itertools import chain, compress, filterfalse
from operator import is_not
from typing import NamedTuple, Protocol

from editor.games.grid.difficulty import Tally
from editor.games.grid.entries import Entry, worked_on
from editor.games.grid.formats import Work
from editor.words.facts import Facts
from editor.words.verdict import LISTED, Verdict

NO_WORK = Work.model_construct()


def differing(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """The words whose values are not the very same objects, which is quick to tell."""
    changed = compress(after, map(is_not, map(before.get, after), after.values()))
    return {*changed, *filterfalse(after.__contains__, before)}


class Proposed(Protocol):
    """What an overlay needs of the pool beneath it."""

    entries: dict[str, Entry]
    well_known: float

    @property
    def families(self) -> dict[str, list[Entry]]: ...


class Overlay(NamedTuple):
    """Shared, with all that it holds: do not change it."""

    work: Work
    worked: dict[str, Entry]  # the entries that the work changes
    changed: dict[str, Entry]  # those of them whose verdict it changes
    settled: set[str]  # the doubtful words that it leaves in no doubt
    entries: dict[str, Entry]
    words: dict[Verdict, list[str]]  # in alphabetical order
    tally: Tally  # of the listed words
    tile_use: list[int]
    barely_known: set[str]  # the listed words that are at or near the cut
    split_bases: set[str]  # the base words that are not listed, though a form of theirs is

    @classmethod
    def bare(cls, pool: Proposed, tiles: int) -> "Overlay":
        entries = pool.entries
        listed = [entry for entry in entries.values() if entry.verdict is LISTED]
        uses = Counter(chain.from_iterable(entry.tiles for entry in listed))
        bases = (entries.get(entry.facts.base) for entry in listed)
        return cls(
            work=NO_WORK,
            worked={},
            changed={},
            settled=set(),
            entries=entries,
            words={v: [w for w, e in entries.items() if e.verdict is v] for v in Verdict},
            tally=Tally.of(entry.facts for entry in listed),
            tile_use=[uses[tile] for tile in range(tiles)],
            barely_known={e.word for e in listed if e.familiarity < pool.well_known},
            split_bases={base.word for base in bases if base and base.verdict is not LISTED},
        )

    def with_work(self, work: Work, pool: Proposed) -> "Overlay":
        touched = differing(self.work.moves, work.moves) | differing(self.work.cap, work.cap)
        new = Overlay(
            work=work,
            worked=self.worked.copy(),
            changed=self.changed.copy(),
            settled=self.settled.copy(),
            entries=self.entries.copy(),
            words={verdict: having.copy() for verdict, having in self.words.items()},
            tally=self.tally,
            tile_use=self.tile_use.copy(),
            barely_known=self.barely_known.copy(),
            split_bases=self.split_bases.copy(),
        )
        gained: list[Facts] = []
        lost: list[Facts] = []
        for word in sorted(filter(pool.entries.__contains__, touched)):
            was_listed = self.entries[word].verdict is LISTED
            entry = new._rework(pool.entries[word])
            if (entry.verdict is LISTED) is not was_listed:
                (lost if was_listed else gained).append(entry.facts)
                new._recount(entry, pool)
        return new._replace(tally=self.tally.changed(Tally.of(gained), Tally.of(lost)))

    def _rework(self, proposed: Entry) -> Entry:
        word = proposed.word
        before, after = self.entries[word], worked_on(proposed, self.work)
        self.entries[word] = self.worked[word] = self.changed[word] = after
        if after is proposed:
            del self.worked[word]
        if not after.changed:
            del self.changed[word]
        _hold(self.settled, word, proposed.doubtful and not after.doubtful)
        if after.verdict is not before.verdict:
            del self.words[before.verdict][bisect_left(self.words[before.verdict], word)]
            insort(self.words[after.verdict], word)
        return after

    def _recount(self, entry: Entry, pool: Proposed) -> None:
        """For a word that has just joined or left the listed ones."""
        is_listed = entry.verdict is LISTED
        for tile in entry.tiles:
            self.tile_use[tile] += 1 if is_listed else -1
        _hold(self.barely_known, entry.word, is_listed and entry.familiarity < pool.well_known)
        # A form may be the base of other words too.
        for head in filter(None, map(self.entries.get, {entry.facts.base, entry.word})):
            forms = (self.entries[form.word] for form in pool.families.get(head.word, ()))
            is_split = head.verdict is not LISTED and any(f.verdict is LISTED for f in forms)
            _hold(self.split_bases, head.word, is_split)


def _hold(words: set[str], word: str, is_in: bool) -> None:
    (words.add if is_in else words.discard)(word)
