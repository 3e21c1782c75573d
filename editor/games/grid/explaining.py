"""Why a published grid takes or refuses a word: by its file, its pinned lexicon and its review."""

import dataclasses
import re
from collections import Counter

from editor.games.grid.amending import may_be_withdrawn
from editor.games.grid.formats import LoggedWord
from editor.games.grid.published import Core, PublishedGrid
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, Path, place, size_of, tiles_in
from editor.games.grid.tracer import GridDrawing, obstacle
from editor.games.protocol import Context
from editor.games.published import Blame, Explanation
from editor.phrases import counted
from editor.words.suggester import Reason, Suggestion
from editor.words.trie import Trie
from editor.words.verdict import Audience, Verdict

_PATHS_NAMED = 3
_TILES_MISREMEMBERED = 2


def explain(published: PublishedGrid, text: str, context: Context) -> Explanation:
    core, word = published.core, text.strip().lower()
    problem = obstacle(word, core.letters, core.mode, None)
    if problem and problem.answer == "not_letters":
        return problem
    if verdict := core.verdict(word):
        accepted = _accepted(word, verdict, published, problem, context)
        # Today's lists never change the answer, only what is offered as its remedy.
        is_offensive = may_be_withdrawn(word, core.mode, context)
        remedy = Verdict.BONUS if verdict is Verdict.LISTED else None
        return dataclasses.replace(accepted, remedy=Verdict.DISCARD if is_offensive else remedy)
    if problem:
        return problem
    version = published.lexicon_version
    if cause := obstacle(word, core.letters, core.mode, published.lexicon(version)):
        assumed = ", which is assumed" * published.is_adopted
        return dataclasses.replace(cause, detail=f"It is not in the lexicon {version}{assumed}.")
    today = context.vocabulary.suggest(word, core.mode.audience, context.strictness)
    logged = published.logged(word)
    return dataclasses.replace(
        _discarded(word, core, logged, published.approval)
        if logged and logged.verdict is Verdict.DISCARD
        else _missing(word, logged, published, today),
        remedy=None if today.locked else Verdict.BONUS,
        drawing=GridDrawing(paths_of(word, core.letters)),
    )


def paths_of(word: str, letters: Letters) -> list[Path]:
    return solve(letters, Trie.of([word]), 1).get(word, [])


def _accepted(
    word: str,
    verdict: Verdict,
    published: PublishedGrid,
    problem: Explanation | None,
    context: Context,
) -> Explanation:
    core, shown = published.core, word.upper()
    if problem:
        message = f"{shown} is in this puzzle's lists, but cannot be played. That is our mistake."
        return Explanation(
            verdict.value, message, Blame.FILE, problem.message, drawing=problem.drawing
        )
    paths = paths_of(word, core.letters)
    routes = ["-".join(place(tile, core.mode.size) for tile in path) for path in paths]
    tiles = {core.letters[tile] for path in paths[:_PATHS_NAMED] for tile in path}
    others = len(paths) - _PATHS_NAMED
    more = f", or in {counted(others, 'other way')}" * (others > 0)
    logged = published.logged(word)
    reason = logged.reason if logged else ""
    us_spelling = context.vocabulary.facts(word).us_spelling
    parts = [
        f"{shown} is accepted as a {verdict} word.",
        f"Trace it {' or '.join(routes[:_PATHS_NAMED])}{more} "
        "(A1 is the top left tile, B1 the next along).",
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


def _why_not_required(logged: LoggedWord | None, core: Core, us_spelling: str) -> str:
    code = logged and logged.reason_code
    if code == Reason.UK_SPELLING and us_spelling:
        usual = us_spelling.upper() + ", which is listed" * (us_spelling in core.listed)
        return f"It is the UK spelling of {usual}, so it scores but is not required."
    if code == Reason.NAME:
        return "It is mostly a name, so it scores but is not required."
    return "It scores, but is not required and does not move your progress."


def _missing(
    word: str, logged: LoggedWord | None, published: PublishedGrid, today: Suggestion
) -> Explanation:
    shown, detail = word.upper(), "The file lacks it, and no review explains that."
    if logged:
        detail = f"Its review has it as {logged.verdict}, so the file has been changed since."
    elif today.verdict is Verdict.DISCARD:
        # The answer stands, but no player may be told that a slur should have counted.
        message = f"{shown} can be traced, but this puzzle does not accept it."
        detail += f" Handcap would leave it out too ({today.reason})."
        return Explanation("missing_from_file", message, Blame.CHOICE, detail)
    elif published.is_adopted:
        detail += " The puzzle was made before Handcap, so its lexicon is assumed."
    message = f"{shown} is a valid word on this board and should have counted. We are sorry."
    return Explanation("missing_from_file", message, Blame.FILE, detail)


def _discarded(word: str, core: Core, logged: LoggedWord, approval: str) -> Explanation:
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
