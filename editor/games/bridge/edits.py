"""What an editor can do to a bridge."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal

from editor.games.bridge.formats import BridgeWork
from editor.games.bridge.routes import routes_through
from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import read_word
from editor.games.models import validated
from editor.games.protocol import Edit, Edited
from editor.messages.errors import Refused
from editor.words.facts import Grade

End = Literal["start", "target"]


class BridgeEdit(Edit):
    @abstractmethod
    def apply(self, board: BridgeState) -> Edited[BridgeWork]: ...


def _edited(board: BridgeState, name: str, **changes: object) -> Edited[BridgeWork]:
    """The board's work with these fields replaced, under a name for Undo."""
    return Edited(validated(BridgeWork, dict(board.work) | changes), name)


def _read_helper(board: BridgeState, text: str, action: str) -> str:
    """The text as one of the day's helper words. Raises Refused, saying it cannot be `action`."""
    word = read_word(text)
    if word in board.anchors:
        raise Refused(
            "is_anchor", f"{word.upper()} is the start or the target. Replace it instead."
        )
    if word not in board.words:
        message = f"{word.upper()} is not in this day's vocabulary, so it cannot be {action}."
        raise Refused("not_in_vocabulary", message)
    return word


@dataclass(frozen=True)
class Bar(BridgeEdit):
    """Bars a word from par's route. It stays a legal move."""

    word: str

    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        word = _read_helper(board, self.word, "barred")
        if word in board.graph.hubs:
            message = (
                f"{word.upper()} is a hub: it links to so many words that par already avoids it."
            )
            raise Refused("is_hub", message)
        return _edited(board, f"Bar {word.upper()}", barred=sorted({*board.work.barred, word}))


@dataclass(frozen=True)
class Drop(BridgeEdit):
    """Drops a word from the vocabulary. The next word of the shuffled pool takes its place."""

    word: str

    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        word = _read_helper(board, self.word, "dropped")
        dropped = {*board.work.dropped, word}
        added = set(board.work.added) - {word}
        return _edited(board, f"Drop {word.upper()}", dropped=sorted(dropped), added=sorted(added))


@dataclass(frozen=True)
class Add(BridgeEdit):
    """Adds a word to the vocabulary, in place of the last word that was drawn at random."""

    word: str

    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        word = read_word(self.word)
        if word in board.words:
            raise Refused("unchanged", f"{word.upper()} is in this day's vocabulary already.")
        if objection := board.objection_to(word):
            raise Refused("not_allowed", f"{word.upper()} {objection}, so it cannot be added.")
        dropped = set(board.work.dropped) - {word}
        added = {*board.work.added, word}
        return _edited(board, f"Add {word.upper()}", dropped=sorted(dropped), added=sorted(added))


@dataclass(frozen=True)
class Restore(BridgeEdit):
    """Takes back whatever the editor did to one word."""

    word: str

    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        word = read_word(self.word)
        work = board.work
        if word not in board.changed_words:
            raise Refused("unchanged", f"{word.upper()} is not barred, dropped or added.")
        lists = {"barred": work.barred, "dropped": work.dropped, "added": work.added}
        changes = {name: sorted(set(words) - {word}) for name, words in lists.items()}
        return _edited(board, f"Restore {word.upper()}", **changes)


@dataclass(frozen=True)
class ReplaceAnchor(BridgeEdit):
    end: End
    word: str

    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        word = read_word(self.word, f"the {self.end}")
        proposed_start, proposed_target = board.proposed
        if self.end == "start":
            proposed, other_anchor = proposed_start, board.target
        else:
            proposed, other_anchor = proposed_target, board.start
        if word == other_anchor:
            raise Refused("is_anchor", f"{word.upper()} is already at the other end.")
        if board.context.vocabulary.facts(word).grade is Grade.BLOCKED:
            raise Refused(
                "blocked", f"{word.upper()} is blocked, so it cannot be the start or the target."
            )
        change = {self.end: None if word == proposed else word}
        route = board.work.route if word in board.anchors else ()
        return _edited(board, f"Make {word.upper()} the {self.end}", route=route, **change)


@dataclass(frozen=True)
class RouteThrough(BridgeEdit):
    """Ships a route that meets par through a word.

    It keeps as much as it can of the route `like`, or by default of the one that ships now.
    """

    word: str
    like: tuple[str, ...] = ()

    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        word = read_word(self.word)
        if board.model is None:
            raise Refused("no_model", board.how_to_get_model)
        if word in board.anchors:
            message = f"Every route has {word.upper()}. Select a word between the two ends."
            raise Refused("is_anchor", message)
        step = board.step_of(word)
        if step is None:
            raise Refused("not_on_a_route", f"No route that meets par has {word.upper()}.")
        layers = [*board.layers[:step], [word], *board.layers[step + 1 :]]
        routes = routes_through(layers, board.graph, board.model, kept=self.like or board.route)
        route = routes.best[0].words
        if route == board.work.route or (route == board.route and not board.work.route):
            raise Refused("unchanged", f"The route through {word.upper()} ships already.")
        chosen = () if route == board.suggested_route else route
        return _edited(board, f"Ship the route through {word.upper()}", route=chosen)


class ResetRoute(BridgeEdit):
    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        if not board.work.route:
            raise Refused("unchanged", "No other route has been chosen.")
        return _edited(board, "Ship the suggested route", route=())


class Reset(BridgeEdit):
    def apply(self, board: BridgeState) -> Edited[BridgeWork]:
        return Edited(BridgeWork(), "Reset the bridge")
