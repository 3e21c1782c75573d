"""The bridge's part of each stored file."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictInt, StringConstraints

from editor.errors import BadInput
from editor.games.bridge.text import LONGEST, read_word, split
from editor.games.models import Model
from editor.games.published import JsonObject
from editor.phrases import quoted

Word = Annotated[str, StringConstraints(pattern=f"^[a-z]{{1,{LONGEST}}}$")]
Count = Annotated[StrictInt, Field(ge=0)]
Threshold = Annotated[float, Field(gt=0, le=1, strict=True)]


def read_proposal(fields: JsonObject) -> JsonObject:
    start, target, seed = fields.get("start"), fields.get("target"), fields.get("vocabulary_seed")
    if isinstance(start, str) and target is None and len(typed := split(start)) == 2:
        start, target = typed
    if start is None or target is None:
        message = 'A bridge needs two anchors, such as SALT MUSIC: a "start" and a "target".'
        raise BadInput("bad_letters", message)
    anchors = {"start": read_word(start, "the start"), "target": read_word(target, "the target")}
    if anchors["start"] == anchors["target"]:
        raise BadInput("bad_letters", f"Both anchors are {quoted(start)}. Change one.")
    if seed is None:
        return anchors
    if type(seed) is not int or not 0 <= seed < 2**53:
        message = f'"vocabulary_seed" must be a whole number from 0 up, not {quoted(seed)}.'
        raise BadInput("bad_file", message)
    return {**anchors, "vocabulary_seed": seed}


class Work(Model):
    """The editor's work in a draft."""

    start: Word | None = None
    target: Word | None = None
    barred: tuple[Word, ...] = ()
    dropped: tuple[Word, ...] = ()


class Open(Model):
    model_config = ConfigDict(extra="ignore")


class PinnedModel(Open):
    name: str
    revision: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Difficulty(Open):
    score: Annotated[StrictInt, Field(ge=0, le=100)]
    label: Literal["easy", "medium", "hard"]


class Anchors(Open):
    start: Word
    target: Word


class Wordlist(Anchors):
    words: list[Word] = Field(description="The day's vocabulary, anchors included.")


class Playable(Wordlist):
    par: Count = Field(description="How many words lie between the anchors on a shortest route.")
    route: list[Word] = Field(min_length=2, description="One such route, both ends included.")
    threshold: Threshold
    hubs: list[Word] = Field(description="Legal moves that par's route never passes through.")
    links: list[list[Count]] = Field(
        description="For word i, the indexes above i that it links to."
    )


class Puzzle(Playable):
    """An approved bridge, as approved/DATE-bridge.json. Readers ignore unknown keys."""

    format_version: Literal[1] = Field(alias="schema")
    game: Literal["bridge"]
    date: dt.date
    mode: Literal["bridge"]
    revision: Annotated[StrictInt, Field(ge=1)]
    model: PinnedModel
    barred: list[Word] = Field([], description="Those of the hubs that the editor put there.")
    difficulty: Difficulty | None = None
