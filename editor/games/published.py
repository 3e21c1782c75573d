"""A puzzle that has shipped, and what a game can say about one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from editor.errors import Refused
from editor.games.history import Signature
from editor.games.rulings import Judgement
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict

JsonObject = dict[str, Any]
"""A JSON object whose keys belong to one game."""

HINTS = 3


@dataclass(frozen=True)
class PublishedPuzzle:
    """A puzzle file with what was frozen beside it. Nothing here follows today's lists."""

    puzzle: JsonObject
    lexicon: Callable[[str], Lexicon]  # a pinned word list by its version; raises BadInput
    review: JsonObject | None = None  # as its record keeps it; None where there is no record
    approved: JsonObject | None = None  # the puzzle as Handcap proved it; None if it never did
    approval: str = ""  # who approved it and when, as "ada on Mon 4 Jan 2027"


class Blame(Enum):
    """Where a player's complaint leads, the real faults first."""

    FILE = "A fault in the puzzle"
    GAME = "The file accepts it: look at the game or its cache"
    CHOICE = "Left out on purpose"
    PLAYER = "Cannot be played"


@dataclass(frozen=True)
class Explanation:
    answer: str  # a stable code
    message: str  # ready to paste to a player
    blame: Blame = Blame.PLAYER
    detail: str = ""  # for the team alone
    remedy: Verdict | None = None  # the amendment that would put it right
    drawing: JsonObject = field(default_factory=dict)  # for the game's own stage to draw

    @property
    def is_accepted(self) -> bool:
        return self.blame is Blame.GAME


class Finding(NamedTuple):
    message: str
    is_advisory: bool = False


class Amendment(NamedTuple):
    word: str
    to: Verdict
    reason: str
    by: str  # who and when, as "ada on Mon 4 Jan 2027"
    featured: str | None = None  # to take its place, if the word was the one shown off


class Amended(NamedTuple):
    puzzle: JsonObject
    review: JsonObject
    work: JsonObject  # so that the amendment holds if the puzzle is reopened
    trace: Signature
    call: Judgement


class Adopted(NamedTuple):
    puzzle: JsonObject  # the game's own keys, completed but not mended
    trace: Signature


class Score(NamedTuple):
    done: int
    total: int
    lines: list[str]  # the score, as a player would read it
    is_finished: bool


class Play(ABC):
    """One go at a puzzle, by the rules that a player meets."""

    def __init__(self) -> None:
        self.hints_left = HINTS
        self.played: list[str] = []  # a line for each word that counted, in order

    @abstractmethod
    def submit(self, text: str) -> Explanation:
        """Plays a word. One that counts has `is_accepted`."""

    @property
    @abstractmethod
    def score(self) -> Score: ...

    @abstractmethod
    def _next_hint(self) -> Explanation:
        """Raises Refused if there is nothing left to hint at."""

    def hint(self) -> Explanation:
        if not self.hints_left:
            raise Refused("no_hints", f"All {HINTS} hints are used.")
        hint = self._next_hint()
        self.hints_left -= 1
        return hint
