"""A day's words and their links, with the search for shortest routes between two of them.

A set of words is held as a "mask": an integer in which bit i stands for word i. A day has about
twenty thousand links, and the generator runs hundreds of searches, so it matters that `|`, `&` and
`~` then join, intersect and negate whole sets at once.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

HUB_PERCENT = 15


def is_hub(link_count: int, vocabulary_size: int) -> bool:
    """Whether a word with this many links is a hub: one linked to over HUB_PERCENT of the words.

    A vague word such as PRODUCT is close to a great many others. If par's route could pass through
    it, unrelated anchors would be only a step or two apart, by links that mean little.
    """
    return 100 * link_count > HUB_PERCENT * vocabulary_size


def _indexes(mask: int) -> Iterator[int]:
    """The indexes of the bits that are set, from the lowest up."""
    while mask:
        lowest = mask & -mask  # This isolates the lowest set bit.
        yield lowest.bit_length() - 1
        mask ^= lowest


class Graph:
    """An undirected graph of words, with each word's neighbours as a bit mask."""

    def __init__(self, words: Sequence[str], masks: Sequence[int]) -> None:
        self.words = words
        self._masks = masks
        self._index = {word: index for index, word in enumerate(words)}
        self._within: dict[int, list[int]] = {}  # by the number of steps; see `within`

    @classmethod
    def from_links(cls, words: Sequence[str], links: Sequence[Sequence[int]]) -> "Graph":
        """The graph of a puzzle file, in which `links[i]` has the later words linked to word i."""
        masks = [0 for _ in words]
        for low, highs in enumerate(links):
            for high in highs:
                masks[low] |= 1 << high
                masks[high] |= 1 << low
        return cls(words, masks)

    def links(self) -> list[list[int]]:
        """The links as the puzzle file has them: each once, under the earlier of its two words."""
        # Shifting right and back again clears the bits of the earlier words.
        return [list(_indexes(mask >> index << index)) for index, mask in enumerate(self._masks)]

    def __contains__(self, word: str) -> bool:
        return word in self._index

    def mask(self, words: Iterable[str]) -> int:
        """The mask of these words. Any that the graph lacks are ignored."""
        return sum(1 << self._index[word] for word in set(words) if word in self)

    def words_in(self, mask: int) -> list[str]:
        return [self.words[index] for index in _indexes(mask)]

    def neighbour_mask(self, word: str) -> int:
        return self._masks[self._index[word]]

    def neighbours(self, word: str) -> list[str]:
        return self.words_in(self.neighbour_mask(word))

    def degree(self, word: str) -> int:
        """How many words this one links to."""
        return self.neighbour_mask(word).bit_count()

    def are_linked(self, first: str, second: str) -> bool:
        return bool(self.neighbour_mask(first) & (1 << self._index[second]))

    @cached_property
    def hubs(self) -> frozenset[str]:
        return frozenset(word for word in self.words if is_hub(self.degree(word), len(self.words)))

    def _linked_to_any(self, mask: int) -> int:
        linked = 0
        for index in _indexes(mask):
            linked |= self._masks[index]
        return linked

    def rings(self, origin: str, barred: int = 0) -> list[int]:
        """A breadth-first search. Item n is the mask of the words that are n steps from `origin`.

        A word in the `barred` mask can be reached, but the search does not go on from it, unless it
        is the origin. That is what lets a hub be an anchor, though no route passes through one.
        """
        frontier = self.mask([origin])
        seen = frontier
        rings = [frontier]
        while True:
            ring = self._linked_to_any(frontier) & ~seen
            if not ring:
                return rings
            rings.append(ring)
            seen |= ring
            frontier = ring & ~barred

    def within(self, steps: int, origin: str) -> int:
        """The mask of the words that are at most so many steps from `origin`, itself included.

        It is worked out for all words at once, a step at a time, and kept: what is within n steps
        of a word is what is within n - 1 steps of it or of its neighbours.
        """
        return self._all_within(steps)[self._index[origin]]

    def _all_within(self, steps: int) -> list[int]:
        if steps not in self._within:
            if steps == 0:
                self._within[0] = [1 << index for index in range(len(self.words))]
            else:
                nearer = self._all_within(steps - 1)
                self._within[steps] = [
                    reduce(or_, (nearer[index] for index in neighbours), own)
                    for own, neighbours in zip(nearer, self._neighbour_indexes, strict=True)
                ]
        return self._within[steps]

    @cached_property
    def _neighbour_indexes(self) -> list[list[int]]:
        return [list(_indexes(mask)) for mask in self._masks]

    def layers(self, start: str, target: str, barred: Iterable[str] = ()) -> list[list[str]]:
        """The words of all shortest routes, grouped by step. Empty if there is no route.

        The first layer is the start alone and the last is the target alone, so par is the number
        of layers less two. No barred word lies between them.
        """
        barred_mask = self.mask(barred)
        return self._layers_in(self.rings(start, barred_mask), target, barred_mask)

    def layers_of_length(self, start: str, target: str, steps: int, barred: int) -> list[list[str]]:
        """The same as `layers`, but empty unless some route takes no more than `steps`.

        It is much quicker on a big graph, as it passes over words that are too far from the target.
        """
        rings = [self.mask([start])]
        seen = rings[0]
        for steps_left in reversed(range(steps)):
            frontier = rings[-1] & ~barred if len(rings) > 1 else rings[0]
            rings.append(self._linked_to_any(frontier) & self.within(steps_left, target) & ~seen)
            seen |= rings[-1]
        return self._layers_in(rings, target, barred)

    def _layers_in(self, rings: list[int], target: str, barred: int) -> list[list[str]]:
        """The layers, given the start's `rings` and the barred words as a mask.

        It walks back from the target. A word of one ring is on a shortest route exactly if it links
        to a word of the next ring that is.
        """
        layer = self.mask([target])
        distance = next((step for step, ring in enumerate(rings) if ring & layer), None)
        if distance is None:
            return []
        layers = [layer]
        for step in reversed(range(distance)):
            layer = self._linked_to_any(layer) & rings[step]
            if step > 0:  # The start itself may be barred.
                layer &= ~barred
            layers.append(layer)
        return [self.words_in(layer) for layer in reversed(layers)]

    def any_shortest_route(self, start: str, target: str, barred: Iterable[str] = ()) -> list[str]:
        """One shortest route, with no regard to how convincing it is. Empty if there is none."""
        layers = self.layers(start, target, barred)
        if not layers:
            return []
        route = [start]
        for layer in layers[1:]:
            route.append(next(word for word in layer if self.are_linked(route[-1], word)))
        return route
