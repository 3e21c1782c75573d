"""Why a published grid takes or refuses a word: by its file, its pinned lexicon and its review."""

import dataclasses
import re
from collections import Counter

from editor.games.grid.amending import may_be_withdrawn
from editor.games.grid.formats import LoggedWord
from editor.games.grid.published import ACCEPTED, PlayableGrid, PublishedGrid, shipped_mode
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, Path, board_in, place, size_of, spelt, tiles_in
from editor.games.grid.tracer import GridDrawing, foul_in, misshapen, obstacle, read_path
from editor.games.grid.verifying import reason_to_omit
from editor.games.protocol import Context
from editor.games.published import Blame, Explanation
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.words.lexicon import load_enable
from editor.words.spelling import is_real, word_meant
from editor.words.suggester import Reason
from editor.words.trie import Trie
from editor.words.verdict import Audience, Verdict

_KEY = "(A1 is the top left tile, B1 the next along)"
_PATHS_NAMED = 3
_TILES_MISREMEMBERED = 2


def explain(published: PublishedGrid, text: str, context: Context) -> Explanation:
    """Explains a word, or a player's own path."""
    text = text.strip().lower()
    try:
        core, flaw = published.core, ""
    except BadInput as error:
        core, flaw = _what_is_left(published, error), f"The file is unsound. {error.message}"
    if not core.letters:
        return _by_its_lists(core, text).with_detail(flaw)
    if path := read_path(text, core.mode.size):
        return _of_path(published, core, path, context).with_detail(flaw)
    found = _of_word(published, core, text, context)
    return _with_word_meant(found, core, text, context).with_detail(flaw)


def _what_is_left(published: PublishedGrid, error: BadInput) -> PlayableGrid:
    """The core of a file whose letters make a board of another size than its mode's, or none."""
    mode = shipped_mode(published.fields)
    if mode is None:
        raise error
    words = published.words.items()
    listed, bonus = ([w for w, held in words if held is verdict] for verdict in ACCEPTED)
    letters = board_in(published.fields.get("letters"), mode.tiles) or ()
    mode = dataclasses.replace(mode, size=size_of(letters) or mode.size)
    return PlayableGrid(mode, letters, listed, bonus, published.featured)


def _by_its_lists(core: PlayableGrid, word: str) -> Explanation:
    verdict, shown = core.verdict(word), word.upper()
    if not verdict and (cause := misshapen(word, core.mode)):
        return cause
    held = f"is a {verdict} word of this puzzle" if verdict else "is not among this puzzle's words"
    message = f"{shown} {held}. Our copy of its board is faulty, so we cannot check the path."
    return Explanation(verdict.value if verdict else "not_accepted", message, Blame.FILE)


def _of_path(
    published: PublishedGrid, core: PlayableGrid, path: Path, context: Context
) -> Explanation:
    foul = foul_in(path, core.letters)
    if max(path) >= len(core.letters):
        assert foul is not None
        return foul
    word = spelt(path, core.letters)
    if foul:
        if core.verdict(word) and (paths := paths_of(word, core.letters)):
            other = f"{word.upper()} does count, traced {_route(paths[0], core)} {_KEY}."
            foul = dataclasses.replace(foul, message=f"{foul.message} {other}")
        return dataclasses.replace(foul, spelt=word)
    found = _of_word(published, core, word, context)
    message = f"That path keeps to the rules, and spells {word.upper()}. {found.message}"
    return dataclasses.replace(found, message=message, drawing=GridDrawing([path]), spelt=word)


def _of_word(
    published: PublishedGrid, core: PlayableGrid, word: str, context: Context
) -> Explanation:
    problem, verdict = obstacle(word, core.letters, core.mode, None), core.verdict(word)
    if problem and problem.answer == "not_letters":
        return dataclasses.replace(problem, remedy=verdict and Verdict.DISCARD)
    if verdict:
        accepted = _accepted(word, verdict, published, core, problem, context)
        # Today's lists never change the answer, only what is offered as its remedy.
        must_go = problem or may_be_withdrawn(word, core.mode, context)
        remedy = Verdict.BONUS if verdict is Verdict.LISTED else None
        return dataclasses.replace(accepted, remedy=Verdict.DISCARD if must_go else remedy)
    if problem:
        return problem
    logged = published.logged(word)
    if not logged:  # A word of the review was in the lexicon, even if that is now lost.
        lexicon = published.lexicon(published.lexicon_version)
        if cause := obstacle(word, core.letters, core.mode, lexicon):
            return _not_in_lexicon(cause, word, published, core, context)
    today = context.vocabulary.suggest(word, core.mode.audience, context.strictness)
    return dataclasses.replace(
        _discarded(word, core, logged, published.approval)
        if logged and logged.verdict is Verdict.DISCARD
        else _missing(word, logged, published, reason_to_omit(word, core.mode, context)),
        remedy=None if today.locked else Verdict.BONUS,
        drawing=GridDrawing(paths_of(word, core.letters)),
    )


def _not_in_lexicon(
    cause: Explanation, word: str, published: PublishedGrid, core: PlayableGrid, context: Context
) -> Explanation:
    assumed = ", which is assumed" * published.is_adopted
    found = cause.with_detail(f"It is not in the lexicon {published.lexicon_version}{assumed}.")
    if word in context.vocabulary.off_limits(core.mode.audience).trie:
        found = found.with_detail("It is barred from these boards in any case.")
        return dataclasses.replace(found, blame=Blame.CHOICE)
    if context.vocabulary.facts(word).can_offend:
        found = dataclasses.replace(found.with_detail("It can give offence."), blame=Blame.CHOICE)
    elif word in load_enable():
        found = dataclasses.replace(found.with_detail("The team removed it."), blame=Blame.CHOICE)
    elif is_real(word, context.vocabulary):
        found = dataclasses.replace(found, blame=Blame.LEXICON)
    return dataclasses.replace(found, remedy=Verdict.BONUS)


