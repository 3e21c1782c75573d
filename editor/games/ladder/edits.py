"""What an editor can do to a ladder. Each edit gives the new work and a name for Undo."""

from abc import abstractmethod
from dataclasses import dataclass

from editor.games.ladder.dictionary import dictionary_of
from editor.games.ladder.formats import LadderWork
from editor.games.ladder.graph import read_ends
from editor.games.ladder.state import LadderState
from editor.games.protocol import Edit, Edited
from editor.messages.errors import Refused


class LadderEdit(Edit):
    @abstractmethod
    def apply(self, ladder: LadderState) -> Edited[LadderWork]: ...


@dataclass(frozen=True)
class ChangeStart(LadderEdit):
    """Replaces the start, and the target too if the text has both."""

    text: str

    def apply(self, ladder: LadderState) -> Edited[LadderWork]:
        start, target = read_ends(self.text)
        target = target or ladder.target
        dictionary = dictionary_of(ladder.context, target, ladder.work.amended)
        if problem := dictionary.problem(start, target):
            raise Refused(*problem)
        work = LadderWork(
            start=None if start == ladder.proposed_start else start,
            route=ladder.work.route if (start, target) == (ladder.start, ladder.target) else (),
            target=None if target == ladder.proposed_target else target,
            amended=ladder.work.amended,
        )
        if target != ladder.target:
            return Edited(work, f"Go from {start.upper()} to {target.upper()}")
        return Edited(work, f"Start from {start.upper()}")


@dataclass(frozen=True)
class RouteThrough(LadderEdit):
    """Shows a shortest route through a word, changing as little as possible of the current one."""

    word: str

    def apply(self, ladder: LadderState) -> Edited[LadderWork]:
        if self.word not in ladder.words:
            raise Refused("not_on_a_route", f"No shortest route has {self.word.upper()}.")
        current_words = set(ladder.route)
        # This is more than any two routes can differ in cost, so keeping words always comes first.
        new_word_penalty = 1 + 2 * sum(abs(ladder.cost(word)) for word in ladder.words)

        def cost(word: str) -> float:
            if word in current_words:
                return ladder.cost(word)
            return ladder.cost(word) + new_word_penalty

        route = ladder.routes.best(ladder.start, cost, via=self.word)
        work = ladder.work.model_copy(update={"route": route})
        return Edited(work, f"Show the route through {self.word.upper()}")


class ResetRoute(LadderEdit):
    def apply(self, ladder: LadderState) -> Edited[LadderWork]:
        return Edited(ladder.work.model_copy(update={"route": ()}), "Show the suggested route")


class ResetLadder(LadderEdit):
    def apply(self, ladder: LadderState) -> Edited[LadderWork]:
        return Edited(LadderWork(), "Go back to the proposal")
