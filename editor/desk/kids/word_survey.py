"""The producer's survey: one list of all the words on the Kids boards in a range of days."""

import contextlib
import datetime as dt
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.kids.kids_words import KidsBoard, KidsWord, family_rows, kids_word
from editor.desk.kids.replacing import breakages, queued_kids_boards
from editor.desk.words import house
from editor.games.abilities import Configurable
from editor.games.context import Context
from editor.games.protocol import AnyPuzzle
from editor.messages.errors import HandcapError
from editor.store.house_changes import HouseEntry
from editor.words.facts import Mark
from editor.words.house import KIDS_LISTS, HouseList
from editor.words.suggester import is_off_limits
from editor.words.verdict import Audience, ReadingLevel, Verdict

_BoardsByWord = dict[str, list[KidsBoard]]


class Survey(NamedTuple):
    """The result of a survey. In `words` and `families`, the most urgent rows come first."""

    words: list[KidsWord]
    families: list[KidsWord]  # the same words, with one row for those that share a mark
    boards: list[KidsBoard]
    unreadable: list[str]

    @property
    def unvetted(self) -> int:
        return sum(word.awaits_vetting for word in self.words)


class _Family(NamedTuple):
    boards_by_word: _BoardsByWord
    words: list[KidsWord]
    rows: list[KidsWord]


class _CachedBoard:
    """A surveyed board, with the review or puzzle that it was made from."""

    def __init__(self, source: Review | AnyPuzzle, board: KidsBoard) -> None:
        self.source, self.board = source, board
        self._pool = {*board.words, *board.published.discards}
        self._letters = "".join(tile for row in board.published.tile_rows for tile in row)

    def may_spell(self, word: str, is_in_lexicon: bool) -> bool:
        """Whether the word might be traceable on this board. It can be wrong only by saying yes."""
        if is_in_lexicon and any(len(other) <= len(word) for other in self._pool):
            return word in self._pool
        # The pool omits words that are too short or not in the lexicon. They matter if they are
        # unsuitable, so fall back on whether the board has the letters.
        return all(self._letters.count(letter) >= word.count(letter) for letter in word)


def kids_modes(desk: Desk) -> list[str]:
    return [name for name, mode in desk.catalog.modes.items() if mode.audience is Audience.KIDS]


def survey(
    desk: Desk, start: dt.date | None = None, end: dt.date | None = None, discards: bool = False
) -> Survey:
    return Surveyor(desk).survey(start, end, discards)


