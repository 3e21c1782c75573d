"""Searches all everyday words, not just a day's vocabulary, because players may type any word.

The "open route" is a shortest route through those words. It shows the editor how far players can
beat par.
"""

import functools
from collections.abc import Sequence
from itertools import islice

from editor.games.bridge.graph import Graph
from editor.games.bridge.routes import Link, Route, measure_links, routes_through
from editor.words.similarity.model import SimilarityModel, WordIndex
from editor.words.similarity.word_pool import everyday_words, is_usable, word_pool
from editor.words.vocabulary import Vocabulary

_ANCHORS_REMEMBERED = 2000
_SPARE_NEIGHBOURS = 5  # measured beyond those wanted, since some will turn out to be chance links
_WIDEST_LAYER = 60  # words kept at each step of an open route, where there may be thousands


# There are two indexes: that of the everyday words, which takes 70 MB, and that of the helpers.
@functools.lru_cache(maxsize=2)
def _index(words: tuple[str, ...], model: SimilarityModel) -> WordIndex:
    return model.index(words)


class OpenWords:
    """The links among all everyday words, found on demand since a whole graph would be too big.

    `obvious` and `route` are the cached forms of the private methods of those names.
    """

    def __init__(self, vocabulary: Vocabulary, model: SimilarityModel, threshold: float) -> None:
        self._vocabulary = vocabulary
        self._model = model
        self._threshold = threshold
        remembered = functools.lru_cache(maxsize=_ANCHORS_REMEMBERED)
        self.obvious = remembered(self._obvious)
        self.route = remembered(self._route)

    @property
    def _everyday(self) -> WordIndex:
        return _index(everyday_words(self._vocabulary), self._model)

    def link_masks(self, words: Sequence[str]) -> list[int]:
        """A mask for each word, of the everyday words that it links to."""
        return self._everyday.link_masks(words, self._threshold)

    def _obvious(self, anchor: str, most: int) -> list[Link]:
        """Up to `most` of an anchor's strongest links to possible helpers, less chance links."""
        model = self._model
        vocabulary = self._vocabulary
        pool = word_pool()
        linked = _index(pool.helpers + pool.rarer, model).linked_to([anchor], self._threshold)
        linked.sort(key=lambda word: -model.score(anchor, word))
        usable = (w for w in linked if w != anchor and is_usable(vocabulary.facts(w), vocabulary))
        pairs = [(anchor, word) for word in islice(usable, most + _SPARE_NEIGHBOURS)]
        return [link for link in measure_links(pairs, model) if not link.is_chance][:most]

    def _route(self, start: str, target: str) -> Route | None:
        """A convincing shortest route through any everyday words, or None if there is no route."""
        layers = self._layers(start, target)
        if not layers:
            return None
        words = [word for layer in layers for word in layer]
        graph = Graph(words, self._model.links(words, self._threshold))
        return routes_through(layers, graph, self._model).best[0]

    def _layers(self, start: str, target: str) -> list[list[str]]:
        """The commonest words on shortest routes, grouped by step. Empty if there is no route.

        Each ring of a search is many times bigger than the last. So this searches from both ends,
        always growing the side whose last ring is smaller, until those two rings link. The rings
        are then trimmed in two passes to the words that lie on a whole route. Only the commonest
        are kept, so the length is exact but the most convincing route may be missed.
        """
        from_start = [[start]]
        from_target = [[target]]
        seen = {start, target}
        while not self._among(from_target[-1], from_start[-1]):
            smaller_side = min(from_start, from_target, key=lambda rings: len(rings[-1]))
            linked = self._everyday.linked_to(smaller_side[-1], self._threshold)
            ring = [word for word in linked if word not in seen]
            if not ring:
                return []
            smaller_side.append(ring)
            seen.update(ring)

        # Going back from where the searches met, keep the words that lead on to the target.
        leading_to_target = from_target[::-1]
        for ring in reversed(from_start):
            leading_to_target.insert(0, self._among(ring, leading_to_target[0]))

        # Going forward, keep the commonest of those that the words kept so far can reach.
        layers = [[start]]
        for ring in leading_to_target[1:]:
            reached = self._among(ring, layers[-1])
            reached.sort(key=lambda word: -self._vocabulary.facts(word).zipf)
            layers.append(reached[:_WIDEST_LAYER])
        return layers

    def _among(self, words: Sequence[str], others: Sequence[str]) -> list[str]:
        """Those of the words that link to any of the others."""
        return self._model.index(words).linked_to(others, self._threshold)


open_words = functools.lru_cache(maxsize=2)(OpenWords)
