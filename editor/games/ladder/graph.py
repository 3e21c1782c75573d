"""A ladder's words and steps, and the shortest routes to a target."""

import re
import string
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import pairwise

from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

LENGTHS = {3: "three", 4: "four", 5: "five"}
Graph = Mapping[str, tuple[str, ...]]
Cost = Callable[[str], float]
WORD = re.compile(f"[a-z]{{{min(LENGTHS)},{max(LENGTHS)}}}")
_BETWEEN_WORDS = re.compile(r"[\s,;/>→–—-]+")
Route = tuple[str, ...]
"""The words of a route in order, including the start and the target."""


def read_word(value: object, what: str, code: str = "bad_letters") -> str:
    """The value as a lower-case word. Raises BadInput, with a message that starts with `what`."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if not WORD.fullmatch(word):
        message = f"{what} must be one word of three to five letters, not {quoted(value)}."
        raise BadInput(code, message)
    return word


def read_ends(value: object) -> tuple[str, str | None]:
    """A start, and its target if both are typed: "COLD WARM", "cold to warm". Raises BadInput."""
    words = split_chain(value) if isinstance(value, str) else []
    if len(words) == 3 and words[1] == "to":
        del words[1]
    if len(words) > 2:
        message = f"Give a start, or a start and a target, not {quoted(value)}."
        raise BadInput("bad_letters", message)
    if len(words) < 2:
        return read_word(value, "The start"), None
    return read_word(words[0], "The start"), read_word(words[1], "The target")


def split_chain(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text.lower()) if word]


def changed_places(before: str, after: str) -> list[int]:
    """The indexes at which two words have different letters."""
    pairs = enumerate(zip(before, after, strict=False))
    return [place for place, (old, new) in pairs if old != new]


def route_text(route: Iterable[str]) -> str:
    return " → ".join(route).upper()


def neighbours(words: Iterable[str]) -> Graph:
    """Each word's neighbours: the words that differ from it in exactly one letter.

    Instead of comparing every pair, each word is put in a bucket for each letter that could be
    blanked out. COLD goes in _OLD, C_LD, CO_D and COL_. Words that share a bucket are neighbours.
    """
    buckets: dict[tuple[str, str], list[str]] = defaultdict(list)
    graph: dict[str, list[str]] = {word: [] for word in words}
    for word in graph:
        for place in range(len(word)):
            bucket = buckets[word[:place], word[place + 1 :]]
            for other in bucket:
                graph[word].append(other)
                graph[other].append(word)
            bucket.append(word)
    return {word: tuple(sorted(others)) for word, others in graph.items()}


def toggled(graph: Graph, word: str) -> Graph:
    """A copy of the graph without the word if it has it, and otherwise with it."""
    changed = dict(graph)
    if word in graph:
        for other in changed.pop(word):
            changed[other] = tuple(each for each in graph[other] if each != word)
        return changed
    spellings = (
        word[:place] + letter + word[place + 1 :]
        for place in range(len(word))
        for letter in string.ascii_lowercase
    )
    changed[word] = tuple(sorted(other for other in spellings if other in graph))
    for other in changed[word]:
        changed[other] = tuple(sorted([*graph[other], word]))
    return changed


class RouteMap:
    """All the shortest routes to one target, from every word that can reach it.

    One breadth-first search outward from the target serves all the starts. It records three things
    for each word that it reaches:

    - `par`: the fewest steps from the word to the target.
    - `onward`: the word's neighbours that are one step nearer. Following these in any way gives a
      shortest route, and every shortest route can be found so.
    - `route_count`: how many shortest routes there are, which is the sum of the counts of the
      onward words. So routes are counted without being listed, however many there are.

    A word that cannot reach the target is in none of the three.
    """

    def __init__(self, graph: Graph, target: str, through: Container[str] | None = None) -> None:
        """Searches the graph. With `through`, only those words may lie between a route's ends."""
        self.graph = graph
        self.target = target
        self.par: dict[str, int] = {}
        self.onward: dict[str, list[str]] = {}
        self.route_count: dict[str, int] = {}
        if target not in graph:
            return
        self.par[target] = 0
        self.onward[target] = []
        self.route_count[target] = 1
        waiting = deque([target])
        while waiting:
            # All nearer words have been taken already, so this word's count is complete.
            word = waiting.popleft()
            for other in graph[word]:
                if other not in self.par:
                    self.par[other] = self.par[word] + 1
                    self.onward[other] = []
                    self.route_count[other] = 0
                    # A word outside `through` may start a route, but no route goes on through it.
                    if through is None or other in through:
                        waiting.append(other)
                if self.par[other] == self.par[word] + 1:
                    self.onward[other].append(word)
                    self.route_count[other] += self.route_count[word]

    def layers(self, start: str) -> list[list[str]]:
        """The words of all shortest routes, grouped by step from the start. Empty with no route."""
        if start not in self.par:
            return []
        layers = []
        layer = [start]
        while layer:
            layers.append(layer)
            layer = sorted({nearer for word in layer for nearer in self.onward[word]})
        return layers

    def is_shortest(self, route: Route, start: str) -> bool:
        """Whether this is one of the shortest routes from the start to the target."""
        if not route or route[0] != start or route[-1] != self.target or start not in self.par:
            return False
        return all(after in self.onward.get(before, ()) for before, after in pairwise(route))

    def best(self, start: str, cost: Cost, via: str | None = None) -> Route:
        """Of the shortest routes, the one whose words cost least in total. Empty if there is none.

        It works back from the target a layer at a time, keeping the cheapest way on from each word.
        Ties go to the route that is first in alphabetical order. If `via` is on a shortest route,
        the rest of its layer is ignored, which forces the route through it.
        """
        if start not in self.par:
            return ()
        cheapest: dict[str, tuple[float, Route]] = {self.target: (0.0, (self.target,))}
        for layer in reversed(self.layers(start)[:-1]):
            if via is not None and via in layer:
                layer = [via]
            for word in layer:
                ways_on = [cheapest[nearer] for nearer in self.onward[word] if nearer in cheapest]
                if ways_on:
                    total, rest = min(ways_on)
                    cheapest[word] = total + cost(word), (word, *rest)
        _, route = cheapest[start]
        return route
