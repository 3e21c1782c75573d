"""The verdicts that a word can get, and the audience, level and strictness that they depend on."""

from enum import StrEnum


class Verdict(StrEnum):
    LISTED = "listed"  # Players must find it.
    BONUS = "bonus"  # It is accepted, but not required.
    DISCARD = "discard"  # It is refused.


class Audience(StrEnum):
    GENERAL = "general"
    KIDS = "kids"


class ReadingLevel(StrEnum):
    """Which children a Kids mode is for."""

    EARLY = "early"
    FLUENT = "fluent"

    @property
    def ages(self) -> str:
        return "five and six" if self is ReadingLevel.EARLY else "seven and eight"


class Strictness(StrEnum):
    """How well known a word must be to be listed. Strict lists the fewest, and broad the most."""

    STRICT = "strict"
    EVERYDAY = "everyday"
    BROAD = "broad"
