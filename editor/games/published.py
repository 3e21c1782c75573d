"""A published puzzle, and what a game can say about one: explanations, findings and play."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar, get_args

from pydantic import ConfigDict

from editor.games.history import Signature
from editor.games.models import DifficultyLabel, Model
from editor.messages.errors import BadInput, Refused
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict

JsonObject = dict[str, Any]
"""A JSON object from a file that is not yet checked, or one that a command prints."""

HINTS = 3


class ReviewLog(Model):
    """What a record keeps of a review: every verdict and its reason, and no frequency.

    Each field needs a default, since an adopted puzzle had no review.
    """

    # Keys that a later release adds survive an amendment by this one.
    model_config = ConfigDict(extra="allow")

    def proposal_text(self) -> str:
        """What the machine proposed, in a few words."""
        return ""

    def changes(self) -> list[str]:
        """A line for each change that the editor made."""
        return []

    def discards(self) -> dict[str, str]:
        """The words that the review refused, each with its reason."""
        return {}


LogT = TypeVar("LogT", bound=ReviewLog)


class Fit(IntEnum):
    """How near a word comes to being playable on a puzzle, from the furthest."""

    NONE = 0
    LETTERS = 1  # The puzzle has its letters, or nothing is known.
    NEARLY = 2  # It breaks about one rule, as a player might without noticing.
    PLAYABLE = 3  # It keeps to the rules, whether or not the puzzle accepts it.


def _no_lexicon(version: str) -> Lexicon:
    raise BadInput("bad_file", f"The word list that this puzzle uses ({version}) cannot be found.")


@dataclass(frozen=True)
class PublishedPuzzle(ABC, Generic[LogT]):
    """A puzzle file, with its word lists and its review's log as they were when it was approved.

    The file may be damaged in any way, and `verify` must name each fault, so it is held as it was
    found. A game's subclass reads it into models, and raises BadInput for a part that is damaged.
    """

    fields: JsonObject
    lexicon: Callable[[str], Lexicon] = _no_lexicon  # finds a published word list by its version
    log: LogT | None = None  # None where there is no record
    approved: JsonObject | None = None  # the file as it was approved; None if that is unknown
    approval: str = ""  # who approved it and when, as "ada on Mon 4 Jan 2027"
    # The words that the team has since noted as left out on purpose, each with the note.
    left_out: Mapping[str, str] = field(default_factory=dict)

    @property
    @abstractmethod
    def signature(self) -> Signature:
        """The signature that the board had when it was approved."""

    @property
    def words(self) -> dict[str, Verdict]:
        """The words that the file holds."""
        return dict.fromkeys(self.signature.words, Verdict.LISTED)

    @property
    def discards(self) -> dict[str, str]:
        return self.log.discards() if self.log else {}

    def fit(self, word: str) -> Fit:
        """Evidence of whether a player tried this word here. It must be far quicker than `explain`.

        Raises BadInput if the puzzle is damaged.
        """
        return Fit.LETTERS

    def changes_from(self, earlier: "PublishedPuzzle[LogT]") -> dict[str, Verdict]:
        """Each word whose verdict an earlier revision had otherwise, with its verdict here."""
        now, before = self.words, earlier.words
        changed = sorted(word for word in {*now, *before} if now.get(word) is not before.get(word))
        return {word: now.get(word, Verdict.DISCARD) for word in changed}

    @property
    def theme_title(self) -> str:
        theme = self.fields.get("theme")
        # An adopted puzzle's theme may be bare text.
        return str((theme.get("title") if isinstance(theme, dict) else theme) or "")

    @property
    def theme_words(self) -> Sequence[object]:
        theme = self.fields.get("theme")
        words = theme.get("words") if isinstance(theme, dict) else None
        return words if isinstance(words, list) else ()

    @property
    def pinned(self) -> list[str]:
        """The versions of the word lists that the puzzle needs."""
        return []

    @property
    def tile_rows(self) -> Sequence[Sequence[str]]:
        """The board's rows of tiles, for printing. Empty if it has none."""
        return []

    @property
    def opens_at(self) -> dt.datetime | None:
        """When it opens to all players at once, if it does not open with each one's own day."""
        return None

    @property
    def revision(self) -> int | None:
        revision = self.fields.get("revision")
        return revision if type(revision) is int else None

    @property
    def difficulty_label(self) -> str | None:
        rating = self.fields.get("difficulty")
        label = rating.get("label") if isinstance(rating, dict) else None
        return label if label in get_args(DifficultyLabel) else None

    @property
    def difficulty_text(self) -> str:
        """Such as "medium (47)". Empty if it is not rated."""
        if self.difficulty_label is None:
            return ""
        score = self.fields["difficulty"].get("score")
        return f"{self.difficulty_label} ({score})" if type(score) is int else self.difficulty_label


