"""The grid's models: its proposal, the editor's work, the review's log and the puzzle file.

To add a key to the puzzle file, declare it in `GridPuzzle`. If its value can be worked out from
the letters and words, also add it to `DERIVED_KEYS`, further down.

The docstrings and descriptions of the two `…File` models, and of the models inside them, are
published in resources/schemas/. After changing one, remake the schemas.
"""

import dataclasses
import datetime as dt
import re
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, StrictInt, StringConstraints, model_validator

from editor.games.grid.modes import MODES, SHORTEST_WORDS, SIZES, GridMode, Scoring
from editor.games.grid.tiles import (
    LONG_TILE,
    Letters,
    Rows,
    changes_between,
    read_letters,
    rows_of,
    spelt,
    tile_rows,
    tiles_in,
)
from editor.games.grid.tracer import longest_attempt
from editor.games.models import Count, Difficulty, Model, Omittable, OpenModel, validated
from editor.games.protocol import Board
from editor.games.published import JsonObject, ReviewLog
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted, some_words
from editor.words.verdict import Audience, ReadingLevel, Verdict

Word = Annotated[str, StringConstraints(pattern="^[a-z]+$")]
TypedLetters = Annotated[str, StringConstraints(pattern=rf"^(?:[a-z]|\[{LONG_TILE}\])+$")]
ModeName = Annotated[
    str,
    StringConstraints(pattern="^[a-z0-9-]+$"),
    Field(description=f"{', '.join(MODES)}, or a mode that the team has added."),
]
ACCEPTED = (Verdict.LISTED, Verdict.BONUS)  # Each is also the key of a list in the puzzle file.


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
    """A proposal after reading: its letters in lower case, and any lists that came with it."""

    letters: Rows
    listed: Omittable[list[str]] = None
    bonus: Omittable[list[str]] = None
    # Not "theme", which other generators use for keys of their own.
    built_around: Omittable[Theme] = None

    @classmethod
    def of(
        cls, letters: Letters, theme: Theme = NO_THEME, **lists: list[str] | None
    ) -> "GridProposal":
        # The form of the rows depends on the board's own tiles, not on its mode. Otherwise adding
        # a long tile in the settings would change the proposal's hash, which its draft refers to.
        is_plain = all(len(tile) == 1 for tile in letters)
        rows = rows_of(letters) if is_plain else tile_rows(letters)
        return cls(letters=rows, built_around=theme or None, **lists)

    @property
    def tiles(self) -> Letters:
        return tuple(tile for row in self.letters for tile in row)


class Move(Model):
    """The verdict that the editor gave a word."""

    verdict: Verdict
    once: bool = False  # for this board only, so it does not become a ruling
    reason: str = ""
    tested: bool = False  # made while testers' counts had something against the word


class GridWork(Model):
    """What the editor has changed. Agreeing with a word is a move to the verdict that it had."""

    letters: TypedLetters | None = None
    moves: dict[Word, Move] = Field(default_factory=dict)
    # Only the words that the cap changed, so that later rulings still reach the others.
    cap: dict[Word, Verdict] = Field(default_factory=dict)
    word_of_the_day: Word | None = None
    theme: Theme | None = None  # in place of the proposal's; an empty one takes that off


def theme_of(board: Board[GridProposal, GridWork]) -> Theme:
    """The theme that the editor set, or else the proposal's. It is empty if there is none."""
    if board.work.theme is not None:
        return board.work.theme
    return board.proposal.built_around or NO_THEME


class LoggedWord(Model):
    """One word's verdict in a review's log."""

    model_config = ConfigDict(extra="allow")

    verdict: Verdict
    proposed: Verdict
    source: str = ""  # a VerdictSource, or "amendment"
    reason: str = ""
    # A Reason, as text, since a later release may know more of them.
    reason_code: Omittable[str] = None
    by: Omittable[str] = None  # who ruled on it or amended it, and when


class GridLog(ReviewLog):
    """What a record keeps of a grid's review: the letters, and every word's verdict and reason."""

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
            before = tiles_in("".join(self.proposed_letters))
            after = tiles_in("".join(self.letters))
            changes.insert(0, f"Letters: {changes_between(before, after)}")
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
    reading_level: Omittable[ReadingLevel] = Field(None, description='If absent, "fluent".')

    @classmethod
    def of(cls, mode: GridMode) -> "ModeRules | None":
        """A mode's rules, or None if they are those of the built-in mode of its name."""
        if mode.name in MODES and _rules_in(mode) == _rules_in(MODES[mode.name]):
            return None
        written = {
            "points": mode.points._asdict(),
            "reading_level": mode.reading_level if mode.is_for_kids else None,
        }
        return cls(label=mode.label, **_rules_in(mode) | written)

    def mode(self, name: str) -> GridMode:
        level = self.reading_level or ReadingLevel.FLUENT
        return dataclasses.replace(
            GridMode.usual(name, self.label, self.size, self.audience, level),
            min_length=self.min_length,
            tiles=tuple(self.tiles),
            points=Scoring(self.points.listed, self.points.bonus),
        )


