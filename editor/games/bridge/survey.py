"""Finds every pair of anchors that could make a bridge of some par, whatever the day.

Few pairs are both far apart and joined by convincing links, so a sample of pairs would miss them.
A survey instead puts all its anchors in one graph, with every word that could be in the vocabulary
beside them. It takes seconds to make, and then serves each day of a run.
"""

import functools
from collections.abc import Iterable

from editor.games.bridge.graph import Graph
from editor.games.bridge.open_words import open_words
from editor.games.bridge.routes import SOUND_SUPPORT, Route, routes_through
from editor.words.facts import Grade
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.word_pool import usable_words
from editor.words.vocabulary import Vocabulary

_NEIGHBOURS_INCLUDED = 10  # of each anchor's obvious neighbours, to put in the vocabulary

Pair = tuple[str, str]  # of anchors


class Survey:
    """Some possible anchors, their obvious neighbours and all the helpers, with their links.

    `pairs` and `_supported` are the cached forms of `_pairs` and `_graph_with_support`.
    """

    def __init__(
        self,
        nouns: tuple[str, ...],
        helpers: tuple[str, ...],
        vocabulary: Vocabulary,
        model: SimilarityModel,
        threshold: float,
    ) -> None:
        self.model = model
        self._helpers = usable_words(helpers, vocabulary)
        self._threshold = threshold
        self._everyday = open_words(vocabulary, model, threshold)
        usable_nouns = usable_words(nouns, vocabulary)
        anchors = [word for word in usable_nouns if vocabulary.facts(word).grade is Grade.CLEAN]
        self._everyday_links = dict(zip(anchors, self._everyday.link_masks(anchors), strict=True))
        # At a low threshold one word joins most pairs, and the graph would be huge to no purpose.
        self._anchors = [
            anchor for anchor in anchors if any(self._are_apart(anchor, other) for other in anchors)
        ]
        self.pairs = functools.cache(self._pairs)
        self._supported = functools.cache(self._graph_with_support)

    def _are_apart(self, first: str, second: str) -> bool:
        """Whether no everyday word links to both of two anchors."""
        return not self._everyday_links[first] & self._everyday_links[second]

    @functools.cached_property
    def included(self) -> dict[str, list[str]]:
        """Each anchor, with the neighbours that join the vocabulary along with it."""
        return {
            anchor: [link.second for link in self._everyday.obvious(anchor, _NEIGHBOURS_INCLUDED)]
            for anchor in self._anchors
        }

    @functools.cached_property
    def graph(self) -> Graph:
        words = sorted({*self._helpers, *self._anchors}.union(*self.included.values()))
        return Graph(words, self.model.links(words, self._threshold))

    @functools.cached_property
    def _supports(self) -> list[dict[int, float]]:
        """For each word, the support of its sound links to later words, by their indexes."""
        words = self.graph.words
        supports = []
        for word, others in zip(words, self.graph.links(), strict=True):
            measured = self.model.supports([(word, words[other]) for other in others])
            links = zip(others, measured, strict=True)
            supports.append({other: each for other, each in links if each >= SOUND_SUPPORT})
        return supports

    def _graph_with_support(self, least: float) -> Graph:
        """The graph of the links that have this much support: 0, or else at least SOUND_SUPPORT."""
        if not least:
            return self.graph
        links = [[other for other in its if its[other] >= least] for its in self._supports]
        return Graph.from_links(self.graph.words, links)

    def _pairs(self, par: int, least_support: float) -> list[Pair]:
        """The pairs that `par` words can join, by links with this much support.

        A pair is left out if one everyday word joins it. So is one that fewer words join by sound
        links: players would find that route, whether or not the day's vocabulary had it.
        """
        if not self._anchors:
            return []
        graph = self._supported(least_support)
        sound_graph = self._supported(min(least_support, SOUND_SUPPORT))
        anchors = graph.mask(self._anchors)
        pairs = []
        for start in self._anchors:
            targets = anchors & graph.within(par + 1, start) & ~sound_graph.within(par, start)
            pairs += [
                (start, target)
                for target in graph.words_in(targets)
                if start < target
                and self._are_apart(start, target)
                and not self.graph.are_linked(start, target)
            ]
        return pairs

    def routes(self, pair: Pair, par: int, least_support: float, avoided: int) -> Iterable[Route]:
        """The best convincing routes of this par, with none of the words in the `avoided` mask."""
        graph = self._supported(least_support)
        layers = graph.layers_of_length(*pair, par + 1, avoided)
        if not layers:
            return ()
        best = routes_through(layers, graph, self.model).best
        return [route for route in best if route.is_convincing(least_support)]


# One for each group of anchors that the generator may turn to.
survey = functools.lru_cache(maxsize=4)(Survey)
