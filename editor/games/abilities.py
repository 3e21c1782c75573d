"""Optional mixins for a `Game`, each of which turns on a feature for it.

The desk tests for one with `isinstance`, and offers the feature only for games that have it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, Self

from editor.games.context import Context
from editor.games.history import Signature
from editor.games.models import DifficultyLabel, SettingsTable
from editor.games.protocol import (
    AnyPuzzle,
    Board,
    Check,
    Edit,
    EvaluationT,
    Mode,
    ProposalT,
    PuzzleT,
    Request,
    WorkT,
)
from editor.games.published import JsonObject, PathCases, ReviewLog
from editor.games.rulings import Judgement, Ruling
from editor.games.themes import Theme
from editor.words.learning import Lesson
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict

TileRows = list[list[str]]
# One of `Realignable.own_choices`. It is how reading levels are meant to differ.
FOR_EARLY_READERS = "for early readers"
# The code of `Amended.without_word_list`. A record that has it made no change that players can see.
DICTIONARY_NOT_SERVED = "dictionary_not_served"


class Configurable(ABC):
    """A game whose modes a team can change, add and remove, in its table of the settings."""

    # What a new workspace's settings say of it. Where that differs from the defaults, a workspace
    # that was made earlier keeps what it had.
    starting_settings = ""

    def advice_on(self, mode: str, /) -> str:
        """What a team with an older workspace may want to change in a mode, if anything."""
        return ""

    @abstractmethod
    def configured(self, tables: Sequence[SettingsTable], /) -> Self:
        """The game with the modes that these tables give it."""

    @abstractmethod
    def shipped_mode(self, puzzle: JsonObject, /) -> Mode | None:
        """The mode's rules when a puzzle shipped. None for another game's puzzle, or if unknown."""


class Traceable(ABC):
    """A game of words traced through tiles.

    The code that reads and writes other programs' files uses this to recognise a board, and to
    work out paths and points.
    """

    @abstractmethod
    def tiles_in(self, value: object, /) -> TileRows | None:
        """A value from a file read as a board of any size, or None if it is not a board."""

    @abstractmethod
    def modes_for(self, board: TileRows, /) -> list[Mode]:
        """The modes of a board's size. If some have its long tiles, only those."""

    @abstractmethod
    def path_of(self, word: str, board: TileRows, /) -> list[int] | None: ...

    @abstractmethod
    def spelt_by(self, path: Sequence[int], board: TileRows, /) -> str | None:
        """What a path spells, or None if it cannot be traced."""

    @abstractmethod
    def shortest_word(self, puzzle: JsonObject, /) -> int:
        """How many letters a word of this puzzle must have."""

    @abstractmethod
    def points_for(self, word: str, verdict: Verdict, puzzle: JsonObject, /) -> int: ...


class PathTested(ABC, Generic[PuzzleT]):
    """A game that can write test cases for the program that players use."""

    @abstractmethod
    def path_cases(self, puzzle: PuzzleT, context: Context, /) -> PathCases:
        """Paths to accept and to refuse. Raises BadInput if the puzzle is damaged."""


class WordEditable(ABC):
    """A game of letters and word lists. It builds the edits that the command line asks for."""

    @abstractmethod
    def move_words(
        self, words: Sequence[str], to: Verdict, once: bool, reason: str, with_family: bool, /
    ) -> Edit: ...

    @abstractmethod
    def choose_word_of_the_day(self, word: str, /) -> Edit: ...

    @abstractmethod
    def retype(self, letters: str, /) -> Edit: ...


class Themeable(ABC, Generic[ProposalT, WorkT, EvaluationT]):
    """A game whose boards can be built around a theme. `propose` must use `Request.theme`."""

    @abstractmethod
    def theme_of(self, board: Board[ProposalT, WorkT], /) -> Theme: ...

    @abstractmethod
    def misfit(self, word: str, mode: str, context: Context, /) -> str | None:
        """A message if no board of this mode can have the word in its theme, and otherwise None."""

    @abstractmethod
    def hidden_offence(self, word: str, mode: str, context: Context, /) -> str | None:
        """A message if the word would bring an offensive one onto every board, or else None."""

    @abstractmethod
    def build_around(
        self,
        evaluation: EvaluationT,
        theme: Theme,
        difficulty: DifficultyLabel | None,
        context: Context,
        /,
        *,
        whole: bool = False,
    ) -> Edit:
        """Searches for new letters that hold a theme, and gives that edit. Raises Refused.

        `context` has the queued boards in its history. Unless the theme must be `whole`, words
        that do not fit are left out.
        """

    @abstractmethod
    def remove_theme(self) -> Edit: ...


class Repair(NamedTuple):
    """A small change of letters that clears some of a board's warnings, or loses a word."""

    edit: Edit
    summary: str
    letters: Sequence[Sequence[str]]  # its rows of tiles
    lost: list[str]  # the listed words that it takes away
    gained: list[str]  # and those that it brings
    remaining: list[str]  # the codes of the warnings that stay
    notes: list[str]  # sentences on what it clears, what it loses and what is still wrong


