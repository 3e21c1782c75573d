"""Gets boards into the queue: generated, or typed in."""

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
    while not (slots := open_slots(desk, day, 100, modes)):
        day += dt.timedelta(days=100)
    return slots[0][0]


def context_for_proposing(desk: Desk, mode: str, but: str = "") -> Context:
    """The desk's context, with the queue in its history, since new boards must differ from it.

    Other modes' queues are left out, so that modes can be filled in any order with one result.
    """
    queued = (r for r in desk.reviews.values() if r.mode == mode and r.id != but)
    waiting = (PastBoard.of(r.date, mode, "queued", desk.evaluate(r).signature()) for r in queued)
    history = History([*waiting, *rulings.past_boards(desk.records)])
    return dataclasses.replace(desk.context, history=history)


def propose(
    desk: Desk, slot: Slot, context: Context, seed: int, theme: Theme = NO_THEME
) -> Proposal | None:
    """A board for a slot, built around this theme or else the one that is planned there."""
    date, mode = slot
    theme = theme or desk.plans.theme_to_honour(slot)
    request = Request(date, mode, seed, desk.settings.curve.week[date.weekday()], theme)
    payload = desk.catalog.game(mode).propose(request, context)
    return None if payload is None else new_proposal(mode, date, payload, desk.catalog)


def typed_fields(desk: Desk, mode: str, text: str) -> JsonObject:
    return {desk.catalog.game(desk.catalog.mode(mode).name).proposal_keys[0]: text}


def typed_review(desk: Desk, mode: str, fields: JsonObject, date: dt.date | None = None) -> Review:
    """A review of a board that is not in the queue."""
    mode = desk.catalog.offered_mode(mode).name
    game = desk.catalog.game(mode)
    return Review.untouched(
        new_proposal(mode, date, game.read_proposal(mode, fields), desk.catalog)
    )


def solved(desk: Desk, review: Review) -> Evaluation:
    """The evaluation of a typed board. Raises BadInput for one that is past its game's limit."""
    evaluation = desk.evaluate(review)
    evaluation.require_within_limits()
    return evaluation


def mode_that_fits(desk: Desk, text: str, preferred: str) -> str:
    """The preferred mode, unless the text fits only another of its game and audience."""
    game, wanted = desk.catalog.game(preferred), desk.catalog.offered_mode(preferred)
    for mode in [wanted, *game.modes]:
        if mode.audience is wanted.audience:
            with contextlib.suppress(BadInput):
                game.read_proposal(mode.name, typed_fields(desk, mode.name, text))
                return mode.name
    return preferred


def add(desk: Desk, review: Review) -> str:
    review.game.admit(review.board, desk.context)
    with desk.workspace.locked():
        return desk.queue.add(review.proposal.file)
