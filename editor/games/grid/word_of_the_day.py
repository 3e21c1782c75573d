"""Finds the bonus words of a board that are worth learning."""

import datetime as dt
import zlib
from collections.abc import Iterable

from editor.games.grid.modes import GridMode
from editor.games.protocol import Context
from editor.words.facts import Facts, Grade
from editor.words.featuring import appeal, may_be_featured

# By a word's length, the percentages of words saved for 3×3 and for 4×4 boards. Larger boards have
# the rest. Shorter words count as 6 letters, and longer ones as 8.
_SHARES = {6: (75, 15), 7: (45, 28), 8: (0, 50)}
# Added to the appeal of a word that is saved for the board's size. It is less than the gap between
# a good word and a poor one.
_SAVED_WORD_APPEAL = 6


def is_saved_for(word: str, mode: GridMode) -> bool:
    """Whether a word is one of those that are set aside for boards of this mode's size.

    Modes are generated separately, so two could pick the same Word of the Day without knowing. To
    prevent that, a checksum of each word assigns it to one size of board.
    """
    for_3x3, for_4x4 = _SHARES[min(max(len(word), 6), 8)]
    percentile = zlib.crc32(word.encode()) % 100
    if percentile < for_3x3:
        return mode.size == 3
    if percentile < for_3x3 + for_4x4:
        return mode.size == 4
    return mode.size >= 5


def candidates(
    bonus: Iterable[str], mode: GridMode, day: dt.date | None, context: Context
) -> list[str]:
    """The words that could be this day's Word of the Day, the best first."""
    vocabulary = context.vocabulary
    used = context.history.featured_near(mode.name, day)
    fit = [
        word
        for word in bonus
        if may_be_featured(vocabulary.facts(word))
        # Use on a queued board does not count. If it did, a board's Word of the Day could change
        # between being generated and being reviewed.
        and (word not in used or used[word].state == "queued")
    ]

    def merit(word: str) -> float:
        score = appeal(word, vocabulary, context.leaning)
        return score + _SAVED_WORD_APPEAL if is_saved_for(word, mode) else score

    return sorted(fit, key=lambda word: (-merit(word), word))


def last_resort(bonus: Iterable[str], context: Context) -> str | None:
    """A Word of the Day where no candidate is good: any clean word, and a name only if need be."""
    vocabulary = context.vocabulary
    clean = [facts for facts in map(vocabulary.facts, bonus) if facts.grade is Grade.CLEAN]

    def preference(facts: Facts) -> tuple[bool, bool, int, str]:
        _, senses = vocabulary.senses(facts.word)
        return facts.is_name, not senses, -len(facts.word), facts.word

    return min(clean, key=preference).word if clean else None
