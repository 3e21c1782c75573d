"""Gets boards into the queue: generated, or typed in."""

import contextlib
import dataclasses
import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from editor.desk import memory
from editor.desk.desk import Desk
from editor.desk.review import Review
from editor.desk.schedule import difficulty_for, run_of_days
from editor.errors import BadInput
from editor.games.history import History, PastBoard
from editor.games.protocol import Context, Payload, Request
from editor.store.proposals import Proposal, new_proposal

A_WEEK = 7
Slot = tuple[dt.date, str]


@dataclass
class Generated:
    ids: list[str] = field(default_factory=list)
    unfilled: list[Slot] = field(default_factory=list)
    cancelled: bool = False

    @property
    def shortfall(self) -> str:
        slots = ", ".join(f"{date} {mode}" for date, mode in self.unfilled[:10])
        more = " and others" * (len(self.unfilled) > 10)
        return f"No good board was found for {slots}{more}. Try another seed or a wider band."


def open_slots(
    desk: Desk, start: dt.date | None = None, days: int = A_WEEK, modes: Sequence[str] = ()
) -> list[Slot]:
    """Slots with neither a proposal nor a puzzle; by default from today, in the team's modes."""
    wanted = {desk.catalog.mode(mode).name for mode in modes or desk.settings.modes}
    queued = {(review.date, review.mode) for review in desk.reviews.values()}
    return [
        (date, mode)
        for date in run_of_days(start or desk.now().date(), days)
        for mode in desk.catalog.modes
        if mode in wanted and (date, mode) not in queued and not desk.is_taken(date, mode)
    ]


def first_gap(desk: Desk, modes: Sequence[str]) -> dt.date:
    """The first day from today on which one of these modes has no board."""
    day = desk.now().date()
    while not (slots := open_slots(desk, day, 100, modes)):
        day += dt.timedelta(days=100)
    return slots[0][0]


def generate(
    desk: Desk,
    slots: Sequence[Slot],
    seed: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Generated:
    """Each board is queued as soon as it is found, so a cancelled run keeps what it made."""
    generated = Generated()
    if not slots:
        return generated
    context = context_for_proposing(desk, desk.reviews.values())
    for done, (date, mode) in enumerate(slots):
        progress(done, len(slots))
        if is_cancelled():
            generated.cancelled = True
            break
        proposal = propose(desk, (date, mode), context, seed)
        if proposal is None:
            generated.unfilled.append((date, mode))
            continue
        with desk.workspace.locked():
            if desk.queue.has_gained(date, mode):
                continue
            generated.ids.append(desk.queue.add(proposal.file))
        review = Review.untouched(desk.catalog.game(mode), proposal)
        trace = review.game.evaluate(review.board, context).trace()
        context.history.add(PastBoard(date, mode, "queued", trace))
    desk.refresh()
    return generated


def context_for_proposing(desk: Desk, queued: Iterable[Review]) -> Context:
    """With a history of its own that holds the queue too, since new boards must differ from it."""
    waiting = (PastBoard(r.date, r.mode, "queued", desk.evaluate(r).trace()) for r in queued)
    history = History([*waiting, *memory.past_boards(desk.records.standing)])
    return dataclasses.replace(desk.context, history=history)


def propose(desk: Desk, slot: Slot, context: Context, seed: int | None = None) -> Proposal | None:
    date, mode = slot
    request = Request(
        date, mode, desk.settings.seed if seed is None else seed, difficulty_for(date)
    )
    payload = desk.catalog.game(mode).propose(request, context)
    return None if payload is None else new_proposal(mode, date, payload, desk.catalog)


def typed_review(desk: Desk, mode: str, fields: Payload, date: dt.date | None = None) -> Review:
    """A review of a board that is not in the queue."""
    mode = desk.catalog.mode(mode).name
    game = desk.catalog.game(mode)
    return Review.untouched(game, new_proposal(mode, date, game.read(mode, fields), desk.catalog))


def mode_that_fits(desk: Desk, fields: Payload, preferred: str) -> str:
    """The preferred mode, unless the fields make a board only in another for the same audience."""
    modes = desk.catalog.modes
    for mode in [preferred, *modes]:
        if modes[mode].audience is modes[preferred].audience:
            with contextlib.suppress(BadInput):
                desk.catalog.game(mode).read(mode, fields)
                return mode
    return preferred


def add(desk: Desk, review: Review) -> str:
    with desk.workspace.locked():
        return desk.queue.add(review.proposal.file)
