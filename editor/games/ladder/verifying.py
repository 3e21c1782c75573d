"""Proves a published ladder again, on the dictionary that it pinned."""

import contextlib
from collections.abc import Iterator
from itertools import pairwise

from pydantic import ValidationError

from editor.games.ladder.formats import LadderPuzzleFile, PlayableLadder
from editor.games.ladder.graph import changed_places
from editor.games.ladder.published import PublishedLadder
from editor.games.models import faults
from editor.games.protocol import Context
from editor.games.published import Finding, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted, some_words
from editor.words.facts import Grade
from editor.words.verdict import Audience
from editor.words.vocabulary import load_vocabulary


def verify(published: PublishedLadder, context: Context) -> list[Finding]:
    found = [*_format_faults(published), *_opening_faults(published.fields)]
    try:
        core = published.core
    except BadInput:
        return [*map(Finding, found)]  # The format's faults have named what is wrong.
    found += _route_faults(core)
    try:
        found += _dictionary_faults(published)
    except BadInput as error:
        found.append(error.message)
    barred = *_blocked(published, core, context), *_blocked_off_the_route(published, core, context)
    return [*map(Finding, dict.fromkeys(found)), *barred]


def _format_faults(ladder: PublishedLadder) -> Iterator[str]:
    try:
        LadderPuzzleFile.model_validate(ladder.fields)
    except ValidationError as error:
        yield from (fault for fault in faults(error) if not fault.startswith("dictionary:"))
    try:
        _ = ladder.version
    except BadInput as error:
        yield error.message


def _opening_faults(puzzle: JsonObject) -> Iterator[str]:
    with contextlib.suppress(KeyError):
        opens_at, date = puzzle["opens_at"], puzzle["date"]
        if isinstance(opens_at, str) and opens_at.partition("T")[0] != date:
            yield f"It opens at {quoted(opens_at)}, which is not on its date, {quoted(date)}."


def _route_faults(core: PlayableLadder) -> Iterator[str]:
    route = core.route
    for end, found, wanted in (("start", route[0], core.start), ("target", route[-1], core.target)):
        if found != wanted:
            yield f"The route has {found.upper()} where the {end}, {wanted.upper()}, should be."
    for before, after in pairwise(route):
        if len(before) != len(after):
            yield f"The step from {before.upper()} to {after.upper()} changes the word's length."
        elif (changes := len(changed_places(before, after))) != 1:
            yield f"The step from {before.upper()} to {after.upper()} changes {changes} letters."
    if len(route) - 1 != core.par:
        yield f"The route takes {counted(len(route) - 1, 'step')}, but par is {core.par}."


def _dictionary_faults(ladder: PublishedLadder) -> Iterator[str]:
    core = ladder.core
    for word in (core.start, *core.route, core.target):
        if word not in ladder.routes.graph:
            yield f"{word.upper()} is not in its dictionary, {ladder.version}."
    if (par := ladder.routes.par.get(core.start)) is None:
        yield f"Its dictionary has no route from {core.start.upper()} to {core.target.upper()}."
    elif par != core.par:
        yield f"Par is given as {core.par}, but on its dictionary it is {par}."


def _blocked_off_the_route(
    published: PublishedLadder, core: PlayableLadder, context: Context
) -> Iterator[Finding]:
    with contextlib.suppress(BadInput):  # A dictionary that cannot be had is a fault already.
        graph, blocked = published.routes.graph, context.vocabulary.barred(Audience.GENERAL).words
        if words := [word for word in blocked if word in graph and word not in core.route]:
            message = f"Its dictionary accepts {some_words(words)}, blocked since it was frozen."
            yield Finding(message, is_advisory=True)


def _blocked(
    published: PublishedLadder, core: PlayableLadder, context: Context
) -> Iterator[Finding]:
    for word in dict.fromkeys(core.route):
        if context.vocabulary.facts(word).grade is not Grade.BLOCKED:
            continue
        if published.approved:
            is_recent = word in published.approved.get("route", ())
        else:
            # With no record, only the house lists are sure to be younger than the puzzle.
            is_recent = load_vocabulary().facts(word).grade is not Grade.BLOCKED
        state = "has been blocked since approval" if is_recent else "is blocked, and may not ship"
        yield Finding(f"{word.upper()}, on its route, {state}.", is_advisory=is_recent)
