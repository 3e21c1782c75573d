"""A grid as it stands: the proposal with the editor's work laid over it, before any check."""

from collections import Counter
from functools import cached_property

from editor.games.grid import word_of_the_day
from editor.games.grid.cap import Cap
from editor.games.grid.difficulty import Rating, rate
from editor.games.grid.entries import Entry, Split, proposed_entries, with_work
from editor.games.grid.formats import Work
from editor.games.grid.modes import MODES
from editor.games.grid.solver import solve
from editor.games.grid.tiles import read_letters
from editor.games.protocol import Board, Context
from editor.games.validation import validated
from editor.words.house import Grade
from editor.words.verdict import Verdict


class Standing:
    def __init__(self, board: Board, context: Context) -> None:
        self.context = context
        self.date = board.date
        self.mode = MODES[board.mode]
        self.band = context.bands.get(board.mode, self.mode.band)
        self.work = validated(Work, board.work)
        self.proposal = board.proposal
        self.proposed_letters = read_letters(board.proposal["letters"], self.mode)
        self.letters = read_letters(self.work.letters or self.proposed_letters, self.mode)
        self.split = self._split()
        self.proposed = proposed_entries(self.letters, self.mode, self.split, context)
        self.entries = with_work(self.proposed, self.work)
        self.by_verdict: dict[Verdict, list[Entry]] = {verdict: [] for verdict in Verdict}
        for entry in self.entries.values():
            self.by_verdict[entry.verdict].append(entry)
        self.listed = self.by_verdict[Verdict.LISTED]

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
        return [entry.word for entry in self.by_verdict[verdict]]

    def points(self, verdict: Verdict) -> int:
        return sum(entry.points for entry in self.by_verdict[verdict])

    @cached_property
    def difficulty(self) -> Rating:
        return rate([entry.facts for entry in self.listed], self.mode, self.band)

    @cached_property
    def word_of_the_day_candidates(self) -> list[Entry]:
        if not self.mode.has_word_of_the_day:
            return []
        bonus = self.words(Verdict.BONUS)
        best = word_of_the_day.candidates(bonus, self.mode.name, self.date, self.context)
        return [self.entries[word] for word in best]

    @cached_property
    def word_of_the_day(self) -> str | None:
        chosen = self.entries.get(self.work.word_of_the_day or "")
        if chosen and chosen.verdict is Verdict.BONUS and self.mode.has_word_of_the_day:
            return chosen.word
        if self.word_of_the_day_candidates or not self.mode.has_word_of_the_day:
            return next((entry.word for entry in self.word_of_the_day_candidates), None)
        return word_of_the_day.last_resort(self.words(Verdict.BONUS), self.context)

    @cached_property
    def to_check(self) -> list[Entry]:
        """The words that need a person, most doubtful first, and last the Word of the Day."""
        featured = self.word_of_the_day
        doubtful = [e for e in self.entries.values() if e.doubtful and e.word != featured]
        doubtful.sort(key=lambda entry: -entry.doubt)
        if entry := self.entries.get(featured or ""):
            # Choosing a word is reading it, but does not answer for a rude sense.
            flagged = entry.doubtful and entry.facts.grade is not Grade.CLEAN
            if flagged or featured != self.work.word_of_the_day:
                doubtful.append(entry)
        return doubtful

    @cached_property
    def tile_use(self) -> list[int]:
        """For each tile, how many listed words can pass through it."""
        counts = Counter(tile for entry in self.listed for tile in entry.tiles)
        return [counts[tile] for tile in range(len(self.letters))]

    @cached_property
    def cap(self) -> Cap:
        return Cap(self.entries.values(), self.mode.audience)

    def family_on_board(self, word: str) -> list[str]:
        return [member for member in self.context.vocabulary.family(word) if member in self.entries]
