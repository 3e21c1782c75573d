"""One thing that a read-through has found."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from editor.desk.core.dated_boards import DatedBoard
from editor.games.published import JsonObject


class Kind(StrEnum):
    CONTRADICTION = auto()
    TESTED = auto()  # Testers' counts put a word in doubt.
    REPEAT = auto()
    OFF_CURVE = auto()

    @property
    def heading(self) -> str:
        return {
            Kind.CONTRADICTION: "Treated two ways",
            Kind.TESTED: "Doubted by testers",
            Kind.REPEAT: "Repeated",
            Kind.OFF_CURVE: "Off the curve",
        }[self]


class WeekFinding(NamedTuple):
    kind: Kind
    word: str | None
    message: str
    boards: Sequence[DatedBoard]
    advice: str = ""  # what can be done about it, if that is not plain
    is_meant: bool = False  # It comes only of choices that were made for one board.

    def __str__(self) -> str:
        return f"{self.message} {self.advice}".strip()

    def report(self) -> JsonObject:
        slots = [board.report() for board in self.boards]
        return {"kind": self.kind.value, "word": self.word, "message": str(self), "slots": slots}
