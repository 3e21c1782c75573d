"""Turns a mark on the rows selected in the Kids view into changes to the house lists."""

from collections.abc import Sequence

from editor.desk.core.desk import Desk
from editor.desk.kids.kids_words import KidsWord
from editor.desk.words import house
from editor.messages.errors import Refused
from editor.store.house_changes import WordChange
from editor.words.facts import KidsLabel, Mark
from editor.words.house import HouseList
from editor.words.suggester import beyond_the_level
from editor.words.verdict import Audience, ReadingLevel, Verdict


def to_mark(selected: Sequence[KidsWord], mark: Mark | None) -> list[KidsWord]:
    """The selected rows that a mark applies to.

    With several rows selected, a mark skips those where it would let in a discarded word or replace
    a stricter mark. The producer must do that one row at a time.
    """
    if len(selected) == 1 or mark is None or mark is Mark.UNSUITABLE:
        return list(selected)
    return [
        row
        for row in selected
        if row.verdict is not Verdict.DISCARD and not mark.is_milder_than(row.mark)
    ]


def mark_lines(desk: Desk, rows: Sequence[KidsWord], mark: Mark | None) -> list[WordChange]:
    """The changes that give these rows a mark. Only words that the rows show are marked."""
    words = (word for row in rows for word in row.reached_by(mark))
    return house.lines_for(desk, HouseList.KIDS_MARKS, words, mark)


def required_lines(desk: Desk, row: KidsWord) -> list[WordChange]:
    """The changes that have a row's word listed, and mark the row fine.

    The word goes in the Kids lexicon. If that is not enough for its boards, which are for early
    readers, it goes on the school's list for them.
    """
    if desk.context.vocabulary.facts(row.word).kids is KidsLabel.UNSUITABLE:
        message = f"{row.word.upper()} is unsuitable for Kids, so it cannot be required."
        raise Refused("blocked_word", f"{message} If it is fine, mark it so first.")
    lines = house.lines_for(desk, HouseList.KIDS_LEXICON, [row.word], KidsLabel.KIDS)
    if beyond_the_level(desk.context.vocabulary.facts(row.word), _level_of(row)):
        lines += house.lines_for(desk, HouseList.SCHOOL, [row.word], ReadingLevel.EARLY)
    return lines + mark_lines(desk, [row], Mark.FINE)


def why_not_required(desk: Desk, row: KidsWord) -> str:
    """Why a word that was made required is still not listed, such as a ruling. "" if it is."""
    suggestion = desk.context.advise(row.word, Audience.KIDS, _level_of(row)).suggestion
    if suggestion.verdict is Verdict.LISTED:
        return ""
    return f"{row.word.upper()} is still {suggestion.verdict}: {suggestion.reason}."


def _level_of(row: KidsWord) -> ReadingLevel:
    """The level at which to require a word: fluent, unless only early boards do not list it."""
    unlisted = [board for board in row.boards if board.words.get(row.word) is not Verdict.LISTED]
    is_early = unlisted and all(board.level is ReadingLevel.EARLY for board in unlisted)
    return ReadingLevel.EARLY if is_early else ReadingLevel.FLUENT
