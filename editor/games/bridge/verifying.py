"""Proves a published bridge again, from the graph in its file and never from the model."""

from collections.abc import Iterator
from itertools import pairwise

from pydantic import ValidationError

from editor.games.bridge.formats import BridgePuzzleFile, PlayableBridge
from editor.games.bridge.graph import HUB_PERCENT, Graph
from editor.games.bridge.published import PublishedBridge, graph_faults
from editor.games.models import faults
from editor.games.protocol import Context
from editor.games.published import Finding, JsonObject
from editor.messages.phrases import counted, some_words
from editor.words.facts import Grade
from editor.words.vocabulary import load_vocabulary

_FAULTS_NAMED = 12  # of form; one slip can spoil each of twenty thousand links


def verify(published: PublishedBridge, context: Context) -> list[Finding]:
    found: list[str] = []
    try:
        file: PlayableBridge = BridgePuzzleFile.model_validate(published.fields)
    except ValidationError as error:
        found += faults(error)[:_FAULTS_NAMED]
        try:
            file = PlayableBridge.model_validate(published.fields)
        except ValidationError:
            return [*map(Finding, found)]
    if broken := list(graph_faults(file)):
        found += broken
    else:
        graph = Graph.from_links(file.words, file.links)
        found += [*_hub_faults(file, graph), *_route_faults(file, graph)]
        lists = zip(file.words, file.links, strict=True)
        if twice := [word for word, highs in lists if len(set(highs)) < len(highs)]:
            found.append(f"The links of {some_words(twice)} name a word twice.")
    return [*map(Finding, found), *_blocked(file, published.approved, context)]


def _hub_faults(file: PlayableBridge, graph: Graph) -> Iterator[str]:
    listed = set(file.hubs)
    barred = file.barred if "barred" in file.model_fields_set else None
    by_editor = {w for w in barred if isinstance(w, str)} if isinstance(barred, list) else set()
    if absent := sorted(word for word in listed if word not in graph):
        yield f"Its hubs hold {some_words(absent)}, which its words lack."
    if missing := sorted(graph.hubs - listed - {file.start, file.target}):
        yield f"Its hubs lack {some_words(missing)}, linked to over {HUB_PERCENT}% of the words."
    if missing := sorted(by_editor - listed):
        yield f"Its hubs lack {some_words(missing)}, which it says the editor barred."
    # A file from another program may bar words without saying who did.
    if barred is not None and (extra := sorted(listed - graph.hubs - by_editor - set(absent))):
        yield f"Its hubs hold {some_words(extra)}, neither a hub nor barred by the editor."


def _route_faults(file: PlayableBridge, graph: Graph) -> Iterator[str]:
    route, off_route = file.route, graph.hubs | set(file.hubs)
    if (route[0], route[-1]) != (file.start, file.target):
        yield f"Its route does not run from {file.start.upper()} to {file.target.upper()}."
    if absent := [word for word in route if word not in graph]:
        yield f"Its route uses {some_words(absent)}, which its words lack."
    for pair in pairwise(route):
        if not set(pair) & set(absent) and not graph.are_linked(*pair):
            yield f"Its route steps between {some_words(pair)}, which are not linked."
    if through := [word for word in route[1:-1] if word in off_route]:
        yield f"Its route passes through {some_words(through)}, barred from it."
    if len(route) - 2 != file.par:
        between = counted(len(route) - 2, "word")
        yield f"Its par is {file.par}, but its route has {between} between the anchors."
    layers = graph.layers(file.start, file.target, off_route)
    if not layers:
        yield "No route joins its anchors."
    elif len(layers) - 2 != file.par:
        yield f"Its par is {file.par}, but its links make it {len(layers) - 2}."
    elif file.par == 0:
        yield "Its anchors link directly, which leaves nothing to find."


def _blocked(
    file: PlayableBridge, approved: JsonObject | None, context: Context
) -> Iterator[Finding]:
    for word in dict.fromkeys(file.words):
        if context.vocabulary.facts(word).grade is Grade.BLOCKED:
            if approved:
                is_recent = word in approved.get("words", ())
            else:  # With no record, only the house lists are sure to be younger than the puzzle.
                is_recent = load_vocabulary().facts(word).grade is not Grade.BLOCKED
            state = (
                "has been blocked since approval" if is_recent else "is blocked, and may not ship"
            )
            yield Finding(f"{word.upper()} {state}.", is_advisory=is_recent)
