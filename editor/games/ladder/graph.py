"""A ladder's words and steps, and the shortest routes to a target."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import pairwise

from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

LENGTHS = {3: "three", 4: "four", 5: "five"}
Graph = Mapping[str, tuple[str, ...]]
Cost = Callable[[str], float]
WORD = re.compile(f"[a-z]{{{min(LENGTHS)},{max(LENGTHS)}}}")
Route = tuple[str, ...]
"""Both ends included."""


def read_word(value: object, what: str, code: str = "bad_letters") -> str:
    word = value.strip().lower() if isinstance(value, str) else ""
    if not WORD.fullmatch(word):
        message = f"{what} must be one word of three to five letters, not {quoted(value)}."
        raise BadInput(code, message)
    return word


def changed_places(before: str, after: str) -> list[int]:
    pairs = enumerate(zip(before, after, strict=False))
    return [place for place, (old, new) in pairs if old != new]


def route_text(route: Iterable[str]) -> str:
    return " → ".join(route).upper()


def neighbours(words: Iterable[str]) -> Graph:
    """The graph of words that are one letter apart, found by shared buckets such as C_LD."""
    buckets: dict[tuple[str, str], list[str]] = defaultdict(list)
    found: dict[str, list[str]] = {word: [] for word in words}
    for word in found:
        for place in range(len(word)):
            bucket = buckets[word[:place], word[place + 1 :]]
            for other in bucket:
                found[word].append(other)
                found[other].append(word)
            bucket.append(word)
    return {word: tuple(sorted(others)) for word, others in found.items()}


class RouteMap:
    """One breadth-first search from the target, which serves every start."""

    def __init__(self, graph: Graph, target: str, through: Container[str] | None = None) -> None:
        """Searches the graph. With `through`, only those words may lie between a route's ends."""
        self.graph, self.target = graph, target
        self.par: dict[str, int] = {target: 0} if target in graph else {}
        self.route_count = dict.fromkeys(self.par, 1)
        self.onward: dict[str, list[str]] = {word: [] for word in self.par}  # a step nearer
        waiting = list(self.par)
        for word in waiting:
            for other in graph[word]:
                if other not in self.par:
                    self.par[other] = self.par[word] + 1
                    self.route_count[other], self.onward[other] = 0, []
                    if through is None or other in through:
                        waiting.append(other)
                if self.par[other] == self.par[word] + 1:
                    self.route_count[other] += self.route_count[word]
                    self.onward[other].append(word)

    def layers(self, start: str) -> list[list[str]]:
        """Every word of every shortest route, by its steps from the start. Empty with no route."""
        layers, layer = [], [start] if start in self.par else []
        while layer:
            layers.append(layer)
            layer = sorted({nearer for word in layer for nearer in self.onward[word]})
        return layers

    def is_shortest(self, route: Route, start: str) -> bool:
        has_ends = route[:1] == (start,) and route[-1] == self.target and start in self.par
        return has_ends and all(b in self.onward.get(a, ()) for a, b in pairwise(route))

    def best(self, start: str, cost: Cost, via: str | None = None) -> Route:
        """The shortest route that costs least. Empty if there is none."""
        cheapest: dict[str, tuple[float, Route]] = {self.target: (0.0, (self.target,))}
        for layer in reversed(self.layers(start)[:-1]):
            for word in [via] if via is not None and via in layer else layer:
                if ways := [cheapest[n] for n in self.onward[word] if n in cheapest]:
                    total, rest = min(ways)
                    cheapest[word] = total + cost(word), (word, *rest)
        return cheapest[start][1] if start in self.par else ()
