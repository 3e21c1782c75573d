"""Explains why an approved puzzle accepts or refuses a word.

Each `Answer` has a `message` that is safe to send to the player, and a `detail` for the team only.
"""

import contextlib
import dataclasses
import datetime as dt
import functools
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from editor.desk.core.days import may_be_live
from editor.desk.core.desk import Desk
from editor.desk.site.served import is_in_our_shape
from editor.games.abilities import Adoptable
from editor.games.protocol import AnyPuzzle
from editor.games.published import Blame, Explanation, JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import full_day, valid_unicode
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot, envelope, parse_puzzle, puzzle_text
from editor.store.workspace import puzzle_name

# The reply for a puzzle that is not out yet. It never varies, so it gives no answers away.
NOT_OUT = "We can answer only for puzzles that are already out. Please check the date and the mode."

_A_DAY = dt.timedelta(days=1)
# Letters that Unicode does not decompose into a plain letter and an accent.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ß": "ss", "ł": "l", "đ": "d"})
_QUOTED = re.compile("[\"'\u201c\u2018«](.+?)[.,!?]*[\"'\u201d\u2019»]")


PuzzleIn = Callable[[Slot], AnyPuzzle | None]


class Served(NamedTuple):
    """What players are served for an answer's puzzle."""

    state: str  # "live", "unreachable", or a state of `compare`
    message: str  # for the team
    answer: str | None = None  # the served file's answer code for the word, if it can be read


@dataclass(frozen=True)
class Answer:
    """The explanation of a word on one puzzle."""

    word: str
    date: dt.date | None
    mode: str | None
    explanation: Explanation
    notes: tuple[str, ...] = ()  # more for the player, such as since when the word is accepted
    published: AnyPuzzle | None = None
    path: str = ""  # as it was given, if the word was given as a path
    served: Served | None = None
    safe_reply: str = ""  # what the player is told instead, if the answer would give too much away
    counts: bool = False  # whether the approved puzzle accepts the word, whatever is to blame
    is_fixed: bool = False  # whether it was put right, and players are known to have the correction
    queued_as: str | None = None  # set if a tester played the board before its approval

    @property
    def slot(self) -> Slot | None:
        return (self.date, self.mode) if self.date and self.mode else None

    @property
    def has_a_puzzle(self) -> bool:
        """Whether there is such a puzzle, even if its file is damaged or gone."""
        return self.published is not None or self.explanation.blame.is_to_look_into

    @property
    def message(self) -> str:
        """The reply to send to the player."""
        return self.safe_reply or self._in_full

    @property
    def detail(self) -> str:
        """More for the team, which must not be sent to the player."""
        if not self.safe_reply:
            return self.explanation.detail
        return f"{self.explanation.detail} Do not tell the player: {self._in_full}".strip()

    @property
    def _in_full(self) -> str:
        return " ".join([self.explanation.message, *self.notes])

    def with_detail(self, detail: str) -> "Answer":
        if not detail:
            return self
        return dataclasses.replace(self, explanation=self.explanation.with_detail(detail))

    def report(self) -> JsonObject:
        explanation = self.explanation
        return {
            "word": self.word,
            "date": self.date,
            "mode": self.mode,
            "answer": explanation.answer,
            "message": self.message,
            "detail": self.detail,
            "fault": explanation.blame in (Blame.FILE, Blame.SERVED),
            "revision": self.published.fields.get("revision") if self.published else None,
            "paths": explanation.drawing.paths,
            "cause": explanation.blame.code,
            "meant": explanation.meant or None,
            "served": self.served._asdict() if self.served else None,
        }


def as_typed(text: str) -> str:
    """A reported word in lower case, without the quotes or the full stop of its sentence."""
    text = unicodedata.normalize("NFKC", valid_unicode(text)).strip().lower()
    text = text.rstrip(".,!?") or text
    return match[1].strip() if (match := _QUOTED.fullmatch(text)) else text


def without_accents(word: str) -> str:
    parts = unicodedata.normalize("NFD", word).translate(_PLAIN)
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain if plain.isascii() else word


def why(
    desk: Desk, text: str, date: dt.date, mode: str, puzzle_in: PuzzleIn | None = None
) -> Answer:
    """The answer for a word, or for a path over the tiles, on one date's puzzle.

    `puzzle_in` gives the puzzles around it. Pass one that remembers them, if there are many words.
    """
    puzzle_in = puzzle_in or functools.partial(puzzle_or_none, desk)
    typed = as_typed(text)
    word = without_accents(typed)
    notes = []
    if word != typed:
        notes.append(f"Type it as {word.upper()}, without the accent.")
    published = None
    if desk.archive.has(date, mode):
        published, damage = readable_puzzle(desk, date, mode)
        with errors_about(f"approved/{puzzle_name(date, mode)}"):
            explanation = desk.catalog.game(mode).explain(published, word, desk.context)
        word = explanation.spelt or word
        if damage:
            explanation = _without_its_record(explanation, word, damage)
        if note := published.left_out.get(word):
            explanation = _left_out_on_purpose(explanation, word, note)
    else:
        explanation = _no_puzzle(desk, date, mode)
    notes += _revision_notes(desk, word, date, mode)
    is_a_path = bool(explanation.spelt)
    # The player may have the wrong day or mode. But a path means nothing on another board.
    if not (explanation.is_accepted or is_a_path):
        for slot, when in _nearby(desk, date, mode).items():
            if (other := puzzle_in(slot)) and word in other.words:
                # For the team only: the player may not have played that puzzle yet.
                detail = f"{word.upper()} is accepted {when}, in {desk.catalog.title(*slot)}."
                explanation = explanation.with_detail(detail)
    if explanation.answer == "not_in_lexicon" and word in desk.context.vocabulary.lexicon:
        notes.append("A later version of the word list has it, for newer puzzles.")
    path = typed if is_a_path else ""
    safe_reply = "" if is_out(desk, date, published) else NOT_OUT
    return Answer(
        word,
        date,
        mode,
        explanation,
        tuple(notes),
        published,
        path,
        safe_reply=safe_reply,
        counts=explanation.is_accepted,
    )


