"""The grid's models: its proposal, the editor's work, the review's log and the puzzle."""

import dataclasses
import datetime as dt
import re
from collections import Counter
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictInt, StringConstraints, model_validator

from editor.games.grid.modes import MODES, SHORTEST_WORDS, SIZES, GridMode, Scoring
from editor.games.grid.tiles import (
    LONG_TILE,
    Letters,
    Rows,
    changes_between,
    read_letters,
    rows_of,
    tile_rows,
    tiles_in,
)
from editor.games.models import Count, Difficulty, Model, Omittable, OpenModel, validated
from editor.games.protocol import Board
from editor.games.published import JsonObject, ReviewLog
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted, some_words
from editor.words.suggester import Reason
from editor.words.verdict import Audience, Verdict

Word = Annotated[str, StringConstraints(pattern="^[a-z]+$")]
TypedLetters = Annotated[str, StringConstraints(pattern=rf"^(?:[a-z]|\[{LONG_TILE}\])+$")]
ModeName = Annotated[
    str,
    StringConstraints(pattern="^[a-z0-9-]+$"),
    Field(description=f"{', '.join(MODES)}, or a mode that the team has added."),
]
_OLD_REASONS = {Reason.UK_SPELLING: "UK spelling of", Reason.NAME: "mostly a name|form of the name"}


class GridProposalFile(OpenModel):
    """A board offered for review, as queue/ID.json. Any letter case is accepted on input."""

    model_config = ConfigDict(title="Proposal")

    mode: ModeName = Field(json_schema_extra={"not": {"const": "kids-mega"}})
    letters: str | list[str] | list[list[str]] = Field(
        description='Rows, one string such as "STAR/ENIL/DOPE/MUCH", or rows of tiles.'
    )
    date: dt.date | None = None
    listed: list[str] | None = Field(
        None, description="If given, other words start no higher than bonus."
    )
    bonus: list[str] | None = None
    built_around: Theme | None = Field(None, description="The board's theme, in lower case.")


class GridProposal(Model):
    """A proposal file's board in its one tidy form, with an outside generator's lists if any."""

    letters: Rows
    listed: Omittable[list[str]] = None
    bonus: Omittable[list[str]] = None
    # Not "theme", which other generators use for keys of their own.
    built_around: Omittable[Theme] = None

    @classmethod
    def of(
        cls, letters: Letters, theme: Theme = NO_THEME, **lists: list[str] | None
    ) -> "GridProposal":
        # The form follows the board and not its mode, so that a new tile in the settings changes
        # no proposal's hash, and orphans no draft.
        is_plain = all(len(tile) == 1 for tile in letters)
        rows = rows_of(letters) if is_plain else tile_rows(letters)
        return cls(letters=rows, built_around=theme or None, **lists)

    @property
    def tiles(self) -> Letters:
        return tuple(tile for row in self.letters for tile in row)


class Move(Model):
    verdict: Verdict
    once: bool = False
    reason: str = ""


class GridWork(Model):
    """The editor's work in a draft. Agreeing is a move to the verdict that the word had."""

    letters: TypedLetters | None = None
    moves: dict[Word, Move] = Field(default_factory=dict)
    # Only the words that the cap changed, so that later rulings still reach the others.
    cap: dict[Word, Verdict] = Field(default_factory=dict)
    word_of_the_day: Word | None = None
    theme: Theme | None = None  # in place of the proposal's; an empty one takes that off


def theme_of(board: Board[GridProposal, GridWork]) -> Theme:
    own = board.work.theme
    return (board.proposal.built_around or NO_THEME) if own is None else own


class LoggedWord(Model):
    """One word's verdict in a review's log."""

    model_config = ConfigDict(extra="allow")

    verdict: Verdict
    proposed: Verdict
    source: str = ""  # a Source, or "amendment"
    reason: str = ""
    # A Reason, as text, since a later release may know more of them.
    reason_code: Omittable[str] = None
    by: Omittable[str] = None  # who ruled on it or amended it, and when

    @model_validator(mode="before")
    @classmethod
    def _with_a_code(cls, logged: object) -> object:
        """Gives a word that release 0.1 logged, with no code, either code that `why` needs."""
        if isinstance(logged, dict) and "reason_code" not in logged:
            for code, words in _OLD_REASONS.items():
                if re.search(words, str(logged.get("reason"))):
                    return logged | {"reason_code": code}
        return logged


