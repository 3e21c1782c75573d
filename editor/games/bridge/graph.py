"""A day's words and their links. A set of words is the bits of a number, for quick search."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

HUB_PERCENT = 15


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Graph:
    """An undirected graph of words, with each word's neighbours as a bit mask."""

    def __init__(self, words: Sequence[str], masks: Sequence[int]) -> None:
        self.words, self._masks = words, masks
        self._index = {word: index for index, word in enumerate(words)}

    @classmethod
    def from_links(cls, words: Sequence[str], links: Sequence[Sequence[int]]) -> "Graph":
        masks = [0] * len(words)
        for low, highs in enumerate(links):
            for high in highs:
                masks[low] |= 1 << high
                masks[high] |= 1 << low
        return cls(words, masks)

    def links(self) -> list[list[int]]:
        """The links as the puzzle file has them: each once, under the earlier of its two words."""
        return [list(bits(mask >> index << index)) for index, mask in enumerate(self._masks)]

    def __contains__(self, word: str) -> bool:
        return word in self._index

    def mask(self, words: Iterable[str]) -> int:
        return sum(1 << self._index[word] for word in set(words) if word in self)

    def named(self, mask: int) -> list[str]:
        return [self.words[index] for index in bits(mask)]

    def around(self, word: str) -> int:
        return self._masks[self._index[word]]

    def neighbours(self, word: str) -> list[str]:
        return self.named(self.around(word))

    def degree(self, word: str) -> int:
        return self.around(word).bit_count()

    def are_linked(self, first: str, second: str) -> bool:
        return bool(self.around(first) >> self._index[second] & 1)

    @cached_property
    def hubs(self) -> frozenset[str]:
        most = HUB_PERCENT * len(self.words)
        return frozenset(word for word in self.words if 100 * self.degree(word) > most)

    def rings(self, origin: str, barred: int = 0) -> list[int]:
        """The words at each distance. A barred word is reached, but leads no further."""
        rings = [seen := self.mask([origin])]
        onward = seen
        while True:
            reached = 0
            for index in bits(onward):
                reached |= self._masks[index]
            if not (ring := reached & ~seen):
                return rings
            rings.append(ring)
            seen, onward = seen | ring, ring & ~barred

    def layers(self, start: str, target: str, barred: Iterable[str] = ()) -> list[list[str]]:
        """The words on any shortest route, step by step, with both ends; none if there is none."""
        closed = self.mask(barred)
        return self.layers_in(self.rings(start, closed), target, closed)

    def layers_in(self, rings: Sequence[int], target: str, barred: int) -> list[list[str]]:
        layer = self.mask([target])
        steps = next((step for step, ring in enumerate(rings) if ring & layer), None)
        if steps is None:
            return []
        layers = [layer]
        for step in reversed(range(steps)):
            behind = 0
            for index in bits(layers[-1]):
                behind |= self._masks[index]
            layers.append(behind & rings[step] & ~(barred if step else 0))
        return [self.named(layer) for layer in reversed(layers)]

    def a_route(self, start: str, target: str, barred: Iterable[str] = ()) -> list[str]:
        route: list[str] = []
        for layer in self.layers(start, target, barred):
            route.append(next(w for w in layer if not route or self.are_linked(route[-1], w)))
        return route
