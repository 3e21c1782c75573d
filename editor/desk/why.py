"""Why a shipped puzzle takes or refuses a word, and which puzzle a vague report is about."""

import contextlib
import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from editor.desk.desk import Desk
from editor.desk.revisions import title
from editor.errors import BadInput
from editor.games.shipped import Blame, Explanation, Payload, Shipped
from editor.phrases import full_day
from editor.store.puzzles import Slot
from editor.store.reading import naming, storable
from editor.store.records import slot_chain
from editor.store.workspace import puzzle_name

_A_DAY = dt.timedelta(days=1)
_DAYS_LOOKED_BACK = 14
_MOST_LIKELY = 12
# After the real faults and our own choices: the nearer a word came to being traced, the likelier.
_NEARNESS = ("too_short", "reuses_tile", "not_adjacent")


@dataclass(frozen=True)
class Answer:
    word: str
    date: dt.date | None
    mode: str | None
    explanation: Explanation
    notes: tuple[str, ...] = ()  # where else, or since when, the word is accepted
    shipped: Shipped | None = None

    @property
    def message(self) -> str:
        """Ready to paste to a player."""
        return " ".join([self.explanation.message, *self.notes])

    def report(self) -> Payload:
        found, puzzle = self.explanation, self.shipped.puzzle if self.shipped else {}
        return {
            "word": self.word,
            "date": self.date,
            "mode": self.mode,
            "answer": found.answer,
            "message": self.message,
            "detail": found.detail,
            "fault": found.blame is Blame.FILE,
            "revision": puzzle.get("revision"),
            "paths": found.drawing.get("paths", []),
        }


def why(desk: Desk, text: str, date: dt.date, mode: str) -> Answer:
    word, shipped = storable(text).strip().lower(), None
    if desk.archive.has(date, mode):
        shipped = desk.archive.shipped(date, mode)
        with naming(f"approved/{puzzle_name(date, mode)}"):
            found = desk.catalog.game(mode).explain(shipped, word, desk.context)
    else:
        is_queued = any((r.date, r.mode) == (date, mode) for r in desk.reviews.values())
        detail = "A proposal for it is queued, but is not approved." * is_queued
        message = f"There is no {title(desk, date, mode)}. Check the date and the mode."
        found = Explanation("no_puzzle", message, detail=detail)
    notes = [*_revision_notes(desk, word, date, mode)]
    if not found.is_accepted:
        notes += _accepted_nearby(desk, word, date, mode)
    if found.answer == "not_in_lexicon" and word in desk.context.vocabulary.lexicon:
        notes.append("A later version of the word list has it, so newer puzzles accept it.")
    return Answer(word, date, mode, found, tuple(notes), shipped)


def _revision_notes(desk: Desk, word: str, date: dt.date, mode: str) -> Iterator[str]:
    for outcome in desk.records.chain(slot_chain(date, mode)):
        for call in outcome.rulings if outcome.action == "amend" else ():
            if call[1] == word:
                done = "withdrew it" if call[2] == "discard" else "made it a bonus word"
                yield (
                    f"Revision {outcome.revision}, on {full_day(outcome.at)}, {done}; "
                    "a copy loaded before then differs."
                )


def _accepted_nearby(desk: Desk, word: str, date: dt.date, mode: str) -> Iterator[str]:
    game = desk.catalog.game(mode)
    nearby = {
        (date - _A_DAY, mode): "the day before",
        (date + _A_DAY, mode): "the day after",
        **{(date, other.name): "the same day" for other in game.modes if other.name != mode},
    }
    for slot, when in nearby.items():
        with contextlib.suppress(BadInput):  # A damaged neighbour is not this answer's concern.
            if desk.archive.has(*slot) and word in game.carried(desk.archive.shipped(*slot).puzzle):
                yield f"It is accepted {when}, in {title(desk, *slot)}."


def answers(
    desk: Desk, text: str, date: dt.date | None, mode: str | None, board: str = ""
) -> list[Answer]:
    """The answer on each puzzle that a report may be about, the likeliest first. Never empty."""
    if date and mode and not board:
        return [why(desk, text, date, mode)]
    found = []
    for slot in _candidates(desk, date, mode, board):
        try:
            found.append(why(desk, text, *slot))
        except BadInput as error:
            message = "This puzzle's file is damaged, so nothing can be said of it."
            damaged = Explanation("no_puzzle", message, Blame.FILE, error.message)
            found.append(Answer(storable(text), *slot, damaged))
    if not board:
        found.sort(key=_unlikeliness)
    nothing = Explanation("no_puzzle", "No puzzle fits that. Ask for its date, mode or letters.")
    return found[:_MOST_LIKELY] or [Answer(storable(text).strip().lower(), date, mode, nothing)]


def _candidates(desk: Desk, date: dt.date | None, mode: str | None, board: str) -> list[Slot]:
    """The nearest in time first."""
    around = date or desk.today
    slots = _with_board(desk, board) if board else []
    if board and not slots and not date:
        return []
    if not slots:
        slots = [s for s in desk.archive.slots() if mode in (None, s[1]) and date in (None, s[0])]
        # Players cannot have met a later day, unless that is all there is.
        met = [slot for slot in slots if slot[0] <= around + _A_DAY] or slots
        days = sorted({day for day, _ in met}, key=lambda day: abs(day - around))
        recent = set(days[:_DAYS_LOOKED_BACK])
        slots = [slot for slot in met if slot[0] in recent]
    # The letters are better evidence than a remembered date or mode, so those only order them.
    slots.sort(key=lambda slot: (abs(slot[0] - around), slot[1] != mode))
    return slots[:_MOST_LIKELY] if board else slots


def _with_board(desk: Desk, board: str) -> list[Slot]:
    return [
        (past.date, past.mode)
        for past in (
            outcome.board for outcome in desk.records.latest.values() if outcome.has_puzzle
        )
        if past.date
        and past.mode in desk.catalog.modes
        and desk.catalog.game(past.mode).resembles(board, past.fingerprint)
        and desk.archive.has(past.date, past.mode)
    ]


def _unlikeliness(answer: Answer) -> tuple[int, int]:
    found = answer.explanation
    if found.answer == "no_puzzle":
        return len(Blame), 0
    nearness = _NEARNESS.index(found.answer) if found.answer in _NEARNESS else len(_NEARNESS)
    return list(Blame).index(found.blame), nearness