def _with_word_meant(
    found: Explanation, core: PlayableGrid, word: str, context: Context
) -> Explanation:
    if found.blame not in (Blame.PLAYER, Blame.NOT_A_WORD):
        return found
    accepted = {*core.listed, *core.bonus}
    meant = word_meant(word, accepted, core.mode.audience, context.vocabulary)
    if meant is None:
        return found
    cause = obstacle(meant, core.letters, core.mode, None)
    sequel = "It is accepted." if meant in accepted else "This puzzle does not accept that either."
    sequel = "That cannot be played on this board either." if cause else sequel
    message = f"{found.message} Did you mean {meant.upper()}? {sequel}"
    return dataclasses.replace(found, message=message, meant=meant)


def _route(path: Path, core: PlayableGrid) -> str:
    return "-".join(place(tile, core.mode.size) for tile in path)


def paths_of(word: str, letters: Letters) -> list[Path]:
    return solve(letters, Trie.of([word]), 1).get(word, [])


def _accepted(
    word: str,
    verdict: Verdict,
    published: PublishedGrid,
    core: PlayableGrid,
    problem: Explanation | None,
    context: Context,
) -> Explanation:
    shown = word.upper()
    if problem:
        message = f"{shown} is in this puzzle's lists, but cannot be played. That is our mistake."
        return Explanation(
            verdict.value, message, Blame.FILE, problem.message, drawing=problem.drawing
        )
    paths = paths_of(word, core.letters)
    routes = [_route(path, core) for path in paths]
    tiles = {core.letters[tile] for path in paths[:_PATHS_NAMED] for tile in path}
    others = len(paths) - _PATHS_NAMED
    more = f", or in {counted(others, 'other way')}" * (others > 0)
    logged = published.logged(word)
    reason = logged.reason if logged else ""
    us_spelling = context.vocabulary.facts(word).us_spelling
    parts = [
        f"{shown} is accepted as a {verdict} word.",
        f"Trace it {' or '.join(routes[:_PATHS_NAMED])}{more} {_KEY}.",
        _why_not_required(logged, core, us_spelling) if verdict is Verdict.BONUS else "",
        "Q is a tile by itself, so a U takes a tile of its own." * ("q" in tiles),
        *(f"{tile.upper()} is one tile." for tile in sorted(tiles) if len(tile) > 1),
        "If the game refused it, reload the game: it may have kept an older puzzle.",
    ]
    detail = f"{Blame.GAME.value}. " + f"The review says: {reason}." * bool(reason)
    message = " ".join(filter(None, parts))
    return Explanation(
        verdict.value, message, Blame.GAME, detail.strip(), drawing=GridDrawing(paths)
    )


def _why_not_required(logged: LoggedWord | None, core: PlayableGrid, us_spelling: str) -> str:
    code = logged and logged.reason_code
    if code == Reason.UK_SPELLING and us_spelling:
        usual = us_spelling.upper() + ", which is listed" * (us_spelling in core.listed)
        return f"It is the UK spelling of {usual}, so it scores but is not required."
    if code == Reason.NAME:
        return "It is mostly a name, so it scores but is not required."
    return "It scores, but is not required and does not move your progress."


def _missing(
    word: str, logged: LoggedWord | None, published: PublishedGrid, why_omitted: str
) -> Explanation:
    shown, detail = word.upper(), "The file lacks it, and no review explains that."
    # No player may be told that a slur should have counted.
    refusal = f"{shown} can be traced, but this puzzle does not accept it."
    if logged:
        detail = f"Its review has it as {logged.verdict}, so the file has been changed since."
        if why_omitted:
            return Explanation("missing_from_file", refusal, Blame.FILE, detail)
    elif why_omitted:
        return Explanation("missing_from_file", refusal, Blame.CHOICE, f"{detail} {why_omitted}")
    elif published.is_adopted:
        detail += " The puzzle was made before Handcap, so its lexicon is assumed."
    message = f"{shown} is a valid word on this board and should have counted. We are sorry."
    return Explanation("missing_from_file", message, Blame.FILE, detail)


def _discarded(word: str, core: PlayableGrid, logged: LoggedWord, approval: str) -> Explanation:
    is_by_rule = logged.source in ("lock", "suggestion")
    if is_by_rule and core.mode.audience is Audience.KIDS:
        why = "our puzzles for children accept only words screened as suitable for them"
    else:
        why = "it can give offence" if is_by_rule else "our editors chose to leave it out"
    if is_by_rule:
        who = f"by Handcap's word lists, on a board approved by {approval}"
    else:
        who = f"by {logged.by or approval}"
    return Explanation(
        "discarded",
        f"{word.upper()} can be traced, but this puzzle does not accept it: {why}.",
        Blame.CHOICE,
        f"Discarded {who}: {(logged.reason or 'no reason was given').rstrip('.')}.",
    )


def resembles(text: str, fingerprint: str) -> bool:
    """Whether a player's letters may be of this board: turned, jumbled, partial or slightly off."""
    letters = re.sub("[^a-z]", "", text.lower())
    size, fingerprint = size_of(tiles_in(fingerprint)), re.sub("[^a-z]", "", fingerprint)
    if not 0 < size * 2 <= len(letters) <= len(fingerprint):
        return False
    allowed = _TILES_MISREMEMBERED - (len(letters) < 16) if len(letters) == len(fingerprint) else 0
    return (Counter(letters) - Counter(fingerprint)).total() <= allowed
