"""Adds a word to the dictionary of a ladder that players may already have, or withdraws one.

Scores are counted against par, so par must stay the same. The ladder then names a new dictionary,
one word longer or shorter than its own; today's dictionary has no part in it.
"""

from editor.games.abilities import DICTIONARY_NOT_SERVED, Amended, Amendment
from editor.games.context import Context
from editor.games.ladder.dictionary import awkwardness
from editor.games.ladder.formats import LadderLog, LadderWork, LoggedAmendment
from editor.games.ladder.graph import LENGTHS, WORD, Route, RouteMap, route_text, toggled
from editor.games.ladder.published import PublishedLadder, dictionary_path
from editor.games.ladder.team_words import team_list_of
from editor.games.protocol import Check, Level
from editor.messages.errors import Refused
from editor.messages.phrases import quoted, some_words
from editor.words.bundled_data import modern_words
from editor.words.facts import Grade
from editor.words.lexicon import Lexicon, lexicon_of
from editor.words.verdict import Verdict
from editor.words.vocabulary import Vocabulary

# What a word costs a mended route for not being on the old one. It is less than an obscure word.
_NEW_WORD_COST = 1000


def amend(
    ladder: PublishedLadder, work: LadderWork, amendment: Amendment, context: Context
) -> Amended[LadderWork, PublishedLadder]:
    """The ladder and the work after an amendment. The result can itself be amended."""
    word, to = amendment.word.strip().lower(), amendment.to
    _refuse_tampering(ladder)
    if amendment.featured:
        raise _refusal("A ladder has no Word of the Day.")
    route = route_after(ladder, word, to, context.vocabulary)
    dictionary = lexicon_of("ladder", {*ladder.routes.graph} ^ {word})

    def find_lexicon(version: str) -> Lexicon:
        return dictionary if version == dictionary.version else ladder.lexicon(version)

    changes = {"route": list(route), "dictionary": dictionary_path(dictionary.version)}
    log = ladder.log or LadderLog()
    entry = LoggedAmendment(verdict=to, reason=amendment.reason, by=amendment.by)
    log = log.model_copy(update={"amendments": (log.amendments or {}) | {word: entry}})
    work = work.model_copy(update={"amended": (work.amended or {}) | {word: to}})
    if list(route) != ladder.core.route:
        work = work.model_copy(update={"route": route})
    if to is Verdict.BONUS:
        warnings = doubts_about(word, context, is_a_word=amendment.is_a_word)
    else:
        warnings = _doubts_about_route(ladder, route, context.vocabulary)
    puzzle = PublishedLadder(ladder.fields | changes, find_lexicon, log)
    return Amended(puzzle, work, None, warnings, _without_its_dictionary(word, to))


def route_after(ladder: PublishedLadder, word: str, to: Verdict, vocabulary: Vocabulary) -> Route:
    """The route to show once a word is added or withdrawn. Raises Refused if it may not be."""
    _refuse_word(ladder, word, to, vocabulary)
    core = ladder.core
    routes = RouteMap(toggled(ladder.routes.graph, word), core.target)

    def cost(each: str) -> float:
        return awkwardness(vocabulary, each) + (0 if each in core.route else _NEW_WORD_COST)

    best = routes.best(core.start, cost)
    # An adopted ladder's stated par may be wrong. A change may leave that so, or put it right.
    shortest = ladder.routes.par.get(core.start)
    if routes.par.get(core.start) not in (shortest, core.par):
        raise Refused("par_changes", _how_par_changes(ladder, word, to, best, vocabulary))
    if to is Verdict.BONUS or word not in core.route:
        return tuple(core.route)
    is_barred = (
        vocabulary.facts(each).grade is Grade.BLOCKED for each in best if each not in core.route
    )
    if not best or any(is_barred):
        raise _refusal(f"Without {word.upper()}, no route that may be shown makes par.")
    return best


