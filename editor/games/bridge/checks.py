"""What an editor should know before approving a bridge."""

from collections.abc import Iterator

from editor.games.bridge.routes import Link
from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import chain, percent
from editor.games.protocol import Check, Level
from editor.messages.phrases import counted, full_day, some_words
from editor.words.facts import Grade
from editor.words.verdict import Audience, Verdict


def run_checks(board: BridgeState) -> list[Check]:
    return [
        *_of_the_routes(board),
        *_of_the_open_route(board),
        *_of_the_anchors(board),
        *_left_out(board),
    ]


def _of_the_routes(board: BridgeState) -> Iterator[Check]:
    both = some_words(board.anchors)
    if board.model is None:
        yield Check("no_model", Level.ERROR, board.how_to_get_model)
    elif board.routes is None:
        advice = "Replace an anchor" + ", or lift a bar" * bool(board.barred)
        yield Check("no_route", Level.ERROR, f"No route joins {both}. {advice}.", board.anchors)
    elif board.routes.par == 0:
        message = f"{both} link directly, which leaves nothing to find. Replace an anchor."
        yield Check("anchors_linked", Level.ERROR, message, board.anchors)
    else:
        if board.routes.par == 1:
            stone = board.routes.best[0].words[1]
            message = f"One word, {stone.upper()}, is enough to join the anchors."
            yield Check("short_route", Level.WARNING, message, (stone,))
        for link in board.routes.best[0].links:
            yield from _of_a_link(link, board)
        if board.shortcut:
            through = tuple(word for word in board.shortcut[1:-1] if word in board.off_route)
            saved = counted(board.routes.par + 2 - len(board.shortcut), "word")
            message = (
                f"Players can beat par by {saved} "
                f"through {some_words(through)}: {chain(board.shortcut)}."
            )
            yield Check("shortcut", Level.NOTE, message, through)


def _of_a_link(link: Link, board: BridgeState) -> Iterator[Check]:
    both = f"{some_words(link[:2])} ({percent(link.score)})"
    stones = tuple(word for word in link[:2] if word not in board.anchors)
    if link.is_spelt_alike:
        message = f"{both} are spelt alike. Bar the stepping stone if that is all that links them."
        yield Check("spelt_alike", Level.WARNING, message, stones)
    elif link.is_chance:
        message = f"{both} may link by chance. Bar the stepping stone if you see no connection."
        yield Check("chance_link", Level.WARNING, message, stones)


def _of_the_open_route(board: BridgeState) -> Iterator[Check]:
    is_short_already = board.routes is not None and board.routes.par <= 1
    if (route := board.open_route) and route.par == 1 and not is_short_already:
        message = f"Players can cross in one word: {chain(route.words)}. Replace an anchor."
        yield Check("one_word", Level.WARNING, message, route.words[1:2])


def _left_out(board: BridgeState) -> Iterator[Check]:
    for word in dict.fromkeys((*board.work.added, *board.included)):
        if word not in (*board.anchors, *board.work.dropped) and (why := board.objection_to(word)):
            message = f"{word.upper()} {why}, so it is left out of the vocabulary."
            yield Check("left_out", Level.NOTE, message, (word,))


def _of_the_anchors(board: BridgeState) -> Iterator[Check]:
    vocabulary = board.context.vocabulary
    for word in board.anchors:
        shown, grade = word.upper(), vocabulary.facts(word).grade
        suggested = vocabulary.suggest(word, Audience.GENERAL, board.context.strictness)
        if grade is Grade.BLOCKED:
            yield Check("blocked_anchor", Level.ERROR, f"{shown} is blocked. Replace it.", (word,))
        elif word not in vocabulary.lexicon:
            yield Check("odd_anchor", Level.WARNING, f"{shown} is not in the lexicon.", (word,))
        elif suggested.verdict is not Verdict.LISTED:
            message = f"{shown} makes a poor anchor ({suggested.reason})."
            yield Check("odd_anchor", Level.WARNING, message, (word,))
        for past in board.context.history.ever("bridge"):
            if past.state == "approved" and word in past.words:
                message = f"{shown} is an anchor on {full_day(past.date)} too."
                yield Check("repeat", Level.WARNING, message, (word,))
                break
