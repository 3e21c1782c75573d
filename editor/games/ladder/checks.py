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
    return [*_route_checks(ladder), *_start_and_target_checks(ladder), *_repeat_check(ladder)]


def _route_checks(ladder: LadderState) -> Iterator[Check]:
    between = ladder.route[1:-1]
    awkward = tuple(w for w in between if ladder.suitability(w) is not Suitability.EVERYDAY)
    if len(ladder.everyday_route) != len(ladder.route):
        message = (
            "Players cannot make par without an obscure or sensitive word, "
            f"such as {awkward[0].upper()}. {_describe_everyday_route(ladder)}"
        )
        yield Check("obscure_route", Level.WARNING, message, awkward)
    elif awkward:
        message = (
            f"The route shown uses {some_words(awkward)}, "
            "though another route makes par with everyday words only."
        )
        yield Check("obscure_pick", Level.NOTE, message, awkward)
    sensitive = tuple(w for w in between if ladder.suitability(w) is Suitability.SENSITIVE)
    if sensitive:
        message = f"The route shown to players has {some_words(sensitive)}, which can give offence."
        yield Check("sensitive_route", Level.WARNING, message, sensitive)
    if ladder.work.route and not ladder.is_route_picked:
        message = "The route that was picked is no longer a shortest route, so another is shown."
        yield Check("route_lost", Level.WARNING, message)


def _describe_everyday_route(ladder: LadderState) -> str:
    if route := ladder.everyday_route:
        return f"Everyday words take {counted(len(route) - 1, 'step')}: {route_text(route)}."
    return "No route at all uses only everyday words."


def _start_and_target_checks(ladder: LadderState) -> Iterator[Check]:
    start, target = ladder.start, ladder.target
    if (suitability := ladder.suitability(start)) is not Suitability.EVERYDAY:
        message = f"The start, {start.upper()}, is {suitability}. Starts should be everyday words."
        yield Check("obscure_start", Level.WARNING, message, (start,))
    if ladder.par and ladder.par < SHORTEST_GOOD_PAR:
        yield Check("short", Level.NOTE, f"Par is only {ladder.par}, so it may be too easy.")
    if target != ladder.settings.target:
        usual = ladder.settings.target.upper()
        message = (
            f"This ladder ends on {target.upper()}, but the target in the settings is {usual}."
        )
        yield Check("other_target", Level.WARNING, message, (target,))


def _repeat_check(ladder: LadderState) -> Iterator[Check]:
    for past in ladder.context.history.ever(ladder.mode):
        past_start, _ = ends_of(past.fingerprint)
        if past_start == ladder.start:
            when = f" for {full_day(past.date)}" if past.date else ""
            message = f"{ladder.start.upper()} is also the start of the ladder {past.state}{when}."
            yield Check("repeat", Level.WARNING, message, (ladder.start,))
            return
