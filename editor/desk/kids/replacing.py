"""Repairs or replaces, in one step, every queued Kids board that the marks have broken.

Each board keeps its ID and its proposal, and gets its new letters as an edit. So nothing is lost,
and one undo takes the whole step back.
"""

import datetime as dt
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.proposals.proposing import request_for
from editor.desk.proposals.surroundings import Surroundings, as_queued
from editor.desk.review.clean_boards import LeftInQueue, why_not_free
from editor.desk.schedule.planning import DayChange
from editor.games.abilities import Mendable, Mending
from editor.games.context import Context
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import Refused
from editor.messages.phrases import counted, full_day, some_words
from editor.store.settings import own_seed
from editor.words.verdict import Audience

_NOTHING_FOUND = "No good board was found in its place. Open it on the bench, or reject it."
_MOST_WORDS_NAMED = 30


class Replaced(NamedTuple):
    before: Review
    after: Review
    title: str
    why: str
    mending: Mending
    to_read: tuple[str, ...]  # the words that it adds to the producer's list

    def report(self) -> JsonObject:
        return {
            "id": self.before.id,
            "by": self.after.id,
            "how": "replaced" if self.mending.is_new else "repaired",
            "why": self.why,
            "message": self.message,
            "to_read": self.to_read,
        }

    @property
    def message(self) -> str:
        sentences = [f"{self.mending.summary}."]
        if lost := [word for word in self.before.theme.words if word not in self.after.theme.words]:
            sentences.append(f"Its theme loses {some_words(lost, _MOST_WORDS_NAMED)}.")
        if self.to_read:
            sentences.append(f"To read: {some_words(self.to_read, _MOST_WORDS_NAMED)}.")
        return " ".join(sentences)

    def describe(self) -> str:
        return f"{self.title}. {self.why}\n{self.message}"


class Replacements(NamedTuple):
    """What the step would do. Nothing is saved until `change` is given to `planning.apply`."""

    replaced: list[Replaced]
    left: list[LeftInQueue]

    @property
    def summary(self) -> str:
        if not (self.replaced or self.left):
            return "The marks have broken no queued Kids board."
        new = sum(board.mending.is_new for board in self.replaced)
        to_read = {word for board in self.replaced for word in board.to_read}
        summary = (
            f"{counted(len(self.replaced) - new, 'board')} repaired and {new:,} replaced, "
            f"with {counted(len(to_read), 'new word')} to read."
        )
        return f"{summary} {len(self.left):,} still broken." if self.left else summary

    @property
    def change(self) -> DayChange:
        before = tuple(board.before for board in self.replaced)
        after = tuple(board.after for board in self.replaced)
        return DayChange({}, {}, before, after, self.summary)

    def report(self) -> JsonObject:
        return {
            "replaced": [board.report() for board in self.replaced],
            "left": [board._asdict() for board in self.left],
        }

    def describe(self) -> list[str]:
        """A paragraph on each broken board."""
        left = (f"{board.id} stays as it is. {board.why}" for board in self.left)
        return [*(board.describe() for board in self.replaced), *left]


def breakages(shown: Assessment) -> list[str]:
    game = shown.review.game
    return game.breakages(shown.evaluation) if isinstance(game, Mendable) else []


def queued_kids_boards(desk: Desk, start: dt.date | None, end: dt.date | None) -> list[Review]:
    """In date order. An undated board may land on any day, so it is in every range."""
    boards = [
        review
        for review in desk.reviews.values()
        if desk.catalog.modes[review.mode].audience is Audience.KIDS
        and (not review.date or (start or dt.date.min) <= review.date <= (end or dt.date.max))
    ]
    return sorted(boards, key=lambda review: (review.date or dt.date.max, review.id))


def find(
    desk: Desk,
    start: dt.date | None = None,
    end: dt.date | None = None,
    progress: Progress = no_progress,
) -> Replacements:
    """Works out how to mend the broken boards of these days, and changes none of them."""
    found = Replacements([], [])
    broken = []
    unread: set[str] = set()  # what the producer has to read already
    for shown in map(desk.assess, queued_kids_boards(desk, start, end)):
        unread.update(shown.evaluation.unmarked)
        if not breakages(shown):
            continue
        if why := why_not_free(desk, shown.review):
            found.left.append(LeftInQueue(shown.review.id, why))
        else:
            broken.append(shown)
    if not broken:
        return found
    slots = [(shown.review.date, shown.review.mode) for shown in broken]
    context = Surroundings(desk, slots, [shown.review.id for shown in broken]).context
    for done, shown in enumerate(broken):
        progress("Mending the broken boards", done, len(broken))
        try:
            found.replaced.append(_replaced(desk, shown, context, unread))
        except Refused as error:
            found.left.append(LeftInQueue(shown.review.id, error.message))
    return found


def _replaced(desk: Desk, shown: Assessment, context: Context, unread: set[str]) -> Replaced:
    """Mends one board, and adds it to the context's history. Raises Refused."""
    review, game = shown.review, shown.review.game
    assert isinstance(game, Mendable)
    seed = own_seed(desk.workspace, desk.catalog)
    request = request_for(desk, (review.date or desk.today, review.mode), seed, review.theme)
    mending = game.mend(shown.evaluation, request, context)
    if mending is None:
        raise Refused("no_repair", _NOTHING_FOUND)
    after = shown
    for edit in mending.edits:
        after = desk.assess(after.edited(edit)[0])
    context.history.add(as_queued(after.review, context))
    return Replaced(
        review,
        after.review,
        title=f"{desk.catalog.label(review.mode)}, {full_day(review.date)}",
        why=" ".join(breakages(shown)),
        mending=mending,
        to_read=tuple(word for word in after.evaluation.unmarked if word not in unread),
    )
