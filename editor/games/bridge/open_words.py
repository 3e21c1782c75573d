"""A bridge beyond its day's vocabulary: the words that players will try, and where those lead."""

import functools
from collections.abc import Sequence
from itertools import islice

from editor.games.bridge.graph import Graph
from editor.games.bridge.routes import Link, Route, measured, routes_through
from editor.words.similarity.model import SimilarityModel, WordIndex
from editor.words.similarity.word_pool import everyday_words, is_usable, word_pool
from editor.words.vocabulary import Vocabulary

_ANCHORS_REMEMBERED = 2000
_SPARE = 5  # neighbours weighed beyond those wanted, since some will be chance
_WIDEST_STEP = 60  # words weighed at each step of an open route; there may be thousands


@functools.lru_cache(maxsize=2)  # the everyday words' index, which takes 70 MB, and the pool's
def _index(words: tuple[str, ...], model: SimilarityModel) -> WordIndex:
    return model.index(words)


class OpenWords:
    """The links among all everyday words. There are too many to hold as a graph."""

    def __init__(self, vocabulary: Vocabulary, model: SimilarityModel, threshold: float) -> None:
        self._vocabulary, self._model, self._threshold = vocabulary, model, threshold
        remembered = functools.lru_cache(maxsize=_ANCHORS_REMEMBERED)
        self.neighbours = remembered(self._neighbours)
        self.obvious = remembered(self._obvious)
        self.route = remembered(self._route)

    def _linked(self, words: Sequence[str]) -> list[str]:
        everyday = _index(everyday_words(self._vocabulary), self._model)
        return everyday.linked_to(words, self._threshold)

    def _neighbours(self, word: str) -> frozenset[str]:
        return frozenset(self._linked([word])) - {word}

    def _obvious(self, anchor: str, most: int) -> list[Link]:
        """An anchor's strongest links that are not chance, to words that are fit to be helpers."""
        model, known, pool = self._model, self._vocabulary, word_pool()
        near = _index(pool.helpers + pool.rarer, model).linked_to([anchor], self._threshold)
        near.sort(key=lambda word: -model.score(anchor, word))
        fit = (word for word in near if word != anchor and is_usable(known.facts(word), known))
        links = measured(((anchor, word) for word in islice(fit, most + _SPARE)), model)
        return [link for link in links if not link.is_chance][:most]

    def _route(self, start: str, target: str) -> Route | None:
        """A convincing one of the shortest routes through any everyday words, if there are any."""
        if not (layers := self._layers(start, target)):
            return None
        words = [word for layer in layers for word in layer]
        graph = Graph(words, self._model.links(words, self._threshold))
        return routes_through(layers, graph, self._model).best[0]

    def _layers(self, start: str, target: str) -> list[list[str]]:
        """The commonest words on shortest routes, step by step, searched for from both ends."""
        outward, inward, seen = [[start]], [[target]], {start, target}
        while not self._among(inward[-1], outward[-1]):
            rings = min(outward, inward, key=lambda rings: len(rings[-1]))
            if not (ring := [word for word in self._linked(rings[-1]) if word not in seen]):
                return []
            rings.append(ring)
            seen.update(ring)
        # Back from where the searches met, keep only the words that lead there.
        onward = inward[::-1]
        for ring in reversed(outward):
            onward.insert(0, self._among(ring, onward[0]))
        layers, facts = [[start]], self._vocabulary.facts
        for ring in onward[1:]:
            reached = sorted(self._among(ring, layers[-1]), key=lambda word: -facts(word).zipf)
            layers.append(reached[:_WIDEST_STEP])
        return layers

    def _among(self, words: Sequence[str], others: Sequence[str]) -> list[str]:
        """Those of the words that link to any of the others."""
        return self._model.index(words).linked_to(others, self._threshold)


open_words = functools.lru_cache(maxsize=2)(OpenWords)
