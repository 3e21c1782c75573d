"""Why an approved puzzle takes or refuses a word, and which puzzle a vague report is about."""

import contextlib
import dataclasses
import datetime as dt
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from editor.desk.core.days import may_be_live
from editor.desk.core.desk import Desk
from editor.desk.qa.revisions import title
from editor.errors import BadInput, errors_about
from editor.exchange.reading import valid_unicode
from editor.games.protocol import AnyPuzzle
from editor.games.published import Blame, Explanation, JsonObject
from editor.phrases import full_day
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot
from editor.store.workspace import puzzle_name

_A_DAY = dt.timedelta(days=1)
_DAYS_LOOKED_BACK = 14
_MOST_LIKELY = 12
# A puzzle that did refuse a traceable word fits a complaint better than one that accepts it.
_LIKELIEST_FIRST = (Blame.FILE, Blame.CHOICE, Blame.GAME, Blame.PLAYER)
# After those: the nearer a word came to being traced, the likelier.
_NEARNESS = ("too_short", "reuses_tile", "not_adjacent")


@dataclass(frozen=True)
class Answer:
    """The explanation of a word on one puzzle."""

    word: str
    date: dt.date | None
    mode: str | None
    explanation: Explanation
    notes: tuple[str, ...] = ()  # where else, or since when, the word is accepted
    published: AnyPuzzle | None = None

    @property
    def message(self) -> str:
        """The explanation and its notes, ready to paste to a player."""
        return " ".join([self.explanation.message, *self.notes])

    def report(self) -> JsonObject:
        found = self.explanation
        return {
            "word": self.word,
            "date": self.date,
            "mode": self.mode,
            "answer": found.answer,
            "message": self.message,
            "detail": found.detail,
            "fault": found.blame is Blame.FILE,
            "revision": self.published.fields.get("revision") if self.published else None,
            "paths": found.drawing.paths,
        }


def why(desk: Desk, text: str, date: dt.date, mode: str) -> Answer:
    word, published = valid_unicode(text).strip().lower(), None
    if desk.archive.has(date, mode):
        published = desk.archive.published(date, mode)
        with errors_about(f"approved/{puzzle_name(date, mode)}"):
            found = desk.catalog.game(mode).explain(published, word, desk.context)
    else:
        found = _no_puzzle(desk, date, mode)
    notes = [*_revision_notes(desk, word, date, mode)]
    for slot, when in () if found.is_accepted else _accepted_nearby(desk, word, date, mode):
        note = f"{word.upper()} is accepted {when}, in {title(desk, *slot)}."
        if _has_begun(desk, date) and not _has_begun(desk, slot[0]):
            found = _with_detail(found, f"{note} That day has not begun, so do not tell a player.")
        else:
            notes.append(note)
    if found.answer == "not_in_lexicon" and word in desk.context.vocabulary.lexicon:
        notes.append("A later version of the word list has it, for newer puzzles.")
    return Answer(word, date, mode, found, tuple(notes), published)


def _has_begun(desk: Desk, date: dt.date) -> bool:
    return may_be_live(date, 0, desk.now())


def _with_detail(found: Explanation, detail: str) -> Explanation:
    return dataclasses.replace(found, detail=f"{found.detail} {detail}".strip())


def _no_puzzle(desk: Desk, date: dt.date, mode: str) -> Explanation:
    if desk.is_taken(date, mode):
        message = f"{title(desk, date, mode)} is missing. That is our mistake."
        detail = f"It was approved, but approved/{puzzle_name(date, mode)} is gone."
        return Explanation("no_puzzle", message, Blame.FILE, detail)
    is_queued = any((r.date, r.mode) == (date, mode) for r in desk.reviews.values())
    detail = "A proposal for it is queued, but is not approved." * is_queued
    message = f"There is no {title(desk, date, mode)}. Check the date and the mode."
    return Explanation("no_puzzle", message, detail=detail)


def _revision_notes(desk: Desk, word: str, date: dt.date, mode: str) -> list[str]:
    notes: list[str] = []
    for outcome in desk.records.chain(slot_chain(date, mode)):
        if outcome.action != "amend":
            notes = []  # What was amended before a reopening never reached a player.
            continue
        for _, amended, verdict, *_ in outcome.rulings:
            if amended == word:
                done = "withdrew it" if verdict == "discard" else "made it a bonus word"
                notes.append(
                    f"We {done} on {full_day(outcome.at)} (revision {outcome.revision}); "
                    "a game loaded before then still has the earlier version."
                )
    return notes


