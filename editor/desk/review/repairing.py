"""The repairs on offer for a board, in words."""

from editor.desk.core.review import Assessment
from editor.errors import Refused
from editor.games.protocol import Repair
from editor.phrases import some_words

NOTHING = "No small change of letters helps: the board has no such warning, or needs more."


def can_repair(shown: Assessment) -> bool:
    return bool(getattr(shown.evaluation, "flaws", ()))


def offers(shown: Assessment, only: int | None = None) -> list[Repair]:
    """The best first. `only` picks one of them, counting from 1."""
    found = shown.review.game.repairs(shown.evaluation)
    if only is not None and only > len(found):
        raise Refused("no_repair", f"There is no repair number {only}: {len(found)} are on offer.")
    return found if only is None else [found[only - 1]]


def effect(repair: Repair, most: int = 8) -> str:
    lost, gained = (some_words(repair.report[key], most) or "nothing" for key in ("lost", "gained"))
    left = ", ".join(repair.report.get("remaining", ()))
    return f"loses {lost}; gains {gained}." + f" Still warns of: {left}." * bool(left)
