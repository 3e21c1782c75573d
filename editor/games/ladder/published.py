"""A published ladder, read only from its file and the dictionary that was saved with it."""

import datetime as dt
import functools
import re

from editor.games.history import Signature
from editor.games.ladder.dictionary import awkwardness
from editor.games.ladder.formats import DICTIONARY_PATH, LadderLog, PlayableLadder
from editor.games.ladder.graph import Route, RouteMap, changed_places, neighbours
from editor.games.models import validated
from editor.games.published import Fit, PublishedPuzzle
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.lexicon import Lexicon, is_named_for
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary


def signature_of(start: str, target: str, route: Route) -> Signature:
    return Signature(f"{start}>{target}", route)


def ends_of(fingerprint: str) -> tuple[str, str]:
    """The start and the target, from the fingerprint of a ladder's signature."""
    start, _, target = fingerprint.partition(">")
    return start, target


def dictionary_path(version: str) -> str:
    return f"lexicons/{version}.json"


@functools.lru_cache(maxsize=6)
def _routes(lexicon: Lexicon, target: str) -> RouteMap:
    words = lexicon.all_words()
    if not is_named_for(lexicon.version, words):
        path = dictionary_path(lexicon.version)
        message = (
            f"The dictionary {path} has been changed since it was saved. "
            "Restore the original file from a backup or from version control."
        )
        raise BadInput("bad_file", message)
    return RouteMap(neighbours(words), target)


class PublishedLadder(PublishedPuzzle[LadderLog]):
    @functools.cached_property
    def core(self) -> PlayableLadder:
        """The fields that playing needs. Raises BadInput if they are damaged."""
        return validated(PlayableLadder, self.fields)

    @property
    def signature(self) -> Signature:
        return signature_of(self.core.start, self.core.target, tuple(self.core.route))

    @property
    def opens_at(self) -> dt.datetime | None:
        try:
            moment = dt.datetime.fromisoformat(str(self.fields.get("opens_at")))
        except ValueError:  # `verify` reports this.
            return None
        return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)

    @property
    def version(self) -> str:
        """The version name of its dictionary. Raises BadInput for any unexpected path.

        The path comes from a file that anyone could have edited, so it is never opened as given.
        """
        path = self.fields.get("dictionary")
        if isinstance(path, str) and (match := re.fullmatch(DICTIONARY_PATH, path)):
            return match[1]
        given = "missing" if path is None else quoted(path)
        wanted = dictionary_path("ladder-HASH")
        raise BadInput("bad_file", f'Its "dictionary" is {given}, but must be {wanted}.')

    @property
    def pinned(self) -> list[str]:
        return [self.version]

    @functools.cached_property
    def routes(self) -> RouteMap:
        """The routes to its target, on the dictionary that was saved with it."""
        target = self.core.target
        return _routes(self.lexicon(self.version), target)

    def fit(self, word: str) -> Fit:
        """Any word of its length can be typed, so only one beside its route says much."""
        if len(word) != len(self.core.target):
            return Fit.NONE
        route = (each for each in self.core.route if len(each) == len(word))
        is_near = any(len(changed_places(each, word)) <= 1 for each in route)
        return Fit.PLAYABLE if is_near else Fit.LETTERS

    def changes_from(self, earlier: PublishedPuzzle[LadderLog]) -> dict[str, Verdict]:
        """The words that its dictionary has gained and lost. Both need their word lists."""
        now = set(self.lexicon(self.version).all_words())
        before = {word for pin in earlier.pinned for word in earlier.lexicon(pin).all_words()}
        return {w: Verdict.BONUS if w in now else Verdict.DISCARD for w in sorted(now ^ before)}

    def route_from(self, word: str, vocabulary: Vocabulary) -> Route:
        """A shortest route from a word, along the puzzle's own if possible. Empty if none."""
        route = self.core.route
        if word in route:
            rest = tuple(route[route.index(word) :])
            if self.routes.is_shortest(rest, word):
                return rest
        return self.routes.best(word, functools.partial(awkwardness, vocabulary))
