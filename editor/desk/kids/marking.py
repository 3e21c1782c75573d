"""What the producer's keys do to the rows that are selected."""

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

    In bulk, a mark lets in no discard and eases no other mark. That takes one row at a time.
    """
    return [
        row
        for row in selected
        if len(selected) == 1
        or mark in (None, Mark.UNSUITABLE)
        or not (row.verdict is Verdict.DISCARD or (mark and mark.is_milder_than(row.mark)))
    ]


def mark_lines(desk: Desk, rows: Sequence[KidsWord], mark: Mark | None) -> list[WordChange]:
    """A line for each word that the mark reaches, which is never one that the rows do not show."""
    words = (word for row in rows for word in row.reached_by(mark))
    return house.lines_for(desk, HouseList.KIDS_MARKS, words, mark)


def required_lines(desk: Desk, row: KidsWord) -> list[WordChange]:
    """The lines that put a row's word in the Kids lexicon, and sign the row off."""
    if desk.context.vocabulary.facts(row.word).kids is KidsLabel.UNSUITABLE:
        message = f"{row.word.upper()} is unsuitable for Kids, so it cannot be required."
        raise Refused("blocked_word", f"{message} If it is fine, mark it so first.")
    listed = house.lines_for(desk, HouseList.KIDS_LEXICON, [row.word], KidsLabel.KIDS)
    return listed + mark_lines(desk, [row], Mark.FINE)


def why_not_required(desk: Desk, word: str) -> str:
    """What keeps a word of the Kids lexicon off the lists, such as a ruling. Empty if nothing."""
    found = desk.context.advise(word, Audience.KIDS).suggestion
    is_listed = found.verdict is Verdict.LISTED
    return "" if is_listed else f"{word.upper()} is still {found.verdict}: {found.reason}."
