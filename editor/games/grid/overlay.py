"""The editor's work laid over a pool, each time from the time before.

So the three-hundredth move on a board costs about as little as the first.
"""

from bisect import bisect_left, insort
from collections.abc import Mapping
from itertools import compress, filterfalse
from operator import is_not
from typing import NamedTuple

from editor.games.grid.difficulty import Tally
from editor.games.grid.entries import Entry, worked_on
from editor.games.grid.formats import Work
from editor.words.verdict import LISTED, Verdict

NO_WORK = Work.model_construct()


def differing(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """The words whose values are not the very same objects, which is quick to tell."""
    changed = compress(after, map(is_not, map(before.get, after), after.values()))
    return {*changed, *filterfalse(after.__contains__, before)}


class Overlay(NamedTuple):
    """Shared, with all that it holds: do not change it."""

    work: Work
    worked: dict[str, Entry]  # the entries that the work changes
    changed: dict[str, Entry]  # those of them whose verdict it changes
    entries: dict[str, Entry]
    words: dict[Verdict, list[str]]  # in alphabetical order
    tally: Tally  # of the listed words
    tile_use: list[int]

    def with_work(self, work: Work, proposed: Mapping[str, Entry]) -> "Overlay":
        touched = differing(self.work.moves, work.moves) | differing(self.work.cap, work.cap)
        worked, entries, tile_use = self.worked.copy(), self.entries.copy(), self.tile_use.copy()
        words = {verdict: having.copy() for verdict, having in self.words.items()}
        changed, gained, lost = self.changed.copy(), [], []
        for word in sorted(touched & proposed.keys()):
            before = entries[word]
            after = entries[word] = worked[word] = worked_on(proposed[word], work)
            if after is proposed[word]:
                del worked[word]
            changed[word] = after
            if not after.changed:
                del changed[word]
            if after.verdict is not before.verdict:
                del words[before.verdict][bisect_left(words[before.verdict], word)]
                insort(words[after.verdict], word)
            if change := (after.verdict is LISTED) - (before.verdict is LISTED):
                if change > 0:
                    gained.append(after.facts)
                else:
                    lost.append(after.facts)
                for tile in after.tiles:
                    tile_use[tile] += change
        tally = self.tally.changed(Tally.of(gained), Tally.of(lost))
        return Overlay(work, worked, changed, entries, words, tally, tile_use)
