"""The producer's survey: each word that the Kids boards of some days accept, once."""

import contextlib
import datetime as dt
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.kids.kids_words import KidsBoard, KidsWord, family_rows, kids_word
from editor.desk.words import house
from editor.games.protocol import AnyPuzzle, Context
from editor.messages.errors import HandcapError
from editor.store.house_changes import HouseEntry
from editor.words.facts import Mark
from editor.words.house import KIDS_LISTS, HouseList
from editor.words.suggester import is_off_limits
from editor.words.verdict import Audience, Verdict

_Places = dict[str, list[KidsBoard]]  # the boards that each word is on


class Survey(NamedTuple):
    """The words and the families are each in the order in which they need a person."""

    words: list[KidsWord]
    families: list[KidsWord]  # the same words, with one row for those that share a mark
    boards: list[KidsBoard]
    unreadable: list[str]

    @property
    def unvetted(self) -> int:
        return sum(word.awaits_vetting for word in self.words)


class _Family(NamedTuple):
    places: _Places
    words: list[KidsWord]
    rows: list[KidsWord]


class _Known:
    """A surveyed board, with the review or puzzle that it was made from."""

    def __init__(self, source: Review | AnyPuzzle, board: KidsBoard) -> None:
        self.source, self.board = source, board
        self._pool = {*board.words, *board.published.discards}
        self._letters = "".join(map("".join, board.published.tile_rows))

    def may_spell(self, word: str, is_in_lexicon: bool) -> bool:
        if is_in_lexicon and any(len(other) <= len(word) for other in self._pool):
            return word in self._pool
        # No pool would hold it, but an unsuitable word can be traced all the same.
        return all(self._letters.count(letter) >= word.count(letter) for letter in word)


def kids_modes(desk: Desk) -> list[str]:
    return [name for name, mode in desk.catalog.modes.items() if mode.audience is Audience.KIDS]


def survey(
    desk: Desk, start: dt.date | None = None, end: dt.date | None = None, discards: bool = False
) -> Survey:
    return Surveyor(desk).survey(start, end, discards)


class Surveyor:
    """Surveys a desk again and again. After a mark, it redoes only what that mark can reach."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._context = desk, desk.context
        self._basis: object = None  # all that bears on the survey, but the boards and Kids lists
        self._entries: set[HouseEntry] = set()  # of the Kids lists
        self._boards: dict[object, _Known] = {}
        self._families: dict[str, _Family] = {}

    def survey(
        self, start: dt.date | None = None, end: dt.date | None = None, discards: bool = False
    ) -> Survey:
        """Surveys these days.

        With no start: every queued board, and the approved ones from today on.
        """
        self._forget_what_changed(discards)
        boards, unreadable = self._boards_of(start, end or dt.date.max, discards)
        on: _Places = defaultdict(list)
        for board in boards:
            for word in board.words:
                on[word].append(board)
        by_base: defaultdict[str, _Places] = defaultdict(dict)
        for word, its_boards in on.items():
            by_base[self._context.vocabulary.bundled_facts(word).base][word] = its_boards
        families = [self._family(base, places) for base, places in by_base.items()]
        urgency = attrgetter("urgency")
        words = sorted([word for each in families for word in each.words], key=urgency)
        rows = sorted([row for each in families for row in each.rows], key=urgency)
        return Survey(words, rows, boards, unreadable)

    def _forget_what_changed(self, discards: bool) -> None:
        desk, latest = self._desk, self._desk.house.latest
        others = [entries for name, entries in latest.items() if name not in KIDS_LISTS]
        basis = desk.settings, [*desk.records.in_force], others, discards
        entries = {entry for name in KIDS_LISTS for entry in latest[name].values()}
        if basis != self._basis:
            self._boards, self._families = {}, {}
        else:
            family = desk.context.vocabulary.family
            for word in {w for entry in entries ^ self._entries for w in family(entry.line.word)}:
                self._families.pop(word, None)
                if _effect(self._context, word) != _effect(desk.context, word):
                    is_a_word, known = word in desk.context.vocabulary.lexicon, self._boards.items()
                    self._boards = {k: b for k, b in known if not b.may_spell(word, is_a_word)}
        self._basis, self._entries, self._context = basis, entries, desk.context

    def _family(self, base: str, places: _Places) -> _Family:
        if base not in self._families or self._families[base].places != places:
            words = [kids_word(self._desk, word, boards) for word, boards in places.items()]
            self._families[base] = _Family(places, words, family_rows(self._desk, words))
        return self._families[base]

    def _boards_of(
        self, start: dt.date | None, end: dt.date, discards: bool
    ) -> tuple[list[KidsBoard], list[str]]:
        desk, modes = self._desk, kids_modes(self._desk)
        boards, unreadable = [], []
        for review in desk.reviews.values():
            # An undated board may land on any day, so it is in every range.
            is_in_range = not review.date or (start or dt.date.min) <= review.date <= end
            if review.mode in modes and is_in_range:
                with contextlib.suppress(HandcapError):  # It makes no puzzle, so it has no words.
                    boards.append(self._queued(review, discards))
        for date, mode in desk.archive.slots():
            if mode in modes and (start or desk.today) <= date <= end:
                try:
                    boards.append(self._approved(date, mode, discards))
                except HandcapError as error:
                    unreadable.append(f"{date} {mode} is left out. {error.message}")
        boards.sort(key=lambda board: (board.date or dt.date.max, modes.index(board.mode)))
        return boards, unreadable

    def _queued(self, review: Review, discards: bool) -> KidsBoard:
        known = self._boards.get(review.id)
        if known is None or known.source is not review:
            shown = self._desk.assess(review)
            traced = (c for c in shown.checks if c.code in ("not_for_kids", "offensive_path"))
            published, warnings = shown.preview(), tuple(check.message for check in traced)
            words = _words(published, discards)
            board = KidsBoard(review.date, review.mode, review.id, published, words, warnings)
            known = self._boards[review.id] = _Known(review, board)
        return known.board

    def _approved(self, date: dt.date, mode: str, discards: bool) -> KidsBoard:
        published = self._desk.archive.published(date, mode)
        known = self._boards.get((date, mode))
        if known is None or known.source is not published:
            board = KidsBoard(date, mode, None, published, _words(published, discards))
            known = self._boards[date, mode] = _Known(published, board)
        return known.board


def _words(published: AnyPuzzle, discards: bool) -> dict[str, Verdict]:
    refused = published.discards if discards else {}
    return dict.fromkeys(refused, Verdict.DISCARD) | published.words


def _effect(context: Context, word: str) -> object:
    """All that the Kids lists can do to a word on a board. Most marks of "fine" do none of it."""
    facts, advice = context.vocabulary.facts(word), context.advise(word, Audience.KIDS)
    is_barred = is_off_limits(facts, Audience.KIDS)
    return advice.suggestion.verdict, advice.is_marked, facts.kids, is_barred


def contradictions(desk: Desk) -> list[PuzzleWord]:
    """Every approved Kids board that goes against a mark, the newest first."""
    marks = desk.house.values(HouseList.KIDS_MARKS)
    found = house.contradicted(desk, (word for word, mark in marks.items() if mark != Mark.FINE))
    return [c for c in reversed(found) if desk.catalog.modes[c.mode].audience is Audience.KIDS]
