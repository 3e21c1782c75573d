"""Explains why a published grid accepts or refuses a word, or a player's own path.

The answer comes from the puzzle's file, the word list that it was approved with, and its review.
Today's word lists never change the answer; they only affect the blame, the wording and the remedy.
"""

import dataclasses
import re
from collections import Counter

from editor.games.context import Context
from editor.games.grid.amending import may_be_withdrawn
from editor.games.grid.entries import VerdictSource
from editor.games.grid.formats import LoggedWord, PlayableGrid
from editor.games.grid.published import PublishedGrid, shipped_mode
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, Path, board_in, place, size_of, spelt, tiles_in
from editor.games.grid.tracer import (
    GridDrawing,
    broken_rule_in,
    obstacle,
    read_path,
    spelling_obstacle,
)
from editor.games.grid.verifying import reason_to_omit
from editor.games.published import Blame, Explanation
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.words.lexicon import Lexicon, load_enable
from editor.words.reasons import Reason
from editor.words.spelling import is_real, word_meant
from editor.words.suggester import is_off_limits
from editor.words.trie import Trie
from editor.words.verdict import Audience, Verdict

_TILE_NAMES = "(A1 is the top left tile, B1 the next along)"
_PATHS_NAMED = 3
_LETTERS_OF_A_LARGER_BOARD = 16  # A player may misremember two of its letters, and otherwise one.


def explain(published: PublishedGrid, text: str, context: Context) -> Explanation:
    """Explains a word, or a player's own path."""
    text = text.strip().lower()
    try:
        grid = published.core
        damage = ""
    except BadInput as error:
        grid = _salvage(published, error)
        damage = f"The puzzle's file is damaged. {error.message}"
    if not grid.letters:
        return _from_the_lists_alone(grid, text).with_detail(damage)
    if path := read_path(text, grid.mode.size):
        return _explain_path(published, grid, path, context).with_detail(damage)
    explanation = _explain_word(published, grid, text, context)
    return _with_word_meant(explanation, grid, text, context).with_detail(damage)


def _salvage(published: PublishedGrid, error: BadInput) -> PlayableGrid:
    """What can be read of a file whose letters make a board of the wrong size, or no board."""
    mode = shipped_mode(published.fields)
    if mode is None:
        raise error
    words = published.words.items()
    listed = [word for word, verdict in words if verdict is Verdict.LISTED]
    bonus = [word for word, verdict in words if verdict is Verdict.BONUS]
    letters = board_in(published.fields.get("letters"), mode.tiles) or ()
    mode = dataclasses.replace(mode, size=size_of(letters) or mode.size)
    return PlayableGrid(mode, letters, listed, bonus, published.featured)


def _from_the_lists_alone(grid: PlayableGrid, word: str) -> Explanation:
    verdict, shown = grid.verdict(word), word.upper()
    if not verdict and (cause := spelling_obstacle(word, grid.mode)):
        return cause
    held = f"is a {verdict} word of this puzzle" if verdict else "is not among this puzzle's words"
    message = f"{shown} {held}. Our copy of its board is faulty, so we cannot check the path."
    return Explanation(verdict.value if verdict else "not_accepted", message, Blame.FILE)


def _explain_path(
    published: PublishedGrid, grid: PlayableGrid, path: Path, context: Context
) -> Explanation:
    broken_rule = broken_rule_in(path, grid.letters)
    if max(path) >= len(grid.letters):
        assert broken_rule is not None
        return broken_rule
    word = spelt(path, grid.letters)
    if broken_rule:
        if grid.verdict(word) and (paths := paths_of(word, grid.letters)):
            other = f"{word.upper()} does count, traced {_route(paths[0], grid)} {_TILE_NAMES}."
            broken_rule = dataclasses.replace(broken_rule, message=f"{broken_rule.message} {other}")
        return dataclasses.replace(broken_rule, spelt=word)
    explanation = _explain_word(published, grid, word, context)
    message = f"That path keeps to the rules, and spells {word.upper()}. {explanation.message}"
    return dataclasses.replace(
        explanation, message=message, drawing=GridDrawing([path]), spelt=word
    )


