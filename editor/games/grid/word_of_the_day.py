"""Finds the bonus words of a board that are worth learning."""

import datetime as dt
from collections.abc import Iterable

from editor.games.context import Context
from editor.games.grid.modes import GridMode
from editor.words.facts import Facts, Grade
from editor.words.featuring import appeal, may_be_featured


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
    return sorted(fit, key=lambda word: (-appeal(word, vocabulary, context.leaning), word))


def last_resort(bonus: Iterable[str], context: Context) -> str | None:
    """A Word of the Day where no candidate is good: any clean word, and a name only if need be."""
    vocabulary = context.vocabulary
    clean = [facts for facts in map(vocabulary.facts, bonus) if facts.grade is Grade.CLEAN]

    def preference(facts: Facts) -> tuple[bool, bool, int, str]:
        _, senses = vocabulary.senses(facts.word)
        return facts.is_name, not senses, -len(facts.word), facts.word

    return min(clean, key=preference).word if clean else None
