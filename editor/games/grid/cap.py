"""The cap: one slider that lengthens or shortens a board's list, best-known words first.

It moves word families (LANE with LANES), not single words, since a player who must find one form
expects the other to count the same. A family gives up to two groups: its words that were proposed
as listed, which the cap can trim, and its bonus words that the cap may add.

All the groups stand in one row: first the listed ones, then the addable ones, and within each part
the best known first, except that the board's longest words come before all others, to be trimmed
last. A position is a cut through the row. The groups before the cut are listed,
and the rest are bonus. At `neutral`, the border between the two parts, the cap changes nothing.

The cap leaves alone the discards, the words that the editor moved, and the theme's words. Nor will
it take the family of such a word the other way: if the editor listed LANES, LANE is not trimmed.

The work stores the words that the cap changed, not the position, which would mean something else
after a new ruling. `position` is worked out again by counting the groups that are listed.
"""

import functools
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.overlay import Overlay
from editor.games.grid.pool import Pool
from editor.games.protocol import Band
from editor.words.facts import Grade
from editor.words.verdict import Audience, Verdict

_CHOSEN = (VerdictSource.MOVE, VerdictSource.THEME)  # verdicts that a person chose word by word
_LONGEST_KEPT = 8  # words


class _Group(NamedTuple):
    """The words of one family that the cap moves together. Groups sort into the cap's order."""

    is_addable: bool  # whether its words were proposed as bonus; such groups sort last
    shortness: int  # 0, or for one of the board's longest words, minus its length
    obscurity: float  # of its best-known word
    words: tuple[str, ...]  # the best known first
    is_listed: bool  # whether its first word is listed now
    listed_count: int  # how many of its words are listed now


class Cap:
    """The cap of one board. At position n, the first n groups are listed and the rest are bonus."""

    def __init__(self, overlay: Overlay, audience: Audience) -> None:
        longest = _longest_words(overlay.pool)
        by_base = dict(_proposed_groups(overlay.pool, audience))
        for base in {entry.facts.base for entry in overlay.worked.values()}:
            family = [overlay.entries[member.word] for member in overlay.pool.families[base]]
            by_base[base] = tuple(_groups(family, audience, longest))
        self._groups = sorted(chain.from_iterable(by_base.values()))
        self._listed_count = overlay.listed_count
        self.position = sum(group.is_listed for group in self._groups)
        self.neutral = bisect_left(self._groups, True, key=lambda group: group.is_addable)
        self.last = len(self._groups)

    @functools.cached_property
    def _counts(self) -> list[int]:
        """For each position, how many words the board would list."""
        in_no_group = self._listed_count - sum(group.listed_count for group in self._groups)
        return list(accumulate((len(group.words) for group in self._groups), initial=in_no_group))

    def listed_count(self, position: int) -> int:
        return self._counts[position]

    def verdicts(self, position: int) -> dict[str, Verdict]:
        """The verdicts that a cut at this position changes."""
        low, high = sorted((position, self.neutral))
        verdict = Verdict.LISTED if position > self.neutral else Verdict.BONUS
        words = sorted(word for group in self._groups[low:high] for word in group.words)
        return dict.fromkeys(words, verdict)

    def position_for(self, band: Band) -> int:
        """The position whose count is in the band, or closest to it, that moves the cap least."""

        def miss(position: int) -> tuple[int, int]:
            count = self._counts[position]
            return max(band.low - count, count - band.high, 0), abs(position - self.position)

        return min(range(self.last + 1), key=miss)

    def around_the_cut(self, families: int = 3) -> tuple[list[str], list[str]]:
        """A word from each of the last few listed groups, and from each of the next few."""
        inside = self._groups[max(self.position - families, 0) : self.position]
        outside = self._groups[self.position : self.position + families]
        return [group.words[0] for group in inside], [group.words[0] for group in outside]


@functools.lru_cache(maxsize=2)
def _proposed_groups(pool: Pool, audience: Audience) -> Mapping[str, tuple[_Group, ...]]:
    """Each family's groups before any work, so that an edit regroups only what it touched."""
    longest = _longest_words(pool)
    return {
        base: tuple(_groups(family, audience, longest)) for base, family in pool.families.items()
    }


@functools.lru_cache(maxsize=2)
def _longest_words(pool: Pool) -> frozenset[str]:
    """The few longest words that were proposed as listed, which are the point of the board."""
    listed = [entry for entry in pool.entries.values() if entry.proposed is Verdict.LISTED]
    listed.sort(key=lambda entry: (-len(entry.word), -entry.listability))
    first = listed[:_LONGEST_KEPT]
    # Where the mode's long words are lacking, only the very longest stand in for them.
    long = min(pool.mode.long_word, len(first[0].word)) if first else 0
    return frozenset(entry.word for entry in first if len(entry.word) >= long)


def _groups(
    family: Sequence[Entry], audience: Audience, longest: Container[str]
) -> Iterable[_Group]:
    """A family's group that can be trimmed and its group that can be added, if it has them."""
    chosen = [entry for entry in family if entry.source in _CHOSEN]
    has_chosen_listed = any(entry.verdict is Verdict.LISTED for entry in chosen)
    has_chosen_unlisted = any(entry.verdict is not Verdict.LISTED for entry in chosen)
    trimmable, addable = [], []
    for entry in family:
        if entry.source in _CHOSEN:
            continue
        # A word that the cap has already moved stays in its group, so that it can be moved back.
        is_capped = entry.source is VerdictSource.CAP
        if entry.proposed is Verdict.LISTED:
            if is_capped or not has_chosen_listed:
                trimmable.append(entry)
        elif entry.proposed is Verdict.BONUS and (
            is_capped or (not has_chosen_unlisted and _may_be_added(entry, audience))
        ):
            addable.append(entry)
    if trimmable:
        yield _group(trimmable, longest, is_addable=False)
    if addable:
        yield _group(addable, longest, is_addable=True)


def _group(entries: Sequence[Entry], longest: Container[str], *, is_addable: bool) -> _Group:
    return _Group(
        is_addable=is_addable,
        shortness=min((-len(e.word) for e in entries if e.word in longest), default=0),
        obscurity=-entries[0].listability,
        words=tuple(entry.word for entry in entries),
        is_listed=entries[0].verdict is Verdict.LISTED,
        listed_count=sum(entry.verdict is Verdict.LISTED for entry in entries),
    )


def _may_be_added(entry: Entry, audience: Audience) -> bool:
    """Whether the cap may list a bonus word: not if it is bonus for a reason other than rarity.

    On a Kids board it may list only what Handcap itself would have listed.
    """
    if audience is Audience.KIDS:
        return entry.suggested is Verdict.LISTED
    facts = entry.facts
    is_held_back = facts.grade in (Grade.SENSITIVE, Grade.GRIM, Grade.BODILY)
    return not (is_held_back or facts.is_name or facts.us_spelling)
