"""The cap: a board's families in order of familiarity, and a cut through that order."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from editor.games.grid.entries import Entry, Source
from editor.games.protocol import Band
from editor.words.house import Grade
from editor.words.verdict import Audience, Verdict


class Cap:
    """At position n, the first n families are listed and the rest are bonus.

    The families that the machine listed come first, so at `neutral` the cap changes nothing.
    """

    def __init__(self, entries: Iterable[Entry], audience: Audience) -> None:
        entries = list(entries)
        # A family follows the editor's own move: the cap takes none of it the other way.
        moved = {
            (e.facts.base, e.verdict is Verdict.LISTED) for e in entries if e.source is Source.MOVE
        }
        listed: dict[str, list[Entry]] = defaultdict(list)
        bonus: dict[str, list[Entry]] = defaultdict(list)
        self._fixed = 0
        for entry in entries:
            base, was_listed = entry.facts.base, entry.proposed is Verdict.LISTED
            free = entry.source is not Source.MOVE and (
                (base, was_listed) not in moved or entry.source is Source.CAP
            )
            if free and was_listed:
                listed[base].append(entry)
            elif free and entry.proposed is Verdict.BONUS and _may_be_added(entry, audience):
                bonus[base].append(entry)
            else:
                self._fixed += entry.verdict is Verdict.LISTED
        self._families = [*_best_known_first(listed), *_best_known_first(bonus)]
        self.neutral = len(listed)
        self.last = len(self._families)
        self.position = sum(family[0].verdict is Verdict.LISTED for family in self._families)
        self._counts = list(accumulate(map(len, self._families), initial=self._fixed))

    def listed_count(self, position: int) -> int:
        return self._counts[position]

    def verdicts(self, position: int) -> dict[str, Verdict]:
        """What a cut at this position changes."""
        low, high = sorted((position, self.neutral))
        verdict = Verdict.LISTED if position > self.neutral else Verdict.BONUS
        words = sorted(entry.word for family in self._families[low:high] for entry in family)
        return dict.fromkeys(words, verdict)

    def position_for(self, band: Band) -> int:
        """The nearest position whose count is in the band, or is closest to it."""

        def miss(position: int) -> tuple[int, int]:
            count = self._counts[position]
            return max(band.low - count, count - band.high, 0), abs(position - self.position)

        return min(range(self.last + 1), key=miss)

    def around_the_cut(self, families: int = 3) -> tuple[list[str], list[str]]:
        """One word for each of the last families in, and of the first families out."""
        inside = self._families[max(self.position - families, 0) : self.position]
        outside = self._families[self.position : self.position + families]
        return [family[0].word for family in inside], [family[0].word for family in outside]


def _may_be_added(entry: Entry, audience: Audience) -> bool:
    if entry.source is Source.CAP:
        return True
    if audience is Audience.KIDS:
        return entry.suggested is Verdict.LISTED
    facts = entry.facts
    return facts.grade is not Grade.SENSITIVE and not (facts.is_name or facts.us_spelling)


def _best_known_first(families: dict[str, list[Entry]]) -> list[list[Entry]]:
    ordered = [
        sorted(family, key=lambda e: (-e.familiarity, len(e.word))) for family in families.values()
    ]
    return sorted(ordered, key=lambda family: (-family[0].familiarity, family[0].word))
