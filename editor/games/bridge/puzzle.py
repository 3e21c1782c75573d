"""Writes an approved bridge, and reads one back without the model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from editor.errors import BadInput, Refused
from editor.games.bridge.formats import Playable
from editor.games.bridge.graph import Graph
from editor.games.bridge.settings import model_or_advice
from editor.games.bridge.state import BridgeState
from editor.games.history import Signature
from editor.games.models import validated
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.phrases import counted, some_words
from editor.words.similarity.model import SimilarityModel


def signature_of_anchors(start: str, target: str) -> Signature:
    return Signature(" ".join(sorted((start, target))), (start, target))


def publish(board: BridgeState) -> JsonObject:
    if board.model is None:
        raise Refused("no_model", board.how_to_get_model)
    if board.routes is None:
        raise Refused("no_route", f"No route joins {some_words(board.anchors)}.")
    if board.routes.par == 0:
        raise Refused("anchors_linked", f"{some_words(board.anchors)} link directly.")
    return {
        "start": board.start,
        "target": board.target,
        "par": board.routes.par,
        "route": list(board.routes.best[0].words),
        "difficulty": board.routes.difficulty._asdict(),
        "threshold": board.threshold,
        "model": board.model.identity._asdict(),
        "hubs": sorted(board.off_route),
        "barred": sorted(board.barred),
        "words": list(board.words),
        "links": board.graph.links(),
    }


def graph_faults(file: Playable) -> Iterator[str]:
    """Those that leave no graph to play on."""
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


@dataclass(frozen=True)
class Core:
    """What is needed to play a shipped bridge."""

    file: Playable
    graph: Graph
    model_hash: object

    @classmethod
    def of(cls, puzzle: JsonObject) -> "Core":
        file, pin = validated(Playable, puzzle), puzzle.get("model")
        if faults := list(graph_faults(file)):
            raise BadInput("bad_file", " ".join(faults))
        model_hash = pin.get("sha256") if isinstance(pin, dict) else None
        return cls(file, Graph.from_links(file.words, file.links), model_hash)

    def model(self, context: Context) -> SimilarityModel | None:
        """Only the one that made the puzzle: another's scores would contradict its links."""
        found = model_or_advice(context)
        if isinstance(found, str) or found.identity.sha256 != self.model_hash:
            return None
        return found
