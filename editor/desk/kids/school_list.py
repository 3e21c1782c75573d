"""Loads a school's word list, and says how much of it the Kids boards can use."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.words import house
from editor.exchange.word_lists.spelling_list import read_spelling_list
from editor.games.abilities import Themeable
from editor.games.context import Context
from editor.games.protocol import Mode
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, some_words
from editor.store.house_changes import WordChange
from editor.words.house import HouseList
from editor.words.verdict import Audience, ReadingLevel, Verdict
from editor.words.vocabulary import Vocabulary

MOST_WORDS = 5000
_MOST_WORDS_NAMED = 300
_SCHOOL = HouseList.SCHOOL


class SchoolList(NamedTuple):
    """What loading a list would change."""

    lines: list[WordChange]
    words: list[str]
    unusable: dict[str, str]  # the words that no Kids board can list, each with the reason
    remarks: list[str]  # on the lines of the file that are not words

    @property
    def removed(self) -> list[str]:
        return [line.word for line in self.lines if line.value is None]

    def report(self) -> JsonObject:
        return {
            "words": len(self.words),
            "changed": [line.word for line in self.lines if line.value],
            "removed": self.removed,
            "unusable": [{"word": word, "why": why} for word, why in self.unusable.items()],
        }

    def describe(self) -> list[str]:
        """A line for each thing that cannot be used, the words that can, and then a summary."""
        usable = [word for word in self.words if word not in self.unusable]
        summary = f"Kids boards can use {len(usable):,} of its {counted(len(self.words), 'word')}."
        if self.remarks:
            summary += " Some of the file was not read as words, so check what is named above."
        if self.removed:
            summary += f" It takes {counted(len(self.removed), 'earlier word')} off the list."
        if not self.lines:
            summary += " It is loaded already."
        used = [f"Can be used: {some_words(usable, _MOST_WORDS_NAMED)}."] if usable else []
        return [*self.remarks, *self.unusable.values(), *used, summary]


def read(desk: Desk, path: Path, level: ReadingLevel, *, replaces: bool = False) -> SchoolList:
    """Works out what loading a file would change. Raises BadInput.

    With `replaces`, the level's other words come off the list.
    """
    word_file = read_spelling_list(path)
    words = list(dict.fromkeys(word.lower() for word in word_file.words))
    if not 0 < len(words) <= MOST_WORDS:
        message = (
            f"{path} holds {counted(len(words), 'word')}. A school's list has 1 to {MOST_WORDS:,}."
        )
        raise BadInput("bad_word", "\n".join([message, *word_file.remarks]))
    earlier = desk.house.values(_SCHOOL)
    # A word that is taught early is known later too, so an older class's list does not take it.
    to_set = [word for word in words if earlier.get(word) != ReadingLevel.EARLY]
    lines = house.lines_for(desk, _SCHOOL, to_set, level)
    if replaces:
        gone = sorted({word for word in earlier if earlier[word] == level}.difference(words))
        lines += house.lines_for(desk, _SCHOOL, gone, None)
    loaded = earlier | dict.fromkeys(to_set, level.value)
    vocabulary = Vocabulary({**desk.house_values, _SCHOOL: loaded}, desk.context.vocabulary)
    context = replace(desk.context, vocabulary=vocabulary)
    reasons = {word: _why_unusable(desk, word, context) for word in words}
    unusable = {word: why for word, why in reasons.items() if why}
    return SchoolList(lines, words, unusable, word_file.remarks)


def _why_unusable(desk: Desk, word: str, context: Context) -> str:
    """Why no Kids mode can list a word, by the first of them. Empty if one can."""
    modes = (mode for mode in desk.catalog.offered.values() if mode.audience is Audience.KIDS)
    reasons = [_obstacle(desk, word, mode, context) for mode in modes]
    return reasons[0] if reasons and all(reasons) else ""


def _obstacle(desk: Desk, word: str, mode: Mode, context: Context) -> str:
    game = desk.catalog.game(mode.name)
    assert isinstance(game, Themeable)
    if fault := game.misfit(word, mode.name, context):
        return fault
    if offence := game.hidden_offence(word, mode.name, context):
        return f"{offence} That is kept from Kids."
    suggestion = context.advise(word, mode.audience, mode.reading_level).suggestion
    is_listed = suggestion.verdict is Verdict.LISTED
    return "" if is_listed else f"{word.upper()} is not required ({suggestion.reason})."
