"""The game protocol: what a game offers the desk, and the values that pass between them."""

import datetime as dt
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from editor.games.history import History, Signature
from editor.games.models import DifficultyLabel, Model, SettingsTable, TableT, table_of
from editor.games.published import (
    Explanation,
    Finding,
    JsonObject,
    Play,
    PublishedPuzzle,
    ReviewLog,
)
from editor.games.rulings import Advice, Judgement, Rulings, advise
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput, Refused
from editor.words.facts import Grade, KidsLabel, Mark
from editor.words.lexicon import Lexicon
from editor.words.suggester import Suggestion
from editor.words.taste import Taste
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

ProposalT = TypeVar("ProposalT", bound=Model)
WorkT = TypeVar("WorkT", bound=Model)
EvaluationT = TypeVar("EvaluationT", bound="Evaluation")
PuzzleT = TypeVar("PuzzleT", bound=PublishedPuzzle[Any])

DIFFICULTIES: tuple[DifficultyLabel, ...] = get_args(DifficultyLabel)
WIDEST_BAND = 5000
UNREAD = "unread"  # the code of the warning whose words are marked fine when it is accepted
Progress = Callable[[str, int, int], None]
"""A progress callback. It takes a title, how much is done, and how much there is."""


class Band(NamedTuple):
    """The fewest and the most words that a board should list."""

    low: int
    high: int


def read_band(pair: object) -> Band:
    """A band as it is written in the settings. Raises BadInput."""
    if not isinstance(pair, list | tuple) or [type(count) for count in pair] != [int, int]:
        message = "It must be the fewest and the most listed words, such as [25, 60]."
        raise BadInput("bad_settings", message)
    for least, count in ((1, pair[0]), pair):
        if not least <= count <= WIDEST_BAND:
            message = f"It must be from {least} to {WIDEST_BAND}, not {count}."
            raise BadInput("bad_settings", message)
    return Band(*pair)


def mode_name(text: object) -> str:
    """A mode's name in its one spelling: "Kids Classic" is kids-classic."""
    return re.sub(r"[\s_-]+", "-", str(text).strip().lower())


@dataclass(frozen=True)
class Mode:
    name: str
    label: str
    audience: Audience = Audience.GENERAL
    band: Band | None = None  # how many words a puzzle asks for, unless the settings say otherwise
    is_optional: bool = False  # out of sight until a workspace turns it on
    is_retired: bool = False  # taken out of the settings, and known only from its puzzles


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Check:
    """Something that a person should know about a board. An error stops its approval."""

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
    signed_off: frozenset[Verdict] = frozenset()  # a Kids word with one of these needs a mark
    game_settings: Sequence[SettingsTable] = ()
    taste: Taste | None = None

    def settings(self, table: type[TableT]) -> TableT:
        return table_of(table, self.game_settings)

    @property
    def leaning(self) -> Strictness:
        """The strictness that the team shows in its reviews, or else the one that it has set."""
        return self.taste.leaning if self.taste else self.strictness

    def suggest(self, word: str, audience: Audience) -> Suggestion:
        """The suggestion for a word in the team's taste, before any ruling."""
        if self.taste and audience is Audience.GENERAL:
            return self.taste.suggest(word, self.vocabulary, self.strictness)
        return self.vocabulary.suggest(word, audience, self.strictness)

    def advise(self, word: str, audience: Audience) -> Advice:
        own = self.suggest(word, audience)
        return advise(word, audience, own, self.vocabulary, self.rulings, self.editor)

    def needs_mark(self, word: str, verdict: Verdict, audience: Audience) -> bool:
        """Whether sign-off keeps a word from shipping with this verdict until it has a mark."""
        if not self.signed_off or audience is not Audience.KIDS or verdict is Verdict.DISCARD:
            return False
        facts = self.vocabulary.facts(word)
        if facts.is_vetted:  # One that is too hard was vetted only as a bonus word.
            return facts.mark is Mark.TOO_HARD and verdict is Verdict.LISTED
        is_clean = facts.grade is Grade.CLEAN and facts.kids in (KidsLabel.KIDS, KidsLabel.OLDER)
        return verdict in self.signed_off or not is_clean


@dataclass(frozen=True)
class Request:
    """A slot to fill. Every random choice must follow from `seed_for`."""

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

    def require_within_limits(self) -> None:  # noqa: B027, most games have no limit
        """Raises BadInput if the board was too much work to solve. Its checks say so too."""

    @abstractmethod
    def signature(self) -> Signature: ...

    def judgements(self) -> list[Judgement]:
        """The verdicts that become rulings when the review is finished."""
        return []

    @abstractmethod
    def log(self) -> ReviewLog: ...

    @abstractmethod
    def report(self) -> JsonObject:
        """What `handcap show --json` prints."""

    @abstractmethod
    def describe(self) -> list[str]:
        """What `handcap show` prints, apart from the checks."""


class Game(ABC, Generic[ProposalT, WorkT, EvaluationT, PuzzleT]):
    """A game's rules, over its own models. `abilities` has what it may offer besides."""

    name: str
    modes: Sequence[Mode]
    prompt = Prompt("Board", "", "")
    proposal_model: type[ProposalT]  # typed text fills its first field
    work_model: type[WorkT]  # with its defaults, it is no work at all
    log_model: type[ReviewLog]
    settings_model: type[SettingsTable] = SettingsTable  # its table in handcap.toml
    edit_type: type[Edit]
    puzzle_type: type[PuzzleT]
    # These two describe the puzzle file to the code that writes it in a team's own game format.
    amendable_keys: tuple[str, ...] = ()  # the keys whose values an amendment can change
    word_keys: tuple[str, ...] = ()  # keys that hold words, and so follow the format's letter case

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
        """Gets what proposing needs, however long that takes. Raises Refused."""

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
        """The word lists to publish, as approved/lexicons/VERSION.json, before the puzzle."""
        return []

    # After approval

    @abstractmethod
    def verify(self, puzzle: PuzzleT, context: Context, /) -> list[Finding]:
        """Every fault that the file has. Never raises."""

    @abstractmethod
    def explain(self, puzzle: PuzzleT, text: str, context: Context, /) -> Explanation:
        """Why the puzzle takes or refuses what a player typed. Raises BadInput if it is unsound."""

    @abstractmethod
    def play(self, puzzle: PuzzleT, context: Context, /) -> Play:
        """A new play of the puzzle. Raises BadInput if it is unsound."""

    def resembles(self, text: str, fingerprint: str, /) -> bool:
        """Whether a player's recollection of a board may be of the one with this fingerprint."""
        return False


# The desk knows a game's values only by their base classes.
AnyPuzzle = PublishedPuzzle[ReviewLog]
AnyGame = Game[Model, Model, Evaluation, AnyPuzzle]
AnyBoard = Board[Model, Model]
