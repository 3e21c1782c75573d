"""Finds the changes of one or two tiles that clear a board's warnings, or lose given words."""

from collections.abc import Collection, Sequence

from editor.games.abilities import Repair
from editor.games.grid.brief import Brief, words_to_avoid
from editor.games.grid.edits import Rebuild
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.finding import Evaluate, small_changes
from editor.games.grid.offers import OFFERED, Offer
from editor.games.grid.theming import require_avoidable
from editor.games.grid.tiles import Letters, changes_between, json_rows
from editor.games.grid.tracer import is_on_board, obstacle
from editor.games.models import DifficultyLabel
from editor.games.protocol import Check, Level
from editor.messages.errors import Refused
from editor.messages.phrases import quoted
from editor.words.verdict import Verdict

_MOST_UNVETTED = 3  # families; a board with more is for the producer to read
# The warnings that name words, and that the table of targets knows nothing of.
_BLAMING = ("repeat", "split_family")


def troubles(board: GridEvaluation) -> list[Check]:
    """What a repair sets out to clear: the flaws, and unvetted words if there are few."""
    families = {board.entries[word].facts.base for word in board.unvetted}
    is_near = len(families) <= _MOST_UNVETTED and set(board.unvetted).isdisjoint(board.theme_words)
    return [*board.flaws, *(c for c in board.checks if c.code == "unvetted" and is_near)]


def repairs(board: GridEvaluation, lose: Sequence[str] = ()) -> list[Repair]:
    """The repairs, the best first. Raises Refused for a word that cannot be lost."""
    words = words_to_avoid(lose)
    for word in words:
        if not is_on_board(word, board.letters):
            cause = obstacle(word, board.letters, board.mode, None)
            message = f"{quoted(word)} cannot be traced on this board as it is."
            raise Refused("outside_pool", f"{message} {cause.message}" if cause else message)
        if word in board.theme_words:
            message = f"{word.upper()} is in the board's theme. Take it out of the theme first."
            raise Refused("theme_word", message)
        require_avoidable(word, board.theme_words)
    if not (words or troubles(board)):
        return []

    def evaluate(letters: Letters) -> GridEvaluation:
        return board.with_work(Rebuild(letters, board.theme).apply(board).work)

    brief = brief_for_changing(board, avoided=words)
    before = Offer(board, brief)
    return [_as_repair(before, after) for after in best_changes(board, brief, evaluate)]


def brief_for_changing(
    board: GridEvaluation, difficulty: DifficultyLabel | None = None, avoided: tuple[str, ...] = ()
) -> Brief:
    """A brief for keeping what is good in a board. `difficulty` is what its day wants."""
    blamed = [word for check in board.flaws if check.code in _BLAMING for word in check.words]
    featured = [board.word_of_the_day] if board.word_of_the_day else []
    is_nearly_vetted = any(check.code == "unvetted" for check in troubles(board))
    return Brief(
        board.mode,
        board.date,
        board.context,
        # Two tiles will seldom bring a board onto the curve, but they should not take it off.
        difficulty if difficulty == board.difficulty.label else None,
        board.theme.having(board.theme_words),
        avoided,
        kept=(*board.words(Verdict.LISTED), *featured),
        blamed=tuple(blamed),
        verdicts=board.settled_verdicts,
        must_be_vetted=is_nearly_vetted or not board.unvetted,
    )


def best_changes(
    board: GridEvaluation,
    brief: Brief,
    evaluate: Evaluate,
    locked: Collection[int] = (),
    mend: int | None = None,
) -> list[Offer]:
    """Up to five changes, the best first. None loses a word of the theme.

    If none clears every trouble, those that clear every warning; or else some, adding none.
    """

    def left_on(after: GridEvaluation) -> set[str]:
        is_held_up = brief.must_be_vetted and bool(after.unvetted)
        return {check.code for check in after.flaws} | ({"unvetted"} if is_held_up else set())

    offers = small_changes(
        brief, board.letters, evaluate, lambda after: not left_on(after), locked, mend
    )
    codes = {check.code for check in troubles(board)}
    tiers = [
        [offer for offer in offers if not left_on(offer.board)],
        [offer for offer in offers if _warnings(board) and not _warnings(offer.board)],
        [offer for offer in offers if left_on(offer.board) < codes],
        # A short list can be accepted, and an unvetted word cannot.
        [offer for offer in offers if "unvetted" in codes and left_on(offer.board) == {"band"}],
    ]
    if brief.avoided or mend is not None:  # The change was asked for, so offer what there is.
        tiers = [sorted(offers, key=lambda offer: (len(left_on(offer.board)), not offer.is_fit))]
    return next(filter(None, tiers), [])[:OFFERED]


def _warnings(board: GridEvaluation) -> list[str]:
    return sorted({check.code for check in board.flaws if check.level is Level.WARNING})


def _as_repair(before: Offer, after: Offer) -> Repair:
    board = after.board
    had, has = (set(offer.board.words(Verdict.LISTED)) for offer in (before, after))
    return Repair(
        edit=Rebuild(board.letters, board.theme),
        summary=changes_between(before.board.letters, board.letters),
        letters=json_rows(board.letters, board.mode),
        lost=sorted(had - has),
        gained=sorted(has - had),
        remaining=[*_warnings(board), *(["unvetted"] if board.unvetted else [])],
        notes=[*after.repairs(before), *after.losses(before), *after.messages],
    )
