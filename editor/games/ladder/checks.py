"""What an editor should know before a ladder is approved."""

from collections.abc import Iterator

from editor.games.ladder.dictionary import SHORTEST_GOOD_PAR, Suitability
from editor.games.ladder.graph import route_text
from editor.games.ladder.published import ends_of
from editor.games.ladder.state import LadderState
from editor.games.protocol import Check, Level
from editor.messages.phrases import counted, full_day, some_words


def run_checks(ladder: LadderState) -> list[Check]:
    if ladder.problem:
        code, message = ladder.problem
        return [Check(code, Level.ERROR, message)]
    return [*_of_the_routes(ladder), *_of_the_ends(ladder), *_repeat(ladder)]


def _of_the_routes(ladder: LadderState) -> Iterator[Check]:
    between = ladder.route[1:-1]
    awkward = tuple(w for w in between if ladder.suitability(w) is not Suitability.EVERYDAY)
    if len(ladder.everyday_route) != len(ladder.route):
        message = (
            f"Every par route needs an obscure or sensitive word, such as {awkward[0].upper()}. "
            + _everyday_way(ladder)
        )
        yield Check("obscure_route", Level.WARNING, message, awkward)
    elif awkward:
        message = f"The route shown has {some_words(awkward)}, though everyday words reach par."
        yield Check("obscure_pick", Level.NOTE, message, awkward)
    if crude := tuple(w for w in between if ladder.suitability(w) is Suitability.SENSITIVE):
        message = f"The route shown to players has {some_words(crude)}, which can give offence."
        yield Check("sensitive_route", Level.WARNING, message, crude)
    if ladder.work.route and not ladder.is_route_picked:
        message = "The route that was picked is no longer a shortest route, so another is shown."
        yield Check("route_lost", Level.WARNING, message)


def _everyday_way(ladder: LadderState) -> str:
    if route := ladder.everyday_route:
        return f"Everyday words take {counted(len(route) - 1, 'step')}: {route_text(route)}."
    return "No route at all uses only everyday words."


def _of_the_ends(ladder: LadderState) -> Iterator[Check]:
    start, target = ladder.start, ladder.target
    if (suitability := ladder.suitability(start)) is not Suitability.EVERYDAY:
        message = f"The start, {start.upper()}, is {suitability}. Starts should be everyday words."
        yield Check("obscure_start", Level.WARNING, message, (start,))
    if ladder.par and ladder.par < SHORTEST_GOOD_PAR:
        yield Check("short", Level.NOTE, f"Par is only {ladder.par}.")
    if target != ladder.settings.target:
        usual = ladder.settings.target.upper()
        message = f"This ladder ends on {target.upper()}, but the settings name {usual}."
        yield Check("other_target", Level.WARNING, message, (target,))


def _repeat(ladder: LadderState) -> Iterator[Check]:
    for past in ladder.context.history.ever(ladder.mode):
        if ends_of(past.fingerprint)[0] == ladder.start:
            when = f" for {full_day(past.date)}" if past.date else ""
            message = f"{ladder.start.upper()} is also the start of the ladder {past.state}{when}."
            yield Check("repeat", Level.WARNING, message, (ladder.start,))
            return
