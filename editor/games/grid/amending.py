"""Changes one word of a grid puzzle that players may already have.

A word can become a bonus word. It can be withdrawn only if it is offensive, unsuitable for Kids,
or cannot be played. No word can become listed, and the letters never change.
"""

from editor.games.abilities import Amended, Amendment
from editor.games.context import Context
from editor.games.grid import word_of_the_day
from editor.games.grid.formats import (
    DERIVED_KEYS,
    GridLog,
    GridWork,
    LoggedWord,
    Move,
    PlayableGrid,
    with_words,
)
from editor.games.grid.modes import GridMode
from editor.games.grid.published import PublishedGrid
from editor.games.grid.tracer import obstacle
from editor.games.protocol import Check, Level
from editor.games.rulings import Judgement
from editor.messages.errors import Refused
from editor.messages.phrases import quoted, some_words
from editor.words.facts import Grade, KidsLabel, Mark
from editor.words.lexicon import Lexicon, house_lexicon, load_enable
from editor.words.reasons import Reason
from editor.words.verdict import Audience, Verdict

# The keys that may differ from the approved file without stopping an amendment.
_MAY_DIFFER = {"listed", "bonus", "paths", "revision", *DERIVED_KEYS}


def may_be_withdrawn(word: str, mode: GridMode, context: Context) -> bool:
    """Whether today's word lists flag the word, which allows taking it out of a shipped puzzle."""
    facts = context.vocabulary.facts(word)
    is_refused = facts.kids in (KidsLabel.UNSUITABLE, KidsLabel.MISTAKE)
    is_unwanted = is_refused or facts.mark is Mark.LEAVE_OUT
    return (mode.is_for_kids and is_unwanted) or facts.grade is not Grade.CLEAN


def amend(
    published: PublishedGrid, work: GridWork, amendment: Amendment, context: Context
) -> Amended[GridWork, PublishedGrid]:
    """The puzzle, the work and the ruling that follow from an amendment. Raises Refused."""
    grid = published.core
    word, to = amendment.word.strip().lower(), amendment.to
    if refusal := _tampering(published, word) or _why_not_allowed(grid, word, to, context):
        raise Refused("bad_amendment", refusal)
    is_new_to_the_puzzle = grid.verdict(word) is None
    amended = _amended_grid(grid, word, amendment, context)
    fields = with_words(published.fields, amended)

    ruling = None
    # Withdrawing a word that cannot be played here says nothing about it on other boards.
    if not obstacle(word, grid.letters, grid.mode, None):
        ruling = Judgement(word, to, grid.mode.audience, amendment.reason)
        move = Move(verdict=to, reason=amendment.reason)
        work = work.model_copy(update={"moves": work.moves | {word: move}})
    if amended.featured != grid.featured:
        fields["word_of_the_day"] = amended.featured
        work = work.model_copy(update={"word_of_the_day": amended.featured})

    find_lexicon = published.lexicon
    if is_new_to_the_puzzle:
        pinned = published.lexicon(published.lexicon_version)
        if word not in pinned:
            wider = _with_word(pinned, word)
            fields["lexicon"] = wider.version
            find_lexicon = {wider.version: wider}.__getitem__
    puzzle = PublishedGrid(fields, find_lexicon, _log(published, word, amendment))
    return Amended(puzzle, work, ruling, _warnings(word, context) if is_new_to_the_puzzle else [])


def _amended_grid(
    grid: PlayableGrid, word: str, amendment: Amendment, context: Context
) -> PlayableGrid:
    """The lists with the word moved, and a new Word of the Day if that is the word withdrawn."""
    listed = [other for other in grid.listed if other != word]
    if amendment.to is Verdict.BONUS:
        bonus = sorted({*grid.bonus, word})
    else:
        bonus = sorted(set(grid.bonus) - {word})
    featured = grid.featured
    if amendment.to is Verdict.DISCARD and word == featured:
        featured = _next_word_of_the_day(grid, bonus, amendment.featured, context)
    elif amendment.featured:
        raise Refused("bad_amendment", "The Word of the Day changes only when it is withdrawn.")
    return grid._replace(listed=listed, bonus=bonus, featured=featured)


def _warnings(word: str, context: Context) -> list[Check]:
    """What a person should know before a puzzle comes to accept this word."""
    if not context.vocabulary.facts(word).can_offend:
        return []
    message = f"{word.upper()} can give offence, so it may have been left out on purpose."
    return [Check("sensitive_word", Level.WARNING, message, (word,))]


