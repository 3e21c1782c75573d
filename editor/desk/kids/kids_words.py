"""The rows of the producer's survey: a word on its boards, or a family that shares one mark."""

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
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary

_RANK = {verdict: rank for rank, verdict in enumerate(Verdict)}
_ACCEPTED = (KidsLabel.KIDS, KidsLabel.OLDER)


@dataclass(frozen=True, eq=False)
class KidsBoard:
    date: dt.date | None
    mode: str
    id: str | None  # None once it is approved
    published: AnyPuzzle
    words: dict[str, Verdict]
    warnings: tuple[str, ...] = ()  # of unsuitable words that can be traced on it


@dataclass(frozen=True)
class KidsWord:
    """One row of the survey, with the boards that it is on and the producer's mark."""

    word: str
    verdict: Verdict  # the highest that it has on any of the boards
    reason: str
    attention: Attention
    definition: str
    boards: list[KidsBoard]  # in date order
    vetting: HouseEntry | None
    needs_mark: bool
    is_form: bool
    forms: tuple[str, ...] = ()  # the other words that the row stands for

    @property
    def mark(self) -> str:
        return (self.vetting and self.vetting.line.value) or ""

    @property
    def covered(self) -> tuple[str, ...]:
        return self.word, *self.forms

    def reached_by(self, mark: Mark | None) -> tuple[str, ...]:
        """The words that get a mark which is given to this row."""
        return self.covered if reaches_relatives(mark, is_form=self.is_form) else (self.word,)

    @cached_property
    def awaits_vetting(self) -> bool:
        return self.needs_mark and not self.vetting

    @property
    def first_date(self) -> dt.date | None:
        return self.boards[0].date

    @cached_property
    def urgency(self) -> tuple[bool, bool, int, int, str]:
        """A key that sorts first what most needs a person."""
        is_marked = bool(self.vetting)
        return is_marked, not self.needs_mark, self.attention, _RANK[self.verdict], self.word


def reaches_relatives(mark: Mark | None, *, is_form: bool) -> bool:
    """Whether a row's mark is for the other words that it shows too.

    What is wrong with a form, such as PAYED, says nothing against PAY or PAID.
    """
    return not is_form or mark in (None, Mark.FINE)


def kids_word(desk: Desk, word: str, boards: list[KidsBoard]) -> KidsWord:
    context, vocabulary = desk.context, desk.context.vocabulary
    facts, own = vocabulary.facts(word), context.suggest(word, Audience.KIDS)
    verdict = min((board.words[word] for board in boards), key=_RANK.__getitem__)
    attention, reason = attention_for(vocabulary, word, verdict)
    if verdict is not own.verdict:
        today = context.advise(word, Audience.KIDS).suggestion
        cause = today.reason if today.verdict is verdict else f"{verdict} on a board all the same"
        reason = f"{reason or own.reason}; {cause}"
        # An editor's move is no vetting: one that lifts a word is what the producer most needs.
        if _RANK[verdict] < _RANK[own.verdict]:
            attention = Attention.LIFTED
    is_held_clean = facts.grade is Grade.CLEAN and facts.kids in _ACCEPTED
    is_exempt = desk.settings.signed_off == {Verdict.LISTED} and is_held_clean
    entry = desk.house.latest[HouseList.KIDS_MARKS].get(word)
    return KidsWord(
        word,
        verdict,
        reason or own.reason,
        attention,
        vocabulary.definition(word, Audience.KIDS),
        boards,
        entry if entry and entry.line.value else None,
        needs_mark=verdict is Verdict.LISTED or (verdict is Verdict.BONUS and not is_exempt),
        is_form=facts.is_form,
    )


def shares_marks(vocabulary: Vocabulary, word: str) -> bool:
    """Whether a word may share its family's row. One that is graded or unscreened stands alone."""
    return (
        vocabulary.facts(word).grade is Grade.CLEAN
        and vocabulary.bundled_facts(word).kids in _ACCEPTED
        and word in vocabulary.lexicon
    )


def family_rows(desk: Desk, words: Iterable[KidsWord]) -> list[KidsWord]:
    """The words of one family, with a single row for those that can share a mark and do."""
    alike: defaultdict[object, list[KidsWord]] = defaultdict(list)
    alone = []
    for word in words:
        is_refused = word.verdict is Verdict.DISCARD and not word.mark
        if shares_marks(desk.context.vocabulary, word.word) and not is_refused:
            alike[word.mark].append(word)
        else:
            alone.append(word)
    taken = {word.word for group in (alone, *alike.values()) for word in group}
    return alone + [_joined(desk, group, taken) for group in alike.values()]


def _joined(desk: Desk, words: Sequence[KidsWord], on_boards: set[str]) -> KidsWord:
    """One row for these words. It covers the relatives that later boards may require, too."""
    vocabulary, facts = desk.context.vocabulary, desk.context.vocabulary.facts
    head = min(words, key=lambda w: (not w.needs_mark, facts(w.word).is_form, len(w.word), w.word))
    relatives = [
        word
        for word in vocabulary.family(head.word)
        if word not in on_boards
        and vocabulary.bundled_facts(word).kids is KidsLabel.KIDS
        and shares_marks(vocabulary, word)
        and facts(word).mark == facts(head.word).mark
        and (house.current_value(desk, HouseList.KIDS_MARKS, word) or "") == head.mark
        # What is thought of an odd form says nothing of its family, nor the other way round.
        and not (is_odd_form(facts(word)) or is_odd_form(facts(head.word)))
    ]
    forms = sorted({*(word.word for word in words), *relatives} - {head.word})
    pressing = min(words, key=lambda w: (w.attention, w is not head))
    boards = {board: None for word in words for board in word.boards}
    return replace(
        head,
        verdict=min((word.verdict for word in words), key=_RANK.__getitem__),
        reason=f"{pressing.word.upper()}: " * (pressing is not head) + pressing.reason,
        attention=pressing.attention,
        boards=sorted(boards, key=lambda board: board.date or dt.date.max),
        forms=tuple(forms),
    )
