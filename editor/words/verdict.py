"""The verdicts that a word can get, and the audience and strictness that they depend on."""

from enum import StrEnum


class Verdict(StrEnum):
    LISTED = "listed"  # Players must find it.
    BONUS = "bonus"  # It is accepted, but not required.
    DISCARD = "discard"  # It is refused.


class Audience(StrEnum):
    GENERAL = "general"
    KIDS = "kids"


class Strictness(StrEnum):
    """How well known a word must be to be listed. Strict lists the fewest, and broad the most."""

    STRICT = "strict"
    EVERYDAY = "everyday"
    BROAD = "broad"
