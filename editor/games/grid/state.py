"""A grid under review: its letters, words, rating and Word of the Day, before any check."""

from collections.abc import Iterator
from functools import cached_property

from editor.games.grid import word_of_the_day
from editor.games.grid.cap import Cap
from editor.games.grid.difficulty import rate
from editor.games.grid.entries import Entry, Split
from editor.games.grid.formats import GridProposal, GridWork, theme_of
from editor.games.grid.overlay import Overlay
from editor.games.grid.pool import pool_of
from editor.games.grid.settings import mode_in
from editor.games.grid.tiles import read_any_tiles
from editor.games.models import Rating
from editor.games.protocol import Board, Context
from editor.messages.phrases import counted
from editor.words.facts import Grade
from editor.words.verdict import Audience, Verdict


class BoardState(Overlay):
    def __init__(self, board: Board[GridProposal, GridWork], context: Context) -> None:
        self.context, self.date, self.proposal = context, board.date, board.proposal
        self.mode = mode_in(context, board.mode)
        self.band = context.bands.get(board.mode, self.mode.band)
        self.proposed_letters = board.proposal.tiles
        # A draft keeps a tile that its mode has since lost. Approval refuses it.
        self.letters = read_any_tiles(board.work.letters or self.proposed_letters, self.mode)
        self.split = self._split()
        pool = pool_of(self.letters, self.mode, self.split, self.date, context)
        super().__init__(pool, board.work, theme_of(board))

    def _split(self) -> Split:
        bonus, listed = frozenset(self.proposal.bonus or ()), self.proposal.listed
        if listed is None or self.letters == self.proposed_letters:
            return Split(None if listed is None else frozenset(listed), bonus)
        now, then = (
            pool_of(letters, self.mode, Split(), self.date, self.context).entries
            for letters in (self.letters, self.proposed_letters)
        )
        return Split(frozenset(listed), bonus, frozenset(now.keys() - then.keys()))

    def points(self, verdict: Verdict) -> int:
        return sum(entry.points for entry in self.having(verdict))

    @cached_property
    def difficulty(self) -> Rating:
        return rate([entry.facts for entry in self.listed], self.mode, self.band)

    def word_of_the_day_candidates(self) -> Iterator[Entry]:
        """The bonus words that could be the Word of the Day, the best first."""
        return (
            e for word in self.pool.featurable if (e := self.entries[word]).verdict is Verdict.BONUS
        )

    @cached_property
    def word_of_the_day(self) -> str | None:
        if not self.mode.has_word_of_the_day:
            return None
        chosen = self.entries.get(self.work.word_of_the_day or "")
        if not (chosen and chosen.verdict is Verdict.BONUS):
            chosen = next(self.word_of_the_day_candidates(), None)
        return (
            chosen.word
            if chosen
            else word_of_the_day.last_resort(self.words(Verdict.BONUS), self.context)
        )

    @cached_property
    def to_check(self) -> list[str]:
        """The words that need a person, the riskiest first, and last the Word of the Day."""
        featured = self.word_of_the_day
        doubtful = [w for w in self.pool.by_risk if self.entries[w].to_check and w != featured]
        if entry := self.entries.get(featured or ""):
            # Choosing a word is reading it, but does not answer for a rude sense.
            flagged = entry.to_check and entry.facts.grade is not Grade.CLEAN
            if flagged or featured != self.work.word_of_the_day:
                doubtful.append(entry.word)
        return doubtful

    @cached_property
    def unvetted(self) -> tuple[str, ...]:
        """The words that cannot ship until the producer has marked them."""
        needs_mark, audience = self.context.needs_mark, self.mode.audience
        entries = self.entries.values() if self.context.signed_off else ()
        return tuple(e.word for e in entries if needs_mark(e.word, e.verdict, audience))

    @cached_property
    def unread(self) -> tuple[str, ...]:
        """The words that a Kids board accepts with no mark, where no sign-off stops them."""
        if self.mode.audience is not Audience.KIDS or self.context.signed_off:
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
        slips = round(self.likely_slips)
        if not slips:
            return "Probably no slip remains outside To check."
        return (
            f"About {counted(slips, 'slip')} probably remain{'s' * (slips == 1)} outside To check."
        )

    @cached_property
    def cap(self) -> Cap:
        return Cap(self, self.mode.audience)

    def family_on_board(self, word: str) -> list[str]:
        return [member for member in self.context.vocabulary.family(word) if member in self.entries]
