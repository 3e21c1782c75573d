"""The edits that only some games have: moving words, changing letters, themes and repairs."""

from collections.abc import Sequence

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.proposals.surroundings import Surroundings
from editor.games.abilities import Repair, Repairable, Themeable, WordEditable
from editor.games.models import DifficultyLabel, Model
from editor.games.protocol import Edit, Evaluation
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.messages.phrases import some_words

NO_REPAIR = (
    "No repair was found. Either the board has no warning that new letters could clear, "
    "or a change of two tiles is not enough."
)


def word_edits(desk: Desk, proposal_id: str) -> WordEditable:
    """The board's game, for making word edits. Raises Refused if it has no such edits."""
    game = desk.review(proposal_id).game
    if not isinstance(game, WordEditable):
        raise game.wrong_game()
    return game


def theme_edits(review: Review) -> Themeable[Model, Model, Evaluation]:
    """The board's game, for making theme edits. Raises Refused if it has no themes."""
    if not isinstance(review.game, Themeable):
        raise review.game.wrong_game()
    return review.game


def wanted_difficulty(desk: Desk, review: Review) -> DifficultyLabel | None:
    return desk.settings.curve.week[review.date.weekday()] if review.date else None


def build_around(desk: Desk, review: Review, theme: Theme) -> Edit:
    """The edit that gives a board new letters, which hold all of a theme. Raises Refused."""
    game = theme_edits(review)
    theme = theme.replacing(review.theme)
    for word in theme.words:
        if fault := game.misfit(word, review.mode, desk.context):
            raise Refused("words_do_not_fit", fault)
    context = Surroundings(desk, [(review.date, review.mode)], [review.id]).context
    difficulty = wanted_difficulty(desk, review)
    return game.build_around(desk.evaluate(review), theme, difficulty, context, whole=True)


def repairs(shown: Assessment, lose: Sequence[str] = (), only: int | None = None) -> list[Repair]:
    """The repairs on offer, the best first. `only` picks one of them, counting from 1."""
    game = shown.review.game
    if lose and not isinstance(game, Repairable):
        raise game.wrong_game()
    offered = game.repairs(shown.evaluation, lose) if isinstance(game, Repairable) else []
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
    return " ".join([f"loses {lost}; gains {gained}.", *repair.notes])
