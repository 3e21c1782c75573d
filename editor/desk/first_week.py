"""The week of boards that the window generates, unasked, in a new workspace.

They are there to try Handcap on, so they give way if a game is then moved in. Their IDs are kept in
the person's preferences, which tells them from any board that someone asked for.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.store.preferences import load_preferences, update_preferences
from editor.store.puzzles import Slot


def remember(root: Path, ids: Sequence[str]) -> None:
    """Notes the first week's boards. Those of workspaces that are no longer recent are dropped."""
    preferences = load_preferences()
    kept = {k: v for k, v in preferences.first_weeks.items() if k in preferences.recent}
    update_preferences(first_weeks=kept | {str(root): list(ids)})


def give_way(desk: Desk, slots: Collection[Slot]) -> int:
    """Removes untouched boards of the first week before an adoption, and returns how many.

    If the workspace holds nothing else they all go, and it is new again. Otherwise the team has
    begun to work on that week, and only the boards in the archive's `slots` go.
    """
    ids = load_preferences().first_weeks.get(str(desk.workspace.root))
    if not ids:
        return 0
    with desk.exclusively():
        queued = [review for review in desk.reviews.values() if review.id in ids]
        spare = [review for review in queued if review == Review.untouched(review.proposal)]
        if desk.records.latest or len(spare) < len(desk.reviews):
            spare = [review for review in spare if (review.date, review.mode) in slots]
        for review in spare:
            desk.queue.remove(review.proposal.file)
    return len(spare)
