"""Finds what the Kids producer's marks have broken on a board, and a way to mend it."""

from collections.abc import Iterator
from dataclasses import replace

from editor.games.abilities import Mending
from editor.games.context import Context
from editor.games.grid import generator
from editor.games.grid.edits import GridEdit, Rebuild, ResetWords
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.repair import best_changes, brief_for_changing
from editor.games.grid.targets import REPAIR_IT
from editor.games.grid.theming import hidden_offence, misfit
from editor.games.grid.tiles import Letters, changes_between, on_one_line
from editor.games.grid.word_kinds import Kind
from editor.games.protocol import Check, Request
from editor.games.themes import NO_THEME
from editor.words.facts import Mark
from editor.words.reasons import Reason
from editor.words.verdict import Verdict
from editor.words.vocabulary import load_vocabulary

_ABOUT_WORDS = ("offensive_path", "not_for_kids", "theme_word")
_OF_A_SHORT_LIST = ("no_listed", "nasty_q")
_OFF_LIMITS = Kind.BLOCKED | Kind.NOT_FOR_KIDS


def breakages(board: GridEvaluation) -> list[str]:
    """A sentence on each warning or error that is due to a mark, or to a word that is off limits.

    Any other is for the editor who typed or changed the board.
    """
    if not board.mode.is_for_kids:
        return []
    marked = {w for w, entry in board.entries.items() if entry.facts.mark not in (None, Mark.FINE)}
    unwanted = marked | {word for word, kinds in board.pool.kinds.items() if kinds & _OFF_LIMITS}
    # A board that was made for fluent readers is as good as marked, once its mode is made early.
    beyond = sum(entry.code is Reason.FOR_FLUENT_READERS for entry in board.having(Verdict.BONUS))
    is_short_by_level = board.listed_count < board.band.low <= board.listed_count + beyond
    has_lost_words = is_short_by_level or any(_would_be_listed(word, board) for word in marked)

    def is_a_breakage(check: Check) -> bool:
        if check.code in _ABOUT_WORDS:
            return not unwanted.isdisjoint(check.words)
        is_too_short = check.code == "band" and board.listed_count < board.band.low
        return has_lost_words and (is_too_short or check.code in _OF_A_SHORT_LIST)

    broken = filter(is_a_breakage, board.checks)
    return [check.message.removesuffix(REPAIR_IT).strip() for check in broken]


def _would_be_listed(word: str, board: GridEvaluation) -> bool:
    """Whether the board would list a word, but for its mark."""
    if word in board.theme.words or board.entries[word].facts.school:
        return True
    mode, strictness = board.mode, board.context.strictness
    unmarked = load_vocabulary().suggest(word, mode.audience, strictness, mode.reading_level)
    return unmarked.verdict is Verdict.LISTED


def mend(board: GridEvaluation, request: Request, context: Context) -> Mending | None:
    """The edits that leave a board unbroken, or None if none were found.

    `request` is for a new board in its place, and `context` has the queued boards in its history.
    """
    first = list(_following_the_marks(board))
    for edit in first:
        board = board.with_work(edit.apply(board).work)
    if not breakages(board):
        return Mending(first, is_new=False, summary="Keeps its letters, and follows the marks")
    for rebuild, is_new in _rebuilds(board, request, context):
        if not breakages(board.with_work(rebuild.apply(board).work)):
            if is_new:
                summary = f"New letters: {on_one_line(rebuild.letters)}"
            else:
                summary = f"Changes {changes_between(board.letters, rebuild.letters)}"
            return Mending([*first, rebuild], is_new, summary)
    return None


def _following_the_marks(board: GridEvaluation) -> Iterator[GridEdit]:
    """The edits that stop a move, the cap or the theme from asking for a word that is kept off."""
    if too_hard := [entry.word for entry in board.listed if entry.facts.mark is Mark.TOO_HARD]:
        yield ResetWords(too_hard)
    mode, context = board.mode, board.context
    kept = [
        word
        for word in board.theme.words
        if not (misfit(word, mode, context) or hidden_offence(word, mode, context))
    ]
    if len(kept) < len(board.theme.words):
        yield Rebuild(board.letters, board.theme.having(kept))


def _rebuilds(
    board: GridEvaluation, request: Request, context: Context
) -> Iterator[tuple[Rebuild, bool]]:
    """Other letters for a board, the most welcome first, each with whether they are all new.

    A repair comes first if it is as good as a generated board has to be, since it keeps most of the
    words that have been read. A themed board need only be free of offence, as when it was made.
    """

    def evaluate(letters: Letters) -> GridEvaluation:
        return board.with_work(Rebuild(letters, board.theme).apply(board).work, context)

    brief = brief_for_changing(evaluate(board.letters), request.difficulty)
    repairs = best_changes(board, brief, evaluate)
    for offer in repairs:
        if offer.is_fit or (board.theme and offer.is_usable and not offer.board.flaws):
            yield Rebuild(offer.board.letters, board.theme), False
    request = replace(request, theme=board.theme)
    if proposal := generator.propose(request, context):
        yield Rebuild(proposal.tiles, proposal.built_around or NO_THEME), True
    for offer in repairs:
        if not offer.board.flaws:
            yield Rebuild(offer.board.letters, board.theme), False
