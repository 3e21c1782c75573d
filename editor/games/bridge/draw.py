"""A day's helper words, drawn from a seed, and their graph."""

import functools
import hashlib
from itertools import islice

from editor.games.bridge.graph import Graph
from editor.words.similarity.model import SimilarityModel
from editor.words.similarity.stock import is_usable, stock
from editor.words.vocabulary import Vocabulary

HELPERS = 1200
REMEMBERED = 128  # boards; the queue evaluates each one in sight whenever it repaints


def shuffled(words: tuple[str, ...], seed: str) -> list[str]:
    """Each word finds its place by itself, so taking one out leaves the others as they were."""
    return sorted(words, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())


@functools.lru_cache(maxsize=REMEMBERED)
def helpers(seed: str, left_out: frozenset[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    drawn = (
        word
        for word in shuffled(stock().helpers, seed)
        if word not in left_out and is_usable(vocabulary.facts(word), vocabulary)
    )
    return tuple(islice(drawn, HELPERS))


@functools.lru_cache(maxsize=REMEMBERED)
def graph_of(words: tuple[str, ...], model: SimilarityModel, threshold: float) -> Graph:
    return Graph(words, model.links(words, threshold))
