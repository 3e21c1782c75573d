"""The house lists: a team's own values for words, and how they overrule the bundled facts."""

from collections.abc import Mapping
from enum import StrEnum

from editor.words.bundled_data import modern_words
from editor.words.facts import UNLISTED_LEVEL, Facts, Grade, KidsLabel, Mark
from editor.words.verdict import ReadingLevel

LONGEST_DEFINITION = 300  # characters
_GRADES_MILDEST_FIRST = list(Grade)
_MARKS_MILDEST_FIRST = [Mark.FINE, None, *list(Mark)[1:]]  # None is no mark
_NEVER_FOR_KIDS = (Grade.SENSITIVE, Grade.BLOCKED)
# For guessing an added word's level from its frequency: the least Zipf value, and the level.
_LEVELS_BY_ZIPF = ((3.5, 35), (2.5, 50))


class HouseList(StrEnum):
    RULINGS = "rulings"
    KIDS_RULINGS = "kids-rulings"
    KIDS_MARKS = "kids-marks"
    KIDS_LEXICON = "kids-lexicon"
    SCHOOL = "school"
    GRADES = "grades"
    NAMES = "names"
    LEXICON = "lexicon"
    LADDER = "ladder"
    DEFINITIONS = "definitions"

    @property
    def values(self) -> tuple[str, ...]:
        """The values that a word can have. Empty for the definitions, which are free text."""
        return _VALUES.get(self, ())

    def takes(self, value: object) -> bool:
        """Whether a word in this list may have this value."""
        if self.values:
            return value in self.values
        return isinstance(value, str) and 0 < len(value) <= LONGEST_DEFINITION


_VERDICTS = ("listed", "bonus", "discard")
_VALUES: dict[HouseList, tuple[str, ...]] = {
    HouseList.RULINGS: _VERDICTS,
    HouseList.KIDS_RULINGS: _VERDICTS,
    HouseList.KIDS_MARKS: tuple(mark.value for mark in Mark),
    HouseList.KIDS_LEXICON: ("kids", "older"),
    HouseList.SCHOOL: tuple(level.value for level in ReadingLevel),
    HouseList.GRADES: tuple(grade.value for grade in Grade),
    HouseList.NAMES: ("name", "word"),
    HouseList.LEXICON: ("added", "removed"),
    HouseList.LADDER: ("struck",),
}

KIDS_LISTS = (HouseList.KIDS_MARKS, HouseList.KIDS_LEXICON, HouseList.SCHOOL)
"""The Kids producer's lists. An entry affects only Kids boards, and only its word's family."""

PROTECTIVE_LISTS = (HouseList.GRADES, HouseList.KIDS_MARKS)
"""The lists that keep words from players. Where two copies differ, the sterner value wins."""

HouseValues = Mapping[HouseList, Mapping[str, str]]
"""Each list's words, with the value that each has now."""


def sternness(name: HouseList, value: str | None, bundled: Facts) -> int:
    """How firmly a grade or a mark holds a word back, for comparing two values of one list.

    None means that the list has no entry, which for a grade leaves the word's bundled grade.
    """
    if name is HouseList.GRADES:
        return _GRADES_MILDEST_FIRST.index(Grade(value or bundled.grade))
    return _MARKS_MILDEST_FIRST.index(Mark(value) if value else None)


def differing_words(one: HouseValues, other: HouseValues) -> set[str]:
    """The words on which the two sets of house lists disagree, in any list."""
    return {
        word
        for name in {*one, *other}
        for word, _ in one.get(name, {}).items() ^ other.get(name, {}).items()
    }


