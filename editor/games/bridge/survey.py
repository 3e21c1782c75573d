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
        everyday = open_words(vocabulary, model, threshold)
        usable_nouns = usable_words(nouns, vocabulary)
        anchors = [word for word in usable_nouns if vocabulary.facts(word).grade is Grade.CLEAN]
        # Each anchor, with the neighbours that join the vocabulary along with it.
        self.included = {
            anchor: [link.second for link in everyday.obvious(anchor, _NEIGHBOURS_INCLUDED)]
            for anchor in anchors
        }
        self._everyday_links = dict(zip(anchors, everyday.link_masks(anchors), strict=True))
        words = sorted(
            {*usable_words(helpers, vocabulary), *anchors}.union(*self.included.values())
        )
        self.graph = Graph(words, model.links(words, threshold))
        self._links = self.graph.links()
        self._supports = [
            model.supports([(word, words[other]) for other in others])
            for word, others in zip(words, self._links, strict=True)
        ]
        self.pairs = functools.cache(self._pairs)
        self._supported = functools.cache(self._graph_with_support)

    def _graph_with_support(self, least: float) -> Graph:
        """The graph of only those links that have this much support."""
        links = [
            [other for other, support in zip(others, supports, strict=True) if support >= least]
            for others, supports in zip(self._links, self._supports, strict=True)
        ]
        return Graph.from_links(self.graph.words, links)

    def _pairs(self, par: int, least_support: float) -> list[Pair]:
        """The pairs that `par` words can join, by links with this much support.

        A pair is left out if one everyday word joins it. So is one that fewer words join by sound
        links: players would find that route, whether or not the day's vocabulary had it.
        """
        graph = self._supported(least_support)
        sound_graph = self._supported(min(least_support, SOUND_SUPPORT))
        anchors = graph.mask(self.included)
        everyday_links = self._everyday_links
        pairs = []
        for start in self.included:
            targets = anchors & graph.within(par + 1, start) & ~sound_graph.within(par, start)
            pairs += [
                (start, target)
                for target in graph.words_in(targets)
                if start < target
                and not everyday_links[start] & everyday_links[target]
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
