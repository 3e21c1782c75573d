"""What a player of some days would meet again: a board, a Word of the Day, or a listed word."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from editor.desk.core.dated_boards import DatedBoard
from editor.desk.week.findings import Kind, WeekFinding
from editor.games.history import WEEK
from editor.messages.phrases import joined
from editor.words.verdict import Audience

_LONG_WORD = 7  # A player remembers a word of this many letters, so a second use is a repeat.
_USES_OF_A_SHORTER_WORD = 3


def repeats(boards: Sequence[DatedBoard]) -> Iterator[WeekFinding]:
    """`boards` are in date order."""
    for same in _sharing(boards, lambda board: [board.signature.fingerprint]).values():
        yield WeekFinding(Kind.REPEAT, None, f"{_named(same)} are the same puzzle.", same)
    for word, same in _sharing(boards, lambda board: [board.signature.featured]).items():
        message = f"{word.upper()} is the Word of the Day on {_named(same)}."
        yield WeekFinding(Kind.REPEAT, word, message, same)
    # A board that is there twice has been reported, and would repeat every one of its words.
    grids = {b.signature.fingerprint: b for b in reversed(boards) if b.has_word_lists}
    for audience in Audience:  # Children and adults do not play each other's boards.
        theirs = [board for board in reversed(grids.values()) if board.mode.audience is audience]
        theirs.sort(key=lambda board: board.date)
        for word, same in _sharing(theirs, _unplanned_words).items():
            uses = 2 if len(word) >= _LONG_WORD else _USES_OF_A_SHORTER_WORD
            if close := _within_a_week(same, uses):
                message = f"{word.upper()} is listed on {_named(close)}."
                yield WeekFinding(Kind.REPEAT, word, message, close)


def _unplanned_words(board: DatedBoard) -> list[str]:
    """Its listed words but the theme's, which are meant to be on all of a day's boards."""
    return [word for word in board.signature.words if word not in board.puzzle.theme_words]


def _sharing(
    boards: Iterable[DatedBoard], keys_of: Callable[[DatedBoard], Iterable[str | None]]
) -> dict[str, list[DatedBoard]]:
    """The boards that have each key, for the keys that several have."""
    having: dict[str, list[DatedBoard]] = {}
    for board in boards:
        for key in filter(None, keys_of(board)):
            having.setdefault(key, []).append(board)
    # Boards that are queued for one slot are rivals, and players will get only one.
    return {
        key: same
        for key, same in sorted(having.items())
        if len({(board.date, board.mode) for board in same}) > 1
    }


def _within_a_week(boards: Sequence[DatedBoard], uses: int) -> list[DatedBoard]:
    """Those that are among so many boards in a row that all fall in seven days."""
    runs = (boards[first : first + uses] for first in range(len(boards) - uses + 1))
    close = (board for run in runs if (run[-1].date - run[0].date).days < WEEK for board in run)
    return list(dict.fromkeys(close))


def _named(boards: Iterable[DatedBoard]) -> str:
    return joined([str(board) for board in boards])
