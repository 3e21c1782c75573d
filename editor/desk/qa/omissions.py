"""Deals in one step with many words that puzzles lack: amends them in, or notes them as meant."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.desk.qa.verifying import Verification
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import counted, some_words
from editor.store.omissions import LeftOut
from editor.store.puzzles import Slot, slot_of


class Omission(NamedTuple):
    """A word that can be played on a puzzle, but that the puzzle does not accept."""

    date: dt.date
    mode: str
    word: str

    @property
    def slot(self) -> Slot:
        return self.date, self.mode


class Outcome(NamedTuple):
    done: list[Omission]
    refused: dict[Omission, str]  # each with why
    summary: str

    def report(self) -> JsonObject:
        refused = [each._asdict() | {"message": why} for each, why in self.refused.items()]
        return {"done": [each._asdict() for each in self.done], "refused": refused}

    def refusals(self, desk: Desk) -> list[str]:
        """A line for each puzzle and cause."""
        alike = defaultdict(list)
        for omission, why in self.refused.items():
            alike[omission.slot, why].append(omission.word)
        return [
            f"{desk.catalog.title(*slot)}, {some_words(words, len(words))}: {why}"
            for (slot, why), words in alike.items()
        ]


def found_by(verification: Verification) -> list[Omission]:
    return [
        Omission(*slot, word)
        for fault, words in verification.omissions.items()
        if (slot := slot_of(fault.file))
        for word in words
    ]


def chosen(
    omissions: Iterable[Omission], words: Collection[str], date: dt.date | None, mode: str | None
) -> list[Omission]:
    """Those of these words, date and mode, or of any that is not given.

    Raises Refused if a word is not among them, since it would otherwise be passed over.
    """
    wanted = {word.strip().lower() for word in words}
    found = [
        each
        for each in omissions
        if date in (None, each.date)
        and mode in (None, each.mode)
        and (each.word in wanted or not wanted)
    ]
    if absent := sorted(wanted - {each.word for each in found}):
        raise Refused("not_missing", f"No such puzzle is known to lack {some_words(absent)}.")
    return found


def by_word(omissions: Iterable[Omission]) -> dict[str, list[Omission]]:
    """The word that the most puzzles lack comes first."""
    grouped = defaultdict(list)
    for omission in sorted(set(omissions)):
        grouped[omission.word].append(omission)
    return dict(sorted(grouped.items(), key=lambda pair: (-len(pair[1]), pair[0])))


def puzzles_text(desk: Desk, of_a_word: Sequence[Omission]) -> str:
    """Such as "Mini for Mon 4 Jan 2027, and 2 more"."""
    latest, others = desk.catalog.title(*of_a_word[-1].slot), len(of_a_word) - 1
    return f"{latest}, and {others:,} more" if others else latest


def _by_slot(omissions: Iterable[Omission]) -> dict[Slot, list[str]]:
    grouped = defaultdict(list)
    for omission in sorted(set(omissions)):
        grouped[omission.slot].append(omission.word)
    return grouped


def amend_in(
    desk: Desk,
    omissions: Sequence[Omission],
    reason: str,
    progress: Progress = no_progress,
    *,
    add_to_lexicon: bool = False,
) -> Outcome:
    """Makes the words bonus words, in one new revision of each puzzle. The rest are named."""
    reason = revisions.given_reason(reason)
    slots = _by_slot(omissions)
    refused: dict[Omission, str] = {}
    for count, (slot, words) in enumerate(slots.items()):
        progress("Amending puzzles", count, len(slots))
        try:
            causes = revisions.accept_words(desk, slot, words, reason, add_to_lexicon)
        except HandcapError as error:
            causes = dict.fromkeys(words, error.message)
        refused |= {Omission(*slot, word): why for word, why in causes.items()}
    return _outcome("Amended {words} into {puzzles}.", omissions, refused)


def leave_out(desk: Desk, omissions: Sequence[Omission], reason: str) -> Outcome:
    """Notes that the puzzles are meant to lack these words. No puzzle changes."""
    reason = revisions.given_reason(reason)
    notes = []
    refused: dict[Omission, str] = {}
    with desk.exclusively():
        for (date, mode), words in _by_slot(omissions).items():
            try:
                board = _board_of(desk, date, mode)
                notes.append(LeftOut(date=date, mode=mode, board=board, words=words))
            except HandcapError as error:
                refused |= {Omission(date, mode, word): error.message for word in words}
        if notes:
            desk.archive.omissions.add(notes, desk.editor, reason, desk.now())
    return _outcome("Noted {words} as left out of {puzzles} on purpose.", omissions, refused)


def _board_of(desk: Desk, date: dt.date, mode: str) -> str:
    """A puzzle's fingerprint. Raises Refused if a note could excuse damage to its file."""
    desk.archive.require_readable_records(date, mode)
    desk.require_settled((date, mode))
    record = desk.archive.record(date, mode)
    if record is None or not desk.ledger.is_in_approved(record):
        message = "Its file is not the one that was approved or adopted. Put that back first."
        raise Refused("bad_file", message)
    return record.trace.fingerprint


def _outcome(sentence: str, asked: Sequence[Omission], refused: dict[Omission, str]) -> Outcome:
    done = sorted(set(asked) - refused.keys())
    puzzles = counted(len({omission.slot for omission in done}), "puzzle")
    summary = sentence.format(words=counted(len(done), "word"), puzzles=puzzles)
    if refused:
        summary += f" {len(refused):,} could not be."
    return Outcome(done, refused, summary)
