"""The edits that only some games have: moving words, changing letters, themes and repairs."""

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.games.abilities import Repair, Repairable, Themeable, WordEditable
from editor.games.models import DifficultyLabel, Model
from editor.games.protocol import UNREAD, Edit
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.messages.phrases import some_words

NO_REPAIR = (
    "No repair was found. Either the board has no warning that new letters could clear, "
    "or a small change is not enough."
)
# Checks that are of no help in choosing one set of letters over another.
_IGNORED_IN_COSTS = ("unchecked", "unvetted", UNREAD, "dead_tile", "no_date", "already_live")


def word_edits(desk: Desk, proposal_id: str) -> WordEditable:
    """The board's game, for making word edits. Raises Refused if it has no such edits."""
    game = desk.review(proposal_id).game
    if not isinstance(game, WordEditable):
        raise game.wrong_game()
    return game


def theme_edits(review: Review) -> Themeable[Model, Model]:
    """The board's game, for making theme edits. Raises Refused if it has no themes."""
    if not isinstance(review.game, Themeable):
        raise review.game.wrong_game()
    return review.game


def wanted_difficulty(desk: Desk, review: Review) -> DifficultyLabel | None:
    return desk.settings.curve.week[review.date.weekday()] if review.date else None


def build_around(desk: Desk, review: Review, theme: Theme) -> Edit:
    return theme_edits(review).build_around(theme, wanted_difficulty(desk, review))


def drawbacks(shown: Assessment) -> list[str]:
    """The drawbacks of a board's letters, to show when choosing between candidate boards."""
    return [check.message for check in shown.checks if check.code not in _IGNORED_IN_COSTS]


def can_repair(shown: Assessment) -> bool:
    game = shown.review.game
    return isinstance(game, Repairable) and game.needs_repair(shown.evaluation)


def repairs(shown: Assessment, only: int | None = None) -> list[Repair]:
    """The repairs on offer, the best first. `only` picks one of them, counting from 1."""
    game = shown.review.game
    offered = game.repairs(shown.evaluation) if isinstance(game, Repairable) else []
    if only is None:
        return offered
    if only > len(offered):
        raise Refused(
            "no_repair", f"There is no repair number {only}: {len(offered)} are on offer."
        )
    return [offered[only - 1]]


def repair_effect(repair: Repair, most: int = 8) -> str:
    """Describes a repair, naming up to `most` of the words that it loses and that it gains."""
    lost = some_words(repair.lost, most) or "nothing"
    gained = some_words(repair.gained, most) or "nothing"
    effect = f"loses {lost}; gains {gained}."
    if repair.remaining:
        effect += f" Still warns of: {', '.join(repair.remaining)}."
    return effect
