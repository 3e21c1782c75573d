"""The calls that can be made on a word, and the settings that they depend on."""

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
