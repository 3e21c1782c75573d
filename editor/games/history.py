"""What a game may know of other boards: enough to avoid repeating itself."""

import datetime as dt
import functools
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

YEAR = 365  # days
SEASON = 90
WEEK = 7
State = Literal["approved", "rejected", "queued"]


@dataclass(frozen=True)
class Signature:
    """What is remembered of a board, so that it is not repeated."""

    fingerprint: str  # the same for boards that a player would call the same
    words: tuple[str, ...]  # those that the player must find, or is given
    featured: str | None = None  # a word shown off, such as the Word of the Day


@functools.lru_cache(maxsize=4000)
def _split(text: str) -> frozenset[str]:
    return frozenset(text.split())


class PastBoard(NamedTuple):
    """The signature of a board that is approved, rejected or queued, with its date and mode."""

    date: dt.date | None
    mode: str
    state: State
    fingerprint: str
    featured: str | None
    word_text: str  # split only when asked, since years of boards are held at once
    unmarked: tuple[str, ...] = ()  # on a queued board, the words that the producer must read

    @classmethod
    def of(cls, date: dt.date | None, mode: str, state: State, signature: Signature) -> "PastBoard":
        words = " ".join(signature.words)
        return cls(date, mode, state, signature.fingerprint, signature.featured, words)

    @property
    def words(self) -> frozenset[str]:
        return _split(self.word_text)

    def is_within(self, days: int, day: dt.date | None) -> bool:
        """Whether it is within so many days of `day`, either way. True if a date is unknown."""
        if day is None or self.date is None:
            return True
        return abs((self.date - day).days) <= days


class History:
    """Past boards, found by fingerprint, by mode or by date."""

    def __init__(self, boards: Iterable[PastBoard] = ()) -> None:
        self._by_fingerprint: dict[str, PastBoard] = {}
        self._by_mode: dict[str, list[PastBoard]] = defaultdict(list)
        self._by_date: dict[dt.date | None, list[PastBoard]] = defaultdict(list)
        # The answers of `within_a_year` and `featured_near`, kept until a board is added.
        self._near: dict[tuple[str, dt.date | None], list[PastBoard]] = {}
        self._featured: dict[tuple[str, dt.date | None], dict[str, PastBoard]] = {}
        for board in boards:
            self.add(board)

    def __iter__(self) -> Iterator[PastBoard]:
        return chain(*self._by_mode.values())

    def add(self, board: PastBoard) -> None:
        self._by_fingerprint[board.fingerprint] = board
        self._by_mode[board.mode].append(board)
        self._by_date[board.date].append(board)
        self._near.clear()
        self._featured.clear()

    def same_board(self, fingerprint: str) -> PastBoard | None:
        return self._by_fingerprint.get(fingerprint)

    def ever(self, mode: str) -> Sequence[PastBoard]:
        """Every board of this mode, whatever its date."""
        return self._by_mode.get(mode, ())

    def within_a_year(self, mode: str, day: dt.date | None) -> Sequence[PastBoard]:
        if (mode, day) not in self._near:
            self._near[mode, day] = [
                board for board in self.ever(mode) if board.is_within(YEAR, day)
            ]
        return self._near[mode, day]

    def uses_in_a_week(self, day: dt.date | None, modes: Container[str]) -> Counter[str]:
        """For each word, the most boards of these modes that have it in any week around a day."""
        if day is None:
            return Counter()
        days: dict[str, list[int]] = defaultdict(list)
        last = dt.date.max.toordinal()
        for number in range(max(day.toordinal() - WEEK + 1, 1), min(day.toordinal() + WEEK, last)):
            for board in self._by_date.get(dt.date.fromordinal(number), ()):
                if board.mode in modes and board.state != "rejected":
                    for word in board.words:
                        days[word].append(number)
        # Any seven days that hold some of a word's uses can be moved to hold `day` as well.
        return Counter(
            {
                word: max(bisect_left(its, first + WEEK) - place for place, first in enumerate(its))
                for word, its in days.items()
            }
        )

    def featured_near(self, mode: str, day: dt.date | None) -> Mapping[str, PastBoard]:
        """The words featured in this mode within a year of the day, or in any within 90 days."""
        if (mode, day) not in self._featured:
            self._featured[mode, day] = {
                board.featured: board
                for board in self
                if board.featured
                and board.state != "rejected"
                and board.is_within(YEAR if board.mode == mode else SEASON, day)
            }
        return self._featured[mode, day]