def _rules_in(mode: GridMode) -> JsonObject:
    """The parts of a mode that affect play, which is all of `ModeRules` but the label."""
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
    def _ignore_an_adopted_theme(cls, fields: JsonObject) -> JsonObject:
        """An adopted puzzle keeps its own keys, and its "theme" may be of any shape."""
        return fields | {"theme": None} if fields.get("lexicon_assumed") is True else fields


class PlayableGrid(NamedTuple):
    """The part of a puzzle that is needed to play it. The rest of its file may be faulty."""

    mode: GridMode
    letters: Letters
    listed: list[str]
    bonus: list[str]
    featured: str | None  # the Word of the Day

    def verdict(self, word: str) -> Verdict | None:
        """Which list the word is in, or None if the puzzle does not accept it."""
        if word in self.listed:
            return Verdict.LISTED
        return Verdict.BONUS if word in self.bonus else None


def points_of(grid: PlayableGrid) -> Points:
    """The total points of the listed words and of the bonus words."""
    scoring = grid.mode.points
    return Points(
        listed=sum(scoring.of(word, Verdict.LISTED) for word in grid.listed),
        bonus=sum(scoring.of(word, Verdict.BONUS) for word in grid.bonus),
    )


class DerivedKey(NamedTuple):
    """How to work out one key of the puzzle file from the puzzle's letters and words.

    `compute` returns a value of the type that `GridPuzzle` declares, or None to leave the key out.
    It is also called for adopted and damaged files, so it must cope with empty lists, no letters,
    and words that cannot be traced. It must not use the solver, which `verify` is a check on.
    """

    compute: Callable[[PlayableGrid], object]
    holds_words: bool = False  # If so, a game format that asks for upper case applies to it.


# Approval writes these keys, an amendment works them out again, adoption adds those that a file
# lacks, and `verify` checks them. `paths` is not here because a word can have several right paths,
# nor `difficulty` because it depends on word frequencies and is kept as it was approved.
DERIVED_KEYS = {
    "points": DerivedKey(points_of),
}
# The keys that hold words, apart from the two lists and `paths`.
WORD_KEYS = (
    "word_of_the_day",
    "theme.words",
    *(key for key, derived in DERIVED_KEYS.items() if derived.holds_words),
)


def derived_values(grid: PlayableGrid) -> dict[str, Any]:
    """The value of each derived key for this puzzle, without those that are to be left out."""
    values = {key: derived.compute(grid) for key, derived in DERIVED_KEYS.items()}
    return {key: value for key, value in values.items() if value is not None}


def derived_json(grid: PlayableGrid) -> JsonObject:
    """The same values, as a puzzle file holds them."""
    puzzle = GridPuzzle.model_construct(**derived_values(grid))
    return puzzle.model_dump(mode="json", exclude_unset=True)


def with_words(puzzle: JsonObject, grid: PlayableGrid) -> JsonObject:
    """A puzzle file with this grid's lists, and with all that follows from them worked out again.

    A word that is still listed keeps its path. The file's other keys stay as they are.
    """
    stored = puzzle.get("paths")
    paths = {}
    for word in grid.listed:
        if isinstance(stored, dict) and word in stored:
            paths[word] = stored[word]
        elif (
            grid.letters
            and spelt(path := longest_attempt(word, grid.letters), grid.letters) == word
        ):
            paths[word] = list(path)
    derived = derived_json(grid)
    fields = puzzle | {"listed": grid.listed, "bonus": grid.bonus, "paths": paths} | derived
    for key in DERIVED_KEYS.keys() - derived.keys():
        fields.pop(key, None)
    theme = fields.get("theme")
    if isinstance(theme, dict) and isinstance(theme.get("words"), list):
        # An adopted puzzle's theme may have words that were never listed. They stay if accepted.
        gone = {*puzzle.get("listed", ())} - {*grid.listed}
        gone |= {*puzzle.get("bonus", ())} - {*grid.bonus}
        kept = [word for word in theme["words"] if str(word) not in gone]
        fields["theme"] = theme | {"words": kept}
        if theme["words"] and not kept:
            del fields["theme"]
    return fields


def read_proposal(mode: GridMode, fields: JsonObject) -> GridProposal:
    """A proposal from the keys that a person or another program wrote. Raises BadInput."""
    if fields.get("letters") is None:
        raise BadInput("bad_letters", 'It has no "letters". Give the rows of the board.')
    listed = None if fields.get("listed") is None else read_words("listed", fields["listed"])
    bonus = None if fields.get("bonus") is None else read_words("bonus", fields["bonus"])
    if both := sorted(set(listed or ()) & set(bonus or ())):
        message = f'Both "listed" and "bonus" hold {some_words(both)}. Keep each word in one.'
        raise BadInput("bad_file", message)
    with errors_about('"built_around"'):
        theme = validated(Theme, fields.get("built_around") or {})
    return GridProposal.of(read_letters(fields["letters"], mode), theme, listed=listed, bonus=bonus)


def read_words(key: str, value: object) -> list[str]:
    """Reads a list of words, or a text of them. Returns them sorted, distinct and in lower case."""
    words = re.split(r"[\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(words, list):
        raise BadInput("bad_file", f'"{key}" must be a list of words, not {quoted(value)}.')
    for word in words:
        if not isinstance(word, str):
            raise BadInput("bad_file", f'"{key}" holds {quoted(word)}. Put each word in quotes.')
    return sorted({word.strip().lower() for word in words} - {""})
