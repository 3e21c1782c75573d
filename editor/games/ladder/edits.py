"""What an editor can do to a ladder. Each edit gives the new work and a name for Undo."""

from abc import abstractmethod
from dataclasses import dataclass

from editor.errors import Refused
from editor.games.ladder.formats import Work
from editor.games.ladder.graph import read_word
from editor.games.ladder.state import LadderState
from editor.games.protocol import Edit, Edited


class LadderEdit(Edit):
    @abstractmethod
    def apply(self, ladder: LadderState) -> Edited[Work]: ...


@dataclass(frozen=True)
class ChangeStart(LadderEdit):
    text: str

    def apply(self, ladder: LadderState) -> Edited[Work]:
        start = read_word(self.text, "The start")
        if problem := ladder.dictionary.problem(start, ladder.target):
            raise Refused(*problem)
        work = Work(
            start=None if start == ladder.proposed_start else start,
            route=ladder.work.route if start == ladder.start else (),
        )
        return Edited(work, f"Start from {start.upper()}")


@dataclass(frozen=True)
class RouteThrough(LadderEdit):
    """Shows a route through a word, keeping all that it can of the route now shown."""

    word: str

    def apply(self, ladder: LadderState) -> Edited[Work]:
        if self.word not in ladder.words:
            raise Refused("not_on_a_route", f"No shortest route has {self.word.upper()}.")
        kept = set(ladder.route)
        leaving = 1 + 2 * sum(abs(ladder.cost(word)) for word in ladder.words)
        route = ladder.routes.best(
            ladder.start, lambda word: ladder.cost(word) + leaving * (word not in kept), self.word
        )
        work = Work(start=ladder.work.start, route=route)
        return Edited(work, f"Show the route through {self.word.upper()}")


class ResetRoute(LadderEdit):
    def apply(self, ladder: LadderState) -> Edited[Work]:
        return Edited(Work(start=ladder.work.start), "Show the suggested route")


class ResetLadder(LadderEdit):
    def apply(self, ladder: LadderState) -> Edited[Work]:
        return Edited(Work(), "Go back to the proposal")
