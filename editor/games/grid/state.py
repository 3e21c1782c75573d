"""A grid under review: its letters, words, rating and Word of the Day, before any check."""

from collections.abc import Iterator
from functools import cached_property

from editor.games.context import Context
from editor.games.grid import word_of_the_day
from editor.games.grid.cap import Cap
from editor.games.grid.difficulty import effort_of, rate, strain_of
from editor.games.grid.entries import Entry, Split
from editor.games.grid.formats import GridProposal, GridWork, theme_of
from editor.games.grid.overlay import Overlay
from editor.games.grid.pool import pool_of
from editor.games.grid.settings import mode_in
from editor.games.grid.tiles import read_any_tiles
from editor.games.models import Rating
from editor.games.protocol import Board
from editor.messages.phrases import counted
from editor.words.facts import Grade
from editor.words.verdict import Verdict


class BoardState(Overlay):
    """A board's words with their verdicts, and all that follows from them. It never changes."""

    def __init__(self, board: Board[GridProposal, GridWork], context: Context) -> None:
        self.context = context
        self.date = board.date
        self.proposal = board.proposal
        self.mode = mode_in(context, board.mode)
        self.band = self.mode.band
        self.proposed_letters = board.proposal.tiles
        # A board still opens if its mode has since lost one of its long tiles. Approval refuses it.
        self.letters = read_any_tiles(board.work.letters or self.proposed_letters, self.mode)
        self.split = self._split()
        pool = pool_of(self.letters, self.mode, self.split, self.date, context)
        super().__init__(pool, board.work, theme_of(board))

    def _split(self) -> Split:
        """The proposal's own lists, and the words that its generator cannot have seen."""
        bonus = frozenset(self.proposal.bonus or ())
        if self.proposal.listed is None:
            return Split(None, bonus)
        listed = frozenset(self.proposal.listed)
        if self.letters == self.proposed_letters:
            return Split(listed, bonus)
        now = pool_of(self.letters, self.mode, Split(), self.date, self.context)
        proposed = pool_of(self.proposed_letters, self.mode, Split(), self.date, self.context)
        return Split(listed, bonus, frozenset(now.words).difference(proposed.words))

    def points(self, verdict: Verdict) -> int:
        return sum(entry.points for entry in self.having(verdict))

    @cached_property
    def effort(self) -> int:
        return sum(effort_of(entry.word, entry.paths, self.mode) for entry in self.listed)

    @cached_property
    def strain(self) -> int:
        """The part of the effort that is due to the paths."""
        return sum(strain_of(entry.paths, self.mode) for entry in self.listed)

    @cached_property
    def difficulty(self) -> Rating:
        return rate(self.effort, self.mode)

    @cached_property
    def dead_tiles(self) -> tuple[int, ...]:
        """The tiles that are in no listed word."""
        return tuple(tile for tile, uses in enumerate(self.tile_use) if not uses)

    def word_of_the_day_candidates(self) -> Iterator[Entry]:
        """The bonus words that could be the Word of the Day, the best first."""
        entries = (self.entries[word] for word in self.pool.featurable)
        return (entry for entry in entries if entry.verdict is Verdict.BONUS)

    @cached_property
    def word_of_the_day(self) -> str | None:
        """The editor's choice while it is a bonus word, or else the best that the board has."""
        if not self.mode.has_word_of_the_day:
            return None
        chosen = self.entries.get(self.work.word_of_the_day or "")
        if chosen and chosen.verdict is Verdict.BONUS:
            return chosen.word
        if best := next(self.word_of_the_day_candidates(), None):
            return best.word
        return word_of_the_day.last_resort(self.words(Verdict.BONUS), self.context)

    @cached_property
    def to_check(self) -> list[str]:
        """The words that need a person, the riskiest first, and last the Word of the Day."""
        featured = self.word_of_the_day
        doubtful = [
            word for word in self.pool.by_risk if self.entries[word].to_check and word != featured
        ]
        if entry := self.entries.get(featured or ""):
            # An editor who chose the word has read it, but may not know that it has a rude sense.
            flagged = entry.to_check and entry.facts.grade is not Grade.CLEAN
            if flagged or featured != self.work.word_of_the_day:
                doubtful.append(entry.word)
        return doubtful

    @cached_property
    def unvetted(self) -> tuple[str, ...]:
        """The words that cannot ship until the producer has marked them."""
        if not self.context.verdicts_to_sign_off:
            return ()
        return tuple(
            entry.word
            for entry in self.entries.values()
            if self.context.needs_mark(entry.word, entry.verdict, self.mode.audience)
        )

    @cached_property
    def unread(self) -> tuple[str, ...]:
        """The unmarked words of a Kids board, if sign-off is off. If it is on, see `unvetted`."""
        return () if self.context.verdicts_to_sign_off else self.unmarked

    @cached_property
    def unmarked(self) -> tuple[str, ...]:
        if not self.mode.is_for_kids:
            return ()
        accepted = *self.listed, *self.having(Verdict.BONUS)
        return tuple(entry.word for entry in accepted if not entry.facts.is_vetted)

    @cached_property
    def unasked(self) -> list[Entry]:
        """The words outside To check that might yet be wrong, the riskiest first."""
        entries = (self.entries[word] for word in self.pool.by_risk if word != self.word_of_the_day)
        return [entry for entry in entries if entry.doubt and not entry.to_check]

    @property
    def likely_slips(self) -> float:
        """How many words outside To check the team would probably move, if it read them all."""
        return round(sum(entry.doubt for entry in self.unasked), 1)

    @property
    def slips_text(self) -> str:
        """`likely_slips` as a sentence."""
        slips = round(self.likely_slips)
        if not slips:
            return "The words outside To check are probably right."
        return f"About {counted(slips, 'word')} outside To check may need moving."

    @property
    def needs_the_cap(self) -> bool:
        """Whether the list is outside its band, or the cap has been used on it."""
        return bool(self.work.cap) or not self.band.low <= self.listed_count <= self.band.high

    @cached_property
    def cap(self) -> Cap:
        return Cap(self, self.mode.audience)

    def family_on_board(self, word: str) -> list[str]:
        return [member for member in self.context.vocabulary.family(word) if member in self.entries]