class Surveyor:
    """Surveys a desk repeatedly, reusing as much of the last survey as it can.

    The Kids view surveys after every mark, and solving every board each time would be too slow. So
    boards and word families are cached. A change to the Kids lists drops only the changed words'
    families, and the boards on which such a word now has another verdict or warning. A change to
    the settings, the records or any other house list drops everything.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk, self._context = desk, desk.context
        self._basis: object = None  # the inputs which, if they change, drop everything
        self._entries: set[HouseEntry] = set()  # the Kids lists, as of the last survey
        self._boards: dict[object, _CachedBoard] = {}  # by proposal ID, or by slot if approved
        self._families: dict[str, _Family] = {}

    def survey(
        self, start: dt.date | None = None, end: dt.date | None = None, discards: bool = False
    ) -> Survey:
        """Surveys these days. `discards` includes the words that the boards refuse.

        With no `start`, it covers every queued board, and the approved ones from today on.
        """
        self._forget_what_changed(discards)
        boards, unreadable = self._boards_of(start, end or dt.date.max, discards)
        boards_by_word: _BoardsByWord = defaultdict(list)
        for board in boards:
            for word in board.words:
                boards_by_word[word].append(board)
        by_base: defaultdict[str, _BoardsByWord] = defaultdict(dict)
        for word, its_boards in boards_by_word.items():
            by_base[self._context.vocabulary.bundled_facts(word).base][word] = its_boards
        families = [self._family(base, members) for base, members in by_base.items()]
        urgency = attrgetter("urgency")
        words = sorted([word for family in families for word in family.words], key=urgency)
        rows = sorted([row for family in families for row in family.rows], key=urgency)
        return Survey(words, rows, boards, unreadable)

    def _forget_what_changed(self, discards: bool) -> None:
        desk, latest = self._desk, self._desk.house.latest
        other_lists = [entries for name, entries in latest.items() if name not in KIDS_LISTS]
        basis = desk.settings, list(desk.records.in_force), other_lists, discards
        entries = {entry for name in KIDS_LISTS for entry in latest[name].values()}
        if basis != self._basis:
            self._boards = {}
            self._families = {}
        else:
            family = desk.context.vocabulary.family
            changed = entries ^ self._entries
            for word in {word for entry in changed for word in family(entry.line.word)}:
                self._forget_word(word)
        self._basis = basis
        self._entries = entries
        self._context = desk.context

    def _forget_word(self, word: str) -> None:
        """Drops what was cached from a word whose family has changed in the Kids lists."""
        self._families.pop(word, None)
        context = self._desk.context
        if _effect(self._context, word) != _effect(context, word):
            is_in_lexicon = word in context.vocabulary.lexicon
            self._boards = {
                key: cached
                for key, cached in self._boards.items()
                if not cached.may_spell(word, is_in_lexicon)
            }

    def _family(self, base: str, boards_by_word: _BoardsByWord) -> _Family:
        if base not in self._families or self._families[base].boards_by_word != boards_by_word:
            words = [kids_word(self._desk, word, boards) for word, boards in boards_by_word.items()]
            self._families[base] = _Family(boards_by_word, words, family_rows(self._desk, words))
        return self._families[base]

    def _boards_of(
        self, start: dt.date | None, end: dt.date, discards: bool
    ) -> tuple[list[KidsBoard], list[str]]:
        """The Kids boards of these days, and a sentence for each puzzle that cannot be read."""
        desk, modes = self._desk, kids_modes(self._desk)
        boards, unreadable = [], []
        for review in queued_kids_boards(desk, start, end):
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
        cached = self._boards.get(review.id)
        if cached is None or cached.source is not review:
            shown = self._desk.assess(review)
            warnings = tuple(breakages(shown))
            published = shown.preview()
            words, level = _words(published, discards), self._level_of(review.mode, published)
            board = KidsBoard(
                review.date, review.mode, level, review.id, published, words, warnings
            )
            cached = self._boards[review.id] = _CachedBoard(review, board)
        return cached.board

    def _approved(self, date: dt.date, mode: str, discards: bool) -> KidsBoard:
        published = self._desk.archive.published(date, mode)
        cached = self._boards.get((date, mode))
        if cached is None or cached.source is not published:
            level = self._level_of(mode, published)
            board = KidsBoard(date, mode, level, None, published, _words(published, discards))
            cached = self._boards[date, mode] = _CachedBoard(published, board)
        return cached.board

    def _level_of(self, mode: str, published: AnyPuzzle) -> ReadingLevel:
        """The level that a puzzle ships with, which may not be its mode's today."""
        game = self._desk.catalog.game(mode)
        shipped = game.shipped_mode(published.fields) if isinstance(game, Configurable) else None
        return shipped.reading_level if shipped else ReadingLevel.FLUENT


def _words(published: AnyPuzzle, discards: bool) -> dict[str, Verdict]:
    refused = published.discards if discards else {}
    return dict.fromkeys(refused, Verdict.DISCARD) | published.words


def _effect(context: Context, word: str) -> object:
    """Everything about a word that a board depends on. Marking it fine seldom changes this."""
    facts, advice = context.vocabulary.facts(word), context.advise(word, Audience.KIDS)
    is_barred = is_off_limits(facts, Audience.KIDS)
    return advice.suggestion.verdict, advice.is_marked, facts.kids, facts.school, is_barred


def contradictions(desk: Desk) -> list[PuzzleWord]:
    """The words in approved Kids puzzles that go against a mark, the newest puzzle first."""
    marks = desk.house.values(HouseList.KIDS_MARKS)
    not_fine = (word for word, mark in marks.items() if mark != Mark.FINE)
    occurrences = house.contradicted(desk, not_fine)
    modes = kids_modes(desk)
    return [occurrence for occurrence in reversed(occurrences) if occurrence.mode in modes]
