"""The ladder's part of each stored file."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictInt, StringConstraints

from editor.games.models import Model

DICTIONARY_PATH = r"^lexicons/(ladder-[0-9a-f]{12})\.json$"
_INSTANT = "^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$"
Word = Annotated[str, StringConstraints(pattern="^[a-z]{4}$")]


class Work(Model):
    """The editor's work in a draft."""

    start: Word | None = None
    route: tuple[Word, ...] = ()


class Difficulty(Model):
    model_config = ConfigDict(extra="ignore")

    score: Annotated[StrictInt, Field(ge=0, le=100)]
    label: Literal["easy", "medium", "hard"]


class Core(Model):
    """What a game needs to play a ladder."""

    model_config = ConfigDict(extra="ignore")

    start: Word
    target: Word
    par: Annotated[StrictInt, Field(ge=1, description="The fewest letter changes.")]
    route: list[Word] = Field(min_length=2, description="One shortest route, both ends included.")


class Puzzle(Core):
    """An approved ladder, as approved/DATE-ladder.json. Readers ignore unknown keys."""

    format_version: Literal[1] = Field(alias="schema")
    game: Literal["ladder"]
    date: dt.date
    mode: Literal["ladder"]
    revision: Annotated[StrictInt, Field(ge=1)]
    opens_at: str = Field(pattern=_INSTANT, description="An instant of its date, in UTC.")
    dictionary: str = Field(
        pattern=DICTIONARY_PATH,
        description='Below approved/: a file whose "words" are all that the game accepts.',
    )
    difficulty: Difficulty
