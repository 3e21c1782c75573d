"""A ladder under review: its ends and its routes, on today's dictionary."""

from functools import cached_property

from editor.games.context import Context
from editor.games.ladder.dictionary import (
    Dictionary,
    Suitability,
    dictionary_of,
    rate,
    suitability_of,
)
from editor.games.ladder.formats import LadderProposal, LadderWork
from editor.games.ladder.graph import Route
from editor.games.ladder.settings import LadderSettings
from editor.games.models import Rating
from editor.games.protocol import Board


class LadderState:
    """What follows from a proposal and the editor's work. Checks and edits read this."""

    def __init__(
        self,
        board: Board[LadderProposal, LadderWork],
        context: Context,
        dictionary: Dictionary | None = None,
    ) -> None:
        """With a `dictionary`, the ladder is worked out on that one instead."""
        self.context = context
        self.date = board.date
        self.mode = board.mode
        self.work = board.work
        self.settings = context.settings(LadderSettings)
        self.proposed_start = board.proposal.start
        self.start = self.work.start or self.proposed_start
        self.proposed_target = board.proposal.target or self.settings.target
        self.target = self.work.target or self.proposed_target
        self.dictionary = dictionary or dictionary_of(context, self.target, self.work.amended)
        self.routes = self.dictionary.routes_to(self.target)
        self.problem = self.dictionary.problem(self.start, self.target)
        # With a problem there is no par, and every route below is empty.
        self.par = None if self.problem else self.routes.par[self.start]
        self.route_count = 0 if self.problem else self.routes.route_count[self.start]

    def suitability(self, word: str) -> Suitability:
        return suitability_of(self.context.vocabulary, word)

    def cost(self, word: str) -> float:
        return self.dictionary.awkwardness(word)

    @cached_property
    def layers(self) -> list[list[str]]:
        return [] if self.problem else self.routes.layers(self.start)

    @cached_property
    def words(self) -> list[str]:
        """The words on any shortest route."""
        return [word for layer in self.layers for word in layer]

    @cached_property
    def suggested_route(self) -> Route:
        return () if self.problem else self.routes.best(self.start, self.cost)

    @cached_property
    def is_route_picked(self) -> bool:
        """Whether the editor has picked a route that is still a shortest one."""
        return not self.problem and self.routes.is_shortest(self.work.route, self.start)

    @property
    def route(self) -> Route:
        """The route that is shown to players."""
        return self.work.route if self.is_route_picked else self.suggested_route

    @cached_property
    def everyday_route(self) -> Route:
        """The best route through everyday words only, which may be longer than par."""
        routes = self.dictionary.everyday_routes_to(self.target)
        return () if self.problem else routes.best(self.start, self.cost)

    @cached_property
    def difficulty(self) -> Rating | None:
        return None if self.problem else rate(self.dictionary, self.start, self.target)
