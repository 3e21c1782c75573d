"""Finds the slots that need a board, and makes one proposal at a time: generated, or typed in."""

import contextlib
import dataclasses
import datetime as dt
from collections.abc import Sequence

from editor.desk.core import rulings
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.games.history import History, PastBoard
from editor.games.protocol import Context, Evaluation, Request
from editor.games.published import JsonObject
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput
from editor.store.proposals import Proposal, new_proposal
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


def context_for_proposing(desk: Desk, mode: str, excluding: str = "") -> Context:
    """The desk's context, with this mode's queued boards in its history, so none is repeated.

    `excluding` is the ID of a queued board to leave out. Other modes' queued boards are left out
    too, so that the result is the same in whatever order the modes are filled.
    """
    queued = (r for r in desk.reviews.values() if r.mode == mode and r.id != excluding)
    waiting = (PastBoard.of(r.date, mode, "queued", desk.evaluate(r).signature()) for r in queued)
    history = History([*waiting, *rulings.past_boards(desk.records)])
    return dataclasses.replace(desk.context, history=history)


def propose(
    desk: Desk, slot: Slot, context: Context, seed: int, theme: Theme = NO_THEME
) -> Proposal | None:
    """Generates a board for a slot, or returns None if no good one is found.

    It is built around `theme`, or else around the theme that is planned for the slot, if any.
    """
    date, mode = slot
    theme = theme or desk.plans.theme_to_honour(slot)
    request = Request(date, mode, seed, desk.settings.curve.week[date.weekday()], theme)
    payload = desk.catalog.game(mode).propose(request, context)
    return None if payload is None else new_proposal(mode, date, payload, desk.catalog)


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