def _with_word(pinned: Lexicon, word: str) -> Lexicon:
    """The puzzle's own word list plus one word. Today's list may differ in other words too."""
    words, enable = {*pinned.all_words(), word}, set(load_enable().all_words())
    return house_lexicon(frozenset(words - enable), frozenset(enable - words))


def _log(published: PublishedGrid, word: str, amendment: Amendment) -> GridLog:
    """The review's log, with the amendment as the word's entry."""
    log = published.log or GridLog()
    before = published.logged(word)
    proposed = before.proposed if before else published.core.verdict(word)
    logged = LoggedWord(
        verdict=amendment.to,
        proposed=proposed or Verdict.DISCARD,
        source="amendment",
        reason=amendment.reason,
        reason_code=Reason.AMENDED,
        by=amendment.by,
    )
    return log.model_copy(update={"words": log.words | {word: logged}})


def _tampering(published: PublishedGrid, word: str) -> str | None:
    """A message if the file has been changed by hand in a way that an amendment could not do.

    An amendment records the whole file as approved, so it would make such a change official.
    """
    if published.approved is None:
        return None
    grid, approved = published.core, PublishedGrid(published.approved).core
    advice = "Put the approved file back, then amend it."
    if (grid.mode, grid.letters) != (approved.mode, approved.letters):
        return f"The file's board is not the one that was approved. {advice}"
    if added := sorted({*grid.listed} - {*approved.listed, word}):
        return f"The file lists {some_words(added)}, which was not approved as listed. {advice}"
    if added := sorted({*grid.bonus} - {*approved.listed, *approved.bonus, word}):
        return f"The file accepts {some_words(added)}, which was not approved. {advice}"
    keys = {*published.fields, *published.approved} - _MAY_DIFFER
    for key in sorted(keys):
        if published.fields.get(key) != published.approved.get(key):
            return f"The file's {quoted(key)} is not what was approved. {advice}"
    return None


def _why_not_allowed(grid: PlayableGrid, word: str, to: Verdict, context: Context) -> str | None:
    """A message if the rules for shipped puzzles forbid giving the word this verdict."""
    shown = word.upper() if word.isalpha() else quoted(word)
    current = grid.verdict(word)
    if to is Verdict.LISTED:
        return "No listed word is ever added to a shipped puzzle. Make it a bonus word instead."
    if current is to or (current is None and to is Verdict.DISCARD):
        state = "already a bonus word of" if current else "not accepted by"
        return f"{shown} is {state} this puzzle, so there is nothing to change."
    if grid.listed == [word]:
        return f"{shown} is the only listed word, and a puzzle needs one."
    cause = obstacle(word, grid.letters, grid.mode, None)
    if to is Verdict.DISCARD:
        if cause or may_be_withdrawn(word, grid.mode, context):
            return None
        if grid.mode.audience is Audience.GENERAL:
            house_list, value = "grades", "blocked"
        else:
            house_list, value = "kids-marks", "unsuitable"
        return (
            f"Only an offensive or Kids-unsuitable word can be withdrawn, or one that cannot be "
            f"played, and {shown} is not known as one. If it is, say so in the house lists first: "
            f'"handcap house set {house_list} {word} --to {value}".'
        )
    today = context.vocabulary.suggest(word, grid.mode.audience, context.strictness)
    if today.locked:
        return f"{shown} may not ship ({today.reason})."
    if cause:
        return f"Only a word that can be played on this board can be added. {cause.message}"
    if current is None and context.needs_mark(word, to, grid.mode.audience):
        return f"Sign-off is required, and the producer has not vetted {shown}."
    return None


def _next_word_of_the_day(
    grid: PlayableGrid, bonus: list[str], chosen: str | None, context: Context
) -> str:
    """The bonus word to replace a withdrawn Word of the Day: `chosen`, or else the best."""
    clean = [
        word
        for word in bonus
        if not (obstacle(word, grid.letters, grid.mode, None))
        and not may_be_withdrawn(word, grid.mode, context)
    ]
    if chosen is not None:
        chosen = chosen.strip().lower()
        if chosen not in clean:
            message = f"{quoted(chosen)} is not one of this puzzle's inoffensive bonus words."
            raise Refused("bad_word_of_the_day", message)
        return chosen
    best = word_of_the_day.candidates(clean, grid.mode, None, context) or clean
    if not best:
        message = "No bonus word is left to be the Word of the Day. Make a listed word bonus first."
        raise Refused("bad_amendment", message)
    return best[0]
