"""Turns a mark on the rows selected in the Kids view into changes to the house lists."""

from collections.abc import Sequence

from editor.desk.core.desk import Desk
from editor.desk.kids.kids_words import KidsWord
from editor.desk.words import house
from editor.messages.errors import Refused
from editor.store.house_changes import WordChange
from editor.words.facts import KidsLabel, Mark
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict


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
    """The changes that put a row's word in the Kids lexicon, and mark the row fine."""
    if desk.context.vocabulary.facts(row.word).kids is KidsLabel.UNSUITABLE:
        message = f"{row.word.upper()} is unsuitable for Kids, so it cannot be required."
        raise Refused("blocked_word", f"{message} If it is fine, mark it so first.")
    listed = house.lines_for(desk, HouseList.KIDS_LEXICON, [row.word], KidsLabel.KIDS)
    return listed + mark_lines(desk, [row], Mark.FINE)


def why_not_required(desk: Desk, word: str) -> str:
    """Why a word in the Kids lexicon is still not listed, such as a ruling. "" if it is listed."""
    suggestion = desk.context.advise(word, Audience.KIDS).suggestion
    if suggestion.verdict is Verdict.LISTED:
        return ""
    return f"{word.upper()} is still {suggestion.verdict}: {suggestion.reason}."
