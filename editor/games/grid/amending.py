"""The ways in which a grid puzzle may change once players may have it."""

from editor.games.abilities import Amended, Amendment
from editor.games.grid import word_of_the_day
from editor.games.grid.formats import GridLog, GridWork, LoggedWord, Move
from editor.games.grid.modes import GridMode
from editor.games.grid.published import PlayableGrid, PublishedGrid, points_of
from editor.games.grid.tracer import obstacle
from editor.games.protocol import Check, Context, Level
from editor.games.rulings import Judgement
from editor.messages.errors import Refused
from editor.messages.phrases import quoted, some_words
from editor.words.facts import Grade, KidsLabel
from editor.words.lexicon import Lexicon, house_lexicon, load_enable
from editor.words.suggester import Reason
from editor.words.verdict import Audience, Verdict

_FOLLOW_THE_LISTS = {"listed", "bonus", "paths", "points", "revision"}


def may_be_withdrawn(word: str, mode: GridMode, context: Context) -> bool:
    facts = context.vocabulary.facts(word)
    is_unsuitable = mode.audience is Audience.KIDS and facts.kids is KidsLabel.UNSUITABLE
    return is_unsuitable or facts.grade is not Grade.CLEAN


def amend(
    published: PublishedGrid, work: GridWork, amendment: Amendment, context: Context
) -> Amended[GridWork, PublishedGrid]:
    core, word, to = published.core, amendment.word.strip().lower(), amendment.to
    if fault := _tampering(published, core, word) or _fault(published, core, word, to, context):
        raise Refused("bad_amendment", fault)
    listed = [other for other in core.listed if other != word]
    bonus = sorted({*core.bonus, word} if to is Verdict.BONUS else set(core.bonus) - {word})
    # The file is changed key by key, since an adopted one keeps its faults and its own keys.
    fields = published.fields | {"listed": listed, "bonus": bonus}
    fields["points"] = points_of(listed, bonus, core.mode)
    if isinstance(paths := fields.get("paths"), dict):
        fields["paths"] = {other: path for other, path in paths.items() if other != word}
    if isinstance(theme := fields.get("theme"), dict) and not published.is_adopted:
        left = [other for other in listed if other in theme.get("words", ())]
        fields["theme"] = theme | {"words": left}
        if not left:
            del fields["theme"]
    # That a word cannot be played on this board says nothing of it on any other.
    is_playable = not obstacle(word, core.letters, core.mode, None)
    if is_playable:
        move = Move(verdict=to, reason=amendment.reason)
        work = work.model_copy(update={"moves": work.moves | {word: move}})
    if to is Verdict.DISCARD and word == core.featured:
        fields["word_of_the_day"] = successor = _successor(core, bonus, amendment.featured, context)
        work = work.model_copy(update={"word_of_the_day": successor})
    elif amendment.featured:
        raise Refused("bad_amendment", "The Word of the Day changes only when it is withdrawn.")
    lexicon = published.lexicon
    if core.verdict(word) is None and word not in (pinned := lexicon(published.lexicon_version)):
        wider = _with_word(pinned, word)
        fields["lexicon"], lexicon = wider.version, {wider.version: wider}.__getitem__
    puzzle = PublishedGrid(fields, lexicon, _log(published, word, amendment))
    ruling = Judgement(word, to, core.mode.audience, amendment.reason) if is_playable else None
    is_let_in = core.verdict(word) is None
    return Amended(puzzle, work, ruling, _warnings(word, context) if is_let_in else [])


def _warnings(word: str, context: Context) -> list[Check]:
    """What a person should know before a puzzle comes to accept this word."""
    if not context.vocabulary.facts(word).can_offend:
        return []
    message = f"{word.upper()} can give offence, so it may have been left out on purpose."
    return [Check("sensitive_word", Level.WARNING, message, (word,))]


def _with_word(pinned: Lexicon, word: str) -> Lexicon:
    """The pinned list and one word more. Today's list could add others, or take some away."""
    words, enable = {*pinned.all_words(), word}, set(load_enable().all_words())
    return house_lexicon(frozenset(words - enable), frozenset(enable - words))


