"""The game protocol: what a game offers the desk, and the values that pass between them.

A game subclasses `Game` and brings four types of its own. The desk stores and passes them on
without looking inside:

- its proposal, a pydantic model of a board as it was offered, which never changes;
- its work, a pydantic model of what the editor has changed;
- its `Evaluation`, which is everything that follows from those two;
- its `PublishedPuzzle`, which reads an approved puzzle's file back.

The desk calls a game in this order:

1. `propose` generates a proposal, or `read_proposal` reads one that was typed or imported.
2. `evaluate` takes a `Board` (the proposal and the work) and a `Context` (word lists, rulings, past
   boards and settings). The window shows the evaluation and its `Check`s.
3. `edit` applies an `Edit` and returns new work, and the desk evaluates again. Nothing is changed
   in place, so Undo is just the earlier work.
4. On approval, `publish` gives the game's part of the puzzle file. The desk adds the date, mode
   and revision, and writes the file only if `verify` finds nothing wrong with it.
5. From then on `verify`, `explain` and `play` work from the file, not from the evaluation.

A game is given everything that it needs as arguments, and the same arguments must give the same
result. It reports a problem by raising `BadInput` or `Refused`, with a message for the user.
"""

import datetime as dt
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from editor.games.context import Context
from editor.games.history import Signature
from editor.games.models import DifficultyLabel, Model, SettingsTable
from editor.games.published import (
    Explanation,
    Finding,
    JsonObject,
    Play,
    PublishedPuzzle,
    ReviewLog,
)
from editor.games.rulings import Judgement
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput, Refused
from editor.words.lexicon import Lexicon
from editor.words.verdict import Audience, ReadingLevel

ProposalT = TypeVar("ProposalT", bound=Model)
WorkT = TypeVar("WorkT", bound=Model)
EvaluationT = TypeVar("EvaluationT", bound="Evaluation")
PuzzleT = TypeVar("PuzzleT", bound=PublishedPuzzle[Any])

DIFFICULTIES: tuple[DifficultyLabel, ...] = get_args(DifficultyLabel)
WIDEST_BAND = 5000
# The code of the warning about Kids words that nobody has read. Accepting it marks them fine.
UNREAD = "unread"
Progress = Callable[[str, int, int], None]
"""A progress callback. It takes a title, how much is done, and how much there is."""


def no_progress(title: str, done: int, total: int) -> None:
    """The `Progress` for work that nobody is watching."""


class Band(NamedTuple):
    """The fewest and the most words that a board should list."""

    low: int
    high: int


def read_band(pair: object) -> Band:
    """A band as it is written in the settings. Raises BadInput."""
    if not isinstance(pair, list | tuple) or [type(count) for count in pair] != [int, int]:
        message = "It must be the fewest and the most listed words, such as [25, 60]."
        raise BadInput("bad_settings", message)
    low, high = pair
    for count, least in ((low, 1), (high, low)):
        if not least <= count <= WIDEST_BAND:
            message = f"It must be from {least} to {WIDEST_BAND}, not {count}."
            raise BadInput("bad_settings", message)
    return Band(low, high)


def mode_name(text: object) -> str:
    """A mode's name in its one spelling: "Kids Classic" is kids-classic."""
    return re.sub(r"[\s_-]+", "-", str(text).strip().lower())


@dataclass(frozen=True)
class Mode:
    """One kind of board that a game offers, such as Mini. A date has one puzzle in each mode."""

    name: str
    label: str
    audience: Audience = Audience.GENERAL
    band: Band | None = None  # how many words a puzzle should list, if the game has such a range
    reading_level: ReadingLevel = ReadingLevel.FLUENT  # It matters only for Kids.
    is_optional: bool = False  # out of sight until a workspace turns it on
    is_retired: bool = False  # taken out of the settings, and known only from its puzzles


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Check:
    """Something that a person should know about a board. An error stops its approval."""

    code: str  # stable, for scripts and for logic; the message may be reworded
    level: Level
    message: str
    words: tuple[str, ...] = ()  # the words that it is about
    tiles: tuple[int, ...] = ()  # the tiles to highlight

    def report(self) -> JsonObject:
        return {"code": self.code, "level": self.level.value, "message": self.message}


@dataclass(frozen=True)
class Request:
    """A request for a new board. Seed every random choice with `seed_for`, so that it repeats."""

    date: dt.date
    mode: str
    seed: int
    difficulty: DifficultyLabel
    theme: Theme = NO_THEME

    def seed_for(self, candidate: int) -> str:
        # random.Random hashes a string seed with SHA-512, the same on every system.
        return f"{self.seed} {self.date.isoformat()} {self.mode} {candidate}"


@dataclass(frozen=True)
class Board(Generic[ProposalT, WorkT]):
    """An unchanged proposal, and the editor's work laid over it."""

    mode: str
    date: dt.date | None
    proposal: ProposalT
    work: WorkT


class Prompt(NamedTuple):
    """How a person is asked to type a board in."""

    label: str
    example: str
    advice: str


class Edited(NamedTuple, Generic[WorkT]):
    work: WorkT
    name: str  # as the Undo menu shows it


