"""What a game offers the desk, and the plain data that passes between them."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol, TypeVar

from editor.games.history import History, Trace
from editor.phrases import short_day
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

Payload = dict[str, Any]
"""A JSON object whose keys belong to one game."""


class Band(NamedTuple):
    low: int
    high: int


@dataclass(frozen=True)
class Mode:
    name: str
    label: str
    audience: Audience = Audience.GENERAL
    band: Band | None = None  # how many words a puzzle asks for, unless the settings say otherwise


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Check:
    code: str
    level: Level
    message: str
    words: tuple[str, ...] = ()
    tiles: tuple[int, ...] = ()

    def report(self) -> Payload:
        return {"code": self.code, "level": self.level.value, "message": self.message}


@dataclass(frozen=True)
class Call:
    """A verdict that a person gave and that should outlast its board."""

    word: str
    verdict: Verdict
    audience: Audience
    reason: str = ""


@dataclass(frozen=True)
class Ruling:
    call: Call
    editor: str
    at: dt.datetime
    board: str

    @property
    def summary(self) -> str:
        because = f": {self.call.reason}" if self.call.reason else ""
        return f"{self.editor} ruled on {short_day(self.at.date())}{because}"


@dataclass(frozen=True, eq=False)
class Context:
    """Everything outside a board that bears on it. A new one is made when any of it changes."""

    vocabulary: Vocabulary
    strictness: Strictness = Strictness.EVERYDAY
    bands: Mapping[str, Band] = field(default_factory=dict)
    rulings: Mapping[tuple[Audience, str], Ruling] = field(default_factory=dict)
    history: History = field(default_factory=History)


@dataclass(frozen=True)
class Request:
    """A slot to fill. Every random choice must follow from `seed_for`."""

    date: dt.date
    mode: str
    seed: int
    difficulty: str

    def seed_for(self, candidate: int) -> str:
        # random.Random hashes a string seed with SHA-512, the same on every system.
        return f"{self.seed} {self.date.isoformat()} {self.mode} {candidate}"


@dataclass(frozen=True)
class Board:
    """An unchanged proposal, and the editor's work laid over it."""

    mode: str
    date: dt.date | None
    proposal: Payload
    work: Payload = field(default_factory=dict)


class Edited(NamedTuple):
    work: Payload
    name: str  # as the Undo menu shows it


class Explanation(NamedTuple):
    answer: str
    message: str


class Evaluation(ABC):
    """A board as it stands."""

    @property
    @abstractmethod
    def checks(self) -> Sequence[Check]: ...

    @property
    @abstractmethod
    def attention(self) -> int:
        """How many things still need a person."""

    @abstractmethod
    def trace(self) -> Trace: ...

    @abstractmethod
    def calls(self) -> list[Call]:
        """What becomes rulings when the review is finished."""

    @abstractmethod
    def report(self) -> Payload:
        """What `handcap show` prints."""

    @abstractmethod
    def review(self) -> Payload:
        """What the record keeps: every verdict and its reason, and no frequency."""


EvaluationT = TypeVar("EvaluationT", bound=Evaluation)


class Game(Protocol[EvaluationT]):
    @property
    def name(self) -> str: ...

    @property
    def modes(self) -> Sequence[Mode]: ...

    @property
    def proposal_keys(self) -> Sequence[str]:
        """The keys of a proposal that belong to this game."""

    def read(self, mode: str, fields: Payload) -> Payload:
        """A proposal's own keys in their one tidy form. Raises BadInput."""

    def propose(self, request: Request, context: Context) -> Payload | None:
        """A new proposal, or None if none was found within the game's budget of attempts."""

    def evaluate(self, board: Board, context: Context) -> EvaluationT: ...

    def edit(self, evaluation: EvaluationT, edit: object) -> Edited:
        """The work after one of this game's own edits. Raises Refused."""

    def publish(self, evaluation: EvaluationT) -> Payload:
        """The puzzle's own keys. A `lexicon` key pins the context's lexicon version."""

    def verify(self, puzzle: Payload, context: Context) -> list[str]:
        """Every fault of a whole puzzle file, found from that file alone."""

    def explain(self, puzzle: Payload, review: Payload, text: str, context: Context) -> Explanation:
        """Why the puzzle takes or refuses what a player typed."""
