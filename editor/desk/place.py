"""One person's place in the queue: the open board, what comes next, and who else is where."""

from typing import NamedTuple

from editor.desk.desk import Desk
from editor.desk.listing import QueueEntry, QueueFilter, awaits_producer, queue_entries
from editor.desk.review import Assessment, Review
from editor.errors import Refused
from editor.games.protocol import Context
from editor.store.claims import Claim


class Glance(NamedTuple):
    """What the queue shows of a board without opening it."""

    attention: int
    awaits_producer: bool
    difficulty: str | None


class Place:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.filter = QueueFilter()
        self.entries: list[QueueEntry] = []
        self.selected: QueueEntry | None = None
        self.shown: Assessment | None = None
        self.departure = ""  # what became of the open board, if it went while it was open
        self.claims = self._claims_of_others()
        self._glances: dict[str, tuple[Review, Context, Glance]] = {}
        self._show(None)

    @property
    def visible(self) -> list[QueueEntry]:
        if self.filter == QueueFilter():
            return self.entries
        # The open board stays in sight even when an edit takes it out of the filter.
        return [e for e in self.entries if self.filter.admits(e) or e == self.selected]

    @property
    def open_board(self) -> Assessment:
        if self.shown is None:
            raise Refused("no_board", "No board is open.")
        return self.shown

    def has_glanced(self, proposal_id: str) -> bool:
        """At the board as it now stands. If not, a glance means solving it."""
        known = self._glances.get(proposal_id)
        review, context = self.desk.reviews[proposal_id], self.desk.context
        return known is not None and known[0] is review and known[1] is context

    def glance(self, proposal_id: str) -> Glance:
        if not self.has_glanced(proposal_id):
            review, context = self.desk.reviews[proposal_id], self.desk.context
            is_open = self.shown and self.shown.review is review
            evaluation = self.open_board.evaluation if is_open else self.desk.evaluate(review)
            is_waiting = awaits_producer(self.desk, review)
            glance = Glance(evaluation.attention, is_waiting, evaluation.difficulty_label)
            self._glances[proposal_id] = review, context, glance
        return self._glances[proposal_id][2]

    # Others

    @property
    def rival(self) -> Claim | None:
        """Someone else's claim on the open board."""
        return self.claims.get(self.shown.review.id) if self.shown else None

    def take_over(self) -> str:
        rival = self.rival
        if rival and not rival.is_stale:
            raise Refused("claimed", f"{rival.editor} still has this board open.")
        self.desk.claims.clear(self.open_board.review.id)
        self.claims = self._claims_of_others()
        return f"Taken over from {rival.editor}." if rival else ""

    def leave(self) -> None:
        self.desk.writer.close()
        self.desk.claims.hold(None, "", self.desk.now())

    def _claims_of_others(self) -> dict[str, Claim]:
        """One's own are left out, or after a crash one would be kept from one's own board."""
        claims = self.desk.claims.of_others(self.desk.now())
        return {name: c for name, c in claims.items() if c.editor != self.desk.context.editor}

    def _claim(self) -> None:
        desk, open_id = self.desk, self.shown.review.id if self.shown else None
        desk.claims.hold(open_id, desk.context.editor if open_id else "", desk.now())

    def refresh(self) -> bool:
        """Takes in what others have changed on disk. Returns whether anything was."""
        changed = self.desk.refresh()
        if changed:
            self.catch_up()
        self._claim()
        before = self.claims, self.desk.claims.has_newer
        self.claims = self._claims_of_others()
        return changed or before != (self.claims, self.desk.claims.has_newer)

    def catch_up(self) -> None:
        """Shows the selected entry as the desk now has it, or what became of it."""
        # A board that could not be rated may only have lacked something that has since arrived.
        self._glances = {
            name: known for name, known in self._glances.items() if known[2].difficulty
        }
        was_open, departure = self.shown.review.id if self.shown else None, self.departure
        self._show(self.selected.id if self.selected else None)
        if was_open and not (self.selected and self.selected.id == was_open):
            departure = self.desk.fate(was_open) or f"queue/{was_open}.json has been removed."
        if departure:
            # No other board opens in its place, or the next key would land on that one.
            self.selected, self.shown, self.departure = None, None, departure
            self._claim()

    # Moving about

    def select(self, entry_id: str) -> None:
        self._show(entry_id)

    def set_filter(self, wanted: QueueFilter) -> None:
        self.filter = wanted
        if not (self.selected and wanted.admits(self.selected)):
            self._show(None)

    def skip(self, step: int = 1) -> None:
        following = self._following(step)
        if following is None:
            raise Refused("nothing_waits", "No other board is waiting.")
        self._show(following)

    def _is_for_me(self, entry: QueueEntry) -> bool:
        claim = self.claims.get(entry.id)
        return (
            entry.waits
            and not (claim and not claim.is_stale)
            and not awaits_producer(self.desk, self.desk.reviews[entry.id])
        )

    def _following(self, step: int = 1) -> str | None:
        """The next board that waits for this editor, going round to the start."""
        order = self.visible[::step]
        at = order.index(self.selected) if self.selected else -1
        return next(
            (e.id for e in order[at + 1 :] + order[: max(at, 0)] if self._is_for_me(e)), None
        )

    def _show(self, entry_id: str | None, *, relist: bool = True) -> None:
        """Opens that entry, or if it is gone the first board that waits."""
        if relist:
            self.entries = queue_entries(self.desk)
        self.selected = next(
            (entry for entry in self.entries if entry.id == entry_id), None
        ) or next((e for e in self.entries if self.filter.admits(e) and self._is_for_me(e)), None)
        self.shown, self.departure = None, ""
        if self.selected and self.selected.is_open:
            self.shown = self.desk.assess(self.desk.reviews[self.selected.id])
        self._claim()
