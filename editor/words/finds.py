"""Judges a word by how many players found it.

A listed word is in doubt if far fewer find it than find the other listed words of about its length
on the same board. A bonus word is in doubt if most find it. Each must also be more than chance
would explain, so that a few testers prove little.
"""

import datetime as dt
import functools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from editor.words.facts import Facts, Grade
from editor.words.reasons import Reason
from editor.words.suggester import Suggestion
from editor.words.verdict import Audience, Verdict

_DOUBT = 0.6  # more than any suggestion has, since this evidence is better than the word data
_FEWEST_PLAYERS = 3
_FAR_FEWER = 0.4  # as a share of what is expected
_MOST = 1 / 2
_SHARE_OF_A_FAIR_BONUS_WORD = 1 / 4  # Often found must be more than luck would make of this.
# The most that may be put down to luck. A board has dozens of listed words that could be unlucky.
_LUCK_IF_RARELY, _LUCK_IF_OFTEN = 0.015, 0.05
# Another word counts this much less for each letter by which its length differs.
_LIKENESS_PER_LETTER = 0.3
# What is expected of a word with none like it. It counts as half of one such word.
_USUAL_SHARE, _USUAL_WEIGHT = 0.5, 0.5


class Count(NamedTuple):
    found: int
    players: int

    def plus(self, other: "Count") -> "Count":
        return Count(self.found + other.found, self.players + other.players)

    @property
    def share(self) -> float:
        return self.found / self.players

    def luck(self, true_share: float) -> float:
        """The most that the chance can be of a count so far from a true share: Chernoff's bound."""
        outcomes = (self.found, true_share), (self.players - self.found, 1 - true_share)
        surprise = sum(n * math.log(n / self.players / share) for n, share in outcomes if n)
        return math.exp(-surprise)


@dataclass(frozen=True, eq=False)
class Tally:
    """The counts for one board's words that came in together."""

    at: dt.datetime  # when they were imported
    audience: Audience
    listed: Mapping[str, Count]
    bonus: Mapping[str, Count]
    by_testers: bool  # and not by a game's players

    def expected_share(self, word: str) -> float:
        """The share of players who found the listed words that are like this one."""
        shares, weights = _USUAL_SHARE * _USUAL_WEIGHT - self.listed[word].share, _USUAL_WEIGHT - 1
        for length, its_shares in self._shares_by_length.items():
            likeness = _LIKENESS_PER_LETTER ** abs(length - len(word))
            shares += likeness * sum(its_shares)
            weights += likeness * len(its_shares)
        return shares / weights

    @functools.cached_property
    def _shares_by_length(self) -> dict[int, list[float]]:
        shares = defaultdict(list)
        for word, count in self.listed.items():
            shares[len(word)].append(count.share)
        return shares


class Concern(NamedTuple):
    """What the counts have against a word's verdict."""

    code: Reason
    total: Count
    by_testers: bool

    @property
    def reason(self) -> str:
        who = "testers" if self.by_testers else "players"
        return f"found by {self.total.found:,} of {self.total.players:,} {who}"

    def about(self, suggestion: Suggestion, facts: Facts) -> Suggestion:
        """The suggestion, put on To check with this as its reason. A word's flag stays in sight."""
        is_flagged = facts.grade is not Grade.CLEAN
        reason = f"{self.reason}; {suggestion.reason}" if is_flagged else self.reason
        return Suggestion(suggestion.verdict, self.code, reason, _DOUBT, to_check=True)


class Finds:
    """All the counts that a workspace has."""

    def __init__(self, tallies: Sequence[Tally] = ()) -> None:
        self._with_word: dict[str, list[Tally]] = defaultdict(list)
        for tally in tallies:
            for word in {*tally.listed, *tally.bonus}:
                self._with_word[word].append(tally)

    def __contains__(self, word: str) -> bool:
        return word in self._with_word

    def concern(
        self, word: str, audience: Audience, verdict: Verdict, since: dt.datetime | None
    ) -> Concern | None:
        """Whether the boards that gave a word this verdict, taken together, put it in doubt.

        Counts from before `since`, the time of the word's ruling, have been answered by it.
        """
        if verdict is Verdict.DISCARD:
            return None
        counts = {
            tally: count
            for tally in self._with_word.get(word, ())
            if tally.audience is audience and (since is None or tally.at > since)
            if (count := (tally.listed if verdict is Verdict.LISTED else tally.bonus).get(word))
        }
        total = functools.reduce(Count.plus, counts.values(), Count(0, 0))
        if total.players < _FEWEST_PLAYERS:
            return None
        by_testers = all(tally.by_testers for tally in counts)
        if verdict is Verdict.BONUS:
            is_often = (
                total.share > _MOST and total.luck(_SHARE_OF_A_FAIR_BONUS_WORD) < _LUCK_IF_OFTEN
            )
            return Concern(Reason.OFTEN_FOUND, total, by_testers) if is_often else None
        finders = sum(tally.expected_share(word) * its.players for tally, its in counts.items())
        expected = finders / total.players
        is_rare = total.share <= _FAR_FEWER * expected and total.luck(expected) < _LUCK_IF_RARELY
        return Concern(Reason.RARELY_FOUND, total, by_testers) if is_rare else None
