"""Previews adding words to the lexicon or removing them, with the effect on each queued board."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.words.house import lines_for, read_word
from editor.games.context import Context
from editor.games.published import JsonObject
from editor.messages.errors import Refused
from editor.messages.phrases import counted, some_words
from editor.store.house_changes import WordChange
from editor.words.bundled_data import modern_words
from editor.words.house import HouseList
from editor.words.inflection import regular_forms
from editor.words.vocabulary import Vocabulary

_MOST_WORDS_NAMED = 12


class Pack(StrEnum):
    """A supplement that comes with Handcap."""

    MODERN = "modern"

    @property
    def words(self) -> list[str]:
        return sorted(modern_words())

    def is_added(self, desk: Desk) -> bool:
        return all(word in desk.context.vocabulary.lexicon for word in self.words)


@dataclass(frozen=True)
class LexiconChange:
    """What a change of the lexicon would do. Approved puzzles keep the version that they pinned."""

    lines: list[WordChange]
    version: str  # of the lexicon after the change
    description: str  # what to call that lexicon in a message
    added: list[str]
    removed: list[str]
    unchanged: list[str]
    forms: list[str]  # plurals and other forms of the added words, which the lexicon would lack
    boards: list[JsonObject]  # each {id, gained, lost}

    def report(self) -> JsonObject:
        return {
            "version": self.version,
            "added": self.added,
            "removed": self.removed,
            "unchanged": self.unchanged,
            "forms": self.forms,
            "boards": self.boards,
        }

    def describe(self) -> list[str]:
        text = _phrases(
            {
                "Adds": self.added,
                "Removes": self.removed,
                "No change is needed for": self.unchanged,
                "Players will also try": self.forms,
            }
        )
        if not self.lines:
            return [*text, "Nothing changes."]
        if self.boards:
            text.append(f"It changes {counted(len(self.boards), 'queued board')}:")
        else:
            text.append("No queued board changes.")
        for board in self.boards:
            effects = _phrases({"gains": board["gained"], "loses": board["lost"]})
            text.append(f"  {board['id']} {'; '.join(effects)}")
        text.append(
            f"Boards not yet approved use {self.description}. "
            "Approved puzzles keep the list that they were approved with."
        )
        return text


def _phrases(words_by_verb: dict[str, list[str]]) -> list[str]:
    """A phrase such as "Adds CAT and DOG" for each verb that has any words."""
    return [
        f"{verb} {some_words(words, _MOST_WORDS_NAMED)}"
        for verb, words in words_by_verb.items()
        if words
    ]


def lexicon_change(
    desk: Desk, words: Sequence[str], *, add: bool, with_forms: bool = False
) -> LexiconChange:
    """Works out a change without making it. `with_forms` adds the words' regular forms too."""
    lines = lines_for(desk, HouseList.LEXICON, words, "added" if add else "removed")
    vocabulary = desk.context.vocabulary
    asked = {read_word(word) for word in words}
    forms: list[str] = []
    if add:
        every_form = {form for word in asked for form in regular_forms(word, vocabulary)}
        forms = sorted(form for form in every_form - asked if form not in vocabulary.lexicon)
    if with_forms:
        lines += lines_for(desk, HouseList.LEXICON, forms, "added")
        forms = []
    changed = sorted(line.word for line in lines)
    after = context_after(desk, lines)
    return LexiconChange(
        lines=lines,
        version=after.vocabulary.lexicon.version,
        description=after.vocabulary.lexicon.description,
        added=changed if add else [],
        removed=[] if add else changed,
        unchanged=sorted(asked.difference(changed)),
        forms=forms,
        boards=_changed_boards(desk, after) if lines else [],
    )


def _changed_boards(desk: Desk, after: Context) -> list[JsonObject]:
    boards: list[JsonObject] = []
    for review in desk.reviews.values():
        old = _accepted_words(review, desk.context)
        new = _accepted_words(review, after)
        if old != new:
            boards.append({"id": review.id, "gained": sorted(new - old), "lost": sorted(old - new)})
    return boards


def _accepted_words(review: Review, context: Context) -> set[str]:
    evaluation = review.game.evaluate(review.board, context)
    try:
        return set(Assessment(review, evaluation, []).preview().words)
    except Refused:
        return set()


def context_after(desk: Desk, lines: Sequence[WordChange]) -> Context:
    """The context as it would be with these lines in the house lists."""
    house = {name: dict(values) for name, values in desk.house_values.items()}
    for line in lines:
        house.setdefault(line.list, {}).pop(line.word, None)
        if line.value:
            house[line.list][line.word] = line.value
    return dataclasses.replace(desk.context, vocabulary=Vocabulary(house))
