"""A grid as it stands: the proposal with the editor's work laid over it, before any check.

Everything here starts from the pool and goes through only the words that the work has touched.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse

from editor.games.grid import word_of_the_day
from editor.games.grid.cap import Cap
from editor.games.grid.difficulty import Rating, rate
from editor.games.grid.entries import POINTS_A_LETTER, Entry, Split
from editor.games.grid.modes import MODES
from editor.games.grid.pool import pool_of
from editor.games.grid.solver import solve
from editor.games.grid.stored_work import read_work
from editor.games.grid.tiles import read_letters
from editor.games.protocol import Board, Context
from editor.words.facts import Grade
from editor.words.verdict import BONUS, LISTED, Verdict

_letters = lru_cache(maxsize=8)(read_letters)


class BoardState:
    def __init__(self, board: Board, context: Context) -> None:
        self.context = context
        self.date = board.date
        self.mode = MODES[board.mode]
        self.band = context.bands.get(board.mode, self.mode.band)
        self.work = read_work(board.work)
        self.proposal = board.proposal
        self.proposed_letters = _letters("".join(board.proposal["letters"]), self.mode)
        self.letters = _letters(self.work.letters or self.proposed_letters, self.mode)
        self.split = self._split()
        self.pool = pool_of(self.letters, self.mode, self.split, self.date, context)
        overlay = self.pool.under(self.work)
        self.worked, self.entries, self._words = overlay.worked, overlay.entries, overlay.words
        self.tally = overlay.tally  # of the listed words
        self.tile_use = overlay.tile_use  # for each tile, how many of them can pass through it
        self.changed, self._settled = overlay.changed, overlay.settled
        self.barely_known, self.split_bases = overlay.barely_known, overlay.split_bases
        self.listed_count = len(self._words[LISTED])

    def _split(self) -> Split:
        bonus, listed = frozenset(self.proposal.get("bonus", ())), self.proposal.get("listed")
        if listed is None or self.letters == self.proposed_letters:
            return Split(None if listed is None else frozenset(listed), bonus)
        trie = self.context.vocabulary.lexicon.trie
        now, then = (
            solve(letters, trie, self.mode.min_length)
            for letters in (self.letters, self.proposed_letters)
        )
        return Split(frozenset(listed), bonus, frozenset(now.keys() - then.keys()))

    def words(self, verdict: Verdict) -> list[str]:
        """In alphabetical order. Shared: do not change it."""
        return self._words[verdict]

    def having(self, verdict: Verdict) -> list[Entry]:
        return list(map(self.entries.__getitem__, self._words[verdict]))

    @cached_property
    def listed(self) -> list[Entry]:
        return self.having(LISTED)

    def points(self, verdict: Verdict) -> int:
        letters = self.tally.letters if verdict is LISTED else sum(map(len, self._words[verdict]))
        return POINTS_A_LETTER[verdict] * letters

    @cached_property
    def difficulty(self) -> Rating:
        return rate(self.tally, self.mode, self.band)

    def word_of_the_day_candidates(self) -> Iterator[Entry]:
        """The best first."""
        return (e for word in self.pool.featurable if (e := self.entries[word]).verdict is BONUS)

    @cached_property
    def word_of_the_day(self) -> str | None:
        if not self.mode.has_word_of_the_day:
            return None
        chosen = self.entries.get(self.work.word_of_the_day or "")
        if not (chosen and chosen.verdict is BONUS):
            chosen = next(self.word_of_the_day_candidates(), None)
        return (
            chosen.word if chosen else word_of_the_day.last_resort(self.words(BONUS), self.context)
        )

    @cached_property
    def to_check(self) -> list[str]:
        """The words that need a person, most doubtful first, and last the Word of the Day."""
        featured = self.word_of_the_day
        doubtful = [*filterfalse({*self._settled, featured}.__contains__, self.pool.doubtful)]
        if entry := self.entries.get(featured or ""):
            # Choosing a word is reading it, but does not answer for a rude sense.
            flagged = entry.doubtful and entry.facts.grade is not Grade.CLEAN
            if flagged or featured != self.work.word_of_the_day:
                doubtful.append(entry.word)
        return doubtful

    @cached_property
    def cap(self) -> Cap:
        return Cap(self.pool, self.worked, self.listed_count, self.mode.audience)

    def family_on_board(self, word: str) -> list[str]:
        return [member for member in self.context.vocabulary.family(word) if member in self.entries]
