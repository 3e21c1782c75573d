"""What a game may know of other boards: enough to avoid repeating itself."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

_YEAR = 365


@dataclass(frozen=True)
class Trace:
    """What is remembered of a board."""

    fingerprint: str  # the same for boards that a player would call the same
    words: tuple[str, ...]  # those that the player must find
    featured: str | None = None  # a word shown off, such as the Word of the Day


@dataclass(frozen=True)
class PastBoard:
    date: dt.date | None
    mode: str
    state: Literal["approved", "rejected", "queued"]
    trace: Trace


class History:
    def __init__(self, boards: Iterable[PastBoard] = ()) -> None:
        self._by_fingerprint: dict[str, PastBoard] = {}
        self._by_mode: dict[str, list[PastBoard]] = defaultdict(list)
        self._by_featured: dict[str, list[PastBoard]] = defaultdict(list)
        for board in boards:
            self.add(board)

    def add(self, board: PastBoard) -> None:
        self._by_fingerprint[board.trace.fingerprint] = board
        self._by_mode[board.mode].append(board)
        if board.trace.featured and board.state != "rejected":
            self._by_featured[board.trace.featured].append(board)

    def same_board(self, fingerprint: str) -> PastBoard | None:
        return self._by_fingerprint.get(fingerprint)

    def within_a_year(self, mode: str, day: dt.date | None) -> Iterator[PastBoard]:
        return _near(self._by_mode.get(mode, ()), day)

    def featured_within_a_year(self, word: str, day: dt.date | None) -> list[PastBoard]:
        return list(_near(self._by_featured.get(word, ()), day))


def _near(boards: Iterable[PastBoard], day: dt.date | None) -> Iterator[PastBoard]:
    # Both ways, since boards are not approved in date order. An undated board may land anywhere.
    return (b for b in boards if not (day and b.date) or abs((b.date - day).days) <= _YEAR)
