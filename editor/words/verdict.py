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


# For loops over thousands of words: on Python 3.11, Verdict.LISTED takes five times as long.
LISTED, BONUS, DISCARD = Verdict.LISTED, Verdict.BONUS, Verdict.DISCARD
