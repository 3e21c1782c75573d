"""The producer's survey: each word that the Kids boards of some days accept, once."""

import contextlib
import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.words import house
from editor.errors import HandcapError
from editor.games.protocol import AnyPuzzle
from editor.store.house_changes import HouseEntry
from editor.words.facts import Mark
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict


@dataclass(frozen=True, eq=False)
class KidsBoard:
    date: dt.date | None
    mode: str
    id: str | None  # None once it is approved
    published: AnyPuzzle
    words: dict[str, Verdict]
    warnings: tuple[str, ...] = ()  # of unsuitable words that can be traced on it


@dataclass(frozen=True)
class KidsWord:
    """One word of the survey, with the boards that it is on and the producer's mark."""

    word: str
    verdict: Verdict  # the highest that it has on any of the boards
    reason: str
    doubt: float
    definition: str
    boards: list[KidsBoard]  # in date order
    vetting: HouseEntry | None

    @property
    def mark(self) -> str:
        return (self.vetting and self.vetting.line.value) or ""

    @property
    def awaits_vetting(self) -> bool:
        return not self.mark and self.verdict is not Verdict.DISCARD

    @property
    def first_date(self) -> dt.date | None:
        return self.boards[0].date


class Survey(NamedTuple):
    words: list[KidsWord]  # the unvetted first, and of those the most doubtful
    boards: list[KidsBoard]
    unreadable: list[str]

    @property
    def unvetted(self) -> int:
        return sum(word.awaits_vetting for word in self.words)


def survey(
    desk: Desk, start: dt.date | None = None, end: dt.date | None = None, discards: bool = False
) -> Survey:
    """Surveys these days.

    With no start: every queued board, and the approved ones from today on.
    """
    boards, unreadable = _boards(desk, start, end, discards)
    on: dict[str, list[KidsBoard]] = defaultdict(list)
    for board in boards:
        for word in board.words:
            on[word].append(board)
    words = [_word(desk, word, its_boards) for word, its_boards in on.items()]
    order = list(Verdict)
    words.sort(
        key=lambda w: (
            bool(w.mark),
            -w.doubt,
            order.index(w.verdict),
            w.word,
        )
    )
    return Survey(words, boards, unreadable)


def _boards(
    desk: Desk, start: dt.date | None, end: dt.date | None, discards: bool
) -> tuple[list[KidsBoard], list[str]]:
    modes = [name for name, mode in desk.catalog.modes.items() if mode.audience is Audience.KIDS]
    boards, unreadable, last = [], [], end or dt.date.max

    def words(published: AnyPuzzle) -> dict[str, Verdict]:
        refused = published.discards if discards else {}
        return dict.fromkeys(refused, Verdict.DISCARD) | published.words

    for review in desk.reviews.values():
        # An undated board may land on any day, so it is in every range.
        if review.mode in modes and (
            not review.date or (start or dt.date.min) <= review.date <= last
        ):
            shown = desk.assess(review)
            traced = (c for c in shown.checks if c.code in ("not_for_kids", "offensive_path"))
            with contextlib.suppress(HandcapError):  # It makes no puzzle yet, so it has no words.
                published, warnings = (
                    shown.preview(),
                    tuple(check.message for check in traced),
                )
                found = words(published)
                boards.append(
                    KidsBoard(review.date, review.mode, review.id, published, found, warnings)
                )
    for date, mode in desk.archive.slots():
        if mode in modes and (start or desk.today) <= date <= last:
            try:
                published = desk.archive.published(date, mode)
                boards.append(KidsBoard(date, mode, None, published, words(published)))
            except HandcapError as error:
                unreadable.append(f"{date} {mode} is left out. {error.message}")
    boards.sort(key=lambda board: (board.date or dt.date.max, modes.index(board.mode)))
    return boards, unreadable


def _word(desk: Desk, word: str, boards: list[KidsBoard]) -> KidsWord:
    context = desk.context
    today = context.advise(word, Audience.KIDS).suggestion
    own = context.vocabulary.suggest(word, Audience.KIDS, context.strictness)
    verdict = min((board.words[word] for board in boards), key=list(Verdict).index)
    reason, doubt = own.reason, own.doubt * own.to_check
    if verdict is not own.verdict:
        # An editor's move is no vetting: one that lifts a word is what the producer most needs.
        is_lifted = list(Verdict).index(verdict) < list(Verdict).index(own.verdict)
        cause = today.reason if today.verdict is verdict else f"{verdict} on a board all the same"
        reason, doubt = f"{own.reason}; {cause}", 1.0 if is_lifted else doubt
    entry = desk.house.latest[HouseList.KIDS_MARKS].get(word)
    vetting = entry if entry and entry.line.value else None
    definition = " · ".join(context.vocabulary.definition(word).split("\n"))
    return KidsWord(word, verdict, reason, doubt, definition, boards, vetting)


def to_mark(selected: Sequence[KidsWord], mark: Mark | None) -> list[str]:
    """The selected words that a mark applies to.

    In bulk, a mark lets in no discard and eases no other mark. That takes one word at a time.
    """
    return [
        word.word
        for word in selected
        if len(selected) == 1
        or mark in (None, Mark.UNSUITABLE)
        or not (word.verdict is Verdict.DISCARD or (mark and mark.is_milder_than(word.mark)))
    ]


def contradictions(desk: Desk) -> list[PuzzleWord]:
    """Every approved Kids board that goes against a mark, the newest first."""
    found = house.contradicted(desk, desk.house.values(HouseList.KIDS_MARKS))
    return [c for c in reversed(found) if desk.catalog.modes[c.mode].audience is Audience.KIDS]