def _explain_word(
    published: PublishedGrid, grid: PlayableGrid, word: str, context: Context
) -> Explanation:
    problem, verdict = obstacle(word, grid.letters, grid.mode, None), grid.verdict(word)
    if problem and problem.answer == "not_letters":
        return dataclasses.replace(problem, remedy=Verdict.DISCARD if verdict else None)
    if verdict:
        remedy = None
        if problem or may_be_withdrawn(word, grid.mode, context):
            remedy = Verdict.DISCARD
        elif verdict is Verdict.LISTED:
            remedy = Verdict.BONUS
        accepted = _accepted(word, verdict, published, grid, problem, context)
        return dataclasses.replace(accepted, remedy=remedy)
    if problem:
        return problem
    logged = published.logged(word)
    # A word in the review's log was in the word list, so the list is not needed (it may be lost).
    if not logged:
        lexicon = published.lexicon(published.lexicon_version)
        if cause := obstacle(word, grid.letters, grid.mode, lexicon):
            return _not_in_lexicon(cause, word, lexicon, published, grid, context)
    if logged and logged.verdict is Verdict.DISCARD:
        refusal = _discarded(word, grid, logged, published.approval)
    else:
        refusal = _missing(word, logged, published, reason_to_omit(word, grid.mode, context))
    today = context.vocabulary.suggest(word, grid.mode.audience, context.strictness)
    return dataclasses.replace(
        refusal,
        remedy=None if today.locked else Verdict.BONUS,
        drawing=GridDrawing(paths_of(word, grid.letters)),
    )


def _not_in_lexicon(
    cause: Explanation,
    word: str,
    lexicon: Lexicon,
    published: PublishedGrid,
    grid: PlayableGrid,
    context: Context,
) -> Explanation:
    """Adds to `cause` whether the word is missing from the list on purpose, and the remedy."""
    assumed = ", which this puzzle is assumed to use" if published.is_adopted else ""
    explanation = cause.with_detail(f"It is not in {lexicon.description}{assumed}.")
    if is_off_limits(context.vocabulary.facts(word), grid.mode.audience):
        explanation = explanation.with_detail("It is barred from these boards in any case.")
        return dataclasses.replace(explanation, blame=Blame.CHOICE)
    if context.vocabulary.facts(word).can_offend:
        explanation = dataclasses.replace(
            explanation.with_detail("It can give offence."), blame=Blame.CHOICE
        )
    elif word in load_enable():
        explanation = dataclasses.replace(
            explanation.with_detail("The team removed it."), blame=Blame.CHOICE
        )
    elif is_real(word, context.vocabulary):
        explanation = dataclasses.replace(explanation, blame=Blame.LEXICON)
    return dataclasses.replace(explanation, remedy=Verdict.BONUS)


def _with_word_meant(
    explanation: Explanation, grid: PlayableGrid, word: str, context: Context
) -> Explanation:
    """Adds "Did you mean…?" if a refused word looks like a misspelling of another."""
    if explanation.blame not in (Blame.PLAYER, Blame.NOT_A_WORD):
        return explanation
    accepted = {*grid.listed, *grid.bonus}
    meant = word_meant(word, accepted, grid.mode.audience, context.vocabulary)
    if meant is None:
        return explanation
    if obstacle(meant, grid.letters, grid.mode, None):
        sequel = "That cannot be played on this board either."
    elif meant in accepted:
        sequel = "It is accepted."
    else:
        sequel = "This puzzle does not accept that either."
    message = f"{explanation.message} Did you mean {meant.upper()}? {sequel}"
    return dataclasses.replace(explanation, message=message, meant=meant)


def _route(path: Path, grid: PlayableGrid) -> str:
    return "-".join(place(tile, grid.mode.size) for tile in path)


def paths_of(word: str, letters: Letters) -> list[Path]:
    return solve(letters, Trie.of([word]), 1).get(word, [])