class Repairable(ABC, Generic[EvaluationT]):
    """A game that can offer repairs for a board under review."""

    @abstractmethod
    def repairs(self, evaluation: EvaluationT, lose: Sequence[str] = (), /) -> list[Repair]:
        """The repairs on offer, the best first. After each, no word in `lose` can be traced."""


class Mending(NamedTuple):
    """How to put right a board that the Kids producer's marks have broken."""

    edits: Sequence[Edit]  # to be made in order
    is_new: bool  # whether they make it another board, and do not only repair it
    summary: str


class Mendable(ABC, Generic[EvaluationT]):
    """A game whose boards can be brought into line with the Kids producer's marks."""

    @abstractmethod
    def breakages(self, evaluation: EvaluationT, /) -> list[str]:
        """A sentence on each fault of a board that is due to a mark, or to an unsuitable word."""

    @abstractmethod
    def mend(
        self, evaluation: EvaluationT, request: Request, context: Context, /
    ) -> Mending | None:
        """Searches for edits that leave no breakage, and gives None if it finds none.

        `request` is for a new board, in case no repair will do. `context` has the queued boards in
        its history.
        """


class FillRequest(NamedTuple):
    """A request for boards that fill a pattern, as a person typed it."""

    mode: str
    pattern: str
    containing: Sequence[str] = ()
    avoid: Sequence[str] = ()
    wanted: int = 5
    seed: int = 0


class Fillable(ABC, Generic[ProposalT]):
    """A game that can finish a board of which some part is given."""

    @abstractmethod
    def fill(self, request: FillRequest, context: Context, /) -> list[ProposalT]:
        """The boards, the best first. Raises BadInput, or Refused if there are none."""


class Amendment(NamedTuple):
    """A change to one word of a published puzzle."""

    word: str
    to: Verdict
    reason: str
    by: str  # who and when, as "ada on Mon 4 Jan 2027"
    featured: str | None = None  # the next Word of the Day, if this word was it
    is_a_word: bool = False  # whether the person is adding it to the lexicon too


class Amended(NamedTuple, Generic[WorkT, PuzzleT]):
    puzzle: PuzzleT  # with the amendment in its log
    work: WorkT  # so that the amendment holds if the puzzle is reopened
    judgement: Judgement | None  # None if it bears on no other board
    warnings: list[Check]  # which a person must accept first
    # One more, for when the file that players are served does not name the puzzle's word list.
    without_word_list: Check | None = None


class Amendable(ABC, Generic[WorkT, PuzzleT]):
    """A game whose puzzles can change a word after players may have seen them."""

    # What to call the two changes that a person chooses between.
    accepting = "Accept it as a bonus word"
    withdrawing = "Withdraw it as offensive, unsuitable or unplayable"

    @abstractmethod
    def amend(
        self, puzzle: PuzzleT, work: WorkT, amendment: Amendment, context: Context, /
    ) -> Amended[WorkT, PuzzleT]:
        """The puzzle after the amendment. Raises Refused."""


class Realignment(NamedTuple, Generic[WorkT, PuzzleT]):
    puzzle: PuzzleT
    work: WorkT  # so that the change holds if the puzzle is reopened
    warnings: list[Check]  # those that the puzzle did not have before


class Realignable(ABC, Generic[WorkT, PuzzleT]):
    """A game whose approved puzzles can follow later rulings, while no player can have them."""

    @abstractmethod
    def own_choices(self, puzzle: PuzzleT, work: WorkT, /) -> Mapping[str, str]:
        """The words that no ruling changes here, each with why: "by the cap"."""

    @abstractmethod
    def realign(
        self, puzzle: PuzzleT, work: WorkT, changes: Mapping[str, Ruling], context: Context, /
    ) -> Realignment[WorkT, PuzzleT]:
        """The puzzle with each of these words given its ruling's verdict. Raises Refused."""


class Adopted(NamedTuple):
    fields: JsonObject  # the file's own, completed; its faults and other keys are kept
    signature: Signature
    pins: Sequence[Lexicon] = ()  # any word lists that were made for it


class Adoptable(ABC):
    """A game that can take in puzzles made before Handcap."""

    @abstractmethod
    def adopt(self, mode: str, fields: JsonObject, context: Context, /) -> Adopted:
        """The file, completed. Raises BadInput only if it lacks what a puzzle needs."""


class TeamListed(ABC):
    """A game that can take its words from a file of the team's own."""

    @abstractmethod
    def team_list_name(self, context: Context, /) -> str | None:
        """The file as the settings name it, if they do."""

    @abstractmethod
    def team_list_account(self, context: Context, /) -> list[str]:
        """Lines on what is taken from that file, and what is not. Raises BadInput."""

    @abstractmethod
    def team_list_drift(self, puzzle: AnyPuzzle, context: Context, /) -> str:
        """A message if a game that loads that file, as it is today, would break this puzzle."""


class Teaching(ABC, Generic[WorkT, PuzzleT]):
    """A game whose finished reviews show which words a team likes to list."""

    @abstractmethod
    def lesson(self, log: ReviewLog, work: WorkT, puzzle: PuzzleT | None, /) -> Lesson:
        """The review's lesson. A rejected board has no puzzle."""
