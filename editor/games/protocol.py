"""What a game offers the desk, and the plain data that passes between them."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from editor.errors import BadInput, Refused
from editor.games.history import History, Signature
from editor.games.published import (
    Adopted,
    Amended,
    Amendment,
    Explanation,
    Finding,
    JsonObject,
    Play,
    PublishedPuzzle,
)
from editor.games.rulings import Advice, Judgement, Rulings, advise
from editor.words.lexicon import Lexicon
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

DIFFICULTIES = ("easy", "medium", "hard")
Progress = Callable[[str, int, int], None]
"""Told what is going on, how much of it is done, and how much there is."""


class Band(NamedTuple):
    low: int
    high: int


@dataclass(frozen=True)
class Mode:
    name: str
    label: str
    audience: Audience = Audience.GENERAL
    band: Band | None = None  # how many words a puzzle asks for, unless the settings say otherwise
    is_optional: bool = False  # out of sight until a workspace turns it on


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

    def report(self) -> JsonObject:
        return {"code": self.code, "level": self.level.value, "message": self.message}


@dataclass(frozen=True, eq=False)
class Context:
    """Everything outside a board that bears on it. A new one is made when any of it changes."""

    vocabulary: Vocabulary
    strictness: Strictness = Strictness.EVERYDAY
    bands: Mapping[str, Band] = field(default_factory=dict)
    rulings: Rulings = field(default_factory=dict)
    history: History = field(default_factory=History)
    editor: str = ""
    requires_sign_off: bool = False
    settings: Mapping[str, JsonObject] = field(default_factory=dict)  # by game, as it read them

    def advise(self, word: str, audience: Audience) -> Advice:
        return advise(word, audience, self.strictness, self.vocabulary, self.rulings, self.editor)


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
    proposal: JsonObject
    work: JsonObject = field(default_factory=dict)


class Prompt(NamedTuple):
    """How a person is asked to type a board in."""

    label: str
    example: str
    advice: str


class Edited(NamedTuple):
    work: JsonObject
    name: str  # as the Undo menu shows it


class Repair(NamedTuple):
    edit: object
    report: JsonObject  # what `handcap repair` prints
    summary: str
    preview: Explanation  # for the game's stage to draw on the repaired board


class Evaluation(ABC):
    """A board as it stands."""

    @property
    @abstractmethod
    def checks(self) -> Sequence[Check]: ...

    @property
    @abstractmethod
    def to_check_count(self) -> int:
        """How many things still need a person."""

    @property
    def difficulty_label(self) -> str | None:
        """One of DIFFICULTIES, if the game rates its boards."""
        return None

    @property
    def short_description(self) -> str:
        """A sentence on the board, for someone who is typing it in."""
        return ""

    @abstractmethod
    def trace(self) -> Signature: ...

    def judgements(self) -> list[Judgement]:
        """What becomes rulings when the review is finished."""
        return []

    @abstractmethod
    def report(self) -> JsonObject:
        """What `handcap show --json` prints."""

    @abstractmethod
    def describe(self) -> list[str]:
        """What `handcap show` prints, apart from the checks."""

    @abstractmethod
    def review(self) -> JsonObject:
        """What the record keeps: every verdict and its reason, and no frequency."""


EvaluationT = TypeVar("EvaluationT", bound=Evaluation)


class Game(ABC, Generic[EvaluationT]):
    """The abstract methods make a game. The others have defaults that do nothing, or refuse."""

    name: str
    modes: Sequence[Mode]
    proposal_keys: Sequence[str]  # those that belong to this game; typed text fills the first
    prompt = Prompt("Board", "", "")
    can_amend = False

    # Up to approval

    @abstractmethod
    def read(self, mode: str, fields: JsonObject, /) -> JsonObject:
        """A proposal's own keys in their one tidy form. Raises BadInput."""

    @abstractmethod
    def propose(self, request: Request, context: Context, /) -> JsonObject | None:
        """A new proposal, or None if none was found within the game's budget of attempts."""

    @abstractmethod
    def evaluate(self, board: Board, context: Context, /) -> EvaluationT:
        """Raises BadInput for work that cannot be read, and otherwise nothing."""

    @abstractmethod
    def edit(self, evaluation: EvaluationT, edit: object, /) -> Edited:
        """The work after one of this game's own edits. Raises Refused."""

    @abstractmethod
    def publish(self, evaluation: EvaluationT, /) -> JsonObject:
        """The puzzle's own keys. Raises Refused if the board makes no puzzle yet."""

    def read_settings(self, table: JsonObject, /) -> JsonObject:
        """The game's table in handcap.toml, checked. Raises BadInput."""
        if table:
            raise BadInput("bad_settings", f"The {self.name} game has no settings of its own.")
        return {}

    def prepare(self, context: Context, progress: Progress, /) -> None:
        """Gets what proposing needs, however long that takes. Raises Refused."""

    def admit(self, board: Board, context: Context, /) -> None:
        """Raises BadInput for a typed or imported board that must never be queued."""

    def headline(self, board: Board, /) -> JsonObject:
        """What the queue lists of a board, without evaluating it."""
        return board.proposal

    def repairs(self, evaluation: EvaluationT, /) -> list[Repair]:
        return []

    def pins(self, evaluation: EvaluationT, /) -> list[Lexicon]:
        """The word lists to publish, as approved/lexicons/VERSION.json, before the puzzle."""
        return []

    # After approval. A puzzle here is the whole file, and may be damaged in any way.

    @abstractmethod
    def verify(self, published: PublishedPuzzle, context: Context, /) -> list[Finding]:
        """Every fault that the file has. Never raises."""

    @abstractmethod
    def explain(self, published: PublishedPuzzle, text: str, context: Context, /) -> Explanation:
        """Why the puzzle takes or refuses what a player typed. Raises BadInput if it is unsound."""

    @abstractmethod
    def play(self, published: PublishedPuzzle, context: Context, /) -> Play:
        """Raises BadInput if the puzzle is unsound."""

    @abstractmethod
    def signature_of(self, puzzle: JsonObject, /) -> Signature:
        """As its evaluation's trace was. Raises BadInput if the puzzle is unsound."""

    def pinned(self, puzzle: JsonObject, /) -> list[str]:
        """The versions of the word lists that the puzzle needs."""
        return []

    def carried(self, puzzle: JsonObject, /) -> dict[str, Verdict]:
        """The words that the file holds."""
        return dict.fromkeys(self.signature_of(puzzle).words, Verdict.LISTED)

    def discarded(self, review: JsonObject, /) -> dict[str, str]:
        """The words that a review refused, each with its reason."""
        return {}

    def account(self, review: JsonObject, /) -> tuple[str, list[str]]:
        """From a record's review: what the machine proposed, and each change by the editor."""
        return "", []

    def resembles(self, text: str, fingerprint: str, /) -> bool:
        """Whether a player's recollection of a board may be of this one."""
        return False

    def amend(
        self,
        published: PublishedPuzzle,
        work: JsonObject,
        amendment: Amendment,
        context: Context,
        /,
    ) -> Amended:
        raise Refused("bad_amendment", f"A {self.name} puzzle has no words to amend.")

    def adopt(self, mode: str, fields: JsonObject, context: Context, /) -> Adopted:
        """A puzzle made before Handcap. Raises BadInput only if it lacks what a puzzle needs."""
        return Adopted(fields, self.signature_of(fields))