class Blame(Enum):
    """The cause of a player's complaint, the real faults first. The values are shown to QA."""

    FILE = "A fault in the puzzle"
    SERVED = "Players are not served the approved file"
    GAME = "The file accepts it: look at the game or its cache"
    LEXICON = "A real word that the word list lacks"
    OBJECTION = "The player wants the word taken out"
    UNKNOWN = "Not enough information to tell"
    AMENDED = "Put right by an amendment"
    CHOICE = "Left out on purpose"
    NOT_A_WORD = "Misspelt, or not a word that Handcap knows"
    PLAYER = "Cannot be played"

    @property
    def code(self) -> str:
        """Its name in `--json`, and in the log of reports."""
        return self.name.lower()

    @classmethod
    def of_code(cls, code: str) -> "Blame":
        return cls.__members__.get(code.upper(), cls.UNKNOWN)

    @property
    def is_to_look_into(self) -> bool:
        """Whether the puzzle, the site or the game has done a player wrong."""
        return self in (Blame.FILE, Blame.SERVED, Blame.GAME)


@dataclass(frozen=True)
class Drawing:
    """What a game's puzzle view draws for an explanation. Each game has its own subclass."""

    paths: Sequence[Sequence[int]] = ()  # over tiles counted from 0; `why --json` prints them

    @classmethod
    def of(cls, explanation: "Explanation | None") -> Self:
        """The explanation's drawing if it is of this kind, or else an empty one."""
        if explanation and isinstance(explanation.drawing, cls):
            return explanation.drawing
        return cls()


@dataclass(frozen=True)
class Explanation:
    """Why a puzzle takes or refuses what a player typed."""

    answer: str  # a stable code
    message: str  # ready to paste to a player
    blame: Blame = Blame.PLAYER
    detail: str = ""  # for the team alone
    remedy: Verdict | None = None  # the amendment that would put it right
    drawing: Drawing = field(default_factory=Drawing)
    spelt: str = ""  # the word, if a path was given in its place
    meant: str = ""  # the word of which it seems to be a misspelling

    @property
    def is_accepted(self) -> bool:
        """Whether the puzzle accepts the word. If a player was refused it, the game is to blame."""
        return self.blame is Blame.GAME

    def with_detail(self, detail: str) -> Self:
        """A copy with a sentence added to its detail."""
        return replace(self, detail=f"{self.detail} {detail}".strip()) if detail else self


class PathCase(NamedTuple):
    """A path over a board, and what a correct game makes of it."""

    path: Sequence[int]
    word: str
    expect: str  # "listed", "bonus" or "refused"
    why: str
    kind: str  # a stable code for `why`


class PathCases(NamedTuple):
    letters: Sequence[Sequence[str]]  # the rows, as the puzzle file has them
    cases: list[PathCase]

    def report(self) -> JsonObject:
        return {"letters": self.letters, "cases": [case._asdict() for case in self.cases]}

    @property
    def summary(self) -> str:
        refused = sum(case.expect == "refused" for case in self.cases)
        return f"A game must accept {len(self.cases) - refused} of the paths, and refuse {refused}."


class Finding(NamedTuple):
    """A fault that `verify` found in a puzzle, or an advisory."""

    message: str
    is_advisory: bool = False
    missing: Sequence[str] = ()  # the words that the puzzle lacks, if that is the fault


class Score(NamedTuple):
    """How far a play has got."""

    done: int  # out of `total`, in the game's own unit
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
        """The next hint. Raises Refused if there is nothing left to hint at."""

    def hint(self) -> Explanation:
        if not self.hints_left:
            raise Refused("no_hints", f"All {HINTS} hints are used.")
        hint = self._next_hint()
        self.hints_left -= 1
        return hint
