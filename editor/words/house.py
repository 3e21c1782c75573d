"""The house lists: a team's own values for words, and how they overrule the bundled facts."""

from collections.abc import Mapping
from enum import StrEnum

from editor.words.bundled_data import modern_words
from editor.words.facts import UNLISTED_LEVEL, Facts, Grade, KidsLabel, Mark

LONGEST_DEFINITION = 300  # characters
_ORDER = list(Grade)
_NEVER_FOR_KIDS = (Grade.SENSITIVE, Grade.BLOCKED)


class HouseList(StrEnum):
    RULINGS = "rulings"
    KIDS_RULINGS = "kids-rulings"
    KIDS_MARKS = "kids-marks"
    KIDS_LEXICON = "kids-lexicon"
    GRADES = "grades"
    NAMES = "names"
    LEXICON = "lexicon"
    LADDER = "ladder"
    DEFINITIONS = "definitions"

    @property
    def values(self) -> tuple[str, ...]:
        """The values that a word can have. None are named for the list that holds free text."""
        return _VALUES.get(self, ())

    def takes(self, value: object) -> bool:
        is_text = isinstance(value, str) and 0 < len(value) <= LONGEST_DEFINITION
        return value in self.values if self.values else is_text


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

KIDS_LISTS = (HouseList.KIDS_MARKS, HouseList.KIDS_LEXICON)
"""The producer's lists. An entry bears only on Kids boards, and only on its word's family."""

PROTECTIVE_LISTS = (HouseList.GRADES, HouseList.KIDS_MARKS)
"""The lists that keep words from players. Where two copies differ, the sterner value holds."""

HouseValues = Mapping[HouseList, Mapping[str, str]]
"""Each list's words, with the value that each has now."""


def sternness(name: HouseList, value: str | None, bundled: Facts) -> int:
    """How firmly a grade or a mark holds a word back, for comparing two values of one list."""
    if name is HouseList.GRADES:
        return _ORDER.index(Grade(value or bundled.grade))
    return [Mark.FINE, None, Mark.TOO_HARD, Mark.UNSUITABLE].index(Mark(value) if value else None)


def differing_words(one: HouseValues, other: HouseValues) -> set[str]:
    """The words that have another value, in any list, in one than in the other."""
    return {
        word
        for name in {*one, *other}
        for word, _ in one.get(name, {}).items() ^ other.get(name, {}).items()
    }


def overruled(facts: Facts, base: Facts, house: HouseValues) -> Facts:
    """A word's facts with the house lists laid over them.

    An entry for a base word reaches its forms, unless a form has an entry of its own.
    """

    def own(name: HouseList) -> str | None:
        return house.get(name, {}).get(facts.word)

    def inherited(name: HouseList) -> str | None:
        return house.get(name, {}).get(base.word)

    grade = Grade(own(HouseList.GRADES) or _form_grade(facts, base, inherited(HouseList.GRADES)))
    # "Fine" is not handed down. A sterner mark is, even over a form's own: a whole list is often
    # signed off before one of its words is thought better of.
    marked, handed_down = own(HouseList.KIDS_MARKS), inherited(HouseList.KIDS_MARKS)
    if Mark(marked or Mark.FINE).is_milder_than(handed_down):
        marked = handed_down
    mark = Mark(marked) if marked else None
    label = own(HouseList.KIDS_LEXICON)
    if not label and facts.kids is base.kids:
        label = inherited(HouseList.KIDS_LEXICON)
    name = own(HouseList.NAMES) or (facts.word == base.word + "s" and inherited(HouseList.NAMES))
    is_added = own(HouseList.LEXICON) == "added" and facts.word not in modern_words()
    return facts._replace(
        grade=grade,
        is_harrowing=facts.is_harrowing and grade is Grade.GRIM,
        is_little_known=facts.is_little_known and not (own(HouseList.GRADES) or is_added),
        mark=mark,
        is_vetted=own(HouseList.KIDS_MARKS) is not None,
        kids=_kids_label(KidsLabel(label or facts.kids), mark, grade),
        is_name=name == "name" if name else facts.is_name,
        is_added=is_added,
        level=_level_by_frequency(facts) if is_added else facts.level,
    )


def _form_grade(form: Facts, base: Facts, base_grade: str | None) -> str:
    if base_grade is None:
        return form.grade
    # A form that was ruder than its base stays so when the base is eased.
    if form.grade is base.grade:
        return base_grade
    return max(form.grade, Grade(base_grade), key=_ORDER.index)


def _kids_label(label: KidsLabel, mark: Mark | None, grade: Grade) -> KidsLabel:
    if mark is Mark.UNSUITABLE or grade in _NEVER_FOR_KIDS:
        return KidsLabel.UNSUITABLE
    if mark is Mark.TOO_HARD:
        return KidsLabel.OLDER if label is KidsLabel.KIDS else label
    # "Fine" vouches for a word as it stands; it never makes one required.
    return KidsLabel.OLDER if mark is Mark.FINE and label is not KidsLabel.KIDS else label


def _level_by_frequency(facts: Facts) -> int:
    """A stand-in for SCOWL's level, which an added word lacks."""
    return 35 if facts.zipf >= 3.5 else 50 if facts.zipf >= 2.5 else UNLISTED_LEVEL
