"""A published bridge, read back from its file without the model."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from editor.games.bridge.formats import Anchors, BridgeLog, PlayableBridge, Wordlist
from editor.games.bridge.graph import Graph
from editor.games.bridge.settings import model_or_advice
from editor.games.history import Signature
from editor.games.models import validated
from editor.games.protocol import Context
from editor.games.published import PublishedPuzzle
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, some_words
from editor.words.similarity.model import SimilarityModel
from editor.words.verdict import Verdict


def signature_of(start: str, target: str) -> Signature:
    return Signature(" ".join(sorted((start, target))), (start, target))


def graph_faults(file: PlayableBridge) -> Iterator[str]:
    """The faults that leave no graph to play on."""
    if twice := [word for word, times in Counter(file.words).items() if times > 1]:
        yield f"Its words hold {some_words(twice)} twice."
    if file.start == file.target:
        yield f"Both anchors are {file.start.upper()}."
    if absent := [word for word in (file.start, file.target) if word not in file.words]:
        yield f"Its words lack the anchor {some_words(absent)}."
    size = len(file.words)
    if len(file.links) != size:
        yield f"It has {counted(size, 'word')} but {counted(len(file.links), 'list')} of links."
    elif astray := [
        file.words[low]
        for low, highs in enumerate(file.links)
        if highs and not low < min(highs) <= max(highs) < size
    ]:
        yield f"The links of {some_words(astray)} must be indexes of later words."


class PublishedBridge(PublishedPuzzle[BridgeLog]):
    @cached_property
    def core(self) -> PlayableBridge:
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
        return signature_of(anchors.start, anchors.target)

    @property
    def words(self) -> dict[str, Verdict]:
        held = validated(Wordlist, self.fields)
        return dict.fromkeys([held.start, held.target, *held.words], Verdict.LISTED)

    def model(self, context: Context) -> SimilarityModel | None:
        """The model that made the puzzle, if it is here. Another's would contradict its links."""
        found, pin = model_or_advice(context), self.core.model
        pinned = pin.get("sha256") if isinstance(pin, dict) else None
        return None if isinstance(found, str) or found.identity.sha256 != pinned else found
