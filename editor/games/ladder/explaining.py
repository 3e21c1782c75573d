"""Why a published ladder takes or refuses a word, a step or a chain of steps."""

import dataclasses
import re
from collections.abc import Sequence

from editor.games.ladder.dictionary import dictionary_of
from editor.games.ladder.formats import PlayableLadder
from editor.games.ladder.graph import LENGTHS, RouteMap, changed_places, route_text
from editor.games.ladder.published import PublishedLadder, ends_of
from editor.games.protocol import Context
from editor.games.published import Blame, Drawing, Explanation
from editor.messages.phrases import counted, quoted
from editor.words.bundled_data import modern_words
from editor.words.lexicon import load_enable

_BETWEEN_WORDS = re.compile(r"[\s,;/>→–—-]+")
_RELOAD = "If the game refused it, reload the game: it may have kept an older puzzle."


@dataclasses.dataclass(frozen=True)
class LadderDrawing(Drawing):
    chain: Sequence[str] = ()
    is_refused: bool = False  # the chain's last word
    marked: str = ""  # a word of the chain to point out
    place: int | None = None  # the letter that a hint says to change


def split_chain(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text.lower()) if word]


def obstacle(ladder: PublishedLadder, word: str, before: str | None) -> Explanation | None:
    """The reason that a word cannot follow the one before it, if there is any."""
    shown = word.upper()
    if not re.fullmatch("[a-z]+", word):
        return Explanation("not_letters", f"{quoted(word)} is not a word of the letters A to Z.")
    if len(word) != len(ladder.core.target):
        length, wanted = counted(len(word), "letter"), LENGTHS[len(ladder.core.target)]
        message = f"{quoted(shown, 30)} has {length}, but every word of this ladder has {wanted}."
        return Explanation("wrong_length", message)
    if word not in ladder.routes.graph:
        return _not_in_dictionary(word, ladder.version)
    if before is None:
        return None
    if word == before:
        return Explanation("no_change", f"{shown} to {shown} changes nothing. Change one letter.")
    if (changes := len(changed_places(before, word))) > 1:
        message = f"{before.upper()} to {shown} changes {changes} letters. A step changes only one."
        return Explanation("too_many_changes", message)
    return None


def _not_in_dictionary(word: str, version: str) -> Explanation:
    blame = Blame.LEXICON if word in modern_words() else Blame.NOT_A_WORD
    blame = Blame.CHOICE if word in load_enable() else blame
    lead = "is not" if blame is Blame.NOT_A_WORD else "is a real word, but is not"
    return Explanation(
        "not_in_dictionary",
        f"{word.upper()} {lead} in this ladder's dictionary, which was fixed when par was set.",
        blame,
        f"It is not in {version}.",
    )


def explain(ladder: PublishedLadder, text: str, context: Context) -> Explanation:
    routes, chain = ladder.routes, split_chain(text) or [text]
    for index, word in enumerate(chain):
        if cause := obstacle(ladder, word, chain[index - 1] if index else None):
            detail, message = cause.detail, cause.message
            if cause.answer == "not_in_dictionary":
                # Today's lists never change the answer; they only tell the team what is ahead.
                today = dictionary_of(context, ladder.core.target).absence(word)
                detail += f" Today, {today}" if today else " Ladders approved today accept it."
                if context.vocabulary.bundled_facts(word).can_offend:  # Do not call it a real word.
                    message = f"{word.upper()} is not in this ladder's dictionary."
            drawing = LadderDrawing(chain=chain[: index + 1], is_refused=True)
            return dataclasses.replace(cause, message=message, detail=detail, drawing=drawing)
    if len(chain) == 1:
        [word], own = chain, ladder.core.route
        lead = f"{word.upper()} is in this ladder's dictionary."
        drawn = own if word in own else [*ladder.route_from(word, context.vocabulary)] or chain
    else:
        lead, drawn = f"{route_text(chain)} is allowed: each step changes one letter.", chain
    return Explanation(
        "accepted",
        f"{lead} {_how_far(ladder.core, routes, chain)} {_RELOAD}",
        Blame.GAME,
        f"{Blame.GAME.value}.",
        drawing=LadderDrawing(chain=drawn, marked=chain[-1]),
    )


def _how_far(core: PlayableLadder, routes: RouteMap, chain: list[str]) -> str:
    last = chain[-1]
    if (chain[0], last) == (core.start, core.target):
        return f"It takes {counted(len(chain) - 1, 'step')}, and par is {core.par}."
    if last == core.target:
        return f"{last.upper()} is the target."
    if (steps := routes.par.get(last)) is None:
        return f"No route leads from {last.upper()} to {core.target.upper()}."
    return f"{last.upper()} is {counted(steps, 'step')} from {core.target.upper()}."


def resembles(text: str, fingerprint: str) -> bool:
    """Whether a player recalls this ladder's start, alone or with a step or the target."""
    start, target = ends_of(fingerprint)
    first, *rest = split_chain(text) or [""]
    return first == start and all(
        word == target or (len(word), len(changed_places(start, word))) == (len(start), 1)
        for word in rest[:1]
    )
