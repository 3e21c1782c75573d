"""What an editor should know before approving a bridge."""

from collections.abc import Iterator

from editor.games.bridge.published import anchors_of
from editor.games.bridge.routes import Link
from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import chain, percent
from editor.games.protocol import Check, Level
from editor.messages.phrases import counted, full_day, some_words
from editor.words.facts import Grade
from editor.words.verdict import Audience, Verdict


def run_checks(board: BridgeState) -> list[Check]:
    return [
        *_route_checks(board),
        *_open_route_checks(board),
        *_anchor_checks(board),
        *_left_out_checks(board),
    ]


def _route_checks(board: BridgeState) -> Iterator[Check]:
    both = some_words(board.anchors)
    if board.model is None:
        yield Check("no_model", Level.ERROR, board.how_to_get_model)
    elif board.routes is None:
        message = f"No route joins {both}. Replace one end"
        message += ", or restore a barred word." if board.barred else "."
        yield Check("no_route", Level.ERROR, message, board.anchors)
    elif board.routes.par == 0:
        message = f"{both} link directly, which leaves nothing to find. Replace one end."
        yield Check("anchors_linked", Level.ERROR, message, board.anchors)
    else:
        if board.work.route and not board.is_route_chosen:
            message = (
                f"The route that was chosen, {chain(board.work.route)}, "
                "is no longer a shortest route, so the suggested one ships."
            )
            yield Check("route_lost", Level.WARNING, message)
        route = board.shown_routes[0]
        if route.par == 1:
            middle = route.words[1]
            message = f"One word, {middle.upper()}, is enough to join the start and the target."
            yield Check("short_route", Level.WARNING, message, (middle,))
        for link in route.links:
            yield from _link_checks(link, board)
        if board.shortcut:
            between = board.shortcut[1:-1]
            through = tuple(word for word in between if word in board.off_route)
            saved = counted(route.par - len(between), "word")
            message = (
                f"Players can beat par by {saved} "
                f"through {some_words(through)}: {chain(board.shortcut)}."
            )
            yield Check("shortcut", Level.NOTE, message, through)


def _link_checks(link: Link, board: BridgeState) -> Iterator[Check]:
    both = f"{some_words(link.words)} ({percent(link.score)})"
    helpers = tuple(word for word in link.words if word not in board.anchors)
    to_bar = " or ".join(word.upper() for word in helpers)
    advice = f"bar {to_bar}"
    if board.routes and board.routes.total > 1:
        advice += ", or ship another route"
    if link.is_spelt_alike:
        message = f"{both} are spelt alike. If that is all that links them, {advice}."
        yield Check("spelt_alike", Level.WARNING, message, helpers)
    elif link.is_chance:
        message = f"{both} may link by chance. If you see no connection, {advice}."
        yield Check("chance_link", Level.WARNING, message, helpers)


def _open_route_checks(board: BridgeState) -> Iterator[Check]:
    is_already_reported = board.routes is not None and board.routes.par <= 1
    route = board.open_route
    if route and route.par == 1 and not is_already_reported:
        message = f"Players can cross in one word: {chain(route.words)}. Replace one end."
        yield Check("one_word", Level.WARNING, message, (route.words[1],))


def _left_out_checks(board: BridgeState) -> Iterator[Check]:
    for word in dict.fromkeys((*board.work.added, *board.included)):
        if word in board.anchors or word in board.work.dropped:
            continue
        if objection := board.objection_to(word):
            message = f"{word.upper()} {objection}, so it is left out of the vocabulary."
            yield Check("left_out", Level.NOTE, message, (word,))


def _anchor_checks(board: BridgeState) -> Iterator[Check]:
    vocabulary = board.context.vocabulary
    for word in board.anchors:
        shown = word.upper()
        suggested = vocabulary.suggest(word, Audience.GENERAL, board.context.strictness)
        if vocabulary.facts(word).grade is Grade.BLOCKED:
            yield Check("blocked_anchor", Level.ERROR, f"{shown} is blocked. Replace it.", (word,))
        elif word not in vocabulary.lexicon:
            yield Check("odd_anchor", Level.WARNING, f"{shown} is not in the lexicon.", (word,))
        elif suggested.verdict is not Verdict.LISTED:
            message = f"{shown} makes a poor start or target ({suggested.reason})."
            yield Check("odd_anchor", Level.WARNING, message, (word,))
        for past in board.context.history.ever("bridge"):
            if past.state == "approved" and word in anchors_of(past.fingerprint):
                message = f"{shown} is a start or target on {full_day(past.date)} too."
                yield Check("repeat", Level.WARNING, message, (word,))
                break