def _accepted(
    word: str,
    verdict: Verdict,
    published: PublishedGrid,
    grid: PlayableGrid,
    problem: Explanation | None,
    context: Context,
) -> Explanation:
    """Explains a word of the puzzle's lists. `problem` is why it cannot be played, if so."""
    shown = word.upper()
    if problem:
        message = f"{shown} is in this puzzle's lists, but cannot be played. That is our mistake."
        return Explanation(
            verdict.value, message, Blame.FILE, problem.message, drawing=problem.drawing
        )
    paths = paths_of(word, grid.letters)
    routes = [_route(path, grid) for path in paths]
    tiles = {grid.letters[tile] for path in paths[:_PATHS_NAMED] for tile in path}
    others = len(paths) - _PATHS_NAMED
    more = f", or in {counted(others, 'other way')}" if others > 0 else ""
    logged = published.logged(word)
    sentences = [
        f"{shown} is accepted as a {verdict} word.",
        f"Trace it {' or '.join(routes[:_PATHS_NAMED])}{more} {_TILE_NAMES}.",
    ]
    if verdict is Verdict.BONUS:
        us_spelling = context.vocabulary.facts(word).us_spelling
        sentences.append(_why_not_required(logged, grid, us_spelling))
    if "q" in tiles:
        sentences.append("Q is a tile by itself, so a U takes a tile of its own.")
    sentences += [f"{tile.upper()} is one tile." for tile in sorted(tiles) if len(tile) > 1]
    sentences.append("If the game refused it, reload the game: it may have kept an older puzzle.")
    detail = f"{Blame.GAME.value}."
    if logged and logged.reason:
        detail += f" The reason given was: {logged.reason}."
    message = " ".join(sentences)
    return Explanation(verdict.value, message, Blame.GAME, detail, drawing=GridDrawing(paths))


def _why_not_required(logged: LoggedWord | None, grid: PlayableGrid, us_spelling: str) -> str:
    code = logged.reason_code if logged else None
    if code == Reason.UK_SPELLING and us_spelling:
        usual = us_spelling.upper()
        if us_spelling in grid.listed:
            usual += ", which is listed"
        return f"It is the UK spelling of {usual}, so it scores but is not required."
    if code == Reason.NAME:
        return "It is mostly a name, so it scores but is not required."
    return "It scores, but is not required and does not move your progress."


def _missing(
    word: str, logged: LoggedWord | None, published: PublishedGrid, why_omitted: str
) -> Explanation:
    """Explains a valid word that the file lacks although no review discarded it."""
    shown = word.upper()
    detail = "The file lacks it, and no review explains that."
    # No player may be told that a slur should have counted.
    refusal = f"{shown} can be traced, but this puzzle does not accept it."
    if word in published.refused:
        detail = "The game's own file has it among the words that it refuses."
        return Explanation("discarded", refusal, Blame.CHOICE, detail)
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


def _discarded(word: str, grid: PlayableGrid, logged: LoggedWord, approval: str) -> Explanation:
    is_automatic = logged.source in (VerdictSource.LOCK, VerdictSource.SUGGESTION)
    if not is_automatic or logged.reason_code == Reason.LEFT_OUT:
        why = "our editors chose to leave it out"
    elif logged.reason_code == Reason.MISTAKE:
        why = "our puzzles for children accept only the spellings that are taught at school"
    elif grid.mode.audience is Audience.KIDS:
        why = "our puzzles for children accept only words screened as suitable for them"
    else:
        why = "it can give offence"
    if is_automatic:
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
    """Whether the letters that a player recalls may be those of this board, in any order.

    They must give at least two rows' worth. Only if they give all of them may some be wrong.
    """
    recalled = re.sub("[^a-z]", "", text.lower())
    on_board = re.sub("[^a-z]", "", fingerprint)
    size = size_of(tiles_in(fingerprint))
    if not 0 < size * 2 <= len(recalled) <= len(on_board):
        return False
    mistakes = (Counter(recalled) - Counter(on_board)).total()
    if len(recalled) < len(on_board):
        return mistakes == 0
    return mistakes <= (2 if len(on_board) >= _LETTERS_OF_A_LARGER_BOARD else 1)
