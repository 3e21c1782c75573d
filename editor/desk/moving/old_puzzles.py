"""A game's own files and the puzzles in them, as they were found."""

import datetime as dt
import functools
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from editor.exchange.boards.finding import FoundBoard
from editor.exchange.boards.questions import SINCE, Answers, Question
from editor.exchange.boards.reader import NO_BOARD, NOT_AN_OBJECT
from editor.exchange.boards.splitting import Part
from editor.exchange.dates import DateOrder
from editor.exchange.game_format.json_text import as_text
from editor.exchange.game_format.places import value_at, walk
from editor.exchange.game_format.tables import GameFormat
from editor.exchange.reading import decode
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import MONTHS, WEEKDAYS, valid_unicode
from editor.store.puzzles import Slot

_CALENDAR_WORDS = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in (*MONTHS, *WEEKDAYS))
_CHANGES_DAILY = re.compile(rf"\d+(?:st|nd|rd|th)?|(?<![a-z])(?:{_CALENDAR_WORDS})(?![a-z])", re.I)
_LONGEST_NAME = 20


def skeleton(name: str) -> str:
    """A file's name without what changes from day to day."""
    return _CHANGES_DAILY.sub("#", name)


def changes_daily(name: str) -> bool:
    """Whether a name has a number, a month or a weekday in it."""
    return "#" in skeleton(name)


@dataclass(eq=False)
class OldFile:
    name: str
    content: bytes | None = None  # None for a sheet, which no game loads
    document: object = None


@dataclass(eq=False)
class OldPuzzle:
    file: OldFile
    part: Part
    found: FoundBoard
    is_alone: bool  # whether it is the only puzzle in its file
    form: GameFormat | None = None  # where it has its board and its words
    # These are filled in when it is given its slot.
    date: dt.date = dt.date.min
    mode: str = ""

    @property
    def slot(self) -> Slot:
        return self.date, self.mode

    @property
    def fields(self) -> JsonObject:
        return self.found.board.fields

    @property
    def has_a_board(self) -> bool:
        """Whether it is meant to be a puzzle, sound or not."""
        return not self.found.fault.startswith((NO_BOARD, NOT_AN_OBJECT))

    @property
    def entry(self) -> object:
        """The puzzle just as its file has it."""
        return value_at(self.file.document, self.part.place)

    @property
    def place(self) -> str:
        """Where it is, for a message."""
        name = valid_unicode(self.file.name)
        return name if self.is_alone else f"{name}, {self.found.place}"

    @property
    def own_name(self) -> PurePosixPath:
        """Its file's name, or an empty path if the file holds other puzzles too."""
        return PurePosixPath(self.file.name if self.is_alone else "")

    @property
    def text(self) -> str:
        """The whole file, or just this puzzle's part if the file holds several."""
        if self.is_alone and self.file.content and self.file.name.lower().endswith(".json"):
            return decode(self.file.content)
        return as_text(self.found.document)

    @property
    def address(self) -> str:
        """Its file and the keys that lead to it there, with a line break before each key."""
        return "\n".join([self.file.name, *(s for s in self.part.place if isinstance(s, str))])

    @property
    def names(self) -> list[str]:
        """The words of its address. One may be the game's name for its mode."""
        address = re.sub(r"\.\w+(?=\n|$)", "", self.address, count=1)
        return re.findall(r"\dx\d|[^\W\d_]+", address)

    @functools.cached_property
    def texts(self) -> dict[str, str]:
        """Its short texts by their lower case. One may be the game's name for its mode."""
        texts = (value for _, value in walk(self.part.document) if isinstance(value, str))
        return {text.lower(): text for text in texts if 0 < len(text) <= _LONGEST_NAME}


@dataclass
class GameArchive:
    """A game's puzzles. Files are named from `root`, the folder that the game loads them from."""

    root: Path
    answers: Answers
    puzzles: list[OldPuzzle] = field(default_factory=list)  # each with a slot of its own
    left_out: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    questions: list[Question] = field(default_factory=list)  # that would bring some of those in
    others: list[OldFile] = field(default_factory=list)  # JSON that is no puzzle, such as an index
    passed_over: list[str] = field(default_factory=list)  # sheets and text files
    every_name: list[str] = field(default_factory=list)
    order: DateOrder | None = None

    def is_in_present_format(self, puzzle: OldPuzzle) -> bool:
        """False for a puzzle from before the day on which a person says that the format changed."""
        return puzzle.date.isoformat() >= self.answers.get(SINCE, "")

    def leave_out(self, place: str, error: BadInput) -> None:
        self.left_out.append((valid_unicode(place), error.message))
        asked = [(question.replies, question.typed) for question in self.questions]
        if isinstance(error, Question) and (error.replies, error.typed) not in asked:
            self.questions.append(error)
