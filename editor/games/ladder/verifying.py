"""Verifies a published ladder, on the dictionary that was saved with it."""

import dataclasses
from collections.abc import Iterator
from itertools import pairwise

from pydantic import ValidationError

from editor.games.context import Context
from editor.games.ladder.dictionary import games_own_dictionary
from editor.games.ladder.formats import LadderPuzzleFile, PlayableLadder
from editor.games.ladder.graph import changed_places
from editor.games.ladder.published import PublishedLadder
from editor.games.models import faults
from editor.games.published import Finding, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted, some_words
from editor.words.facts import Grade
from editor.words.verdict import Audience
from editor.words.vocabulary import load_vocabulary


def verify(published: PublishedLadder, context: Context) -> list[Finding]:
    messages = [*_format_faults(published), *_opening_faults(published.fields)]
    try:
        core = published.core
    except BadInput:  # The format faults already say what is wrong.
        return [Finding(message) for message in messages]
    messages += _route_faults(core)
    try:
        messages += _dictionary_faults(published)
    except BadInput as error:
        messages.append(error.message)
    findings = [Finding(message) for message in dict.fromkeys(messages)]
    findings += _in_other_routes(published, findings, context)
    findings += _blocked_on_the_route(published, core, context)
    findings += _blocked_off_the_route(published, core, context)
    return findings


def drift(ladder: PlayableLadder, context: Context) -> str:
    """A message if the team's file, as it is today, lacks the route or gives another par."""
    today = games_own_dictionary(context, ladder.target)
    if today.file is None or today.fault:
        return ""
    opening = f"The game has its own word list. If that is today's {today.file.name},"
    if lacking := [word for word in ladder.route if word not in today.file.words]:
        return f"{opening} it refuses {some_words(lacking)}, on this ladder's route."
    par = today.routes_to(ladder.target).par.get(ladder.start)
    return f"{opening} par is {par}, and not {ladder.par}." if par and par != ladder.par else ""


def _in_other_routes(
    ladder: PublishedLadder, known: list[Finding], context: Context
) -> list[Finding]:
    """The faults of any further routes that an adopted ladder's own file gave."""
    fields = dict(ladder.fields)
    others = fields.pop("other_routes", None)
    findings = []
    for other in others if isinstance(others, list) else ():
        if isinstance(other, dict):
            with_it = dataclasses.replace(ladder, fields=fields | {"route": other.get("route")})
            findings += [
                Finding(f"In {quoted(other.get('key'))}: {finding.message}")
                for finding in verify(with_it, context)
                if finding not in known and not finding.is_advisory
            ]
    return findings


def _format_faults(ladder: PublishedLadder) -> Iterator[str]:
    try:
        LadderPuzzleFile.model_validate(ladder.fields)
    except ValidationError as error:
        # A bad dictionary path gets a clearer message just below.
        yield from (fault for fault in faults(error) if not fault.startswith("dictionary:"))
    try:
        _ = ladder.version
    except BadInput as error:
        yield error.message


def _opening_faults(puzzle: JsonObject) -> Iterator[str]:
    opens_at = puzzle.get("opens_at")
    if not isinstance(opens_at, str) or "date" not in puzzle:
        return  # That is a format fault.
    date = puzzle["date"]
    if opens_at.partition("T")[0] != date:
        yield f"It opens at {quoted(opens_at)}, which is not on its date, {quoted(date)}."


def _route_faults(core: PlayableLadder) -> Iterator[str]:
    route = core.route
    if route[0] != core.start:
        yield f"The route begins with {route[0].upper()}, but the start is {core.start.upper()}."
    if route[-1] != core.target:
        yield f"The route ends with {route[-1].upper()}, but the target is {core.target.upper()}."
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
            yield f"{word.upper()} is not in the ladder's dictionary ({ladder.version})."
    if (par := ladder.routes.par.get(core.start)) is None:
        yield f"Its dictionary has no route from {core.start.upper()} to {core.target.upper()}."
    elif par != core.par:
        yield f"Par is given as {core.par}, but the shortest route takes {counted(par, 'step')}."


def _blocked_off_the_route(
    published: PublishedLadder, core: PlayableLadder, context: Context
) -> Iterator[Finding]:
    try:
        graph = published.routes.graph
    except BadInput:
        return  # A missing or damaged dictionary has been reported already.
    blocked = context.vocabulary.barred(Audience.GENERAL).words
    words = [word for word in blocked if word in graph and word not in core.route]
    if words:
        # An adopted ladder has its game's whole list, which may have had them all along.
        when = "since the dictionary was saved" if published.approved else "today"
        message = f"Its dictionary accepts {some_words(words)}, blocked {when}."
        yield Finding(message, is_advisory=True)


def _blocked_on_the_route(
    published: PublishedLadder, core: PlayableLadder, context: Context
) -> Iterator[Finding]:
    """A blocked word is a fault, or only an advisory if it was blocked after the approval."""
    for word in dict.fromkeys(core.route):
        if context.vocabulary.facts(word).grade is not Grade.BLOCKED:
            continue
        if published.approved:
            # Approval would have refused a blocked word, so one that passed was blocked later.
            is_recent = word in published.approved.get("route", ())
        else:
            # With no record of the approval, only a block by the team is taken to be later.
            is_recent = load_vocabulary().facts(word).grade is not Grade.BLOCKED
        state = "has been blocked since approval" if is_recent else "is blocked, and may not ship"
        yield Finding(f"{word.upper()}, on its route, {state}.", is_advisory=is_recent)
