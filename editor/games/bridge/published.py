"""A published bridge, read back from its file without the model."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from editor.games.bridge.formats import Anchors, BridgeLog, PlayableBridge, Wordlist
from editor.games.bridge.graph import Graph
from editor.games.bridge.settings import model_or_advice
from editor.games.bridge.text import is_word
from editor.games.context import Context
from editor.games.history import Signature
from editor.games.models import validated
from editor.games.published import PublishedPuzzle
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, some_words
from editor.words.similarity.model import SimilarityModel
from editor.words.verdict import Verdict


def signature_of(start: str, target: str, route: Iterable[str]) -> Signature:
    between = (word for word in route if word not in (start, target))
    return Signature(" ".join(sorted((start, target))), (start, *between, target))


def anchors_of(fingerprint: str) -> list[str]:
    """The two anchors, from the fingerprint of a bridge's signature."""
    return fingerprint.split()


def graph_faults(file: PlayableBridge) -> Iterator[str]:
    """The faults in a puzzle file that make it impossible to build its graph."""
    if twice := [word for word, times in Counter(file.words).items() if times > 1]:
        yield f'Its "words" list has {some_words(twice)} twice.'
    if file.start == file.target:
        yield f"The start and the target are both {file.start.upper()}."
    if absent := [word for word in (file.start, file.target) if word not in file.words]:
        yield f'Its "words" list is missing the anchor {some_words(absent)}.'
    size = len(file.words)
    if len(file.links) != size:
        yield f"It has {counted(size, 'word')} but {counted(len(file.links), 'list')} of links."
        return
    badly_linked = [
        file.words[index]
        for index, linked in enumerate(file.links)
        if linked and (min(linked) <= index or max(linked) >= size)
    ]
    if badly_linked:
        yield (
            f"The links of {some_words(badly_linked)} are damaged: "
            'each must be the position of a later word in its "words" list.'
        )


class PublishedBridge(PublishedPuzzle[BridgeLog]):
    @cached_property
    def core(self) -> PlayableBridge:
        """The fields that playing needs. Raises BadInput if they are damaged."""
        core = validated(PlayableBridge, self.fields)
        if faults := list(graph_faults(core)):
            raise BadInput("bad_file", " ".join(faults))
        return core

    @cached_property
    def graph(self) -> Graph:
        return Graph.from_links(self.core.words, self.core.links)

    @property
    def signature(self) -> Signature:
        anchors = validated(Anchors, self.fields)
        route = self.fields.get("route")
        words = filter(is_word, route) if isinstance(route, list) else ()
        return signature_of(anchors.start, anchors.target, words)

    @property
    def words(self) -> dict[str, Verdict]:
        file = validated(Wordlist, self.fields)
        return dict.fromkeys([file.start, file.target, *file.words], Verdict.LISTED)

    def model(self, context: Context) -> SimilarityModel | None:
        """The model that made the puzzle, or None if it is not installed.

        No other model will do, since its scores would contradict the puzzle's links.
        """
        installed = model_or_advice(context)
        named_in_file = self.core.model
        if isinstance(installed, str) or not isinstance(named_in_file, dict):
            return None
        return installed if installed.identity.sha256 == named_in_file.get("sha256") else None
