"""A shipped ladder, read from its file and its frozen dictionary alone."""

import functools
import re
from dataclasses import dataclass

from editor.errors import BadInput
from editor.games.history import Signature
from editor.games.ladder.dictionary import awkwardness
from editor.games.ladder.formats import DICTIONARY_PATH, Core
from editor.games.ladder.graph import Graph, Route, RouteMap, neighbours
from editor.games.models import validated
from editor.games.published import JsonObject, PublishedPuzzle
from editor.phrases import quoted
from editor.words.lexicon import Lexicon, is_named_for
from editor.words.vocabulary import Vocabulary


def trace(start: str, target: str, route: Route) -> Signature:
    return Signature(f"{start}>{target}", route)


def ends_of(fingerprint: str) -> tuple[str, str]:
    start, _, target = fingerprint.partition(">")
    return start, target


def dictionary_path(version: str) -> str:
    return f"lexicons/{version}.json"


def pinned_version(puzzle: JsonObject) -> str:
    """The path comes out of a file, so only the one shape of it is ever followed."""
    path = puzzle.get("dictionary")
    if isinstance(path, str) and (match := re.fullmatch(DICTIONARY_PATH, path)):
        return match[1]
    found = "missing" if path is None else quoted(path)
    wanted = dictionary_path("ladder-HASH")
    raise BadInput("bad_file", f'Its "dictionary" is {found}, but must be {wanted}.')


@functools.lru_cache(maxsize=6)
def _searched(lexicon: Lexicon, target: str) -> tuple[Graph, RouteMap]:
    words = lexicon.all_words()
    if not is_named_for(lexicon.version, words):
        path = dictionary_path(lexicon.version)
        raise BadInput("bad_file", f"The words of {path} are not those it is named for.")
    graph = neighbours(words)
    return graph, RouteMap(graph, target)


@dataclass(frozen=True)
class FrozenLadder:
    core: Core
    version: str
    graph: Graph
    routes: RouteMap

    @classmethod
    def of(cls, published: PublishedPuzzle) -> "FrozenLadder":
        """Raises BadInput."""
        core, version = validated(Core, published.puzzle), pinned_version(published.puzzle)
        return cls(core, version, *_searched(published.lexicon(version), core.target))

    def route_from(self, word: str, vocabulary: Vocabulary) -> Route:
        """The puzzle's own route wherever that serves. Empty if the word leads nowhere."""
        own = self.core.route
        if word in own and self.routes.is_shortest(rest := tuple(own[own.index(word) :]), word):
            return rest
        return self.routes.best(word, functools.partial(awkwardness, vocabulary))
