"""The boards around a slot, which a search for a new one must not repeat."""

import datetime as dt
from collections.abc import Collection, Sequence
from functools import cached_property

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.proposals.proposing import request_for
from editor.games.context import Context
from editor.games.history import SEASON, WEEK, History, PastBoard
from editor.games.models import Model
from editor.messages.errors import Refused
from editor.store.settings import own_seed


class Surroundings:
    """The queued boards that bear on some slots of one game.

    Making one is quick, and it then holds only plain data. So make it on the desk's own thread,
    and ask for its `context`, which is slow, on any thread.
    """

    def __init__(
        self,
        desk: Desk,
        slots: Sequence[tuple[dt.date | None, str]],
        excluding: Collection[str] = (),
    ) -> None:
        """`excluding` has the IDs of queued boards to leave out."""
        modes = {mode for _, mode in slots}
        audiences = {desk.catalog.modes[mode].audience for mode in modes}
        game = desk.catalog.game(slots[0][1])
        days = [date.toordinal() for date, _ in slots if date]

        def is_near(review: Review) -> bool:
            if review.mode in modes:
                return True
            if review.game.name != game.name or not (review.date and days):
                return False
            # Modes share their words within a week, and a Word of the Day within a season.
            reach = SEASON if desk.catalog.modes[review.mode].audience in audiences else WEEK
            return min(days) - reach <= review.date.toordinal() <= max(days) + reach

        self._context = desk.context
        self._queued = [r for r in desk.reviews.values() if r.id not in excluding and is_near(r)]

    @cached_property
    def context(self) -> Context:
        """The desk's context, with those boards in its history."""
        queued = (as_queued(review, self._context) for review in self._queued)
        return self._context.with_history(History([*queued, *self._context.history]))


def as_queued(review: Review, context: Context) -> PastBoard:
    evaluation = review.game.evaluate(review.board, context)
    board = PastBoard.of(review.date, review.mode, "queued", evaluation.signature())
    return board._replace(unmarked=tuple(evaluation.unmarked))


class Replacement:
    """The search for a board to replace a rejected one. Like `Surroundings`, it is plain data."""

    def __init__(self, desk: Desk, rejected: Assessment, date: dt.date) -> None:
        review = rejected.review
        seed = own_seed(desk.workspace, desk.catalog)
        self.request = request_for(desk, (date, review.mode), seed, review.theme)
        self._game = review.game
        self._rejected = PastBoard.of(
            date, review.mode, "rejected", rejected.evaluation.signature()
        )
        self._surroundings = Surroundings(desk, [(date, review.mode)], [review.id])

    @classmethod
    def of(cls, desk: Desk, rejected: Assessment) -> "Replacement | None":
        """None if no board is wanted in its place, or if its slot's plan cannot be read."""
        review = rejected.review
        if review.date is None or desk.is_taken(review.date, review.mode):
            return None
        try:
            return cls(desk, rejected, review.date)
        except Refused:
            return None

    @cached_property
    def context(self) -> Context:
        context = self._surroundings.context
        context.history.add(self._rejected)
        return context

    def best(self) -> Model | None:
        try:
            return self._game.propose(self.request, self.context)
        except Refused:
            return None  # A game that cannot propose just now must not stop the rejection.