def _accepted_nearby(desk: Desk, word: str, date: dt.date, mode: str) -> Iterator[tuple[Slot, str]]:
    game = desk.catalog.game(mode)
    nearby = {
        (date - _A_DAY, mode): "the day before",
        (date + _A_DAY, mode): "the day after",
        **{(date, other.name): "the same day" for other in game.modes if other.name != mode},
    }
    for slot, when in nearby.items():
        with contextlib.suppress(BadInput):  # A damaged neighbour is not this answer's concern.
            if desk.archive.has(*slot) and word in desk.archive.published(*slot).words:
                yield slot, when


def answers(
    desk: Desk, text: str, date: dt.date | None, mode: str | None, board: str = ""
) -> list[Answer]:
    """The answer on each puzzle that a report may be about, the likeliest first. Never empty."""
    word, matching = valid_unicode(text).strip().lower(), _with_board(desk, board, date, mode)
    if matching:
        found = [_answer(desk, word, slot) for slot in matching[:_MOST_LIKELY]]
        return [_by_its_letters(desk, answer, date, mode) for answer in found]
    slots = (
        [(date, mode)] if date and mode else _candidates(desk, date, mode) * bool(date or not board)
    )
    found = sorted((_answer(desk, word, slot) for slot in slots), key=_unlikeliness)
    if board:
        unmatched = "No puzzle has the letters that were given."
        found = [
            dataclasses.replace(a, explanation=_with_detail(a.explanation, unmatched))
            for a in found
        ]
    message = "We cannot find that puzzle. Please tell us its date, its mode or its letters."
    return found[:_MOST_LIKELY] or [Answer(word, date, mode, Explanation("no_puzzle", message))]


def _answer(desk: Desk, word: str, slot: Slot) -> Answer:
    try:
        return why(desk, word, *slot)
    except BadInput as error:
        message = f"Something is wrong with our copy of {title(desk, *slot)}, so we cannot yet say."
        return Answer(word, *slot, Explanation("no_puzzle", message, Blame.FILE, error.message))


def _by_its_letters(desk: Desk, answer: Answer, date: dt.date | None, mode: str | None) -> Answer:
    """The answer, with a note if the letters belong to another puzzle than the one named."""
    if (
        answer.date
        and answer.mode
        and (date or answer.date, mode or answer.mode) != (answer.date, answer.mode)
    ):
        note = f"Those letters belong to {title(desk, answer.date, answer.mode)}."
        return dataclasses.replace(answer, notes=(note, *answer.notes))
    return answer


def _candidates(desk: Desk, date: dt.date | None, mode: str | None) -> list[Slot]:
    """The slots that a report may be about, the nearest in time first."""
    around = date or desk.today
    slots = [s for s in desk.archive.slots() if mode in (None, s[1]) and date in (None, s[0])]
    # Players cannot have met a later day, unless that is all there is.
    met = [slot for slot in slots if _has_begun(desk, slot[0])] or slots
    days = sorted({day for day, _ in met}, key=lambda day: abs(day - around))
    recent = set(days[:_DAYS_LOOKED_BACK])
    return sorted((slot for slot in met if slot[0] in recent), key=lambda s: abs(s[0] - around))


def _with_board(desk: Desk, board: str, date: dt.date | None, mode: str | None) -> list[Slot]:
    """The slots whose boards resemble these letters. The date and the mode only break ties."""
    given, ranked = Counter(filter(str.isalpha, board.lower())), []
    for outcome in desk.records.latest.values() if board else ():
        past = outcome.board
        if (
            past.date
            and outcome.has_puzzle
            and past.mode in desk.catalog.modes
            and desk.catalog.game(past.mode).resembles(board, past.fingerprint)
            and desk.archive.has(past.date, past.mode)
        ):
            tiles = Counter(filter(str.isalpha, past.fingerprint))
            # Nine letters that are a whole Mini are more likely that than part of a Mega.
            misfit = tiles.total() != given.total(), (given - tiles).total()
            distance = abs(past.date - (date or desk.today)), past.mode != mode
            ranked.append((misfit, distance, (past.date, past.mode)))
    return [slot for *_, slot in sorted(ranked)]


def _unlikeliness(answer: Answer) -> tuple[int, int]:
    found = answer.explanation
    if found.answer == "no_puzzle":
        return len(Blame), 0
    nearness = _NEARNESS.index(found.answer) if found.answer in _NEARNESS else len(_NEARNESS)
    return _LIKELIEST_FIRST.index(found.blame), nearness
