"""A published ladder, read from its file and its frozen dictionary alone."""

import datetime as dt
import functools
import re

from editor.games.history import Signature
from editor.games.ladder.dictionary import awkwardness
from editor.games.ladder.formats import DICTIONARY_PATH, LadderLog, PlayableLadder
from editor.games.ladder.graph import Route, RouteMap, neighbours
from editor.games.models import validated
from editor.games.published import PublishedPuzzle
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.lexicon import Lexicon, is_named_for
from editor.words.vocabulary import Vocabulary


def signature_of(start: str, target: str, route: Route) -> Signature:
    return Signature(f"{start}>{target}", route)


def ends_of(fingerprint: str) -> tuple[str, str]:
    start, _, target = fingerprint.partition(">")
    return start, target


def dictionary_path(version: str) -> str:
    return f"lexicons/{version}.json"


@functools.lru_cache(maxsize=6)
def _routes(lexicon: Lexicon, target: str) -> RouteMap:
    words = lexicon.all_words()
    if not is_named_for(lexicon.version, words):
        path = dictionary_path(lexicon.version)
        raise BadInput("bad_file", f"The words of {path} are not those it is named for.")
    return RouteMap(neighbours(words), target)


class PublishedLadder(PublishedPuzzle[LadderLog]):
    @functools.cached_property
    def core(self) -> PlayableLadder:
        return validated(PlayableLadder, self.fields)

    @property
    def signature(self) -> Signature:
        return signature_of(self.core.start, self.core.target, tuple(self.core.route))

    @property
    def opens_at(self) -> dt.datetime | None:
        try:
            moment = dt.datetime.fromisoformat(str(self.fields.get("opens_at")))
        except ValueError:  # which is for verify to report
            return None
        return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)

    @property
    def version(self) -> str:
        """Its dictionary's version. The path comes out of a file, so only one shape is followed."""
        path = self.fields.get("dictionary")
        if isinstance(path, str) and (match := re.fullmatch(DICTIONARY_PATH, path)):
            return match[1]
        found = "missing" if path is None else quoted(path)
        wanted = dictionary_path("ladder-HASH")
        raise BadInput("bad_file", f'Its "dictionary" is {found}, but must be {wanted}.')

    @property
    def pinned(self) -> list[str]:
        return [self.version]

    @functools.cached_property
    def routes(self) -> RouteMap:
        """The routes to its target, on the dictionary that it pinned."""
        target = self.core.target
        return _routes(self.lexicon(self.version), target)

    def route_from(self, word: str, vocabulary: Vocabulary) -> Route:
        """A shortest route from a word: the puzzle's own if that serves. Empty if there is none."""
        own = self.core.route
        if word in own and self.routes.is_shortest(rest := tuple(own[own.index(word) :]), word):
            return rest
        return self.routes.best(word, functools.partial(awkwardness, vocabulary))
