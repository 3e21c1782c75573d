"""The bridge's models: its proposal, the editor's work, the review's log and the puzzle."""

import datetime as dt
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictInt, StringConstraints

from editor.games.bridge.text import LONGEST_WORD, chain, read_word, split
from editor.games.models import Count, Difficulty, Model, Omittable, OpenModel
from editor.games.published import JsonObject, ReviewLog
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

HELPERS = 1200  # the words of a day's vocabulary, besides its two anchors
_SEED_LIMIT = 2**53  # JavaScript cannot read larger whole numbers exactly.
Word = Annotated[str, StringConstraints(pattern=f"^[a-z]{{1,{LONGEST_WORD}}}$")]
Threshold = Annotated[float, Field(gt=0, le=1, strict=True)]


class BridgeProposal(Model):
    start: Word
    target: Word
    vocabulary_seed: Omittable[int] = None  # for drawing the helpers; by default, the anchors
    include: Omittable[tuple[Word, ...]] = None  # helpers to put in before the rest are drawn


def read_proposal(mode: str, fields: JsonObject) -> BridgeProposal:
    start = fields.get("start")
    target = fields.get("target")
    seed = fields.get("vocabulary_seed")
    # Typed text, such as "SALT MUSIC", arrives with both anchors in "start".
    if isinstance(start, str) and target is None and len(split(start)) == 2:
        start, target = split(start)
    if start is None or target is None:
        message = 'A bridge needs two anchors, such as SALT MUSIC: a "start" and a "target".'
        raise BadInput("bad_letters", message)
    start_word = read_word(start, "the start")
    target_word = read_word(target, "the target")
    if start_word == target_word:
        raise BadInput(
            "bad_letters", f"The start and the target are both {quoted(start)}. Change one."
        )
    if seed is not None and (type(seed) is not int or not 0 <= seed < _SEED_LIMIT):
        message = f'"vocabulary_seed" must be a whole number from 0 up, not {quoted(seed)}.'
        raise BadInput("bad_file", message)
    include = _read_include(fields.get("include"))
    return BridgeProposal(
        start=start_word, target=target_word, vocabulary_seed=seed, include=include
    )


def _read_include(words: object) -> tuple[str, ...] | None:
    if words is None:
        return None
    if not isinstance(words, list | tuple) or len(words) > HELPERS:
        message = f'"include" must be a list of up to {HELPERS:,} words, not {quoted(words)}.'
        raise BadInput("bad_file", message)
    return tuple(read_word(word, "included") for word in words) or None


class BridgeWork(Model):
    """The editor's work in a draft."""

    start: Word | None = None
    target: Word | None = None
    barred: tuple[Word, ...] = ()
    dropped: tuple[Word, ...] = ()
    added: tuple[Word, ...] = ()
    route: tuple[Word, ...] = ()  # empty ships the suggested route


class BridgeLog(ReviewLog):
    start: str = ""
    target: str = ""
    par: int | None = None
    route: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    proposed: tuple[str, ...] = ()  # the anchors as they were proposed
    # The route that would have shipped, if the editor chose another.
    suggested_route: tuple[str, ...] = Field((), exclude_if=lambda route: not route)

    def proposal_text(self) -> str:
        return chain(self.proposed)

    def changes(self) -> list[str]:
        changes = []
        anchors = zip(("Start", "Target"), self.proposed, (self.start, self.target), strict=False)
        for end, proposed, final in anchors:
            if final and final != proposed:
                changes.append(f"{end}: {chain([proposed, final])}")
        changes += [f"{word.upper()}: barred" for word in self.barred]
        changes += [f"{word.upper()}: dropped" for word in self.dropped]
        changes += [f"{word.upper()}: added" for word in self.added]
        if self.suggested_route:
            changes.append(f"Route chosen: {chain(self.route)}")
        return changes

    def discards(self) -> dict[str, str]:
        return dict.fromkeys(self.dropped, "dropped by the editor")


class PinnedModel(OpenModel):
    name: str
    revision: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Anchors(OpenModel):
    start: Word
    target: Word


class Wordlist(Anchors):
    words: list[Word]


class PlayableBridge(Anchors):
    """As much of a puzzle file as playing it needs. Its other keys may hold anything."""

    par: Count = Field(description="How many words lie between the anchors on a shortest route.")
    route: list[Word] = Field(min_length=2, description="One such route, both ends included.")
    difficulty: Any = None
    threshold: Threshold
    model: Any = None
    hubs: list[Word] = Field(description="Legal moves that par's route never passes through.")
    barred: Any = None
    words: list[Word] = Field(description="The day's vocabulary, anchors included.")
    links: list[list[Count]] = Field(
        description="For word i, the indexes above i that it links to."
    )


class BridgePuzzle(PlayableBridge):
    """The bridge's part of a puzzle file."""

    difficulty: Difficulty | None = None
    model: PinnedModel
    barred: list[Word] = Field([], description="Those of the hubs that the editor put there.")


class BridgePuzzleFile(BridgePuzzle):
    """An approved bridge, as approved/DATE-bridge.json. Readers ignore unknown keys."""

    model_config = ConfigDict(title="Puzzle")

    format_version: Literal[1] = Field(alias="schema")
    game: Literal["bridge"]
    date: dt.date
    mode: Literal["bridge"]
    revision: Annotated[StrictInt, Field(ge=1)]
