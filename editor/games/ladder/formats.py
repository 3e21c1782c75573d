"""The ladder's models: its proposal, the editor's work, the review's log and the puzzle."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictInt, StringConstraints

from editor.games.ladder.graph import WORD, Route, read_ends, read_word, route_text
from editor.games.models import Difficulty, Model, Omittable, OpenModel
from editor.games.published import JsonObject, ReviewLog
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict

DICTIONARY_PATH = r"^lexicons/(ladder-[0-9a-f]{12})\.json$"
_INSTANT = "^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$"
Word = Annotated[str, StringConstraints(pattern=f"^{WORD.pattern}$")]


class LadderProposal(Model):
    start: Word
    target: Omittable[Word] = None  # by default, the one in the settings


def read_proposal(mode: str, fields: JsonObject) -> LadderProposal:
    start = fields.get("start")
    target = fields.get("target")
    if start is None:
        message = 'The ladder has no "start". Give a word of three to five letters.'
        raise BadInput("bad_letters", message)
    start, paired = read_ends(start)
    target = paired if target in (None, "") else read_word(target, "The target")
    if paired and paired != target:
        message = f"The ladder has two targets, {paired.upper()} and {str(target).upper()}."
        raise BadInput("bad_letters", f"{message} Keep one.")
    return LadderProposal(start=start, target=target)


class LadderWork(Model):
    """The editor's work in a draft."""

    start: Word | None = None  # None keeps the proposed start
    route: tuple[Word, ...] = ()  # empty shows the suggested route
    target: Omittable[Word] = None  # None keeps the proposed target
    amended: Omittable[dict[Word, Verdict]] = None  # what amendments did, before it was reopened


class LoggedAmendment(OpenModel):
    verdict: Verdict
    reason: str
    by: str


class LadderLog(ReviewLog):
    start: str = ""
    target: str = ""
    par: int | None = None
    route: Route = ()
    proposed_start: str = ""
    suggested_route: Route = ()
    dictionary: str = ""
    proposed_target: Omittable[str] = None  # only if the editor changed it
    amendments: Omittable[dict[str, LoggedAmendment]] = None  # the latest of each word

    def proposal_text(self) -> str:
        start, target = self.proposed_start, self.proposed_target or self.target
        return f"{start.upper()} to {target.upper()}" if start else ""

    def changes(self) -> list[str]:
        changes = []
        if self.proposed_start not in ("", self.start):
            changes.append(f"Start: {route_text((self.proposed_start, self.start))}")
        if self.proposed_target:
            changes.append(f"Target: {route_text((self.proposed_target, self.target))}")
        if self.route != self.suggested_route:
            changes.append(f"Route shown: {route_text(self.route)}")
        return changes

    def discards(self) -> dict[str, str]:
        amendments = (self.amendments or {}).items()
        return {word: each.reason for word, each in amendments if each.verdict is Verdict.DISCARD}


class PlayableLadder(OpenModel):
    """As much of a puzzle file as playing it needs."""

    start: Word
    target: Word
    par: Annotated[StrictInt, Field(ge=1, description="The fewest letter changes.")]
    route: list[Word] = Field(min_length=2, description="One shortest route, both ends included.")


class LadderPuzzle(PlayableLadder):
    """The ladder's part of a puzzle file."""

    opens_at: str = Field(pattern=_INSTANT, description="An instant of its date, in UTC.")
    dictionary: str = Field(
        pattern=DICTIONARY_PATH,
        description='Below approved/: a file whose "words" are all that the game accepts.',
    )
    difficulty: Difficulty


class LadderPuzzleFile(LadderPuzzle):
    """An approved ladder, as approved/DATE-ladder.json. Readers ignore unknown keys."""

    model_config = ConfigDict(title="Puzzle")

    format_version: Literal[1] = Field(alias="schema")
    game: Literal["ladder"]
    date: dt.date
    mode: Literal["ladder"]
    revision: Annotated[StrictInt, Field(ge=1)]
