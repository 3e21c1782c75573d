"""The cap: a board's families in order of familiarity, and a cut through that order."""

import functools
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.overlay import Overlay
from editor.games.grid.pool import Pool
from editor.games.protocol import Band
from editor.words.facts import Grade
from editor.words.verdict import Audience, Verdict

_CHOSEN = (VerdictSource.MOVE, VerdictSource.THEME)


class _Group(NamedTuple):
    """The words of one family that the cap moves together. Groups sort into the cap's order."""

    is_added: bool  # and not among those that the machine listed
    obscurity: float
    words: tuple[str, ...]
    is_in: bool  # whether its first word is listed now
    listed: int  # how many of its words are


class Cap:
    """A cut through a board's families. At position n, the first n are listed and the rest bonus.

    The families that the machine listed come first, so at `neutral` the cap changes nothing.
    """

    def __init__(self, overlay: Overlay, audience: Audience) -> None:
        by_base = dict(_proposed_groups(overlay.pool, audience))
        for base in {entry.facts.base for entry in overlay.worked.values()}:
            family = [overlay.entries[member.word] for member in overlay.pool.families[base]]
            by_base[base] = tuple(_groups(family, audience))
        self._groups = sorted(chain.from_iterable(by_base.values()))
        self._listed_count = overlay.listed_count
        self.position = sum(group.is_in for group in self._groups)
        self.neutral, self.last = bisect_left(self._groups, (True,)), len(self._groups)

    @functools.cached_property
    def _counts(self) -> list[int]:
        fixed = self._listed_count - sum(group.listed for group in self._groups)
        return list(accumulate((len(group.words) for group in self._groups), initial=fixed))

    def listed_count(self, position: int) -> int:
        return self._counts[position]

    def verdicts(self, position: int) -> dict[str, Verdict]:
        """The verdicts that a cut at this position changes."""
        low, high = sorted((position, self.neutral))
        verdict = Verdict.LISTED if position > self.neutral else Verdict.BONUS
        words = sorted(word for group in self._groups[low:high] for word in group.words)
        return dict.fromkeys(words, verdict)

    def position_for(self, band: Band) -> int:
        """The nearest position whose count is in the band, or is closest to it."""

        def miss(position: int) -> tuple[int, int]:
            count = self._counts[position]
            return max(band.low - count, count - band.high, 0), abs(position - self.position)

        return min(range(self.last + 1), key=miss)

    def around_the_cut(self, families: int = 3) -> tuple[list[str], list[str]]:
        """One word for each of the last families in, and of the first families out."""
        inside = self._groups[max(self.position - families, 0) : self.position]
        outside = self._groups[self.position : self.position + families]
        return [group.words[0] for group in inside], [group.words[0] for group in outside]


@functools.lru_cache(maxsize=2)
def _proposed_groups(pool: Pool, audience: Audience) -> Mapping[str, tuple[_Group, ...]]:
    """Each family's groups before any work, so that an edit regroups only what it touched."""
    return {base: tuple(_groups(family, audience)) for base, family in pool.families.items()}


def _groups(family: Sequence[Entry], audience: Audience) -> Iterable[_Group]:
    # A family follows a move or a theme word: the cap takes none of it the other way.
    moved = {entry.verdict is Verdict.LISTED for entry in family if entry.source in _CHOSEN}
    free: tuple[list[Entry], list[Entry]] = [], []
    for entry in family:
        was_listed = entry.proposed is Verdict.LISTED
        if entry.source in _CHOSEN or (
            was_listed in moved and entry.source is not VerdictSource.CAP
        ):
            continue
        if was_listed or (entry.proposed is Verdict.BONUS and _may_be_added(entry, audience)):
            free[not was_listed].append(entry)
    for is_added, entries in enumerate(free):
        if entries:
            first, words = entries[0], tuple(entry.word for entry in entries)
            listed = [entry.verdict is Verdict.LISTED for entry in entries]
            yield _Group(bool(is_added), -first.listability, words, listed[0], sum(listed))


def _may_be_added(entry: Entry, audience: Audience) -> bool:
    if entry.source is VerdictSource.CAP:
        return True
    if audience is Audience.KIDS:
        return entry.suggested is Verdict.LISTED
    facts = entry.facts
    is_held_back = facts.grade in (Grade.SENSITIVE, Grade.GRIM)
    return not (is_held_back or facts.is_name or facts.us_spelling)