def overruled(facts: Facts, base: Facts, house: HouseValues) -> Facts:
    """A word's facts with the house lists laid over them.

    An entry for a base word usually applies to its forms too, unless a form has its own entry.
    """

    def word_entry(name: HouseList) -> str | None:
        return house.get(name, {}).get(facts.word)

    def base_entry(name: HouseList) -> str | None:
        return house.get(name, {}).get(base.word)

    house_grade = word_entry(HouseList.GRADES)
    grade = Grade(house_grade or _inherited_grade(facts, base, base_entry(HouseList.GRADES)))
    mark = _mark(word_entry(HouseList.KIDS_MARKS), base_entry(HouseList.KIDS_MARKS))

    # A form takes its base's new Kids label only if the two had the same label before.
    label = word_entry(HouseList.KIDS_LEXICON)
    if not label and facts.kids is base.kids:
        label = base_entry(HouseList.KIDS_LEXICON)
    # A school's list is loaded whole, so it is not trusted to let in a word that is kept out.
    school = word_entry(HouseList.SCHOOL)
    is_kept_out = facts.kids in (KidsLabel.UNSUITABLE, KidsLabel.MISTAKE) and mark is not Mark.FINE
    if school and not word_entry(HouseList.KIDS_LEXICON) and not is_kept_out:
        label = KidsLabel.KIDS

    # Of a name's forms, only the plural is a name too.
    name_or_word = word_entry(HouseList.NAMES)
    if not name_or_word and facts.word == base.word + "s":
        name_or_word = base_entry(HouseList.NAMES)
    is_name = (name_or_word == "name") if name_or_word else facts.is_name

    # To leave out this very word is to say that it is harmless. Its forms need not be.
    if word_entry(HouseList.KIDS_MARKS) == Mark.LEAVE_OUT and not label:
        label = KidsLabel.OLDER if facts.kids is KidsLabel.UNSUITABLE else facts.kids

    is_added = word_entry(HouseList.LEXICON) == "added" and facts.word not in modern_words()
    return facts._replace(
        grade=grade,
        is_harrowing=facts.is_harrowing and grade is Grade.GRIM,
        is_little_known=facts.is_little_known and not (house_grade or is_added),
        mark=mark,
        is_vetted=word_entry(HouseList.KIDS_MARKS) is not None,
        kids=_kids_label(KidsLabel(label or facts.kids), mark, grade),
        school=ReadingLevel(school) if school else None,
        is_name=is_name,
        is_added=is_added,
        level=_level_by_frequency(facts) if is_added else facts.level,
    )


def _inherited_grade(form: Facts, base: Facts, house_grade_of_base: str | None) -> str:
    """The grade of a word that has no house grade of its own."""
    if house_grade_of_base is None:
        return form.grade
    if form.grade is base.grade:
        return house_grade_of_base
    # A form that was graded apart from its base is not made milder along with the base.
    return max(form.grade, Grade(house_grade_of_base), key=_GRADES_MILDEST_FIRST.index)


def _mark(word_mark: str | None, base_mark: str | None) -> Mark | None:
    """The mark that applies to a word, given its own and its base word's.

    A form never inherits "fine". It does inherit a sterner mark, even over its own, because a
    producer often passes a whole list and only later has second thoughts about one word.
    """
    if base_mark and Mark(word_mark or Mark.FINE).is_milder_than(base_mark):
        return Mark(base_mark)
    return Mark(word_mark) if word_mark else None


def _kids_label(label: KidsLabel, mark: Mark | None, grade: Grade) -> KidsLabel:
    if mark is Mark.UNSUITABLE or grade in _NEVER_FOR_KIDS:
        return KidsLabel.UNSUITABLE
    if mark is Mark.TOO_HARD:
        return KidsLabel.OLDER if label is KidsLabel.KIDS else label
    # "Fine" makes a word acceptable as a bonus word. It never makes one listed.
    return KidsLabel.OLDER if mark is Mark.FINE and label is not KidsLabel.KIDS else label


def _level_by_frequency(facts: Facts) -> int:
    """A stand-in for SCOWL's level, which an added word lacks."""
    for least_zipf, level in _LEVELS_BY_ZIPF:
        if facts.zipf >= least_zipf:
            return level
    return UNLISTED_LEVEL
