"""What a game may know of other boards: enough to avoid repeating itself."""

import datetime as dt
import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

_YEAR = 365  # days
_SEASON = 90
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
    """Past boards, found by fingerprint or by mode."""

    def __init__(self, boards: Iterable[PastBoard] = ()) -> None:
        self._by_fingerprint: dict[str, PastBoard] = {}
        self._by_mode: dict[str, list[PastBoard]] = defaultdict(list)
        # The answers of `within_a_year` and `featured_near`, kept until a board is added.
        self._near: dict[tuple[str, dt.date | None], list[PastBoard]] = {}
        self._featured: dict[tuple[str, dt.date | None], dict[str, PastBoard]] = {}
        for board in boards:
            self._by_fingerprint[board.fingerprint] = board
            self._by_mode[board.mode].append(board)

    def add(self, board: PastBoard) -> None:
        self._by_fingerprint[board.fingerprint] = board
        self._by_mode[board.mode].append(board)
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
                board for board in self.ever(mode) if board.is_within(_YEAR, day)
            ]
        return self._near[mode, day]

    def featured_near(self, mode: str, day: dt.date | None) -> Mapping[str, PastBoard]:
        """The words featured in this mode within a year of the day, or in any within 90 days."""
        if (mode, day) not in self._featured:
            self._featured[mode, day] = {
                board.featured: board
                for board in chain(*self._by_mode.values())
                if board.featured
                and board.state != "rejected"
                and board.is_within(_YEAR if board.mode == mode else _SEASON, day)
            }
        return self._featured[mode, day]
