"""Verifies a published bridge, from the links in its file and never from the model."""

from collections.abc import Iterator
from itertools import pairwise

from pydantic import ValidationError

from editor.games.bridge.formats import BridgePuzzleFile, PlayableBridge
from editor.games.bridge.graph import HUB_PERCENT, Graph
from editor.games.bridge.published import PublishedBridge, graph_faults
from editor.games.context import Context
from editor.games.models import faults
from editor.games.published import Finding, JsonObject
from editor.messages.phrases import counted, some_words
from editor.words.facts import Grade
from editor.words.vocabulary import load_vocabulary

_MOST_FORMAT_FAULTS = 12  # One mistake can spoil every one of twenty thousand links.


def verify(published: PublishedBridge, context: Context) -> list[Finding]:
    messages: list[str] = []
    try:
        file: PlayableBridge = BridgePuzzleFile.model_validate(published.fields)
    except ValidationError as error:
        messages += faults(error)[:_MOST_FORMAT_FAULTS]
        try:  # The rest can still be checked if the fields that playing needs are whole.
            file = PlayableBridge.model_validate(published.fields)
        except ValidationError:
            return [Finding(message) for message in messages]
    if fatal_faults := list(graph_faults(file)):
        messages += fatal_faults
    else:
        graph = Graph.from_links(file.words, file.links)
        messages += _hub_faults(file, graph)
        messages += _route_faults(file, graph)
        messages += _repeated_link_faults(file)
    findings = [Finding(message) for message in messages]
    findings += _blocked_words(file, published.approved, context)
    return findings


def _repeated_link_faults(file: PlayableBridge) -> Iterator[str]:
    words_and_links = zip(file.words, file.links, strict=True)
    repeating = [word for word, links in words_and_links if len(set(links)) < len(links)]
    if repeating:
        yield f"The links of {some_words(repeating)} name a word twice."


def _hub_faults(file: PlayableBridge, graph: Graph) -> Iterator[str]:
    """The file's "hubs" must be the graph's real hubs and the words that the editor barred."""
    listed = set(file.hubs)
    barred = file.barred if "barred" in file.model_fields_set else None
    by_editor = set()
    if isinstance(barred, list):
        by_editor = {word for word in barred if isinstance(word, str)}
    if absent := sorted(word for word in listed if word not in graph):
        yield f'Its "hubs" list has {some_words(absent)}, but its "words" list does not.'
    if missing := sorted(graph.hubs - listed - {file.start, file.target}):
        yield (
            f'Its "hubs" list is missing {some_words(missing)}. '
            f"It must have every word that is linked to over {HUB_PERCENT}% of the words."
        )
    if missing := sorted(by_editor - listed):
        yield f'Its "hubs" list is missing {some_words(missing)}, which the editor barred.'
    # A file from another program may have no "barred" list, and then any extra hub is allowed.
    extra = sorted(listed - graph.hubs - by_editor - set(absent))
    if extra and barred is not None:
        yield f'Its "hubs" list has {some_words(extra)}, neither a hub nor barred by the editor.'


def _route_faults(file: PlayableBridge, graph: Graph) -> Iterator[str]:
    route = file.route
    off_route = graph.hubs | set(file.hubs)
    if (route[0], route[-1]) != (file.start, file.target):
        yield f"Its route does not run from {file.start.upper()} to {file.target.upper()}."
    if absent := [word for word in route if word not in graph]:
        yield f'Its route uses {some_words(absent)}, which its "words" list does not have.'
    for first, second in pairwise(route):
        if first in graph and second in graph and not graph.are_linked(first, second):
            yield f"Its route steps between {some_words((first, second))}, which are not linked."
    if through := [word for word in route[1:-1] if word in off_route]:
        rule = "must avoid hubs and barred words"
        yield f"Its route passes through {some_words(through)}, but {rule}."
    if len(route) - 2 != file.par:
        between = counted(len(route) - 2, "word")
        yield f"Its par is {file.par}, but its route has {between} between its ends."
    layers = graph.layers(file.start, file.target, off_route)
    if not layers:
        yield "No route joins its start and target."
    elif len(layers) - 2 != file.par:
        yield f"Its par is {file.par}, but its links make it {len(layers) - 2}."
    elif file.par == 0:
        yield "Its start and target link directly, which leaves nothing to find."


def _blocked_words(
    file: PlayableBridge, approved: JsonObject | None, context: Context
) -> Iterator[Finding]:
    """A blocked word is a fault, or only an advisory if it was blocked after the approval."""
    for word in dict.fromkeys(file.words):
        if context.vocabulary.facts(word).grade is not Grade.BLOCKED:
            continue
        if approved:
            # Approval would have refused a blocked word, so one that passed was blocked later.
            is_recent = word in approved.get("words", ())
        else:
            # With no record of the approval, only a block by the team is taken to be later.
            is_recent = load_vocabulary().facts(word).grade is not Grade.BLOCKED
        state = "has been blocked since approval" if is_recent else "is blocked, and may not ship"
        yield Finding(f"{word.upper()} {state}.", is_advisory=is_recent)
