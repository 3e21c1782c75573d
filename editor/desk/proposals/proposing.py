"""Finds the slots that need a board, and makes proposals that a person types or half types."""

import contextlib
import datetime as dt
from collections.abc import Sequence

from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.games.abilities import Fillable, FillRequest
from editor.games.protocol import Evaluation, Request
from editor.games.published import JsonObject
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput
from editor.store.proposals import new_proposal
from editor.store.puzzles import Slot

A_WEEK = 7
_DAYS_PER_SEARCH = 100


def open_slots(
    desk: Desk, start: dt.date | None = None, days: int = A_WEEK, modes: Sequence[str] = ()
) -> list[Slot]:
    """Slots with neither a proposal nor a puzzle; by default from today, in the team's modes."""
    wanted = {desk.catalog.offered_mode(mode).name for mode in modes or desk.settings.modes}
    queued = {(review.date, review.mode) for review in desk.reviews.values()}
    return [
        (date, mode)
        for date in run_of_days(start or desk.today, days)
        for mode in desk.catalog.modes
        if mode in wanted and (date, mode) not in queued and not desk.is_taken(date, mode)
    ]


def first_gap(desk: Desk, modes: Sequence[str]) -> dt.date:
    """The first day from today on which one of these modes has no board."""
    day = desk.today
    while not (slots := open_slots(desk, day, _DAYS_PER_SEARCH, modes)):
        day += dt.timedelta(days=_DAYS_PER_SEARCH)
    first_date, _mode = slots[0]
    return first_date


def request_for(desk: Desk, slot: Slot, seed: int, theme: Theme = NO_THEME) -> Request:
    """A request for a slot's board, around `theme` or else the one that is planned for it."""
    date, mode = slot
    theme = theme or desk.plans.theme_to_honour(slot)
    return Request(date, mode, seed, desk.settings.curve.week[date.weekday()], theme)


def fill(desk: Desk, request: FillRequest) -> list[Review]:
    """Reviews of boards that fill a pattern, the best first. They are not in the queue."""
    mode = desk.catalog.offered_mode(request.mode).name
    game = desk.catalog.game(mode)
    if not isinstance(game, Fillable):
        raise game.wrong_game()
    boards = game.fill(request._replace(mode=mode), desk.context)
    return [Review.untouched(new_proposal(mode, None, board, desk.catalog)) for board in boards]


def typed_fields(desk: Desk, mode: str, text: str) -> JsonObject:
    """Typed text as a proposal's fields, such as {"letters": text} for a grid."""
    game = desk.catalog.game(desk.catalog.mode(mode).name)
    return {game.proposal_keys[0]: text}


def typed_review(desk: Desk, mode: str, fields: JsonObject, date: dt.date | None = None) -> Review:
    """A review of a board that is not in the queue."""
    mode = desk.catalog.offered_mode(mode).name
    game = desk.catalog.game(mode)
    return Review.untouched(
        new_proposal(mode, date, game.read_proposal(mode, fields), desk.catalog)
    )


def solved(desk: Desk, review: Review) -> Evaluation:
    """Evaluates a typed board. Raises BadInput if it exceeds its game's limits."""
    evaluation = desk.evaluate(review)
    evaluation.require_within_limits()
    return evaluation


def mode_that_fits(desk: Desk, text: str, preferred: str) -> str:
    """The mode for a typed board.

    That is `preferred`, unless the text only fits another mode of the same game and audience.
    """
    game, wanted = desk.catalog.game(preferred), desk.catalog.offered_mode(preferred)
    for mode in [wanted, *game.modes]:
        if mode.audience is wanted.audience:
            with contextlib.suppress(BadInput):
                game.read_proposal(mode.name, typed_fields(desk, mode.name, text))
                return mode.name
    return preferred


def add(desk: Desk, review: Review) -> str:
    """Puts a typed board in the queue, and returns its ID."""
    review.game.admit(review.board, desk.context)
    with desk.workspace.locked():
        return desk.queue.add(review.proposal.file)
