"""A new lexicon version, and what it would do to the boards in the queue."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.words.house import lines_for, read_word
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.messages.errors import Refused
from editor.messages.phrases import counted, some_words
from editor.store.house_changes import WordChange
from editor.words.bundled_data import modern_words
from editor.words.house import HouseList
from editor.words.inflection import regular_forms
from editor.words.vocabulary import Vocabulary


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
    version: str
    added: list[str]
    removed: list[str]
    unchanged: list[str]
    forms: list[str]  # of the added words, which are not added with them
    boards: list[JsonObject]  # each {id, gained, lost}

    def report(self) -> JsonObject:
        return {key: value for key, value in vars(self).items() if key != "lines"}

    def describe(self) -> list[str]:
        def said(verb: str, words: list[str]) -> list[str]:
            return [f"{verb} {some_words(words, 12)}"] if words else []

        boards = [
            f"  {board['id']} "
            + "; ".join([*said("gains", board["gained"]), *said("loses", board["lost"])])
            for board in self.boards
        ]
        sequel = f"Boards not yet approved use {self.version}. Approved puzzles keep their own."
        return [
            *said("Adds", self.added),
            *said("Removes", self.removed),
            *said("No change is needed for", self.unchanged),
            *said("Players will also try", self.forms),
            *([f"It changes {counted(len(boards), 'queued board')}:", *boards] * bool(boards)),
            *(["No queued board changes."] * bool(self.lines and not boards)),
            sequel if self.lines else "Nothing changes.",
        ]


def lexicon_change(
    desk: Desk, words: Sequence[str], *, add: bool, with_forms: bool = False
) -> LexiconChange:
    lines = lines_for(desk, HouseList.LEXICON, words, "added" if add else "removed")
    asked, vocabulary = {*map(read_word, words)}, desk.context.vocabulary
    every_form = {form for word in asked if add for form in regular_forms(word, vocabulary)}
    forms = sorted(form for form in every_form - asked if form not in vocabulary.lexicon)
    if with_forms:
        lines, forms = lines + lines_for(desk, HouseList.LEXICON, forms, "added"), []
    changed, after = sorted(line.word for line in lines), context_after(desk, lines)
    boards = []
    for review in desk.reviews.values() if lines else ():
        had, has = (_accepted(review, context) for context in (desk.context, after))
        if had != has:
            boards.append({"id": review.id, "gained": sorted(has - had), "lost": sorted(had - has)})
    return LexiconChange(
        lines,
        after.vocabulary.lexicon.version,
        changed if add else [],
        [] if add else changed,
        sorted(asked - {*changed}),
        forms,
        boards,
    )


def _accepted(review: Review, context: Context) -> set[str]:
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
