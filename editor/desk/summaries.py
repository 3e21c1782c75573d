"""A cache of board summaries, so that the queue and the calendar do not solve each board again."""

from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.kids.sign_off import HeldUpBoards
from editor.desk.review.listing import BoardSummary
from editor.games.context import Context


class _CachedSummary(NamedTuple):
    review: Review
    context: Context
    summary: BoardSummary


class BoardSummaries:
    """Each queued board's summary, cached until the board or the desk's context changes."""

    def __init__(self, desk: Desk, held_up: HeldUpBoards) -> None:
        self._desk = desk
        self._held_up = held_up
        self._cache: dict[str, _CachedSummary] = {}

    def is_current(self, proposal_id: str) -> bool:
        cached = self._cache.get(proposal_id)
        review, context = self._desk.reviews[proposal_id], self._desk.context
        return cached is not None and cached.review is review and cached.context is context

    def of(self, proposal_id: str, shown: Assessment | None) -> BoardSummary:
        """A board's summary. `shown` is the open board, which is already solved."""
        if not self.is_current(proposal_id):
            desk = self._desk
            review, context = desk.reviews[proposal_id], desk.context
            solved = shown.evaluation if shown and shown.review is review else desk.evaluate(review)
            summary = BoardSummary.of(solved, review in self._held_up)
            self._cache[proposal_id] = _CachedSummary(review, context, summary)
        return self._cache[proposal_id].summary

    def forget_unrated(self) -> None:
        """Forgets the boards with no difficulty, since a missing model may now be available."""
        self._cache = {
            proposal_id: cached
            for proposal_id, cached in self._cache.items()
            if cached.summary.difficulty
        }
