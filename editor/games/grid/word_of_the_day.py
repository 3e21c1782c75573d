"""Finds the bonus words of a board that are worth learning."""

import datetime as dt
import zlib
from collections.abc import Iterable

from editor.games.grid.modes import GridMode
from editor.games.protocol import Context
from editor.words.facts import Grade
from editor.words.featuring import appeal, may_be_featured

# By a word's length, the percentages for 3×3 and for 4×4 boards. Larger ones have the rest.
_SHARES = {6: (75, 15), 7: (45, 28), 8: (0, 50)}
_FOR_ITS_OWN = 6  # as appeal: less than any good word has over a poor one


def is_saved_for(word: str, mode: GridMode) -> bool:
    """Whether a word is in the share of this size of board.

    Modes are generated apart, so each draws on its own share and none repeats another's word.
    """
    small, middling = _SHARES[min(max(len(word), 6), 8)]
    lot = zlib.crc32(word.encode()) % 100
    return min(mode.size, 5) == 3 + (lot >= small) + (lot >= small + middling)


def candidates(
    bonus: Iterable[str], mode: GridMode, day: dt.date | None, context: Context
) -> list[str]:
    """The words that could be this day's Word of the Day, the best first."""
    vocabulary, used = context.vocabulary, context.history.featured_near(mode.name, day)
    fit = [
        word
        for word in bonus
        if may_be_featured(vocabulary.facts(word))
        # A queued board does not count, so that the generator sees the word that the editor will.
        and (word not in used or used[word].state == "queued")
    ]

    def merit(word: str) -> float:
        return appeal(word, vocabulary, context.leaning) + _FOR_ITS_OWN * is_saved_for(word, mode)

    return sorted(fit, key=lambda word: (-merit(word), word))


def last_resort(bonus: Iterable[str], context: Context) -> str | None:
    """A Word of the Day where no candidate is good: any clean word, and a name only if need be."""
    vocabulary = context.vocabulary
    clean = [facts for facts in map(vocabulary.facts, bonus) if facts.grade is Grade.CLEAN]
    clean.sort(key=lambda f: (f.is_name, not vocabulary.senses(f.word)[1], -len(f.word), f.word))
    return clean[0].word if clean else None