class Edit(ABC):
    """Something that an editor does to a board. Each game's edits share a subclass of this."""

    @abstractmethod
    def apply(self, evaluation: Any, /) -> Edited[Any]:
        """The work after this edit. Raises Refused."""


class Evaluation(ABC):
    """All that follows from a board and its context: its words, its checks and its reports."""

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
    def tile_rows(self) -> Sequence[Sequence[str]]:
        """The board's rows of tiles, for drawing it small. Empty if it has none."""
        return []

    @property
    def short_description(self) -> str:
        """A sentence on the board, for someone who is typing it in."""
        return ""

    @property
    def unmarked(self) -> Sequence[str]:
        """The words that it accepts, and that the Kids producer has yet to read."""
        return ()

    def outline(self) -> list[str]:
        """A few lines on the board, for someone who is choosing among several."""
        return [self.short_description]

    def require_within_limits(self) -> None:  # noqa: B027, most games have no limit
        """Raises BadInput if the board was too much work to solve. Its checks say so too."""

    @abstractmethod
    def signature(self) -> Signature:
        """What to remember of this board, so that later ones do not repeat it."""

    def judgements(self) -> list[Judgement]:
        """The verdicts that become rulings when the review is finished."""
        return []

    @abstractmethod
    def log(self) -> ReviewLog:
        """What the record of an approval or a rejection keeps of this review."""

    @abstractmethod
    def report(self) -> JsonObject:
        """What `handcap show --json` prints."""

    @abstractmethod
    def describe(self) -> list[str]:
        """What `handcap show` prints, apart from the checks."""


class Game(ABC, Generic[ProposalT, WorkT, EvaluationT, PuzzleT]):
    """One game's rules. Set the class attributes, and write the abstract methods.

    The other methods have defaults that suit most games. `abilities` has optional mixins.
    """

    name: str
    modes: Sequence[Mode]
    prompt = Prompt("Board", "", "")
    proposal_model: type[ProposalT]  # A board that a person types goes in its first field.
    work_model: type[WorkT]  # Every field needs a default, which means "nothing changed".
    log_model: type[ReviewLog]  # what `Evaluation.log` returns
    settings_model: type[SettingsTable] = SettingsTable  # its table in handcap.toml
    edit_type: type[Edit]  # the base class of this game's edits
    puzzle_type: type[PuzzleT]
    word_keys: tuple[str, ...] = ()  # keys that hold words, and so follow a game format's case

    @property
    def proposal_keys(self) -> list[str]:
        return list(self.proposal_model.model_fields)

    # Up to approval

    @abstractmethod
    def read_proposal(self, mode: str, fields: JsonObject, /) -> ProposalT:
        """A proposal, from keys as a person or another program wrote them. Raises BadInput."""

    def admit(self, board: Board[ProposalT, WorkT], context: Context, /) -> None:
        """Raises BadInput for a typed or imported board that must never be queued."""

    def prepare(self, context: Context, progress: Progress, /) -> None:
        """Does any slow setup that `propose` needs, such as loading a model. Raises Refused."""

    @abstractmethod
    def propose(self, request: Request, context: Context, /) -> ProposalT | None:
        """A new proposal, or None if none was found within the game's budget of attempts."""

    def as_edited(self, board: Board[ProposalT, WorkT], /) -> ProposalT:
        """The proposal as the work has changed it. The queue lists this without evaluating it."""
        return board.proposal

    @abstractmethod
    def evaluate(self, board: Board[ProposalT, WorkT], context: Context, /) -> EvaluationT:
        """The board's evaluation. Raises BadInput only for work that does not fit the proposal."""

    def edit(self, evaluation: EvaluationT, edit: Edit, /) -> Edited[WorkT]:
        """The work after one of this game's own edits. Raises Refused."""
        if not isinstance(edit, self.edit_type):
            raise self.wrong_game()
        return edit.apply(evaluation)

    def wrong_game(self) -> Refused:
        return Refused("wrong_game", f"That cannot be done to a {self.name}.")

    @abstractmethod
    def publish(self, evaluation: EvaluationT, /) -> Model:
        """The game's part of the puzzle file. Raises Refused if the board makes no puzzle yet."""

    def pins(self, evaluation: EvaluationT, /) -> list[Lexicon]:
        """The word lists that the puzzle names. Each goes in approved/lexicons/ before it does."""
        return []

    # After approval

    @abstractmethod
    def verify(self, puzzle: PuzzleT, context: Context, /) -> list[Finding]:
        """Every fault that the file has. Never raises."""

    @abstractmethod
    def explain(self, puzzle: PuzzleT, text: str, context: Context, /) -> Explanation:
        """Why the puzzle takes or refuses what a player typed. Raises BadInput if it is damaged."""

    @abstractmethod
    def play(self, puzzle: PuzzleT, context: Context, /) -> Play:
        """Starts playing the puzzle. Raises BadInput if it is damaged."""

    def resembles(self, text: str, fingerprint: str, /) -> bool:
        """Whether a player's recollection of a board may be of the one with this fingerprint."""
        return False


# The desk knows a game's values only by their base classes.
AnyPuzzle = PublishedPuzzle[ReviewLog]
AnyGame = Game[Model, Model, Evaluation, AnyPuzzle]
AnyBoard = Board[Model, Model]
