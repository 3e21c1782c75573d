"""Finds the bonus words of a board that are worth learning."""

import datetime as dt
from collections.abc import Iterable

from editor.games.protocol import Context
from editor.words.facts import Grade
from editor.words.featuring import appeal, may_be_featured


def candidates(bonus: Iterable[str], mode: str, day: dt.date | None, context: Context) -> list[str]:
    """The words that could be this day's Word of the Day, the best first."""
    vocabulary, used = context.vocabulary, context.history.featured_within_a_year(mode, day)
    fit = [
        word
        for word in bonus
        if may_be_featured(vocabulary.facts(word))
        # A queued board does not count, so that the generator sees the word that the editor will.
        and (word not in used or used[word].state == "queued")
    ]
    return sorted(fit, key=lambda word: (-appeal(word, vocabulary, context.strictness), word))


def last_resort(bonus: Iterable[str], context: Context) -> str | None:
    """A Word of the Day where no candidate is good: any clean word, and a name only if need be."""
    vocabulary = context.vocabulary
    clean = [facts for facts in map(vocabulary.facts, bonus) if facts.grade is Grade.CLEAN]
    clean.sort(key=lambda f: (f.is_name, not vocabulary.senses(f.word)[1], -len(f.word), f.word))
    return clean[0].word if clean else None
