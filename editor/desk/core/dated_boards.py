"""The boards of some days as players would get them, whether they are approved or still queued."""

import datetime as dt
import functools
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.games.abilities import WordEditable
from editor.games.history import Signature
from editor.games.protocol import AnyPuzzle, Mode, Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import HandcapError
from editor.messages.phrases import WEEKDAYS, short_day
from editor.store.puzzles import Slot


@dataclass(frozen=True, eq=False)
class DatedBoard:
    date: dt.date
    mode: Mode
    signature: Signature
    difficulty: str | None
    has_word_lists: bool  # whether its game has listed and bonus words
    source: AnyPuzzle | Assessment

    @functools.cached_property
    def puzzle(self) -> AnyPuzzle:
        """For a queued board, what approval would write. Raises Refused if it makes none yet."""
        return self.source.preview() if isinstance(self.source, Assessment) else self.source

    @property
    def queued_as(self) -> str | None:
        return self.source.review.id if isinstance(self.source, Assessment) else None

    @property
    def letters(self) -> str:
        """Its rows as a person types them, such as "star/enil/dope/much"."""
        rows = self.puzzle.tile_rows
        return "/".join("".join(t if len(t) == 1 else f"[{t}]" for t in row) for row in rows)

    def __str__(self) -> str:
        return f"{WEEKDAYS[self.date.weekday()][:3]} {short_day(self.date)} {self.mode.label}"

    def report(self) -> JsonObject:
        state = "queued" if self.queued_as else "approved"
        return {"date": self.date, "mode": self.mode.name, "state": state, "id": self.queued_as}


def slots_of(desk: Desk, dates: Iterable[dt.date], modes: Collection[str] = ()) -> list[Slot]:
    """Each slot of these dates, in the modes that are named or else in all."""
    wanted = [mode for mode in desk.catalog.modes if mode in modes or not modes]
    return [(date, mode) for date in dates for mode in wanted]


def dated_boards(
    desk: Desk, slots: Collection[Slot], progress: Progress = no_progress
) -> tuple[list[DatedBoard], list[str]]:
    """Each slot's puzzle, or else its queued boards; and a sentence on each that cannot be read."""
    queued: dict[object, list[Review]] = {}
    for review in desk.reviews.values():
        queued.setdefault((review.date, review.mode), []).append(review)
    boards, unreadable = [], []
    for done, (date, name) in enumerate(slots):
        progress("Reading the boards", done, len(slots))
        mode = desk.catalog.modes[name]
        has_lists = isinstance(desk.catalog.game(name), WordEditable)
        try:
            if desk.is_taken(date, name):
                puzzle = desk.archive.published(date, name)
                signature, label = puzzle.signature, puzzle.difficulty_label
                boards.append(DatedBoard(date, mode, signature, label, has_lists, puzzle))
                continue
            for shown in map(desk.assess, queued.get((date, name), ())):
                signature, label = shown.evaluation.signature(), shown.evaluation.difficulty_label
                boards.append(DatedBoard(date, mode, signature, label, has_lists, shown))
        except HandcapError as error:
            unreadable.append(f"{desk.catalog.title(date, name)} cannot be read. {error.message}")
    return boards, unreadable
