"""The verdicts that a word can get, and the audience and strictness that they depend on."""

from enum import StrEnum


class Verdict(StrEnum):
    LISTED = "listed"
    BONUS = "bonus"
    DISCARD = "discard"


class Audience(StrEnum):
    GENERAL = "general"
    KIDS = "kids"


class Strictness(StrEnum):
    STRICT = "strict"
    EVERYDAY = "everyday"
    BROAD = "broad"