def _how_par_changes(
    ladder: PublishedLadder, word: str, to: Verdict, best: Route, vocabulary: Vocabulary
) -> str:
    before = ladder.route_from(ladder.core.start, vocabulary) or tuple(ladder.core.route)
    change = f"{'Adding' if to is Verdict.BONUS else 'Withdrawing'} {word.upper()}"
    if best:
        effect = f"change par from {len(before) - 1} to {len(best) - 1}"
        effect += f": {route_text(best)}, in place of {route_text(before)}"
    else:
        effect = f"leave no route in place of {route_text(before)}"
    return f"{change} would {effect}. An amendment must leave par as it is."


def _refusal(message: str) -> Refused:
    return Refused("bad_amendment", message)


def _refuse_tampering(ladder: PublishedLadder) -> None:
    """An amendment records the whole file as approved, which would make a hand edit official."""
    if ladder.approved is None:
        return
    for key in sorted({*ladder.fields, *ladder.approved} - {"revision"}):
        if ladder.fields.get(key) != ladder.approved.get(key):
            advice = "Put the approved file back, then amend it."
            raise _refusal(f"The file's {quoted(key)} is not what was approved. {advice}")


def _refuse_word(ladder: PublishedLadder, word: str, to: Verdict, vocabulary: Vocabulary) -> None:
    """Raises Refused if the word may not be added or withdrawn, whatever that would do to par."""
    core, shown = ladder.core, word.upper()
    if to is Verdict.LISTED:
        raise _refusal("A ladder lists no words. To accept one, make it a bonus word.")
    if not WORD.fullmatch(word) or len(word) != len(core.target):
        wanted = LENGTHS[len(core.target)]
        raise _refusal(f"Give one word of {wanted} letters from A to Z, not {quoted(word)}.")
    is_accepted = word in ladder.routes.graph
    if is_accepted == (to is Verdict.BONUS):
        state = "already" if is_accepted else "not"
        message = f"{shown} is {state} in this ladder's dictionary, so there is nothing to change."
        raise _refusal(message)
    grade = vocabulary.facts(word).grade
    if to is Verdict.BONUS:
        if grade is Grade.BLOCKED:
            raise _refusal(f"{shown} is blocked, and may not ship.")
    elif word in (core.start, core.target):
        end = "start" if word == core.start else "target"
        raise _refusal(f"{shown} is this ladder's {end}, so it cannot be withdrawn.")
    elif grade is Grade.CLEAN:
        raise _refusal(
            f"Only an offensive word can be withdrawn, and {shown} is not known as one. If it is, "
            f'say so in the house lists first: "handcap house set grades {word} --to blocked".'
        )


def doubts_about(word: str, context: Context, *, is_a_word: bool = False) -> list[Check]:
    """What a person should know before a ladder accepts a word. They may have said `is_a_word`."""
    warnings = []
    if context.vocabulary.facts(word).can_offend:
        message = f"{word.upper()} can give offence, so it may have been left out on purpose."
        warnings.append(Check("sensitive_word", Level.WARNING, message, (word,)))
    if not (is_a_word or _is_in_any_list(word, context)):
        message = f"{word.upper()} is in no word list that Handcap has, so it may be misspelt."
        warnings.append(Check("unknown_word", Level.WARNING, message, (word,)))
    return warnings


def _is_in_any_list(word: str, context: Context) -> bool:
    if word in context.vocabulary.lexicon or word in modern_words():
        return True
    file = team_list_of(context)
    return file is not None and word in file.words


def _doubts_about_route(
    ladder: PublishedLadder, route: Route, vocabulary: Vocabulary
) -> list[Check]:
    new = (word for word in route if word not in ladder.core.route)
    words = tuple(word for word in new if vocabulary.facts(word).can_offend)
    if not words:
        return []
    message = f"The route would be {route_text(route)}, and {some_words(words)} can give offence."
    return [Check("sensitive_route", Level.WARNING, message, words)]


def _without_its_dictionary(word: str, to: Verdict) -> Check:
    effect, step = ("accept", "Add it to") if to is Verdict.BONUS else ("refuse", "Take it out of")
    message = (
        "The game's file for this ladder names no dictionary, so publishing cannot make the game "
        f"{effect} {word.upper()}. {step} the game's own word list first."
    )
    return Check(DICTIONARY_NOT_SERVED, Level.WARNING, message, (word,))
