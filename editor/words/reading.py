"""How hard a word is for a child: when it is learned, and whether it can be sounded out.

The ages are model-labelled. The sounding is worked out from CMUdict by lexicons/build/phonics.py.
"""

import functools
from typing import NamedTuple

from editor.words.bundled_data import base_table
from editor.words.facts import Facts
from editor.words.verdict import ReadingLevel

KNOWN_BY = {ReadingLevel.EARLY: 6, ReadingLevel.FLUENT: 8}  # the age by which a listed word is
LONGEST_EARLY_WORD = 5  # letters
_OBSCURE_FROM_AGE = 13


class Reading(NamedTuple):
    """What a word asks of a child."""

    age: float | None  # by which most children know it; None if it has not been rated
    obstacle: str  # what stops a beginner sounding it out, such as "silent K"; empty if nothing
    is_tricky: bool  # whether that obstacle is one that even a fluent reader must learn by heart

    @property
    def is_obscure(self) -> bool:
        """Whether no child, and not every parent, would know the word."""
        return self.age is None or self.age >= _OBSCURE_FROM_AGE


_table = functools.cache(base_table)


def reading_of(word: str) -> Reading:
    age = _table("kids-ages").get(word)
    stage, _, obstacle = _table("sounding").get(word, "").partition(" ")
    return Reading(float(age) if age else None, obstacle, stage == "tricky")


def why_not_early(facts: Facts) -> str:
    """The plainest reason why a word is too hard for an early reader. Empty if it is not."""
    if facts.school is ReadingLevel.EARLY:
        return ""
    age, obstacle, is_tricky = reading_of(facts.word)
    if len(facts.word) > LONGEST_EARLY_WORD and not is_tricky:
        return "over five letters"
    if obstacle:
        return obstacle
    return "not known by six" if age is None or age > KNOWN_BY[ReadingLevel.EARLY] else ""


def years_to_spare(facts: Facts, level: ReadingLevel) -> float | None:
    """How long before a level's last age children know a word. None if its age plays no part."""
    age = reading_of(facts.word).age
    if age is None or facts.school in (level, ReadingLevel.EARLY):
        return None
    return KNOWN_BY[level] - age
