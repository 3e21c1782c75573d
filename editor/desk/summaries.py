"""The summaries of queued boards, kept so that the queue and the calendar need not solve again."""

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.kids.sign_off import HeldUpBoards
from editor.desk.review.listing import BoardSummary
from editor.games.protocol import Context


class BoardSummaries:
    """Each board's summary, good until the board or the desk's context changes."""

    def __init__(self, desk: Desk, held_up: HeldUpBoards) -> None:
        self._desk = desk
        self._held_up = held_up
        self._known: dict[str, tuple[Review, Context, BoardSummary]] = {}

    def is_current(self, proposal_id: str) -> bool:
        known = self._known.get(proposal_id)
        review, context = self._desk.reviews[proposal_id], self._desk.context
        return known is not None and known[0] is review and known[1] is context

    def of(self, proposal_id: str, shown: Assessment | None) -> BoardSummary:
        """A board's summary. `shown` is the open board, which is already solved."""
        if not self.is_current(proposal_id):
            desk = self._desk
            review, context = desk.reviews[proposal_id], desk.context
            solved = shown.evaluation if shown and shown.review is review else desk.evaluate(review)
            summary = BoardSummary.of(solved, review in self._held_up)
            self._known[proposal_id] = review, context, summary
        return self._known[proposal_id][2]

    def forget_unrated(self) -> None:
        """Forgets the boards that could not be rated: what they lacked may since have arrived."""
        self._known = {name: known for name, known in self._known.items() if known[2].difficulty}
