"""A team's own lists, which overrule the shipped word data."""

from collections.abc import Mapping
from enum import StrEnum


class Grade(StrEnum):
    """From the mildest up."""

    CLEAN = "clean"
    SECOND_SENSE = "second-sense"
    SENSITIVE = "sensitive"
    BLOCKED = "blocked"


class Mark(StrEnum):
    """A producer's call on a Kids word, from the mildest up."""

    FINE = "fine"
    TOO_HARD = "too hard"
    UNSUITABLE = "unsuitable"

    def is_milder_than(self, other: str | None) -> bool:
        return bool(other) and list(Mark).index(self) < list(Mark).index(Mark(other or self))


class HouseList(StrEnum):
    RULINGS = "rulings"
    KIDS_RULINGS = "kids-rulings"
    KIDS_MARKS = "kids-marks"
    KIDS_LEXICON = "kids-lexicon"
    GRADES = "grades"
    NAMES = "names"
    LEXICON = "lexicon"
    LADDER = "ladder"

    @property
    def values(self) -> tuple[str, ...]:
        return _VALUES[self]


_VERDICTS = ("listed", "bonus", "discard")
_VALUES: dict[HouseList, tuple[str, ...]] = {
    HouseList.RULINGS: _VERDICTS,
    HouseList.KIDS_RULINGS: _VERDICTS,
    HouseList.KIDS_MARKS: tuple(mark.value for mark in Mark),
    HouseList.KIDS_LEXICON: ("kids", "older"),
    HouseList.GRADES: tuple(grade.value for grade in Grade),
    HouseList.NAMES: ("name", "word"),
    HouseList.LEXICON: ("added", "removed"),
    HouseList.LADDER: ("struck",),
}

HouseValues = Mapping[HouseList, Mapping[str, str]]
"""Each list's words, with the value that each has now."""
