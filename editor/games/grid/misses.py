"""Holds one board to the table of targets, and puts each miss into words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from editor.games.grid.brief import Brief
from editor.games.grid.measures import Tally
from editor.games.grid.state import BoardState
from editor.games.grid.targets import TARGETS, Need, Target, targets_for
from editor.games.grid.tiles import place
from editor.games.grid.word_kinds import Kind, with_verdict
from editor.messages.phrases import counted, some_words
from editor.words.verdict import Verdict


class Miss(NamedTuple):
    """A target that a board does not meet."""

    target: Target
    amount: int
    message: str
    words: tuple[str, ...]  # those of the board that the target is about


def misses(board: BoardState, brief: Brief) -> list[Miss]:
    """Every target that a board misses, in the order of the table."""
    kinds = _kinds(board)
    for word, more in brief.kinds_among(kinds).items():
        kinds[word] |= more
    return list(_missed(targets_for(brief), board, brief, kinds))


def shortfalls(every_miss: Iterable[Miss]) -> list[Miss]:
    """The misses that are worth telling an editor of."""
    found = [miss for miss in every_miss if miss.target.need is not Need.LIKES]
    missed = {miss.target.name for miss in found}
    said_already = {"band_edge": "band", "new_long_word": "long_word"}
    return [m for m in found if m.message and said_already.get(m.target.name) not in missed]


def misses_to_check(board: BoardState) -> Iterator[Miss]:
    """The misses that are checks. None depends on other boards, so this is quick."""
    brief = Brief(board.mode, board.date, board.context)
    targets = (target for target in TARGETS if target.level and target.applies(brief))
    return _missed(targets, board, brief, _kinds(board))


def _kinds(board: BoardState) -> dict[str, int]:
    """The kinds of every word that the board spells, with the verdicts that it has there."""
    kinds = dict(board.pool.kinds)
    for word, entry in board.entries.items():
        kinds[word] = with_verdict(kinds[word], entry.verdict, entry.to_check)
    for entry in board.having(Verdict.DISCARD):
        kinds[entry.word] &= ~Kind.NAME.value  # The editor has dealt with it.
    return kinds


def _missed(
    targets: Iterable[Target], board: BoardState, brief: Brief, kinds: Mapping[str, int]
) -> Iterator[Miss]:
    tally = Tally(
        listed=board.listed_count,
        effort=board.effort,
        strain=board.strain,
        dead_tiles=len(board.dead_tiles),
        most_alike=max(map(board.letters.count, board.letters)),
    )
    for target in targets:
        words: tuple[str, ...] = ()
        if target.words:
            needed, tested = target.words.value, int(target.words | target.unless)
            words = tuple(sorted(word for word, its in kinds.items() if its & tested == needed))
        amount = target.missed_by(len(words), tally, brief) if target.missed_by else len(words)
        if amount:
            yield Miss(target, amount, _message(target, words, board, brief), words)


def _message(target: Target, words: tuple[str, ...], board: BoardState, brief: Brief) -> str:
    mode = board.mode
    dead = (f"{board.letters[t].upper()} at {place(t, mode.size)}" for t in board.dead_tiles)
    return target.message.format(
        words=some_words(words),
        count=len(words),
        listed=counted(board.listed_count, "word"),
        mode=mode.label,
        low=mode.band.low,
        high=mode.band.high,
        long=mode.long_word,
        dead=", ".join(dead),
        label=board.difficulty.label,
        score=board.difficulty.score,
        wanted=brief.difficulty,
    )