class GridLog(ReviewLog):
    letters: Omittable[list[str]] = None
    proposed_letters: Omittable[list[str]] = None  # only if the editor changed them
    chosen: Omittable[str] = None  # only a Word of the Day other than the one suggested
    lexicon: Omittable[str] = None
    words: dict[str, LoggedWord] = Field(default_factory=dict)

    def proposal_text(self) -> str:
        counts = Counter(logged.proposed for logged in self.words.values())
        split = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)
        rows = self.proposed_letters or self.letters
        return f"{'/'.join(rows).upper()}: {split}" if rows else ""

    def changes(self) -> list[str]:
        changes = [
            f"{word.upper()}: {logged.reason}".replace(
                f"moved from {logged.proposed}", f"{logged.proposed} → {logged.verdict}"
            )
            for word, logged in self.words.items()
            if logged.verdict is not logged.proposed and logged.source != "amendment"
        ]
        if self.letters and self.proposed_letters:
            before, after = (tiles_in("".join(r)) for r in (self.proposed_letters, self.letters))
            retiled = changes_between(before, after)
            changes.insert(0, f"Letters: {retiled}")
        if self.chosen:
            changes.append(f"Word of the Day: {self.chosen.upper()}")
        return changes

    def discards(self) -> dict[str, str]:
        words = self.words.items()
        return {word: logged.reason for word, logged in words if logged.verdict is Verdict.DISCARD}


class Points(OpenModel):
    listed: Count
    bonus: Count


class ModeRules(OpenModel):
    """The rules that a puzzle shipped with, which no later change of the settings can alter."""

    label: str
    size: Annotated[StrictInt, Field(ge=SIZES[0], le=SIZES[-1])]
    min_length: Annotated[StrictInt, Field(ge=SHORTEST_WORDS[0], le=SHORTEST_WORDS[-1])]
    tiles: list[Annotated[str, StringConstraints(pattern=f"^{LONG_TILE}$")]]
    points: Points = Field(description="For each letter of a word.")
    audience: Audience

    @classmethod
    def of(cls, mode: GridMode) -> "ModeRules | None":
        """A mode's rules, or None if they are those of the built-in mode of its name."""
        if mode.name in MODES and _rules_in(mode) == _rules_in(MODES[mode.name]):
            return None
        return cls(label=mode.label, **_rules_in(mode) | {"points": mode.points._asdict()})

    def mode(self, name: str) -> GridMode:
        return dataclasses.replace(
            GridMode.usual(name, self.label, self.size, self.audience),
            min_length=self.min_length,
            tiles=tuple(self.tiles),
            points=Scoring(self.points.listed, self.points.bonus),
        )


def _rules_in(mode: GridMode) -> JsonObject:
    return {key: getattr(mode, key) for key in ModeRules.model_fields if key != "label"}


class PuzzleTheme(OpenModel):
    title: str = Field(min_length=1)
    words: list[Word] = Field(min_length=1, description="Each is a listed word.")


class GridPuzzle(OpenModel):
    """The grid's part of a puzzle file."""

    size: Count
    min_length: Count
    letters: list[Word] | list[list[Word]] = Field(
        description="Rows. In a mode that has tiles of several letters, rows of tiles."
    )
    listed: list[Word] = Field(min_length=1)
    bonus: list[Word]
    word_of_the_day: Omittable[Word] = Field(
        None, description="A bonus word. Absent on Kids boards."
    )
    paths: dict[str, list[Count]] = Field(description="For each listed word, tiles counted from 0.")
    points: Points
    difficulty: Difficulty
    lexicon: str
    mode_rules: Omittable[ModeRules] = Field(
        None, description="Only in a mode that the team has added or changed."
    )
    theme: Omittable[PuzzleTheme] = Field(None, description="Only on a themed board.")


class GridPuzzleFile(GridPuzzle):
    """An approved grid puzzle, as approved/DATE-MODE.json. Readers ignore unknown keys."""

    model_config = ConfigDict(title="Puzzle")

    format_version: Literal[1] = Field(alias="schema")
    game: Literal["grid"]
    date: dt.date
    mode: ModeName
    revision: Annotated[StrictInt, Field(ge=1)]
    lexicon_assumed: bool = Field(False, description="Only on a puzzle made before Handcap.")

    @model_validator(mode="before")
    @classmethod
    def _without_its_own_theme(cls, fields: JsonObject) -> JsonObject:
        """An adopted puzzle keeps its own keys, and its "theme" may be of any shape."""
        return fields | {"theme": None} if fields.get("lexicon_assumed") is True else fields


def read_proposal(mode: GridMode, fields: JsonObject) -> GridProposal:
    if fields.get("letters") is None:
        raise BadInput("bad_letters", 'It has no "letters". Give the rows of the board.')
    listed, bonus = (
        None if fields.get(key) is None else read_words(key, fields[key])
        for key in ("listed", "bonus")
    )
    if both := sorted(set(listed or ()) & set(bonus or ())):
        message = f'Both "listed" and "bonus" hold {some_words(both)}. Keep each word in one.'
        raise BadInput("bad_file", message)
    with errors_about('"built_around"'):
        theme = validated(Theme, fields.get("built_around") or {})
    return GridProposal.of(read_letters(fields["letters"], mode), theme, listed=listed, bonus=bonus)


def read_words(key: str, value: object) -> list[str]:
    """The words of a list as someone wrote it: sorted, distinct and in lower case."""
    words = re.split(r"[\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(words, list):
        raise BadInput("bad_file", f'"{key}" must be a list of words, not {quoted(value)}.')
    for word in words:
        if not isinstance(word, str):
            raise BadInput("bad_file", f'"{key}" holds {quoted(word)}. Put each word in quotes.')
    return sorted({word.strip().lower() for word in words} - {""})
