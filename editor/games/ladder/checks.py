"""What an editor should know before a ladder is approved."""

from collections.abc import Iterator

from editor.games.ladder.dictionary import (
    SHORTEST_GOOD_PAR,
    Suitability,
    games_own_dictionary,
)
from editor.games.ladder.graph import route_text
from editor.games.ladder.published import ends_of
from editor.games.ladder.state import LadderState
from editor.games.ladder.team_words import BAD_DICTIONARY
from editor.games.protocol import Check, Level
from editor.messages.phrases import counted, full_day, some_words

# The checks on the team's own file of words, of which `team_words.account_of` has more to say.
ABOUT_THE_FILE = (BAD_DICTIONARY, "blocked_in_file", "unread_in_file")


def run_checks(ladder: LadderState) -> list[Check]:
    if ladder.problem:
        code, message = ladder.problem
        return [Check(code, Level.ERROR, message)]
    return [
        *_route_checks(ladder),
        *_start_and_target_checks(ladder),
        *_repeat_check(ladder),
        *_file_checks(ladder),
    ]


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
    if target != ladder.settings.target and not ladder.settings.vary_target:
        usual = ladder.settings.target.upper()
        message = (
            f"This ladder ends on {target.upper()}, but the target in the settings is {usual}."
        )
        yield Check("other_target", Level.WARNING, message, (target,))


def _repeat_check(ladder: LadderState) -> Iterator[Check]:
    """Where the target varies, a start may come again, and only the same two ends are a repeat."""
    start, target = ladder.start, ladder.target
    for past in ladder.context.history.ever(ladder.mode):
        ends = ends_of(past.fingerprint)
        if ladder.settings.vary_target:
            is_a_repeat = {*ends} == {start, target}
            lead = f"{start.upper()} and {target.upper()} are also the ends"
        else:
            is_a_repeat = ends[0] == start
            lead = f"{start.upper()} is also the start"
        if is_a_repeat:
            when = f" for {full_day(past.date)}" if past.date else ""
            message = f"{lead} of the ladder {past.state}{when}."
            yield Check("repeat", Level.WARNING, message, (start,))
            return


def _file_checks(ladder: LadderState) -> Iterator[Check]:
    """How the ladder's dictionary falls short of the team's file, which their game may be using."""
    dictionary = ladder.dictionary
    if (file := dictionary.file) is None:
        return
    if dictionary.blocked or dictionary.struck:
        whole = games_own_dictionary(ladder.context, ladder.target)
        route = whole.routes_to(ladder.target).best(ladder.start, whole.awkwardness)
        if 0 < len(route) < len(ladder.route):
            left_out = some_words(word for word in route if word not in dictionary.graph)
            message = (
                f"A game that accepts all of {file.name} has par {len(route) - 1}, through "
                f"{left_out}, which this ladder leaves out: {route_text(route)}."
            )
            yield Check("shorter_in_file", Level.WARNING, message)
    if dictionary.blocked:
        message = f"Left out of {file.name} as blocked: {some_words(dictionary.blocked)}."
        yield Check("blocked_in_file", Level.NOTE, message)
    if file.remarks:
        yield Check("unread_in_file", Level.NOTE, f"Not all of {file.name} was taken as words.")