def _log(published: PublishedGrid, word: str, amendment: Amendment) -> GridLog:
    log, before = published.log or GridLog(), published.logged(word)
    logged = LoggedWord(
        verdict=amendment.to,
        proposed=before.proposed if before else published.core.verdict(word) or Verdict.DISCARD,
        source="amendment",
        reason=amendment.reason,
        reason_code=Reason.AMENDED,
        by=amendment.by,
    )
    return log.model_copy(update={"words": log.words | {word: logged}})


def _tampering(published: PublishedGrid, core: PlayableGrid, word: str) -> str | None:
    """A sentence on how the file has been changed by hand in a way that no amendment may.

    An amendment records the whole file as approved, so it must not cover such a change.
    """
    if published.approved is None:
        return None
    approved = PublishedGrid(published.approved).core
    advice = "Put the approved file back, then amend it."
    if (core.mode, core.letters) != (approved.mode, approved.letters):
        return f"The file's board is not the one that was approved. {advice}"
    if added := sorted({*core.listed} - {*approved.listed, word}):
        return f"The file lists {some_words(added)}, which was not approved as listed. {advice}"
    if added := sorted({*core.bonus} - {*approved.listed, *approved.bonus, word}):
        return f"The file accepts {some_words(added)}, which was not approved. {advice}"
    keys = {*published.fields, *published.approved} - _FOLLOW_THE_LISTS
    if changed := sorted(k for k in keys if published.fields.get(k) != published.approved.get(k)):
        return f"The file's {quoted(changed[0])} is not what was approved. {advice}"
    return None


def _fault(
    published: PublishedGrid, core: PlayableGrid, word: str, to: Verdict, context: Context
) -> str | None:
    shown, now = word.upper() if word.isalpha() else quoted(word), core.verdict(word)
    if to is Verdict.LISTED:
        return "No listed word is ever added to a shipped puzzle. Make it a bonus word instead."
    if now is to or (now is None and to is Verdict.DISCARD):
        state = "already a bonus word of" if now else "not accepted by"
        return f"{shown} is {state} this puzzle, so there is nothing to change."
    if core.listed == [word]:
        return f"{shown} is the only listed word, and a puzzle needs one."
    cause = obstacle(word, core.letters, core.mode, None)
    if to is Verdict.DISCARD:
        if cause or may_be_withdrawn(word, core.mode, context):
            return None
        is_general = core.mode.audience is Audience.GENERAL
        name, value = ("grades", "blocked") if is_general else ("kids-marks", "unsuitable")
        return (
            f"Only an offensive or Kids-unsuitable word can be withdrawn, or one that cannot be "
            f"played, and {shown} is not known as one. If it is, say so in the house lists first: "
            f'"handcap house set {name} {word} --to {value}".'
        )
    today = context.vocabulary.suggest(word, core.mode.audience, context.strictness)
    if today.locked:
        return f"{shown} may not ship ({today.reason})."
    if cause:
        return f"Only a word of the puzzle's own pool can be added. {cause.message}"
    if now is None and context.needs_mark(word, to, core.mode.audience):
        return f"Sign-off is required, and the producer has not vetted {shown}."
    return None


def _successor(core: PlayableGrid, bonus: list[str], chosen: str | None, context: Context) -> str:
    clean = [
        word
        for word in bonus
        if not (obstacle(word, core.letters, core.mode, None))
        and not may_be_withdrawn(word, core.mode, context)
    ]
    if chosen is not None:
        if (chosen := chosen.strip().lower()) not in clean:
            message = f"{quoted(chosen)} is not one of this puzzle's inoffensive bonus words."
            raise Refused("bad_word_of_the_day", message)
        return chosen
    best = word_of_the_day.candidates(clean, core.mode, None, context) or clean
    if not best:
        message = "No bonus word is left to be the Word of the Day. Make a listed word bonus first."
        raise Refused("bad_amendment", message)
    return best[0]
