"""The rows of the producer's survey. A row is one word, or a word family that shares one mark."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from editor.desk.core.desk import Desk
from editor.desk.kids.attention import Attention, attention_for, is_odd_form
from editor.desk.words import house
from editor.games.protocol import AnyPuzzle
from editor.store.house_changes import HouseEntry
from editor.words.facts import Grade, KidsLabel, Mark
from editor.words.house import HouseList
from editor.words.verdict import Audience, ReadingLevel, Verdict
from editor.words.vocabulary import Vocabulary

_RANK = {verdict: rank for rank, verdict in enumerate(Verdict)}  # listed, the highest, is 0


@dataclass(frozen=True, eq=False)
class KidsBoard:
    date: dt.date | None
    mode: str
    level: ReadingLevel
    id: str | None  # None once it is approved
    published: AnyPuzzle
    words: dict[str, Verdict]
    warnings: tuple[str, ...] = ()  # what the marks have broken on it, if it is queued


@dataclass(frozen=True)
class KidsWord:
    """One row of the survey, with the boards that it is on and the producer's mark."""

    word: str
    verdict: Verdict  # the highest that it has on any of the boards
    reason: str
    attention: Attention
    definition: str
    boards: list[KidsBoard]  # in date order
    vetting: HouseEntry | None  # the mark, with who gave it and when
    needs_mark: bool
    is_form: bool
    forms: tuple[str, ...] = ()  # the other words that the row stands for

    @property
    def mark(self) -> str:
        if self.vetting is None:
            return ""
        return self.vetting.line.value or ""

    @property
    def meaning(self) -> str:
        """The definition, for a list whose heading says that its meanings are model-written."""
        if self.definition.endswith("-written]") or not self.definition:
            return self.definition.removesuffix(" [model-written]")
        return f"{self.definition} [WordNet]"

    @property
    def covered(self) -> tuple[str, ...]:
        return self.word, *self.forms

    def reached_by(self, mark: Mark | None) -> tuple[str, ...]:
        """The words that are marked when this row is given `mark`."""
        return self.covered if reaches_relatives(mark, is_form=self.is_form) else (self.word,)

    @cached_property
    def awaits_vetting(self) -> bool:
        return self.needs_mark and not self.vetting

    @property
    def first_date(self) -> dt.date | None:
        return self.boards[0].date

    @cached_property
    def urgency(self) -> tuple[bool, bool, int, int, str]:
        """A sort key that puts the rows which most need the producer's attention first."""
        is_marked = bool(self.vetting)
        return is_marked, not self.needs_mark, self.attention, _RANK[self.verdict], self.word


def reaches_relatives(mark: Mark | None, *, is_form: bool) -> bool:
    """Whether a row's mark also applies to the other words in the row.

    It does not if the row's word is itself a form and the mark is against it: a problem with PAYED
    says nothing about PAY or PAID.
    """
    return not is_form or mark in (None, Mark.FINE)


def kids_word(desk: Desk, word: str, boards: list[KidsBoard]) -> KidsWord:
    """The row for one word, which is on these boards."""
    context, vocabulary = desk.context, desk.context.vocabulary
    facts = vocabulary.facts(word)
    verdict = _highest(board.words[word] for board in boards)
    # The verdict is judged at the level of a board that gives it. Early is the stricter.
    is_early = any(b.level is ReadingLevel.EARLY and b.words[word] is verdict for b in boards)
    level = ReadingLevel.EARLY if is_early else ReadingLevel.FLUENT
    suggested = context.suggest(word, Audience.KIDS, level)
    attention, reason = attention_for(vocabulary, word, verdict)
    reason = reason or suggested.reason
    if verdict is not suggested.verdict:
        advised = context.advise(word, Audience.KIDS, level).suggestion  # with the rulings applied
        cause = advised.reason if advised.verdict is verdict else f"but a board has it as {verdict}"
        reason = f"{reason}; {cause}"
        # An editor's move does not count as a mark, so a word that was moved up is shown first.
        if _RANK[verdict] < _RANK[suggested.verdict]:
            attention = Attention.LIFTED
    is_clean = facts.grade is Grade.CLEAN and facts.kids.is_accepted
    is_exempt = desk.settings.verdicts_to_sign_off == {Verdict.LISTED} and is_clean
    entry = desk.house.latest[HouseList.KIDS_MARKS].get(word)
    return KidsWord(
        word,
        verdict,
        reason,
        attention,
        vocabulary.definition(word, Audience.KIDS),
        boards,
        entry if entry and entry.line.value else None,
        needs_mark=verdict is Verdict.LISTED or (verdict is Verdict.BONUS and not is_exempt),
        is_form=facts.is_form,
    )


def _highest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: _RANK[verdict])


def shares_marks(vocabulary: Vocabulary, word: str) -> bool:
    """Whether a word may share its family's row. One that is graded or unscreened stands alone."""
    return (
        vocabulary.facts(word).grade is Grade.CLEAN
        and vocabulary.bundled_facts(word).kids.is_accepted
        and word in vocabulary.lexicon
    )


def family_rows(desk: Desk, words: Iterable[KidsWord]) -> list[KidsWord]:
    """The rows for one family. Words that may share a mark, and have the same one, share a row."""
    by_mark: defaultdict[str, list[KidsWord]] = defaultdict(list)
    alone = []
    on_boards = set()
    for row in words:
        on_boards.add(row.word)
        is_refused = row.verdict is Verdict.DISCARD and not row.mark
        if shares_marks(desk.context.vocabulary, row.word) and not is_refused:
            by_mark[row.mark].append(row)
        else:
            alone.append(row)
    return alone + [_joined(desk, rows, on_boards) for rows in by_mark.values()]


def _joined(desk: Desk, rows: Sequence[KidsWord], on_boards: set[str]) -> KidsWord:
    """Merges the rows of related words into one.

    The row is headed by the plainest word that needs a mark. It also covers relatives that are on
    no board yet but may be listed on a later one, so that the producer marks the family only once.
    """
    vocabulary, facts = desk.context.vocabulary, desk.context.vocabulary.facts
    head = min(rows, key=lambda r: (not r.needs_mark, facts(r.word).is_form, len(r.word), r.word))
    relatives = [
        word
        for word in vocabulary.family(head.word)
        if word not in on_boards
        and vocabulary.bundled_facts(word).kids is KidsLabel.KIDS
        and shares_marks(vocabulary, word)
        and facts(word).mark == facts(head.word).mark
        and (house.current_value(desk, HouseList.KIDS_MARKS, word) or "") == head.mark
        # A mark on an odd form says nothing about its family, or the other way round.
        and not (is_odd_form(facts(word)) or is_odd_form(facts(head.word)))
    ]
    forms = sorted({*(row.word for row in rows), *relatives} - {head.word})
    most_pressing = min(rows, key=lambda row: (row.attention, row is not head))
    reason = most_pressing.reason
    if most_pressing is not head:
        reason = f"{most_pressing.word.upper()}: {reason}"
    boards = dict.fromkeys(board for row in rows for board in row.boards)
    return replace(
        head,
        verdict=_highest(row.verdict for row in rows),
        reason=reason,
        attention=most_pressing.attention,
        boards=sorted(boards, key=lambda board: board.date or dt.date.max),
        forms=tuple(forms),
    )
