"""Why a published ladder takes or refuses a word, a step or a chain of steps."""

import dataclasses
import re
from collections.abc import Sequence

from editor.games.context import Context
from editor.games.ladder.amending import doubts_about, route_after
from editor.games.ladder.dictionary import dictionary_of
from editor.games.ladder.formats import PlayableLadder
from editor.games.ladder.graph import LENGTHS, RouteMap, changed_places, route_text, split_chain
from editor.games.ladder.published import PublishedLadder, ends_of
from editor.games.published import Blame, Drawing, Explanation
from editor.messages.errors import Refused
from editor.messages.phrases import counted, quoted
from editor.words.bundled_data import modern_words
from editor.words.facts import Grade
from editor.words.lexicon import load_enable
from editor.words.verdict import Verdict

_RELOAD = "If the game refused it, reload the game: it may have kept an older puzzle."


@dataclasses.dataclass(frozen=True)
class LadderDrawing(Drawing):
    chain: Sequence[str] = ()
    is_refused: bool = False  # whether the chain's last word is
    marked: str = ""  # a word of the chain to point out
    place: int | None = None  # the letter that a hint says to change


def obstacle(ladder: PublishedLadder, word: str, before: str | None) -> Explanation | None:
    """Why a word cannot be played, or None if it can. `before` is the previous word, if any."""
    shown = word.upper()
    if not re.fullmatch("[a-z]+", word):
        return Explanation("not_letters", f"{quoted(word)} is not a word of the letters A to Z.")
    if len(word) != len(ladder.core.target):
        length = counted(len(word), "letter")
        wanted = LENGTHS[len(ladder.core.target)]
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
    if word in load_enable():
        blame = Blame.CHOICE
    elif word in modern_words():
        blame = Blame.LEXICON
    else:
        blame = Blame.NOT_A_WORD
    lead = "is not" if blame is Blame.NOT_A_WORD else "is a real word, but is not"
    return Explanation(
        "not_in_dictionary",
        f"{word.upper()} {lead} in this ladder's dictionary, which was fixed when par was set.",
        blame,
        f"It is not in the dictionary that was saved with this ladder ({version}).",
    )


def explain(ladder: PublishedLadder, text: str, context: Context) -> Explanation:
    """Explains the first word of the text that the ladder refuses, or that it accepts them all."""
    routes = ladder.routes  # Read first, so that a damaged puzzle is reported whatever was typed.
    chain = split_chain(text) or [text]
    before = None
    for index, word in enumerate(chain):
        if refusal := obstacle(ladder, word, before):
            if refusal.answer == "not_in_dictionary":
                refusal = _with_todays_lists(refusal, word, ladder, context)
                refusal = _with_amendments(refusal, word, ladder)
                if not doubts_about(word, context):
                    refusal = _with_remedy(refusal, word, chain, ladder, context)
            drawing = LadderDrawing(chain=chain[: index + 1], is_refused=True)
            return dataclasses.replace(refusal, drawing=drawing)
        before = word
    if len(chain) == 1:
        lead = f"{chain[0].upper()} is in this ladder's dictionary."
        drawn = _route_to_draw(ladder, chain[0], context)
    else:
        lead = f"{route_text(chain)} is allowed: each step changes one letter."
        drawn = chain
    acceptance = Explanation(
        "accepted",
        f"{lead} {_how_far(ladder.core, routes, chain)} {_RELOAD}",
        Blame.GAME,
        f"{Blame.GAME.value}.",
        drawing=LadderDrawing(chain=drawn, marked=chain[-1]),
    )
    for word in dict.fromkeys(chain):
        acceptance = _with_amendments(acceptance, word, ladder)
        if context.vocabulary.facts(word).grade is Grade.BLOCKED:
            acceptance = _with_remedy(acceptance, word, chain, ladder, context)
    return acceptance


def _with_amendments(answer: Explanation, word: str, ladder: PublishedLadder) -> Explanation:
    """Tells the team who added or withdrew the word, if anyone did."""
    amendments = ladder.log.amendments if ladder.log else None
    if not (amendments and (amendment := amendments.get(word))):
        return answer
    change = "added" if amendment.verdict is Verdict.BONUS else "withdrawn"
    reason = amendment.reason.rstrip(".")
    return answer.with_detail(f"{word.upper()} was {change} by {amendment.by}: {reason}.")


def _with_remedy(
    answer: Explanation, word: str, chain: list[str], ladder: PublishedLadder, context: Context
) -> Explanation:
    """Offers the amendment that adds or withdraws a word, or tells the team why there is none."""
    to = Verdict.DISCARD if answer.is_accepted else Verdict.BONUS
    try:
        route_after(ladder, word, to, context.vocabulary)
    except Refused as refusal:
        return answer.with_detail(refusal.message)
    change = "withdraw" if answer.is_accepted else "add"
    answer = answer.with_detail(f"An amendment can {change} {word.upper()} and keep par.")
    # A remedy is for the text that was asked about, so a chain has none.
    return dataclasses.replace(answer, remedy=to) if len(chain) == 1 else answer


def _with_todays_lists(
    refusal: Explanation, word: str, ladder: PublishedLadder, context: Context
) -> Explanation:
    """Tells the team whether new ladders would refuse the word too, and who is to blame."""
    today = dictionary_of(context, ladder.core.target)
    if today.fault:
        refusal = refusal.with_detail(f"Today's dictionary was not checked. {today.fault}")
    elif absence := today.absence(word):
        refusal = refusal.with_detail(f"Today, {absence}")
    else:
        refusal = refusal.with_detail("Ladders approved today accept it.")
    can_offend = context.vocabulary.bundled_facts(word).can_offend
    if word in ladder.core.route:
        message = f"{word.upper()} is on our route, but cannot be played. That is our mistake."
        return dataclasses.replace(refusal, message=message, blame=Blame.FILE)
    # Nobody chose to leave out a real word that the team's own list never had.
    if (
        refusal.blame is Blame.CHOICE
        and today.file
        and not (can_offend or word in today.file.words)
    ):
        refusal = dataclasses.replace(refusal, blame=Blame.LEXICON)
    if can_offend:
        # A reply to a player should not vouch for an offensive word by calling it real.
        message = f"{word.upper()} is not in this ladder's dictionary."
        refusal = dataclasses.replace(refusal, message=message)
    return refusal


def _route_to_draw(ladder: PublishedLadder, word: str, context: Context) -> list[str]:
    """The puzzle's route if it has the word, or else a route from the word, or the word alone."""
    if word in ladder.core.route:
        return ladder.core.route
    return list(ladder.route_from(word, context.vocabulary)) or [word]


def _how_far(core: PlayableLadder, routes: RouteMap, chain: list[str]) -> str:
    """A sentence on how far the end of a chain is from the target."""
    last = chain[-1]
    if (chain[0], last) == (core.start, core.target):
        return f"It takes {counted(len(chain) - 1, 'step')}, and par is {core.par}."
    if last == core.target:
        return f"{last.upper()} is the target."
    if (steps := routes.par.get(last)) is None:
        return f"No route leads from {last.upper()} to {core.target.upper()}."
    return f"{last.upper()} is {counted(steps, 'step')} from {core.target.upper()}."


def resembles(text: str, fingerprint: str) -> bool:
    """Whether the text is this ladder's start, alone or followed by a first step or the target."""
    start, target = ends_of(fingerprint)
    words = split_chain(text) or [""]
    if words[0] != start:
        return False
    if len(words) == 1:
        return True
    second = words[1]
    is_first_step = len(second) == len(start) and len(changed_places(start, second)) == 1
    return is_first_step or second == target
