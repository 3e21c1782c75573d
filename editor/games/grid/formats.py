"""The grid's part of each stored file."""

import datetime as dt
import re
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictInt, StringConstraints

from editor.errors import BadInput
from editor.games.models import Model
from editor.phrases import quoted
from editor.words.verdict import Verdict

Word = Annotated[str, StringConstraints(pattern="^[a-z]+$")]
Count = Annotated[StrictInt, Field(ge=0)]
ModeName = Literal["mini", "classic", "mega", "kids-mini", "kids-classic"]


class Proposal(Model):
    """A board offered for review, as queue/ID.json. Any letter case is accepted on input."""

    model_config = ConfigDict(extra="ignore")

    mode: ModeName
    letters: str | list[str] | list[list[str]] = Field(
        description='Rows, one string such as "STAR/ENIL/DOPE/MUCH", or rows of single letters.'
    )
    date: dt.date | None = None
    listed: list[str] | None = Field(
        None, description="If given, other words start no higher than bonus."
    )
    bonus: list[str] | None = None


class Move(Model):
    verdict: Verdict
    once: bool = False
    reason: str = ""


class Work(Model):
    """The editor's work in a draft. Agreeing is a move to the verdict that the word had."""

    letters: Word | None = None
    moves: dict[Word, Move] = Field(default_factory=dict)
    # Only the words that the cap changed, so that later rulings still reach the others.
    cap: dict[Word, Verdict] = Field(default_factory=dict)
    word_of_the_day: Word | None = None


class Points(Model):
    model_config = ConfigDict(extra="ignore")

    listed: Count
    bonus: Count


class Difficulty(Model):
    model_config = ConfigDict(extra="ignore")

    score: Annotated[StrictInt, Field(ge=0, le=100)]
    label: Literal["easy", "medium", "hard"]


class Puzzle(Model):
    """An approved grid puzzle, as approved/DATE-MODE.json. Readers ignore unknown keys."""

    model_config = ConfigDict(extra="ignore")

    format_version: Literal[1] = Field(alias="schema")
    game: Literal["grid"]
    date: dt.date
    mode: ModeName
    revision: Annotated[StrictInt, Field(ge=1)]
    size: Count
    min_length: Count
    letters: list[Word]
    listed: list[Word] = Field(min_length=1)
    bonus: list[Word]
    word_of_the_day: Word | None = Field(None, description="A bonus word. Absent on Kids boards.")
    paths: dict[str, list[Count]] = Field(description="For each listed word, tiles counted from 0.")
    points: Points
    difficulty: Difficulty
    lexicon: str
    lexicon_assumed: bool = Field(False, description="Only on a puzzle made before Handcap.")


def read_words(key: str, value: object) -> list[str]:
    """Sorted, distinct and in lower case."""
    words = re.split(r"[\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(words, list):
        raise BadInput("bad_file", f'"{key}" must be a list of words, not {quoted(value)}.')
    for word in words:
        if not isinstance(word, str):
            raise BadInput("bad_file", f'"{key}" holds {quoted(word)}. Put each word in quotes.')
    return sorted({word.strip().lower() for word in words} - {""})
