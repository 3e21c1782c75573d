"""The edits that only some games have: moving words, changing letters, themes and repairs."""

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.games.abilities import Repair, Repairable, Themeable, WordEditable
from editor.games.models import DifficultyLabel, Model
from editor.games.protocol import UNREAD, Edit
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.messages.phrases import some_words

NO_REPAIR = "No small change of letters helps: the board has no such warning, or needs more."
_WHATEVER_THE_LETTERS = ("unchecked", "unvetted", UNREAD, "dead_tile", "no_date", "already_live")


def word_edits(desk: Desk, proposal_id: str) -> WordEditable:
    """The maker of a board's word edits. Raises Refused if its game has none."""
    game = desk.review(proposal_id).game
    if not isinstance(game, WordEditable):
        raise game.wrong_game()
    return game


def theme_edits(review: Review) -> Themeable[Model, Model]:
    """The maker of a board's theme edits. Raises Refused if its game has none."""
    if not isinstance(review.game, Themeable):
        raise review.game.wrong_game()
    return review.game


def wanted_difficulty(desk: Desk, review: Review) -> DifficultyLabel | None:
    return desk.settings.curve.week[review.date.weekday()] if review.date else None


def build_around(desk: Desk, review: Review, theme: Theme) -> Edit:
    return theme_edits(review).build_around(theme, wanted_difficulty(desk, review))


def costs(shown: Assessment) -> list[str]:
    """What speaks against a board's letters, for choosing between candidates."""
    return [check.message for check in shown.checks if check.code not in _WHATEVER_THE_LETTERS]


def can_repair(shown: Assessment) -> bool:
    game = shown.review.game
    return isinstance(game, Repairable) and game.needs_repair(shown.evaluation)


def repairs(shown: Assessment, only: int | None = None) -> list[Repair]:
    """The repairs on offer, the best first. `only` picks one of them, counting from 1."""
    game = shown.review.game
    found = game.repairs(shown.evaluation) if isinstance(game, Repairable) else []
    if only is not None and only > len(found):
        raise Refused("no_repair", f"There is no repair number {only}: {len(found)} are on offer.")
    return found if only is None else [found[only - 1]]


def repair_effect(repair: Repair, most: int = 8) -> str:
    lost, gained = (some_words(words, most) or "nothing" for words in (repair.lost, repair.gained))
    left = ", ".join(repair.remaining)
    return f"loses {lost}; gains {gained}." + f" Still warns of: {left}." * bool(left)