def has_begun(desk: Desk, date: dt.date) -> bool:
    """Whether a date has begun anywhere in the world."""
    return may_be_live(date, 0, desk.now())


def is_out(desk: Desk, date: dt.date, published: AnyPuzzle | None) -> bool:
    """Whether any player can have played a puzzle.

    That is later than `Desk.may_be_live`, since a game may fetch a puzzle days before showing it.
    """
    opens_at = published.opens_at if published else None
    return desk.now() >= opens_at if opens_at else has_begun(desk, date)


def readable_puzzle(desk: Desk, date: dt.date, mode: str) -> tuple[AnyPuzzle, str]:
    """A slot's puzzle, and "" if all is well.

    If the record is damaged, returns the puzzle from its file alone, and a sentence on the damage.
    """
    try:
        return desk.archive.published(date, mode), ""
    except BadInput as damage:
        with errors_about(f"approved/{puzzle_name(date, mode)}"):
            fields = parse_puzzle(puzzle_text(desk.workspace.puzzle_file(date, mode)))
            return bare_puzzle(desk, (date, mode), fields), damage.message


def puzzle_or_none(desk: Desk, slot: Slot) -> AnyPuzzle | None:
    """A slot's puzzle, or None if it has none whose words can be read."""
    with contextlib.suppress(BadInput):
        if desk.archive.has(*slot):
            puzzle = readable_puzzle(desk, *slot)[0]
            _ = puzzle.words  # This raises if they are damaged.
            return puzzle
    return None


def bare_puzzle(desk: Desk, slot: Slot, fields: JsonObject) -> AnyPuzzle:
    """A puzzle with no record. A file from before Handcap is completed as adoption would."""
    game = desk.catalog.game(slot[1])
    if isinstance(game, Adoptable) and not is_in_our_shape(fields):
        fields = game.adopt(slot[1], fields | envelope(game.name, *slot, 1), desk.context).fields
    return game.puzzle_type(fields, desk.archive.pins.get)


def _without_its_record(explanation: Explanation, word: str, damage: str) -> Explanation:
    """Softens an answer, since only the record says whether a word was left out on purpose."""
    if explanation.answer == "missing_from_file":
        message = f"{word.upper()} can be traced, but this puzzle does not accept it."
        detail = "Without its review history, Handcap cannot tell whether it was discarded."
        explanation = dataclasses.replace(
            explanation, answer="not_accepted", message=message, blame=Blame.UNKNOWN, detail=detail
        )
    explanation = explanation.with_detail(f"This answer is from the file alone. {damage}")
    return dataclasses.replace(explanation, remedy=None)


def _left_out_on_purpose(explanation: Explanation, word: str, note: str) -> Explanation:
    """Changes the answer for a word that the team has noted, unless it has been accepted since."""
    if explanation.is_accepted:
        return explanation
    is_missing = explanation.answer == "missing_from_file"
    return dataclasses.replace(
        explanation,
        answer="discarded" if is_missing else explanation.answer,
        message=f"This puzzle does not accept {word.upper()}: our editors chose to leave it out.",
        blame=Blame.CHOICE,
        detail=f"Noted as left out on purpose by {note.rstrip('.')}.",
    )


def _no_puzzle(desk: Desk, date: dt.date, mode: str) -> Explanation:
    if desk.is_taken(date, mode):
        message = f"{desk.catalog.title(date, mode)} is missing. That is our mistake."
        detail = f"It was approved, but approved/{puzzle_name(date, mode)} is gone."
        return Explanation("no_puzzle", message, Blame.FILE, detail)
    is_queued = any((r.date, r.mode) == (date, mode) for r in desk.reviews.values())
    detail = "A proposal for it is queued, but is not approved." if is_queued else ""
    message = f"There is no {desk.catalog.title(date, mode)}. Check the date and the mode."
    return Explanation("no_puzzle", message, detail=detail)


def _revision_notes(desk: Desk, word: str, date: dt.date, mode: str) -> list[str]:
    """A sentence for the player about each amendment of this word."""
    notes: list[str] = []
    for outcome in desk.records.chain(slot_chain(date, mode)):
        if outcome.action != "amend":
            notes = []  # What was amended before a reopening never reached a player.
            continue
        for _audience, amended, verdict, *_ in outcome.rulings:
            if amended == word:
                changed = "withdrew it" if verdict == "discard" else "made it a bonus word"
                notes.append(
                    f"We {changed} on {full_day(outcome.at)} (revision {outcome.revision}); "
                    "a game loaded before then still has the earlier version."
                )
    return notes


def _nearby(desk: Desk, date: dt.date, mode: str) -> dict[Slot, str]:
    modes = desk.catalog.game(mode).modes
    return {
        (date - _A_DAY, mode): "the day before",
        (date + _A_DAY, mode): "the day after",
        **{(date, other.name): "the same day" for other in modes if other.name != mode},
    }
